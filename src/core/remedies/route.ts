/** What the remedies that probe share: what a route has shown, and how to wait for it. */
import type { Reason } from '../reasons.ts'
import { HOUR, type Settings } from '../settings.ts'
import type { Case } from '../situation.ts'
import { detailOf, statedTime, waitEnd, waitStart } from './failed.ts'
import type { Due, Pace } from './remedy.ts'

export const probesAreOn = (settings: Settings): boolean => settings.probeIntervalMs > 0

export const canProbe = ({ settings, history }: Case): boolean => probesAreOn(settings) && !!history.route

export const probesFrom = ({ stop }: Case): number => Math.max(stop.at, statedTime(stop) ?? 0)

export const usualPace = (at: Case): Pace => ({ closeUntil: waitStart(at) + HOUR })

/**
 * When the route last answered, and last came back. Once the clock has been set back, a time in the future is no news,
 * and neither is a recovery that is known to have come before the stop.
 */
export function answersOf({ route, now, earlierRecovery }: Case): { answeredAt: number; recoveredAt: number } {
  const past = (time = -1): number => (route?.down || time > now ? -1 : time)
  const recoveredAt = route?.recoveredAt === earlierRecovery ? -1 : past(route?.recoveredAt)
  return { answeredAt: past(route?.answeredAt), recoveredAt }
}

/** A route that refused a probe, and has answered since the stop, earns one continue. */
export function earnedContinue(at: Case, notBefore = 0): Due | undefined {
  const { recoveredAt } = answersOf(at)
  if (recoveredAt <= at.stop.at || recoveredAt > waitEnd(at)) return undefined
  return { kind: 'at', code: 'provider-back', dueAt: Math.max(notBefore, recoveredAt), routeUntil: waitEnd(at) }
}

/** Probes from `dueAt` on, until `maxWaitMs` runs out. */
export function probeFor(at: Case, code: Reason['code'], dueAt: number, pace = usualPace(at)): Due {
  const [until, detail] = [waitEnd(at), detailOf(at.stop)]
  if (at.now >= until) return { kind: 'never', code: 'waited-out', detail, routeUntil: until }
  return { kind: 'probe', code, detail, dueAt, until, pace, routeUntil: until }
}

/** The route answers, so the failure was about this request. It may yet go down and come back. */
export const notTheRoutesFault = (at: Case): Due => ({
  kind: 'never',
  code: 'permanent',
  detail: detailOf(at.stop),
  routeUntil: waitEnd(at),
})
