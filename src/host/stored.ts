/** Stored sessions through the host's persistence service. Neither way of reading closes an open turn. */
import type { Context } from '@deepseek-ai/cordis'
import { UnreadableLog } from '../log/errors.ts'
import { toEvent } from '../log/to-event.ts'
import { movedToSqlite } from '../log/layout.ts'
import { headerOf } from './live-session.ts'
import { type DirectPersistence, type HandlePersistence, required, service } from './services.ts'
import type { StoredSession } from './types.ts'

export const readsByHandle = (store: HandlePersistence | DirectPersistence): store is HandlePersistence =>
  typeof (store as Partial<HandlePersistence>).open === 'function'

/** The lock came with the handles. */
export function locksSessions(ctx: Context): boolean {
  const store = service(ctx, 'sessionPersistence')
  return !!store && readsByHandle(store)
}

export async function listStored(ctx: Context, signal: AbortSignal): Promise<{ id: string; revision: string }[]> {
  const store = required(ctx, 'sessionPersistence')
  const snapshots = await (readsByHandle(store) ? store.list({ signal }) : store.listSnapshots(signal))
  return snapshots.map(({ header, revision }) => ({ id: header.id, revision: JSON.stringify(revision) }))
}

export async function storedRevision(ctx: Context, id: string, signal: AbortSignal): Promise<string | undefined> {
  const store = required(ctx, 'sessionPersistence')
  if (!readsByHandle(store) || !store.stat)
    return (await listStored(ctx, signal)).find((log) => log.id === id)?.revision
  const snapshot = await store.stat(id, { signal })
  return snapshot && JSON.stringify(snapshot.revision)
}

async function readRaw(ctx: Context, id: string, signal: AbortSignal): Promise<StoredSession> {
  const store = required(ctx, 'sessionPersistence')
  if (!readsByHandle(store)) {
    const { meta, events } = await store.readFrom(id, 0, signal)
    return { header: headerOf(meta, undefined), events: events.map(toEvent) }
  }
  const handle = await store.open(id, 'read', { signal })
  try {
    const { events } = await handle.read(undefined, undefined, { signal })
    return { header: headerOf(handle.header, handle.inheritedEventCount), events: events.map(toEvent) }
  } finally {
    await handle.close()
  }
}

/** Errors that another try will not mend. Their messages can quote the log, so only the name is passed on. */
const REFUSAL = /Corruption|Unsupported|NotFound/

export function readStored(ctx: Context, id: string, signal: AbortSignal): Promise<StoredSession> {
  return readRaw(ctx, id, signal).catch((error: unknown) => {
    if (error instanceof Error && REFUSAL.test(error.name))
      throw new UnreadableLog(`the host refuses it: ${error.name}`)
    throw error
  })
}

/** Where the host keeps its log files. The SQLite store has no `root`, and is read through the host alone. */
export function logRoot(ctx: Context): string | undefined {
  const root = service(ctx, 'sessionPersistence')?.root
  return typeof root === 'string' && !movedToSqlite(root) ? root : undefined
}
