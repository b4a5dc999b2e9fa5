/** A goal that a restart or a failure disarmed is re-armed. One that a person paused, or that ended, never is. */
import { holdOf } from '../history/goal.ts'
import type { GoalState } from '../history/types.ts'
import { gapAfterIdleMs } from '../progress/circles.ts'
import type { Situation, Stoppage } from '../situation.ts'
import { isFinished, wasCutOff } from '../stop.ts'
import type { Due, Remedy } from './remedy.ts'
import { RESTART_LOOP } from './restart.ts'

/** The goal, if it is active or only the recorded exit paused it. */
export function revivableGoal({ history: { goal }, note }: Situation): GoalState | undefined {
  if (goal?.phase !== 'paused') return goal?.phase === 'active' ? goal : undefined
  // The goal was armed as that process began to exit, so its pause came later. No times are ordered: clocks go back.
  return note.goal?.id === goal.id && note.goal.exitedLoad === goal.loadedAt ? goal : undefined
}

/** The goal was armed until a restart or a failure disarmed it. */
export function isGoalOwed(situation: Situation): boolean {
  const { history, settings, note, host, session } = situation
  const { turn, job } = history
  const goal = revivableGoal(situation)
  if (!goal || holdOf(history, settings) === 'ended') return false
  // The end of a stored log does not show whose turn has completed, so there only the note can tell.
  const isContinue = !!turn?.ours && (!!session.loaded || turn.ending?.kind !== 'completed')
  if (turn && job.roundOf === goal.id && (turn.goalId ? wasCutOff(turn, note) : isContinue)) return true
  return note.goal?.id === goal.id && (note.goal.armedBy !== host.process || note.goal.failed === true)
}

/** A headless host may exit before a goal's first round, and must spend no more for having been rescued. */
function isOwedNow(stoppage: Stoppage): boolean {
  const { history, settings, host } = stoppage
  return isGoalOwed(stoppage) && holdOf(history, settings) !== 'question' && (!host.headless || !!history.job.roundOf)
}

function due({ history: { goal, job }, stop, settings }: Stoppage): Due {
  const gapMs = gapAfterIdleMs(job.counts, settings)
  // It may have been set long after the last turn.
  const since = Math.max(stop.at + gapMs, goal?.armedAt ?? 0)
  return { kind: 'at', code: gapMs > 0 ? 'idle-rounds' : 'goal-owed', dueAt: stop.at + gapMs, since }
}

export const goalAfterRestart: Remedy = {
  name: 'goal-after-restart',
  matches: (stop) => isFinished(stop) && (!!stop.note.goal || stop.inGoal === true),
  applies: isOwedNow,
  guards: [RESTART_LOOP],
  due,
}

/** A goal that only a failure disarmed, or we did, has met no restart. */
export const goalAfterFailure: Remedy = {
  ...goalAfterRestart,
  name: 'goal-after-failure',
  applies: (stoppage) => stoppage.note.goal?.armedBy === stoppage.host.process && isOwedNow(stoppage),
  guards: [],
}

export const newsOfIdleRounds = ({ history: { job }, settings }: Situation): string | undefined =>
  gapAfterIdleMs(job.counts, settings) > 0
    ? `Your last ${job.counts.idleRounds} rounds made no tool call and added nothing, so the rounds now come further apart, and ` +
      'will soon stop. Do the next piece of work. If the goal is reached, or you cannot go on, mark it complete or blocked.'
    : undefined
