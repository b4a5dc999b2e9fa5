/** What a person has left standing in a job: a Stop, a cancel, or a question with no answer. The note adds what no log has. */
import { queuedIn } from '../history/inbox.ts'
import { isStopped, type Wait } from '../history/turn.ts'
import type { History } from '../history/types.ts'
import { isCancelled, type Note, waitOf } from '../stop.ts'
import type { Halt, Job } from './job.ts'

const stillHolds = ({ job, turn }: History, noted = -1): boolean => noted >= job.leadTurn && noted < (turn?.number ?? 0)

/** Of a turn before the last. */
export function earlierHalt(history: History, { aborted, cancelledTurn }: Note): Halt | undefined {
  if (aborted?.by === 'user' && stillHolds(history, aborted.turn)) return 'stopped'
  if (history.job.halt === 'cancelled' && queuedIn(history.inbox).some(({ liftsCancel }) => liftsCancel))
    return undefined
  return history.job.halt ?? (stillHolds(history, cancelledTurn) ? 'cancelled' : undefined)
}

/** What forbids a continue. A Stop of the last turn is that turn's own ending, which no remedy matches. */
export const haltOf = (history: History, note: Note): Halt | undefined =>
  history.turn && isCancelled(history.turn, note) ? 'cancelled' : earlierHalt(history, note)

/** Of the question that the exit's record has. */
export const isUnanswered = ({ leadTurn, formerLead = leadTurn }: Job, { exit }: Note): boolean =>
  !!exit?.wait && exit.turn >= formerLead

/** The question, plan or approval that a restart cut off, or that the running turn waits for. */
export function questionOf(history: History, note: Note): Wait | undefined {
  const { turn, job } = history
  const ofTurn = turn && waitOf(turn, note)
  if (ofTurn || !turn || isStopped(turn) || earlierHalt(history, note) === 'stopped') return ofTurn
  const isEarlier = !!note.exit && note.exit.turn < turn.number
  return job.question ?? (isEarlier && isUnanswered(job, note) ? note.exit?.wait : undefined)
}
