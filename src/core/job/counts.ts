/**
 * Our continues since a person last acted, and the progress between them. Every guard is a question put to this list.
 * It comes from the log alone, so a restart cannot reset it.
 */
import type { Route } from '../../log/events.ts'
import type { ClassifiedFailure } from '../failure/types.ts'
import type { Turn } from '../history/turn.ts'

/** From least to most. Each is also all that stand before it. */
const PROGRESS = ['output', 'step', 'completion'] as const

export type Progress = (typeof PROGRESS)[number]

export type Shortfall = 'truncated' | 'no-answer' | 'open-todos' | 'credential' | 'context' | 'unrecognised' | 'stalled'

export interface Continue {
  at: number
  /** The turn that it followed. */
  after: {
    at: number
    turn: number
    failure?: ClassifiedFailure
    restart: boolean
    silent: boolean
    fellShort: boolean
  }
  compacts?: boolean
  /** Its own turn finished a step, or failed. */
  finishedStep?: boolean
  failed?: boolean
}

/** How often the work has switched to a route, and its last failure there that no answer has followed. */
export interface RouteTries {
  route: Route
  arrivals: number
  answered?: boolean
  failed?: { at: number; failure?: Turn['failure'] }
}

/** What only a person's act resets, and no completed turn. */
export interface PromptCounts {
  /** When our first continue was sent, and the tokens that this session has used since. */
  since?: number
  tokens: number
  /** Our continues after each kind of shortfall, less those that progress has made up for. */
  mends: Partial<Record<Shortfall, number>>
  /** The todo list as it stood at our last continue after open todos. */
  nudgedList?: number
  /** Our continues that no person asked for. */
  sent?: number
  compactions: number
  routes?: RouteTries[]
}

/** What the plugin has done for a job. */
export interface Rescues {
  continues: number
  compactions: number
  moves: number
}

export interface Counts {
  prompt: PromptCounts
  continues: Continue[]
  /** How many of them had been sent when each kind of progress was last made. */
  sentBefore: Record<Progress, number>
  /** Turns of ours that failed with no output before the last summary. A summary does not show that a turn can run. */
  failedBeforeSummary?: number
  /** The first failure since the last finished step. `maxWaitMs` counts from it. */
  troubleSince?: { at: number; turn: number }
  /** A continue that is counted, and that no turn has taken yet. `loadedAt` tells which process queued it. */
  undelivered?: { id: string; at: number; loadedAt: number }
  /** A goal was re-armed as a continue, and its round has not been queued yet. */
  rearmed: boolean
}

export const NO_COUNTS: Counts = {
  prompt: { tokens: 0, mends: {}, compactions: 0 },
  continues: [],
  sentBefore: { output: 0, step: 0, completion: 0 },
  rearmed: false,
}

export const continuesSince = ({ continues, sentBefore }: Counts, progress: Progress): Continue[] =>
  continues.slice(sentBefore[progress])

export const mendsOf = ({ prompt }: Counts, shortfall: Shortfall): number => prompt.mends[shortfall] ?? 0

const withPrompt = (counts: Counts, changes: Partial<PromptCounts>): Counts => ({
  ...counts,
  prompt: { ...counts.prompt, ...changes },
})

/** `list` is the todo list's hash. `compacts`: it is a compaction, which counts as a continue for the guards alone. */
export function countContinue(
  counts: Counts,
  at: number,
  turn: Turn | undefined,
  { shortfalls, list, compacts }: { shortfalls: Shortfall[]; list?: number; compacts?: boolean },
): Counts {
  const { since = at, sent = 0, mends, nudgedList } = counts.prompt
  const added = Object.fromEntries(shortfalls.map((kind) => [kind, mendsOf(counts, kind) + 1]))
  const isRescue = !compacts && turn?.wish !== 'now'
  const prompt = {
    since,
    sent: sent + Number(isRescue),
    mends: { ...mends, ...added },
    nudgedList: 'open-todos' in added ? list : nudgedList,
  }
  const after = {
    at: turn?.summary?.at ?? turn?.activeAt ?? at,
    turn: turn?.number ?? 0,
    fellShort: shortfalls.length > 0,
    failure: turn?.summary?.failure ?? turn?.failure,
    // After a failure too, since a later host can close a turn as `error` while it exits.
    restart: turn?.summary
      ? turn.summary.outcome === 'cut-off'
      : !!turn && (turn.reloaded || turn.ending?.kind === 'interrupted'),
    silent: !!turn?.ours && !turn.output && turn.ending?.kind !== 'error',
  }
  return { ...withPrompt(counts, prompt), continues: [...counts.continues, { at, after, compacts }] }
}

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

function forgive(counts: Counts, ...shortfalls: Shortfall[]): Counts {
  const owed = shortfalls.filter((kind) => mendsOf(counts, kind) > 0).map((kind) => [kind, 0] as const)
  return owed.length > 0
    ? withPrompt(counts, { mends: { ...counts.prompt.mends, ...Object.fromEntries(owed) } })
    : counts
}

export const countFinishedCall = (counts: Counts): Counts => forgive(counts, 'truncated', 'no-answer')

export const countTokens = (counts: Counts, tokens: number): Counts =>
  counts.prompt.since === undefined ? counts : withPrompt(counts, { tokens: counts.prompt.tokens + tokens })

export function countCompaction(counts: Counts): Counts {
  const failedTurns = continuesSince(counts, 'output').filter(({ failed, compacts }) => failed && !compacts)
  return {
    ...countProgress(withPrompt(counts, { compactions: counts.prompt.compactions + 1 }), 'step'),
    failedBeforeSummary: (counts.failedBeforeSummary ?? 0) + failedTurns.length,
  }
}

/** A turn of ours keeps the list, or a subagent that kills the host would loop through us. */
export function countCompletion(before: Counts, turn: Turn): Counts {
  const counts = turn.answered ? forgive(before, 'truncated') : before
  return turn.ours ? countProgress(counts, 'completion') : { ...NO_COUNTS, prompt: counts.prompt }
}
