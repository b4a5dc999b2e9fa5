/** One session as this tab knows it. The button and the strip share it, so that they share one poll and one click. */
import type { ReasonCode } from '../core/reasons.ts'
import type { PolledStatus } from '../surfaces/browser.ts'
import type { PageStatus } from '../surfaces/overview.ts'
import type { TurnView } from '../surfaces/projection.ts'
import { en } from '../words/en.ts'
import { zh } from '../words/zh.ts'
import { onPageClock, skewOf } from './clock.ts'
import { type Answer, isTooLateToCancel, outlookOf } from './outlook.ts'
import { Store } from './store.ts'

export type Word = 'now' | 'cancel' | 'back'

export interface Server {
  /** `null` when the server could not tell in time, and `no-remote` when nothing serves the call. */
  status(sessionId: string): Promise<PolledStatus | null | 'no-remote'>
  /** Gives the text of a refusal. */
  command(sessionId: string, word: Word): Promise<string | undefined>
  /** Cancels without loading the session, and gives the new status. */
  dismiss(sessionId: string): Promise<PageStatus>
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
  /** The last that the server gave: `null` when it has given none, and missing until it has been asked. */
  answer?: Answer | null
  unreachable?: boolean
  refusal?: Refusal
  reply?: Reply
  busy?: boolean
}

/** The host says that a turn is over just before it pushes the ending, and until then the turn looks cut off. */
const FIRST_POLL_MS = 200
const POLL_MS = 2000
const SLOW_POLL_MS = 10_000
/** A server that is there can miss a poll or two, as during a config reload. */
const MISSES_TO_MENTION = 3
/** The server answers in the language of the page that spoke to it last. */
const TOO_LATE_WORDS = [en, zh].map((words) => words['too-late'])

const failure = (error: unknown): Refusal => ({
  kind: 'failed',
  text: error instanceof Error ? error.message : String(error),
})

/** Drops a refusal that says only that the host did not answer. */
const unlessLost = (refusal: Refusal | undefined): Refusal | undefined =>
  refusal?.kind === 'unchecked' || refusal?.kind === 'failed' ? undefined : refusal

/** Slow when the plugin has stopped trying, and ever slower while the server gives no answer. */
function pauseAfter(status: PolledStatus | null, misses: number): number {
  if (!status) return Math.min(POLL_MS * misses, SLOW_POLL_MS)
  const { strip, final } = outlookOf(status.code)
  return status.action === 'none' && (strip || final) ? SLOW_POLL_MS : POLL_MS
}

export class Watch extends Store<Snapshot> {
  readonly #server: Server
  readonly #sessionId: string
  #skew = 0
  #followers = 0
  #remoteSeen = false
  #stopPolling: (() => void) | undefined
  #lookAgain: (() => void) | undefined

  constructor(server: Server, sessionId: string) {
    super({})
    this.#server = server
    this.#sessionId = sessionId
  }

  /** Keeps the answer fresh for this view, until the last follower lets go. */
  follow({ revision, ask, switched }: Pick<TurnView, 'revision' | 'ask' | 'switched'>): () => void {
    if (this.#followers++ === 0 || revision !== this.snapshot().revision) {
      // A Cancel comes too late just as the view changes, so word of that outlasts the view.
      const { refusal } = this.snapshot()
      const kept = refusal?.kind === 'too-late' ? refusal : undefined
      this.update({ revision, answer: undefined, unreachable: undefined, refusal: kept })
      this.#lookAgain = () => {
        this.#stopPolling?.()
        this.#stopPolling = ask === 'never' ? undefined : this.#poll(ask, switched !== undefined)
      }
      this.#lookAgain()
    }
    return () => {
      if (--this.#followers > 0) return
      this.#stopPolling?.()
      this.#lookAgain = undefined
      this.update({ revision: undefined })
    }
  }

