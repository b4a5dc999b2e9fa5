/** One session as this tab knows it. The button and the strip share it, so that they share one poll and one click. */
import type { ReasonCode } from '../core/reasons.ts'
import type { PolledStatus } from '../surfaces/browser.ts'
import type { TurnView } from '../surfaces/projection.ts'
import { en } from '../words/en.ts'
import { zh } from '../words/zh.ts'
import { type Answer, outlookOf } from './outlook.ts'

export type Word = 'now' | 'cancel' | 'back'

export interface Server {
  /** `null` when the server could not tell in time, and `no-remote` when nothing serves the call. */
  status(sessionId: string): Promise<PolledStatus | null | 'no-remote'>
  /** Gives the text of a refusal. */
  command(sessionId: string, word: Word): Promise<string | undefined>
}

/** Why a click did not do what it says. With `unchecked` and `barred` no command was run. */
export type Refusal =
  | { kind: 'refused' | 'failed'; text: string }
  | { kind: 'too-late' | 'unchecked' }
  | { kind: 'barred'; code: ReasonCode }

/** The answer to a command of ours that the person typed. */
export interface Reply {
  text: string
  isError: boolean
}

export interface Snapshot {
  /** The revision of the view that the answer belongs to. */
  revision?: string
  /** `null` when the server gave none, and missing until it has been asked. */
  answer?: Answer | null
  refusal?: Refusal
  reply?: Reply
  busy?: boolean
}

/** The host says that a turn is over just before it pushes the ending, and until then the turn looks cut off. */
const FIRST_POLL_MS = 200
const POLL_MS = 2000
const SLOW_POLL_MS = 10_000
/** The time that a poll takes must not make the countdown jump. */
const SAME_DEADLINE_MS = 1000
/** The server answers in the language of the page that spoke to it last. */
const TOO_LATE_WORDS = [en, zh].map((words) => words['too-late'])

function toAnswer({ inMs, ...status }: PolledStatus, known: number | undefined): Answer {
  if (inMs === undefined) return status
  const dueAt = Date.now() + inMs
  return { ...status, dueAt: known !== undefined && Math.abs(dueAt - known) < SAME_DEADLINE_MS ? known : dueAt }
}

/** Slow when the plugin has stopped trying, and ever slower while the server gives no answer. */
function pauseAfter(status: PolledStatus | null, misses: number): number {
  if (!status) return Math.min(POLL_MS * misses, SLOW_POLL_MS)
  const { strip, final } = outlookOf(status.code)
  return status.action === 'none' && (strip || final) ? SLOW_POLL_MS : POLL_MS
}

export class Watch {
  readonly #listeners = new Set<() => void>()
  readonly #server: Server
  readonly #sessionId: string
  #snapshot: Snapshot = {}
  #followers = 0
  #remoteSeen = false
  #stopPolling: (() => void) | undefined
  #lookAgain: (() => void) | undefined

  constructor(server: Server, sessionId: string) {
    this.#server = server
    this.#sessionId = sessionId
  }

  readonly snapshot = (): Snapshot => this.#snapshot

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  /** Keeps the answer fresh for this view, until the last follower lets go. */
  follow({ revision, ask, switched }: Pick<TurnView, 'revision' | 'ask' | 'switched'>): () => void {
    if (this.#followers++ === 0 || revision !== this.#snapshot.revision) {
      // A Cancel comes too late just as the view changes, so word of that outlasts the view.
      const { refusal } = this.#snapshot
      this.#update({ revision, answer: undefined, refusal: refusal?.kind === 'too-late' ? refusal : undefined })
      this.#lookAgain = () => {
        this.#stopPolling?.()
        this.#stopPolling = ask === 'never' ? undefined : this.#poll(ask, switched)
      }
      this.#lookAgain()
    }
    return () => {
      if (--this.#followers > 0) return
      this.#stopPolling?.()
      this.#lookAgain = undefined
      this.#update({ revision: undefined })
    }
  }

  async run(word: Word): Promise<void> {
    if (this.#snapshot.busy) return
    this.#update({ busy: true, refusal: undefined })
    const refusal = (await this.#whyNotRun()) ?? (await this.#command(word))
    this.#update({ busy: false, refusal })
    // It leaves no trace in the view.
    if (word === 'back' && !refusal) this.#lookAgain?.()
  }

  showReply(reply: Reply | undefined): void {
    this.#update({ reply })
  }

  dismiss(): void {
    this.#update({ refusal: undefined, reply: undefined })
  }

  turnEnded(): void {
    if (this.#snapshot.refusal?.kind === 'too-late') this.#update({ refusal: undefined })
  }

  /** The host logs a command before the plugin sees it, so only the page can keep it from a log that is gone. */
  async #whyNotRun(): Promise<Refusal | undefined> {
    const status = await this.#status()
    if (status === 'no-remote') return undefined
    if (!status) return { kind: 'unchecked' }
    if (!outlookOf(status.code).untouchable) return undefined
    this.#update({ answer: toAnswer(status, undefined) })
    return { kind: 'barred', code: status.code }
  }

  async #command(word: Word): Promise<Refusal | undefined> {
    try {
      const text = await this.#server.command(this.#sessionId, word)
      if (text === undefined) return undefined
      return TOO_LATE_WORDS.some((words) => text.startsWith(words)) ? { kind: 'too-late' } : { kind: 'refused', text }
    } catch (error) {
      return { kind: 'failed', text: error instanceof Error ? error.message : String(error) }
    }
  }

  /** A Remote that has answered before is only away, as during a config reload. */
  async #status(): ReturnType<Server['status']> {
    try {
      const status = await this.#server.status(this.#sessionId)
      if (status === 'no-remote') return this.#remoteSeen ? null : status
      this.#remoteSeen = true
      return status
    } catch {
      return null
    }
  }

  /** One short request at a time, and none from a hidden tab. Returns the way to stop. */
  #poll(ask: 'once' | 'repeatedly', switched = false): () => void {
    const stopped = new AbortController()
    let timer: ReturnType<typeof setTimeout>
    let misses = 0
    const look = async (): Promise<void> => {
      if (document.hidden) {
        return document.addEventListener('visibilitychange', () => void look(), { once: true, signal: stopped.signal })
      }
      const given = await this.#status()
      if (stopped.signal.aborted) return
      const status = given === 'no-remote' ? null : given
      this.#update({ answer: status ? toAnswer(status, this.#snapshot.answer?.dueAt) : null })
      misses = status ? 0 : misses + 1
      const turnMayChange = ask === 'repeatedly' && !(status && outlookOf(status.code).final)
      // No event says that a session's own model is back.
      const mayBeAway = switched && (given === null || !!status?.fallback)
      if (turnMayChange || mayBeAway) timer = setTimeout(() => void look(), pauseAfter(status, misses))
    }
    timer = setTimeout(() => void look(), FIRST_POLL_MS)
    return () => {
      stopped.abort()
      clearTimeout(timer)
    }
  }

  #update(changes: Snapshot): void {
    this.#snapshot = { ...this.#snapshot, ...changes }
    this.#listeners.forEach((listener) => listener())
  }
}

export function sharedWatches(server: Server): (sessionId: string) => Watch {
  const watches = new Map<string, Watch>()
  return (sessionId) => {
    const watch = watches.get(sessionId) ?? new Watch(server, sessionId)
    watches.set(sessionId, watch)
    return watch
  }
}
