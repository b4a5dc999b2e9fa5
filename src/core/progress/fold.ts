/** The part of the fold that follows whether a job gets anywhere. It is in the job's counts, so a person's act resets it. */
import type { LogEvent, MessageRef } from '../../log/events.ts'
import { finishesCall, type Turn } from '../history/turn.ts'
import type { History } from '../history/types.ts'
import { withCounts, withJob } from '../job/acts.ts'
import { type Counts, withRescue } from '../job/job.ts'
import { brakeNoteOf, stableHash } from '../message-id.ts'
import { afterCall, afterCallsResult, NO_CALLS } from './cycles.ts'

/** In bytes, so that Chinese counts for what it says. */
const SHORT_ANSWER = 200
/** Enough to tell two answers apart. */
const COMPARED = 2000
const FEW_DIGITS = 24

const isShort = (text: string): boolean =>
  text.length < SHORT_ANSWER && new TextEncoder().encode(text).length < SHORT_ANSWER

/** A long answer that is not the last one again is work, with or without tools. */
function afterLastWords(counts: Counts, text: string): Counts {
  if (isShort(text)) return counts
  const compared = text.slice(0, COMPARED) + text.slice(-COMPARED)
  const words = compared.replace(/\d+/g, '')
  // The number of the round is no news. A table of numbers is.
  const lastAnswer = stableHash(compared.length - words.length > FEW_DIGITS ? compared : words)
  return lastAnswer === counts.lastAnswer
    ? counts
    : { ...counts, lastAnswer, calls: undefined, idleRounds: 0, hasWorked: true }
}

/** For the events inside a turn. */
export function followProgress(counts: Counts, event: LogEvent): Counts {
  const { calls = NO_CALLS } = counts
  if (event.type === 'step-start' && calls.open.length > 0) return { ...counts, calls: { ...calls, open: [] } }
  if (event.type === 'tool-call')
    return { ...counts, calls: afterCall(calls, event), idleRounds: 0, hasWorked: true, hasCalled: true }
  if (event.type === 'tool-result' && finishesCall(event)) return { ...counts, calls: afterCallsResult(calls, event) }
  return event.type === 'answer' && event.callIds.length === 0 ? afterLastWords(counts, event.text) : counts
}

export function afterTurn(counts: Counts, { goalId, ending }: Turn): Counts {
  const isIdle = !!goalId && ending?.kind === 'completed' && !counts.hasWorked
  return { ...counts, hasWorked: false, idleRounds: (counts.idleRounds ?? 0) + Number(isIdle) }
}

/** A subagent's turn after one that we ended has new instructions from its parent. */
export const withNewTask = (history: History): History =>
  history.header.subagent && history.turn?.brakedBy
    ? withCounts(history, { ...history.job.counts, calls: undefined })
    : history

/** Word from a command or a subagent is news, and may be what the model was waiting for. */
export function afterMessage(history: History, { id, from }: MessageRef, at: number): History {
  const { job } = history
  const { counts } = job
  if (from === 'report') return withCounts(history, { ...counts, calls: undefined, idleRounds: 0 })
  const note = from === 'us' ? brakeNoteOf(id) : undefined
  if (note === 'cycle' && counts.calls)
    return withCounts(history, { ...counts, calls: { ...counts.calls, isTold: true } })
  if (note !== 'subagent') return history
  const braked = { ...counts, brakedSubagents: (counts.brakedSubagents ?? 0) + 1 }
  return withJob(history, { ...withRescue(job, 'brakes'), rescuedSince: job.rescuedSince ?? at, counts: braked })
}

/** Takes the messages that one event puts into the queue. The host logs no author for a turn that a plugin ends. */
export function foldBrake(history: History, inserted: MessageRef[]): History {
  const brakedBy = inserted
    .map(({ id }) => brakeNoteOf(id))
    .find((note) => note === 'in-circles' || note === 'token-budget')
  return brakedBy && history.turn ? { ...history, turn: { ...history.turn, brakedBy } } : history
}
