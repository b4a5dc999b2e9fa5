/** The one planner: a situation into the next action, its time and its reason. Pure. */
import { plainName } from './failure/redact.ts'
import { waitsForHomeUntil } from './fallback/away.ts'
import { withChoiceOfRoute } from './fallback/reroute.ts'
import { hasMessageFromPerson, queuedIn } from './history/inbox.ts'
import { whyNotFinished, whyRoundEnded } from './job/ending.ts'
import { BUDGETS, firstTripped } from './job/guards.ts'
import { earlierHalt, haltOf, questionOf } from './job/halt.ts'
import { isTurnedOff, whyLeftAlone } from './left-alone.ts'
import { meansOf } from './means.ts'
import { nextDeliveryAt, obstacleOf } from './obstacles.ts'
import { heldForInputUntil } from './queue/input.ts'
import { reminderLoadAt } from './queue/reminders.ts'
import { queueTaskOf } from './queue/restoration.ts'
import type { Due, Remedy } from './remedies/remedy.ts'
import { remedyFor } from './remedies/table.ts'
import { onRequest } from './request.ts'
import { recheck, watchAll } from './route/probes.ts'
import { detailOf } from './route/wait.ts'
import { HOUR, MINUTE, SECOND } from './settings.ts'
import { actsFrom, type Situation, type Stoppage } from './situation.ts'
import { type State, stateOfTurn, withQueue } from './state.ts'
import { type Plan, rest, type Step, stoppageOf } from './step.ts'
import { isFinished } from './stop.ts'

/** Providers can register some time after the host is ready. */
const PROVIDER_WAIT_MS = MINUTE
/** No signal says that a restart was withdrawn. */
const RESTART_CHECK_MS = SECOND
const NO_PROGRESS_MS = HOUR

/** No signal says that work has grown too old to go on by itself. */
const ageing = (step: Step, limit = Infinity): Step => ({ ...step, watch: recheck(limit + 1) })

export function dueOf(stoppage: Stoppage, remedy: Remedy): Due {
  const { history, settings, stop, turn, note } = stoppage
  const halt = haltOf(history, note)
  if (halt) return { kind: 'never', code: halt }
  if (remedy.guards === 'counted') return remedy.due(stoppage)
  // Guards compare the log's times with one another, so a clock that was set back must not move this one.
  const logged = { ...stop, at: Math.max(stop.at, turn.activeAt) }
  const guards = [...BUDGETS, ...remedy.guards.filter((guard) => !guard.slows)]
  const guard = firstTripped(guards, history.job.counts, settings, logged)
  if (!guard) return withChoiceOfRoute(stoppage, remedy.due(stoppage))
  const dueAt = guard.reprieve?.(stoppage)
  const due: Due =
    dueAt === undefined
      ? { kind: 'never', code: guard.name, detail: detailOf(stop) }
      : { kind: 'at', code: guard.name, dueAt, since: stop.at }
  return BUDGETS.includes(guard) ? due : withChoiceOfRoute(stoppage, due)
}

/** Our continue is queued on an agent that reads as idle while it compacts. The host starts it afterwards. */
function isLatched({ history: { job, inbox, loadedAt }, session }: Situation): boolean {
  const waiting = job.counts.undelivered
  return !!session.loaded && waiting?.loadedAt === loadedAt && queuedIn(inbox).some(({ id }) => id === waiting.id)
}

function withoutProvider({ history, host, now }: Situation): Step {
  const detail = plainName(history.route?.provider ?? '')
  const retryAt = host.readyAt + PROVIDER_WAIT_MS
  return now < retryAt ? rest({ code: 'provider-late', detail }, retryAt) : rest({ code: 'no-adapter', detail })
}

