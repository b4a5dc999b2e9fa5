/** A goal is re-armed, in place of a continue. One that a person paused, or that ended, never is. */
import { holdOf } from '../history/goal.ts'
import type { GoalState } from '../history/types.ts'
import type { Reason } from '../reasons.ts'
import type { Case, Situation } from '../situation.ts'
import { isFinished, wasCutOff } from '../stop.ts'
import type { Means, Remedy } from './remedy.ts'
import { atOnce, RESTART_LOOP } from './restart.ts'

/** The goal, if it is active or only the recorded exit paused it. */
export function revivableGoal({ history: { goal }, note }: Situation): GoalState | undefined {
  if (goal?.phase !== 'paused') return goal?.phase === 'active' ? goal : undefined
  // The goal was armed as that process began to exit, so its pause came later. No times are ordered: clocks go back.
  return note.goal?.id === goal.id && note.goal.exitedLoad === goal.loadedAt ? goal : undefined
}

/** The goal was armed until a restart or a failure disarmed it. */
export function isGoalOwed(situation: Situation): boolean {
  const { history, settings, note, host } = situation
  const goal = revivableGoal(situation)
  if (!goal || holdOf(history, settings) === 'ended') return false
  if (history.turn?.goalId === goal.id && wasCutOff(history.turn, note)) return true
  return note.goal?.id === goal.id && (note.goal.armedBy !== host.process || note.goal.failed === true)
}

const isOwedNow = (at: Case): boolean => isGoalOwed(at) && holdOf(at.history, at.settings) !== 'question'

/**
 * An unfinished round is carried on by the next round, whatever stopped it. One in which the model closed the goal has
 * no next, and owes only its closing message, so it is continued like any turn.
 */
function means(at: Case, acting: Remedy | undefined): Means | Reason | undefined {
  const owed = acting === goalAfterRestart || acting === goalAfterFailure
  const isRound = !!at.turn.goalId && at.history.goal?.closedInTurn !== at.turn.number
  if (!owed && (isFinished(at.stop) || !isRound)) return undefined
  const goal = revivableGoal(at)
  if (!goal || (!owed && goal.id !== at.turn.goalId)) return { code: 'goal-inactive' }
  return goal.rounds < goal.maxRounds ? 'rearm-goal' : { code: 'out-of-rounds', detail: `${goal.maxRounds} allowed` }
}

export const goalAfterRestart: Remedy = {
  name: 'goal-after-restart',
  matches: (stop) => isFinished(stop) && (!!stop.note.goal || stop.answeredRound === true),
  applies: isOwedNow,
  guards: [RESTART_LOOP],
  due: atOnce('goal-owed'),
  means,
}

/** A goal that only a failure disarmed has met no restart. */
export const goalAfterFailure: Remedy = {
  ...goalAfterRestart,
  name: 'goal-after-failure',
  applies: (at) => at.note.goal?.armedBy === at.host.process && isOwedNow(at),
  guards: [],
}
