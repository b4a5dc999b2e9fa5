/**
 * A provider that answers "too many requests" while other sessions run on it has shown how many it takes at a time.
 * Waiting sessions then go only as those finish. The limit rises again by itself, so that a passing 429 strands nothing.
 */
import { routeName } from '../../core/route/names.ts'
import { requestedRoute } from '../../core/history/route.ts'
import { MINUTE, SECOND } from '../../core/settings.ts'
import type { LiveSession } from '../../host/types.ts'
import { isSameRoute, type Route } from '../../log/events.ts'
import type { Env } from '../env.ts'
import type { LiveView } from '../gather/live-view.ts'
import type { Limit } from '../routes.ts'

/** Each rise may cost a refused continue, so rises that are refused come further and further apart. */
const FIRST_RISE_MS = 5 * SECOND
const SLOWEST_RISE_MS = MINUTE
const FORGET_MS = 10 * MINUTE

export class Throttle {
  readonly #env: Env
  readonly #view: LiveView

  constructor(env: Env, view: LiveView) {
    this.#env = env
    this.#view = view
  }

  /** Gives whether the route was serving other sessions at the time. */
  sawRefusal(session: LiveSession): boolean {
    const route = requestedRoute(this.#view.history(session))
    if (!route) return false
    const { sessions } = this.#env
    const isRetry = sessions.loaded(session).isTurnedAway
    sessions.loaded(session).isTurnedAway = true
    const served = this.#runningOn(route).filter((other) => !sessions.loaded(other).isTurnedAway).length
    // A route that serves nobody is as good as down, which says nothing of how many it takes once it is back.
    if (served === 0) this.#env.routes.of(route).limit = undefined
    // The host may retry one request without end, and the limit would then never rise.
    else if (!isRetry) this.#setLimit(route, served)
    return served > 0
  }

  /** Its request was taken, or its turn is over. */
  forgetRefusal(session: LiveSession): void {
    this.#env.sessions.loaded(session).isTurnedAway = false
  }

  /** How many more sessions may start on the route. Each rise adds twice as many as the one before. */
  room(route: Route): number {
    const limit = this.#limitOf(route)
    if (!limit) return Infinity
    const rises = Math.floor(this.#ageOf(limit) / limit.riseMs)
    return limit.sessions + 2 ** rises - 1 - this.#runningOn(route).length
  }

  nextRiseInMs(route: Route): number {
    const limit = this.#limitOf(route)
    return limit ? limit.riseMs - (this.#ageOf(limit) % limit.riseMs) : Infinity
  }

  #setLimit(route: Route, sessions: number): void {
    const { routes, clock, journal } = this.#env
    const last = this.#limitOf(route)
    const riseMs = last ? Math.min(last.riseMs * 2, SLOWEST_RISE_MS) : FIRST_RISE_MS
    routes.of(route).limit = { sessions, at: clock.elapsed(), riseMs }
    if (sessions === last?.sessions) return
    journal.say(`${routeName(route)} is rate limiting; sessions go on ${sessions} at a time for now`)
  }

  #ageOf({ at }: Limit): number {
    return this.#env.clock.elapsed() - at
  }

  #limitOf(route: Route): Limit | undefined {
    const { limit } = this.#env.routes.of(route)
    return limit && this.#ageOf(limit) < FORGET_MS ? limit : undefined
  }

  #runningOn(route: Route): LiveSession[] {
    return this.#env.host.liveSessions().filter((session) => {
      const history = session.isRunning() && !session.heldRequest() && this.#view.history(session)
      // One that is held or waits for a person asks nothing of the provider, and may wait all night.
      return history && !history.turn?.waits.length && isSameRoute(route, requestedRoute(history))
    })
  }
}
