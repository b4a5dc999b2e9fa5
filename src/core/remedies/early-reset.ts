/** Providers reset early, and state times that we misread. So a long stated wait is probed while it lasts. */
import { isFallbackOn } from '../fallback/routes.ts'
import { continuesSince } from '../job/counts.ts'
import { MINUTE } from '../settings.ts'
import type { Case } from '../situation.ts'
import { isPassing } from '../stop.ts'
import { statedTime, waitEnd } from '../route/wait.ts'
import type { Due, Remedy } from './remedy.ts'
import { answersOf, canProbe, earnedContinue, probeFor, probesAreOn, usualPace } from '../route/next-try.ts'

/** A shorter stated wait is respected in full. */
const LONG_WAIT_MS = 10 * MINUTE

/** A route can serve others and refuse this session. Then the budget is kept for the stated time. */
const EARLY_FAILURES = 2

function earlyFailures({ history: { counts }, settings }: Case): number {
  const early = continuesSince(counts, 'step').filter(
    ({ at, after, failed }) => failed && at < (statedTime(after) ?? 0),
  )
  // A continue that went to another model was not early.
  const moves = isFallbackOn(settings) ? (counts.prompt.routes ?? []) : []
  return early.length - moves.reduce((sum, { arrivals }) => sum + arrivals, 0)
}

const isLong = (at: Case): boolean => (statedTime(at.stop) ?? 0) > Math.min(at.stop.at + LONG_WAIT_MS, waitEnd(at))

/** A route that answers at once never refused probes, so more of them would show nothing. */
function withProbes(at: Case, usual: Due): Due {
  const waits = at.now < Math.min(statedTime(at.stop) ?? 0, waitEnd(at))
  if (!waits) return usual
  const watched = { ...usual, routeUntil: waitEnd(at) }
  if (answersOf(at).answeredAt >= at.stop.at) return watched
  if (watched.kind === 'at') return { ...watched, pace: usualPace(at) }
  if (watched.kind === 'probe') return { ...watched, dueAt: at.stop.at }
  if (watched.code !== 'too-far') return watched
  return { ...probeFor(at, at.stop.failure?.class ?? 'too-far', at.stop.at), detail: watched.detail }
}

export const earlyReset: Remedy = {
  name: 'early-reset',
  matches: (stop) => isPassing(stop) && statedTime(stop) !== undefined,
  applies: (at) => canProbe(at) && isLong(at) && earlyFailures(at) < EARLY_FAILURES,
  isOn: probesAreOn,
  guards: [],
  due: (at, below) => earnedContinue(at) ?? withProbes(at, below(at.stop)),
}
