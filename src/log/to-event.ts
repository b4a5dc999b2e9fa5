/** Rows of log formats v0 to v4 to events. Pure: it reads no file. */
import { shapeOf, wordsIn } from './answers.ts'
import { endedByNotice, startedBy, tellsOfEnd } from './background.ts'
import {
  commandWord,
  type Ending,
  endingOfFailure,
  type EventBody,
  type LogEvent,
  type MessageRef,
  PLUGIN_NAME,
  type SessionHeader,
} from './events.ts'
import { isChinese } from './language.ts'

type Fields = Record<string, unknown>

const fields = (value: unknown): Fields => (typeof value === 'object' && value !== null ? (value as Fields) : {})
const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])
const optionalText = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined)
const text = (value: unknown): string => optionalText(value) ?? ''
const number = (value: unknown, fallback = 0): number => (Number.isFinite(value) ? (value as number) : fallback)

const firstText = (holder: unknown): string | undefined => optionalText(fields(list(fields(holder).content)[0]).text)

const OTHER: EventBody = { type: 'other' }
const OUTPUT: EventBody = { type: 'output' }
/** Enough of a call's arguments to show what needs approval. */
const MOST_ARGS = 4000
const PERSON_KINDS = ['user', 'user-question-reply', 'retry']
const REPORT_KINDS = ['subagent-report', 'agent-message']
const QUESTION_TOOLS = ['ask_user_question', 'exit_plan_mode']

/** A failed request writes usage and finish records too. */
export const isOutputChunk = (chunk: unknown): boolean => !['usage', 'finish'].includes(text(fields(chunk).type))

export function toMessageRef(message: unknown): MessageRef {
  const id = text(fields(message).id)
  const source = fields(fields(message).source)
  const kind = text(source.kind)
  if (kind === 'user' && source.rpcId === undefined) return { id, from: 'person', headless: true }
  if (PERSON_KINDS.includes(kind)) return { id, from: 'person' }
  // Migration to format 4 renames the first shape to the second.
  if ((kind === 'plugin' && source.plugin === PLUGIN_NAME) || kind === `plugin:${PLUGIN_NAME}`)
    return { id, from: 'us', text: firstText(message) }
  if (kind === 'goal' && number(source.round) > 0) {
    return { id, from: 'goal', goal: { id: text(source.goalId), round: number(source.round) } }
  }
  const sender = kind === 'plugin' ? text(source.plugin) : kind.replace(/^plugin:/, '')
  if (sender === 'tool-jobs') return { id, from: 'report', ended: endedByNotice(firstText(message) ?? '') }
  if (sender === 'subagent-settled') return { id, from: 'report', ended: optionalText(source.senderSessionId) }
  return { id, from: REPORT_KINDS.includes(sender) ? 'report' : 'other' }
}

function toEnding(reason: Fields): Ending {
  switch (reason.kind) {
    case 'completed':
    case 'interrupted':
      return { kind: reason.kind }
    case 'disposed':
      return { kind: 'aborted', by: 'disposed' }
    case 'aborted':
      return { kind: 'aborted', by: text(fields(reason.reason).kind) || 'legacy' }
    case 'error':
      // Legacy rows keep the failure under `failure`, or spread over the reason itself.
      return endingOfFailure(fields(reason.error ?? reason.failure ?? reason))
    default:
      return { kind: 'other', name: text(reason.kind) }
  }
}

/** The host's counts do not overlap, and reasoning is part of the output. */
function tokensIn({ usage }: Fields): number {
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = fields(usage)
  return number(inputTokens) + number(outputTokens) + number(cacheReadTokens) + number(cacheWriteTokens)
}

function toAnswer(data: Fields): EventBody {
  const blocks = list(fields(data.message).content ?? data.content).map(fields)
  const callIds = blocks.filter((block) => block.type === 'tool-call').map((block) => text(block.id))
  const words = wordsIn(blocks)
  const said = { callIds, empty: blocks.length === 0, shape: shapeOf(blocks, words), text: words }
  return { type: 'answer', ...said, interrupted: data.interrupted === true, tokens: tokensIn(data) }
}

