/** Whether a session's goal may be re-armed. A goal that a person paused, or that ended, never is. */
import { holdOf } from './goal-history.ts'
import type { Situation } from './situation.ts'
import { wasCutOff } from './verdict.ts'

/** The goal, if it is active or only the recorded exit paused it. */
export function revivableGoal({ history: { goal }, note }: Situation): Situation['history']['goal'] {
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
