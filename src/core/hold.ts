/**
 * A subagent whose turn has failed cannot be continued, so its request is held inside the turn and made again. The wait is
 * planned like any other, on a history in which each failure ended a turn and each try was a continue.
 */
import { endingOfFailure, type EventBody, type Failure, isSameRoute, type LogEvent, type Route } from '../log/events.ts'
import { foldEvents } from './history/fold.ts'
import { triesOn, withRoute } from './history/route.ts'
import { isStopped } from './history/turn.ts'
import type { History } from './history/types.ts'
import { withCounts } from './job/acts.ts'
import { BUDGETS, firstTripped } from './job/guards.ts'
import { haltOf } from './job/halt.ts'
import { heldOf } from './job/held.ts'
import { whyLeftAlone } from './left-alone.ts'
import { continueId } from './message-id.ts'
import { onSinceOf } from './on-since.ts'
import { dueOf, unlessHopeless } from './plan.ts'
import type { ReasonCode } from './reasons.ts'
import { provider } from './remedies/provider.ts'
import type { Due } from './remedies/remedy.ts'
import { repeating } from './remedies/repeating.ts'
import { routeOf } from './route/names.ts'
import type { Settings } from './settings.ts'
import type { Situation, Stoppage } from './situation.ts'
import { stopOf } from './stop.ts'

export interface Hold {
  history: History
  /** How many events of the real log it has taken. */
  position: number
  /** Those of the top-level session as it began. The next one gives it a new start. */
  acts: number
  /** Its job was moved for this failure, and it did not follow. */
  staysBehind?: boolean
}

/** What the host would do with the subagent's next try. */
export interface Steerage {
  /** Its model but for any fallback, and where the try would go now. `next` is missing where a try keeps its model. */
  own: Route
  next?: Route
  /** The person's limit on the models of subagents. */
  allowed?: Route[]
}

function withEvents(hold: Hold, bodies: EventBody[], time: number, settings: Settings): Hold {
  const events = bodies.map((body): LogEvent => ({ ...body, seq: Infinity, time }))
  return { ...hold, history: foldEvents(hold.history, events, settings) }
}

export const caughtUp = (hold: Hold, events: LogEvent[], settings: Settings): Hold => ({
  ...hold,
  history: foldEvents(hold.history, events, settings),
  position: hold.position + events.length,
})

/** It changes nothing once this failure is in. */
export const withFailure = (hold: Hold, failure: Failure, now: number, settings: Settings): Hold =>
  withEvents(hold, [{ type: 'turn-end', turn: 0, ending: endingOfFailure(failure) }], now, settings)

export function withTry(hold: Hold, now: number, settings: Settings): Hold {
  const turn = hold.history.turn?.number ?? 0
  const message = { id: continueId(hold.history.header.id, turn), from: 'us' } as const
  return withEvents(
    { ...hold, staysBehind: false },
    [{ type: 'turn-start', turn }, { type: 'step-start' }, { type: 'message', message }],
    now,
    settings,
  )
}

/** Why the job's subagents are not held. */
export function whyNotHeld(parent: Situation): ReasonCode | undefined {
  const { history, note, settings } = parent
  const stop = history.turn && stopOf(history, history.turn, note)
  if (stop && isStopped(stop)) return 'stopped'
  return (
    haltOf(history, note) ??
    whyLeftAlone(parent)?.code ??
    firstTripped(BUDGETS, history.job.counts, settings, stop)?.name
  )
}

/** A person has picked the session's model, and its next request is owed to that. */
const owesPick = ({ history: { route, sentTo }, routing: { away } }: Situation): boolean =>
  !!sentTo && !isSameRoute(sentTo, route) && (!away || away.back === 'picked')

/** A job moves as a whole, so a subagent can take it to a fallback only from its own model, and only where it would follow. */
function mayMoveJob(parent: Situation, failed: Route | undefined, { own, next }: Steerage): boolean {
  const { history, routing } = parent
  if (history.stays || owesPick(parent)) return false
  const follows = routing.away ? isSameRoute(own, routing.away.home) : isSameRoute(own, history.route)
  return !!next && follows && !!failed && isSameRoute(failed, history.route)
}

/** The subagent's failure, with its job's wait, fallback and bounds on moves. The facts of its routes are still to be added. */
export function situationOfHold(
  { history: failed, staysBehind }: Hold,
  parent: Situation,
  steerage: Steerage,
): Situation {
  const { history: top, settings, routing } = parent
  const { next, allowed } = steerage
  const { counts } = failed.job
  const routes = [...counts.routes, ...top.job.counts.routes].map((tries) => ({
    ...tries,
    arrivals: Math.max(tries.arrivals, triesOn(top, tries.route).arrivals),
  }))
  const stays = staysBehind || !mayMoveJob(parent, failed.route, steerage)
  const history = { ...withCounts(failed, { ...counts, routes }), stays }
  const models = settings.fallback.models.filter(
    (entry) => allowed?.some((one) => isSameRoute(one, routeOf(entry))) ?? true,
  )
  const held = heldOf(parent)
  return {
    ...parent,
    history: next && !isSameRoute(next, history.route) ? withRoute(history, next, true) : history,
    note: {
      session: history.header.id,
      fallback: parent.note.fallback,
      held: held && { ...held, job: history.job.startedAt, acts: history.acts },
    },
    host: { ...parent.host, onSince: onSinceOf(parent) },
    settings: { ...settings, fallback: { ...settings.fallback, models } },
    session: { loaded: true },
    // The parent's log shows its return only with its own next request.
    routing: { away: routing.away?.back && isSameRoute(routing.away.home, failed.route) ? undefined : routing.away },
  }
}

/** With `never`, the failure goes through. */
export function planHold(stoppage: Stoppage): Due {
  const remedy = [repeating, provider].find((each) => each.matches(stoppage.stop))
  return remedy ? unlessHopeless(dueOf(stoppage, remedy), stoppage) : { kind: 'never', code: 'permanent' }
}
