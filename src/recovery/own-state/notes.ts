/** Notes on sessions and routes. Each has a file of its own, so two hosts never overwrite each other's. */
import { createHash } from 'node:crypto'
import { z } from 'zod'
import { type RouteNote, routeNoteSchema, type SessionNote, sessionNoteSchema } from '../../core/note.ts'
import { HOUR } from '../../core/settings.ts'
import type { Route } from '../../log/events.ts'
import type { OpenRecords, Records } from './records.ts'

/** Dropped messages, and a goal behind a question, wait for a person who may be away for weeks. */
const KEEP_OWED_MS = 30 * 24 * HOUR

/** Ids may hold anything, and file names may not. */
export const nameOf = (key: string): string => createHash('sha256').update(key).digest('hex').slice(0, 32)

const routeName = ({ provider, model }: Route): string => nameOf(JSON.stringify([provider, model]))

/** The note may call for work that the end of the log does not show. */
export const namesWork = (note: SessionNote): boolean =>
  !!(note.exit ?? note.dropped ?? note.goal ?? note.restart?.byTool)

export class Notes {
  readonly #install: Records<{ firstRunAt: number }>
  readonly #sessions: Records<SessionNote>
  readonly #routes: Records<RouteNote>

  constructor(open: OpenRecords) {
    this.#install = open('.', z.object({ firstRunAt: z.number() }))
    this.#sessions = open('sessions', sessionNoteSchema)
    this.#routes = open('routes', routeNoteSchema)
  }

  /** When the plugin first ran on this home, which is `now` if it never has. */
  firstRunAt(now: number): number {
    const known = this.#install.read('install')
    if (!known) this.#install.write('install', { firstRunAt: now })
    return known?.firstRunAt ?? now
  }

  session(id: string): SessionNote {
    return this.#sessions.read(nameOf(id)) ?? { session: id }
  }

  sessions(): SessionNote[] {
    return this.#sessions.names().flatMap((name) => this.#sessions.read(name) ?? [])
  }

  /** Writes only a note that differs. Gives false when that write did not reach the disk. */
  update(id: string, changes: Partial<SessionNote>): boolean {
    const before = this.session(id)
    const after = sessionNoteSchema.parse({ ...before, ...changes })
    if (JSON.stringify(before) === JSON.stringify(after)) return true
    if (Object.values(after).filter((value) => value !== undefined).length > 1) {
      return this.#sessions.write(nameOf(id), after)
    }
    this.#sessions.remove(nameOf(id))
    return true
  }

  route(route: Route): RouteNote | undefined {
    return this.#routes.read(routeName(route))
  }

  setRoute(note: RouteNote): void {
    this.#routes.write(routeName(note), note)
  }

  /** Forgets what is older than `horizonMs`, unless its session is still in use. */
  prune(now: number, horizonMs: number, inUse: (id: string) => boolean): void {
    const expired = new Set(this.#sessions.olderThan(now - Math.max(horizonMs, KEEP_OWED_MS)))
    for (const name of this.#sessions.olderThan(now - horizonMs)) {
      const note = this.#sessions.read(name)
      if (note && !inUse(note.session) && (expired.has(name) || !namesWork(note))) this.#sessions.remove(name)
    }
    for (const name of this.#routes.olderThan(now - horizonMs)) this.#routes.remove(name)
  }
}