  async run(word: Word): Promise<Refusal | undefined> {
    if (this.snapshot().busy) return undefined
    this.update({ busy: true, refusal: undefined })
    const refusal = (await this.#whyNotRun(word)) ?? (await this.#command(word))
    this.update({ busy: false, refusal })
    // Not every command leaves a trace in the view.
    if (!refusal) this.lookAgain()
    return refusal
  }

  lookAgain(): void {
    this.#lookAgain?.()
  }

  /** Cancels or dismisses from outside the session. It writes nothing to the log, so it needs no check. */
  async takeOffList(): Promise<Refusal | undefined> {
    try {
      const status = await this.#server.dismiss(this.#sessionId)
      this.#lookAgain?.()
      if (isTooLateToCancel(status)) return { kind: 'too-late' }
      return status.standing === 'needs-you' ? { kind: 'barred', code: status.code } : undefined
    } catch (error) {
      return failure(error)
    }
  }

  /** What was said of the host that has gone is no longer so. */
  reconnected(): void {
    this.update({ reply: undefined, refusal: unlessLost(this.snapshot().refusal) })
    if (this.snapshot().unreachable) this.#lookAgain?.()
  }

  showReply(reply: Reply): void {
    this.update({ reply })
  }

  dismiss(): void {
    this.update({ refusal: undefined, reply: undefined })
  }

  turnEnded(): void {
    if (this.snapshot().refusal?.kind === 'too-late') this.update({ refusal: undefined })
  }

  /** The host logs a command before the plugin sees it, so only the page can keep it from a log that is gone, or a later turn. */
  async #whyNotRun(word: Word): Promise<Refusal | undefined> {
    const status = await this.#status()
    if (status === 'no-remote') return undefined
    if (!status || status === 'unreachable') return { kind: 'unchecked' }
    if (word === 'cancel' && isTooLateToCancel(status)) return { kind: 'too-late' }
    if (!outlookOf(status.code).untouchable) return undefined
    this.update({ answer: this.#toAnswer(status) })
    return { kind: 'barred', code: status.code }
  }

  async #command(word: Word): Promise<Refusal | undefined> {
    try {
      const text = await this.#server.command(this.#sessionId, word)
      if (text === undefined) return undefined
      return TOO_LATE_WORDS.some((words) => text.startsWith(words)) ? { kind: 'too-late' } : { kind: 'refused', text }
    } catch (error) {
      return failure(error)
    }
  }

  /** A Remote that has answered before is only away, as during a config reload. */
  async #status(): Promise<PolledStatus | null | 'no-remote' | 'unreachable'> {
    try {
      const status = await this.#server.status(this.#sessionId)
      if (status === 'no-remote') return this.#remoteSeen ? null : status
      this.#remoteSeen = true
      return status
    } catch {
      return 'unreachable'
    }
  }

  #toAnswer(status: PolledStatus): Answer {
    this.#skew = skewOf(status.now, this.#skew)
    return onPageClock(status, this.#skew)
  }

  /** A miss leaves the last answer standing, since the plan has not changed for all that we know. */
  #take(status: PolledStatus | null, unreachable: boolean): void {
    const { answer = null, refusal, unreachable: wasAway } = this.snapshot()
    if (!status) return this.update({ answer, unreachable: unreachable || wasAway })
    this.update({
      answer: this.#toAnswer(status),
      unreachable: false,
      refusal: wasAway ? unlessLost(refusal) : refusal,
    })
  }

  /** One short request at a time, and none from a hidden tab. Returns the way to stop. */
  #poll(ask: 'once' | 'repeatedly', switched: boolean): () => void {
    const stopped = new AbortController()
    let timer: ReturnType<typeof setTimeout>
    let misses = 0
    let looks = 0
    const look = async (): Promise<void> => {
      if (document.hidden) {
        return document.addEventListener('visibilitychange', () => void look(), { once: true, signal: stopped.signal })
      }
      const given = await this.#status()
      if (stopped.signal.aborted) return
      const status = typeof given === 'string' ? null : given
      misses = status ? 0 : misses + 1
      this.#take(status, given === 'unreachable' || misses >= MISSES_TO_MENTION)
      const turnMayChange = ask === 'repeatedly' && !(status && outlookOf(status.code).final)
      // No event says that a session's own model is back.
      const mayBeAway = switched && (status ? !!status.fallback : given !== 'no-remote')
      // The server learns of a pick by being asked, so only its next answer has it.
      const pauseMs = looks++ === 0 && status?.fallback ? POLL_MS : pauseAfter(status, misses)
      if (turnMayChange || mayBeAway) timer = setTimeout(() => void look(), pauseMs)
    }
    timer = setTimeout(() => void look(), FIRST_POLL_MS)
    return () => {
      stopped.abort()
      clearTimeout(timer)
    }
  }
}

export class Watches {
  readonly #watches = new Map<string, Watch>()
  readonly #server: Server

  constructor(server: Server) {
    this.#server = server
  }

  readonly of = (sessionId: string): Watch => {
    const watch = this.#watches.get(sessionId) ?? new Watch(this.#server, sessionId)
    this.#watches.set(sessionId, watch)
    return watch
  }

  reconnected(): void {
    this.#watches.forEach((watch) => watch.reconnected())
  }
}
