/**
 * When a job that a provider has failed is tried again. First come a few quick tries. Then a probe is a hint: a route that
 * seems to be back earns one try. Real work is the evidence, so there are slow tries too, whatever the probes say.
 */
import type { ClassifiedFailure } from '../failure/types.ts'
import { continuesSince, mendsOf } from '../job/counts.ts'
import { firstTripped, type Guard, isNearlySpent } from '../job/guards.ts'
import { heldSince } from '../job/held.ts'
import { localTime, type ReasonCode } from '../reasons.ts'
import type { Due } from '../remedies/remedy.ts'
import { MINUTE } from '../settings.ts'
import { healthOf, type Stoppage } from '../situation.ts'
import { isPassing } from '../stop.ts'
import { hasAnswered, hasRecovered, isProbed } from './health.ts'
import { detailOf, LONG_WAIT_MS, quickWaitMs, slowTries, slowWaitMs, statedTime, waitEnd, waitStart } from './wait.ts'

/** A route can serve others and refuse this session. Then the budget is kept for the stated time. */
const MOST_EARLY_FAILURES = 2
const MOST_AFTER_LIMITS = 3
const MOST_SLOW_IF_UNRECOGNISED = 3
/** While others have the provider's places, a probe would be refused too, and make the route look down to them all. */
const CROWDED_PROBE_MS = MINUTE

function needsFunds(failure: ClassifiedFailure | undefined): boolean {
  const { class: kind, resetAt, retryAfterMs } = failure ?? {}
  return kind === 'balance' || (kind === 'quota-window' && resetAt === undefined && retryAfterMs === undefined)
}

const FUNDS: Guard = {
  name: 'funds',
  counted: 'continues for an empty balance or quota',
  count: (counts) => continuesSince(counts, 'completion').filter(({ after }) => needsFunds(after.failure)).length,
  limit: () => 1,
  slows: ({ failure }) => needsFunds(failure),
}

const ATTEMPTS: Guard = {
  name: 'attempts',
  counted: 'continues in a row that failed with no output',
  count: (counts) =>
    (counts.failedBeforeSummary ?? 0) + continuesSince(counts, 'output').filter(({ failed }) => failed).length,
  limit: (settings) => settings.maxResumeAttempts,
  slows: isPassing,
}

export const QUICK_TRIES = [FUNDS, ATTEMPTS]

/** What a kind of failure asks of the wait. */
interface Schedule {
  code: ReasonCode
  /** The next try that needs no news. */
  tryAt?: number
  /** From when news of the route earns a try, and from when it is probed for. */
  newsFrom?: number
  probesFrom?: number
  /** A recovery always counts as news. So may a refusal of a new kind, or any answer. */
  alsoAt?: 'changedAt' | 'answeredAt'
  /** The reason once there is nothing left to try or to probe for. */
  lastly: ReasonCode
  need?: Due['need']
}

/** Only a person can mend a key, and a probe shows when they have. */
function forBadKey(stoppage: Stoppage): Schedule {
  const { stop, host, history, settings } = stoppage
  const health = healthOf(stoppage, history.route)
  if (!isProbed(settings, history.route)) return { code: 'permanent', lastly: 'permanent' }
  // The host went down before it could probe, and may have come back with another key. That earns one try.
  const mayBeNew = stop.at < host.readyAt && hasAnswered(health, host.readyAt)
  const alsoAt = mayBeNew && mendsOf(history.job.counts, 'credential') === 0 ? 'answeredAt' : undefined
  return { code: 'credential', newsFrom: stop.at, alsoAt, lastly: 'permanent', need: 'key' }
}

