/** A plan as other plugins, the commands and the browser see it. */
import type { FailureClass } from './failure/types.ts'
import { fallbackStatus, type FallbackStatus } from './fallback/report.ts'
import type { Plan } from './plan.ts'
import { waitingText } from './question.ts'
import { inWords, localTime, type Reason, type ReasonCode } from './reasons.ts'
import type { Situation } from './situation.ts'
import type { SessionState } from './state.ts'
import { waitOf } from './stop.ts'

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
  /** How many items of the last todo list are open, once the turn has ended with some. */
  openTodos?: number
  /** The waiting question or plan word for word, or the tool that needs approval. This is conversation text. */
  waitingFor?: string
  /** Set while the session is on a fallback model. */
  fallback?: FallbackStatus
  /** Each fallback model that was passed over, and why. */
  skipped?: string[]
}

const NEXT: Record<Exclude<Plan['action'], 'none'>, string> = {
  continue: 'continuing',
  'rearm-goal': 're-arming the goal',
  'repeat-message': "sending the person's message again",
  compact: 'compacting the conversation',
  probe: 'probing the provider',
}

function describeStep(planned: Plan, now: number): string {
  if (planned.action === 'none') return inWords(planned)
  const later = planned.dueAt > now
  if (planned.action !== 'probe') {
    const sooner = later && planned.pace ? ', or sooner if the provider comes back' : ''
    return `${inWords(planned)}; ${NEXT[planned.action]} ${later ? `at ${localTime(planned.dueAt)}` : 'now'}${sooner}`
  }
  const from = later ? ` from ${localTime(planned.dueAt)}` : ''
  const until = Number.isFinite(planned.until) ? ` until ${localTime(planned.until)}` : ''
  return `${inWords(planned)}; ${NEXT.probe}${from}${until}`
}

/** The reason and what happens next, with times in the local zone. */
export const describePlan = (planned: Plan, now: number): string =>
  [describeStep(planned, now), ...(planned.skipped ?? []).map((why) => `the fallback ${why}`)].join('; ')

/** After a completed turn that has nothing else to say, open todos are the detail. */
export function withTodos(planned: Plan, open: number | undefined): Plan {
  if (!open || planned.state !== 'completed' || planned.detail !== undefined) return planned
  return { ...planned, detail: open === 1 ? '1 todo is open' : `${open} todos are open` }
}

export function statusOf(situation: Situation, bare: Plan): Status {
  const { history, settings, note, now, running } = situation
  const openTodos = running ? undefined : history.todos?.open
  const planned = withTodos(bare, openTodos)
  const wait = history.turn && waitOf(history.turn, note)
  const status: Status = {
    sessionId: history.header.id,
    state: running ? 'running' : planned.code === 'log-gone' ? 'unreadable' : planned.state,
    code: planned.code,
    reason:
      describePlan(planned, now) + (settings.dryRun && planned.action !== 'none' ? ' (dryRun: nothing is done)' : ''),
    detail: planned.detail,
    action: planned.action,
    dueAt: planned.action === 'none' ? undefined : planned.dueAt,
    failureClass: history.turn?.failure?.class,
    openTodos,
    waitingFor: wait && waitingText(wait),
    fallback: fallbackStatus(situation),
    skipped: planned.skipped?.length ? planned.skipped : undefined,
  }
  return Object.fromEntries(Object.entries(status).filter(([, value]) => value !== undefined)) as unknown as Status
}

/** For a session whose situation cannot be gathered. */
export function unreadableStatus(sessionId: string, why: Reason): Status {
  return { sessionId, state: 'unreadable', ...why, reason: inWords(why), action: 'none' }
}
