/** How progress and failure move a job's counts. Every guard is a question put to them. */
import type { Turn } from '../history/turn.ts'
import { type Continue, type Counts, PROGRESS, type Progress, type Shortfall } from './job.ts'

export const continuesSince = ({ continues, sentBefore }: Counts, progress: Progress): Continue[] =>
  continues.slice(sentBefore[progress])

export const mendsOf = ({ mends }: Counts, shortfall: Shortfall): number => mends[shortfall] ?? 0

/** `maxTokensPerPrompt` counts from then. */
export const firstContinueAt = ({ continues }: Counts): number | undefined => continues[0]?.at

/** Marks the continue that started `turn`, if one did. */
function withOutcome(counts: Counts, turn: Turn, outcome: Partial<Continue>): Counts {
  const last = counts.continues.at(-1)
  return turn.ours && last ? { ...counts, continues: counts.continues.with(-1, { ...last, ...outcome }) } : counts
}

export function countProgress(counts: Counts, progress: Progress): Counts {
  const sentBefore = { ...counts.sentBefore }
  for (const kind of PROGRESS.slice(0, PROGRESS.indexOf(progress) + 1)) sentBefore[kind] = counts.continues.length
  const troubleSince = progress === 'output' ? counts.troubleSince : undefined
  return { ...counts, sentBefore, troubleSince, failedBeforeSummary: undefined }
}

export const countFinishedStep = (counts: Counts, turn: Turn): Counts =>
  countProgress(withOutcome(counts, turn, { finishedStep: true }), 'step')

export function countFailure(counts: Counts, turn: Turn): Counts {
  const troubleSince = counts.troubleSince ?? { at: turn.activeAt, turn: turn.number }
  return { ...withOutcome(counts, turn, { failed: true }), troubleSince }
}

export const countFinishedCall = (counts: Counts): Counts => ({
  ...counts,
  mends: { ...counts.mends, truncated: 0, 'no-answer': 0, repeating: 0, 'announced-idly': 0 },
})

export const countTokens = (counts: Counts, tokens: number): Counts =>
  counts.continues.length > 0 ? { ...counts, tokens: counts.tokens + tokens } : counts

export function countCompaction(counts: Counts): Counts {
  const failedTurns = continuesSince(counts, 'output').filter(({ failed, compacts }) => failed && !compacts)
  return {
    ...countProgress(counts, 'step'),
    compactions: counts.compactions + 1,
    failedBeforeSummary: (counts.failedBeforeSummary ?? 0) + failedTurns.length,
  }
}

export const countCompletion = (counts: Counts, { answered }: Turn): Counts => ({
  ...countProgress(counts, 'completion'),
  mends: answered ? { ...counts.mends, truncated: 0 } : counts.mends,
})
