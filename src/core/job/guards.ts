/** A guard is a bound on remedies. The four here bind them all; the others stand beside the remedy that they bind. */
import { circleOf } from '../progress/circles.ts'
import type { ReasonCode } from '../reasons.ts'
import type { Settings } from '../settings.ts'
import type { Stoppage } from '../situation.ts'
import type { Stop } from '../stop.ts'
import { firstContinueAt } from './counts.ts'
import type { Counts } from './job.ts'

export interface Guard {
  /** Also the reason that is given once it has tripped. */
  name: ReasonCode
  /** What it counts, in words. */
  counted: string
  count(counts: Counts, settings: Settings, stop?: Stop): number
  limit(settings: Settings): number
  /** It ends only the quick tries after such a stop. The remedy itself says what follows them. */
  slows?(stop: Stop): boolean
  /** When one more continue may go although it has tripped. */
  reprieve?(stoppage: Stoppage): number | undefined
}

const TOTAL_PER_STEPLESS = 10
const SPENDABLE_SHARE = 0.8

const BUDGET: Guard = {
  name: 'budget',
  counted: 'continues that finished no step, or followed a turn that fell short',
  // A model that keeps falling short finishes steps all along.
  count: ({ continues }) => continues.filter(({ finishedStep, after }) => !finishedStep || after.fellShort).length,
  limit: (settings) => settings.maxResumesPerPrompt,
}

const TOTAL_BUDGET: Guard = {
  name: 'total-budget',
  counted: 'continues since a person last acted',
  count: ({ continues }) => continues.length,
  limit: (settings) => settings.maxResumesPerPrompt * TOTAL_PER_STEPLESS,
}

export const TOKEN_BUDGET: Guard = {
  name: 'token-budget',
  counted: 'tokens used since the first continue',
  count(counts, _settings, stop) {
    const ofSubagents = stop?.note.subagentTokens
    return counts.tokens + (ofSubagents && ofSubagents.since === firstContinueAt(counts) ? ofSubagents.tokens : 0)
  },
  limit: (settings) => settings.maxTokensPerPrompt,
}

export const CIRCLES: Guard = {
  name: 'in-circles',
  counted: 'signs that the job goes in circles',
  count: (counts, settings) => Number(!!circleOf(counts, settings)),
  limit: () => 1,
}

export const BUDGETS = [BUDGET, TOTAL_BUDGET, TOKEN_BUDGET, CIRCLES]

export const firstTripped = (guards: Guard[], counts: Counts, settings: Settings, stop?: Stop): Guard | undefined =>
  guards.find((guard) => guard.count(counts, settings, stop) >= guard.limit(settings))

export const isBudgetSpent = (counts: Counts, settings: Settings, stop?: Stop): boolean =>
  !!firstTripped(BUDGETS, counts, settings, stop)

/** The last continues are kept for when the session's own model is seen to be back. */
export const isNearlySpent = (counts: Counts, settings: Settings): boolean =>
  BUDGET.count(counts, settings) >= Math.floor(BUDGET.limit(settings) * SPENDABLE_SHARE)