/** Wording rules will never be complete, so a failure that is not known to be permanent gets a few tries. */
function forUnrecognised(stoppage: Stoppage): Schedule {
  const { stop, history, settings } = stoppage
  if (settings.probeIntervalMs === 0) return { code: 'permanent', lastly: 'permanent' }
  const waits = { code: 'unrecognised', newsFrom: stop.at, alsoAt: 'changedAt', lastly: 'permanent' } as const
  const seemsUp = !isProbed(settings, history.route) || hasAnswered(healthOf(stoppage, history.route), stop.at)
  const isFirst = continuesSince(history.job.counts, 'step').every(
    ({ after }) => after.failure?.cause !== 'unrecognised',
  )
  if (seemsUp && isFirst) return { ...waits, tryAt: stop.at + settings.retryDelayMs }
  const tries = slowTries(stoppage)
  const tryAt = tries < MOST_SLOW_IF_UNRECOGNISED ? stop.at + slowWaitMs(tries) : undefined
  return { ...waits, tryAt, need: seemsUp ? 'doubt' : undefined }
}

function mayEndEarly({ history: { job }, settings, history }: Stoppage): boolean {
  const early = continuesSince(job.counts, 'step').filter(
    ({ at, after, failed }) => failed && at < (statedTime(after) ?? 0),
  )
  // A continue that went to another model was not early.
  const moves = job.counts.routes.reduce((sum, { arrivals }) => sum + arrivals, 0)
  return isProbed(settings, history.route) && early.length - moves < MOST_EARLY_FAILURES
}

/** Under a rate limit, probes may never see the route refuse. Then any answer earns one of a few more tries. */
function hasTryAfterLimit({ history }: Stoppage): boolean {
  const afterLimits = continuesSince(history.job.counts, 'output').filter(
    ({ after }) => after.failure?.class === 'rate-limit',
  )
  return afterLimits.length < MOST_AFTER_LIMITS
}

function forPassing(stoppage: Stoppage): Schedule {
  const { stop, history, settings } = stoppage
  const code = stop.failure?.class ?? 'transient'
  const need = code === 'balance' ? 'payment' : undefined
  const allowedAt = Math.max(stop.at, statedTime(stop) ?? 0)
  const guards = QUICK_TRIES.filter((guard) => guard.slows?.(stop))
  const spent = firstTripped(guards, history.job.counts, settings, stop)?.name
  if (spent && settings.probeIntervalMs === 0) return { code: spent, lastly: spent }
  const quickAt = Math.max(allowedAt, stop.at + quickWaitMs(stoppage))
  // Providers reset early, and state times that we misread. So a long stated wait is probed while it lasts.
  if (allowedAt > Math.min(stop.at + LONG_WAIT_MS, waitEnd(stoppage))) {
    const newsFrom = mayEndEarly(stoppage) ? stop.at : spent && allowedAt
    return { code, tryAt: quickAt, newsFrom, lastly: 'too-far', need }
  }
  if (!spent) return { code, tryAt: quickAt, lastly: 'too-far', need }

  const health = healthOf(stoppage, history.route)
  const tryAt = Math.max(allowedAt, stop.at + slowWaitMs(slowTries(stoppage, health.recoveredAt)))
  const waits = { code: spent, tryAt, newsFrom: allowedAt, need } as const
  const { crowdedOut } = stoppage.routing
  const hasSatOut = code === 'rate-limit' && allowedAt > stop.at && hasAnswered(health, allowedAt)
  if ((crowdedOut || hasSatOut) && hasTryAfterLimit(stoppage)) {
    const probesFrom = crowdedOut ? stop.at + CROWDED_PROBE_MS : allowedAt
    return { ...waits, code, alsoAt: 'answeredAt', probesFrom, lastly: 'waited-out' }
  }
  if (!hasAnswered(health, allowedAt)) return { ...waits, alsoAt: 'changedAt', lastly: 'waited-out' }
  return need
    ? { ...waits, code: 'top-up', lastly: 'top-up' }
    : { ...waits, code: 'slow-retry', lastly: 'work-refused' }
}

function scheduleOf(stoppage: Stoppage): Schedule {
  const { stop } = stoppage
  if (isPassing(stop)) return forPassing(stoppage)
  if (stop.failure?.cause === 'credential') return forBadKey(stoppage)
  return stop.failure?.cause === 'unrecognised' ? forUnrecognised(stoppage) : { code: 'permanent', lastly: 'permanent' }
}

