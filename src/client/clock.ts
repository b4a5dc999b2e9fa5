/** The server's times, on this browser's clock. */
import type { PageStatus } from '../surfaces/overview.ts'

/** The time that a poll takes must not make a countdown jump, or turn 3:00 into 2:59. */
const SAME_SKEW_MS = 1000

/** How far this browser's clock is ahead of the server's. */
export function skewOf(serverNow: number, known: number): number {
  const skew = Date.now() - serverNow
  if (Math.abs(skew) < SAME_SKEW_MS) return 0
  return Math.abs(skew - known) < SAME_SKEW_MS ? known : skew
}

export function onPageClock(status: PageStatus, skew: number): PageStatus {
  const moved = (at: number | undefined): number | undefined => (at === undefined ? undefined : at + skew)
  const { dueAt, checkAt, resetAt, quietSince, fallback } = status
  return {
    ...status,
    dueAt: moved(dueAt),
    checkAt: moved(checkAt),
    resetAt: moved(resetAt),
    quietSince: moved(quietSince),
    fallback: fallback && { ...fallback, since: fallback.since + skew, resetAt: moved(fallback.resetAt) },
  }
}
