/** Every session's last status, as the loop wrote it. The commands, the panel and the notifier read this and no log. */
import { type Entry, projectOf } from '../core/entry.ts'
import { NO_RESCUES } from '../core/job/job.ts'
import { horizonMs, HOUR, MINUTE } from '../core/settings.ts'
import type { Standing } from '../core/reasons.ts'
import { bareStatus, type Status } from '../core/status.ts'
import type { SessionHeader } from '../log/events.ts'
import type { Env } from './env.ts'
import type { LiveView } from './gather/live-view.ts'

export const GROUPS = ['needs-you', 'waiting', 'running', 'finished'] as const satisfies Standing[]

export type Groups = Record<(typeof GROUPS)[number], Entry[]>

/** How long a session that needs nothing is listed. */
const LATELY_MS = 24 * HOUR
const QUIET_MS = 3 * MINUTE

const needsPerson = ({ status }: Entry): boolean => status.standing === 'needs-you'

export class StatusIndex {
  /** Set once the loop runs. It changes with every probe, so no entry holds it. */
  nextCheckAt: (id: string) => number | undefined = () => undefined
  readonly #entries = new Map<string, Entry>()
  readonly #listeners: ((id: string) => void)[] = []
  readonly #env: Env
  readonly #view: LiveView

  constructor(env: Env, view: LiveView) {
    this.#env = env
    this.#view = view
  }

  onChange(listener: (id: string) => void): void {
    this.#listeners.push(listener)
  }

  write(entry: Entry, isWhole = true): void {
    const { sessionId } = entry.status
    const before = this.#entries.get(sessionId)
    // What could not be read says nothing new. The first entry of a process clears a mark that has gone stale.
    const isChange = before ? needsPerson(before) !== needsPerson(entry) : isWhole
    if (isChange && !entry.isTaken && entry.status.state !== 'unreadable') {
      this.#env.notes.update(sessionId, { needsPerson: needsPerson(entry) || undefined })
    }
    this.#entries.set(sessionId, entry)
    for (const listener of this.#listeners) listener(sessionId)
  }

  /** For a session whose log could not be read, or was not read whole. */
  writeBare(status: Status, known: Partial<Entry> = {}): void {
    const before = this.#entries.get(status.sessionId)
    const stop = status.standing === 'needs-you' ? status.code : undefined
    const at = before?.stop === stop ? before?.at : undefined
    this.write(
      { title: before?.title, at: at ?? this.#env.clock.now(), rescues: NO_RESCUES, stop, ...known, status },
      false,
    )
  }

  writeFinished(header: SessionHeader, at: number, title: string | undefined): void {
    this.writeBare(bareStatus(header.id, 'completed', { code: 'completed' }), { at, title, project: projectOf(header) })
  }

  drop(id: string): void {
    if (this.#entries.delete(id)) for (const listener of this.#listeners) listener(id)
  }

  /** No event says that a session was archived. */
  get(id: string): Entry | undefined {
    const entry = this.#entries.get(id)
    if (!entry || !this.#env.host.isArchived(id)) return entry && { ...entry, status: this.upToDate(entry.status) }
    return { ...entry, stop: undefined, status: bareStatus(id, entry.status.state, { code: 'archived' }) }
  }

  /** Adds what changes with no new plan. */
  upToDate(status: Status): Status {
    const { host, clock } = this.#env
    const checkAt = status.action === 'none' ? undefined : this.nextCheckAt(status.sessionId)
    if (checkAt !== undefined) return { ...status, checkAt }
    const session = status.code === 'running' ? host.live(status.sessionId) : undefined
    const quietSince = session && this.#view.lastOutputAt(session)
    const minutes = Math.floor((clock.now() - (quietSince ?? Infinity)) / MINUTE)
    if (minutes * MINUTE < QUIET_MS) return status
    return { ...status, quietSince, reason: `${status.reason}, with no output for ${minutes} min` }
  }

  /** Each group has its newest first. */
  groups(): Groups {
    const groups: Groups = { 'needs-you': [], waiting: [], running: [], finished: [] }
    this.forgetOld()
    for (const id of this.#entries.keys()) {
      const entry = this.get(id)
      if (entry && entry.status.standing !== 'left-alone') groups[entry.status.standing].push(entry)
    }
    for (const entries of Object.values(groups)) entries.sort((a, b) => b.at - a.at)
    return groups
  }

  forgetOld(): void {
    const { clock, notes, settings } = this.#env
    for (const [id, { status, at }] of this.#entries) {
      const age = clock.now() - at
      if (age <= LATELY_MS || (status.standing !== 'finished' && status.standing !== 'left-alone')) continue
      this.drop(id)
      // Or each boot would read this log again. One with no ending may have gone on in another host.
      if (status.ending && age > horizonMs(settings)) notes.update(id, { eventful: undefined })
    }
  }
}
