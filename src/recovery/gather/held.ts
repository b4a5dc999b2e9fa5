/** Gathers what the wait of a subagent's held request depends on. */
import { caughtUp, type Hold, situationOfHold, withFailure } from '../../core/hold.ts'
import { requestedRoute } from '../../core/history/route.ts'
import type { Situation, Stoppage } from '../../core/situation.ts'
import { stoppageOf } from '../../core/step.ts'
import type { LiveSession, Steering } from '../../host/types.ts'
import type { Failure, Route } from '../../log/events.ts'
import type { Env } from '../env.ts'
import type { LiveView } from './live-view.ts'
import { routeFactsOf } from './routing.ts'
import { withSoundTimes } from './times.ts'

export interface Family {
  subagent: LiveSession
  topLevel: LiveSession
}

/** The subagent's hold, with this failure in it. */
export function holdOf(
  { settings, clock }: Env,
  view: LiveView,
  { subagent, topLevel }: Family,
  failure: Failure,
): Hold {
  const { acts } = view.history(topLevel)
  const last = subagent.lasting.hold
  // A person's act from before this failure gives a new start, and no try of its own.
  const known = last?.acts === acts || last?.history.turn?.ending ? last : undefined
  const hold = known
    ? caughtUp(known, subagent.events(known.position), settings)
    : { history: view.history(subagent), position: view.eventCount(subagent), acts }
  return (subagent.lasting.hold = withFailure(hold, failure, clock.now(), settings))
}

/** Where its next try would go. */
export function nextRouteOf(steering: Steering, subagent: LiveSession, failed: Route): Route {
  const own = subagent.ownModel() ?? failed
  return steering.modelFor(subagent, own) ?? own
}

/** With no `await`. Gives nothing where the subagent's log shows no request. */
export function stoppageOfHold(
  env: Env,
  steering: Steering,
  family: Family,
  hold: Hold,
  parent: Situation,
): Stoppage | undefined {
  const { subagent, topLevel } = family
  const failed = requestedRoute(hold.history)
  if (!failed) return undefined
  const own = subagent.ownModel() ?? failed
  // On a host that can select, a try keeps its step's model.
  const next = subagent.selected() ? undefined : nextRouteOf(steering, subagent, failed)
  const situation = situationOfHold(hold, parent, { own, next, allowed: topLevel.subagentModels() })
  const both = env.settings.fallback.models.length > 0 ? [subagent.conversation(), topLevel.conversation()] : []
  const routing = {
    ...situation.routing,
    routes: routeFactsOf(env, situation),
    conversation: {
      tokens: Math.max(0, ...both.map(({ tokens }) => tokens)),
      hasImages: both.some(({ hasImages }) => hasImages),
    },
    crowdedOut: env.sessions.of(subagent.id).crowdedOutTurn !== undefined,
  }
  return stoppageOf(withSoundTimes(env, { ...situation, routing }))
}
