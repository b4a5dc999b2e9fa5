/** The host's page, as far as we use it. The only file of the browser half that knows that host versions differ. */
import { createElement, type FunctionComponent, type ReactNode } from 'react'
import type { PolledStatus } from '../recovery/browser.ts'
import type { TurnView } from '../recovery/projection.ts'
import type { Server, Watch } from './watch.ts'
import type { Translate, Words } from './words/en.ts'

type Result<Value> = { ok: true; value?: Value } | { ok: false; error: { message: string } }
type Select<State> = <Value>(select: (state: State) => Value) => Value

interface SlotProps {
  sessionId: string
  t: Translate
  useSession: Select<{ running: boolean; subagent?: object | null }>
  /** 0.1.0 has `imageIds`. Later hosts have `attachmentIds`. */
  useInput: Select<{ draft: string; imageIds?: unknown[]; attachmentIds?: unknown[] }>
  useProjection: (key: string) => TurnView | undefined
}

interface Connection {
  rpc: { call(channel: string, endpoint: string, payload: object, signal: AbortSignal): Promise<Result<PolledStatus>> }
}

export interface ClientContext {
  inject(services: string[], use: (child: ClientContext) => void): void
  effect(start: () => () => void): void
  get(name: 'connection'): Connection | undefined
  locale: { register(namespace: string, words: Record<string, Words>): () => void }
  slots: {
    inject(name: string, use: () => unknown): void
    register(entry: object, component: FunctionComponent<SlotProps>): unknown
  }
  remote: {
    commands: {
      execute(id: string, line: string, files: []): Promise<Result<{ result: { kind: string; text?: string } }>>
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
}

interface Controls {
  words: Record<string, Words>
  watchOf: (sessionId: string) => Watch
  button: FunctionComponent<ControlProps>
  strip: FunctionComponent<ControlProps>
}

const NAME = 'autoresume'
const STATUS_TIMEOUT_MS = 5000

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

export function connectServer(ctx: ClientContext): Server {
  return {
    async status(sessionId) {
      const signal = AbortSignal.timeout(STATUS_TIMEOUT_MS)
      const answer = await ctx.get('connection')?.rpc.call('/api', `${NAME}/status`, { args: { sessionId } }, signal)
      return (answer?.ok && answer.value) || undefined
    },
    async command(sessionId, word) {
      const answer = await ctx.remote.commands.execute(sessionId, `/${NAME} ${word}`, [])
      if (!answer.ok) throw new Error(answer.error.message)
      if (!answer.value) throw new Error(`the host has no /${NAME} command`)
      const { kind, text = '' } = answer.value.result
      return kind === 'success' ? undefined : text
    },
  }
}

export function mountControls(ctx: ClientContext, { words, watchOf, button, strip }: Controls): void {
  function mount(name: string, order: number, control: FunctionComponent<ControlProps>): void {
    function Entry({ sessionId, t, useSession, useInput, useProjection }: SlotProps): ReactNode {
      const barred = useSession(({ running, subagent }) => running || !!subagent)
      const composerEmpty = useInput(
        ({ draft, attachmentIds, imageIds }) => draft.trim() === '' && !(attachmentIds ?? imageIds)?.length,
      )
      const view = useProjection(NAME)
      return createElement(control, { t, watch: watchOf(sessionId), view: barred ? undefined : view, composerEmpty })
    }
    ctx.slots.inject(name, () => guarded(() => ctx.slots.register({ name, id: NAME, order, locale: NAME }, Entry)))
  }
  ctx.effect(() => ctx.locale.register(NAME, words))
  mount('conversation.input.right', 10, button)
  // Below the goal bar (10), and above the queue (20), which is drawn as a part of the composer.
  mount('conversation.input.dock', 15, strip)
}
