/** The bounds on automatic continues. A guard trips only when the last turn ended in the way that it counts. */
import { explainFailure } from './failure/classify.ts'
import type { ExplainedFailure } from './failure/types.ts'
import { type Ledger, RESTART_LIMIT } from './ledger.ts'
import type { Settings } from './settings.ts'
import type { Turn } from './turn.ts'

const TOTAL_PER_STEPLESS = 10

/** Why work stopped: a restart at some time, or a failure that a wait may fix. */
export type Trouble =
  { kind: 'restart'; at: number; silentContinue: boolean } | { kind: 'failure'; failure: ExplainedFailure }

export type GuardName = 'budget' | 'total-budget' | 'attempts' | 'funds' | 'restart-loop' | 'silent-kill'

const BUDGETS: GuardName[] = ['budget', 'total-budget']

export interface GuardCount {
  guard: GuardName
  count: number
  limit: number
  /** This guard counts the kind of trouble at hand. */
  applies: boolean
}

export function failureOf(turn: Turn, settings: Settings): ExplainedFailure | undefined {
  if (turn.ending?.kind !== 'error') return undefined
  return explainFailure(turn.ending.failure, { now: turn.activeAt, rules: settings.failureRules })
}

/** Waiting a known time will not fix it: someone has to pay, or a window of unknown length has to pass. */
export function needsFunds({ class: kind, resetAt, retryAfterMs }: ExplainedFailure): boolean {
  return kind === 'balance' || (kind === 'quota-window' && resetAt === undefined && retryAfterMs === undefined)
}

/** The guards that nothing lifts come first, so the first one tripped is the one that decides. */
export function guardCounts(ledger: Ledger, settings: Settings, trouble?: Trouble): GuardCount[] {
  const failure = trouble?.kind === 'failure' ? trouble.failure : undefined
  const restart = trouble?.kind === 'restart' ? trouble : undefined
  const recentRestarts = ledger.restartTimes.filter((at) => !restart || restart.at - at < settings.restartLoopDecayMs)
  const budget = settings.maxResumesPerPrompt
  return [
    { guard: 'budget', count: ledger.stepless, limit: budget, applies: !!trouble },
    { guard: 'total-budget', count: ledger.total, limit: budget * TOTAL_PER_STEPLESS, applies: !!trouble },
    { guard: 'funds', count: ledger.fundsAttempts, limit: 1, applies: !!failure && needsFunds(failure) },
    { guard: 'attempts', count: ledger.silentFailures, limit: settings.maxResumeAttempts, applies: !!failure },
    { guard: 'restart-loop', count: recentRestarts.length, limit: RESTART_LIMIT, applies: !!restart },
    { guard: 'silent-kill', count: Number(!!restart?.silentContinue), limit: 1, applies: !!restart },
  ]
}

export function trippedGuard(ledger: Ledger, settings: Settings, trouble: Trouble): GuardName | undefined {
  return guardCounts(ledger, settings, trouble).find(({ applies, count, limit }) => applies && count >= limit)?.guard
}

export function isBudgetSpent(ledger: Ledger, settings: Settings): boolean {
  return guardCounts(ledger, settings).some(({ guard, count, limit }) => BUDGETS.includes(guard) && count >= limit)
}
