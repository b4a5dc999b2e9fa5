/** A guard is a bound on remedies. The two here bind them all; the others stand beside the remedy that they bind. */
import type { Counts } from './history/counts.ts'
import type { ReasonCode } from './reasons.ts'
import type { Settings } from './settings.ts'
import type { Case } from './situation.ts'
import type { Stop } from './stop.ts'

export interface Guard {
  /** Also the reason that is given once it has tripped. */
  name: ReasonCode
  /** What it counts, in words. */
  counted: string
  count(counts: Counts, settings: Settings, stop?: Stop): number
  limit(settings: Settings): number
  /** When one more continue may go although it has tripped. */
  reprieve?(at: Case): number | undefined
}

const TOTAL_PER_STEPLESS = 10

export const BUDGET: Guard = {
  name: 'budget',
  counted: 'continues that finished no step',
  count: ({ continues }) => continues.filter(({ finishedStep }) => !finishedStep).length,
  limit: (settings) => settings.maxResumesPerPrompt,
}

const TOTAL_BUDGET: Guard = {
  name: 'total-budget',
  counted: 'continues since a person last acted',
  count: ({ continues }) => continues.length,
  limit: (settings) => settings.maxResumesPerPrompt * TOTAL_PER_STEPLESS,
}

export const BUDGETS = [BUDGET, TOTAL_BUDGET]

export const firstTripped = (guards: Guard[], counts: Counts, settings: Settings, stop?: Stop): Guard | undefined =>
  guards.find((guard) => guard.count(counts, settings, stop) >= guard.limit(settings))

export const isBudgetSpent = (counts: Counts, settings: Settings): boolean => !!firstTripped(BUDGETS, counts, settings)
