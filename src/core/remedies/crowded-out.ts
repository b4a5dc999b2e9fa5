/**
 * Continues are used up, and the last was refused only because other sessions had the provider's places. It goes again
 * once one of them has had its answer. A probe would be refused too, and would make the route look down to all of them.
 */
import { continuesSince } from '../job/counts.ts'
import { MINUTE } from '../settings.ts'
import type { Case } from '../situation.ts'
import { waitEnd, withinMaxWait } from '../route/wait.ts'
import { mayProbe } from './probing.ts'
import type { Due, Remedy } from './remedy.ts'
import { answerInTime, probeFor, probesFrom } from '../route/next-try.ts'

/** Its bound: the continues that have followed a rate limit since the last output. */
const MOST_AFTER_LIMITS = 3
const PROBE_AFTER_MS = MINUTE

const afterLimits = ({ history }: Case): number =>
  continuesSince(history.counts, 'output').filter(({ after }) => after.failure?.class === 'rate-limit').length

function due(at: Case): Due {
  const answeredAt = answerInTime(at)
  if (answeredAt === undefined) return probeFor(at, 'rate-limit', Math.max(probesFrom(at), at.stop.at + PROBE_AFTER_MS))
  return { kind: 'at', code: 'provider-back', dueAt: Math.max(probesFrom(at), answeredAt), routeUntil: waitEnd(at) }
}

export const crowdedOut: Remedy = {
  name: 'crowded-out',
  matches: ({ failure }) => failure?.class === 'rate-limit',
  applies: (at) => !!at.crowdedOut && mayProbe(at) && afterLimits(at) < MOST_AFTER_LIMITS,
  guards: [],
  due: (at) => withinMaxWait(at, due(at)),
}
