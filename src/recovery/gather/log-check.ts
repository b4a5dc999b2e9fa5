/**
 * Whether a loaded session's file is still its log. The host appends by path and never looks: a write to a deleted log
 * makes a file with no header, which stops the next boot, and one to a replaced log leaves a gap in it.
 */
import type { LiveSession } from '../../host/types.ts'
import { hostCall } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'
import type { LiveView } from './live-view.ts'
import { fresh } from '../sessions.ts'
import { type LogEnd, type SessionStore, unlessUnreadable } from '../scan/store.ts'

function endsAs(end: LogEnd | undefined, session: LiveSession, count: number): boolean {
  if (end?.header.id !== session.id || end.header.createdAt !== session.header.createdAt || !end.last) return false
  return end.last.seq + 1 >= count && session.events(end.last.seq)[0]?.time === end.last.time
}

/** Rejects where it cannot tell. A store without files has no such fault. */
export async function isLogGone(env: Env, view: LiveView, store: SessionStore, session: LiveSession): Promise<boolean> {
  const { files } = store
  const count = view.eventCount(session)
  if (!files || count === 0) return false
  const record = env.sessions.of(session.id)
  const find = (): ReturnType<typeof files.logIn> => {
    const folder = session.logFolder() ?? (record.logFolder ??= files.folderOf(session.id))
    return folder === undefined ? undefined : files.logIn(folder)
  }
  const matches = async (): Promise<boolean> => endsAs(await unlessUnreadable(find()?.end()), session, count)

  const log = find()
  // The host writes a log before its first step, so from then on a missing one is not merely late.
  if (!log && view.history(session).turn?.stepped) return true
  record.logGone = await fresh(record.logGone, `${log?.stamp}:${count}`, async () => {
    if (await matches()) return false
    // It may only be behind. A flush writes nothing that the host would not write in a moment.
    await hostCall(env, () => session.flush())
    return !(await matches())
  })
  return record.logGone.value
}
