/** What the remedies for a failed turn share. All of it counts from the log's times, so a restart moves nothing. */
import { describeFailure } from '../failure/describe.ts'
import type { ClassifiedFailure } from '../failure/types.ts'
import type { Guard } from '../job/guards.ts'
import { continuesSince } from '../job/counts.ts'
import { localTime, type Reason } from '../reasons.ts'
import { SECOND } from '../settings.ts'
import type { Case } from '../situation.ts'
import type { Stop } from '../stop.ts'
import type { Due } from '../remedies/remedy.ts'

/** A provider's clock and ours differ a little. */
const AFTER_RESET_MS = 5 * SECOND

export const ATTEMPTS: Guard = {
  name: 'attempts',
  counted: 'continues in a row that failed with no output',
  count: (counts) =>
    (counts.failedBeforeSummary ?? 0) + continuesSince(counts, 'output').filter(({ failed }) => failed).length,
  limit: (settings) => settings.maxResumeAttempts,
}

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

export const waitStart = ({ history, stop }: Case): number =>
  Math.min(history.counts.troubleSince?.at ?? stop.at, stop.at)

/** When `maxWaitMs` runs out. */
export const waitEnd = (at: Case): number => waitStart(at) + at.settings.maxWaitMs

export function withinMaxWait(at: Case, due: Due): Due {
  if (due.kind === 'never' || due.dueAt <= waitEnd(at)) return due
  const { resetAt } = at.stop.failure ?? {}
  const when = resetAt === undefined ? `due ${localTime(due.dueAt)}` : `resets ${localTime(resetAt)}`
  return { kind: 'never', code: 'too-far', detail: `${when}; ${detailOf(at.stop)}`, routeUntil: due.routeUntil }
}

/** A continue at `time`, but never before the time that the provider stated. */
export function retryAt(at: Case, time: number): Due {
  return withinMaxWait(at, { kind: 'at', ...reasonOf(at.stop), dueAt: Math.max(time, statedTime(at.stop) ?? 0) })
}
