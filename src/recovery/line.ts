/** Sessions that are due together go one after another, newest work first, and only a few are woken at a time. */
import type { Env } from './env.ts'

/** The host lists its whole store for each wake. More at once finish no sooner, and starve the web UI. */
const WAKES_AT_ONCE = 2

export interface Place {
  /** When the work stopped. */
  activeAt: number
  /** The session has to be loaded first. */
  wakes: boolean
  /** A host died while it woke this session. Woken alone, it cannot take the blame for another, or share its own. */
  suspect: boolean
}

const loadOf = ({ wakes, suspect }: Place): number => (wakes ? (suspect ? WAKES_AT_ONCE : 1) : 0)

export class Line {
  readonly #waiting = new Map<string, Place>()
  readonly #admitted = new Map<string, Place>()
  readonly #env: Env
  readonly #onTurn: (id: string) => void
  #lastStart = -Infinity
  /** The time between the last two starts of a busy line. */
  #paceMs = 0
  /** Until a wake is over, the newest work has the host to itself. */
  #hasWoken = false
  #cancelTimer: (() => void) | undefined

  constructor(env: Env, onTurn: (id: string) => void) {
    this.#env = env
    this.#onTurn = onTurn
  }

  /** Gives false when the session has to wait. It keeps its place, or its turn, until it leaves. */
  enter(id: string, place: Place): boolean {
    if (!this.#admitted.has(id)) {
      this.#waiting.set(id, place)
      this.#admit(id)
    }
    return this.#admitted.has(id)
  }

  leave(id: string): void {
    this.#waiting.delete(id)
    this.#hasWoken ||= this.#admitted.get(id)?.wakes === true
    if (this.#admitted.delete(id)) this.#admit()
  }

  /** An estimate, for the status. */
  waitMs(id: string): number {
    const place = this.#waiting.get(id)
    if (!place) return 0
    const ahead = [...this.#waiting.values()].filter(({ activeAt }) => activeAt >= place.activeAt).length
    return Math.round(ahead * Math.max(this.#paceMs, this.#env.settings.resumeSpacingMs))
  }

  #newest(): [string, Place] | undefined {
    const load = [...this.#admitted.values()].reduce((sum, place) => sum + loadOf(place), 0)
    return [...this.#waiting]
      .filter(([, place]) => load + loadOf(place) <= WAKES_AT_ONCE && (this.#hasWoken || load === 0 || !place.wakes))
      .sort(([, a], [, b]) => b.activeAt - a.activeAt)[0]
  }

  /** `asker` learns of its turn from `enter`. */
  #admit(asker?: string): void {
    const { clock, settings } = this.#env
    this.#cancelTimer?.()
    for (let next = this.#newest(); next; next = this.#newest()) {
      const sinceLast = clock.elapsed() - this.#lastStart
      if (sinceLast < settings.resumeSpacingMs) {
        this.#cancelTimer = clock.after(settings.resumeSpacingMs - sinceLast, () => this.#admit())
        return
      }
      const [id, place] = next
      this.#waiting.delete(id)
      this.#admitted.set(id, place)
      this.#lastStart = clock.elapsed()
      this.#paceMs = id === asker || sinceLast === Infinity ? 0 : sinceLast
      if (id !== asker) this.#onTurn(id)
    }
  }
}
