/** The host's page, as far as we use it. The only file of the browser half that knows that host versions differ. */
import { createElement, type FunctionComponent, type ReactNode } from 'react'
import type { QueueItem } from '../host/browser.ts'
import type { TurnView } from '../surfaces/projection.ts'
import type { HostList } from './panel/link.ts'
import type { ControlProps, Controls, SettingsParts, SettingsProps } from './props.ts'
import type { Picker } from './picker.ts'
import type { AskQueue, QueueDock } from './hidden-queue.ts'
import type { Sessions } from './sessions.ts'
import type { Reply } from './watch.ts'
import type { Translate, Words } from './words/en.ts'

export type Result<Value> = { ok: true; value?: Value } | { ok: false; error: { message: string } }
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

interface Listing<State> {
  getSnapshot(): State & { phase?: string }
  subscribe(listener: () => void): () => void
}

interface SessionsService {
  binding?(id: string): { session: PageSession } | undefined
  list?: Listing<{
    current?: string
    byId: Partial<Record<string, { title?: string; retainedBy?: { mainView?: number } }>>
  }>
  refresh?(): Promise<unknown>
  /** Gone in 0.2.3. From 0.1.5 there is `uiWorkspace.openSession`. */
  open?(id: string): void
}

interface CommandResult {
  kind: string
  text?: string
}

/** What the picker of one session is drawn from. */
interface ModelDirectory {
  store: { getSnapshot(): { status: string }; subscribe(listener: () => void): () => void }
  load(): Promise<unknown>
}

export interface ClientContext {
  inject(services: string[], use: (child: ClientContext) => void): void
  effect(start: () => () => void): void
  get(name: 'modelDirectories'): { directoryFor(id: string): ModelDirectory } | undefined
  get(name: 'connection'): Connection | undefined
  get(name: 'sessions'): SessionsService | undefined
  get(name: 'workspaces'): { list?: Listing<{ archivedSessionIds?: string[] }> } | undefined
  get(name: 'uiWorkspace'): { openSession?(id: string): unknown } | undefined
  on(event: 'connection/reset', listener: () => void): void
  on(event: 'command/executed', listener: (sessionId: string, name: string, result: CommandResult) => void): void
  locale: { register(namespace: string, words: Record<string, Words>): () => void }
  slots: {
    inject(name: string, use: () => unknown): void
    register<Props>(entry: object, component: FunctionComponent<Props>): unknown
  }
  remote: {
    commands: {
      execute(id: string, line: string, files: []): Promise<Result<{ result: CommandResult }>>
    }
  }
}

export const NAME = 'autoresume'
const PACKAGE = 'dsh-autoresume'
const COMMANDS = [NAME, 'restart', 'cancel-restart']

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

/** No host has a call for this. Later ones have an editor in place of the text area. */
export function focusComposer(): void {
  const composer = document.querySelector<HTMLElement>('[data-composer-seat] :is(textarea, [contenteditable=true])')
  composer?.focus({ preventScroll: true })
}

export function connectSessions(ctx: ClientContext): Sessions {
  return {
    titleOf: (id) => ctx.get('sessions')?.list?.getSnapshot().byId[id]?.title,
    current() {
      const { current, byId = {} } = ctx.get('sessions')?.list?.getSnapshot() ?? {}
      // 0.2.3 has no `current`, and marks the row that its main view holds (read, not run).
      return current ?? Object.keys(byId).find((id) => byId[id]?.retainedBy?.mainView)
    },
    open(id) {
      const [workspace, sessions] = [ctx.get('uiWorkspace'), ctx.get('sessions')]
      try {
        if (workspace?.openSession) workspace.openSession(id)
        else if (sessions?.open) sessions.open(id)
        else return false
        return true
      } catch {
        // It throws for a session that is not in its list.
        return false
      }
    },
  }
}

/** The host opens an archived session, and closes it again as soon as it has its list of workspaces. */
export function withHostList(ctx: ClientContext, use: (list: HostList) => () => void): void {
  ctx.inject(['sessions', 'workspaces'], (child) => {
    const [sessions, workspaces] = [child.get('sessions')?.list, child.get('workspaces')?.list]
    if (!sessions || !workspaces) return
    const list: HostList = {
      find(id) {
        const [all, spaces] = [sessions.getSnapshot(), workspaces.getSnapshot()]
        if (all.phase === 'pending' || spaces.phase === 'pending') return undefined
        if (spaces.archivedSessionIds?.includes(id)) return 'archived'
        return Object.hasOwn(all.byId, id) ? 'listed' : 'missing'
      },
      subscribe(listener) {
        const stops = [sessions.subscribe(listener), workspaces.subscribe(listener)]
        return () => stops.forEach((stop) => stop())
      },
      refresh: () => child.get('sessions')?.refresh?.(),
    }
    guarded(() => child.effect(() => use(list)))
  })
}

