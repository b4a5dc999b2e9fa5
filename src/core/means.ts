/** How work is carried on: by our notice, by a goal's next round, or by a person's message that a kill swallowed. */
import { queuedIn } from './history/inbox.ts'
import { swallowedIds } from './queue/input.ts'
import type { Reason } from './reasons.ts'
import { revivableGoal } from './remedies/goal.ts'
import type { Due } from './remedies/remedy.ts'
import type { Stoppage } from './situation.ts'
import { isFinished } from './stop.ts'

export type Means = 'continue' | 'rearm-goal' | 'repeat-message'

/** A reason means that nothing can be sent. With no `due`, a continue was asked for. */
export function meansOf(stoppage: Stoppage, due?: Due): Means | Reason {
  const { history, turn, stop } = stoppage
  if (due?.code === 'undelivered') return 'continue'
  if (swallowedIds(stoppage).length > 0) return 'repeat-message'
  const isOwed = due?.code === 'goal-owed' || due?.code === 'idle-rounds'
  const goal = revivableGoal(stoppage)
  const isPaused = !goal && history.goal?.phase === 'paused'
  // A goal that the model has closed has no next round, and owes only its closing message.
  const inGoal = (isPaused || !isFinished(stop)) && !!history.job.roundOf && history.goal?.closedInTurn === undefined
  if (!isOwed && !inGoal) return 'continue'

  if (!goal || (!isOwed && goal.id !== history.job.roundOf)) {
    return history.goal?.phase === 'blocked' && !turn.goalId ? 'continue' : { code: 'goal-inactive' }
  }
  if (!isOwed && !turn.goalId) return 'continue'
  if (goal.rounds >= goal.maxRounds) return { code: 'out-of-rounds', detail: `${goal.maxRounds} allowed` }
  // Each re-arm spends a round, and a continue does not. The goal is re-armed once that has completed.
  const wouldNotStart = history.inbox.blocksRounds && queuedIn(history.inbox).length === 0
  return wouldNotStart || (due?.kind === 'at' && due.isBlind) ? 'continue' : 'rearm-goal'
}