function byRemedy(stoppage: Stoppage, remedy: Remedy, due: Exclude<Due, { kind: 'never' }>, heldUntil: number): Step {
  const { history, host, routing, settings, now } = stoppage
  const ages = due.kind === 'at' && !settings.targetSessionId
  const ageLimit = ages ? (due.since ?? due.dueAt) + settings.scanWindowMs : Infinity
  const barred = whyLeftAlone(stoppage)
  if (barred) return rest(barred)
  const means = meansOf(stoppage, due)
  if (typeof means !== 'string') {
    // To pause a goal does not call off a message that waits behind its round.
    const isQueued = means.code === 'goal-inactive' && hasMessageFromPerson(history.inbox)
    return rest(isQueued ? { code: 'queued' } : means)
  }
  if (now > ageLimit) return rest({ code: 'too-old' })
  if (isLatched(stoppage)) return rest({ code: 'just-sent' })
  const isHeld = due.kind === 'at' && heldUntil > Math.max(due.dueAt, now)
  const dueAt = Math.max(due.dueAt, actsFrom(stoppage), waitsForHomeUntil(stoppage), isHeld ? heldUntil : 0)
  if (dueAt > host.readyAt + settings.bootGraceMs) return rest({ code: 'grace-over' })
  if (routing.providerMissing && !due.move && due.code !== 'fallback-wait')
    return ageing(withoutProvider(stoppage), ageLimit)
  const { detail, need, move, skipped } = due
  const watch = now < actsFrom(stoppage) ? recheck(actsFrom(stoppage)) : due.watch
  const planned = {
    code: isHeld ? 'queue-grace' : due.code,
    detail,
    need,
    move,
    skipped,
    watch,
    dueAt,
    ageLimit,
  } as const
  if (due.kind === 'probe') return { ...planned, action: 'probe', until: due.until, tryAt: due.tryAt }
  if (means === 'rearm-goal' && host.restartPending) return rest({ code: 'restart-pending' }, now + RESTART_CHECK_MS)
  const compacts = !due.isRerouted && remedy.compactsFirst?.(stoppage.stop)
  return compacts ? { ...planned, action: 'compact' } : { ...planned, action: means, remedy }
}

/** Work that goes on by itself may be waiting for subagents that ask, or whose requests we hold, or for something that never comes. */
function withWaits(situation: Situation, step: Step): Step {
  const { session, now } = situation
  if (step.action !== 'none' || (step.code !== 'running' && step.code !== 'in-background')) return step
  if (session.subagentWait) return rest({ code: 'subagent-asks' })
  const [held] = session.held ?? []
  if (held) return { action: 'none', code: 'subagents-held', detail: held.detail, need: held.need }
  if (session.lastNewsAt === undefined || isTurnedOff(situation)) return step
  const quietAt = session.lastNewsAt + NO_PROGRESS_MS
  // No signal says that there is news again.
  return now < quietAt
    ? { ...step, watch: recheck(quietAt) }
    : { ...rest({ code: 'no-progress' }), watch: recheck(now + MINUTE) }
}

const whileRunning = ({ wait }: State): Step => rest({ code: wait?.kind ?? 'running' })

/** For a wait that keeps a caller waiting. A key, or a failure that looks permanent, is theirs to hear of at once. */
export function unlessHopeless(due: Due, { stop }: Stoppage): Due {
  const isHopeless = due.need === 'key' || due.need === 'doubt'
  return isHopeless ? { kind: 'never', code: 'permanent', detail: detailOf(stop) } : due
}

/** The host compacts only an agent that is free, and a headless run exits as soon as it is. */
function inHeadlessRun(stoppage: Stoppage, remedy: Remedy): Due {
  const due = unlessHopeless(dueOf(stoppage, remedy), stoppage)
  const compacts = due.kind !== 'never' && remedy.compactsFirst?.(stoppage.stop) && !due.move
  return compacts && due.code !== 'fallback-wait' ? { kind: 'never', code: 'cannot-compact', detail: due.detail } : due
}

