/** When a session that is due may have its turn: behind the others, and not straight after its own last try. */
import { MINUTE, SECOND, type Settings } from '../core/settings.ts'

const LONGEST_HELD_WAIT_MS = 5 * MINUTE

interface Tries {
  turn: number | undefined
  count: number
  since: number
  nextAt: number
}

export class Pacing {
  readonly #tries = new Map<string, Tries>()
  readonly #held = new Map<string, { since: number; nextAt: number }>()
  readonly #slots = new Map<string, number>()
  readonly #settings: Settings
  #lastSlot = -Infinity

  constructor(settings: Settings) {
    this.#settings = settings
  }

  /** A try that worked counts too: if the same turn is due again, it did not take, and must not spin. */
  tried(id: string, turn: number | undefined, now: number): number {
    const { count, since } = this.#triesAt(id, turn) ?? { count: 0, since: now }
    this.#tries.set(id, { turn, count: count + 1, since, nextAt: now + Math.min(SECOND * 2 ** count, MINUTE) })
    this.#held.delete(id)
    this.leave(id)
    return this.nextTry(id, turn)
  }

  /** A lock that another process holds is no failed try. The longer it has been held, the less often we ask. */
  foundHeld(id: string, now: number, spreadMs: number): number {
    const since = this.#held.get(id)?.since ?? now
    const nextAt = now + Math.min(Math.max(now - since, SECOND), LONGEST_HELD_WAIT_MS) + spreadMs
    this.#held.set(id, { since, nextAt })
    this.leave(id)
    return nextAt
  }

  /** When to ask again for a session that was found held, if it was. */
  heldUntil(id: string): number | undefined {
    return this.#held.get(id)?.nextAt
  }

  /** Infinity once the tries have gone on for `maxWaitMs`. */
  nextTry(id: string, turn: number | undefined): number {
    const tries = this.#triesAt(id, turn)
    if (!tries) return 0
    return tries.nextAt - tries.since > this.#settings.maxWaitMs ? Infinity : tries.nextAt
  }

  /** Keeps the session's place in the line until it is tried or leaves. */
  slot(id: string, now: number): number {
    const slot = this.#slots.get(id) ?? Math.max(now, this.#lastSlot + this.#settings.resumeSpacingMs)
    if (!this.#slots.has(id)) this.#lastSlot = slot
    this.#slots.set(id, slot)
    return slot
  }

  leave(id: string): void {
    this.#slots.delete(id)
  }

  #triesAt(id: string, turn: number | undefined): Tries | undefined {
    const tries = this.#tries.get(id)
    return tries?.turn === turn ? tries : undefined
  }
}
