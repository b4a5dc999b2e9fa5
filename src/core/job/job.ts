/** A job is all that follows from one act of a person. It comes from the log alone, so a restart cannot reset it. */
import type { Route, Started } from '../../log/events.ts'
import type { Diagnosis } from '../failure/types.ts'
import type { Wait } from '../history/turn.ts'
import type { Calls } from '../progress/cycles.ts'

/** From least to most. Each is also all that stand before it. */
export const PROGRESS = ['output', 'step', 'completion'] as const

export type Progress = (typeof PROGRESS)[number]

export type Shortfall =
  | ('truncated' | 'no-answer' | 'open-todos' | 'credential' | 'context' | 'unrecognised' | 'stalled')
  | ('repeating' | 'announced-step' | 'announced-idly')

export interface Continue {
  at: number
  /** The turn that it followed. */
  after: { at: number; turn: number; failure?: Diagnosis; fellShort: boolean }
  compacts?: boolean
  /** Its own turn finished a step, or failed. */
  finishedStep?: boolean
  failed?: boolean
}

/** A continue after the host had gone down. `silent`: the turn that went down with it was ours, and had no output. */
export interface Restart extends Pick<Continue, 'at' | 'after'> {
  silent: boolean
}

/** How often the work has switched to a route, and its last failure there that no answer has followed. */
export interface RouteTries {
  route: Route
  arrivals: number
  answered?: boolean
  failed?: { at: number; failure?: Diagnosis }
}

/** What the guards count. Any act of a person resets it, and no turn does. */
export interface Counts {
  continues: Continue[]
  /** How many of them had been sent when each kind of progress was last made. */
  sentBefore: Record<Progress, number>
  /** Only a person's act resets these, not even a new job. */
  restarts: Restart[]
  /** The tokens that this session has used since the first continue. */
  tokens: number
  /** Our continues after each kind of shortfall, less those that progress has made up for. */
  mends: Partial<Record<Shortfall, number>>
  /** The todo list as it stood at our last continue after open todos. */
  nudgedList?: number
  compactions: number
  routes: RouteTries[]
  /** Turns of ours that failed with no output before the last summary. A summary does not show that a turn can run. */
  failedBeforeSummary?: number
  /** The first failure since the last finished step. `maxWaitMs` counts from it. */
  troubleSince?: { at: number; turn: number }
  /** A continue that is counted, and that no turn has taken yet. `loadedAt` tells which process queued it. */
  undelivered?: { id: string; at: number; loadedAt: number }
  /** A goal was re-armed as a continue, and its round has not been queued yet. */
  rearmed?: boolean
  /** The latest tool calls, and whether there has been any. */
  calls?: Calls
  hasCalled?: boolean
  /** Goal rounds in a row that did no work, whether this turn has done some, and a hash of the last long answer. */
  idleRounds?: number
  hasWorked?: boolean
  lastAnswer?: number
  brakedSubagents?: number
}

/** What the plugin has done for a job, unasked. */
export interface Rescues {
  continues: number
  compactions: number
  moves: number
  /** How often a subagent's request was held and made again. No log tells that. */
  holds?: number
  /** Subagents that were stopped for going in circles. */
  brakes?: number
}

/** A background command or subagent. */
export interface Outstanding extends Started {
  /** The command, or the subagent's description. This is conversation text. */
  name?: string
}

export type Halt = 'stopped' | 'cancelled'

export interface Job {
  startedAt: number
  /** Its start, or a later Continue. The tokens of its own session count from there. */
  actedAt: number
  tokens: number
  /** The model's last words in it. This is conversation text. */
  answer?: string
  /** It has set, worked on or ended the session's goal. */
  hasGoal: boolean
  /** The goal whose round the work last was, until a person's message is heard. */
  roundOf?: string
  /** The last turn that somebody meant to run. Those after it only report, so they lift no Stop and answer no question. */
  leadTurn: number
  /** The lead before a schedule began this job. A question that only the note knows of would have kept that one open. */
  formerLead?: number
  /** What a turn from that one on has left standing. The last turn speaks for itself. */
  halt?: Halt
  question?: Wait
  /** Those of whose end the model has not heard. `lost`: their process has gone, and it has not heard of that. */
  background: Outstanding[]
  lost: Outstanding[]
  counts: Counts
  rescues: Rescues
  /** When the plugin first stepped in. */
  rescuedSince?: number
}

export const NO_COUNTS: Counts = {
  continues: [],
  sentBefore: { output: 0, step: 0, completion: 0 },
  restarts: [],
  tokens: 0,
  mends: {},
  compactions: 0,
  routes: [],
}

export const NO_RESCUES: Rescues = { continues: 0, compactions: 0, moves: 0 }

export const NO_JOB: Job = {
  startedAt: 0,
  actedAt: 0,
  tokens: 0,
  hasGoal: false,
  leadTurn: 0,
  background: [],
  lost: [],
  counts: NO_COUNTS,
  rescues: NO_RESCUES,
}

export const wasRescued = ({ rescues }: Pick<Job, 'rescues'>): boolean =>
  rescues.continues + rescues.compactions + (rescues.holds ?? 0) + (rescues.brakes ?? 0) > 0

export const withRescue = (job: Job, kind: keyof Rescues): Job => ({
  ...job,
  rescues: { ...job.rescues, [kind]: (job.rescues[kind] ?? 0) + 1 },
})
