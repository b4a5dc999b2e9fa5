/** What the page is given: the projection, which is pushed, and the plan and the queue, which it asks for. */
import type { Context } from '@deepseek-ai/cordis'
import { SECOND } from '../core/settings.ts'
import { type QueueItem, queueItemsOf, registerProjection, registerRemote } from '../host/browser.ts'
import { withDeadline } from '../runtime/tasks.ts'
import type { Env } from '../recovery/env.ts'
import { asJson, NAME, turnProjection } from './projection.ts'
import type { Recovery } from '../recovery/recovery.ts'
import type { Status } from '../core/status.ts'

export type PolledStatus = Pick<
  Status,
  'code' | 'detail' | 'action' | 'failureClass' | 'waitingFor' | 'fallback' | 'skipped'
> & {
  /** The time left until the action is due. The page's clock may differ from ours. */
  inMs?: number
}

/** The boot scan can hold a status up, and a browser has only six connections to the host. */
const ANSWER_WITHIN_MS = SECOND

function assertId(sessionId: unknown): asserts sessionId is string {
  if (typeof sessionId !== 'string') throw new TypeError('sessionId must be a string')
}

/** Gives `null` when there is no answer in time. It reads a stored session and loads none. */
export async function polledStatus(
  env: Pick<Env, 'clock' | 'signal'>,
  recovery: Pick<Recovery, 'status'>,
  sessionId: unknown,
): Promise<PolledStatus | null> {
  assertId(sessionId)
  const status = await withDeadline(env, ANSWER_WITHIN_MS, () => recovery.status(sessionId)).catch(() => null)
  if (!status) return null
  const { code, detail, action, failureClass, waitingFor, fallback, skipped, dueAt } = status
  const inMs = dueAt === undefined ? undefined : Math.max(0, dueAt - env.clock.now())
  return asJson({ code, detail, action, failureClass, waitingFor, fallback, skipped, inMs })
}

/** Gives `null` while the session is not loaded. */
function queueOf({ host }: Env, sessionId: unknown): QueueItem[] | null {
  assertId(sessionId)
  const session = host.live(sessionId)
  return session ? asJson(queueItemsOf(session)) : null
}

export function provideBrowserHalf(ctx: Context, env: Env, recovery: Recovery): void {
  const { failed } = env.journal
  registerProjection(ctx, turnProjection(failed), failed)
  const status = (sessionId: unknown): unknown => polledStatus(env, recovery, sessionId)
  registerRemote(ctx, NAME, { status, queue: (sessionId) => queueOf(env, sessionId) }, failed)
}
