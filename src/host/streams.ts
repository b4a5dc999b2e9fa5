/**
 * The model requests of turns and compactions, and how to end one without ending its turn. A request carries the turn's own signal and
 * `next()` takes no other, so each is sent again as a copy with a signal of ours.
 */
import type { Context } from '@deepseek-ai/cordis'
import type * as Llm from '@deepseek-ai/dsh-llm'
import { required } from './services.ts'

export interface TurnRequest {
  readonly sessionId: string
  readonly isOpen: boolean
  /** The number of the chunk that the turn is waiting for. Nothing while it is not asking for one. */
  readonly awaitedChunk: number | undefined
  /** Closes the connection and fails the request at once. The host may retry a `TIMEOUT`. `holds.ts` keeps the others from it. */
  end(failure: { code: 'TIMEOUT' | 'STALLED' | 'REPEATING'; message: string }): void
  /** Called for each piece of a step's answer and reasoning, and for none of a summary's. */
  onText?: (kind: 'text' | 'reasoning', text: string) => void
}

export interface RequestWatcher {
  stepBegins(sessionId: string): void
  /** A request that is not wanted passes untouched. */
  wants(sessionId: string): boolean
  /** Also called for each request that was open before a config reload. */
  opened(request: TurnRequest): void
  failed(error: unknown): void
}

export type LlmModule = Pick<typeof Llm, 'LlmRuntime' | 'isAgentLoopRequest' | 'markAgentLoopRequest'>

type Stream = AsyncIterable<Llm.StreamChunk>
type Result = IteratorResult<Llm.StreamChunk>
type OnWaterfall = <Payload>(
  name: string,
  listener: (payload: Payload, next: () => unknown) => unknown,
  options: object,
) => void

const DONE: Result = { done: true, value: undefined }
const IN_FRONT = { prepend: true }
const OF_EVERY_SCOPE = { global: true }
const ignore = (): void => undefined

/** By session, which has one at a time. A config reload runs the plugin again, and that run takes them over. */
const OPEN_REQUESTS = Symbol.for('dsh-autoresume.openRequests')
const openRequests = ((globalThis as { [OPEN_REQUESTS]?: Map<string, Relay> })[OPEN_REQUESTS] ??= new Map<
  string,
  Relay
>())

/** Every token passes here, so a chunk costs one promise, which `end` can settle whatever the adapter does. */
class Relay implements TurnRequest, AsyncIterator<Llm.StreamChunk> {
  readonly sessionId: string
  onText: TurnRequest['onText']
  readonly #isStep: boolean
  readonly #abort = new AbortController()
  readonly #source: AsyncIterator<Llm.StreamChunk>
  #chunks = 0
  #waiting = false
  #finished = false
  #ended = false
  #resolve: (result: Result) => void = ignore
  #reject: (error: unknown) => void = ignore

  constructor(sessionId: string, isStep: boolean, send: (signal: AbortSignal) => Stream) {
    this.sessionId = sessionId
    this.#isStep = isStep
    // Before the copy is sent, since that is how the listener knows to let it pass.
    openRequests.set(sessionId, this)
    try {
      this.#source = send(this.#abort.signal)[Symbol.asyncIterator]()
    } catch (error) {
      this.#close()
      throw error
    }
  }

  get isOpen(): boolean {
    return openRequests.get(this.sessionId) === this
  }

  get awaitedChunk(): number | undefined {
    return this.#waiting ? this.#chunks : undefined
  }

  next(): Promise<Result> {
    return this.#ended ? Promise.resolve(DONE) : new Promise(this.#ask)
  }

  async return(): Promise<Result> {
    this.#close()
    if (!this.#ended) await this.#source.return?.()
    return DONE
  }

  end(failure: Llm.LlmFailure): void {
    this.#ended = true
    this.#close()
    // A stream may finish only once, and an answer that is complete is kept.
    this.#resolve(this.#finished ? DONE : { value: { type: 'finish', reason: { kind: 'error', failure } } })
    this.#abort.abort(new Error(failure.message))
    // Not awaited: it queues behind a read that may never settle.
    this.#source.return?.().catch(ignore)
  }

  readonly #ask = (resolve: (result: Result) => void, reject: (error: unknown) => void): void => {
    this.#resolve = resolve
    this.#reject = reject
    this.#waiting = true
    this.#source.next().then(this.#pass, this.#fail)
  }

