/** A plan as other plugins, the commands and the browser see it. */
import type { FailureClass } from '../core/failure/types.ts'
import { failureOf } from '../core/guards.ts'
import { describePlan, type Plan } from '../core/plan.ts'
import { waitingText } from '../core/question.ts'
import { inWords, type ReasonCode } from '../core/reasons.ts'
import type { Situation } from '../core/situation.ts'
import { judgeTurn, type SessionState } from '../core/verdict.ts'

export interface Status {
  sessionId: string
  state: SessionState | 'running' | 'unreadable'
  code: ReasonCode
  /** The reason and what happens next, as in the journal. It holds no conversation text and no keys. */
  reason: string
  /** The part of the reason that comes from this session, such as the provider's message. */
  detail?: string
  action: Plan['action']
  /** When the action is due, in epoch ms. */
  dueAt?: number
  /** Set when the last turn ended in a failure. */
  failureClass?: FailureClass
  /** The waiting question or plan word for word, or the tool that needs approval. This is conversation text. */
  waitingFor?: string
}

export function statusOf(situation: Situation, planned: Plan): Status {
  const { history, settings, note, now, running } = situation
  const { wait } = judgeTurn(history, settings, note)
  const status: Status = {
    sessionId: history.header.id,
    state: running ? 'running' : planned.state,
    code: planned.code,
    reason:
      describePlan(planned, now) + (settings.dryRun && planned.action !== 'none' ? ' (dryRun: nothing is done)' : ''),
    detail: planned.detail,
    action: planned.action,
    dueAt: planned.action === 'none' ? undefined : planned.dueAt,
    failureClass: history.turn && failureOf(history.turn, settings)?.class,
    waitingFor: wait && waitingText(wait),
  }
  return Object.fromEntries(Object.entries(status).filter(([, value]) => value !== undefined)) as unknown as Status
}

export function unreadableStatus(sessionId: string, detail: string): Status {
  const reason = inWords({ code: 'unreadable', detail })
  return { sessionId, state: 'unreadable', code: 'unreadable', reason, detail, action: 'none' }
}
