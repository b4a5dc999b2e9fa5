/** The ways in which a turn falls short of the job, other than by a restart or an outage. Each has its own bound. */
import type { AnswerShape, Ending } from '../../log/events.ts'
import type { Shortfall } from '../job/job.ts'
import { isCutOff, type Turn } from './turn.ts'
import type { History, Todos } from './types.ts'

/** What a turn that ended of its own accord left undone. */
export interface Undone {
  noAnswer?: 'reasoning' | 'printed-call'
  /** Open todos that the model could go on with. It has asked nothing, and is not planning. */
  todos?: Todos
  /** After work with tools, its answer announces a step, and nothing of the job is still running. */
  announcesStep?: boolean
}

export const isNoAnswer = (shape: AnswerShape | undefined): shape is NonNullable<Undone['noAnswer']> =>
  shape === 'reasoning' || shape === 'printed-call'

export const isTruncation = (ending: Ending | undefined): boolean =>
  ending?.kind === 'other' && ending.name === 'max-tokens'

export const isRepetition = (ending: Ending | undefined): boolean =>
  ending?.kind === 'other' && ending.name === 'repeating'

/** A goal's round is not among them: the goal's driver goes on after it, or the goal is over. */
const wasAskedFor = ({ person }: History, turn: Turn): boolean =>
  !turn.goalId && (turn.ours || !!turn.wasOurs || person?.turn === turn.number)

/** Whether a turn that the host starts next, as when a background job ends, is still the work that was asked for. */
export function leadsOn(history: History): boolean {
  const { turn } = history
  if (turn?.ending?.kind !== 'completed' || turn.wish === 'cancel' || turn.shape === 'question') return false
  return wasAskedFor(history, turn) || (!!turn.followsOn && !turn.goalId)
}

/** Nothing comes after a goal's closing, or after the turn for a report on work that was asked for. */
const owesLastWord = ({ goal, job }: History, turn: Turn): boolean =>
  goal?.closedInTurn === turn.number || (!!turn.hasReport && !turn.goalId && (!!turn.followsOn || !!job.roundOf))

export function undoneBy(history: History, turn: Turn): Undone {
  const { todos, planMode, job } = history
  const { shape } = turn
  const asked = wasAskedFor(history, turn)
  const gaveAnswer = turn.answered || (turn.signedOff && !todos)
  const mayGoOn = (asked || (turn.followsOn && !turn.goalId)) && shape !== 'question' && !planMode
  return {
    noAnswer: (asked || owesLastWord(history, turn)) && !gaveAnswer && isNoAnswer(shape) ? shape : undefined,
    todos: mayGoOn ? todos : undefined,
    announcesStep: (mayGoOn && turn.announcesStep && job.counts.hasCalled && job.background.length === 0) || undefined,
  }
}

/** The log does not say which remedy sent a continue, so it counts against each that could have. */
export function shortfallsOf(history: History): Shortfall[] {
  const { turn } = history
  if (!turn) return []
  const { ending, failure } = turn
  if (isTruncation(ending)) return ['truncated']
  if (isRepetition(ending)) return ['repeating']
  if (failure?.cause) return [failure.cause]
  if (ending?.kind === 'error') return ending.failure.code === 'STALLED' ? ['stalled'] : []
  if (ending?.kind !== 'completed' && !(isCutOff(turn) && turn.answer === 'whole')) return []
  const { noAnswer, todos, announcesStep } = undoneBy(history, turn)
  const found: Shortfall[][] = [
    noAnswer ? ['no-answer'] : [],
    todos ? ['open-todos'] : [],
    announcesStep ? ['announced-step', 'announced-idly'] : [],
  ]
  return found.flat()
}