function toCompaction(phase: 'start' | 'end', { sourceCommandId, error }: Fields): EventBody {
  const failed = error === undefined ? {} : { error: optionalText(error) ?? JSON.stringify(error) }
  return { type: 'compaction', phase, byPerson: sourceCommandId !== undefined, ...failed }
}

function toTodos({ todos }: Fields): EventBody {
  const open = list(todos).filter((todo) => ['pending', 'in_progress'].includes(text(fields(todo).status)))
  return { type: 'todos', open: open.length, list: JSON.stringify(list(todos)) }
}

function toCall(callId: unknown, { name, arguments: args }: Fields): Extract<EventBody, { type: 'tool-call' }> {
  const call = { type: 'tool-call', callId: text(callId), name: text(name) } as const
  const written = optionalText(args) ?? JSON.stringify(args ?? {})
  return QUESTION_TOOLS.includes(call.name)
    ? { ...call, question: written }
    : { ...call, args: written.slice(0, MOST_ARGS), allArgs: written }
}

function toResult(callId: unknown, data: Fields): EventBody {
  const outer = list(fields(data.message ?? data).content)
  // Before format 4 the blocks are one level further down.
  const blocks = fields(outer[0]).type === 'tool-result' ? list(fields(outer[0]).content) : outer
  const said = text(fields(blocks[0]).text)
  return {
    type: 'tool-result',
    callId: text(callId),
    text: said && blocks.length === 1 ? said : JSON.stringify(blocks),
    errorCode: optionalText(fields(data.error).code),
    started: startedBy(said),
    tellsOfEnd: tellsOfEnd(said) || undefined,
  }
}

function toAdmission(written: unknown): EventBody {
  const message = toMessageRef(written)
  if (message.from !== 'person') return { type: 'message', message }
  return { type: 'message', message, isChinese: isChinese(wordsIn(list(fields(written).content).map(fields))) }
}

function toGoal(data: Fields): EventBody {
  const operation = text(data.operation)
  if (data.goal === undefined) return { type: 'goal', operation }
  const { id, phase, maxGoalRounds, objective } = fields(data.goal)
  const maxRounds = number(maxGoalRounds, Number.MAX_SAFE_INTEGER)
  return {
    type: 'goal',
    operation,
    goal: { id: text(id), phase: text(phase), rounds: number(data.roundsStarted), maxRounds },
    isChinese: isChinese(text(objective)),
  }
}

function toReminder({ id, acceptedAt, schedule }: Fields): EventBody {
  const timeOf = (written: unknown): number | undefined => Date.parse(text(written)) || undefined
  const { id: created = id, scheduledAt, everySeconds } = fields(schedule)
  const everyMs = Math.max(number(everySeconds), 0) * 1000 || undefined
  return { type: 'reminder', id: text(created), dueAt: timeOf(scheduledAt), everyMs, sentAt: timeOf(acceptedAt) }
}

function toRoute({ provider, model }: Fields, how?: { picked: true }): EventBody {
  return typeof provider === 'string' ? { type: 'route', route: { provider, model: text(model) }, ...how } : OTHER
}

const nestedCall = (data: Fields): EventBody => ({ ...toCall(data.subCallId, data), isNested: true })
const nestedResult = (data: Fields): EventBody => toResult(data.subCallId, data)

