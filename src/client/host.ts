/** The host's page, as far as we use it. The only file of the browser half that knows that host versions differ. */
import { createElement, type FunctionComponent, type ReactNode } from 'react'
import type { QueueItem } from '../host/browser.ts'
import type { PolledStatus } from '../surfaces/browser.ts'
import type { TurnView } from '../surfaces/projection.ts'
import type { Pointer } from './pointer.ts'
import type { PressGuard } from './press-guard.ts'
import type { QueueDock } from './hidden-queue.ts'
import type { Reply, Server, Watch } from './watch.ts'
import type { Translate, Words } from './words/en.ts'

type Result<Value> = { ok: true; value?: Value } | { ok: false; error: { message: string } }
type Select<State> = <Value>(select: (state: State) => Value) => Value

interface Projections {
  autoresume: TurnView
  /** From 0.2.3. While it is a number, the host shows a Continue button of its own. */
  conversationContinuation: number | null
}

interface SessionState {
  running: boolean
  subagent?: object | null
  queue?: readonly unknown[]
  /** 0.1.0 has `composerPhase`. Later hosts have only `blank`. */
  composerPhase?: string
  blank?: boolean
}

interface SlotProps {
  sessionId: string
  t: Translate
  useSession: Select<SessionState>
  /** 0.1.0 has `imageIds`. Later hosts have `attachmentIds`. */
  useInput: Select<{ draft: string; imageIds?: unknown[]; attachmentIds?: unknown[] }>
  useProjection: <Key extends keyof Projections>(key: Key) => Projections[Key] | undefined
}

interface Connection {
  rpc: { call<Value>(channel: string, endpoint: string, payload: object, signal: AbortSignal): Promise<Result<Value>> }
}

interface PageSession {
  getSnapshot(): SessionState
  /** 0.1.0 only. It takes what the server pushes. */
  handleMuxEnvelope?(rpcId: string, frame: { type: 'session/queue'; sessionId: string; items: QueueItem[] }): void
}

interface CommandResult {
  kind: string
  text?: string
}

export interface ClientContext {
  inject(services: string[], use: (child: ClientContext) => void): void
  effect(start: () => () => void): void
  get(name: 'connection'): Connection | undefined
  get(name: 'sessions'): { binding?(id: string): { session: PageSession } | undefined } | undefined
  on(event: 'connection/reset', listener: () => void): void
  on(event: 'command/executed', listener: (sessionId: string, name: string, result: CommandResult) => void): void
  locale: { register(namespace: string, words: Record<string, Words>): () => void }
  slots: {
    inject(name: string, use: () => unknown): void
    register(entry: object, component: FunctionComponent<SlotProps>): unknown
  }
  remote: {
    commands: {
      execute(id: string, line: string, files: []): Promise<Result<{ result: CommandResult }>>
    }
  }
}

/** What each of our controls is given. */
export interface ControlProps {
  t: Translate
  watch: Watch
  /** Missing while a turn runs, in a subagent's session, and when the host has no projection of ours. */
  view: TurnView | undefined
  composerEmpty: boolean
  running: boolean
  /** The New Session screen, which has no transcript. */
  blank: boolean
  hostOffersContinue: boolean
  /** The log has a person's message queued, and the page shows none. */
  queueHidden: boolean
  queueDock: QueueDock
  sessionId: string
  pointer: Pointer
  guard: PressGuard
}

interface Controls extends Pick<ControlProps, 'pointer' | 'guard'> {
  words: Record<string, Words>
  watchOf: (sessionId: string) => Watch
  button: FunctionComponent<ControlProps>
  strip: FunctionComponent<ControlProps>
}

const NAME = 'autoresume'
const COMMANDS = [NAME, 'restart', 'cancel-restart']
const CALL_TIMEOUT_MS = 5000

/** The host says nothing of a failure inside `inject`. */
function guarded<Value>(work: () => Value): Value | undefined {
  try {
    return work()
  } catch (error) {
    console.error('[dsh-autoresume] a control could not be added to the page', error)
    return undefined
  }
}

export function whenComposerExists(ctx: ClientContext, use: (child: ClientContext) => void): void {
  guarded(() => ctx.inject(['slots', 'locale', 'remote', 'remote.commands'], (child) => guarded(() => use(child))))
}

