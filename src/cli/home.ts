/** A DSH home, opened for reading only: its config, the plugin's own state, and its logs. */
import { existsSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import type { SessionNote } from '../core/note.ts'
import type { Settings } from '../core/settings.ts'
import { PLUGIN_NAME } from '../log/events.ts'
import { defaultHome, listLogs, type LogFile, movedToSqlite } from '../log/layout.ts'
import { Claims } from '../recovery/own-state/claims.ts'
import { Notes } from '../recovery/own-state/notes.ts'
import { systemProcesses } from '../recovery/own-state/processes.ts'
import { recordsOnDisk } from '../recovery/own-state/records.ts'
import { readConfig } from './config.ts'
import { UserError, warn } from './terminal.ts'

export interface Home {
  store: string
  profile: string
  settings: Settings
  /** The plugin's row is turned off. */
  disabled: boolean
  notes: Notes
  /** Read once, since most sessions have none. */
  sessionNotes: Map<string, SessionNote>
  claims: Claims
}

export async function openHome(profile: string): Promise<Home> {
  const folder = defaultHome()
  const records = recordsOnDisk(join(folder, PLUGIN_NAME), warn, { readOnly: true })
  const notes = new Notes(records)
  return {
    store: join(folder, 'sessions'),
    profile,
    ...(await readConfig(folder, profile)),
    notes,
    sessionNotes: new Map(notes.sessions().map((note) => [note.session, note])),
    claims: new Claims(records, systemProcesses(), Date.now),
  }
}

/** Each log once, however the paths overlap. */
export function findLogs(paths: string[]): LogFile[] {
  const missing = paths.find((path) => !existsSync(path))
  if (missing !== undefined) throw new UserError(`${missing} does not exist`)
  const logs = [...new Map(paths.flatMap(listLogs).map((log) => [log.path, log])).values()]
  const roots = [...paths.map((path) => resolve(path)), ...logs.map(({ path }) => dirname(dirname(dirname(path))))]
  for (const root of [...new Set(roots)].filter(movedToSqlite)) {
    warn(`${root} has moved to SQLite, so its log files may be stale. Use /autoresume in DSH for a session's state`)
  }
  return logs
}

export function storedLogs({ store }: Home): LogFile[] {
  if (existsSync(store)) return findLogs([store])
  throw new UserError(`there is no session store at ${store}. Set DSH_HOME, or give a path`)
}
