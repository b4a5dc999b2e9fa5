/** The two things that move the counts from outside a turn: our continue, and a person's act. */
import { countContinue, type Counts, NO_COUNTS } from './counts.ts'
import type { History } from './types.ts'

/** The counts once a continue, sent at `at`, has been counted against the turn that it follows. */
export const withContinue = ({ counts, turn }: History, at: number): Counts => countContinue(counts, at, turn)

export function afterPersonsAct(history: History): History {
  const turn = history.turn && { ...history.turn, ours: false, wish: undefined }
  return { ...history, turn, counts: NO_COUNTS, restartCalls: 0 }
}
