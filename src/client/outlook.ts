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
  /** The strip also shows while a turn runs. The host draws the session's own live question, plan or approval. */
  whileRunning?: boolean
  /** Any command would write to a log that is not there, and the host would not boot again. */
  untouchable?: boolean
}

const OVER: Outlook = { offer: false, strip: false, final: true }
const THE_PERSONS: Outlook = { offer: true, strip: false, final: true }
const WAITING: Outlook = { offer: false, strip: true, final: false }
const MID_TURN: Outlook = { ...WAITING, whileRunning: true }
const PASSING: Outlook = { strip: false, final: false }
const CUT_OFF: Outlook = { offer: true, strip: true, final: false }

const OUTLOOKS: Partial<Record<ReasonCode, Outlook>> = {
  'no-turn': OVER,
  completed: OVER,
  answered: OVER,
  'ends-in-question': OVER,
  'in-background': OVER,
  'subagents-held': MID_TURN,
  'no-progress': MID_TURN,
  aborted: OVER,
  // The log tells a truncated answer, which can be continued, from a turn that a hook ended.
  ended: { strip: false, final: true },
  stopped: THE_PERSONS,
  cancelled: THE_PERSONS,
  question: WAITING,
  'plan-review': WAITING,
  approval: WAITING,
  'subagent-asks': MID_TURN,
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

/** A question stays, since nothing else in the session shows it. So does a round that failed in a goal that was paused. */
const isDismissed = ({ ending, action, code, waitingFor }: Answer): boolean =>
  ending === 'stopped' && action === 'none' && waitingFor === undefined && code !== 'goal-inactive'

function hasStrip(answer: Answer): boolean {
  const { strip, whileRunning } = outlookOf(answer.code)
  return strip && (answer.state !== 'running' || !!whileRunning) && !isDismissed(answer)
}

export function stripAnswer(view: TurnView | undefined, answer: Answer | null | undefined): Answer | undefined {
  return view?.ask === 'repeatedly' && answer && hasStrip(answer) ? answer : undefined
}

/**
 * The view to go by. No log tells that subagents are held or that a goal waits, and a running turn looks cut off in one.
 * So those sessions are polled only while the overview, whose word is `listed`, gives them a strip.
 */
export function viewToFollow(view: TurnView | undefined, running: boolean, listed?: Answer): TurnView | undefined {
  if (!view || (!running && (view.offer || view.ask === 'repeatedly'))) return view
  const isListed = listed && hasStrip(listed) && (!running || outlookOf(listed.code).whileRunning)
  if (!isListed && !running) return view
  if (!isListed && view.switched === undefined) return undefined
  const ask = isListed ? 'repeatedly' : 'once'
  return { ...view, offer: false, ask, revision: [view.revision, ask, running].join() }
}

/** The work has gone on, so a button that was drawn for its wait would cancel some later resume instead. */
export const isTooLateToCancel = ({ standing, state, code }: Answer): boolean =>
  standing === 'running' || standing === 'finished' || (state === 'running' && code !== 'subagents-held')

export const isPlanned = ({ action, standing }: Answer): boolean => action !== 'none' || standing === 'waiting'

export const hasActions = ({ code, waitingFor }: Answer): boolean =>
  waitingFor === undefined && code !== 'no-progress' && !outlookOf(code).untouchable
