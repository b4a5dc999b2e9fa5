/** Someone has to pay, or a window of unknown length has to pass. One continue finds out whether that has happened. */
import type { ClassifiedFailure } from '../failure/types.ts'
import type { Guard } from '../job/guards.ts'
import { continuesSince } from '../job/counts.ts'
import { ATTEMPTS, retryAt } from '../route/wait.ts'
import type { Remedy } from './remedy.ts'

function needsFunds(failure: ClassifiedFailure | undefined): boolean {
  const { class: kind, resetAt, retryAfterMs } = failure ?? {}
  return kind === 'balance' || (kind === 'quota-window' && resetAt === undefined && retryAfterMs === undefined)
}

export const FUNDS: Guard = {
  name: 'funds',
  counted: 'continues for an empty balance or quota',
  count: (counts) => continuesSince(counts, 'completion').filter(({ after }) => needsFunds(after.failure)).length,
  limit: () => 1,
}

export const balance: Remedy = {
  name: 'balance',
  matches: ({ failure }) => needsFunds(failure),
  guards: [FUNDS, ATTEMPTS],
  due: (at) => retryAt(at, at.stop.at + at.settings.retryDelayMs),
}
