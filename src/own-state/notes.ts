/** Notes on sessions and routes. Each has a file of its own, so two hosts never overwrite each other's. */
import { hash } from 'node:crypto'
import { z } from 'zod'
import { type SessionNote, sessionNoteSchema } from '../core/note.ts'
import { optionOf } from '../core/on-since.ts'
import { type RouteHealth, type RouteNote, routeNoteSchema } from '../core/route/health.ts'
import { HOUR } from '../core/settings.ts'
import { type Route, routeKey } from '../log/events.ts'
import { type Language, LANGUAGES } from '../words/translate.ts'
import { BufferedRecords, type Later, type Unsaved, whole } from './buffered.ts'
import type { Marks } from './marks.ts'
import { type OpenRecords, orIfUnknown } from './records.ts'
import { Refusals } from './refusals.ts'

/** A person may be away for weeks, and should find their dropped messages, their goal and their Stop as they left them. */
const KEEP_OWED_MS = 30 * 24 * HOUR

const installSchema = z.object({
  firstRunAt: z.number(),
  /** Of releases up to 1.5, for all profiles. Each takes its own `onSince` from it. */
  firstOn: z.record(z.string(), z.number()).optional(),
  language: z.enum(LANGUAGES).optional(),
  /** The restart that a session has asked a process for. */
  restart: z.object({ session: z.string(), process: z.string() }).optional(),
})

/** Since when each option of `core/on-since.ts` has been on in a profile. */
const optionsSchema = z.object({ onSince: z.record(z.string(), z.number()) })

type Install = z.output<typeof installSchema>

/** Ids may hold anything, and file names may not. */
export const fileNameOf = (key: string): string => hash('sha256', key).slice(0, 32)

const routeFile = (route: Route): string => fileNameOf(routeKey(route))

/** The note may call for work that the end of the log does not show. */
export const namesWork = (note: SessionNote): boolean =>
  !!(note.exit ?? note.dropped ?? note.goal ?? note.background ?? note.reminders ?? note.restart?.byTool)

const isKeptLong = (note: SessionNote): boolean =>
  namesWork(note) || !!note.needsPerson || !!note.aborted || note.cancelledTurn !== undefined

function unlessEmpty(fields: Partial<SessionNote>): SessionNote | undefined {
  const said = Object.values(fields).filter((value) => value !== undefined)
  return said.length > 1 ? sessionNoteSchema.parse(fields) : undefined
}

/** A read throws `OwnStateFault` where it cannot tell. A write never throws. */
export class Notes {
  readonly #install: BufferedRecords<Install>
  readonly #options: BufferedRecords<z.output<typeof optionsSchema>>
  readonly #sessions: BufferedRecords<SessionNote>
  readonly #routes: BufferedRecords<RouteNote>
  readonly #refusals: Refusals
  /** Sessions with a Stop or a cancel that neither their note nor a mark has. */
  readonly #atRisk = new Set<string>()

  constructor(open: OpenRecords, marks: Marks, later?: Later, unsaved?: Unsaved<SessionNote>) {
    this.#refusals = new Refusals(marks)
    this.#install = new BufferedRecords(open('.', installSchema), whole(installSchema), later)
    this.#options = new BufferedRecords(open('options', optionsSchema), whole(optionsSchema), later)
    this.#sessions = new BufferedRecords(open('sessions', sessionNoteSchema), unlessEmpty, later, unsaved)
    this.#routes = new BufferedRecords(open('routes', routeNoteSchema), whole(routeNoteSchema), later)
  }

  /** When the plugin first ran on this home, which is `now` if it never has. */
  firstRunAt(now: number): number {
    const known = this.#install.read('install')
    if (!known) this.#install.update('install', { firstRunAt: now })
    return known?.firstRunAt ?? now
  }

  /** Since when each of `names` has been on in a profile. It forgets any other, so that begins anew when it is next on. */
  onSince(profile: string, names: string[], now: number): Record<string, number> {
    const file = encodeURIComponent(profile)
    this.firstRunAt(now)
    const known = this.#options.read(file)?.onSince ?? this.#install.read('install')?.firstOn ?? {}
    // A time from a clock that was far ahead would keep an option off until then.
    const sinceOf = (time = now): number => (time < now + 24 * HOUR ? time : now)
    const kept = [...names, ...Object.keys(known).filter((dated) => names.includes(optionOf(dated)))]
    const onSince = Object.fromEntries(kept.map((name) => [name, sinceOf(known[name])]))
    this.#options.update(file, { onSince })
    return onSince
  }

