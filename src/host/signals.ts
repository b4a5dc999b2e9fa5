/** The host's events as `HostSignal`s. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Failure, LogEvent } from '../log/events.ts'
import { isOutputChunk, toEvent } from '../log/to-event.ts'
import { watchAborts } from './aborts.ts'
import { watchQuestions } from './questions.ts'
import { listen, service } from './services.ts'
import type { HostMessage, HostSignal, LiveSession, SessionSignal } from './types.ts'

type Simple = SessionSignal['type']

const LOG_SIGNALS = new Map<string, Simple>([
  ['turn/start', 'changed'],
  ['user/message', 'changed'],
  ['agent/inbox/spliced', 'changed'],
  ['command/run', 'changed'],
  ['model/selection', 'changed'],
  ['compaction/end', 'changed'],
  ['session/title', 'changed'],
  ['schedule/change', 'changed'],
  ['approval/asked', 'changed'],
  ['approval/decided', 'changed'],
  ['turn/end', 'turn-ended'],
])

const CALLS = new Set([
  'tool/call',
  'tool/result',
  'tool/code-dispatch-start',
  'tool/code-dispatch',
  'tool/ptc-dispatch-start',
  'tool/ptc-dispatch',
])

/** The first three are 0.1.0's. Each also fires when a key is taken out. */
const SETTINGS_EVENTS = [
  'credentials/updated',
  'settings/updated',
  'settings/document-updated',
  'credentials/reference-updated',
  'credentials/record-updated',
  'app-boot/config-reload',
  'llm/models-updated',
]

interface About {
  agent: Agent
}

interface AboutMessage extends About {
  message: HostMessage
}

export function watchHost(
  ctx: Context,
  sessionOf: (agent: Agent) => LiveSession,
  listener: (signal: HostSignal) => void,
  onError: (error: unknown) => void,
): void {
  // 0.2 awaits `agent/created`, and a throw there fails the person's own resume.
  function guarded<Args extends unknown[]>(handle: (...args: Args) => void): (...args: Args) => void {
    return (...args) => {
      try {
        handle(...args)
      } catch (error) {
        onError(error)
      }
    }
  }
  const on = <Args extends unknown[]>(name: string, handle: (...args: Args) => void): void =>
    listen(ctx, name, guarded(handle))
  const signal = (type: Simple, agent: Agent): void => listener({ type, session: sessionOf(agent) })
  function signalById(type: Simple, id: string): void {
    const agent = service(ctx, 'agents')?.get(id)
    if (agent) signal(type, agent)
  }

  function signalAnswer(id: string, row: unknown): void {
    const [agent, event] = [service(ctx, 'agents')?.get(id), toEvent(row)]
    if (!agent || event.type !== 'answer') return
    listener({ type: 'answered', session: sessionOf(agent), tokens: event.tokens, interrupted: event.interrupted })
  }

  function signalRetry(id: string, { failure = {} }: { failure?: Failure } = {}): void {
    const agent = service(ctx, 'agents')?.get(id)
    if (agent) listener({ type: 'retrying', session: sessionOf(agent), failure })
  }

  /** Sessions whose step has had no output yet. Every token is an event on 0.1.0, and must cost one lookup. */
  const silent = new WeakSet<object>()
  function signalFirstOutput(session: { id: string }, { chunk }: { chunk?: unknown } = {}): void {
    if (!silent.has(session) || !isOutputChunk(chunk)) return
    silent.delete(session)
    signalById('output', session.id)
  }

  /** After a reload the questions that are open are not known, so until a session's next step any result may close one. */
  const withoutQuestion = new WeakSet<object>()
  function isNewsOfCall(session: object, event: LogEvent): boolean {
    if (event.type === 'tool-result' && (event.started ?? event.tellsOfEnd)) return true
    if (event.type !== 'tool-call') return !withoutQuestion.has(session)
    if (event.question === undefined) return false
    withoutQuestion.delete(session)
    return true
  }

  watchAborts(
    ctx,
    guarded((agent) => signal('aborted', agent)),
  )
  watchQuestions(
    ctx,
    guarded((agent) => signal('changed', agent)),
  )
  on('agent/created', ({ agent }: About) => signal('loaded', agent))
  on('agent/disposed', ({ agent }: About) => signal('unloaded', agent))
  on('agent/status', ({ agent, status }: About & { status: string }) => status === 'idle' && signal('idle', agent))
  on('agent/inbox/inserted', ({ agent, message }: AboutMessage) =>
    listener({ type: 'queued', session: sessionOf(agent), message }),
  )
  on('agent/inbox/discarded', ({ agent, message }: AboutMessage) =>
    listener({ type: 'discarded', session: sessionOf(agent), message }),
  )
  on('goal/changed', ({ agent }: About) => signal('changed', agent))
  on('goal/activation-changed', ({ sessionId }: { sessionId: string }) => signalById('changed', sessionId))
  on('llm/adapters-updated', () => listener({ type: 'providers-changed' }))
  for (const name of SETTINGS_EVENTS) on(name, () => listener({ type: 'settings-changed' }))
  // From format 2 on, this event is the only trace of a stream that has not finished.
  on('agent/assistant-stream', ({ agent, frame }: About & { frame: { chunk?: unknown } }) => {
    if (frame.chunk && isOutputChunk(frame.chunk)) signal('output', agent)
  })
  on('session/event', (session: { id: string }, event: { type: string; data?: object }) => {
    if (event.type === 'assistant/chunk') return signalFirstOutput(session, event.data)
    const type = LOG_SIGNALS.get(event.type)
    if (event.type === 'step/start') for (const sessions of [withoutQuestion, silent]) sessions.add(session)
    if (type) signalById(type, session.id)
    else if (event.type === 'llm/retry') signalRetry(session.id, event.data)
    else if (event.type === 'assistant/message') signalAnswer(session.id, event)
    else if (CALLS.has(event.type) && isNewsOfCall(session, toEvent(event))) signalById('changed', session.id)
  })
}
