/** The part of the fold that follows a goal. */
import type { LogEvent } from '../../log/events.ts'
import { afterPersonsAct, withContinue } from '../job/acts.ts'
import { isBudgetSpent } from '../job/guards.ts'
import type { Settings } from '../settings.ts'
import { mayBeShutdown, type Turn } from './turn.ts'
import type { GoalState, History } from './types.ts'

/** The log does not say who re-armed a goal. It is taken as ours wherever we might have done it. */
function mayBeOurRearm({ turn, goal, counts }: History, settings: Settings): boolean {
  if (!goal || goal.hold === 'ended' || isBudgetSpent(counts, settings)) return false
  if (goal.phase !== 'paused') return goal.phase === 'active'
  return goal.exitMayHavePaused || turn?.ending?.kind !== 'completed'
}

function mayBeExitsPause({ turn, goal }: History, operation: string): boolean {
  if (operation === 'pause') return !!turn?.ending && mayBeShutdown(turn.ending)
  return operation === 'edit' && !!goal?.exitMayHavePaused
}

/** The log does not say who closed a goal either. It was the model if its call for that is still open. */
function closingTurn({ turn }: History, operation: string): number | undefined {
  if (!turn || turn.ending || (operation !== 'complete' && operation !== 'block')) return undefined
  const isCalled = turn.calls?.some(({ id, name }) => name === 'update_goal' && turn.openCalls.includes(id))
  return isCalled ? turn.number : undefined
}

export function foldGoal(history: History, event: Extract<LogEvent, { type: 'goal' }>, settings: Settings): History {
  const { operation, time } = event
  const before = operation === 'create' || operation === 'resume' ? undefined : history.goal
  const carried = { hold: before?.hold, armedAt: before?.armedAt ?? time }
  const exitMayHavePaused = mayBeExitsPause(history, operation)
  const goal = event.goal && {
    ...event.goal,
    changedAt: time,
    loadedAt: history.loadedAt,
    ...carried,
    exitMayHavePaused,
    closedInTurn: closingTurn(history, operation),
  }
  if (operation !== 'resume' || !history.turn?.ending) return { ...history, goal }
  if (!mayBeOurRearm(history, settings)) return { ...afterPersonsAct(history), goal }
  const counts = { ...withContinue(history, time), rearmed: true }
  // It may be a person who has come back days later, and their next failure starts a new wait.
  const expired = time - (counts.troubleSince?.at ?? time) > settings.maxWaitMs
  return { ...history, goal, counts: expired ? { ...counts, troubleSince: undefined } : counts }
}

function holdAfter({ hidden, person }: History, goal: GoalState, turn: Turn, settings: Settings): GoalState['hold'] {
  if (turn.goalId === goal.id) return undefined
  if (goal.hold === 'ended') return 'ended'
  if (goal.hold === 'question' || hidden?.waits.length) return person?.turn === turn.number ? undefined : 'question'
  // A goal that was too old to resume is not revived by a later chat in its session.
  const idleMs = turn.startedAt - Math.max(hidden?.activeAt ?? 0, goal.changedAt)
  return !turn.ours && idleMs > settings.scanWindowMs ? 'ended' : undefined
}

/** The goal once `turn` has ended. `mendable`: a remedy matches that ending, so it does not end the goal. */
export function goalAfter(history: History, turn: Turn, settings: Settings, mendable = false): GoalState | undefined {
  const { goal } = history
  const goesOn = mendable || turn.ending?.kind === 'completed' || mayBeShutdown(turn.ending)
  return goal && { ...goal, hold: goesOn ? holdAfter(history, goal, turn, settings) : 'ended' }
}

/** The hold as it will stand once the host has closed a turn that a kill left open. */
export function holdOf(history: History, settings: Settings): GoalState['hold'] {
  const { turn, goal } = history
  return (turn && !turn.ending ? goalAfter(history, turn, settings) : goal)?.hold
}

/** The goal's phase, if it is active or the last turn dealt with it: by changing it, or by bringing its closing message. */
export function currentPhaseOf({ goal, turn, person }: History): GoalState['phase'] | undefined {
  if (!goal) return undefined
  const isClosing = !!turn?.ours && goal.closedInTurn !== undefined && (person?.turn ?? 0) <= goal.closedInTurn
  return goal.phase === 'active' || isClosing || goal.changedAt >= (turn?.startedAt ?? 0) ? goal.phase : undefined
}
