/** The two things that move the counts from outside a turn: our continue, and a person's act. */
import { countContinue, type Counts, NO_COUNTS } from './counts.ts'
import { shortfallsOf } from '../history/shortfall.ts'
import type { History } from '../history/types.ts'

/** The counts once a continue, sent at `at`, has been counted against the turn that it follows. */
export const withContinue = (history: History, at: number, compacts = false): Counts =>
  countContinue(history.counts, at, history.turn, {
    shortfalls: shortfallsOf(history),
    list: history.todos?.list,
    compacts,
  })

export function afterPersonsAct(history: History): History {
  const turn = history.turn && {
    ...history.turn,
    ours: false,
    wasOurs: history.turn.ours || history.turn.wasOurs,
    wish: undefined,
  }
  return { ...history, turn, counts: NO_COUNTS, restartCalls: 0 }
}
