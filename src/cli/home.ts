/** A DSH home, opened for reading only: its config, the plugin's own state, and its logs. */
import { existsSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import type { SessionNote } from '../core/note.ts'
import { optionsOn } from '../core/on-since.ts'
import type { Settings } from '../core/settings.ts'
import { PLUGIN_NAME } from '../log/events.ts'
import { defaultHome, listLogs, type LogFile, movedToSqlite } from '../log/layout.ts'
import { Attempts } from '../own-state/attempts.ts'
import { marksOnDisk } from '../own-state/marks.ts'
import { Notes } from '../own-state/notes.ts'
import { Owners } from '../own-state/owners.ts'
import { watchProcesses } from '../own-state/presence/index.ts'
import { recordsOnDisk } from '../own-state/records.ts'
import { readConfig } from './config.ts'
import { archivedIn } from './dsh/archive.ts'
import { UserError, warn } from './terminal.ts'

export interface Home {
  store: string
  profile: string
  settings: Settings
  /** The plugin's row is turned off, or `enabled` is false. */
  disabled: boolean
  notes: Notes
  /** Read once, since most sessions have none. */
  sessionNotes: Map<string, SessionNote>
  onSince: Record<string, number>
  archived: Set<string>
  owners: Owners
  attempts: Attempts
}

export function openHome(profile: string): Home {
  const folder = defaultHome()
  const ownState = join(folder, PLUGIN_NAME)
  const records = recordsOnDisk(ownState, warn, { readOnly: true })
  const notes = new Notes(records, marksOnDisk(ownState, { readOnly: true }))
  const config = readConfig(folder, profile)
  const processes = watchProcesses(ownState)
  return {
    store: join(folder, 'sessions'),
    profile,
    ...config,
    notes,
    sessionNotes: new Map(notes.sessions().map((note) => [note.session, note])),
    onSince: notes.onSince(profile, optionsOn(config.settings), Date.now()),
    archived: archivedIn(folder),
    owners: new Owners(records, processes, Date.now),
    attempts: new Attempts(records, processes),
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
  throw new UserError(
    `there is no session store at ${store}, so no job has run in this home. Set DSH_HOME if DSH uses another`,
  )
}
