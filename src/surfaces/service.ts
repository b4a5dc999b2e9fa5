/** `ctx.autoresume`, and its event. */
import type { Context } from '@deepseek-ai/cordis'
import type { Decision } from '../recovery/act/announcer.ts'
import type { Journal } from '../runtime/journal.ts'
import type { Recovery } from '../recovery/recovery.ts'
import type { Status } from '../core/status.ts'

export interface Autoresume {
  /** The session's state, its reason, and what happens next. It loads nothing into the host. */
  status(sessionId: string): Promise<Status>
  /** Continues the session now. When `sent` is false, `reason` says why not. It counts against the guards. */
  resumeNow(sessionId: string): Promise<Status & { sent: boolean }>
  /** Cancels the resume of the session's last turn. It holds across a restart. */
  cancel(sessionId: string): Promise<Status>
}

declare module '@deepseek-ai/cordis' {
  interface Context {
    autoresume: Autoresume
  }
  interface Events {
    'autoresume/decision'(decision: Decision): void | Promise<void>
  }
}

/** Listeners run a tick later, so that none can come between a last look and a send. */
export function decisionEmitter(ctx: Context, journal: Journal): (decision: Decision) => void {
  return (decision) =>
    void Promise.resolve()
      .then(() => ctx.parallel('autoresume/decision', decision))
      .catch((error: unknown) => {
        journal.failed(
          'a listener of autoresume/decision failed',
          error instanceof AggregateError ? error.errors[0] : error,
        )
      })
}

export function provideService(ctx: Context, recovery: Recovery): void {
  const service: Autoresume = {
    status: (id) => recovery.status(id),
    resumeNow: (id) => recovery.resumeNow(id, 'plugin'),
    cancel: (id) => recovery.cancel(id),
  }
  ctx.provide('autoresume', service)
}
