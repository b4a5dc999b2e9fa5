/** The two things that move the ledger from outside a turn: our continue, and a person's act. */
import { failureOf, needsFunds, trippedGuard } from './guards.ts'
import type { History } from './history.ts'
import { countContinue, FRESH_LEDGER, type Ledger } from './ledger.ts'
import type { Settings } from './settings.ts'

/** The ledger once a continue, sent at `at`, has been counted against the turn that it follows. */
export function withContinue({ ledger, turn }: History, at: number, settings: Settings): Ledger {
  const failure = turn && failureOf(turn, settings)
  // After a failure too, since a later host can close a turn as `error` while it exits.
  const restart = !!turn && (turn.reloaded || turn.ending?.kind === 'interrupted')
  const silentContinue = !!turn?.ours && !turn.output && !failure
  const guard = restart && trippedGuard(ledger, settings, { kind: 'restart', at: turn.activeAt, silentContinue })
  // Own state can lift a restart guard at once. Only the grace waits this long.
  const grace = !!guard && at - turn.activeAt >= settings.restartLoopDecayMs
  const funds = !!failure && needsFunds(failure)
  return countContinue(ledger, at, { funds, restart, grace, refill: grace && guard === 'restart-loop' })
}

export function afterPersonsAct(history: History): History {
  const turn = history.turn && { ...history.turn, ours: false, wish: undefined }
  return { ...history, turn, ledger: FRESH_LEDGER, restartCalls: 0 }
}
