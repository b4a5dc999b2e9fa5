/** The one event type of log formats v0 to v4, cut down to what recovery needs. `to-event.ts` makes it from rows. */
import type { AnswerShape } from './answers.ts'
import type { Started } from './background.ts'

export type { AnswerShape, Started }

export const PLUGIN_NAME = 'dsh-autoresume'

/** The code of the failure with which we end a request whose answer repeats itself. */
export const REPEATING = 'REPEATING'

export interface SessionHeader {
  id: string
  /** The log format. */
  version: number
  createdAt: number
  cwd?: string
  /** A subagent's creator or a fork's source. */
  parent?: string
  subagent: boolean
  /** Up to format 1, events below this `seq` were copied from the parent. Later formats write a `fork-cut`. */
  seedLength: number
}

/** Stands in where rows come without their header. */
export const NO_HEADER: SessionHeader = { id: '', version: 0, createdAt: 0, subagent: false, seedLength: 0 }

/** A provider failure, as the host stores it in a failed `turn/end`. */
export interface Failure {
  message?: string
  code?: string
  status?: number
  providerRetryAfterMs?: number
}

export type Ending =
  | { kind: 'completed' | 'interrupted' }
  | { kind: 'aborted'; by: string }
  | { kind: 'error'; failure: Failure }
  | { kind: 'other'; name: string }

export interface MessageRef {
  id: string
  /** A `report` is word of a background command or a subagent. */
  from: 'person' | 'us' | 'goal' | 'report' | 'other'
  /** A typed prompt that came through no web client, as in a headless run. */
  headless?: boolean
  goal?: { id: string; round: number }
  /** The command or subagent whose end it reports. */
  ended?: string
  /** Only of our own messages. */
  text?: string
}

export interface Goal {
  id: string
  phase: string
  rounds: number
  maxRounds: number
}

export interface Route {
  provider: string
  model: string
}

/** A route as a person picks it. */
export interface Selection extends Route {
  reasoningEffort?: string
}

export const routeKey = ({ provider, model }: Route): string => JSON.stringify([provider, model])

export const isSameRoute = (a: Route, b: Route | undefined): boolean =>
  a.provider === b?.provider && a.model === b.model

export type InboxList = 'next-turn' | 'next-step'

export type EventBody =
  | { type: 'turn-start'; turn: number }
  | { type: 'turn-end'; turn: number; ending: Ending }
  | { type: 'step-start' | 'step-end' }
  | { type: 'inbox'; list: InboxList; start: number; removed: number; inserted: MessageRef[]; canceled: boolean }
  | { type: 'message'; message: MessageRef; isChinese?: boolean }
  /** Part of a stream that holds real output: not usage, not a finish record. */
  | { type: 'output' }
  | {
      type: 'answer'
      callIds: string[]
      empty: boolean
      interrupted: boolean
      shape?: AnswerShape
      text: string
      tokens: number
    }
  /** What a compaction's summary cost. */
  | { type: 'usage'; tokens: number }
  | { type: 'compaction'; phase: 'start' | 'end'; byPerson: boolean; error?: string }
  /** `list` is the whole list as text, only to tell one list from another. */
  | { type: 'todos'; open: number; list: string }
  | { type: 'plan-mode'; active: boolean }
  | { type: 'title'; title: string }
  /** How a subagent's creator described it. That of a workflow's agent is in the creator's log, with `childId`. */
  | { type: 'description'; description: string; childId?: string; name?: string }
  /** Of the host's scheduler. With no `dueAt` it was deleted or sent, and `sentAt` is given for one that repeats. */
  | { type: 'reminder'; id: string; dueAt?: number; everyMs?: number; sentAt?: number }
  /** `question` holds the arguments of a call that waits for a person. `args` is the start of `allArgs`. `isNested`: a script made it. */
  | {
      type: 'tool-call'
      callId: string
      name: string
      question?: string
      args?: string
      allArgs?: string
      isNested?: true
    }
  | { type: 'tool-result'; callId: string; text: string; errorCode?: string; started?: Started; tellsOfEnd?: true }
  | { type: 'approval-asked'; id: string; toolName: string; callId?: string; reason?: string }
  | { type: 'approval-decided'; id: string; outcome: string }
  | { type: 'goal'; operation: string; goal?: Goal; isChinese?: boolean }
  /** The model of a request, or a person's choice of the next one. */
  | { type: 'route'; route: Route; picked?: true }
  | { type: 'command'; word: string }
  /** `load`: a process opened the log. `retry`: a later host's own Continue button. */
  | { type: 'load' | 'fork-cut' | 'retry' | 'other' }

export type LogEvent = EventBody & { seq: number; time: number }

/** This event and all before it were copied from a fork's parent. */
export const isInherited = (event: LogEvent, header: SessionHeader): boolean =>
  event.type === 'fork-cut' || event.seq < header.seedLength

export const commandWord = (typed: string): string => typed.trim().toLowerCase().replace(/\s+/g, ' ')

/** An answer that we ended is no fault of the provider's. */
export const endingOfFailure = (failure: Failure): Ending =>
  failure.code === REPEATING ? { kind: 'other', name: 'repeating' } : { kind: 'error', failure }
