/**
 * Sessions that are due together go one after another, newest work first. Only a few are woken at a time, a suspect has
 * the host to itself, and a route that is rate limiting gets no more sessions than it has room for.
 */
import { SECOND } from '../core/settings.ts'
import { isSameRoute, type Route, routeKey } from '../log/events.ts'
import type { Env } from './env.ts'
import type { Throttle } from './throttle.ts'

/** The host lists its whole store for each wake. More at once finish no sooner, and starve the web UI. */
const WAKES_AT_ONCE = 2
/** A provider that is slow to answer a suspect must not hold up the others for long. */
const LONGEST_TRIAL_MS = 30 * SECOND

export interface Place {
  /** When the work stopped. */
  activeAt: number
  /** The session has to be loaded first. */
  wakes: boolean
  /** A host died while it woke this session. Woken alone, it cannot take the blame for another, or share its own. */
  killedAWake: boolean
  /** A host died before its last continue had any output. It goes first, and is on trial until the next has some. */
  suspect: boolean
  /** Where its requests will go. */
  route?: Route
}

const loadOf = ({ wakes, killedAWake }: Place): number => (wakes ? (killedAWake ? WAKES_AT_ONCE : 1) : 0)

export type Rank = Pick<Place, 'suspect' | 'activeAt'>

export const inOrder = (a: Rank, b: Rank): number => Number(b.suspect) - Number(a.suspect) || b.activeAt - a.activeAt

export class Line {
  readonly #waiting = new Map<string, Place>()
  readonly #admitted = new Map<string, Place>()
  readonly #env: Env
  readonly #throttle: Throttle
  readonly #onTurn: (id: string) => void
  #lastStart = -Infinity
  /** The time between the last two starts of a busy line. */
  #paceMs = 0
  /** Until a wake is over, the newest work has the host to itself. */
  #hasWoken = false
  #trial: { id: string; cancel: () => void } | undefined
  #cancelTimer: (() => void) | undefined

  constructor(env: Env, throttle: Throttle, onTurn: (id: string) => void) {
    this.#env = env
    this.#throttle = throttle
    this.#onTurn = onTurn
  }

  /** Gives false when the session has to wait. It keeps its place, or its turn, until it leaves. */
  enter(id: string, place: Place): boolean {
    if (!this.#admitted.has(id)) {
      this.#waiting.set(id, place)
      this.moveUp(id)
    }
    return this.#admitted.has(id)
  }

  leave(id: string, sent: boolean): void {
    const wasSuspect = this.#waiting.get(id)?.suspect
    this.#waiting.delete(id)
    this.#hasWoken ||= this.#admitted.get(id)?.wakes === true
    const hadTurn = this.#admitted.delete(id)
    if (hadTurn && !sent) this.endTrial(id)
    if (hadTurn || wasSuspect) this.moveUp()
  }

  /** The session has output, or is no longer running. */
  endTrial(id: string): void {
    if (this.#trial?.id !== id) return
    this.#trial.cancel()
    this.#trial = undefined
    this.moveUp()
  }

  /** An estimate, for the status. */
  waitMs(id: string): number {
    const place = this.#waiting.get(id)
    if (!place) return 0
    const ahead = [...this.#waiting.values()].filter((other) => inOrder(other, place) <= 0).length
    return Math.round(ahead * Math.max(this.#paceMs, this.#env.settings.resumeSpacingMs))
  }

  /** Lets in those whose turn has come. `asker` learns of its turn from `enter`. */
  moveUp(asker?: string): void {
    const { clock, settings } = this.#env
    this.#cancelTimer?.()
    for (let next = this.#next(); next; next = this.#next()) {
      const sinceLast = clock.elapsed() - this.#lastStart
      if (sinceLast < settings.resumeSpacingMs) return this.#moveUpAfter(settings.resumeSpacingMs - sinceLast)
      const [id, place] = next
      this.#waiting.delete(id)
      this.#admitted.set(id, place)
      if (place.suspect) this.#beginTrial(id)
      this.#lastStart = clock.elapsed()
      this.#paceMs = id === asker || sinceLast === Infinity ? 0 : sinceLast
      if (id !== asker) this.#onTurn(id)
    }
    this.#moveUpAfter(Math.min(...this.#routes().map((route) => this.#throttle.nextRiseInMs(route))))
  }

  #beginTrial(id: string): void {
    const { clock, journal } = this.#env
    this.#trial = { id, cancel: clock.after(LONGEST_TRIAL_MS, () => this.endTrial(id)) }
    journal.say(`${id} may be what stopped DSH, so no other session is resumed until its model has answered`)
  }

  #moveUpAfter(ms: number): void {
    this.#cancelTimer = this.#env.clock.after(ms, () => this.moveUp())
  }

  #routes(): Route[] {
    const routes = [...this.#waiting.values()].flatMap(({ route }) => route ?? [])
    return [...new Map(routes.map((route) => [routeKey(route), route])).values()]
  }

  #next(): [string, Place] | undefined {
    if (this.#trial) return undefined
    const admitted = [...this.#admitted.values()]
    const full = this.#routes().filter(
      (route) => this.#throttle.room(route) <= admitted.filter((place) => isSameRoute(route, place.route)).length,
    )
    const line = [...this.#waiting]
      .filter(([, place]) => !full.some((route) => isSameRoute(route, place.route)))
      .sort(([, a], [, b]) => inOrder(a, b))
    if (line[0]?.[1].suspect) return admitted.length === 0 ? line[0] : undefined
    const load = admitted.reduce((sum, place) => sum + loadOf(place), 0)
    return line.find(
      ([, place]) => load + loadOf(place) <= WAKES_AT_ONCE && (this.#hasWoken || load === 0 || !place.wakes),
    )
  }
}
