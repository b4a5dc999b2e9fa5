/** The times of a wait for a provider. All count from the log's own, so a restart moves none. */
import { describeFailure } from '../failure/describe.ts'
import type { ClassifiedFailure } from '../failure/types.ts'
import { requestedRoute } from '../history/route.ts'
import { continuesSince } from '../job/counts.ts'
import { heldSince } from '../job/held.ts'
import { stableHash } from '../message-id.ts'
import type { Reason } from '../reasons.ts'
import { HOUR, MINUTE, SECOND } from '../settings.ts'
import type { Stoppage } from '../situation.ts'
import type { Stop } from '../stop.ts'

/** A provider's clock and ours differ a little. */
const AFTER_RESET_MS = 5 * SECOND
const BACKOFF_FACTOR = 5
const JITTER = 0.1
const UNSTATED_RATE_LIMIT_MS = MINUTE
/** Where quick tries end and slow ones begin. A stated wait up to this is respected in full. */
export const LONG_WAIT_MS = 10 * MINUTE
const SLOW_WAITS_MS = [LONG_WAIT_MS, HOUR]
const SLOWEST_WAIT_MS = 3 * HOUR

/** The earliest time that the provider allows, if it named one. */
export function statedTime({ failure, at }: { failure?: ClassifiedFailure; at: number }): number | undefined {
  const afterDelay = failure?.retryAfterMs === undefined ? undefined : at + failure.retryAfterMs
  if (failure?.class !== 'quota-window') return afterDelay ?? failure?.resetAt
  const stated = failure.resetAt ?? afterDelay
  return stated === undefined ? undefined : stated + AFTER_RESET_MS
}

export const detailOf = ({ ending }: Stop): string | undefined =>
  ending.kind === 'error' ? describeFailure(ending.failure) : undefined

export const reasonOf = (stop: Stop): Reason => ({ code: stop.failure?.class ?? 'permanent', detail: detailOf(stop) })

export function waitStart(stoppage: Stoppage): number {
  const { history, stop } = stoppage
  const sinceHeld = heldSince(stoppage, requestedRoute(history))
  return Math.min(history.job.counts.troubleSince?.at ?? stop.at, sinceHeld ?? stop.at, stop.at)
}

/** When `maxWaitMs` runs out. */
export function waitEnd(stoppage: Stoppage): number {
  const { settings, host } = stoppage
  return waitStart(stoppage) + (host.headless ? settings.headless : settings).maxWaitMs
}

/** It grows while continues finish no step. A quota has its own time, and a balance does not mend by waiting. */
export function quickWaitMs({ history, turn, stop, settings: { retryDelayMs } }: Stoppage): number {
  const kind = stop.failure?.class
  const isStated = statedTime(stop) !== undefined
  if (kind !== 'transient' && kind !== 'rate-limit') return kind === 'quota-window' && isStated ? 0 : retryDelayMs
  const failures = continuesSince(history.job.counts, 'step').filter(({ failed }) => failed).length
  // The jitter is fixed, so that every reader of one log works out the same time.
  const spread = 1 + JITTER * ((stableHash(`${turn.number}:${history.header.id}`) % 2001) / 1000 - 1)
  const longest = Math.max(retryDelayMs, LONG_WAIT_MS)
  // The bound on the power keeps a first delay of 0 from meeting Infinity.
  const plain = Math.min(retryDelayMs * BACKOFF_FACTOR ** Math.min(failures, 64), longest)
  const least = kind === 'rate-limit' && !isStated ? UNSTATED_RATE_LIMIT_MS : 0
  return Math.max(Math.round(Math.min(plain * spread, longest)), least)
}

/** The tries since the last finished step, and since that time, that each had their whole wait. One on news uses none up. */
export const slowTries = ({ history }: Stoppage, since = 0): number =>
  continuesSince(history.job.counts, 'step').reduce(
    (tries, { at, after }) => tries + Number(after.at > since && at - after.at >= slowWaitMs(tries)),
    0,
  )

export const slowWaitMs = (tries: number): number => SLOW_WAITS_MS[tries] ?? SLOWEST_WAIT_MS
