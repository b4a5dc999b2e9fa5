/** Which model the work moves to: the first in the list that answers, and that can take the conversation. */
import { isSameRoute, type Route } from '../../log/events.ts'
import { triesOn } from '../history/route.ts'
import { hasAnswered, hasRecovered, isProbed, refusesNow, type RouteHealth, unlessAhead } from '../route/health.ts'
import { recheck, type Watch, watchAll } from '../route/probes.ts'
import { LONG_WAIT_MS, statedTime, waitStart } from '../route/wait.ts'
import { HOUR, MINUTE, type Settings } from '../settings.ts'
import { healthOf, modelOf, type Stoppage } from '../situation.ts'
import type { Stop } from '../stop.ts'
import { isHomeBack, leftAt, MOST_RETURNS } from './away.ts'
import { bareRoute, listedRoutes, misfitOf, nameOrPlace, switchRefusalOf } from './routes.ts'

/** To one fallback, for each job. */
const MOST_MOVES = 4
/** Sessions that stop within this time of each other share one answer. */
const ANSWER_HOLDS_MS = 2 * MINUTE
/** A conversation that has outgrown that model would be compacted there, so the fallback gets this long to come back. */
const BEFORE_COMPACTING_MS = HOUR

export interface Choice {
  to?: Route
  /** A model that comes first has yet to answer or refuse a probe. */
  undecided?: boolean
  watch: Watch
  /** Each model that was passed over, and why. */
  skipped: string[]
}

/** A short stated delay passes all the time under a limit that lasts, so it does not say when a route is well again. */
export function longResetOf(stop: Pick<Stop, 'at' | 'failure'>, { fallback }: Settings): number | undefined {
  const stated = statedTime(stop)
  return stated !== undefined && stated - stop.at > fallback.afterMs ? stated : undefined
}

function whyUnsuited(stoppage: Stoppage, from: Route, route: Route): string | undefined {
  const model = modelOf(stoppage, route)
  if (model && !model.listed) return 'is not set up in DSH'
  if (triesOn(stoppage.history, route).arrivals >= MOST_MOVES) return 'has had this work four times'
  const isLarger = (model?.window ?? 0) > (modelOf(stoppage, from)?.window ?? Infinity)
  if (stoppage.stop.failure?.cause === 'context')
    return model && !isLarger ? 'has no larger window' : misfitOf(stoppage, route)
  const noWayBack = stoppage.routing.away ? undefined : switchRefusalOf(stoppage, from)
  return noWayBack ? `would keep the session for good, since its own model ${noWayBack}` : misfitOf(stoppage, route)
}

const hasBadKey = ({ refusals }: RouteHealth): boolean => refusals?.at(-1) === 'credential'

const whyRefused = (health: RouteHealth): string =>
  hasBadKey(health) ? 'has no key, or a bad one' : `does not answer a probe: ${health.refusal}`

/** A model that has failed at this work rests until then, unless it is seen to go down and come back. */
function restsUntil(stoppage: Stoppage, route: Route): number {
  const { failed, answered } = triesOn(stoppage.history, route)
  if (!failed || hasRecovered(healthOf(stoppage, route), failed.at)) return 0
  // No probe shows that it would now take a request that it has only ever refused.
  if (failed.failure?.class === 'permanent' && !answered) return Infinity
  return longResetOf(failed, stoppage.settings) ?? (failed.at < waitStart(stoppage) ? 0 : failed.at + LONG_WAIT_MS)
}

/**
 * With no fallback left, the session's own model gets the work back, though nothing shows that it is well. Gives from
 * when, which is never if it cannot do the work.
 */
export function lastResortAt(stoppage: Stoppage): number {
  const { away, conversation } = stoppage.routing
  if (!away || away.cause === 'overflow' || triesOn(stoppage.history, away.home).arrivals >= MOST_RETURNS)
    return Infinity
  if (conversation?.hasImages && modelOf(stoppage, away.home)?.takesImages === false) return Infinity
  const restedAt = isHomeBack(stoppage, away) ? 0 : (away.resetAt ?? leftAt(stoppage, away) + LONG_WAIT_MS)
  return Math.max(restedAt, misfitOf(stoppage, away.home) ? waitStart(stoppage) + BEFORE_COMPACTING_MS : 0)
}

/** Some working models never pass a probe. So where the work can go no further, its own gets it back all the same. */
export function blindReturnAt(stoppage: Stoppage): number {
  const { away } = stoppage.routing
  if (!away || (away.cause === 'credential' && hasBadKey(healthOf(stoppage, away.home)))) return Infinity
  return Math.max(lastResortAt(stoppage), waitStart(stoppage) + HOUR)
}

/** With `homeOnly`, no other fallback is considered. */
export function choose(stoppage: Stoppage, from: Route, homeOnly: boolean): Choice {
  const { settings, history, routing, now } = stoppage
  const { away } = routing
  const choice: Choice = { watch: { routes: [] }, skipped: [] }
  const skip = (route: Route, why: string): unknown => choice.skipped.push(`${nameOrPlace(stoppage, route)} ${why}`)
  const add = (watch: Watch): unknown => (choice.watch = watchAll(choice.watch, watch))

  /** Gives true where it has answered since then, or is never probed. */
  function answers(route: Route, since: number): boolean {
    const isKnown = !isProbed(settings, route) || hasAnswered(healthOf(stoppage, route), unlessAhead(since, now))
    add({ routes: [{ route, pace: isKnown ? undefined : { since: waitStart(stoppage) } }] })
    return isKnown
  }

  /** Gives true where the choice ends at this model. */
  function ask(route: Route): boolean {
    const health = healthOf(stoppage, route)
    if (answers(route, now - ANSWER_HOLDS_MS)) choice.to = route
    else if (refusesNow(health)) skip(route, whyRefused(health))
    else choice.undecided = true
    return !!choice.to || !!choice.undecided
  }

  for (const route of homeOnly ? [] : listedRoutes(settings)) {
    if (isSameRoute(route, from) || isSameRoute(route, away?.home)) continue
    const [why, restedAt] = [whyUnsuited(stoppage, from, route), restsUntil(stoppage, route)]
    if (why) skip(route, why)
    else if (now < restedAt) {
      answers(route, triesOn(history, route).failed?.at ?? 0)
      add(recheck(restedAt))
      skip(route, 'has failed at this work')
    } else if (ask(route)) return choice
  }
  const homeAt = lastResortAt(stoppage)
  if (away && now >= homeAt) ask(bareRoute(away.home))
  else add(recheck(homeAt))
  return choice
}
