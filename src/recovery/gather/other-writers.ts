/** Whether another process may be writing to a session, going by its owners and by when the log was written. */
import { SECOND } from '../../core/settings.ts'
import type { Env } from '../env.ts'

/**
 * A host that dies is usually restarted, and its browser tab then loads the session again. Had we taken the session
 * over in between, that would be a second writer. So its owner gets this long to come back for it.
 */
const OWNER_RETURNS_WITHIN_MS = 30 * SECOND

export async function isOwnedElsewhere({ owners, sessions, clock }: Env, id: string): Promise<boolean> {
  const owned = await owners.isHeldElsewhere(id)
  if (owned) sessions.of(id).seenOwnedAt = clock.now()
  return owned
}

/** Until when an owner is waited for, if one that was alive after `readyAt` has only just died. */
export function ownerExpectedUntil(env: Env, id: string, writtenAt: number, readyAt: number): number | undefined {
  const lastSign = Math.max(env.sessions.of(id).seenOwnedAt ?? 0, writtenAt)
  const lapsedAt = lastSign > readyAt ? env.owners.lapsedAt(id) : 0
  const [now, until] = [env.clock.now(), lapsedAt + OWNER_RETURNS_WITHIN_MS]
  return lapsedAt >= lastSign && lapsedAt <= now && now < until ? until : undefined
}

/** Whether a write at `time` came from a process that keeps no record. */
export function isStranger({ startedAt, owners, sessions, clock }: Env, id: string, time: number): boolean {
  const record = sessions.of(id)
  // A row from the future means that the clock was set back, not that someone is writing.
  if (time > clock.now()) record.excusedAt = Math.max(time, record.excusedAt ?? 0)
  return time > Math.max(startedAt, record.excusedAt ?? 0) && time > owners.lapsedAt(id)
}
