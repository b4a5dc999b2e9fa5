/** The part of the fold that follows a goal. */
import type { Goal, LogEvent } from '../log/events.ts'
import { afterPersonsAct, withContinue } from './acts.ts'
import { isBudgetSpent } from './guards.ts'
import type { History } from './history.ts'
import type { Settings } from './settings.ts'
import { mayBeShutdown, type Turn } from './turn.ts'

export interface GoalState extends Goal {
  changedAt: number
  /** When the process that made that change had opened the log. */
  loadedAt: number
  /** Why the goal stays disarmed though it is active: it was stopped or abandoned, or a question has had no reply. */
  hold?: 'ended' | 'question'
  /** It was paused behind an ending that may have been a shutdown. */
  exitMayHavePaused: boolean
}

/** The log does not say who re-armed a goal. It is taken as ours wherever we might have done it. */
function mayBeOurRearm({ turn, goal, ledger }: History, settings: Settings): boolean {
  if (!goal || goal.hold === 'ended' || isBudgetSpent(ledger, settings)) return false
  if (goal.phase !== 'paused') return goal.phase === 'active'
  return goal.exitMayHavePaused || turn?.ending?.kind !== 'completed'
}

function mayBeExitsPause({ turn, goal }: History, operation: string): boolean {
  if (operation === 'pause') return !!turn?.ending && mayBeShutdown(turn.ending)
  return operation === 'edit' && !!goal?.exitMayHavePaused
}

export function foldGoal(history: History, event: Extract<LogEvent, { type: 'goal' }>, settings: Settings): History {
  const { operation, time } = event
  const hold = operation === 'create' || operation === 'resume' ? undefined : history.goal?.hold
  const exitMayHavePaused = mayBeExitsPause(history, operation)
  const goal = event.goal && { ...event.goal, changedAt: time, loadedAt: history.loadedAt, hold, exitMayHavePaused }
  if (operation !== 'resume' || !history.turn?.ending) return { ...history, goal }
  if (!mayBeOurRearm(history, settings)) return { ...afterPersonsAct(history), goal }
  const ledger = { ...withContinue(history, time, settings), rearmed: true }
  // It may be a person who has come back days later, and their next failure starts a new wait.
  const expired = time - (ledger.troubleSince?.at ?? time) > settings.maxWaitMs
  return { ...history, goal, ledger: expired ? { ...ledger, troubleSince: undefined } : ledger }
}

function holdAfter({ hidden, person }: History, goal: GoalState, turn: Turn, settings: Settings): GoalState['hold'] {
  if (turn.ending?.kind !== 'completed' && !mayBeShutdown(turn.ending)) return 'ended'
  if (turn.goalId === goal.id) return undefined
  if (goal.hold === 'ended') return 'ended'
  if (goal.hold === 'question' || hidden?.waits.length) return person?.turn === turn.number ? undefined : 'question'
  // A goal that was too old to resume is not revived by a later chat in its session.
  const idleMs = turn.startedAt - Math.max(hidden?.activeAt ?? 0, goal.changedAt)
  return !turn.ours && idleMs > settings.scanWindowMs ? 'ended' : undefined
}

/** The goal once `turn` has ended. */
export function goalAfter(history: History, turn: Turn, settings: Settings): GoalState | undefined {
  return history.goal && { ...history.goal, hold: holdAfter(history, history.goal, turn, settings) }
}

/** The hold as it will stand once the host has closed a turn that a kill left open. */
export function holdOf(history: History, settings: Settings): GoalState['hold'] {
  const { turn, goal } = history
  return (turn && !turn.ending ? goalAfter(history, turn, settings) : goal)?.hold
}