  readonly #pass = (result: Result): void => {
    this.#waiting = false
    this.#chunks++
    if (result.done) this.#close()
    else if (result.value.type === 'finish') this.#finished = true
    else if (this.onText && this.#isStep) this.#showText(result.value)
    this.#resolve(result)
  }

  /** A fault of ours must not fail the request. */
  #showText(chunk: Llm.StreamChunk): void {
    try {
      if (chunk.type === 'text-delta') this.onText?.('text', chunk.text)
      else if (chunk.type === 'reasoning-delta') this.onText?.('reasoning', chunk.text)
    } catch {
      this.onText = undefined
    }
  }

  readonly #fail = (error: unknown): void => {
    this.#close()
    this.#reject(error)
  }

  #close(): void {
    if (this.isOpen) openRequests.delete(this.sessionId)
  }
}

/** The host marks a turn's request by its identity, and other listeners go by that mark, so our copy needs it too. */
export async function importLlm(ctx: Context): Promise<LlmModule> {
  const found = (await required(ctx, 'loader').import('@deepseek-ai/dsh-llm')) as Partial<LlmModule>
  if (!found.LlmRuntime || !found.isAgentLoopRequest || !found.markAgentLoopRequest)
    throw new Error("the host does not say which requests are a turn's")
  return found as LlmModule
}

/** The listeners end when the plugin unloads. The requests that are open then go on. */
export function watchRequests(ctx: Context, llmModule: LlmModule, watcher: RequestWatcher): void {
  let reportedOtherCopy = false

  function guarded<T>(work: () => T): T | undefined {
    try {
      return work()
    } catch (error) {
      watcher.failed(error)
      return undefined
    }
  }

  function sessionToWatch(llm: Llm.LlmRuntime, request: Llm.GenerateOptions): string | undefined {
    const { sessionId, purpose, signal } = request
    if (sessionId === undefined || signal?.aborted || openRequests.has(sessionId)) return undefined
    if (!reportedOtherCopy && !(llm instanceof llmModule.LlmRuntime)) {
      reportedOtherCopy = true
      throw new Error("the profile has its own copy of dsh-llm, which cannot tell a turn's requests")
    }
    // A tool's own request can name the session too.
    const holdsUpTurn = purpose === undefined ? llmModule.isAgentLoopRequest(request) : purpose === 'compaction'
    return holdsUpTurn && watcher.wants(sessionId) ? sessionId : undefined
  }

  function intercept(this: Llm.LlmRuntime, request: Llm.GenerateOptions, next: () => Stream): Stream {
    const sessionId = guarded(() => sessionToWatch(this, request))
    if (sessionId === undefined) return next()
    const send = (ours: AbortSignal): Stream => {
      const signal = request.signal ? AbortSignal.any([request.signal, ours]) : ours
      const copy = Object.freeze({ ...request, signal })
      return this.stream(request.purpose === undefined ? llmModule.markAgentLoopRequest(copy) : copy)
    }
    return {
      // The host drops a stream unread when Stop comes first, so nothing opens before this.
      [Symbol.asyncIterator]() {
        const relay = new Relay(sessionId, request.purpose === undefined, send)
        guarded(() => watcher.opened(relay))
        return relay
      },
    }
  }

  // A listener ahead of ours would see both the request and its copy, and plugins can load at any time. Cordis
  // announces a dispatch in the tick in which it reads the listeners, so none can come in between.
  let stopListening = ctx.on('llm/stream', intercept, IN_FRONT)
  let stopWaiting: (() => void) | undefined
  function moveToFront(): void {
    stopListening()
    stopListening = ctx.on('llm/stream', intercept, IN_FRONT)
    stopWaiting?.()
    stopWaiting = undefined
  }
  // Each token is a dispatch too, so we hear of them only from a new listener until the next request.
  function waitForRequest(): void {
    stopWaiting ??= ctx.on('internal/dispatch', (_mode, name) => {
      if (name === 'llm/stream') guarded(moveToFront)
    })
  }
  ctx.on('internal/listener', (name) => void (name === 'llm/stream' && guarded(waitForRequest)), OF_EVERY_SCOPE)

  const on = ctx.on.bind(ctx) as OnWaterfall
  on<{ agent: { id: string } }>(
    'agent/pre-step',
    ({ agent }, next) => {
      guarded(() => {
        // A request that was abandoned unclosed must not pass for this step's.
        openRequests.delete(agent.id)
        watcher.stepBegins(agent.id)
      })
      return next()
    },
    IN_FRONT,
  )
  for (const request of openRequests.values()) guarded(() => watcher.opened(request))
}
