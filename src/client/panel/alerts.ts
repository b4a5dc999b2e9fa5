/** Browser notifications for sessions that come to need the person. They hold a title and our own words, and no more. */
import type { Row } from '../../surfaces/overview.ts'
import { describeStatus } from '../../words/sentences.ts'
import type { Sessions } from '../sessions.ts'
import { recall, remember } from '../remembered.ts'
import { inOneLine, readerOf } from '../sentences.ts'
import { Store } from '../store.ts'
import type { Translate } from '../words/en.ts'
import { type Feed, needingYou } from './feed.ts'
import { titleOfRow } from './rows.ts'

/** Browsers have notifications and locks only on HTTPS and on localhost. */
export type AlertsMode = 'on' | 'off' | 'blocked' | 'unavailable'

/** The overview's first page. Older stops, which the person has asked to see, are no news. */
const MOST_WATCHED = 100
/** More than are watched, so that a stop which is still there is never forgotten. */
const MOST_REMEMBERED = 500
const MOST_AT_ONCE = 3

const alertKey = ({ status, stop }: Row): string => `${status.sessionId}/${stop}`

function currentMode(): AlertsMode {
  if (typeof Notification === 'undefined' || !('locks' in navigator)) return 'unavailable'
  if (Notification.permission === 'denied') return 'blocked'
  return Notification.permission === 'granted' && recall('alerts') ? 'on' : 'off'
}

/** Gives those that no tab had seen. Where that cannot be remembered it gives none, or each poll would repeat them. */
function markSeen(rows: Row[]): Row[] {
  const seen = recall('alerted').split('\n')
  const fresh = rows.filter((row) => !seen.includes(alertKey(row)))
  if (fresh.length === 0) return []
  const present = rows.map(alertKey)
  const names = [...seen.filter((name) => !present.includes(name)), ...present]
  return remember('alerted', names.slice(-MOST_REMEMBERED).join('\n')) ? fresh : []
}

export class Alerts extends Store<{ mode: AlertsMode }> {
  readonly #feed: Feed
  readonly #sessions: Sessions
  #resign: AbortController | undefined
  #isOnDuty = false

  constructor(feed: Feed, sessions: Sessions) {
    super({ mode: 'off' })
    this.#feed = feed
    this.#sessions = sessions
  }

  /** Returns the way to stop. */
  start(): () => void {
    const stopped = new AbortController()
    window.addEventListener('storage', () => this.#follow(), { signal: stopped.signal })
    const unsubscribe = this.#feed.subscribe(() => this.#announce())
    this.#follow()
    return () => {
      stopped.abort()
      unsubscribe()
      this.#resign?.abort()
    }
  }

  /** Only ever from a press, since it may ask for permission. */
  async toggle(): Promise<void> {
    const wanted = this.snapshot().mode !== 'on' && (await Notification.requestPermission()) === 'granted'
    // The person is looking at these.
    if (wanted) markSeen(this.#stops())
    remember('alerts', wanted ? 'on' : '')
    this.#follow()
  }

  #stops(): Row[] {
    return needingYou(this.#feed.snapshot().groups)?.rows.slice(0, MOST_WATCHED) ?? []
  }

  #follow(): void {
    const mode = currentMode()
    if (mode === this.snapshot().mode) return
    this.update({ mode })
    this.#resign?.abort()
    this.#resign = mode === 'on' ? this.#applyForDuty() : undefined
  }

  /** One tab at a time announces, and it alone polls while hidden. The lock passes on when that tab closes. */
  #applyForDuty(): AbortController {
    const resign = new AbortController()
    const { signal } = resign
    const serve = async (): Promise<void> => {
      if (signal.aborted) return
      this.#isOnDuty = true
      const letGo = this.#feed.demand('alerts')
      await new Promise((resolve) => signal.addEventListener('abort', resolve))
      this.#isOnDuty = false
      letGo()
    }
    // It rejects when this tab resigns before its turn.
    navigator.locks.request('dsh-autoresume.alerts', { signal }, serve).catch(() => undefined)
    return resign
  }

  #announce(): void {
    this.#follow()
    const { t } = this.#feed
    if (!t || this.snapshot().mode !== 'on') return
    const watched = !document.hidden && document.hasFocus() ? this.#sessions.current() : undefined
    markSeen(this.#stops().filter(({ status }) => status.sessionId === watched))
    if (!this.#isOnDuty) return
    const fresh = markSeen(this.#stops())
    if (fresh.length <= MOST_AT_ONCE) return fresh.forEach((row) => this.#raiseFor(t, row))
    const titles = fresh.map((row) => titleOfRow(t, row, this.#sessions))
    this.#raise(t('alert.many', { count: fresh.length }), { body: titles.join('\n') })
  }

  #raiseFor(t: Translate, row: Row): void {
    const body = inOneLine(t, describeStatus(t, row.status, readerOf(t, Date.now(), 'lasting')))
    const title = t('alert.one', { title: titleOfRow(t, row, this.#sessions) })
    this.#raise(title, { body, tag: alertKey(row) }, row.status.sessionId)
  }

  #raise(title: string, options: NotificationOptions, sessionId?: string): void {
    try {
      const notification = new Notification(title, options)
      notification.addEventListener('click', () => {
        window.focus()
        if (sessionId) this.#sessions.open(sessionId)
        notification.close()
      })
    } catch (error) {
      // Chrome on Android grants the permission, and then takes them only from a service worker.
      console.warn('[dsh-autoresume] a notification could not be shown', error)
    }
  }
}
