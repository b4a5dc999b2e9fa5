/** A plan as other plugins, the commands and the browser see it. */
import { adviceOf } from '../words/sentences.ts'
import { SAY } from '../words/server.ts'
import { oneLine } from './failure/redact.ts'
import type { FailureClass } from './failure/types.ts'
import { fallbackStatus, type FallbackStatus } from './fallback/report.ts'
import { currentPhaseOf } from './history/goal.ts'
import type { Wait } from './history/turn.ts'
import { outcomeOf } from './job/ending.ts'
import { questionOf } from './job/halt.ts'
import { lostSubagents } from './job/lost.ts'
import { circleOf, describeRepeated, type Repeated, repeatedCalls } from './progress/circles.ts'
import { cycleOf } from './progress/cycles.ts'
import { commandIn, waitingCall, waitingText } from './question.ts'
import { inWords, type JobEnding, localTime, type Reason, type ReasonCode, REASONS, type Standing } from './reasons.ts'
import { statedTime } from './route/wait.ts'
import type { HeldSubagent, Situation } from './situation.ts'
import { type SessionState, stateOfTurn } from './state.ts'
import type { Plan } from './step.ts'

export interface Status {
  sessionId: string
  /** Whether its owner has to do anything. */
  standing: Standing
  /** How its job has ended. Missing while that is open. */
  ending?: JobEnding
  /** What to do, in one sentence, where a person can help. */
  next?: string
  state: SessionState | 'running' | 'unreadable'
  code: ReasonCode
  /** The reason and what happens next, as in the journal. It holds no conversation text and no keys. */
  reason: string
  /** The part of the reason that comes from this session, such as the provider's message. */
  detail?: string
  /** What stopped the work, where `code` is a queued message, held subagents or why the session is left alone. */
  behind?: ReasonCode
  /** The descriptions of the subagents that are held, or that a restart cut off. This is conversation text. */
  subagents?: string[]
  /** What repeated, where the job goes in circles or polls. `repeatedCalls` has the calls, and is conversation text. */
  repeated?: Repeated
  repeatedCalls?: string
  /** It was a headless run, so there is nothing to press. */
  headless?: true
  action: Plan['action']
  /** When the action is due, when the provider is next probed, and the reset that it stated. All are epoch ms. */
  dueAt?: number
  checkAt?: number
  resetAt?: number
  /** Set once a running turn has given no output for some minutes. */
  quietSince?: number
  /** Set when the last turn ended in a failure. */
  failureClass?: FailureClass
  /** That failure is waited out, but its words may also be a demand for payment. */
  mayNeedPayment?: true
  /** How many items of the last todo list are open, once the turn has ended with some. */
  openTodos?: number
  /** The phase of the job's goal, or of any that is active. */
  goalPhase?: string
  /** The waiting question or plan word for word, or the tool that needs approval and its command. This is conversation text. */
  waitingFor?: string
  waitingCall?: string
  /** What more an approval asks for, such as full access, and why. This is conversation text too. */
  waitingReason?: string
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

const LEFT_FOR_A_PERSON: ReasonCode[] = ['off', 'disabled', 'not-target', 'not-watching', 'grace-over']

function describeStep(planned: Plan, now: number): string {
  if (planned.action === 'none') return inWords(planned)
  const later = planned.dueAt > now
  if (planned.action !== 'probe') {
    const sooner =
      later && planned.watch?.routes.some(({ pace }) => pace) ? ', or sooner if the provider comes back' : ''
    return `${inWords(planned)}; ${NEXT[planned.action]} ${later ? `at ${localTime(planned.dueAt)}` : 'now'}${sooner}`
  }
  const from = later ? ` from ${localTime(planned.dueAt)}` : ''
  const until = Number.isFinite(planned.until) ? ` until ${localTime(planned.until)}` : ''
  const anyway = planned.tryAt === undefined ? '' : `, and trying the work at ${localTime(planned.tryAt)}`
  return `${inWords(planned)}; ${NEXT.probe}${from}${until}${anyway}`
}

/** The reason and what happens next, with times in the local zone. */
export const describePlan = (planned: Plan, now: number): string =>
  [describeStep(planned, now), ...(planned.skipped ?? []).map((why) => `the fallback ${why}`)].join('; ')

/** After a completed turn that has nothing else to say, open todos are the detail. */
function withTodos(planned: Plan, open: number | undefined): Plan {
  if (!open || planned.state !== 'completed' || planned.detail !== undefined) return planned
  return { ...planned, detail: open === 1 ? '1 todo is open' : `${open} todos are open` }
}

/** Names a question, across restarts too. */
export function questionKeyOf({ history, note, session }: Situation): string | undefined {
  const wait = questionOf(history, note) ?? session.subagentWait
  return wait && `${wait.stepAt ?? history.turn?.stepAt}.${wait.id}`
}

/** Neither a queued message nor a reason to leave a session alone may hide why the work stopped. */
function stopBehind({ history, settings, note }: Situation, { code }: Plan): Reason | undefined {
  if (code !== 'queued' && code !== 'queue-grace' && !LEFT_FOR_A_PERSON.includes(code)) return undefined
  const ofTurn = stateOfTurn(history, settings, note)
  return ofTurn.state === 'completed' || ofTurn.code === 'no-turn' ? undefined : ofTurn
}

/** The subagent whose wait the plan gives as its reason. */
export const firstHeld = ({ session }: Situation, { code }: Reason): HeldSubagent | undefined =>
  code === 'subagents-held' ? session.held?.[0] : undefined

function subagentsOf(situation: Situation, { code }: Plan): string[] | undefined {
  const held = code === 'subagents-held' ? situation.session.held : undefined
  const isLost = code === 'children-cut-off' || code === 'background-lost'
  const described = isLost ? lostSubagents(situation) : held?.flatMap(({ description }) => description ?? [])
  return described?.length ? described : undefined
}

function repeatedIn(
  { history: { job }, settings }: Situation,
  code: ReasonCode,
): Pick<Status, 'repeated' | 'repeatedCalls'> {
  const ofPoll = code === 'no-progress' ? repeatedCalls(job.counts) : undefined
  const repeated = code === 'in-circles' ? circleOf(job.counts, settings) : ofPoll
  const calls = repeated?.what === 'calls' ? cycleOf(job.counts.calls)?.calls : undefined
  return { repeated, repeatedCalls: calls?.map(({ args }) => oneLine(commandIn(args))).join('\n') }
}

function waitShown({ history, note, session }: Situation, { code }: Plan): Wait | undefined {
  if (code === 'subagent-asks') return session.subagentWait
  // While a report runs, the question before it is not what the session waits for.
  return session.running && REASONS[code].need !== 'answer' ? undefined : questionOf(history, note)
}

function withAdvice(status: Status): Status {
  const entries = Object.entries({ ...status, next: adviceOf(SAY.en, status) })
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as unknown as Status
}

export function statusOf(situation: Situation, bare: Plan): Status {
  const { history, settings, note, now } = situation
  const { running } = situation.session
  const { turn } = history
  const openTodos = running ? undefined : history.todos?.open
  const held = firstHeld(situation, bare)
  const behind = held ?? stopBehind(situation, bare)
  const repeats = repeatedIn(situation, bare.code)
  const detail = bare.detail ?? behind?.detail ?? (repeats.repeated && describeRepeated(repeats.repeated))
  const planned = withTodos({ ...bare, detail }, openTodos)
  const wait = waitShown(situation, bare)
  const { standing, ending } = outcomeOf(situation, bare)
  return withAdvice({
    sessionId: history.header.id,
    standing,
    ending: running ? undefined : ending,
    state: running ? 'running' : planned.code === 'log-gone' ? 'unreadable' : planned.state,
    code: planned.code,
    reason:
      describePlan(planned, now) + (settings.dryRun && planned.action !== 'none' ? ' (dryRun: nothing is done)' : ''),
    detail: planned.detail,
    behind: behind?.code,
    subagents: subagentsOf(situation, bare),
    ...repeats,
    quietSince: bare.code === 'no-progress' ? situation.session.lastNewsAt : undefined,
    headless: note.ran?.headless || undefined,
    action: planned.action,
    dueAt: planned.action === 'none' ? undefined : planned.dueAt,
    resetAt: held ? held.resetAt : turn && statedTime({ failure: turn.failure, at: turn.activeAt }),
    failureClass: turn?.failure?.class,
    mayNeedPayment: turn?.failure?.mayNeedPayment,
    openTodos,
    goalPhase: currentPhaseOf(history),
    waitingFor: wait && waitingText(wait),
    waitingCall: wait && waitingCall(wait),
    waitingReason: wait?.reason,
    fallback: fallbackStatus(situation),
    skipped: planned.skipped?.length ? planned.skipped : undefined,
  })
}

/** For a session of which no more is known than this. */
export function bareStatus(sessionId: string, state: Status['state'], why: Reason): Status {
  const { code, detail } = why
  return withAdvice({
    sessionId,
    standing: REASONS[code].standing,
    ending: REASONS[code].ending,
    state,
    code,
    detail,
    reason: inWords(why),
    action: 'none',
  })
}

/** For a session whose situation cannot be gathered. */
export const unreadableStatus = (sessionId: string, why: Reason): Status => bareStatus(sessionId, 'unreadable', why)