/** Why the job rests, where no remedy fits its last turn. */
function withoutRemedy(situation: Situation, state: State): Due {
  const halt = earlierHalt(situation.history, situation.note)
  const ofBrokenTurn = halt ? { code: halt } : whyRoundEnded(situation)
  const ofJob = state.state === 'completed' ? whyNotFinished(situation) : ofBrokenTurn
  const { code, detail } = ofJob ?? state
  return { kind: 'never', code, detail }
}

function byTable(situation: Situation, state: State, whole: State): Step {
  const { history, note, host, session } = situation
  if (session.running) return whileRunning(state)
  const question = questionOf(history, note)
  if (question || session.goalArmed) return rest({ code: question?.kind ?? 'goal-armed' })
  const stoppage = state.stop || !history.turn ? stoppageOf(situation) : undefined
  const remedy = stoppage && remedyFor(stoppage)
  const heldUntil = heldForInputUntil(situation, remedy && stoppage.stop)
  if (heldUntil === Infinity) return rest({ code: 'queued' })
  const due = remedy ? (host.headless ? inHeadlessRun : dueOf)(stoppage, remedy) : withoutRemedy(situation, state)
  if (remedy && due.kind !== 'never') return byRemedy(stoppage, remedy, due, heldUntil)
  // Rounds that only wait for the job's own background work go on when that has ended.
  if (due.code === 'in-circles' && session.background && state.state === 'completed')
    return rest({ code: 'in-background' })
  const isOnlyQueued = whole.code === 'queued' && (!remedy || isFinished(stoppage.stop) || isTurnedOff(situation))
  return { ...rest(isOnlyQueued ? whole : due), watch: due.watch, skipped: due.skipped }
}

/** With nothing to send, there may still be messages to put back, or a reminder to load the session for. */
function withQueueTask(situation: Situation, step: Extract<Step, { action: 'none' }>): Step {
  if (situation.request) return step
  const loadAt = reminderLoadAt(situation, step)
  const queue = queueTaskOf(situation, step.retryAt !== undefined) ?? (loadAt <= situation.now ? 'load' : undefined)
  if (!queue) return loadAt < Infinity ? { ...step, watch: watchAll(step.watch, recheck(loadAt)) } : step
  const startsWork = queue !== 'park' && !situation.session.running
  const obstacle = obstacleOf(situation, startsWork)
  if (obstacle) return startsWork ? rest(obstacle, obstacle.retryAt) : { ...step, retryAt: obstacle.retryAt }
  const retryAt = nextDeliveryAt(situation)
  return retryAt > situation.now ? { ...step, retryAt } : { ...step, queue }
}

function withObstacles(situation: Situation, step: Step): Step {
  if (step.action === 'none') return withQueueTask(situation, step)
  const obstacle = obstacleOf(situation, true)
  if (!obstacle)
    return step.action === 'probe' ? step : { ...step, dueAt: Math.max(step.dueAt, nextDeliveryAt(situation)) }
  const { code, detail, retryAt } = obstacle
  // A restart guard's reprieve is a time for the work, not only a time to look again.
  if (code !== 'silent-kill' || retryAt === undefined || situation.request)
    return ageing(rest(obstacle, retryAt), step.ageLimit)
  return { ...step, code, detail, need: undefined, dueAt: Math.max(step.dueAt, retryAt), watch: recheck(retryAt) }
}

/** For a running turn with nothing to put back into its queue. It takes no more than the log and the note. */
export function planOfRunning(situation: Situation): Plan {
  const state = stateOfTurn(situation.history, situation.settings, situation.note)
  return { state: state.state, ...withWaits(situation, whileRunning(state)) }
}

export function plan(situation: Situation): Plan {
  const { history, settings, note, access, now } = situation
  const state = stateOfTurn(history, settings, note)
  const whole = withQueue(history, state)
  if (access.logGone) return { state: whole.state, ...rest({ code: 'log-gone' }, now + settings.pollIntervalMs) }
  const step = situation.request ? onRequest(situation, state) : withWaits(situation, byTable(situation, state, whole))
  return { state: step.code === 'queued' ? 'pending-input' : whole.state, ...withObstacles(situation, step) }
}
