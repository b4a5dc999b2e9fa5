import { refusalId } from '../../core/message-id.ts'
import type { LiveSession } from '../../host/types.ts'
import { hostCall } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'
import { logUnsent } from './sending.ts'

/** The last place for a Stop or a cancel, where own state takes nothing at all. */
export async function logRefusal(env: Env, session: LiveSession, turn: number): Promise<void> {
  logUnsent(session, refusalId(session.id, turn), 'A person stopped this work')
  await hostCall(env, () => session.flush())
}
