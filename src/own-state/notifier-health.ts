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

export class NotifierHealth {
  readonly #failures: BufferedRecords<z.output<typeof failureSchema>>

  constructor(open: OpenRecords, later?: Later) {
    this.#failures = new BufferedRecords(open('notifiers', failureSchema), whole(failureSchema), later)
  }

  /** With no `why`, the send worked. */
  sent(target: Target, why?: Record<Language, string>): void {
    this.#failures.update(keyOfTarget(target), { why })
  }

  /** One line for each of `targets` whose last send failed: what happened, and what to do. */
  lines(say: Say, targets: Target[]): string[] {
    const language = LANGUAGES.find((known) => say('language').startsWith(known)) ?? 'en'
    return targets.flatMap((target, place) => {
      const why = orIfUnknown(() => this.#failures.read(keyOfTarget(target)), undefined)?.why[language]
      return why === undefined ? [] : say('notify.failing', { target: `#${place + 1} ${labelOf(target)}`, why })
    })
  }
}
