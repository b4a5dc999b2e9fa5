/** Work that was already waiting when the first fallback was set. It moves only if its owner asks. */
import { wasOnAtStop } from '../on-since.ts'
import { dueOf } from '../plan.ts'
import { remedyFor } from '../remedies/table.ts'
import type { Situation } from '../situation.ts'
import { type Plan, stoppageOf } from '../step.ts'
import { isForFallback } from './reroute.ts'
import { isFallbackOn } from './routes.ts'

/** Work with nothing planned is over, stopped or left alone, and a fallback must not wake it. */
export function waitsFromBeforeFallback(situation: Situation, planned: Plan): boolean {
  if (!isFallbackOn(situation.settings) || situation.settings.dryRun) return false
  // A running session is planned without the dates, so the reader compares its entry's `stoppedAt` with them.
  if (planned.code === 'subagents-held') return !situation.history.stays && !situation.routing.away
  if (planned.action === 'none' || wasOnAtStop('fallback', situation)) return false
  const stoppage = stoppageOf(situation)
  const remedy = stoppage && remedyFor(stoppage)
  return !!remedy && isForFallback(stoppage, dueOf(stoppage, remedy))
}
