/** When a failed turn is due again. All of it counts from the log's times, so a restart moves nothing. */
import type { ClassifiedFailure } from './failure/types.ts'
import { stableHash } from './message-id.ts'
import { HOUR, MINUTE, SECOND } from './settings.ts'

const BACKOFF_FACTOR = 5
const LONGEST_BACKOFF_MS = 10 * MINUTE
const JITTER = 0.1
const UNSTATED_RATE_LIMIT_MS = MINUTE
/** A provider's clock and ours differ a little. */
const AFTER_RESET_MS = 5 * SECOND

/** The waits for work that a provider refuses while it answers probes, as under a tokens-per-minute limit. */
export const SLOW_WAITS_MS = [10 * MINUTE, HOUR, 6 * HOUR]

/** The earliest time that the provider allows, if it named one. */
export function statedTime(
  { class: kind, resetAt, retryAfterMs }: ClassifiedFailure,
  failedAt: number,
): number | undefined {
  const afterDelay = retryAfterMs === undefined ? undefined : failedAt + retryAfterMs
  if (kind !== 'quota-window') return afterDelay ?? resetAt
  const stated = resetAt ?? afterDelay
  return stated === undefined ? undefined : stated + AFTER_RESET_MS
}

/** `seed` fixes the jitter, so that every reader of one log works out the same time. */
export function backoffMs(firstMs: number, failedAttempts: number, seed: string): number {
  const spread = 1 + JITTER * ((stableHash(seed) % 2001) / 1000 - 1)
  const longest = Math.max(firstMs, LONGEST_BACKOFF_MS)
  // The bound on the power keeps a first delay of 0 from meeting Infinity.
  const plain = Math.min(firstMs * BACKOFF_FACTOR ** Math.min(failedAttempts, 64), longest)
  return Math.round(Math.min(plain * spread, longest))
}

export function retryTime(failure: ClassifiedFailure, failedAt: number, firstMs: number, backoff: number): number {
  const stated = statedTime(failure, failedAt)
  switch (failure.class) {
    case 'quota-window':
      return stated ?? failedAt + firstMs
    case 'balance':
      return Math.max(failedAt + firstMs, stated ?? 0)
    case 'rate-limit':
      return Math.max(failedAt + backoff, stated ?? failedAt + UNSTATED_RATE_LIMIT_MS)
    default:
      return Math.max(failedAt + backoff, stated ?? 0)
  }
}
