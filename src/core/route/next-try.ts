/** What the remedies that probe share: what a route has shown, and how to wait for it. */
import type { Reason } from '../reasons.ts'
import { HOUR, type Settings } from '../settings.ts'
import type { Answers, Case } from '../situation.ts'
import { detailOf, statedTime, waitEnd, waitStart } from './wait.ts'
import type { Due, Pace } from '../remedies/remedy.ts'

export const probesAreOn = (settings: Settings): boolean => settings.probeIntervalMs > 0

export const canProbe = ({ settings, history }: Case): boolean => probesAreOn(settings) && !!history.route

export const probesFrom = ({ stop }: Case): number => Math.max(stop.at, statedTime(stop) ?? 0)

export const usualPace = (at: Case): Pace => ({ closeUntil: waitStart(at) + HOUR })

/** Those of a route's times that are no news to a stop, as it is first seen. One in the future predates a set-back. */
export function answersBefore(stoppedAt: number, { answeredAt, recoveredAt }: Answers, now: number): Answers {
  const upTo = (last: number, time = NaN): number | undefined =>
    time > now || (time <= last && stoppedAt <= now) ? time : undefined
  return { answeredAt: upTo(stoppedAt - 1, answeredAt), recoveredAt: upTo(stoppedAt, recoveredAt) }
}

/**
 * When the route last answered, and last came back. Once the clock has been set back, a time in the future is no news,
 * and neither is one that is known to have come before the stop.
 */
export function answersOf({ route, now, earlier }: Case): Required<Answers> {
  function news(kind: keyof Answers): number {
    const time = route?.[kind] ?? -1
    return route?.down || time > now || time === earlier?.[kind] ? -1 : time
  }
  return { answeredAt: news('answeredAt'), recoveredAt: news('recoveredAt') }
}

/** When the route answered, if that was since `from` and before `maxWaitMs` ran out. A later answer is another session's. */
export function answerInTime(at: Case, from = at.stop.at): number | undefined {
  const { answeredAt } = answersOf(at)
  return answeredAt >= from && answeredAt <= waitEnd(at) ? answeredAt : undefined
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
