/** The one place that holds what is known of each route. Own state has the part that outlasts this process. */
import { NEWS, type RouteHealth, UNKNOWN_HEALTH, withoutFuture } from '../core/route/health.ts'
import type { ModelFacts } from '../core/situation.ts'
import { type Route, routeKey } from '../log/events.ts'
import type { Notes } from '../own-state/notes.ts'
import type { Clock } from '../runtime/clock.ts'

/** How many sessions a route was serving as it last refused one more, and how often that rises. */
export interface Limit {
  sessions: number
  at: number
  riseMs: number
}

/** Its times are elapsed times. Dropping it harms nothing. */
export interface RouteRuntime {
  /** The last probe, if it was refused. */
  refusal?: { text: string; at: number; holdsUntil: number }
  limit?: Limit
  /** A session that it turned away waits to hear of its next answer. */
  answerAwaited?: boolean
  model?: ModelFacts
  /** The last look at `model`, unless it failed or the host's settings have changed since. */
  looking?: Promise<void>
}

export class Routes {
  readonly #runtimes = new Map<string, RouteRuntime>()
  readonly #notes: Notes
  readonly #clock: Clock

  constructor(notes: Notes, clock: Clock) {
    this.#notes = notes
    this.#clock = clock
  }

  of(route: Route): RouteRuntime {
    const runtime = this.#runtimes.get(routeKey(route)) ?? {}
    this.#runtimes.set(routeKey(route), runtime)
    return runtime
  }

  /** Throws `OwnStateFault` where own state cannot tell. */
  health(route: Route): RouteHealth {
    const noted = this.#notes.route(route) ?? UNKNOWN_HEALTH
    const health = withoutFuture(noted, this.#clock.now())
    if (health !== noted) this.#notes.saveRoute(route, health)
    const { text, holdsUntil = 0 } = this.of(route).refusal ?? {}
    const refusal = this.#clock.elapsed() < holdsUntil ? text : undefined
    const revision = [health.down, health.downAt, !!refusal, ...NEWS.map((name) => health[name])].join()
    return { ...health, refusal, revision }
  }

  doubtModels(): void {
    for (const runtime of this.#runtimes.values()) runtime.looking = undefined
  }
}