async function ask<Value>(ctx: ClientContext, method: string, sessionId: string): Promise<Value | null | 'no-remote'> {
  const rpc = ctx.get('connection')?.rpc
  if (!rpc) return 'no-remote'
  try {
    const signal = AbortSignal.timeout(CALL_TIMEOUT_MS)
    const answer = await rpc.call<Value>('/api', `${NAME}/${method}`, { args: { sessionId } }, signal)
    return (answer.ok && answer.value) || null
  } catch (error) {
    // The host gives the status of the response only in its message.
    if (/\bHTTP 404\b/.test(String(error))) return 'no-remote'
    throw error
  }
}

/** 0.1.0 sends a tab the queue when the tab connects and when the queue changes, but not when it loads a session. */
function connectQueueDock(ctx: ClientContext): QueueDock {
  return {
    async refill(sessionId) {
      const session = ctx.get('sessions')?.binding?.(sessionId)?.session
      if (!session?.handleMuxEnvelope) return true
      const { queue } = session.getSnapshot()
      const items = await ask<QueueItem[]>(ctx, 'queue', sessionId)
      // Whatever the host has pushed meanwhile may be newer than this answer.
      if (!Array.isArray(items) || session.getSnapshot().queue !== queue) return false
      session.handleMuxEnvelope(NAME, { type: 'session/queue', sessionId, items })
      return items.length === 0
    },
  }
}

/** Reports the answers to our commands that are typed in this tab, and takes them back when the host has restarted. */
export function onReply(ctx: ClientContext, listener: (sessionId: string, reply: Reply | undefined) => void): void {
  const answered = new Set<string>()
  ctx.on('command/executed', (sessionId, name, { kind, text }) => {
    if (!text || !COMMANDS.includes(name)) return
    answered.add(sessionId)
    listener(sessionId, { text, isError: kind !== 'success' })
  })
  ctx.on('connection/reset', () => answered.forEach((sessionId) => listener(sessionId, undefined)))
}

export function connectServer(ctx: ClientContext): Server {
  return {
    status: (sessionId) => ask<PolledStatus>(ctx, 'status', sessionId),
    async command(sessionId, word) {
      const answer = await ctx.remote.commands.execute(sessionId, `/${NAME} ${word}`, [])
      if (!answer.ok) throw new Error(answer.error.message)
      if (!answer.value) throw new Error(`the host has no /${NAME} command`)
      const { kind, text = '' } = answer.value.result
      return kind === 'success' ? undefined : text
    },
  }
}

export function mountControls(ctx: ClientContext, { words, watchOf, button, strip, pointer, guard }: Controls): void {
  const queueDock = connectQueueDock(ctx)
  function mount(name: string, order: number, control: FunctionComponent<ControlProps>): void {
    function Entry({ sessionId, t, useSession, useInput, useProjection }: SlotProps): ReactNode {
      const running = useSession((session) => session.running)
      const subagent = useSession((session) => !!session.subagent)
      const blank = useSession(({ composerPhase, blank }) => (composerPhase ? composerPhase === 'blank' : !!blank))
      const queueEmpty = useSession(({ queue }) => queue?.length === 0)
      const composerEmpty = useInput(
        ({ draft, attachmentIds, imageIds }) => draft.trim() === '' && !(attachmentIds ?? imageIds)?.length,
      )
      const view = useProjection(NAME)
      const hostOffersContinue = typeof useProjection('conversationContinuation') === 'number'
      return createElement(control, {
        // What is held in place in one session must not show in the next.
        key: sessionId,
        ...{ t, sessionId, pointer, guard, queueDock, composerEmpty, running, blank, hostOffersContinue },
        watch: watchOf(sessionId),
        view: running || subagent ? undefined : view,
        queueHidden: !!view?.queued && queueEmpty && !subagent,
      })
    }
    ctx.slots.inject(name, () => guarded(() => ctx.slots.register({ name, id: NAME, order, locale: NAME }, Entry)))
  }
  ctx.effect(() => ctx.locale.register(NAME, words))
  mount('conversation.input.right', 10, button)
  // Below the goal bar (10), and above the queue (20), which is drawn as a part of the composer.
  mount('conversation.input.dock', 15, strip)
}
