/** Stored sessions, from their files where that is possible, and through the host where it is not. */
import { statSync } from 'node:fs'
import { dirname } from 'node:path'
import { setImmediate as giveWay } from 'node:timers/promises'
import type { Host } from '../host/types.ts'
import { UnreadableLog } from '../log/errors.ts'
import type { LogEvent, SessionHeader } from '../log/events.ts'
import { currentLog, type LogFile, projectFolders, sessionFolders } from '../log/layout.ts'
import { readLog } from '../log/read.ts'
import { readBackwards } from '../log/tail.ts'

export interface StoredLog {
  id: string
  modifiedAt: number
  stamp?: string
}

export interface SessionStore {
  /** Logs that are new or changed since the last call. It reads none of them. */
  changes(): Promise<StoredLog[]>
  /** A token that changes when the log does, if there is a cheap one. */
  stamp(id: string): string | undefined
  read<T>(id: string, start: (header: SessionHeader) => T, step: (state: T, event: LogEvent) => T): Promise<T>
  readBackwards(id: string, visit: (event: LogEvent, header: SessionHeader) => boolean): Promise<SessionHeader>
}

/** How many logs that have not changed since the boot one poll looks at. They take turns. */
const QUIET_PER_POLL = 100
const LOOKS_PER_TICK = 100

const stampOf = (log: LogFile): string => `${log.path}:${log.size}:${log.mtimeMs}`

export function fileStore(root: string, signal: AbortSignal): SessionStore {
  const projects = new Map<string, number | undefined>()
  const stamps = new Map<string, string | undefined>()
  /** Each log as last seen. Listing a folder costs as much as reading a tail, so a read goes by this. */
  const seen = new Map<string, LogFile>()
  const active = new Set<string>()
  let rota: string[] = []
  let booted = false

  /** A project folder's mtime moves when a session is added to it. */
  function newFolders(): string[] {
    return projectFolders(root).flatMap((project) => {
      const modifiedAt = statSync(project, { throwIfNoEntry: false })?.mtimeMs
      if (projects.has(project) && projects.get(project) === modifiedAt) return []
      projects.set(project, modifiedAt)
      return sessionFolders(project).filter((folder) => !stamps.has(folder))
    })
  }

  function look(folder: string): LogFile | undefined {
    const log = currentLog(folder)
    if (log) seen.set(log.id, log)
    return log
  }

  function logOf(id: string): LogFile | undefined {
    const known = seen.get(id)
    if (known) return look(dirname(known.path))
    // A session that no poll has met yet.
    const folders = projectFolders(root).flatMap(sessionFolders)
    return folders.flatMap((folder) => (stamps.get(folder) ? [] : (look(folder) ?? []))).find((log) => log.id === id)
  }

  function pathOf(id: string): string {
    const log = seen.get(id) ?? logOf(id)
    if (!log) throw new UnreadableLog('the store has no log with this id')
    return log.path
  }

  return {
    async changes() {
      if (rota.length === 0) rota = [...stamps.keys()]
      const folders = new Set([...newFolders(), ...active, ...rota.splice(0, QUIET_PER_POLL)])
      const changed: StoredLog[] = []
      for (const [index, folder] of [...folders].entries()) {
        if (index % LOOKS_PER_TICK === LOOKS_PER_TICK - 1) await giveWay(undefined, { signal })
        const log = look(folder)
        const stamp = log && stampOf(log)
        if (stamps.has(folder) && stamps.get(folder) === stamp) continue
        stamps.set(folder, stamp)
        if (booted) active.add(folder)
        if (log) changed.push({ id: log.id, modifiedAt: log.mtimeMs, stamp })
      }
      booted = true
      return changed
    },
    stamp(id) {
      const log = logOf(id)
      return log && stampOf(log)
    },
    read: async (id, start, step) => readLog(pathOf(id), start, step, signal),
    readBackwards: async (id, visit) => readBackwards(pathOf(id), visit, signal),
  }
}

/** The host has no tail read and no modification time, so each changed log is read whole. */
export function hostStore(host: Host, now: () => number, signal: AbortSignal): SessionStore {
  const revisions = new Map<string, string>()
  return {
    async changes() {
      const changed = (await host.list(signal)).filter(({ id, revision }) => revisions.get(id) !== revision)
      for (const { id, revision } of changed) revisions.set(id, revision)
      return changed.map(({ id }) => ({ id, modifiedAt: now() }))
    },
    stamp: () => undefined,
    async read(id, start, step) {
      const { header, events } = await host.read(id, signal)
      return events.reduce(step, start(header))
    },
    async readBackwards(id, visit) {
      const { header, events } = await host.read(id, signal)
      events.findLast((event) => visit(event, header))
      return header
    },
  }
}
