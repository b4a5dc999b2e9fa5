/** Stored sessions from their files. A poll looks only at metadata, and remembers only what it could see. */
import { existsSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { asUnreadable, MissingLog } from '../../log/errors.ts'
import type { LogEvent, SessionHeader } from '../../log/events.ts'
import { giveWay } from '../../log/file.ts'
import { currentLog, decodeId, type LogFile, projectFolders, sessionFolders } from '../../log/layout.ts'
import { readLog } from '../../log/read.ts'
import { readBackwards } from '../../log/tail.ts'
import type { Changes, LogEnd, SessionStore } from './store.ts'

/** How many quiet logs one poll looks at. They take turns. */
const QUIET_PER_POLL = 100
/** A log that has changed is looked at by this many polls more, and is then quiet again. */
const ACTIVE_POLLS = 720
const LOOKS_IN_ONE_GO = 100
/** A folder can change again within one tick of the file system's clock, and its time then stays the same. */
const COARSEST_TICK_MS = 2000

const stampOf = (log: LogFile): string => `${log.path}:${log.size}:${log.mtimeMs}`

function asLogFault<T>(look: () => T): T {
  try {
    return look()
  } catch (error) {
    throw asUnreadable(error)
  }
}

export class FileStore implements SessionStore {
  /** Each project folder's mtime, which moves when a session is added to it or taken out. */
  readonly #projects = new Map<string, number | undefined>()
  /** Each session folder, as the last poll saw it. */
  readonly #folders = new Map<string, { stamp?: string; activePolls: number }>()
  /** Each log as last seen. Listing a folder costs as much as reading a tail, so a read goes by this. */
  readonly #logs = new Map<string, LogFile>()
  readonly #root: string
  readonly #signal: AbortSignal
  #rota: string[] = []
  #booted = false

  readonly files = {
    folderOf: (id: string): string | undefined => {
      const log = this.#logs.get(id) ?? this.#find(id)
      return log && dirname(log.path)
    },
    logIn: (folder: string): { stamp: string; end(): Promise<LogEnd> } | undefined => {
      const log = asLogFault(() => currentLog(folder))
      return log && { stamp: stampOf(log), end: () => this.#endOf(log) }
    },
  }

  constructor(root: string, signal: AbortSignal) {
    this.#root = root
    this.#signal = signal
  }

  async changes(): Promise<Changes> {
    const found: Changes = { changed: [], gone: [] }
    if (this.#rota.length === 0) this.#rota = [...this.#folders.keys()]
    const folders = new Set([...this.#inChangedProjects(found), ...this.#rota.splice(0, QUIET_PER_POLL)])
    for (const [folder, { activePolls }] of this.#folders) if (activePolls > 0) folders.add(folder)
    for (const [index, folder] of [...folders].entries()) {
      if (index % LOOKS_IN_ONE_GO === LOOKS_IN_ONE_GO - 1) await giveWay(this.#signal)
      this.#poll(folder, found)
    }
    this.#booted = true
    return { ...found, gone: found.gone.filter((id) => !this.#logs.has(id)) }
  }

  known(): ReadonlyMap<string, unknown> {
    return this.#logs
  }

  stamp(id: string): Promise<string | undefined> {
    return Promise.resolve(id)
      .then(() => this.#find(id))
      .then((log) => log && stampOf(log))
  }

  async read<T>(
    id: string,
    start: (header: SessionHeader) => T,
    step: (state: T, event: LogEvent) => T,
  ): Promise<{ value: T; size: number }> {
    let size = 0
    const value = await readLog(this.#pathOf(id), start, step, this.#signal, (extent) => (size = extent.size))
    return { value, size }
  }

  async readBackwards(id: string, visit: (event: LogEvent, header: SessionHeader) => boolean): Promise<SessionHeader> {
    return readBackwards(this.#pathOf(id), visit, this.#signal)
  }

  async #endOf({ path }: LogFile): Promise<LogEnd> {
    let last: LogEvent | undefined
    const header = await readBackwards(path, (event) => !!(last = event), this.#signal)
    return { header, last }
  }

  /** The session folders that have come or gone since the last poll. */
  #inChangedProjects(found: Changes): string[] {
    const projects = new Set([...projectFolders(this.#root), ...this.#projects.keys()])
    return [...projects].flatMap((project) => {
      try {
        const modifiedAt = statSync(project, { throwIfNoEntry: false })?.mtimeMs
        if (modifiedAt !== undefined && this.#projects.get(project) === modifiedAt) return []
        const listed = new Set(sessionFolders(project))
        const left = [...this.#folders.keys()].filter((folder) => !listed.has(folder) && dirname(folder) === project)
        if (modifiedAt === undefined) this.#projects.delete(project)
        else this.#projects.set(project, Math.abs(Date.now() - modifiedAt) > COARSEST_TICK_MS ? modifiedAt : undefined)
        return [...left, ...[...listed].filter((folder) => !this.#folders.has(folder))]
      } catch (error) {
        found.failure ??= error
        return []
      }
    })
  }

  #poll(folder: string, found: Changes): void {
    const known = this.#folders.get(folder)
    try {
      const log = this.#look(folder)
      const stamp = log && stampOf(log)
      const same = !!known && known.stamp === stamp
      const activePolls = same ? Math.max(known.activePolls - 1, 0) : this.#booted ? ACTIVE_POLLS : 0
      if (log || existsSync(folder)) this.#folders.set(folder, { stamp, activePolls })
      else this.#folders.delete(folder)
      if (!same && log) found.changed.push({ id: log.id, modifiedAt: log.mtimeMs, stamp: stampOf(log) })
      else if (!same && known) found.gone.push(decodeId(folder))
    } catch (error) {
      found.failure ??= error
      this.#folders.set(folder, { stamp: known?.stamp, activePolls: 1 })
    }
  }

  #look(folder: string): LogFile | undefined {
    const log = currentLog(folder)
    const id = log?.id ?? decodeId(folder)
    if (log) this.#logs.set(id, log)
    else if (dirname(this.#logs.get(id)?.path ?? '') === folder) this.#logs.delete(id)
    return log
  }

  #find(id: string): LogFile | undefined {
    return asLogFault(() => {
      const known = this.#logs.get(id)
      if (known) return this.#look(dirname(known.path))
      // A session that no poll has met yet. The next one has to look at it, even if it is gone by then.
      const all = projectFolders(this.#root).flatMap(sessionFolders)
      const folders = all.filter((folder) => decodeId(folder) === id)
      for (const folder of folders) if (!this.#folders.has(folder)) this.#folders.set(folder, { activePolls: 1 })
      return folders.flatMap((folder) => this.#look(folder) ?? [])[0]
    })
  }

  #pathOf(id: string): string {
    const log = this.#logs.get(id) ?? this.#find(id)
    if (!log) throw new MissingLog()
    return log.path
  }
}
