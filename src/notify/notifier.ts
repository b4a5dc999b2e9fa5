/** Turns changes of the index into letters. It remembers no event: what is news follows from an entry and its note. */
import type { Entry } from '../core/entry.ts'
import { optionsOn } from '../core/on-since.ts'
import { NOTIFY_EVENTS, type NotifyEvent } from '../config/notify-targets.ts'
import { SECOND } from '../core/settings.ts'
import { fileNameOf } from '../own-state/notes.ts'
import type { Item, Letter } from '../own-state/outbox.ts'
import { orIfUnknown } from '../own-state/records.ts'
import type { Env } from '../recovery/env.ts'
import type { Recovery } from '../recovery/recovery.ts'
import { detach, withDeadline } from '../runtime/tasks.ts'
import { SAY, type Say } from '../words/server.ts'
import type { Message } from './channels/index.ts'
import { itemOf, messageOf } from './compose.ts'
import { Courier } from './courier.ts'
import { isAboutStop, type News, newsOf } from './news.ts'

type Source = Pick<Recovery, 'index' | 'indexed' | 'relistStored'>

/** Sessions whose news falls due within this time of each other share a message. */
const GATHER_MS = 3 * SECOND
/** A stop from before the boot may be over as soon as its provider has been probed. */
const BOOT_GRACE_MS = 10 * SECOND

const LAST_SEND_MS = 30 * SECOND

const OWN_STATE = 'own-state'

/** News with the same cause shares a message. */
function causeOf({ status: { code, failureClass, fallback } }: Entry, { event }: News, { reason, next }: Item): string {
  if (isAboutStop(event)) return [event, code, failureClass, reason].join()
  return event === 'switched' ? [event, fallback?.model, fallback?.cause, !next].join() : event
}

export class Notifier {
  readonly couriers: Courier[]
  readonly #env: Env
  readonly #recovery: Source
  readonly #events: NotifyEvent[]
  /** A boot, or a change of settings. Neither gives a person who is needed their time anew. */
  readonly #startedAt: number
  /** When each session that has news is next looked at. */
  readonly #dueAt = new Map<string, number>()
  /** For each session that needs a person, its stop and when they have had their time. */
  readonly #needed = new Map<string, { stop?: string; at: number }>()
  /** Own state cannot remember that it was unreadable. */
  readonly #toldOfOwnState = new Set<string>()
  #onSince: Record<string, number> | undefined
  #timer: { at: number; cancel: () => void } | undefined

