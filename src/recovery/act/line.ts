/**
 * Sessions that are due together go one after another, newest work first. Only a few are woken at a time, a suspect has
 * the host to itself, and a route that is rate limiting gets no more sessions than it has room for.
 */
import { isSameRoute, type Route, routeKey } from '../../log/events.ts'
import type { Env } from '../env.ts'
import type { Throttle } from '../observe/throttle.ts'
import { Trial } from './trial.ts'

/** A wake keeps the host's one thread busy. More at once finish no sooner, and starve the web UI. */
const WAKES_AT_ONCE = 2

export interface Place {
  /** When the work stopped. */
  activeAt: number
  /** The session has to be loaded first. */
  wakes: boolean
  /** A host died while it woke this session. Woken alone, it cannot take the blame for another, or share its own. */
  killedAWake: boolean
  /** Above 0 for a suspect, which goes first and has the host to itself for up to this long. */
  trialMs: number
  /** Where its requests will go. */
  route?: Route
}

const loadOf = ({ wakes, killedAWake }: Place): number => (wakes ? (killedAWake ? WAKES_AT_ONCE : 1) : 0)

const inOrder = (a: Place, b: Place): number => Math.sign(b.trialMs) - Math.sign(a.trialMs) || b.activeAt - a.activeAt

export class Line {
  readonly trial: Trial
  readonly #expected = new Set<string>()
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
  #cancelTimer: (() => void) | undefined

  constructor(env: Env, throttle: Throttle, onTurn: (id: string) => void) {
    this.#env = env
    this.#throttle = throttle
    this.#onTurn = onTurn
    this.trial = new Trial(env, () => this.moveUp())
  }

  /** A session that may be a suspect is on its way here. Nobody goes until it has entered or left. */
  expect(id: string): void {
    this.#expected.add(id)
  }

  /** Gives false when the session has to wait. It keeps its place, or its turn, until it leaves. */
  enter(id: string, place: Place): boolean {
    this.#expected.delete(id)
    if (!this.#admitted.has(id)) {
      this.#waiting.set(id, place)
      this.moveUp(id)
    }
    return this.#admitted.has(id)
  }

  leave(id: string, sent: boolean): void {
    const admitted = this.#admitted.get(id)
    const heldOthersUp = this.#expected.delete(id) || admitted || this.#waiting.get(id)?.trialMs
    this.#waiting.delete(id)
    this.#admitted.delete(id)
    this.#hasWoken ||= admitted?.wakes === true
    // A delivery can fail after its continue has gone.
    if (admitted && (sent || this.#env.host.live(id)?.isRunning())) this.trial.limit(id, admitted.trialMs)
    else if (admitted) this.trial.end(id)
    if (heldOthersUp) this.moveUp()
  }

  /** An estimate, for the status. */
  waitMs(id: string): number {
    const place = this.#waiting.get(id)
    if (!place) return 0
    const ahead = [...this.#waiting.values()].filter((other) => inOrder(other, place) <= 0).length
    const forRoomMs = place.route && this.#isFull(place.route) ? this.#throttle.nextRiseInMs(place.route) : 0
    const inLineMs = ahead * Math.max(this.#paceMs, this.#env.settings.resumeSpacingMs)
    return Math.round(Math.max(inLineMs, forRoomMs, this.trial.leftMs()))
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
      if (place.trialMs > 0) this.trial.begin(id)
      this.#lastStart = clock.elapsed()
      this.#paceMs = id === asker || sinceLast === Infinity ? 0 : sinceLast
      if (id !== asker) this.#onTurn(id)
    }
    this.#moveUpAfter(Math.min(...this.#routes().map((route) => this.#throttle.nextRiseInMs(route))))
  }

  #moveUpAfter(ms: number): void {
    this.#cancelTimer = this.#env.clock.after(ms, () => this.moveUp())
  }

  #routes(): Route[] {
    const routes = [...this.#waiting.values()].flatMap(({ route }) => route ?? [])
    return [...new Map(routes.map((route) => [routeKey(route), route])).values()]
  }

  #isFull(route: Route): boolean {
    const starting = [...this.#admitted.values()].filter((place) => isSameRoute(route, place.route))
    return this.#throttle.room(route) <= starting.length
  }

  #next(): [string, Place] | undefined {
    if (this.trial.isOn || this.#expected.size > 0) return undefined
    const admitted = [...this.#admitted.values()]
    const full = this.#routes().filter((route) => this.#isFull(route))
    const line = [...this.#waiting]
      .filter(([, place]) => !full.some((route) => isSameRoute(route, place.route)))
      .sort(([, a], [, b]) => inOrder(a, b))
    if (line[0]?.[1].trialMs) return admitted.length === 0 ? line[0] : undefined
    const load = admitted.reduce((sum, place) => sum + loadOf(place), 0)
    return line.find(
      ([, place]) => load + loadOf(place) <= WAKES_AT_ONCE && (this.#hasWoken || load === 0 || !place.wakes),
    )
  }
}
