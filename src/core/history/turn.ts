/** What one turn did, folded from the events inside it. */
import type { AnswerShape, Ending, LogEvent, Route } from '../../log/events.ts'
import { diagnoseFailure } from '../failure/classify.ts'
import type { Diagnosis } from '../failure/types.ts'
import { MINUTE, type Settings } from '../settings.ts'
import type { Queued } from './inbox.ts'

/** Something that only a person can settle. */
export interface Wait {
  kind: 'question' | 'plan-review' | 'approval'
  id: string
  /** A question's arguments as JSON text, or the tool that needs approval. */
  subject: string
  /** For an approval, the call's arguments as JSON text. Long ones are cut. */
  args?: string
  /** For an approval, what more it asks for and why, in the host's words. */
  reason?: string
  /** When its step began. Some providers give every call the same id. */
  stepAt?: number
}

/** The latest compaction that an overflow led to. */
export interface Summary {
  at: number
  /** `cut-off`: the process that ran it has ended. */
  outcome: 'under-way' | 'cut-off' | 'shrank' | 'failed'
  error?: string
  failure?: Diagnosis
}

export interface Turn {
  number: number
  startedAt: number
  /** The time of its latest event. Crash repair reuses that time, so opening a log does not move it. */
  activeAt: number
  ending?: Ending
  /** Set with an ending in `error`. A failure is classified once, here. */
  failure?: Diagnosis
  /** Started by one of our continues, with no person's act since. */
  ours: boolean
  /** Started by one, and a person has acted since. */
  wasOurs?: boolean
  /** The goal whose round this is. */
  goalId?: string
  /** It began after a completed turn of the work that was asked for. */
  followsOn?: boolean
  /** Why we ended it between two steps. */
  brakedBy?: 'in-circles' | 'token-budget'
  /** Its last answer announces a step. */
  announcesStep?: boolean
  /** It has heard from a background command or a subagent. */
  hasReport?: boolean
  stepped: boolean
  /** When the current step began, and whether it still waits for the model's message. */
  stepAt?: number
  requesting?: boolean
  finishedSteps: number
  output: boolean
  /** The current step's model message, if it called no tool. */
  answer?: 'whole' | 'interrupted'
  shape?: AnswerShape
  /** The model has given a whole answer since the person last spoke. */
  answered?: boolean
  /** It has spoken, and done nothing since but tick off its todos or its goal. */
  signedOff?: boolean
  /** The model has given a message with no tool call, and steering then brought a further step. */
  mightHaveEnded?: boolean
  wentOn?: boolean
  summary?: Summary
  /** The route of its last request, once a person has picked a model since. */
  pickedFrom?: Route
  /** The current step's tool calls that have no real result. */
  openCalls: string[]
  /** The current step's calls, in case one needs approval or changes the goal. */
  calls?: { id: string; name: string; args?: string }[]
  waits: Wait[]
  /** Taken from the inbox, and not yet in the conversation. */
  claimed: Queued[]
  /** A process has opened the log since this turn began. */
  reloaded: boolean
  /** What a person last asked for this turn with `/autoresume`. */
  wish?: 'now' | 'cancel'
  wishAt?: number
}

/** Results that crash repair or an abort wrote in the tool's place. */
const NOT_AN_ANSWER = ['TOOL_OUTCOME_UNKNOWN', 'TOOL_NOT_STARTED', 'ABORTED', 'ABORTED_BEFORE_DISPATCH', 'ASK_ABORTED']

const BOOKKEEPING = ['todo_write', 'update_goal']

export function startTurn(number: number, at: number): Turn {
  return {
    number,
    startedAt: at,
    activeAt: at,
    ours: false,
    stepped: false,
    finishedSteps: 0,
    output: false,
    openCalls: [],
    waits: [],
    claimed: [],
    reloaded: false,
  }
}

export const failureOf = (ending: Ending, at: number, { failureRules }: Settings): Diagnosis | undefined =>
  ending.kind === 'error' ? diagnoseFailure(ending.failure, { now: at, rules: failureRules }) : undefined

export const isRunning = (turn: Turn | undefined): boolean => !!turn && !turn.ending && !turn.reloaded

export const isCutOff = ({ ending }: Turn): boolean => ending === undefined || ending.kind === 'interrupted'

