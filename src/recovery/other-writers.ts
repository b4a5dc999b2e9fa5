/** Whether another process may be writing to a session, going by its claims and by when the log was written. */
import { SECOND } from '../core/settings.ts'
import type { Env } from './env.ts'

/**
 * A host that dies is usually restarted, and its browser tab then loads the session again. Had we taken the session
 * over in between, that would be a second writer. So its owner gets this long to come back for it.
 */
const OWNER_RETURNS_WITHIN_MS = 30 * SECOND

export class OtherWriters {
  /** When each session was last seen under another live process's claim. */
  readonly #seenHeld = new Map<string, number>()
  /** For each session, the time of a row that was seen to lie in the future. */
  readonly #excused = new Map<string, number>()
  readonly #env: Env

  constructor(env: Env) {
    this.#env = env
  }

  async isClaimed(id: string): Promise<boolean> {
    const claimed = await this.#env.claims.isHeldElsewhere(id)
    if (claimed) this.#seenHeld.set(id, this.#env.clock.now())
    return claimed
  }

  /** Whether a claimant that was alive after `readyAt` has only just died. */
  isOwnerExpected(id: string, writtenAt: number, readyAt: number): boolean {
    const { claims, clock } = this.#env
    const lastSign = Math.max(this.#seenHeld.get(id) ?? 0, writtenAt)
    const lapsedAt = lastSign > readyAt ? claims.lapsedAt(id) : 0
    return lapsedAt >= lastSign && lapsedAt <= clock.now() && clock.now() < lapsedAt + OWNER_RETURNS_WITHIN_MS
  }

  /** Whether a write at `time` came from a process that keeps no record. */
  isStranger(id: string, time: number): boolean {
    const { startedAt, claims, clock } = this.#env
    // A row from the future means that the clock was set back, not that someone is writing.
    if (time > clock.now()) this.#excused.set(id, time)
    return time > Math.max(startedAt, this.#excused.get(id) ?? 0) && time > claims.lapsedAt(id)
  }
}
