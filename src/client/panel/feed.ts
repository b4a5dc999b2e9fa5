/** The overview of all sessions as this tab knows it. Asking loads no session, and reads logs only for an open panel. */
import type { Overview, Pages } from '../../surfaces/overview.ts'
import type { Language } from '../../words/translate.ts'
import { onPageClock, skewOf } from '../clock.ts'
import { recall, remember } from '../remembered.ts'
import { languageOf } from '../sentences.ts'
import { Store } from '../store.ts'
import type { Translate } from '../words/en.ts'

/** `null` while the boot scan runs. A language tells the server which one to answer commands in. */
export type AskOverview = (language: Language | null, pages?: Pages) => Promise<Overview | null | 'no-remote'>

export type Group = Overview['groups'][number]

export interface FeedState {
  /** The server has answered, if only that it is not ready. */
  served?: boolean
  /** The last that were given, on this browser's clock. */
  groups?: Group[]
  /** `isNews` until the person has dismissed it, or it has grown old. */
  restarted?: { sessionId: string; at: number; isNews: boolean }
  /** How often the person had asked for more rows when these groups were given. */
  extensions?: number
  trouble?: Overview['trouble']
  failing?: Overview['failing']
  unreachable?: boolean
}

const CLOSE_WATCH_MS = 2000
const POLL_MS = 10_000
const SLOWEST_POLL_MS = 60_000
/** Lets the server's loop see what the page has just seen, and makes one request of several reasons. */
const SOON_MS = 250
const RESTART_IS_NEWS_MS = 60 * 60_000

export const needingYou = (groups: Group[] | undefined): Group | undefined =>
  groups?.find(({ standing }) => standing === 'needs-you')

/** What needs the person, and is no session. */
export function warningsOf(t: Translate, { trouble, failing }: FeedState): string[] {
  const language = languageOf(t)
  return [trouble?.[language] ?? [], failing?.[language] ?? []].flat()
}

export class Feed extends Store<FeedState> {
  /** The page's words, once a control has been drawn. Nothing is asked before that. */
  t: Translate | undefined
  readonly #ask: AskOverview
  readonly #demands = new Set<'panel' | 'alerts'>()
  #pages: Pages = {}
  #extensions = 0
  #language: Language | undefined
  #isLanguageTold = false
  #isStopped = false
  #timer: ReturnType<typeof setTimeout> | undefined
  /** Only the answer to the latest request counts. */
  #round = 0
  #misses = 0
  #skew = 0
  #restartId = ''

  constructor(ask: AskOverview) {
    super({})
    this.#ask = ask
  }

  /** Returns the way to stop. */
  start(): () => void {
    const stopped = new AbortController()
    const { signal } = stopped
    window.addEventListener('focus', () => this.#tellLanguage(), { signal })
    document.addEventListener('visibilitychange', () => document.hidden || this.refresh(), { signal })
    return () => {
      stopped.abort()
      this.#isStopped = true
      clearTimeout(this.#timer)
    }
  }

  speak(t: Translate): void {
    const language = languageOf(t)
    this.t = t
    if (language === this.#language) return
    this.#language = language
    this.#tellLanguage()
  }

  /** An open panel is kept fresher, and alerts keep a hidden tab asking. Returns the way to let go. */
  demand(by: 'panel' | 'alerts'): () => void {
    if (by === 'panel') this.#pages = {}
    this.#demands.add(by)
    this.refresh(0)
    return () => this.#demands.delete(by)
  }

  showMore(standing: Group['standing']): void {
    this.#pages = { ...this.#pages, [standing]: (this.#pages[standing] ?? 1) + 1 }
    this.#extensions++
    this.refresh(0)
  }

  refresh(inMs = SOON_MS): void {
    clearTimeout(this.#timer)
    const round = ++this.#round
    if (this.#language && !this.#isStopped) this.#timer = setTimeout(() => void this.#look(round), inMs)
  }

  dismissRestart(): void {
    const { restarted } = this.snapshot()
    remember('restart-seen', this.#restartId)
    this.update({ restarted: restarted && { ...restarted, isNews: false } })
  }

  #tellLanguage(): void {
    this.#isLanguageTold = false
    this.refresh(0)
  }

  async #look(round: number): Promise<void> {
    if (document.hidden && !this.#demands.has('alerts')) return
    // Were it in every poll, two pages in different languages would keep overruling each other.
    const language = this.#isLanguageTold || document.hidden ? undefined : this.#language
    const pages = this.#demands.has('panel') ? this.#pages : undefined
    const answer = await this.#ask(language ?? null, pages).catch(() => 'unreachable' as const)
    if (round !== this.#round) return
    if (typeof answer === 'string') {
      this.update({ unreachable: true })
      return this.refresh(Math.min(CLOSE_WATCH_MS * ++this.#misses, this.#longestPauseMs()))
    }
    this.#misses = 0
    this.#isLanguageTold ||= !!language
    this.update({ served: true, unreachable: false, ...(answer && this.#read(answer)) })
    this.refresh(!answer || (this.#demands.has('panel') && !document.hidden) ? CLOSE_WATCH_MS : POLL_MS)
  }

  /** A host that has never answered probably has no such Remote. */
  #longestPauseMs(): number {
    return this.snapshot().served ? POLL_MS : SLOWEST_POLL_MS
  }

  #read({ now, groups, restarted, trouble, failing }: Overview): FeedState {
    const skew = (this.#skew = skewOf(now, this.#skew))
    const id = String(restarted?.at)
    const isSeen = id === recall('restart-seen') || (id === this.#restartId && !this.snapshot().restarted?.isNews)
    this.#restartId = id
    return {
      trouble,
      failing,
      extensions: this.#extensions,
      groups: groups.map((group) => ({
        ...group,
        rows: group.rows.map((row) => ({ ...row, at: row.at + skew, status: onPageClock(row.status, skew) })),
      })),
      restarted: restarted && {
        sessionId: restarted.sessionId,
        at: restarted.at + skew,
        isNews: !isSeen && now - restarted.at < RESTART_IS_NEWS_MS,
      },
    }
  }
}
