/** Which routes a session watches, and how often they are probed. Probes cost quota. */
import type { Route } from '../../log/events.ts'
import { HOUR, MINUTE, SECOND, type Settings } from '../settings.ts'
import { type RouteHealth, unlessAhead } from './health.ts'

/** When the wait began, and what stopped the work, as a failure's cause or class. */
export interface Pace {
  since: number
  cause?: string
}

/** Any news of these routes can change a plan, and so can that time. A route with a pace is probed. */
export interface Watch {
  routes: { route: Route; pace?: Pace }[]
  recheckAt?: number
}

/** With the probe itself and the continue, a provider that comes back unannounced has its work within a minute. */
const CLOSE_GAP_MS = 55 * SECOND
const WIDE_GAP_MS = 5 * MINUTE
const GAP_UNDER_LIMIT_MS = 30 * MINUTE
const LIMITS: unknown[] = ['rate-limit', 'quota-window']

/** After a probe `agoMs` ago. It is as long as the wait has been, so it doubles, and no restart shortens it. */
export function probeGapMs(
  { since, cause }: Pace,
  health: RouteHealth,
  now: number,
  agoMs: number,
  settings: Settings,
): number {
  const { probeIntervalMs } = settings
  const probedAt = now - agoMs
  const isLimit = LIMITS.includes(cause) || LIMITS.includes(health.refusals?.at(-1))
  const longest = isLimit ? GAP_UNDER_LIMIT_MS : probedAt - since < HOUR ? CLOSE_GAP_MS : WIDE_GAP_MS
  const doubled =
    probedAt - Math.max(unlessAhead(since, now), unlessAhead(health.downAt ?? probedAt, now)) + probeIntervalMs
  return Math.max(probeIntervalMs, cause === 'credential' ? WIDE_GAP_MS : 0, Math.min(doubled, longest))
}

export function watchAll(...all: (Watch | undefined)[]): Watch {
  const watches = all.filter((watch) => watch !== undefined)
  return {
    routes: watches.flatMap(({ routes }) => routes),
    recheckAt: Math.min(...watches.map(({ recheckAt = Infinity }) => recheckAt)),
  }
}

export const recheck = (recheckAt: number | undefined): Watch => ({ routes: [], recheckAt })