  constructor(env: Env, recovery: Source) {
    const { to } = env.settings.notify
    this.#env = env
    this.#recovery = recovery
    this.#startedAt = env.clock.now()
    this.couriers = to.map((target, place) => new Courier(env, target, place, (letter) => this.#render(letter)))
    this.#events = NOTIFY_EVENTS.filter((event) => to.some(({ events }) => events.includes(event)))
    if (env.settings.dryRun) return
    if (to.length > 0) recovery.index.onChange((id) => this.#look(id))
    this.#takeUpLetters()
  }

  get say(): Say {
    return SAY[this.#env.settings.notify.language ?? this.#env.notes.language()]
  }

  /** For a process that is about to exit. Each letter gets one try, and the next process takes up those that fail. */
  async sendNow(): Promise<void> {
    this.#timer?.cancel()
    this.#post()
    await withDeadline(this.#env, LAST_SEND_MS, () => Promise.all(this.couriers.map((courier) => courier.whenTried())))
  }

  /** Those that a reload, or the end of a process, left unsent. Another host can end at any time, so it looks again. */
  #takeUpLetters(ownToo = true): void {
    const { outbox, owners, host, later, clock, settings } = this.#env
    const letters = orIfUnknown(() => outbox.all().filter(({ profile }) => profile === host.profile), undefined)
    if (!letters) return later(() => this.#takeUpLetters(ownToo))
    detach(this.#env, 'unsent notifications could not be taken up', async () => {
      try {
        for (const letter of letters)
          if (letter.process === owners.process ? ownToo : !(await owners.isAlive(letter.process)))
            await this.#takeUp(letter)
      } finally {
        if (settings.liveWatch && this.couriers.length > 0)
          clock.after(settings.pollIntervalMs, () => this.#takeUpLetters(false))
      }
    })
  }

  async #takeUp(letter: Letter): Promise<void> {
    const courier = this.couriers.find(({ key }) => key === letter.target)
    const ids = courier ? letter.items.map(({ id }) => id) : []
    await this.#recovery.indexed(ids)
    // Their entries may still say that the host which has died has them.
    await this.#recovery.relistStored(ids)
    if (courier) courier.take({ ...letter, process: this.#env.owners.process })
    else this.#withdraw(letter)
  }

  /** Its target is out of the config. One that has taken its place, as when an address was corrected, is told instead. */
  #withdraw(letter: Letter): void {
    this.#env.outbox.remove(letter)
    for (const item of isAboutStop(letter.event) ? letter.items : []) this.#untell(letter.event, item)
  }

  #neededAt({ status: { sessionId: id, standing }, stop, at }: Entry): number {
    const { clock, settings, host } = this.#env
    // Nobody sits at a headless run.
    const [now, afterMs] = [clock.now(), host.isHeadless() ? 0 : settings.notify.afterMs]
    const known = this.#needed.get(id)
    const fresh = at < this.#startedAt ? Math.max(at + afterMs, now + Math.min(afterMs, BOOT_GRACE_MS)) : now + afterMs
    const neededAt = Math.min(known && known.stop === stop ? known.at : fresh, now + afterMs)
    if (standing === 'needs-you') this.#needed.set(id, { stop, at: neededAt })
    else this.#needed.delete(id)
    return neededAt
  }

  /** Gives nothing where own state cannot tell what has been told. */
  #newsOf(entry: Entry): News[] | undefined {
    const { notes, clock, settings, host } = this.#env
    const [now, neededAt] = [clock.now(), this.#neededAt(entry)]
    const { sessionId: session, code } = entry.status
    if (code === OWN_STATE && entry.stop === OWN_STATE) {
      const told = this.#toldOfOwnState.has(session) ? { 'needs-you': OWN_STATE } : undefined
      return newsOf(entry, this.#events, { note: { session, told }, now, onSince: 0, endingsSince: 0, neededAt })
    }
    return orIfUnknown(() => {
      const note = notes.session(session)
      this.#onSince ??= notes.onSince(host.profile, optionsOn(settings), now)
      const { notify: onSince = now, endings = now } = this.#onSince
      // A time in the future is from before the clock was set back.
      const endingsSince = endings <= now ? endings : 0
      const isOthers = !!note.ran && note.ran.profile !== host.profile
      return isOthers ? [] : newsOf(entry, this.#events, { note, now, onSince, endingsSince, neededAt })
    }, undefined)
  }

  #look(id: string): void {
    const { clock } = this.#env
    const entry = this.#recovery.index.get(id)
    if (!entry) this.#needed.delete(id)
    const times = entry ? (this.#newsOf(entry)?.map(({ dueAt }) => dueAt) ?? [0]) : []
    if (times.length === 0) return void this.#dueAt.delete(id)
    const dueAt = Math.max(Math.min(...times), clock.now())
    this.#dueAt.set(id, Math.min(...times))
    if (this.#timer && this.#timer.at <= dueAt) return
    this.#timer?.cancel()
    const post = (): void => detach(this.#env, 'notifications could not be made', () => this.#postIfStillTrue())
    this.#timer = { at: dueAt, cancel: clock.after(dueAt - clock.now() + GATHER_MS, post) }
  }

  async #postIfStillTrue(): Promise<void> {
    const now = this.#env.clock.now()
    await this.#recovery.relistStored([...this.#dueAt].flatMap(([id, dueAt]) => (dueAt <= now ? id : [])))
    if (!this.#env.signal.aborted) this.#post()
  }

  #post(): void {
    const { clock, settings } = this.#env
    const now = clock.now()
    const ids = [...this.#dueAt.keys()]
    const byCause = new Map<string, { event: NotifyEvent; items: Item[] }>()
    for (const entry of ids.flatMap((id) => this.#recovery.index.get(id) ?? [])) {
      for (const news of this.#newsOf(entry)?.filter(({ dueAt }) => dueAt <= now) ?? []) {
        const item = itemOf(this.say, entry, news, { now, includeText: settings.notify.includeText })
        const key = causeOf(entry, news, item)
        byCause.set(key, { event: news.event, items: [...(byCause.get(key)?.items ?? []), item] })
      }
    }
    this.#timer = undefined
    // A job can finish while earlier news of it is being gathered. Its end is still the last word.
    const letters = [...byCause.values()].sort(
      (a, b) => Number(a.event === 'finished') - Number(b.event === 'finished'),
    )
    for (const { event, items } of letters) this.#hand(event, items)
    for (const id of ids) this.#look(id)
  }

  /** The letters are saved before the notes, so a kill in between loses no message. */
  #hand(event: NotifyEvent, items: Item[]): void {
    const { clock, host, owners } = this.#env
    const id = fileNameOf(JSON.stringify([event, items.map((item) => [item.id, item.key])]))
    const letter = {
      id,
      event,
      at: clock.now(),
      items,
      profile: host.profile,
      process: owners.process,
      tries: 0,
      nextAt: 0,
    }
    for (const courier of this.couriers)
      if (courier.target.events.includes(event)) courier.take({ ...letter, target: courier.key })
    for (const { id, key } of items) {
      if (key === OWN_STATE) this.#toldOfOwnState.add(id)
      else this.#setTold(id, event, key)
    }
  }

  #setTold(id: string, event: NotifyEvent, key: string | undefined): void {
    const { notes } = this.#env
    const others = Object.entries(orIfUnknown(() => notes.session(id).told, undefined) ?? {}).filter(
      ([name]) => name !== event,
    )
    notes.update(id, { told: Object.fromEntries(key === undefined ? others : [...others, [event, key]]) })
  }

  /** So that a stop which only seemed to be over, as during a retry, is still told. */
  #untell(event: NotifyEvent, { id, key }: Item): void {
    if (orIfUnknown(() => this.#env.notes.session(id).told?.[event], undefined) === key)
      this.#setTold(id, event, undefined)
    this.#look(id)
  }

  /** Its stop is over. Or a kill came between the letter and the note, so that it is told anew, and to every target. */
  #isVoid(event: NotifyEvent, { id, key }: Item): boolean {
    const entry = this.#recovery.index.get(id)
    if (isAboutStop(event) && entry?.stop !== key) return true
    return !!entry && !!this.#newsOf(entry)?.some((news) => news.event === event && news.key === key)
  }

  #render(letter: Letter): Message | undefined {
    const dropped = letter.items.filter((item) => this.#isVoid(letter.event, item))
    const items = letter.items.filter((item) => !dropped.includes(item))
    letter.items = items
    for (const item of dropped) this.#untell(letter.event, item)
    return items.length > 0 ? messageOf(this.say, letter, this.#env.settings.notify.linkBase) : undefined
  }
}
