/** Which notifiers could not deliver their last message. It is stored, so that `check` and the next boot know too. */
import { z } from 'zod'
import { labelOf, type Target } from '../config/notify-targets.ts'
import type { Say } from '../words/server.ts'
import { type Language, LANGUAGES } from '../words/translate.ts'
import { BufferedRecords, type Later, whole } from './buffered.ts'
import { fileNameOf } from './notes.ts'
import { type OpenRecords, orIfUnknown } from './records.ts'

const failureSchema = z.object({ why: z.record(z.enum(LANGUAGES), z.string()) })

/** Its address is a secret. The format is as configured, not as picked: a record must find it after an upgrade. */
export const keyOfTarget = ({ url, urlEnv, command, format = 'json' }: Target): string =>
  fileNameOf(JSON.stringify([url, urlEnv, command, format]))

const alarmKeyOf = (target: Target): string => `${keyOfTarget(target)}.down`

export class NotifierHealth {
  readonly #failures: BufferedRecords<z.output<typeof failureSchema>>

  constructor(open: OpenRecords, later?: Later) {
    this.#failures = new BufferedRecords(open('notifiers', failureSchema), whole(failureSchema), later)
  }

  /** With no `why`, the send worked. */
  sent(target: Target, why?: Record<Language, string>): void {
    this.#failures.update(keyOfTarget(target), { why })
  }

  /** The same for its `down` alarm, which can fail while its messages get through. */
  setAlarm(target: Target, why?: Record<Language, string>): void {
    this.#failures.update(alarmKeyOf(target), { why })
  }

  /** One line for each of `targets` whose last send failed: what happened, and what to do. */
  lines(say: Say, targets: Target[]): string[] {
    const language = LANGUAGES.find((known) => say('language').startsWith(known)) ?? 'en'
    const whyAt = (key: string): string | undefined =>
      orIfUnknown(() => this.#failures.read(key), undefined)?.why[language]
    return targets.flatMap((each, place) => {
      const target = `#${place + 1} ${labelOf(each)}`
      const [ofSend, ofAlarm] = [whyAt(keyOfTarget(each)), each.events.includes('down') && whyAt(alarmKeyOf(each))]
      return [
        ...(ofSend ? [say('notify.failing', { target, why: ofSend })] : []),
        ...(ofAlarm ? [say('notify.no-alarm', { target, why: ofAlarm })] : []),
      ]
    })
  }
}
