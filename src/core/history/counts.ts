/**
 * Our continues since a person last acted, and the progress between them. Every guard is a question put to this list.
 * It comes from the log alone, so a restart cannot reset it.
 */
import type { Ending } from '../../log/events.ts'
import type { ClassifiedFailure } from '../failure/types.ts'
import type { Turn } from './turn.ts'

/** From least to most. Each is also all that stand before it. */
const PROGRESS = ['output', 'step', 'completion'] as const

export type Progress = (typeof PROGRESS)[number]

export interface Continue {
  at: number
  /** The turn that it followed. `ending` is the host's own name for it. */
  after: { at: number; ending?: string; failure?: ClassifiedFailure; restart: boolean; silent: boolean }
  /** Its own turn finished a step, or failed. */
  finishedStep?: boolean
  failed?: boolean
}

export interface Counts {
  continues: Continue[]
  /** How many of them had been sent when each kind of progress was last made. */
  sentBefore: Record<Progress, number>
  /** The first failure since the last finished step. `maxWaitMs` counts from it. */
  troubleSince?: { at: number; turn: number }
  /** A continue that is counted, and that no turn has taken yet. `loadedAt` tells which process queued it. */
  undelivered?: { id: string; at: number; loadedAt: number }
  /** A goal was re-armed as a continue, and its round has not been queued yet. */
  rearmed: boolean
}

export const NO_COUNTS: Counts = { continues: [], sentBefore: { output: 0, step: 0, completion: 0 }, rearmed: false }

export const continuesSince = ({ continues, sentBefore }: Counts, progress: Progress): Continue[] =>
  continues.slice(sentBefore[progress])

const nameOf = (ending: Ending | undefined): string | undefined =>
  ending?.kind === 'other' ? ending.name : ending?.kind

export function countContinue(counts: Counts, at: number, turn: Turn | undefined): Counts {
  const after = {
    at: turn?.activeAt ?? at,
    ending: nameOf(turn?.ending),
    failure: turn?.failure,
    // After a failure too, since a later host can close a turn as `error` while it exits.
    restart: !!turn && (turn.reloaded || turn.ending?.kind === 'interrupted'),
    silent: !!turn?.ours && !turn.output && turn.ending?.kind !== 'error',
  }
  return { ...counts, continues: [...counts.continues, { at, after }] }
}

/** Marks the continue that started `turn`, if one did. */
function withOutcome(counts: Counts, turn: Turn, outcome: Partial<Continue>): Counts {
  const last = counts.continues.at(-1)
  return turn.ours && last ? { ...counts, continues: counts.continues.with(-1, { ...last, ...outcome }) } : counts
}

export function countProgress(counts: Counts, progress: Progress): Counts {
  const sentBefore = { ...counts.sentBefore }
  for (const kind of PROGRESS.slice(0, PROGRESS.indexOf(progress) + 1)) sentBefore[kind] = counts.continues.length
  return { ...counts, sentBefore, troubleSince: progress === 'output' ? counts.troubleSince : undefined }
}

export const countFinishedStep = (counts: Counts, turn: Turn): Counts =>
  countProgress(withOutcome(counts, turn, { finishedStep: true }), 'step')

export function countFailure(counts: Counts, turn: Turn): Counts {
  const troubleSince = counts.troubleSince ?? { at: turn.activeAt, turn: turn.number }
  return { ...withOutcome(counts, turn, { failed: true }), troubleSince }
}

/** A turn of ours keeps the list, or a subagent that kills the host would loop through us. */
export const countCompletion = (counts: Counts, turn: Turn): Counts =>
  turn.ours ? countProgress(counts, 'completion') : NO_COUNTS