  /** Each of `dated` then counts as always on, until its option is turned off. Gives false if the disk did not take it. */
  backdate(profile: string, dated: string[]): boolean {
    const file = encodeURIComponent(profile)
    const known = this.#options.read(file)?.onSince
    const isSaved = this.#options.update(file, {
      onSince: { ...known, ...Object.fromEntries(dated.map((name) => [name, 0])) },
    })
    // The person is told that nothing was saved, so no later try may save it.
    if (!isSaved) this.#options.update(file, { onSince: known })
    return isSaved
  }

  /** That of the last page that was open. */
  language(): Language {
    return orIfUnknown(() => this.#install.read('install')?.language, undefined) ?? 'en'
  }

  askedRestart(): Install['restart'] {
    return this.#install.read('install')?.restart
  }

  updateInstall(changes: Pick<Install, 'language' | 'restart'>): void {
    this.#install.update('install', changes)
  }

  session(id: string): SessionNote {
    const name = fileNameOf(id)
    return this.#withMarked(name, this.#sessions.read(name) ?? { session: id })
  }

  /** The changes that have not reached the disk. Unlike the note, they can always be told. */
  unsaved(id: string): Partial<SessionNote> | undefined {
    return this.#sessions.unsaved(fileNameOf(id))
  }

  /** Those that can be read. */
  sessions(): SessionNote[] {
    const read = (name: string): SessionNote | undefined => {
      const note = this.#sessions.read(name)
      return note && this.#withMarked(name, note)
    }
    return this.#sessions.names().flatMap((name) => orIfUnknown(() => read(name), undefined) ?? [])
  }

  /** Tells the sessions that may have a note, at the cost of one listing. */
  listed(): (id: string) => boolean {
    const names = orIfUnknown(() => new Set(this.#sessions.names()), undefined)
    return (id) => !names || (names.size > 0 && names.has(fileNameOf(id)))
  }

  /** Gives false while the note on the disk is not the one that this process has. */
  update(id: string, changes: Partial<SessionNote>): boolean {
    const name = fileNameOf(id)
    const saved = orIfUnknown(() => this.#sessions.saved(name) ?? {}, undefined)
    const marked = saved && orIfUnknown(() => this.#refusals.since(name, saved), undefined)
    const all = { ...marked, ...this.#sessions.unsaved(name), ...changes, session: id }
    const isSaved = this.#sessions.update(name, all)
    // A mark that could not be read must not be removed.
    if (this.#refusals.keep(name, all, isSaved ? all : saved, !!marked)) this.#atRisk.delete(id)
    else this.#atRisk.add(id)
    return isSaved
  }

  /** Whether a kill now would lose a Stop or a cancel. */
  isRefusalAtRisk(id: string): boolean {
    return this.#atRisk.has(id) && !!this.unsaved(id)
  }

  saveUnsaved(): void {
    this.#sessions.saveUnsaved()
  }

  /** All but a Stop and a cancel, which are left to age: a log that was only moved may be put back. */
  forget(id: string): void {
    const { aborted, cancelledTurn, ...rest } = this.session(id)
    const cleared = Object.fromEntries(Object.keys(rest).map((key) => [key, undefined]))
    this.update(id, { ...cleared, aborted, cancelledTurn })
  }

  route(route: Route): RouteNote | undefined {
    return this.#routes.read(routeFile(route))
  }

  saveRoute({ provider, model }: Route, health: RouteHealth): void {
    const { down, downAt, refusals, changedAt, answeredAt, recoveredAt } = health
    const note = { provider, model, down, downAt, refusals, changedAt, answeredAt, recoveredAt }
    this.#routes.update(routeFile(note), note)
  }

  /** Forgets what is older than `horizonMs`, unless its session is still in use. */
  prune(now: number, horizonMs: number, inUse: (id: string) => boolean): void {
    const expired = new Set(this.#sessions.olderThan(now - Math.max(horizonMs, KEEP_OWED_MS)))
    for (const name of this.#sessions.olderThan(now - horizonMs)) {
      const note = orIfUnknown(() => this.#sessions.read(name), undefined)
      // These hold however long a session lies idle.
      if (note?.fallback || note?.stays) continue
      if (note && !inUse(note.session) && (expired.has(name) || !isKeptLong(note))) this.#sessions.remove(name)
    }
    for (const name of this.#routes.olderThan(now - horizonMs)) this.#routes.remove(name)
  }

  #withMarked(name: string, note: SessionNote): SessionNote {
    return { ...note, ...this.#refusals.since(name, note), ...this.#sessions.unsaved(name) }
  }
}
