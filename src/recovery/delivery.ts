/** One delivery: claim, confirm through the host, wake, look again, send, flush. */
import { isDue, type Plan } from '../core/plan.ts'
import { isGoalStuck, restorationOf } from '../core/restoration.ts'
import { MINUTE } from '../core/settings.ts'
import type { Situation } from '../core/situation.ts'
import { slowTurns } from '../core/work.ts'
import { type LiveSession, SessionHeld } from '../host/types.ts'
import type { Announcer } from './announcer.ts'
import { withDeadline } from './clock.ts'
import type { Env } from './env.ts'
import type { Inspector } from './inspector.ts'
import { restore, send, startQueue } from './sending.ts'
import { statusOf } from './status.ts'

export type Planner = (situation: Situation) => Plan

export interface Outcome {
  /** The last look, from before anything was sent. */
  situation: Situation
  planned: Plan
  sent: boolean
}

/** A call to the host that takes longer than this has failed, and is tried again. */
const HOST_CALL_MS = 2 * MINUTE

export const hasErrand = (situation: Situation, planned: Plan): boolean =>
  isDue(planned, situation.now) || isGoalStuck(situation) || restorationOf(situation, planned) !== undefined

export class Delivery {
  readonly #unflushed = new Set<string>()
  readonly #env: Env
  readonly #inspector: Inspector
  readonly #announcer: Announcer

  constructor(env: Env, inspector: Inspector, announcer: Announcer) {
    this.#env = env
    this.#inspector = inspector
    this.#announcer = announcer
  }

  needsFlush(id: string): boolean {
    return this.#unflushed.has(id) && !!this.#env.host.live(id)
  }

  async deliver(seen: Situation, planner: Planner, onSent?: () => void): Promise<Outcome> {
    const { host, notes, signal } = this.#env
    const { id } = seen.history.header
    if (!host.live(id)) {
      const declined = await this.#load(seen, planner)
      if (declined) return { situation: declined, planned: planner(declined), sent: false }
    }
    const inspected = await this.#inspector.inspect(id)

    // From here to the flush there is no `await`, so nothing can come between the look and the send.
    signal.throwIfAborted()
    const session = host.live(id)
    if (!session) throw new Error('the host unloaded the session again')
    const situation = this.#inspector.lookAgain(inspected)
    const planned = planner(situation)
    const sent = this.#sendIfDue(session, situation, planned)
    if (sent) onSent?.()
    const after = sent ? this.#inspector.lookAgain(situation) : situation
    if (isGoalStuck(after)) startQueue(session, after)
    const restoration = restorationOf(after, planned)
    const restored = restoration ? restore(session, after, restoration) : 0
    if (restored > 0) this.#env.journal.say(`restored ${restored} queued message(s) session=${id}`)

    this.#unflushed.add(id)
    await withDeadline(this.#env, HOST_CALL_MS, () => session.flush())
    signal.throwIfAborted()
    this.#unflushed.delete(id)
    // Only now does the log hold them.
    if (restoration) notes.update(id, { dropped: undefined })
    return { situation, planned, sent }
  }

  /** Wakes a stored session, or gives the situation that speaks against it. */
  async #load(seen: Situation, planner: Planner): Promise<Situation | undefined> {
    const { host, claims, signal } = this.#env
    const { id } = seen.history.header
    if (!(await claims.acquire(id))) return { ...seen, elsewhere: 'loaded' }
    try {
      // Waking writes to the log, so it is done only for a session that needs it.
      const confirmed = await withDeadline(this.#env, HOST_CALL_MS, (call) => this.#inspector.confirm(seen, call))
      if (!hasErrand(confirmed, planner(confirmed))) return confirmed
      await withDeadline(this.#env, HOST_CALL_MS, () => host.wake(id))
      return undefined
    } catch (error) {
      if (error instanceof SessionHeld) return { ...seen, elsewhere: 'loaded' }
      throw error
    } finally {
      // After an unload the claim may be the next instance's.
      if (!host.live(id) && !signal.aborted) claims.release(id)
    }
  }

  #sendIfDue(session: LiveSession, situation: Situation, planned: Plan): boolean {
    if (!isDue(planned, situation.now)) return false
    const turn = situation.history.turn?.number ?? 0
    if (planned.code === 'slow-retry') {
      this.#env.notes.update(session.id, { slowAfterTurns: [...slowTurns(situation), turn] })
    }
    const status = statusOf(situation, planned)
    this.#announcer.decided(status, turn)
    this.#announcer.sent(status, send(session, situation, planned))
    return true
  }
}
