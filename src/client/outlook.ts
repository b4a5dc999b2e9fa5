/** What each reason means for the button, the strip and the poll. */
import type { ReasonCode } from '../core/reasons.ts'
import type { PageStatus } from '../surfaces/overview.ts'
import type { TurnView } from '../surfaces/projection.ts'

/** Its times are on this browser's clock. */
export type Answer = PageStatus

interface Outlook {
  /** Missing where the reason does not say how the last turn ended. */
  offer?: boolean
  strip: boolean
  /** Only a new event in the log can change it, and that brings a new view. */
  final: boolean
  /** Any command would write to a log that is not there, and the host would not boot again. */
  untouchable?: boolean
}

const OVER: Outlook = { offer: false, strip: false, final: true }
const THE_PERSONS: Outlook = { offer: true, strip: false, final: true }
const WAITING: Outlook = { offer: false, strip: true, final: false }
const PASSING: Outlook = { strip: false, final: false }
const CUT_OFF: Outlook = { offer: true, strip: true, final: false }

const OUTLOOKS: Partial<Record<ReasonCode, Outlook>> = {
  'no-turn': OVER,
  completed: OVER,
  answered: OVER,
  'ends-in-question': OVER,
  'in-background': OVER,
  'subagents-held': PASSING,
  'no-progress': PASSING,
  aborted: OVER,
  // The log tells a truncated answer, which can be continued, from a turn that a hook ended.
  ended: { strip: false, final: true },
  stopped: THE_PERSONS,
  cancelled: THE_PERSONS,
  question: WAITING,
  'plan-review': WAITING,
  approval: WAITING,
  'subagent-asks': WAITING,
  'goal-blocked': WAITING,
  running: PASSING,
  'goal-armed': PASSING,
  queued: { strip: true, final: false },
  compacting: { offer: false, strip: true, final: false },
  'log-gone': { ...WAITING, untouchable: true },
}

export const outlookOf = (code: ReasonCode): Outlook => OUTLOOKS[code] ?? CUT_OFF

/** The status knows more than the log, so it has the last word. Without one the log's word stands. */
export function offersContinue(view: TurnView | undefined, answer: Answer | null | undefined): boolean {
  if (!view || (view.ask !== 'never' && answer === undefined)) return false
  return (answer ? outlookOf(answer.code).offer : undefined) ?? view.offer
}

/** These say why a session is left alone. With any other reason, that standing means that the person has seen to it. */
const WHY_LEFT_ALONE: ReasonCode[] = [
  ...(['archived', 'subagent', 'off', 'too-old', 'goal-inactive', 'loaded-elsewhere'] as const),
  ...(['written-elsewhere', 'other-profile', 'moved-on', 'not-target', 'not-watching', 'grace-over'] as const),
  ...(['disabled', 'dry-run', 'log-gone'] as const),
]

/** A question stays, since nothing else in the session shows it. */
const isDismissed = ({ standing, action, code, waitingFor }: Answer): boolean =>
  standing === 'left-alone' && action === 'none' && waitingFor === undefined && !WHY_LEFT_ALONE.includes(code)

export function stripAnswer(view: TurnView | undefined, answer: Answer | null | undefined): Answer | undefined {
  if (view?.ask !== 'repeatedly' || !answer) return undefined
  // The host draws a live question, plan or approval itself.
  return outlookOf(answer.code).strip && answer.state !== 'running' && !isDismissed(answer) ? answer : undefined
}

export const isPlanned = ({ action, standing }: Answer): boolean => action !== 'none' || standing === 'waiting'

export const hasActions = ({ code, waitingFor }: Answer): boolean =>
  waitingFor === undefined && !outlookOf(code).untouchable
