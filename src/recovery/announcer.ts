/** One journal line and one event for each decision, and none while nothing changes. */
import type { Env } from './env.ts'
import type { Status } from '../core/status.ts'

export interface Decision extends Omit<Status, 'waitingFor'> {
  /** False when the action is planned, true when it has been carried out. */
  sent: boolean
}

export class Announcer {
  readonly #env: Env
  readonly #emit: (decision: Decision) => void

  constructor(env: Env, emit: (decision: Decision) => void) {
    this.#env = env
    this.#emit = emit
  }

  /** `turn` tells a new failure from the same one seen again. */
  decided(status: Status, turn = 0): void {
    const { sessionId, state, code, action, reason, skipped = [] } = status
    if (state === 'running' || code === 'goal-armed') return
    // An ordinary session is news only when it was in trouble before.
    const ordinary = code === 'completed' || code === 'no-turn'
    const key = ordinary ? undefined : [turn, state, code, action, skipped.length].join()
    const record = this.#env.memory.of(sessionId)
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
    this.#emit(decision)
  }
}
