import { refusalId } from '../../core/message-id.ts'
import type { LiveSession } from '../../host/types.ts'
import { hostCall } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'

/**
 * The last place for a Stop or a cancel, where own state takes nothing at all. The message goes into the queue and straight
 * out again, so no model sees it, and the log needs no new type of event.
 */
export async function logRefusal(env: Env, session: LiveSession, turn: number): Promise<void> {
  const text = 'A person stopped this work'
  const message = session.notice(refusalId(session.id, turn), text, text)
  session.park('next-step', message)
  session.remove(message.id)
  await hostCall(env, () => session.flush())
}
