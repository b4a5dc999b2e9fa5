/** The one planner: a situation into the next action, its time and its reason. Pure. */
import { plainName } from './failure/redact.ts'
import { waitsForHomeUntil } from './fallback/away.ts'
import { BUDGETS, firstTripped, TOKEN_BUDGET } from './job/guards.ts'
import { queuedIn } from './history/inbox.ts'
import { heldForInputUntil } from './queue/input.ts'
import { isTurnedOff, whyLeftAlone, whyOffLimits } from './left-alone.ts'
import { nextTry, obstacleOf } from './obstacles.ts'
import type { Reason, ReasonCode } from './reasons.ts'
import { detailOf, reasonOf } from './route/wait.ts'
import {
  type Due,
  type Means,
  type Pace,
  type Preparation,
  type Remedy,
  type Routing,
  routingOf,
} from './remedies/remedy.ts'
import { untoldChildren } from './remedies/subagents.ts'
import { guardsOf, REMEDIES, remedyFor } from './remedies/table.ts'
import { type QueueErrand, queueErrandOf } from './queue/restoration.ts'
import { MINUTE, SECOND } from './settings.ts'
import { actsFrom, type Case, type Situation } from './situation.ts'
import { type SessionState, type State, stateOfTurn, trippedBy, withQueue } from './state.ts'
import { isCancelled, isFinished, isInterrupted, type Stop, stopOf } from './stop.ts'

/** Providers can register some time after the host is ready. */
const PROVIDER_WAIT_MS = MINUTE
/** A second request this soon is a double click, even if the first one's turn is over already. */
const DOUBLE_CLICK_MS = SECOND
/** No signal says that a restart was withdrawn. */
const RESTART_CHECK_MS = SECOND

type Step = Reason &
  Routing & { pace?: Pace; ageLimit?: number } & (
    | { action: 'none'; recheckAt?: number; queue?: QueueErrand }
    | { action: Means; dueAt: number; remedy?: Remedy }
    | { action: Preparation; dueAt: number }
    | { action: 'probe'; dueAt: number; until: number }
  )

export type Plan = Step & { state: SessionState }

export type Sending = Extract<Plan, { action: Means }>

export const isDue = (planned: Plan, now: number): planned is Extract<Plan, { action: Means | Preparation }> =>
  planned.action !== 'none' && planned.action !== 'probe' && planned.dueAt <= now

/** Something is to be done to the session now. */
export const hasErrand = (planned: Plan, now: number): boolean =>
  planned.action === 'none' ? !!planned.queue : isDue(planned, now)

const rest = ({ code, detail }: Reason, recheckAt?: number): Step => ({ action: 'none', code, detail, recheckAt })

/** No signal says that work has grown too old to need its owner. */
const ageing = (limit = Infinity): Routing => ({ lookout: { routes: [], recheckAt: limit + 1 } })

function caseOf(situation: Situation, { tripped }: State): Case | undefined {
  const { history, note, setBackMs = 0 } = situation
  const { turn } = history
  if (!turn) return undefined
  const stop = { ...stopOf(history, turn, note), cutChildren: untoldChildren(situation) }
  // After a finished turn, the work went on for as long as its subagents did.
  const later = isFinished(stop) ? stop.cutChildren.map((child) => child.at) : []
  return { ...situation, turn, tripped, stop: { ...stop, at: Math.max(stop.at - setBackMs, ...later) } }
}

function dueOf(at: Case, remedy: Remedy): Due {
  const { history, settings, stop, turn, note } = at
  if (isCancelled(turn, note)) return { kind: 'never', code: 'cancelled' }
  // Guards compare the log's times with one another, so a clock that was set back must not move this one.
  const logged = { ...stop, at: Math.max(stop.at, turn.activeAt) }
  const guard = firstTripped(guardsOf([remedy]), history.counts, settings, logged)
  if (!guard) return remedy.due(at, (other) => dueBelow(at, remedy, other))
  const dueAt = guard.reprieve?.(at)
  if (dueAt === undefined) return { kind: 'never', code: guard.name, detail: detailOf(stop) }
  return { kind: 'at', code: guard.name, dueAt, since: stop.at }
}

