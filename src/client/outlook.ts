/** What each reason means for the button, the strip and the poll. */
import type { ReasonCode } from '../core/reasons.ts'
import type { PolledStatus } from '../surfaces/browser.ts'
import type { TurnView } from '../surfaces/projection.ts'

/** `dueAt` is on this browser's clock. */
export type Answer = Omit<PolledStatus, 'inMs'> & { dueAt?: number }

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
  aborted: OVER,
  // The log tells a truncated answer, which can be continued, from a turn that a hook ended.
  ended: { strip: false, final: true },
  stopped: THE_PERSONS,
  cancelled: THE_PERSONS,
  question: WAITING,
  'plan-review': WAITING,
  approval: WAITING,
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

export function stripAnswer(view: TurnView | undefined, answer: Answer | null | undefined): Answer | undefined {
  return view?.ask === 'repeatedly' && answer && outlookOf(answer.code).strip ? answer : undefined
}

export const hasActions = ({ code, waitingFor }: Answer): boolean =>
  waitingFor === undefined && !outlookOf(code).untouchable
