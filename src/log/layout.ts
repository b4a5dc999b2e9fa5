/** Where a store keeps its logs: `<root>/<project>/<session>/session[.vN].jsonl[.zstd]`. Reads names and metadata only. */
import { existsSync, readdirSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { isMissing } from './errors.ts'

export interface LogFile {
  path: string
  /** Decoded from the name of the session's folder. */
  id: string
  size: number
  mtimeMs: number
}

const LOG_NAME = /^session(?:\.v([1-9]\d*))?\.jsonl(?:\.zstd)?$/
const SQLITE_FOLDER = '.segments'

/** What `DSH_HOME` stands for, which may be a relative path. The host expands a leading ~, since a service manager does not. */
export const writtenHome = (variable: string | undefined, userFolder = homedir()): string =>
  (variable?.trim() || '~/.dsh').replace(/^~(?=$|[/\\])/, () => userFolder)

export const defaultHome = (): string => resolve(writtenHome(process.env.DSH_HOME))

export const decodeId = (folder: string): string =>
  basename(folder).replace(/~([0-9A-F]{4})/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))

/** A missing folder holds nothing. Any other fault throws, since it says nothing of what is there. */
function subfolders(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => (entry.isDirectory() || entry.isSymbolicLink()) && entry.name !== SQLITE_FOLDER)
      .map((entry) => join(folder, entry.name))
  } catch (error) {
    if (isMissing(error)) return []
    throw error
  }
}

export const projectFolders: (root: string) => string[] = subfolders
export const sessionFolders: (projectFolder: string) => string[] = subfolders

function logFile(path: string, sessionFolder: string): LogFile {
  const { size, mtimeMs } = statSync(path)
  return { path, id: decodeId(sessionFolder), size, mtimeMs }
}

function highestGeneration(names: string[]): string | undefined {
  let best: { name: string; generation: number } | undefined
  for (const name of names) {
    const match = LOG_NAME.exec(name)
    const generation = Number(match?.[1] ?? 0)
    if (match && generation >= (best?.generation ?? 0)) best = { name, generation }
  }
  return best?.name
}

/** The highest generation only: a lower one is a frozen copy. */
export function currentLog(sessionFolder: string): LogFile | undefined {
  try {
    const name = highestGeneration(readdirSync(sessionFolder))
    return name === undefined ? undefined : logFile(join(sessionFolder, name), sessionFolder)
  } catch (error) {
    if (isMissing(error)) return undefined
    throw error
  }
}

function logsWithin(folder: string, depth: number): LogFile[] {
  try {
    const log = currentLog(folder)
    if (log) return [log]
    return depth === 0 ? [] : subfolders(folder).flatMap((child) => logsWithin(child, depth - 1))
  } catch {
    // A folder that cannot be listed stands for its log, so that reading it reports the cause.
    return [{ path: folder, id: decodeId(folder), size: 0, mtimeMs: 0 }]
  }
}

/** The logs of a root, a project folder or a session folder, or one log file. A missing path gives none. */
export function listLogs(path: string): LogFile[] {
  const full = resolve(path)
  if (!existsSync(full)) return []
  return statSync(full).isDirectory() ? logsWithin(full, 2) : [logFile(full, dirname(full))]
}

/** A store that has moved to SQLite keeps its old files, and never appends to them again. */
export const movedToSqlite = (root: string): boolean => existsSync(join(root, SQLITE_FOLDER))
