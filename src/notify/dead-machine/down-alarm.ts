/** Keeps one delayed message waiting on a topic while a job is open, and none otherwise. */
import { randomUUID } from 'node:crypto'
import { HOUR, MINUTE, SECOND } from '../../core/settings.ts'
import type { Alarm, Alarms } from '../../own-state/alarms.ts'
import { orIfUnknown } from '../../own-state/records.ts'
import type { Clock } from '../../runtime/clock.ts'
import { SendFailed, worded } from '../channels/failure.ts'
import type { Notice, Topic } from './ntfy-topic.ts'

const BEAT_MS = 15 * MINUTE
/** It leaves a beat that fails as long again to get through. */
export const DELAY_MS = 2 * BEAT_MS
const RETRY_MS = MINUTE
const REST_MS = HOUR
/**
 * A job has to last this long to get an alarm, and a step longer for each that was set today. However jobs come and
 * go, that keeps a day under 130 requests.
 */
const FIRST_WAIT_MS = 10 * SECOND
const WAIT_STEP_MS = MINUTE
/** A spent quota would refuse the withdrawal, and real news too. */
const QUOTA_RESERVE = 25

interface Parts {
  topic: Topic
  alarms: Alarms
  /** It must outlast an unload, after which a withdrawal that failed is still tried. */
  clock: Clock
  owner: Pick<Alarm, 'target' | 'profile' | 'process'>
  notice: () => Notice
  /** Told once of failures in a row that have the same cause. */
  report: (failure: SendFailed) => void
  onSet: () => void
}

export class DownAlarm {
  readonly #parts: Parts
  /** All that may be on the server. Only the first is kept there. */
  readonly #waiting: Alarm[] = []
  #isWanted: boolean | undefined
  #isLeft = false
  #stepping: Promise<void> | undefined
  #cancelTimer: (() => void) | undefined
  #lastCause: string | undefined

  constructor(parts: Parts) {
    this.#parts = parts
  }

  /** One that an earlier process left. Nothing is done with it before `want`. */
  takeOver(left: Alarm): void {
    const alarm = { ...left, ...this.#parts.owner }
    this.#parts.alarms.save(alarm)
    this.#waiting.push(alarm)
  }

  want(isWanted: boolean): void {
    if (isWanted === this.#isWanted) return
    this.#isWanted = isWanted
    if (!this.#stepping) this.#stepIn(this.#dueInMs())
  }

  /** Resolves after one try. */
  async withdrawNow(): Promise<void> {
    this.#isWanted = false
    await this.#stepping
    await this.#step()
  }

  /** What waits is left to fire, unless the next process takes it over. */
  leave(): void {
    this.#isLeft = true
    this.#cancelTimer?.()
  }

  #setToday(): number {
    const { alarms, owner, clock } = this.#parts
    return orIfUnknown(() => alarms.setToday(owner.target, clock.now()), 0)
  }

  #spare(): Alarm[] {
    return this.#waiting.slice(this.#isWanted ? 1 : 0)
  }

  #dueInMs(): number {
    const [kept] = this.#waiting
    if (this.#spare().length > 0) return 0
    if (!this.#isWanted) return Infinity
    if (!kept) return FIRST_WAIT_MS + this.#setToday() * WAIT_STEP_MS
    const ageMs = this.#parts.clock.now() - kept.confirmedAt
    // After a clock was set back, its age is unknown.
    return ageMs < 0 ? 0 : Math.max(BEAT_MS - ageMs, 0)
  }

  #stepIn(ms: number): void {
    this.#cancelTimer?.()
    if (ms < Infinity && !this.#isLeft) this.#cancelTimer = this.#parts.clock.after(ms, () => void this.#step())
  }

  /** It never rejects. */
  #step(): Promise<void> {
    const wasWanted = this.#isWanted
    this.#cancelTimer?.()
    const failing = this.#bringInLine().then(
      () => undefined,
      (error: unknown) => SendFailed.of(error),
    )
    return (this.#stepping = failing.then((failure) => {
      this.#stepping = undefined
      this.#stepIn(failure && wasWanted === this.#isWanted ? this.#retryInMs(failure) : this.#dueInMs())
      if (failure && failure.message !== this.#lastCause) this.#parts.report(failure)
      this.#lastCause = failure?.message
    }))
  }

  /** While an alarm could still fire, nothing counts as final. */
  #retryInMs({ isFinal, retryAfterMs = 0 }: SendFailed): number {
    const mayFire = ({ confirmedAt }: Alarm): boolean => this.#parts.clock.now() < confirmedAt + DELAY_MS
    if (this.#spare().length > 0 || this.#waiting.some(mayFire)) return RETRY_MS
    if (!this.#isWanted) return Infinity
    return isFinal || retryAfterMs > RETRY_MS ? REST_MS : RETRY_MS
  }

  async #bringInLine(): Promise<void> {
    const { topic, alarms, clock } = this.#parts
    for (const alarm of this.#spare()) await this.#withdraw(alarm)
    const left = this.#isWanted ? await topic.messagesLeft() : undefined
    // The job may have ended meanwhile.
    if (!this.#isWanted) return
    if (left !== undefined && left < QUOTA_RESERVE) {
      for (const alarm of [...this.#waiting]) await this.#withdraw(alarm)
      throw SendFailed.final(worded('send.down.quota'))
    }
    const alarm = this.#waiting[0] ?? (await this.#begin())
    const triedAt = clock.now()
    alarms.save(Object.assign(alarm, { triedAt }))
    await topic.post(alarm.id, this.#parts.notice(), DELAY_MS)
    alarms.save(Object.assign(alarm, { confirmedAt: triedAt }))
    this.#parts.onSet()
  }

  /** No alarm is set that this process, or the next, could not withdraw. */
  async #begin(): Promise<Alarm> {
    const { topic, alarms, owner, clock } = this.#parts
    const alarm = { ...owner, id: `dsh-down-${randomUUID()}`, triedAt: clock.now(), confirmedAt: 0 }
    const count = this.#setToday()
    if (count === 0) await topic.withdraw(alarm.id)
    if (!alarms.saveSetToday(owner.target, clock.now(), count + 1) || !alarms.save(alarm))
      throw SendFailed.final(worded('send.down.unsaved'))
    this.#waiting.push(alarm)
    return alarm
  }

  async #withdraw(alarm: Alarm): Promise<void> {
    const { topic, alarms, clock } = this.#parts
    await topic.withdraw(alarm.id).catch((failure: unknown) => {
      // After that it has fired, and there is nothing left to withdraw.
      if (clock.now() < alarm.triedAt + DELAY_MS) throw failure
    })
    alarms.remove(alarm)
    this.#waiting.splice(this.#waiting.indexOf(alarm), 1)
  }
}
