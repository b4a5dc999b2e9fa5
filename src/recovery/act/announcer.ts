/** Every plan goes into the index. Each decision also gets one journal line and one event, and none while nothing changes. */
import { entryOf } from '../../core/entry.ts'
import { REASONS } from '../../core/reasons.ts'
import type { Situation } from '../../core/situation.ts'
import { type Status, statusOf, questionKeyOf } from '../../core/status.ts'
import type { Plan } from '../../core/step.ts'
import { orIfUnknown } from '../../own-state/records.ts'
import type { Env } from '../env.ts'
import type { StatusIndex } from '../status-index.ts'

export interface Decision extends Omit<
  Status,
  'waitingFor' | 'waitingCall' | 'waitingReason' | 'subagents' | 'repeatedCalls'
> {
  /** False when the action is planned, true when it has been carried out. */
  sent: boolean
}

export class Announcer {
  readonly #env: Env
  readonly #index: StatusIndex
  readonly #emit: (decision: Decision) => void

  constructor(env: Env, index: StatusIndex, emit: (decision: Decision) => void) {
    this.#env = env
    this.#index = index
    this.#emit = emit
  }

  planned(situation: Situation, planned: Plan, status = statusOf(situation, planned)): void {
    if (planned.code !== 'log-gone') this.#index.write(entryOf(situation, planned, status))
    this.decided(status, questionKeyOf(situation) ?? situation.history.turn?.number)
  }

  unread(status: Status): void {
    const isDismissed = orIfUnknown(() => this.#env.notes.session(status.sessionId).dismissed, false)
    this.#index.writeBare(isDismissed ? { ...status, standing: 'left-alone' } : status)
    this.decided(status)
  }

  /** `subject` tells a new failure or question from the same one seen again. */
  decided(status: Status, subject: number | string = 0): void {
    const { sessionId, state, code, action, reason, skipped = [] } = status
    const isWaiting = REASONS[code].need === 'answer' || REASONS[code].standing === 'waiting'
    if ((state === 'running' && !isWaiting) || code === 'goal-armed') return
    // An ordinary session is news only when it was in trouble before.
    const ordinary = code === 'completed' || code === 'no-turn' || code === 'in-background'
    const key = ordinary ? undefined : [subject, state, code, action, skipped.length].join()
    const record = this.#env.sessions.of(sessionId)
    if (record.announced === key) return
    record.announced = key
    this.#env.journal.say(`${sessionId} state=${state} reason=${reason}`)
    this.#tell(status, false)
  }

  sent(status: Status, line: string): void {
    this.#env.journal.say(`${line} session=${status.sessionId}`)
    this.#tell(status, true)
  }

  #tell(status: Status, sent: boolean): void {
    const decision: Status & Decision = { ...status, sent }
    delete decision.waitingFor
    delete decision.waitingCall
    delete decision.waitingReason
    delete decision.subagents
    delete decision.repeatedCalls
    this.#emit(decision)
  }
}
