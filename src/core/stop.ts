/** How the last turn stopped, which is what remedies are matched against. */
import type { Ending } from '../log/events.ts'
import type { Diagnosis } from './failure/types.ts'
import { type Undone, undoneBy } from './history/shortfall.ts'
import { isCutOff, mayBeShutdown, type Turn, type Wait } from './history/turn.ts'
import type { History } from './history/types.ts'
import type { SessionNote } from './note.ts'

/** What own state adds to the log. Without it the log alone speaks. */
export type Note = Partial<SessionNote>

export interface CutChild {
  id: string
  description?: string
  /** The time of its cut-off turn's last event. */
  at: number
  /** It had an earlier turn, so it may have been cut off before. */
  restarted: boolean
}

/**
 * The boot scan builds a stop from the end of a log. There a turn that was cut off is always `interrupted`, a completed
 * one may seem to leave more undone than it does, only a completed one has its `turn`, and the members after that are missing.
 * So a match may rest only on what the end of a log, or the note, can tell.
 */
export interface Stop extends Undone {
  /** As it counts, not as it was logged: a recorded exit is `interrupted`, and a cut after the answer `completed`. */
  ending: Ending
  at: number
  failure?: Diagnosis
  note: Note
  /** A continue of ours was queued, and no turn has taken it. */
  unstarted?: boolean
  turn?: number
  /** The conversation has been compacted since this overflow. */
  shrank?: boolean
  /** The turn was a part of a goal's work. */
  inGoal?: boolean
  brakedBy?: Turn['brakedBy']
  /** The turn was a continue, and was killed before any output. */
  silent?: boolean
  /** Subagents that were cut off, and that the model has not been told of. The scan finds them by their own logs. */
  cutChildren?: CutChild[]
}

export const isInterrupted = ({ ending }: Stop): boolean => ending.kind === 'interrupted'

export const isFinished = ({ ending }: Stop): boolean => ending.kind === 'completed'

/** A failure that a wait may mend. */
export const isPassing = ({ failure }: Stop): boolean => !!failure && failure.class !== 'permanent'

/** The work broke off, through no will of the model or a person. */
export const isBroken = (stop: Stop): boolean => isInterrupted(stop) || isPassing(stop)

/** The recorded exit that cut this turn off. */
const exitOf = (turn: Turn, { exit }: Note): Note['exit'] =>
  exit?.turn === turn.number && mayBeShutdown(turn.ending) ? exit : undefined

export const wasCutOff = (turn: Turn, note: Note): boolean => isCutOff(turn) || !!exitOf(turn, note)

/** A kill has lost the whole turn that a person stopped. Their Stop then holds for the work before it. */
export const isStoppedSince = (turn: Turn, { aborted }: Note): boolean =>
  aborted?.by === 'user' && aborted.turn > turn.number

export const isCancelled = (turn: Turn, note: Note): boolean =>
  turn.wish === 'cancel' || note.cancelledTurn === turn.number || isStoppedSince(turn, note)

/** A shutdown can close a question or an approval in ways that look like a dismissal, so the record comes first. */
export const waitOf = (turn: Turn, note: Note): Wait | undefined =>
  wasCutOff(turn, note) ? (exitOf(turn, note)?.wait ?? turn.waits[0]) : undefined

export function stopOf(history: History, turn: Turn, note: Note): Stop {
  const { inbox, job } = history
  const known = {
    at: turn.activeAt,
    turn: turn.number,
    note,
    unstarted: !!job.counts.undelivered,
    inGoal: !!job.roundOf,
    brakedBy: turn.brakedBy,
  }
  if (turn.ending?.kind === 'completed') return { ...known, ending: turn.ending, ...undoneBy(history, turn) }
  if (turn.ending && !wasCutOff(turn, note)) {
    const { ending, failure, summary } = turn
    return {
      ...known,
      ending,
      failure,
      at: Math.max(known.at, summary?.at ?? 0),
      shrank: summary?.outcome === 'shrank',
    }
  }
  const exit = exitOf(turn, note)
  if (turn.answer === 'interrupted' && !exit) return { ...known, ending: { kind: 'aborted', by: 'user' } }
  if (turn.answer === 'whole' && inbox['next-step'].length + turn.claimed.length === 0) {
    return { ...known, ending: { kind: 'completed' }, ...undoneBy(history, turn) }
  }
  const silent = turn.ours && !turn.output && !exit && note.outputTurn !== turn.number
  return { ...known, ending: { kind: 'interrupted' }, silent }
}
