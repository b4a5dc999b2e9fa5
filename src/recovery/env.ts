import type { Settings } from '../core/settings.ts'
import type { Host } from '../host/types.ts'
import type { Clock } from './clock.ts'
import type { Journal } from './journal.ts'
import type { Claims } from './own-state/claims.ts'
import type { Notes } from './own-state/notes.ts'

/** The world as recovery meets it. The simulation replaces the host, the clock and the disk through this. */
export interface Env {
  settings: Settings
  host: Host
  clock: Clock
  journal: Journal
  notes: Notes
  claims: Claims
  /** When this process began. */
  startedAt: number
  /** Aborted when the plugin unloads or the host begins to exit. Nothing is sent after that. */
  signal: AbortSignal
}

/** Runs work that nobody awaits. One unhandled rejection would end the host. */
export function detach({ journal, signal }: Env, what: string, work: () => unknown): void {
  Promise.resolve()
    .then(() => (signal.aborted ? undefined : work()))
    .catch((error: unknown) => signal.aborted || journal.failed(what, error))
}