function dueBelow(at: Case, above: Remedy, stop: Stop): Due {
  const other = stop === at.stop ? at : { ...at, stop, tripped: trippedBy(at.history, at.settings, stop) }
  const remedy = remedyFor(other, above)
  return remedy ? dueOf(other, remedy) : { kind: 'never', ...reasonOf(stop) }
}

function meansOf(at: Case, acting?: Remedy): Means | Reason {
  return (
    REMEDIES.reduce<Means | Reason | undefined>((found, row) => found ?? row.means?.(at, acting), undefined) ??
    'continue'
  )
}

/** The last moment at which the work is not too old. */
function ageLimitOf({ settings }: Situation, due: Due): number {
  return due.kind === 'at' && !settings.targetSessionId ? (due.since ?? due.dueAt) + settings.scanWindowMs : Infinity
}

/** Our continue is queued on an agent that reads as idle while it compacts. The host starts it afterwards. */
function isLatched({ history: { counts, inbox, loadedAt }, loaded }: Situation): boolean {
  const waiting = counts.undelivered
  return !!loaded && waiting?.loadedAt === loadedAt && queuedIn(inbox).some(({ id }) => id === waiting.id)
}

function withoutProvider({ history, host, now }: Situation): Step {
  const detail = plainName(history.route?.provider ?? '')
  const recheckAt = host.readyAt + PROVIDER_WAIT_MS
  return now < recheckAt ? rest({ code: 'provider-late', detail }, recheckAt) : rest({ code: 'no-adapter', detail })
}

function byRemedy(at: Case, remedy: Remedy, due: Exclude<Due, { kind: 'never' }>, heldUntil: number): Step {
  const { host, settings, now } = at
  const ageLimit = ageLimitOf(at, due)
  const barred = whyLeftAlone(at) ?? (now > ageLimit ? { code: 'too-old' as const } : undefined)
  if (barred) return rest(barred)
  if (isLatched(at)) return rest({ code: 'just-sent' })
  const isHeld = due.kind === 'at' && heldUntil > Math.max(due.dueAt, now)
  const dueAt = Math.max(due.dueAt, actsFrom(at), waitsForHomeUntil(at), isHeld ? heldUntil : 0)
  if (dueAt > host.readyAt + settings.bootGraceMs) return rest({ code: 'grace-over' })
  const means = meansOf(at, remedy)
  if (typeof means !== 'string') return { ...rest(means), ...ageing(ageLimit) }
  if (at.providerMissing && !due.move && due.code !== 'fallback-wait')
    return { ...withoutProvider(at), ...ageing(ageLimit) }
  const { detail, pace } = due
  const planned = {
    code: isHeld ? ('queue-grace' as const) : due.code,
    detail,
    pace,
    dueAt,
    ageLimit,
    ...routingOf(due),
  }
  if (due.kind === 'probe') return { ...planned, action: 'probe', until: due.until }
  if (means === 'rearm-goal' && at.restartPending) return rest({ code: 'restart-pending' }, now + RESTART_CHECK_MS)
  const preparation = remedy.prepare?.(at, due)
  return preparation ? { ...planned, action: preparation } : { ...planned, action: means, remedy }
}

const whileRunning = ({ wait }: State): Step => rest({ code: wait?.kind ?? 'running' })

function byTable(situation: Situation, state: State, whole: State): Step {
  if (situation.running) return whileRunning(state)
  if (situation.goalArmed) return rest({ code: 'goal-armed' })
  const at = state.stop && caseOf(situation, state)
  const remedy = at && remedyFor(at)
  const heldUntil = state.wait ? 0 : heldForInputUntil(situation, remedy && at?.stop)
  if (heldUntil === Infinity) return rest({ code: 'queued' })
  const due: Due = remedy ? dueOf(at, remedy) : { kind: 'never', code: state.code, detail: state.detail }
  if (at && remedy && due.kind !== 'never') return byRemedy(at, remedy, due, heldUntil)
  const isOnlyQueued = whole.code === 'queued' && (!remedy || isFinished(at.stop) || isTurnedOff(at))
  return { ...rest(isOnlyQueued ? whole : due), ...routingOf(due) }
}

