/** How a job has ended, if it has, and whether its owner has to do anything. Every surface shows this. */
import { queuedIn } from '../history/inbox.ts'
import { isStopped } from '../history/turn.ts'
import { isTurnedOff, whyNotServed } from '../left-alone.ts'
import { type JobEnding, type Need, type Reason, type ReasonCode, REASONS, type Standing } from '../reasons.ts'
import { DAY, MINUTE } from '../settings.ts'
import type { Situation } from '../situation.ts'
import { stopOf } from '../stop.ts'
import { earlierHalt, haltOf } from './halt.ts'
import { wasRescued } from './job.ts'
import { droppedEnds, lostWork } from './lost.ts'
import { isReported } from './summary.ts'

export interface Outcome {
  standing: Standing
  /** Missing while the job is open, or is not this host's to judge. */
  ending?: JobEnding
  need?: Need
}

/** A three-hour build cannot be told from a server that was meant to stay. After this the owner hears of either. */
export const BACKGROUND_MS = 30 * MINUTE

/** Why the job's goal starts no further round, unless it is complete. */
export function whyGoalEnded({ history: { job, goal } }: Pick<Situation, 'history'>): Reason | undefined {
  if (!job.hasGoal || goal?.phase === 'complete') return undefined
  if (!goal) return { code: 'goal-inactive' }
  const isSpent = goal.rounds >= goal.maxRounds && goal.closedInTurn === undefined
  if (goal.phase === 'paused' && !(isSpent && goal.exitMayHavePaused)) return { code: 'goal-inactive' }
  if (isSpent) return { code: 'out-of-rounds', detail: `${goal.maxRounds} allowed` }
  return { code: goal.phase === 'active' ? 'goal-owed' : 'goal-blocked' }
}

/** Another plugin has refused a step of the goal. The host then blocks the goal or pauses it, by the order of their hooks. */
export function whyRoundEnded({ history: { turn } }: Situation): Reason | undefined {
  const isRefused = turn?.ending?.kind === 'other' && turn.ending.name === 'blocked' && !turn.brakedBy
  return isRefused && turn.goalId ? { code: 'goal-blocked', detail: 'its round was refused' } : undefined
}

/** The host wakes the model for only so many notices in a row, and leaves later ones in the queue. An exit drops them. */
function hasUnheardEnd(situation: Situation): boolean {
  const { history, host } = situation
  const ends = [...queuedIn(history.inbox).map(({ ended }) => ended), ...droppedEnds(situation)]
  return !host.headless && history.job.background.some(({ id }) => ends.includes(id))
}

/** The last turn gave its answer. Gives the reason why that is not the end of the job, if there is one. */
export function whyNotFinished(situation: Situation): Reason | undefined {
  const { history, note, session, now } = situation
  const { turn } = history
  const halt = earlierHalt(history, note)
  const ofGoal = whyGoalEnded(situation)
  if (halt || ofGoal) return halt ? { code: halt } : ofGoal
  if (session.background) return { code: 'in-background' }
  if (hasUnheardEnd(situation)) return { code: 'unheard' }
  const isUnwatched = isReported(situation) || lostWork(situation).length > 0
  return turn?.shape === 'question' && isUnwatched && now < turn.activeAt + DAY
    ? { code: 'ends-in-question' }
    : undefined
}

const isHalted = ({ history, note }: Situation): boolean =>
  !!history.turn && (isStopped(stopOf(history, history.turn, note)) || !!haltOf(history, note))

/** The person has turned away from it, or it is not this host's to tell of. */
function isNotOurs(situation: Situation, code: ReasonCode): boolean {
  const { access, note } = situation
  const isOthers = !!whyNotServed({ ...situation, access: { ...access, unwatched: false } })
  // Old work that the plugin never saw run would fill the list on the day that it is installed.
  const isFromBefore = code === 'too-old' && !note.ran && !wasRescued(situation.history.job)
  return isOthers || isFromBefore || !!access.movedOnTo || (isTurnedOff(situation) && REASONS[code].need !== 'answer')
}

/** A day that the machine slept through does not count, or the job could leave the list before anybody is told. */
export const hadQuietDay = ({ history: { turn }, session, now }: Situation): boolean =>
  Math.min(now - (turn?.activeAt ?? 0), session.awakeMs ?? Infinity) >= DAY

function inBackground(situation: Situation): Outcome {
  const { history, session, now } = situation
  if (session.background === 'subagent' || now - (history.turn?.activeAt ?? 0) < BACKGROUND_MS)
    return { standing: 'running' }
  return { standing: hadQuietDay(situation) ? 'left-alone' : 'waiting' }
}

function atRest(situation: Situation, code: ReasonCode): Outcome {
  const { job, turn, todos } = situation.history
  const { standing, ending, need } = REASONS[code]
  if (code === 'in-background') return inBackground(situation)
  if (ending !== 'finished') return { standing, ending, need }
  if (todos && job.rescues.continues > 0) return { standing: 'needs-you', ending: 'given-up', need: 'unfinished' }
  return { standing, ending: turn?.shape === 'question' ? 'asked' : ending }
}

export function outcomeOf(situation: Situation, planned: Reason & { action: string; need?: Need }): Outcome {
  const { code, action, need } = planned
  const whilePlanned: Outcome = {
    standing: need ? 'needs-you' : situation.settings.dryRun ? 'left-alone' : 'waiting',
    need,
  }
  const outcome = action === 'none' && !need ? atRest(situation, code) : whilePlanned
  // Only the host that has a session loaded can see its background work.
  const mayBeOpen = code === 'in-background' || situation.access.elsewhere === 'loaded'
  if (situation.session.running || !(outcome.need || mayBeOpen)) return outcome
  if (isHalted(situation)) return { standing: 'left-alone', ending: 'stopped' }
  return isNotOurs(situation, code) ? { standing: 'left-alone' } : outcome
}
