/** A goal that DSH died under before its first round. No turn of its own shows that it was stopped. */
import { startTurn, type Turn } from '../history/turn.ts'
import { isMendable } from '../remedies/table.ts'
import type { Situation } from '../situation.ts'
import { stopOf } from '../stop.ts'

/** A person has set a goal, no turn has begun since, and no remedy of the turn before would lead on to it. */
export function awaitsFirstRound({ history, note }: Situation): boolean {
  const { goal, turn } = history
  const isNew = goal?.phase === 'active' && goal.setAfterTurn === (turn?.number ?? 0) && note.goal?.id === goal.id
  return isNew && !(turn && isMendable(stopOf(history, turn, note)))
}

/** As if a turn had completed at the moment when the goal was set. */
export function turnBeforeGoal({ history: { turn, job } }: Situation): Turn {
  return { ...startTurn(turn?.number ?? 0, job.startedAt), ending: { kind: 'completed' }, wish: turn?.wish }
}
