/** Stored sessions, however they are kept: `file-store.ts` and `host-store.ts` are the two ways. */
import { isTerminal } from '../../log/errors.ts'
import type { LogEvent, SessionHeader } from '../../log/events.ts'

export interface StoredLog {
  id: string
  modifiedAt: number
  stamp: string
}

export interface Changes {
  changed: StoredLog[]
  gone: string[]
  /** Part of the store could not be listed. The next call tries that part again. */
  failure?: unknown
}

export interface LogEnd {
  header: SessionHeader
  last?: LogEvent
}

export interface SessionStore {
  /** What is new since the last call. It reads no log. */
  changes(): Promise<Changes>
  /** The sessions that have been seen to have a log. */
  known(): ReadonlyMap<string, unknown>
  /** A token that changes when the log does. Gives nothing when there is no such log. */
  stamp(id: string): Promise<string | undefined>
  read<T>(
    id: string,
    start: (header: SessionHeader) => T,
    step: (state: T, event: LogEvent) => T,
  ): Promise<{ value: T; size: number }>
  readBackwards(id: string, visit: (event: LogEvent, header: SessionHeader) => boolean): Promise<SessionHeader>
  files?: {
    folderOf(id: string): string | undefined
    logIn(folder: string): { stamp: string; end(): Promise<LogEnd> } | undefined
  }
}

/** Gives nothing for a log that no other try would read. A passing fault still rejects: it proves nothing. */
export async function unlessUnreadable<T>(reading: Promise<T> | undefined): Promise<T | undefined> {
  try {
    return await reading
  } catch (error) {
    if (isTerminal(error)) return undefined
    throw error
  }
}
