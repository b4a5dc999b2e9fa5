/** Continues are used up, so the route is asked for one token instead. Down and then an answer earns one continue. */
import type { Case } from '../situation.ts'
import { isPassing } from '../stop.ts'
import { FUNDS } from './balance.ts'
import { ATTEMPTS, detailOf, statedTime, waitEnd, withinMaxWait } from './failed.ts'
import type { Due, Remedy } from './remedy.ts'

export const mayProbe = ({ tripped, settings, history }: Case): boolean =>
  (tripped === ATTEMPTS.name || tripped === FUNDS.name) && settings.probeIntervalMs > 0 && !!history.route

export const probesFrom = ({ stop }: Case): number => Math.max(stop.at, statedTime(stop) ?? 0)

/** When the route last answered, and last came back. A time in the future is from before the clock was set back. */
export function answersOf({ route, now }: Case): { answeredAt: number; recoveredAt: number } {
  const past = (time = -1): number => (route?.down || time > now ? -1 : time)
  return { answeredAt: past(route?.answeredAt), recoveredAt: past(route?.recoveredAt) }
}

function due(at: Case): Due {
  const [from, until, detail] = [probesFrom(at), waitEnd(at), detailOf(at.stop)]
  const { recoveredAt } = answersOf(at)
  if (recoveredAt > at.stop.at && recoveredAt <= until) {
    return { kind: 'at', code: 'provider-back', dueAt: Math.max(from, recoveredAt) }
  }
  if (at.now >= until) return { kind: 'never', code: 'waited-out', detail }
  return { kind: 'probe', code: at.tripped ?? ATTEMPTS.name, detail, dueAt: from, until }
}

export const probing: Remedy = {
  name: 'probing',
  matches: isPassing,
  applies: mayProbe,
  guards: [],
  due: (at) => withinMaxWait(at, { ...due(at), routeUntil: waitEnd(at) }),
}
