/** The wait for a route is long, so the work moves to another model. It builds on what the rows below would do. */
import { isSameRoute, type Route } from '../../log/events.ts'
import { choose, longResetOf } from '../fallback/choice.ts'
import { causeOf, describeMove, isStall, type Move } from '../fallback/move.ts'
import { factsOf, isFallbackOn, refusesNow } from '../fallback/routes.ts'
import { hasNewRoute, requestedRoute } from '../history/route.ts'
import type { ReasonCode } from '../reasons.ts'
import { SECOND } from '../settings.ts'
import type { Case } from '../situation.ts'
import { isPassing, type Stop } from '../stop.ts'
import { detailOf, statedTime, waitEnd, waitStart } from './failed.ts'
import { overflow } from './overflow.ts'
import type { Due, Remedy } from './remedy.ts'

/** Nothing but a person would end these, on this model. */
const DEAD_ENDS: ReasonCode[] = ['too-far', 'top-up', 'work-refused', 'cannot-compact', 'keeps-overflowing']

/** How long work that is due on its own model waits for the probes of others. A probe has a minute. */
const CHOICE_MS = 70 * SECOND

const matches = (stop: Stop): boolean =>
  !stop.failure?.refused && (isPassing(stop) || !!stop.failure?.cause || (!!stop.failure && !!stop.note.fallback))

/** A failure from outside a request is the host's own, perhaps over a question that a shutdown closed. */
const isFallbacksFailure = ({ note, history, turn }: Case): boolean =>
  !!turn.requesting && !!note.fallback && isSameRoute(note.fallback.to, requestedRoute(history))

/** A fallback that has given no answer has not mended the stop that the work moved for, whatever it says. */
const isFailedMove = (at: Case): boolean => !!at.away && isFallbacksFailure(at) && !at.history.stint?.answered

function moveTo(at: Case, from: Route, to: Route): Due {
  const { stop, settings, away, now } = at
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
    const isStuck = DEAD_ENDS.includes(usual.code) || (usual.code === 'permanent' && isFailedMove(at))
    return isStuck && !turn.summary?.failure?.refused ? 0 : Infinity
  }
  const lapse = Math.min(waitStart(at), (isStall(stop) && turn.stepAt) || Infinity) + settings.fallback.afterMs
  if (usual.kind === 'probe') return (statedTime(stop) ?? 0) > lapse ? 0 : lapse
  const isOutage = (isPassing(stop) || !!turn.summary?.failure) && usual.code !== 'provider-back'
  return isOutage && usual.dueAt > Math.max(lapse, host.readyAt, now - CHOICE_MS) ? 0 : Infinity
}

function due(at: Case, below: (stop: Stop) => Due): Due {
  const { history, stop, now } = at
  const [usual, from, until] = [below(stop), history.route, waitEnd(at)]
  const start = movesFrom(at, usual)
  if (!from || start >= until) return usual
  if (now < start) return { ...usual, lookout: { routes: [], recheckAt: start } }

  // Its own model may be back, as after a boot. That is found out before the conversation goes anywhere else.
  const probesOwn = usual.kind !== 'never' && !!usual.pace && (usual.kind === 'at' || usual.dueAt <= now)
  const { to, undecided, skipped, ...lookout } =
    probesOwn && !refusesNow(factsOf(at, from), now)
      ? { routes: [{ route: from, probe: true }], undecided: true, skipped: [], to: undefined, recheckAt: undefined }
      : choose(at, from)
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
  applies: (at) => !at.history.stays && at.now < waitEnd(at),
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
    if (!noted || noted.back === 'picked') return false
    const isOurs = isSameRoute(noted.home, history.route) || isSameRoute(noted.to, history.route)
    // What a fallback refuses, the session's own model may well take.
    const mayMend = isPassing(stop) || !!stop.failure?.cause || isFallbacksFailure(at)
    return isOurs && mayMend && hasNewRoute(history) && at.now < waitEnd(at)
  },
  guards: [],
  due(at) {
    const { turn, history, note } = at
    if (!turn.pickedFrom || !history.route) return { kind: 'never', code: 'permanent' }
    const code = isSameRoute(history.route, note.fallback?.home) ? 'own-model' : 'fallback'
    return { ...moveTo(at, turn.pickedFrom, history.route), code }
  },
}
