/** All that is known of one route, as one value. Probes feed it, and so do the real requests of every session. */
import { z } from 'zod'
import type { Failure, Route } from '../../log/events.ts'
import type { Diagnosis } from '../failure/types.ts'
import type { Settings } from '../settings.ts'

/** The part that is stored. Times are epoch ms. */
export const routeNoteSchema = z.object({
  provider: z.string(),
  model: z.string(),
  down: z.boolean(),
  downAt: z.number().optional(),
  /** Each kind of refusal since then, the latest last, and when a new one last came. */
  refusals: z.array(z.string()).optional(),
  changedAt: z.number().optional(),
  /** When it last answered. */
  answeredAt: z.number().optional(),
  /** When it last answered after being seen down. */
  recoveredAt: z.number().optional(),
})

export type RouteNote = z.output<typeof routeNoteSchema>

export interface RouteHealth extends Omit<RouteNote, keyof Route> {
  /** What this process's last probe was told, for as long as that is fresh. */
  refusal?: string
  /** It changes with all that can change a plan, which the same refusal again does not. */
  revision?: string
}

export const UNKNOWN_HEALTH: RouteHealth = { down: false }

/** The times at which something happened that a job may have waited for. */
export const NEWS = ['answeredAt', 'recoveredAt', 'changedAt'] as const

const BAD_PARAMETERS = /^(INVALID_REQUEST|UNSUPPORTED_|HTTP_422)/

export const isProbed = ({ probeIntervalMs, neverProbe }: Settings, route: Route | undefined): boolean =>
  probeIntervalMs > 0 && !!route && !neverProbe.includes(route.provider)

/** Nothing where the route only refuses the probe's parameters: some models will not write as little as one token. */
export function kindOfRefusal({ status, code = '', message = '' }: Failure, found: Diagnosis): string | undefined {
  if (found.cause === 'credential') return found.cause
  if (found.class === 'permanent' && (status === 400 || status === 422 || BAD_PARAMETERS.test(code))) return undefined
  // One outage shows as 502, 503, 504 and timeouts in turn. A 500 comes from a server that was reached.
  return found.class === 'transient' && (status === 500 || /^500\b/.test(message)) ? 'server-fault' : found.class
}

export const afterAnswer = ({ down, recoveredAt }: RouteHealth, now: number): RouteHealth => ({
  down: false,
  answeredAt: now,
  recoveredAt: down ? now : recoveredAt,
})

/** A kind is news once in an outage, so that a route which goes to and fro between two earns one try. */
export function afterRefusal(health: RouteHealth, kind: string, now: number): RouteHealth {
  const { down, downAt = now, refusals = [], changedAt } = health
  const isChange = refusals.length > 0 && !refusals.includes(kind)
  return {
    ...health,
    down: true,
    downAt: down ? downAt : now,
    refusals: [...refusals.filter((other) => other !== kind), kind],
    changedAt: isChange ? now : changedAt,
  }
}

/** A time in the future is from before the clock was set back, and would one day pass for news. */
export function withoutFuture(health: RouteHealth, now: number): RouteHealth {
  const ahead = [...NEWS, 'downAt' as const].filter((name) => (health[name] ?? 0) > now)
  return ahead.reduce((left, name) => ({ ...left, [name]: name === 'downAt' ? now : undefined }), health)
}

export const hasAnswered = ({ down, answeredAt = -1 }: RouteHealth, since: number): boolean =>
  !down && answeredAt >= since

/** It has refused a probe, and has answered after that time. */
export const hasRecovered = ({ down, recoveredAt = -1 }: RouteHealth, after: number): boolean =>
  !down && recoveredAt > after

export const refusesNow = ({ down, refusal }: RouteHealth): boolean => down && refusal !== undefined

/** Once the clock has been set back, a failure lies in the future, and all news of its model would seem to be older. */
export const unlessAhead = (time: number, now: number): number => (time > now ? 0 : time)