export const isStopped = ({ ending }: { ending?: Ending }): boolean =>
  ending?.kind === 'aborted' && ending.by === 'user'

/** Later hosts close a turn at shutdown in ways that look like a stop or a failure. */
export function mayBeShutdown(ending: Ending | undefined): boolean {
  if (ending?.kind === 'aborted') return ending.by === 'disposed' || ending.by === 'parent'
  return ending === undefined || ending.kind === 'interrupted' || ending.kind === 'error'
}

export const finishesCall = (event: LogEvent): boolean =>
  event.type === 'tool-result' && !NOT_AN_ANSWER.includes(event.errorCode ?? '')

function afterAnswer(
  turn: Turn,
  { callIds, interrupted, shape }: Extract<LogEvent, { type: 'answer' }>,
): Partial<Turn> {
  const spoken = { stepped: true, output: true, claimed: [], openCalls: callIds, requesting: false, shape }
  if (interrupted) return { ...spoken, answer: 'interrupted' }
  const hasWords = shape === 'text' || shape === 'question'
  if (callIds.length > 0) return { ...spoken, signedOff: turn.signedOff || hasWords }
  return { ...spoken, answer: 'whole', answered: turn.answered || hasWords, finishedSteps: turn.finishedSteps + 1 }
}

function afterResult(turn: Turn, result: Extract<LogEvent, { type: 'tool-result' }>): Partial<Turn> {
  if (!finishesCall(result)) return {}
  const openCalls = turn.openCalls.filter((id) => id !== result.callId)
  return {
    openCalls,
    waits: turn.waits.filter((wait) => wait.id !== result.callId),
    // `step/end` proves nothing: a failure and crash repair write it too.
    finishedSteps: turn.finishedSteps + Number(turn.openCalls.length > 0 && openCalls.length === 0),
  }
}

function changesOf(turn: Turn, event: LogEvent): Partial<Turn> | undefined {
  switch (event.type) {
    case 'step-start': {
      const blank = {
        answer: undefined,
        shape: undefined,
        summary: undefined,
        calls: undefined,
        openCalls: [],
        waits: [],
      }
      return { ...blank, stepped: true, stepAt: event.time, requesting: true, wentOn: turn.mightHaveEnded }
    }
    case 'step-end':
      return { stepped: true }
    case 'output':
      // Format 0 has an event for each token, and only the first of a turn is news, or one after a long gap.
      return turn.output && event.time < turn.activeAt + MINUTE ? undefined : { output: true, claimed: [] }
    case 'answer':
      return {
        ...(event.empty ? {} : afterAnswer(turn, event)),
        mightHaveEnded: turn.mightHaveEnded || event.callIds.length === 0,
      }
    case 'tool-call': {
      const openCalls = [...new Set([...turn.openCalls, event.callId])]
      const signedOff = turn.signedOff && BOOKKEEPING.includes(event.name)
      const stillOpen = turn.calls?.filter(({ id }) => turn.openCalls.includes(id)) ?? []
      const calls = [...stillOpen, { id: event.callId, name: event.name, args: event.args }]
      const called = { output: true, answer: undefined, openCalls, signedOff, calls }
      if (event.question === undefined) return called
      const kind = event.name === 'exit_plan_mode' ? 'plan-review' : 'question'
      return {
        ...called,
        waits: [...turn.waits, { kind, id: event.callId, subject: event.question, stepAt: turn.stepAt }],
      }
    }
    case 'tool-result':
      return afterResult(turn, event)
    case 'approval-asked': {
      const args = turn.calls?.find(({ id }) => id === event.callId)?.args
      const { id, toolName: subject, reason } = event
      return { waits: [...turn.waits, { kind: 'approval', id, subject, args, reason, stepAt: turn.stepAt }] }
    }
    case 'approval-decided':
      // `cancelled` means that the turn was aborted: nobody decided.
      return event.outcome === 'cancelled' ? {} : { waits: turn.waits.filter((wait) => wait.id !== event.id) }
    default:
      return undefined
  }
}

/** Gives the same object back when the event says nothing about the turn. */
export function foldTurn(turn: Turn, event: LogEvent): Turn {
  const changes = changesOf(turn, event)
  return changes ? { ...turn, ...changes, activeAt: Math.max(turn.activeAt, event.time) } : turn
}
