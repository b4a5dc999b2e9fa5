/** The choice of route after a failure, made once. A wait belongs to a route, so the work may go on at once on another. */
import { isSameRoute, type Route } from '../../log/events.ts'
import { hasNewRoute, requestedRoute, triesOn } from '../history/route.ts'
import { isNearlySpent } from '../job/guards.ts'
import { wasOnAtStop } from '../on-since.ts'
import type { ReasonCode } from '../reasons.ts'
import type { Due } from '../remedies/remedy.ts'
import { refusesNow } from '../route/health.ts'
import { recheck, watchAll } from '../route/probes.ts'
import { detailOf, statedTime, waitEnd, waitStart } from '../route/wait.ts'
import { SECOND } from '../settings.ts'
import { healthOf, modelOf, type Stoppage } from '../situation.ts'
import { isPassing } from '../stop.ts'
import { MOST_RETURNS } from './away.ts'
import { blindReturnAt, type Choice, choose, lastResortAt, longResetOf } from './choice.ts'
import { causeOf, describeMove, isStall, type Move } from './move.ts'
import { bareRoute } from './routes.ts'

/** Nothing but a person would end these, on this model. */
const DEAD_ENDS: ReasonCode[] = ['too-far', 'top-up', 'work-refused', 'cannot-compact', 'keeps-overflowing']

/** How long work that is due on its own model waits for the probes of others. A probe has a minute. */
const CHOICE_MS = 70 * SECOND

/** A failure from outside a request is the host's own, perhaps over a question that a shutdown closed. */
const isFallbacksFailure = ({ note, history, turn }: Stoppage): boolean =>
  !!turn.requesting && !!note.fallback && isSameRoute(note.fallback.to, requestedRoute(history))

/**
 * A refusal of the request goes on to another fallback only where this one plainly cannot do the work. Words that no
 * rule knows may be a refusal on policy, and only the session's own model has been given that conversation already.
 */
function isForHomeOnly(stoppage: Stoppage, from: Route): boolean {
  const { stop, history } = stoppage
  if (stop.failure?.cause === 'unrecognised') return !refusesNow(healthOf(stoppage, from))
  const isRefusal = !isPassing(stop) && !stop.failure?.cause
  return isRefusal && !!history.stint?.answered && modelOf(stoppage, from)?.listed !== false
}

/** A fallback must not spend the continues, or the goal's last round, that the session's own model will need. */
function isOnReserve(stoppage: Stoppage): boolean {
  const { history, settings, turn } = stoppage
  const { goal, job } = history
  const isLastRound = !!turn.goalId && !!goal && goal.maxRounds - goal.rounds <= 1
  const isLow = isLastRound || isNearlySpent(job.counts, settings)
  const mayReturn = blindReturnAt(stoppage) < Infinity && lastResortAt(stoppage) < waitEnd(stoppage)
  return isLow && isFallbacksFailure(stoppage) && mayReturn
}

type Timed = Extract<Due, { kind: 'at' }>

/** However long the wait has lasted, the other model is new. */
const goOn = ({ stop, now }: Stoppage, code: ReasonCode): Timed => ({
  kind: 'at',
  code,
  dueAt: stop.at,
  since: now,
  isRerouted: true,
})

function moveTo(stoppage: Stoppage, from: Route, to: Route): Timed {
  const { settings, note, turn } = stoppage
  // An overflow whose summary met an outage is that outage's doing.
  const ofSummary = turn.summary?.failure
  const stop = ofSummary && ofSummary.class !== 'permanent' ? { ...stoppage.stop, failure: ofSummary } : stoppage.stop
  const left = { cause: causeOf(stop), detail: detailOf(stop), stoppedAt: stop.at }
  const move: Move = { from, to, stop: { ...left, resetAt: longResetOf(stop, settings) } }
  const home = isSameRoute(to, stoppage.history.route) ? note.fallback?.home : stoppage.routing.away?.home
  return { ...goOn(stoppage, isSameRoute(to, home) ? 'own-model' : 'fallback'), detail: describeMove(move), move }
}

/** From when the work may move. Never, where its own model gets it first, or the fault may lie in the request. */
function movesFrom(stoppage: Stoppage, usual: Due): number {
  const { stop, turn, settings, host, routing, now } = stoppage
  if (usual.code === 'permanent' || usual.need === 'doubt')
    return routing.away && isFallbacksFailure(stoppage) ? 0 : Infinity
  if (usual.kind === 'never') return DEAD_ENDS.includes(usual.code) ? 0 : Infinity
  const lapse = Math.min(waitStart(stoppage), (isStall(stop) && turn.stepAt) || Infinity) + settings.fallback.afterMs
  if (usual.kind === 'probe') return (statedTime(stop) ?? 0) > lapse ? 0 : lapse
  const isOutage = (isPassing(stop) || !!turn.summary?.failure) && usual.code !== 'provider-back'
  return isOutage && usual.dueAt > Math.max(lapse, host.readyAt, now - CHOICE_MS) ? 0 : Infinity
}

