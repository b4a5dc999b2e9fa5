/** The host's services, as far as we use them. An optional member exists on some versions only. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Failure, Route, Selection } from '../log/events.ts'

interface Snapshot {
  header: { id: string }
  revision: unknown
}

interface ReadHandle {
  header: unknown
  inheritedEventCount?: number
  read(offset?: number, length?: number, options?: { signal: AbortSignal }): Promise<{ events: unknown[] }>
  close(): unknown
}

/** From 0.1.5. */
export interface HandlePersistence {
  list(options: { signal: AbortSignal }): Promise<Snapshot[]>
  stat?(id: string, options: { signal: AbortSignal }): Promise<Snapshot | undefined>
  open(id: string, access: 'read', options: { signal: AbortSignal }): Promise<ReadHandle>
}

/** 0.1.0. */
export interface DirectPersistence {
  list(signal?: AbortSignal): Promise<unknown[]>
  inspect?(id: string, signal?: AbortSignal): Promise<{ meta: unknown }>
  listSnapshots(signal: AbortSignal): Promise<Snapshot[]>
  readFrom(id: string, fromSeq: number, signal: AbortSignal): Promise<{ meta: unknown; events: unknown[] }>
}

export interface GoalView {
  id: string
  revision: number
  phase: string
  activation: string
  roundsStarted: number
}

interface GoalRef {
  id: string
  revision: number
}

interface ModelInfo {
  context?: { contextWindow?: number }
  defaultMaxTokens?: number
  inputModalities?: string[]
}

/** Of the basic engine, from 0.2. It has one of the last two. */
export interface CompactionPolicy {
  thresholdRatio: number
  headroomTokens: number
  retainRatio?: number
  retainTokens?: number
}

export interface Compaction {
  config?: CompactionPolicy & { auto?: boolean; modelPolicies?: (Route & Partial<CompactionPolicy>)[] }
  compactNow(agent: Agent, signal: AbortSignal): Promise<object | null>
}

export interface CommandResult {
  kind: 'success' | 'error'
  text: string
}

interface Services {
  agents: { get(id: string): Agent | undefined; list(): Agent[] }
  sessions: { flush(session: unknown): Promise<boolean> }
  sessionPersistence: (HandlePersistence | DirectPersistence) & {
    root?: unknown
    locate?(header: unknown): { path?: string } | undefined
  }
  sessionController: {
    resolveAgent?(id: string): Promise<{ agent?: Agent; error?: { code?: string; message?: string } }>
  }
  /** 0.1.0. */
  apiProxy: {
    sessions?: {
      models(request: {
        rpcId: string
        payload: { sessionId: string }
      }): Promise<{ result: { value?: { current?: Selection } } }>
    }
  }
  agentPresets: { serviceFor(agent: Agent, name: 'compaction'): Compaction | undefined }
  /** Only in a profile without presets. */
  compaction: Compaction
  typert: { lookups: { get(name: 'agent'): { resolve(id: string): Promise<Agent | undefined> } | undefined } }
  workspaceRegistry: { archivedSessionIds: Iterable<string> }
  goals: {
    get(agent: Agent): GoalView | undefined
    resume(agent: Agent, ref: GoalRef): unknown
    edit(agent: Agent, ref: GoalRef, changes: { maxGoalRounds: number }): unknown
    disarm(agent: Agent): unknown
  }
  /** Up to 0.1.5 it takes an agent and gives `ownerSession`; from 0.2 an id, and `owner`. */
  jobs: {
    list(
      caller: Agent | string,
    ): { id: string; status: string; startedAt: number; ownerSession?: string; owner?: unknown }[]
  }
  llm: {
    listProviders(): { id: string }[]
    listModels(provider: string): Promise<{ id: string }[]>
    resolveModelInfo(provider: string, model: string, signal: AbortSignal): Promise<ModelInfo>
    stream(options: object): AsyncIterable<{ type: string; reason?: { kind: string; failure?: Failure } }>
  }
  tokenMeter: { measure(session: unknown): { totalTokens: number } }
  commands: { register(command: object): () => void }
  /** `register` ends with 0.1.5. */
  settings: { register?(namespace: string, schema: unknown): unknown }
  tools: { register(tool: object): () => void }
  loader: { await(): Promise<unknown>; import(name: string): Promise<unknown> }
  appReady: { onReady(listener: () => void): () => void }
  appExit: (code: number) => unknown
  dshHomePath: (...segments: string[]) => string
  profileContext: { name: string }
  /** Only whether these two are there matters. */
  headlessStartup: object
  schedule: object
}

/** `ctx.get` needs no `inject`, and a name in `inject` that a host lacks would stop its boot. */
export function service<Name extends keyof Services>(ctx: Context, name: Name): Services[Name] | undefined {
  return ctx.get(name as string) as Services[Name] | undefined
}

export function required<Name extends keyof Services>(ctx: Context, name: Name): Services[Name] {
  const found = service(ctx, name)
  if (found === undefined) throw new Error(`the host's ${name} service is not available`)
  return found
}

export type Report = (what: string, error: unknown) => void

/** The host says nothing of a failure inside `inject`. */
export function whenPresent(
  ctx: Context,
  name: string,
  failed: (error: unknown) => void,
  use: (child: Context) => unknown,
): void {
  ctx.inject([name], async (child) => {
    try {
      await use(child)
    } catch (error) {
      failed(error)
    }
  })
}

/** Listens to an event that only some hosts declare. It ends when the plugin unloads. */
export function listen<Args extends unknown[]>(ctx: Context, name: string, listener: (...args: Args) => void): void {
  ;(ctx.on as (name: string, listener: (...args: Args) => void) => void)(name, listener)
}