/** When the route gave news since the stop. After `maxWaitMs` it is another session's. */
function newsAt(stoppage: Stoppage, { alsoAt }: Schedule): number | undefined {
  const { down, ...times } = healthOf(stoppage, stoppage.history.route)
  const ofHealth = down ? [alsoAt === 'changedAt' && times.changedAt] : [times.recoveredAt, alsoAt && times[alsoAt]]
  return ofHealth
    .filter((time) => typeof time === 'number')
    .find((time) => time > stoppage.stop.at && time <= waitEnd(stoppage))
}

/** While probes are refused, the last continues are kept for news of the route, or else for the end of the wait. */
function tryTime(stoppage: Stoppage, { tryAt = Infinity, lastly }: Schedule, isHopeless: boolean): number {
  const isKept = isHopeless && lastly !== 'too-far' && isNearlySpent(stoppage.history.job.counts, stoppage.settings)
  return isKept ? Math.max(tryAt, waitEnd(stoppage)) : tryAt
}

export function nextTry(stoppage: Stoppage): Due {
  const { stop, history, settings, session, now } = stoppage
  const { route, job } = history
  const [schedule, health, until] = [scheduleOf(stoppage), healthOf(stoppage, route), waitEnd(stoppage)]
  const { code, newsFrom, lastly, need } = schedule
  // Its subagents have had the whole wait.
  if (stop.at >= until && isPassing(stop) && heldSince(stoppage, route) !== undefined)
    return { kind: 'never', code: 'waited-out', detail: detailOf(stop) }
  // A route that answers at once never refused probes, so more of them would show nothing.
  const probes = newsFrom !== undefined && isProbed(settings, route) && !hasAnswered(health, newsFrom)
  const probesFrom = Math.max(newsFrom ?? Infinity, schedule.probesFrom ?? 0)
  const isBlind = continuesSince(job.counts, 'step').some(({ failed }) => failed)
  // An outage that began after the wait was over is another session's.
  const tryAt = tryTime(stoppage, schedule, probes && isBlind && (health.downAt ?? 0) <= until)

  const cause = stop.failure?.cause ?? stop.failure?.class
  const pace = probes && now >= probesFrom ? { since: waitStart(stoppage), cause } : undefined
  const recheckAt = Math.min(...[probesFrom, tryAt, until].filter((time) => time > now))
  const watch = route && newsFrom !== undefined && now < until ? { routes: [{ route, pace }], recheckAt } : undefined

  const backAt = newsFrom === undefined ? undefined : newsAt(stoppage, schedule)
  if (backAt !== undefined) return { kind: 'at', code: 'provider-back', dueAt: Math.max(newsFrom ?? 0, backAt), watch }

  const [mayTry, isStated] = [tryAt <= until, lastly === 'too-far']
  const detail = isStated && !mayTry ? tooFar(stoppage, tryAt) : detailOf(stop)
  if (mayTry && (!probes || isStated || now >= tryAt)) {
    const failure = code === 'attempts' || code === 'funds' ? stop.failure?.class : undefined
    // A clock that is set back moves the stop, and not a stated reset. It must make no work younger.
    const since = tryAt - (tryAt === statedTime(stop) && stop.failure?.resetAt ? (session.setBackMs ?? 0) : 0)
    return { kind: 'at', code: failure ?? code, detail, dueAt: tryAt, since, isBlind, need, watch }
  }
  if (probes && probesFrom < until && now < until)
    return { kind: 'probe', code, detail, dueAt: probesFrom, until, tryAt: mayTry ? tryAt : undefined, need, watch }
  const wasDownThroughout = probes || (newsFrom !== undefined && hasRecovered(health, until))
  return { kind: 'never', code: wasDownThroughout && !isStated ? 'waited-out' : lastly, detail, watch }
}

function tooFar({ stop }: Stoppage, dueAt: number): string {
  const { resetAt } = stop.failure ?? {}
  return `${resetAt === undefined ? `due ${localTime(dueAt)}` : `resets ${localTime(resetAt)}`}; ${detailOf(stop)}`
}
