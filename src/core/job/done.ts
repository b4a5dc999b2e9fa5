/** A job that, by its log, has nothing left for a Continue to carry on. */
import { queuedIn } from '../history/inbox.ts'
import { isRunning } from '../history/turn.ts'
import type { History } from '../history/types.ts'
import { isMendable } from '../remedies/table.ts'
import { isFinished, stopOf } from '../stop.ts'
import { whyGoalEnded } from './ending.ts'

export function hasNothingLeft(history: History): boolean {
  const { turn, job, goal, todos, inbox, isFork } = history
  const outstanding = job.background.length + job.lost.length + queuedIn(inbox).length
  if (outstanding > 0 || todos || job.halt || job.question) return false
  if (goal?.phase === 'active' || whyGoalEnded({ history })) return false
  // A fork has no turn of its own, but a conversation to go on with.
  if (!turn) return !isFork
  const stop = stopOf(history, turn, {})
  return !isRunning(turn) && isFinished(stop) && !isMendable(stop)
}
