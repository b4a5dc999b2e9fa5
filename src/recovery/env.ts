import type { SessionNote } from '../core/note.ts'
import { SECOND, type Settings } from '../core/settings.ts'
import type { Host } from '../host/types.ts'
import { Attempts } from '../own-state/attempts.ts'
import type { Unsaved } from '../own-state/buffered.ts'
import type { Marks } from '../own-state/marks.ts'
import { Notes } from '../own-state/notes.ts'
import { NotifierHealth } from '../own-state/notifier-health.ts'
import { Outbox } from '../own-state/outbox.ts'
import { Owners } from '../own-state/owners.ts'
import type { Processes, ProcessName } from '../own-state/processes.ts'
import type { OpenRecords } from '../own-state/records.ts'
import { detach, type Runtime, withDeadline } from '../runtime/tasks.ts'
import { Sessions } from './sessions.ts'
import { Routes } from './routes.ts'

/** The world as recovery meets it. The simulation replaces the host, the clock and the disk through this. */
export interface Env extends Runtime {
  settings: Settings
  host: Host
  notes: Notes
  processes: Processes
  owners: Owners
  attempts: Attempts
  outbox: Outbox
  notifierHealth: NotifierHealth
  sessions: Sessions
  routes: Routes
  /** When this process began. */
  startedAt: number
  /** Runs a task that own state has refused, after a while. */
  later: (task: () => void) => void
}

interface World {
  settings: Settings
  host: Host
  records: OpenRecords
  marks: Marks
  processes: Processes
}

const OWN_STATE_RETRY_MS = SECOND

/** What a full disk would not take has to outlast a config reload. */
const unsavedNotes = new WeakMap<ProcessName, Unsaved<SessionNote>>()

export function createEnv(runtime: Runtime, { settings, host, records, marks, ...world }: World): Env {
  const { clock, signal } = runtime
  const now = (): number => clock.now()
  function later(task: () => void): void {
    clock.after(OWN_STATE_RETRY_MS, () => detach(runtime, 'own state could not be saved', task))
  }
  const processes: Processes = {
    ...world.processes,
    // An unload does not wait for a lease to run out.
    isAlive: (other) => withDeadline(runtime, Infinity, () => world.processes.isAlive(other)),
  }
  const unsaved = unsavedNotes.get(processes.self) ?? new Map<string, Partial<SessionNote>>()
  unsavedNotes.set(processes.self, unsaved)
  const notes = new Notes(records, marks, later, unsaved)
  notes.saveUnsaved()
  const attempts = new Attempts(records, processes, later)
  signal.addEventListener('abort', () => {
    attempts.endAll()
    notes.saveUnsaved()
  })
  const owners = new Owners(records, processes, now, later)
  const sessions = new Sessions(now)
  const [routes, outbox] = [new Routes(notes, clock), new Outbox(records, later)]
  return {
    ...runtime,
    settings,
    host,
    notes,
    processes,
    owners,
    attempts,
    outbox,
    notifierHealth: new NotifierHealth(records, later),
    sessions,
    routes,
    later,
    startedAt: processes.startedAt,
  }
}
