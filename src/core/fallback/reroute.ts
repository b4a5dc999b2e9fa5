/** The wait for a route is long, so the work moves to another model. It builds on what the rows below would do. */
import { isSameRoute, type Route } from '../../log/events.ts'
import { MOST_RETURNS } from './away.ts'
import { choose, lastResortAt, longResetOf } from './choice.ts'
import { causeOf, describeMove, isStall, type Move } from './move.ts'
import { factsOf, isFallbackOn, refusesNow } from './routes.ts'
import { BUDGET } from '../job/guards.ts'
import { hasNewRoute, requestedRoute, triesOn } from '../history/route.ts'
import type { ReasonCode } from '../reasons.ts'
import { SECOND } from '../settings.ts'
import type { Case } from '../situation.ts'
import { isPassing, type Stop } from '../stop.ts'
import { detailOf, statedTime, waitEnd, waitStart } from '../route/wait.ts'
import { overflow } from '../remedies/overflow.ts'
import { pickedModel } from '../remedies/picked-model.ts'
import type { Due, Remedy } from '../remedies/remedy.ts'

/** Nothing but a person would end these, on this model. */
const DEAD_ENDS: ReasonCode[] = ['too-far', 'top-up', 'work-refused', 'cannot-compact', 'keeps-overflowing']

/** How long work that is due on its own model waits for the probes of others. A probe has a minute. */
const CHOICE_MS = 70 * SECOND

const SPENDABLE_SHARE = 0.8

const matches = (stop: Stop): boolean =>
  !stop.failure?.refused && (isPassing(stop) || !!stop.failure?.cause || (!!stop.failure && !!stop.note.fallback))

/** A failure from outside a request is the host's own, perhaps over a question that a shutdown closed. */
const isFallbacksFailure = ({ note, history, turn }: Case): boolean =>
  !!turn.requesting && !!note.fallback && isSameRoute(note.fallback.to, requestedRoute(history))

/**
 * A refusal of the request goes on to another fallback only where this one plainly cannot do the work. Words that no
 * rule knows may be a refusal on policy, and only the session's own model has been given that conversation already.
 */
function isForHomeOnly(at: Case, from: Route): boolean {
  const { stop, history } = at
  if (stop.failure?.cause === 'unrecognised') return !refusesNow(factsOf(at, from), at.now)
  const isRefusal = !isPassing(stop) && !stop.failure?.cause
  return isRefusal && !!history.stint?.answered && factsOf(at, from).model?.listed !== false
}

/** A fallback must not spend the continues, or the goal's last round, that the session's own model will need. */
function isOnReserve(at: Case): boolean {
  const { history, settings, turn } = at
  const { goal, counts } = history
  const isLastRound = !!turn.goalId && !!goal && goal.maxRounds - goal.rounds <= 1
  const isNearlySpent = BUDGET.count(counts, settings) >= Math.floor(BUDGET.limit(settings) * SPENDABLE_SHARE)
  return (isLastRound || isNearlySpent) && isFallbacksFailure(at) && lastResortAt(at) < waitEnd(at)
}

function moveTo(at: Case, from: Route, to: Route): Due {
  const { settings, away, now, turn } = at
  // An overflow whose summary met an outage is that outage's doing.
  const ofSummary = turn.summary?.failure
  const stop = ofSummary && ofSummary.class !== 'permanent' ? { ...at.stop, failure: ofSummary } : at.stop
  const left = { cause: causeOf(stop), detail: detailOf(stop), stoppedAt: stop.at }
  const move: Move = { from, to, stop: { ...left, resetAt: longResetOf(stop, settings) } }
  const code = isSameRoute(to, away?.home) ? 'own-model' : 'fallback'
  // However long the wait has lasted, the other model's answer is new.
  return { kind: 'at', code, detail: describeMove(move), dueAt: Math.min(stop.at, now), since: now, move }
}

