/** What this process has learnt of each route, beyond own state. Dropping it harms nothing. */
import type { RouteFacts } from '../core/situation.ts'
import { type Route, routeKey } from '../log/events.ts'

/** How many sessions a route was serving as it last refused one more, in elapsed time, and how often that rises. */
export interface Limit {
  sessions: number
  at: number
  riseMs: number
}

export interface RouteRecord extends Pick<RouteFacts, 'refusal' | 'model'> {
  limit?: Limit
  /** A session that it turned away waits to hear of its next answer. */
  answerAwaited?: boolean
  /** The last look at `model`, unless it failed or the host's settings have changed since. */
  looking?: Promise<void>
}

export class RouteMemory {
  readonly #records = new Map<string, RouteRecord>()

  of(route: Route): RouteRecord {
    const record = this.#records.get(routeKey(route)) ?? {}
    this.#records.set(routeKey(route), record)
    return record
  }

  doubtModels(): void {
    for (const record of this.#records.values()) record.looking = undefined
  }
}
