/** Work that was already waiting when the first fallback was set. It moves only if its owner asks. */
import { onSinceOf, wasOnAtStop } from '../on-since.ts'
import { dueOf } from '../plan.ts'
import { remedyFor } from '../remedies/table.ts'
import type { Situation } from '../situation.ts'
import { type Plan, stoppageOf } from '../step.ts'
import { isForFallback } from './reroute.ts'
import { isFallbackOn } from './routes.ts'

function holdsFromBefore(situation: Situation): boolean {
  const { history, session, routing } = situation
  const onSince = onSinceOf(situation).fallback ?? 0
  return !history.stays && !routing.away && !!session.held?.some(({ since }) => since < onSince)
}

/** Work with nothing planned is over, stopped or left alone, and a fallback must not wake it. */
export function waitsFromBeforeFallback(situation: Situation, planned: Plan): boolean {
  if (!isFallbackOn(situation.settings) || situation.settings.dryRun) return false
  if (planned.code === 'subagents-held') return holdsFromBefore(situation)
  if (planned.action === 'none' || wasOnAtStop('fallback', situation)) return false
  const stoppage = stoppageOf(situation)
  const remedy = stoppage && remedyFor(stoppage)
  return !!remedy && isForFallback(stoppage, dueOf(stoppage, remedy))
}