/** 0.1.0 sends a tab the queue when the tab connects and when the queue changes, but not when it loads a session. */
export function connectQueueDock(ctx: ClientContext, askQueue: AskQueue): QueueDock {
  return {
    async refill(sessionId) {
      const session = ctx.get('sessions')?.binding?.(sessionId)?.session
      if (!session?.handleMuxEnvelope) return true
      const { queue } = session.getSnapshot()
      const items = await askQueue(sessionId)
      // Whatever the host has pushed meanwhile may be newer than this answer.
      if (!Array.isArray(items) || session.getSnapshot().queue !== queue) return false
      session.handleMuxEnvelope(NAME, { type: 'session/queue', sessionId, items })
      return items.length === 0
    },
  }
}

function connectPicker(ctx: ClientContext): Picker {
  function use<Value>(
    id: string,
    work: (directory: ModelDirectory, isPicking: () => boolean) => Value,
  ): Value | undefined {
    return guarded(() => {
      const directory = ctx.get('modelDirectories')?.directoryFor(id)
      return directory && work(directory, () => directory.store.getSnapshot().status === 'selecting')
    })
  }
  return {
    // It drops the outcome of a pick that a load overtakes, and shows a failed load itself.
    refresh: (id) => use(id, (directory, isPicking) => void (isPicking() || directory.load().catch(() => undefined))),
    onPick: (id, listener) => use(id, ({ store }, isPicking) => store.subscribe(() => isPicking() && listener())),
  }
}

/** Reports the answers to our commands that are typed in this tab. */
export function onReply(ctx: ClientContext, listener: (sessionId: string, reply: Reply) => void): void {
  ctx.on('command/executed', (sessionId, name, { kind, text }) => {
    if (text && COMMANDS.includes(name)) listener(sessionId, { text, isError: kind !== 'success' })
  })
}

export function onReconnect(ctx: ClientContext, listener: () => void): void {
  ctx.on('connection/reset', listener)
}

/** A host has one of the two slots, and the wait for the other costs nothing. */
export function mountSettings(ctx: ClientContext, { editor, card, form }: SettingsParts): void {
  function fill(name: string, part: FunctionComponent<SettingsProps>): void {
    const entry = ({ t }: { t: Translate }): ReactNode => createElement(part, { t, editor })
    // Cards of one priority stand in the order in which they loaded, which differs from one visit to the next.
    const place = { name, key: PACKAGE, locale: NAME, priority: 1 }
    ctx.slots.inject(name, () => guarded(() => ctx.slots.register(place, entry)))
  }
  // Up to 0.1.5. The key is a settings namespace that the server has registered.
  fill('settings.plugin.item', card)
  // From 0.1.7 (read, not run). The key is the package, whose own page has the title and the frame.
  fill('plugins.bundle.config', form)
}

export function mountControls(ctx: ClientContext, controls: Controls): void {
  const { words, button, strip, overview, answer, pointer, queueDock, ...shared } = controls
  const { watchOf, guard, feed } = shared
  const picker = connectPicker(ctx)
  function fill<Props>(name: string, order: number, entry: FunctionComponent<Props>): void {
    ctx.slots.inject(name, () => guarded(() => ctx.slots.register({ name, id: NAME, order, locale: NAME }, entry)))
  }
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
        ...{ t, sessionId, pointer, guard, feed, queueDock, picker, composerEmpty, running, blank, hostOffersContinue },
        watch: watchOf(sessionId),
        view: subagent ? undefined : view,
        queueHidden: !!view?.queued && queueEmpty && !subagent,
      })
    }
    fill(name, order, Entry)
  }
  ctx.effect(() => ctx.locale.register(NAME, words))
  mount('conversation.input.right', 10, button)
  // Below the goal bar (10), and above the queue (20), which is drawn as a part of the composer.
  mount('conversation.input.dock', 15, strip)
  fill('sidebar.footer.action', 10, ({ t, wide = true }: { t: Translate; wide?: boolean }) =>
    createElement(overview, { ...shared, t, wide }),
  )
  for (const key of COMMANDS) {
    const name = 'conversation.chat.commandview'
    const entry = ({ node: { outcome } }: { node: { outcome: CommandResult | null } }): ReactNode =>
      createElement(answer, { name: key, text: outcome?.text ?? '…', isError: outcome?.kind === 'error' })
    ctx.slots.inject(name, () => guarded(() => ctx.slots.register({ name, key }, entry)))
  }
}