const READERS = new Map<string, (data: Fields) => EventBody>(
  Object.entries({
    'turn/start': (data) => ({ type: 'turn-start', turn: number(data.turn) }),
    'turn/end': (data) => ({ type: 'turn-end', turn: number(data.turn), ending: toEnding(fields(data.reason)) }),
    'step/start': () => ({ type: 'step-start' }),
    'step/end': () => ({ type: 'step-end' }),
    'agent/inbox/spliced': (data) => ({
      type: 'inbox',
      list: data.target === 'next-step' ? 'next-step' : 'next-turn',
      start: number(data.start),
      removed: number(data.removedCount),
      inserted: list(data.inserted).map(toMessageRef),
      canceled: data.outcome === 'canceled',
    }),
    'user/message': toAdmission,
    'steering/message': (data) => toAdmission(data.message ?? data),
    'assistant/chunk': (data) => (isOutputChunk(data.chunk) ? OUTPUT : OTHER),
    'text-chunks': () => OUTPUT,
    'reasoning-chunks': () => OUTPUT,
    'tool-call-chunks': () => OUTPUT,
    'assistant/message': toAnswer,
    'tool/call': (data) => toCall(data.callId, data),
    'tool/result': (data) => toResult(fields(fields(data.message).source).callId ?? data.callId, data),
    'tool/code-dispatch-start': nestedCall,
    'tool/ptc-dispatch-start': nestedCall,
    'tool/code-dispatch': nestedResult,
    'tool/ptc-dispatch': nestedResult,
    'approval/asked': (data) => ({
      type: 'approval-asked',
      id: text(data.id),
      toolName: text(data.toolName),
      callId: optionalText(data.callId),
      reason: optionalText(data.reason)?.slice(0, MOST_ARGS),
    }),
    'approval/decided': (data) => ({ type: 'approval-decided', id: text(data.id), outcome: text(data.outcome) }),
    'goal/change': toGoal,
    'request/header': (data) => toRoute(fields(fields(data.header).config)),
    'model/selection': (data) => toRoute(data, { picked: true }),
    'compaction/start': (data) => toCompaction('start', data),
    'compaction/summary': (data) => ({ type: 'usage', tokens: tokensIn(data) }),
    'compaction/end': (data) => toCompaction('end', data),
    'todo/write': toTodos,
    'session/title': (data) => ({ type: 'title', title: text(data.title) }),
    'subagent/descriptor': (data) => ({ type: 'description', description: text(data.label) }),
    'tool-workflow/agent-start': (data) => ({
      type: 'description',
      description: text(data.label),
      childId: text(data.childId),
    }),
    'subagent/catalog': ({ label, childId, name }) =>
      typeof name === 'string'
        ? { type: 'description', description: text(label), childId: text(childId), name }
        : OTHER,
    'schedule/change': toReminder,
    'plan/mode': (data) => ({ type: 'plan-mode', active: data.active === true }),
    'command/run': (data) =>
      data.name === 'autoresume' ? { type: 'command', word: commandWord(text(data.args)) } : OTHER,
    'session/end-seed': (data) => ({ type: data.inherited === true ? 'fork-cut' : 'load' }),
    'agent/retry': () => ({ type: 'retry' }),
  } satisfies Record<string, (data: Fields) => EventBody>),
)

/** Never throws: a row of an unknown type or shape is an `other` event. `position` stands in for a missing `seq`. */
export function toEvent(row: unknown, position = 0): LogEvent {
  const { type, data, seq, seq0, time, time0, surfaceOp } = fields(row)
  // A row that replaces others is compaction rewriting history: neither input nor progress.
  const read = fields(surfaceOp).op === 'replace' ? undefined : READERS.get(text(type))
  // The spread comes last: adding fields to a copy is many times slower, and every row passes here.
  return { seq: number(seq ?? seq0, position), time: number(time ?? time0), ...(read?.(fields(data)) ?? OTHER) }
}

/** Takes a log's first row or the host's own header object. Gives nothing for anything else. */
export function toHeader(row: unknown): SessionHeader | undefined {
  const { type = 'session', id, version, createdAt, cwd, parentSession, origin, seedLength } = fields(row)
  if (type !== 'session' || typeof id !== 'string') return undefined
  return {
    id,
    version: number(version),
    createdAt: number(createdAt),
    cwd: optionalText(cwd),
    parent: optionalText(parentSession),
    subagent: origin === 'subagent',
    seedLength: number(seedLength),
  }
}
