/** The part of the fold that follows the compactions of an overflow: the host's own, then ours or a person's. */
import type { LogEvent } from '../../log/events.ts'
import type { Diagnosis } from '../failure/types.ts'
import { withContinue, withCounts } from '../job/acts.ts'
import { countCompaction, countFailure } from '../job/counts.ts'
import { withRescue } from '../job/job.ts'
import type { Summary, Turn } from './turn.ts'
import type { History } from './types.ts'

type Compaction = Extract<LogEvent, { type: 'compaction' }>

/** The host's own verdicts on a summary that it did get. */
const NO_USE = /^summary is not smaller|^summarization (?:truncated|produced no text)|^compaction summary cannot/

/** The log keeps a summary's message without its status, so words that say nothing are taken for a passing fault. */
function judged(error: string, diagnosis: Diagnosis | undefined): Diagnosis | undefined {
  if (NO_USE.test(error)) return { class: 'permanent', rule: 'the summary was of no use' }
  return diagnosis?.cause === 'unrecognised'
    ? { class: 'transient', rule: diagnosis.rule, refused: diagnosis.refused }
    : diagnosis
}

function summaryAfter(event: Compaction, diagnose: (message: string) => Diagnosis | undefined): Summary {
  const { phase, error, time: at } = event
  if (phase === 'start') return { at, outcome: 'under-way' }
  if (error === undefined) return { at, outcome: 'shrank' }
  return { at, outcome: 'failed', error, failure: judged(error, diagnose(error)) }
}

/** A person's own compaction makes no old work recent, and when it fails it starts no new try. */
function afterPersons(turn: Turn, { outcome, error = '' }: Summary): Turn {
  if (outcome === 'shrank') return { ...turn, summary: { outcome, at: turn.activeAt } }
  return /abort|cancel/i.test(error) ? { ...turn, wish: 'cancel' } : turn
}

/** Each try of ours counts as a continue, so the guards of a failed request bound it too. */
export function foldCompaction(
  history: History,
  event: Compaction,
  diagnose: (message: string) => Diagnosis | undefined,
): History {
  const { turn, job } = history
  if (!turn || (turn.ending && turn.failure?.cause !== 'context')) return history
  const summary = summaryAfter(event, diagnose)
  const failed = summary.outcome === 'failed'
  // Within the turn only a failure is news: after a summary that worked, the request was made again.
  if (!turn.ending) return { ...history, turn: { ...turn, summary: failed ? summary : undefined } }
  if (event.byPerson) return { ...history, turn: afterPersons(turn, summary) }

  const next = { ...history, turn: { ...turn, summary } }
  if (event.phase === 'start') return { ...next, job: withContinue(history, event.time, true).job }
  if (failed) return withCounts(next, countFailure(job.counts, { ...turn, ours: true }))
  return withCounts({ ...next, job: withRescue(job, 'compactions') }, countCompaction(job.counts))
}
