/** The `down` alarms that wait on an ntfy server, so that a later process can withdraw them, and how many were set today. */
import { z } from 'zod'
import { DAY } from '../core/settings.ts'
import type { OpenRecords, Records } from './records.ts'

const alarmSchema = z.object({
  /** Its name on the server. It is random, so that machines, profiles and processes can share a topic. */
  id: z.string().regex(/^[-\w]{1,64}$/),
  /** A hash of the target, whose address is a secret. */
  target: z.string(),
  /** Who keeps it. Another process of that profile takes it over once this one is gone. */
  profile: z.string(),
  process: z.string(),
  /** When it was last posted, and when the server last confirmed that. A post with no answer may have arrived. */
  triedAt: z.number(),
  confirmedAt: z.number(),
})

const countSchema = z.object({ day: z.number(), count: z.number() })

export type Alarm = z.output<typeof alarmSchema>

/** In UTC, as ntfy counts its quota. */
const dayOf = (time: number): number => Math.floor(time / DAY)

/** Its reads throw `OwnStateFault`, and its writes give false, where the disk fails. */
export class Alarms {
  readonly #alarms: Records<Alarm>
  readonly #counts: Records<z.output<typeof countSchema>>

  constructor(open: OpenRecords) {
    this.#alarms = open('alarms', alarmSchema)
    this.#counts = open('alarm-counts', countSchema)
  }

  all(): Alarm[] {
    return this.#alarms.names().flatMap((name) => this.#alarms.read(name) ?? [])
  }

  save(alarm: Alarm): boolean {
    return this.#alarms.write(alarm.id, alarm)
  }

  remove({ id }: Alarm): void {
    this.#alarms.remove(id)
  }

  setToday(target: string, now: number): number {
    const stored = this.#counts.read(target)
    return stored?.day === dayOf(now) ? stored.count : 0
  }

  saveSetToday(target: string, now: number, count: number): boolean {
    return this.#counts.write(target, { day: dayOf(now), count })
  }
}
