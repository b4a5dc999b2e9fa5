/** The part of the fold that follows a goal. */
import type { LogEvent } from '../../log/events.ts'
import { afterPersonGoesOn, withContinue, withCounts, withJob, withNewJob } from '../job/acts.ts'
import { isBudgetSpent } from '../job/guards.ts'
import type { Settings } from '../settings.ts'
import { isRunning, mayBeShutdown, type Turn } from './turn.ts'
import type { GoalState, History } from './types.ts'

type GoalEvent = Extract<LogEvent, { type: 'goal' }>

const GOAL_TOOLS = ['create_goal', 'update_goal']

/** The log does not say who re-armed a goal. It is taken as ours wherever we might have done it. */
function mayBeOurRearm({ turn, goal, job }: History, settings: Settings): boolean {
  if (!goal || goal.hold === 'ended' || isBudgetSpent(job.counts, settings)) return false
  if (!turn?.ending) return !turn && goal.phase === 'active' && goal.rounds === 0
  if (goal.phase !== 'paused') return goal.phase === 'active'
  return goal.exitMayHavePaused || turn.ending.kind !== 'completed'
}

function mayBeExitsPause({ turn, goal, loadedAt }: History, operation: string): boolean {
  // An exit pauses only a goal that is armed, and each load disarms it.
  const mayBeArmed = !goal || goal.loadedAt === loadedAt
  if (operation === 'pause') return mayBeArmed && !!turn?.ending && mayBeShutdown(turn.ending)
  return operation === 'edit' && !!goal?.exitMayHavePaused
}

/** Nor does it say who else changed a goal. It was the model if its call for that is still open. */
const isModelsChange = ({ turn }: History): boolean =>
  !!turn &&
  !turn.ending &&
  !!turn.calls?.some(({ id, name }) => GOAL_TOOLS.includes(name) && turn.openCalls.includes(id))

const idleAfter = ({ turn }: History): number | undefined => (isRunning(turn) ? undefined : (turn?.number ?? 0))

function afterArming(history: History, { operation, time }: GoalEvent, settings: Settings): History {
  if (isModelsChange(history)) return history
  if (operation === 'create') return withNewJob(afterPersonGoesOn(history, time), time)
  if (!mayBeOurRearm(history, settings)) return afterPersonGoesOn(history, time)
  const next = withContinue(history, time)
  const { counts } = next.job
  // It may be a person who has come back days later, and their next failure starts a new wait.
  const expired = time - (counts.troubleSince?.at ?? time) > settings.maxWaitMs
  return withCounts(next, { ...counts, rearmed: true, troubleSince: expired ? undefined : counts.troubleSince })
}

export function foldGoal(history: History, event: GoalEvent, settings: Settings): History {
  const { operation, time } = event
  const arms = operation === 'create' || operation === 'resume'
  const closes = operation === 'complete' || operation === 'block'
  const before = arms ? undefined : history.goal
  const carried = {
    hold: before?.hold,
    armedAt: before?.armedAt ?? time,
    wasResumed: before?.wasResumed ?? (operation === 'resume' && !isModelsChange(history)),
  }
  const exitMayHavePaused = mayBeExitsPause(history, operation)
  const goal = event.goal && {
    ...event.goal,
    changedAt: time,
    loadedAt: history.loadedAt,
    ...carried,
    exitMayHavePaused,
    setAfterTurn: operation === 'create' ? idleAfter(history) : history.goal?.setAfterTurn,
    closedInTurn: closes && isModelsChange(history) ? history.turn?.number : undefined,
  }
  const next = arms ? afterArming(history, event, settings) : history
  // A goal that is cleared before it is complete leaves its job with a goal that is gone.
  const isTidied = !goal && history.goal?.phase === 'complete'
  return { ...(arms || closes || isTidied ? withJob(next, { hasGoal: !isTidied }) : next), goal }
}

function holdAfter(
  { hidden, person, job }: History,
  goal: GoalState,
  turn: Turn,
  settings: Settings,
): GoalState['hold'] {
  if (turn.goalId === goal.id) return undefined
  if (goal.hold === 'ended') return 'ended'
  const wasHeld = goal.hold === 'question'
  if (person?.turn === turn.number && (wasHeld || hidden?.waits.length)) return undefined
  if (wasHeld || job.question) return 'question'
  // A goal that was too old to resume is not revived by a later chat. One that failed waits for just that.
  const idleMs = turn.startedAt - Math.max(hidden?.activeAt ?? 0, goal.changedAt)
  return !turn.ours && !hidden?.failure && idleMs > settings.scanWindowMs ? 'ended' : undefined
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

/** The phase of the job's goal, or of any that is active. */
export const currentPhaseOf = ({ goal, job }: History): GoalState['phase'] | undefined =>
  job.hasGoal || goal?.phase === 'active' ? goal?.phase : undefined
