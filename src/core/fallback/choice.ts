/** Which model the work moves to: the first in the list that answers, and that can take the conversation. */
import { isSameRoute, type Route } from '../../log/events.ts'
import { triesOn } from '../history/route.ts'
import { statedTime, waitStart } from '../route/wait.ts'
import { HOUR, MINUTE, type Settings } from '../settings.ts'
import type { Case, RouteFacts } from '../situation.ts'
import type { Stop } from '../stop.ts'
import { homeOf, leftAt, MOST_RETURNS } from './away.ts'
import { answersNow, factsOf, hasAnswered, hasRecovered, listedRoutes, type Lookout, misfitOf } from './routes.ts'
import { nameOrPlace, refusesNow } from './routes.ts'

/** To one fallback, for each prompt. */
const MOST_MOVES = 4
/** As before a slow retry: the session's own model answers probes, and has refused this work. */
const HOME_REST_MS = 10 * MINUTE
/** A conversation that has outgrown that model would be compacted there, so the fallback gets this long to come back. */
const BEFORE_COMPACTING_MS = HOUR

export interface Choice extends Lookout {
  to?: Route
  /** A model that comes first has yet to answer or refuse a probe. */
  undecided?: boolean
  /** Each model that was passed over, and why. */
  skipped: string[]
}

/** A short stated delay passes all the time under a limit that lasts, so it does not say when a route is well again. */
export function longResetOf(stop: Pick<Stop, 'at' | 'failure'>, { fallback }: Settings): number | undefined {
  const stated = statedTime(stop)
  return stated !== undefined && stated - stop.at > fallback.afterMs ? stated : undefined
}

function whyUnsuited(at: Case, from: Route, facts: RouteFacts): string | undefined {
  const { model, route } = facts
  if (model && !model.listed) return 'is not set up in DSH'
  if (triesOn(at.history, route).arrivals >= MOST_MOVES) return 'has had this work four times'
  const isLarger = (model?.window ?? 0) > (factsOf(at, from).model?.window ?? Infinity)
  if (at.stop.failure?.cause === 'context' && model && !isLarger) return 'has no larger window'
  return misfitOf(at, facts)
}

const whyRefused = ({ refusal }: RouteFacts): string =>
  refusal?.ofKey ? 'has no key, or a bad one' : `does not answer a probe: ${refusal?.text}`

/**
 * With no fallback left, the session's own model gets the work back, though nothing shows that it is well. Gives from
 * when, which is never if it cannot do the work.
 */
export function lastResortAt(at: Case): number {
  const { away, history, conversation, now } = at
  if (!away || away.cause === 'overflow' || triesOn(history, away.home).arrivals >= MOST_RETURNS) return Infinity
  const facts = factsOf(at, away.home)
  if (conversation?.hasImages && facts.model?.takesImages === false) return Infinity
  const isBack = hasRecovered(facts, leftAt(at, away), now)
  const restedAt = isBack ? 0 : (away.resetAt ?? leftAt(at, away) + HOME_REST_MS)
  return Math.max(restedAt, misfitOf(at, facts) ? waitStart(at) + BEFORE_COMPACTING_MS : 0)
}

/** With `homeOnly`, no other fallback is considered. */
export function choose(at: Case, from: Route, homeOnly: boolean): Choice {
  const { settings, history, away, now } = at
  const choice: Choice = { routes: [], skipped: [] }
  const skip = (route: Route, why: string): unknown => choice.skipped.push(`${nameOrPlace(at, route)} ${why}`)
  const recheckAt = (time = Infinity): unknown => (choice.recheckAt = Math.min(choice.recheckAt ?? Infinity, time))

  /** A model that has failed at this work is out, until it has been down and come back, or its reset has passed. */
  function isOut(facts: RouteFacts): boolean {
    const { failed, answered } = triesOn(history, facts.route)
    const resetAt = failed && longResetOf(failed, settings)
    if (!failed || hasRecovered(facts, failed.at, now)) return false
    // One that could do the work is forgiven once the work has got further elsewhere.
    if (resetAt === undefined ? answered && failed.at < waitStart(at) : resetAt <= now) return false
    choice.routes.push({ route: facts.route, probe: !hasAnswered(facts, failed.at, now) })
    recheckAt(resetAt)
    return true
  }

  /** Gives true where the choice ends at this model. */
  function ask(facts: RouteFacts): boolean {
    const answers = answersNow(facts, now)
    choice.routes.push({ route: facts.route, probe: !answers })
    if (answers) choice.to = facts.route
    else if (refusesNow(facts, now)) skip(facts.route, whyRefused(facts))
    else choice.undecided = true
    return answers || !!choice.undecided
  }

  for (const route of homeOnly ? [] : listedRoutes(settings)) {
    if (isSameRoute(route, from) || isSameRoute(route, away?.home)) continue
    const facts = factsOf(at, route)
    const why = whyUnsuited(at, from, facts) ?? (isOut(facts) ? 'has failed at this work' : undefined)
    if (why) skip(route, why)
    else if (ask(facts)) return choice
  }
  const homeAt = lastResortAt(at)
  if (away && now >= homeAt) ask(factsOf(at, homeOf(away)))
  else recheckAt(homeAt)
  return choice
}