function withFallback(stoppage: Stoppage, from: Route, own: Due): Due {
  const {
    stop,
    routing: { away },
    now,
  } = stoppage
  const [until, onReserve] = [waitEnd(stoppage), isOnReserve(stoppage)]
  const usual: Due = onReserve ? { kind: 'never', code: 'work-refused', detail: detailOf(stop) } : own
  const start = movesFrom(stoppage, usual)
  if (start >= until) return usual
  if (now < start) return { ...usual, watch: watchAll(usual.watch, recheck(start)) }

  // Its own model may be back, as after a boot. That is found out before the conversation goes anywhere else.
  const isUnheard = usual.watch?.routes.some(({ pace }) => pace) && !refusesNow(healthOf(stoppage, from))
  const { to, undecided, skipped, watch }: Choice = isUnheard
    ? { undecided: true, skipped: [], watch: { routes: [] } }
    : choose(stoppage, from, onReserve || isForHomeOnly(stoppage, from))
  if (to) return { ...moveTo(stoppage, from, to), watch, skipped }
  const blindAt = usual.kind === 'never' ? blindReturnAt(stoppage) : Infinity
  if (away && now >= blindAt) return { ...moveTo(stoppage, from, bareRoute(away.home)), isBlind: true, watch, skipped }
  const hasHope = watch.routes.some(({ pace }) => pace) || (watch.recheckAt ?? Infinity) < until
  const yieldsAt = undecided && usual.kind === 'at' ? usual.dueAt + CHOICE_MS : Infinity
  const watching = {
    ...usual,
    skipped,
    watch: watchAll(usual.watch, watch, recheck(Math.min(yieldsAt > now ? yieldsAt : until, blindAt, until))),
  }
  if (usual.kind === 'never' ? !hasHope : !undecided || usual.kind === 'probe') return watching
  return { ...watching, kind: 'probe', code: 'fallback-wait', detail: detailOf(stop), dueAt: stop.at, until }
}

/** The session's model has changed since its turn failed: a person picked another, or its own came back. */
function onNewRoute(stoppage: Stoppage, from: Route, to: Route): Due | undefined {
  const { stop, turn, note, session } = stoppage
  const noted = note.fallback
  const mayMend = isPassing(stop) || !!stop.failure?.cause
  const isOurs = !!noted && (isSameRoute(noted.home, to) || isSameRoute(noted.to, to)) && !isRefused(stoppage)
  if (!isOurs || !(mayMend || isFallbacksFailure(stoppage))) return mayMend ? goOn(stoppage, 'model-picked') : undefined
  if (turn.summary?.outcome === 'under-way' && session.loaded) return { kind: 'never', code: 'compacting' }
  return noted.back === 'picked' ? goOn(stoppage, 'model-picked') : moveTo(stoppage, from, to)
}

/** It may have been refused on policy, so no model of our choosing gets the same request. */
const isRefused = ({ stop, turn }: Stoppage): boolean => !!(stop.failure?.refused ?? turn.summary?.failure?.refused)

function isFreeToMove(stoppage: Stoppage, from: Route): boolean {
  const { history, routing } = stoppage
  const hasWayBack = !!routing.away || triesOn(history, from).arrivals < MOST_RETURNS
  return !history.stays && !isRefused(stoppage) && hasWayBack
}

/** Whether a fallback that was on at the stop would be asked before the wait is over. */
export function isForFallback(stoppage: Stoppage, own: Due): boolean {
  const { route } = stoppage.history
  const mayMove = !!stoppage.stop.failure && !!route && isFreeToMove(stoppage, route)
  return mayMove && movesFrom(stoppage, own) < waitEnd(stoppage)
}

/** `own` is what would happen on the route that failed. */
export function withChoiceOfRoute(stoppage: Stoppage, own: Due): Due {
  const { history, turn, stop, now } = stoppage
  const { route } = history
  if (!stop.failure || !route || now >= waitEnd(stoppage)) return own
  const changed = turn.pickedFrom && hasNewRoute(history) ? onNewRoute(stoppage, turn.pickedFrom, route) : undefined
  const mayMove = wasOnAtStop('fallback', stoppage) && isFreeToMove(stoppage, route)
  return changed ?? (mayMove ? withFallback(stoppage, route, own) : own)
}