/** From when the work may move. Never, where its own model gets it first, or the fault may lie in the request. */
function movesFrom(at: Case, usual: Due): number {
  const { stop, turn, settings, host, now } = at
  if (usual.kind === 'never') {
    const isStuck =
      DEAD_ENDS.includes(usual.code) || (usual.code === 'permanent' && !!at.away && isFallbacksFailure(at))
    return isStuck ? 0 : Infinity
  }
  const lapse = Math.min(waitStart(at), (isStall(stop) && turn.stepAt) || Infinity) + settings.fallback.afterMs
  if (usual.kind === 'probe') return (statedTime(stop) ?? 0) > lapse ? 0 : lapse
  const isOutage = (isPassing(stop) || !!turn.summary?.failure) && usual.code !== 'provider-back'
  return isOutage && usual.dueAt > Math.max(lapse, host.readyAt, now - CHOICE_MS) ? 0 : Infinity
}

function due(at: Case, below: (stop: Stop) => Due): Due {
  const { history, stop, now } = at
  const [from, until, onReserve] = [history.route, waitEnd(at), isOnReserve(at)]
  const usual: Due = onReserve ? { kind: 'never', code: 'work-refused', detail: detailOf(stop) } : below(stop)
  const start = movesFrom(at, usual)
  if (!from || start >= until) return usual
  if (now < start) return { ...usual, lookout: { routes: [], recheckAt: start } }

  // Its own model may be back, as after a boot. That is found out before the conversation goes anywhere else.
  const probesOwn = usual.kind !== 'never' && !!usual.pace && (usual.kind === 'at' || usual.dueAt <= now)
  const { to, undecided, skipped, ...lookout } =
    probesOwn && !refusesNow(factsOf(at, from), now)
      ? { routes: [{ route: from, probe: true }], undecided: true, skipped: [], to: undefined, recheckAt: undefined }
      : choose(at, from, onReserve || isForHomeOnly(at, from))
  if (to) return { ...moveTo(at, from, to), lookout, skipped }
  const hasHope = lookout.routes.some(({ probe }) => probe) || (lookout.recheckAt ?? Infinity) < until
  const yieldsAt = undecided && usual.kind === 'at' ? usual.dueAt + CHOICE_MS : Infinity
  const watching = {
    lookout: { ...lookout, recheckAt: Math.min(lookout.recheckAt ?? until, yieldsAt, until) },
    skipped,
  }
  if (usual.kind === 'never' ? !hasHope : !undecided || usual.kind === 'probe') return { ...usual, ...watching }
  const { routeUntil } = usual
  const pace = probesOwn ? usual.pace : undefined
  const dueAt = Math.min(stop.at, now)
  return { kind: 'probe', code: 'fallback-wait', detail: detailOf(stop), dueAt, until, routeUntil, pace, ...watching }
}

export const fallback: Remedy = {
  name: 'fallback',
  matches,
  applies(at) {
    const { history, turn, away, now } = at
    const hasWayBack = !!away || !history.route || triesOn(history, history.route).arrivals < MOST_RETURNS
    return !history.stays && !turn.summary?.failure?.refused && hasWayBack && now < waitEnd(at)
  },
  isOn: isFallbackOn,
  guards: [],
  due,
  prepare: (at, due) => (!due.move && overflow.matches(at.stop) ? overflow.prepare?.(at, due) : undefined),
}

/** The session's model has been switched since its turn failed, as when its own came back. A wait belongs to a route. */
export const switchedModel: Remedy = {
  name: 'switched-model',
  matches: (stop) => !!stop.note.fallback && matches(stop),
  applies(at) {
    const { history, note, stop } = at
    const noted = note.fallback
    if (!noted || at.turn.summary?.failure?.refused) return false
    const isOurs = isSameRoute(noted.home, history.route) || isSameRoute(noted.to, history.route)
    // What a fallback refuses, the session's own model may well take.
    const mayMend = isPassing(stop) || !!stop.failure?.cause || isFallbacksFailure(at)
    return isOurs && mayMend && hasNewRoute(history) && at.now < waitEnd(at)
  },
  guards: [],
  due(at, below) {
    const { turn, history, note } = at
    if (!turn.pickedFrom || !history.route) return { kind: 'never', code: 'permanent' }
    if (turn.summary?.outcome === 'under-way' && at.loaded) return { kind: 'never', code: 'compacting' }
    if (note.fallback?.back === 'picked') return pickedModel.due(at, below)
    const code = isSameRoute(history.route, note.fallback?.home) ? 'own-model' : 'fallback'
    return { ...moveTo(at, turn.pickedFrom, history.route), code }
  },
}