/** A request for all sessions overrides nothing that the person chose for one, and risks no crash of the host. */
function whyNotAmongAll(situation: Situation, state: State): ReasonCode | undefined {
  const { history, settings, note } = situation
  const at = caseOf(situation, state)
  if (!at || isCancelled(at.turn, note)) return 'cancelled'
  if (!at.stop.failure && (!isInterrupted(at.stop) || state.tripped)) return state.code
  if (firstTripped([TOKEN_BUDGET], history.counts, settings, at.stop)) return TOKEN_BUDGET.name
  const means = meansOf(at)
  const isGoalPaused = typeof means !== 'string' && means.code === 'goal-inactive'
  return isGoalPaused ? 'goal-inactive' : whyLeftAlone({ ...situation, unwatched: false })?.code
}

/** A person's request is in the log already, where it has reset the guards. Another plugin's resets nothing. */
function refusalOf(situation: Situation, state: State): ReasonCode | undefined {
  const { stop } = state
  const { request, sinceRequestMs = Infinity, history, settings, elsewhere } = situation
  if (settings.dryRun) return 'dry-run'
  if (sinceRequestMs < DOUBLE_CLICK_MS) return 'just-sent'
  if (request === 'person') return undefined
  if (request === 'all') return whyNotAmongAll(situation, state)
  if (elsewhere) return 'written-elsewhere'
  const spent = firstTripped(BUDGETS, history.counts, settings, stop)
  return spent && (spent === TOKEN_BUDGET ? spent.name : 'budget')
}

/** No wait, age, Stop or guard stands in the way of a request. */
function onRequest(situation: Situation, state: State): Step {
  const { history, running, goalArmed, now } = situation
  if (running || (goalArmed && history.counts.rearmed)) return rest({ code: 'running' })
  const code = whyOffLimits(situation)?.code ?? state.wait?.kind ?? refusalOf(situation, state)
  if (code) return rest({ code })
  // A goal that is armed and idle waits for any turn to end, as after a parked message was deleted.
  const at = goalArmed ? undefined : caseOf(situation, state)
  const means = at && meansOf(at)
  if (typeof means === 'string') return { action: means, code: 'asked', dueAt: now }
  // The host lets the model complete a goal only in a round, so a person's Continue gives it one more.
  const addsRound = means?.code === 'out-of-rounds' && situation.request === 'person'
  return { action: addsRound ? 'rearm-goal' : 'continue', code: 'asked', dueAt: now }
}

/** With nothing to send, there may still be messages to put back. */
function withQueueErrand(situation: Situation, step: Extract<Step, { action: 'none' }>): Step {
  const queue = situation.request ? undefined : queueErrandOf(situation, step.recheckAt !== undefined)
  if (!queue) return step
  const startsWork = queue !== 'park' && !situation.running
  const obstacle = obstacleOf(situation, startsWork)
  if (obstacle) return startsWork ? rest(obstacle, obstacle.recheckAt) : { ...step, recheckAt: obstacle.recheckAt }
  return nextTry(situation) > situation.now ? { ...step, recheckAt: nextTry(situation) } : { ...step, queue }
}

function withObstacles(situation: Situation, step: Step): Step {
  if (step.action === 'none') return withQueueErrand(situation, step)
  const obstacle = obstacleOf(situation, true)
  if (!obstacle) return step.action === 'probe' ? step : { ...step, dueAt: Math.max(step.dueAt, nextTry(situation)) }
  const { code, detail, recheckAt } = obstacle
  // A restart guard's reprieve is a time for the work, not only a time to look again.
  if (code !== 'silent-kill' || recheckAt === undefined || situation.request)
    return { ...rest(obstacle, recheckAt), ...ageing(step.ageLimit) }
  return { ...step, code, detail, dueAt: Math.max(step.dueAt, recheckAt) }
}

/** For a running turn with nothing to put back into its queue. It takes no more than the log and the note. */
export function planOfRunning({ history, settings, note }: Situation): Plan {
  const state = stateOfTurn(history, settings, note)
  return { state: state.state, ...whileRunning(state) }
}

export function plan(situation: Situation): Plan {
  const { history, settings, note, now } = situation
  const state = stateOfTurn(history, settings, note)
  const whole = withQueue(history, state)
  if (situation.logGone) return { state: whole.state, ...rest({ code: 'log-gone' }, now + settings.pollIntervalMs) }
  const step = situation.request ? onRequest(situation, state) : byTable(situation, state, whole)
  return { state: step.code === 'queued' ? 'pending-input' : whole.state, ...withObstacles(situation, step) }
}
