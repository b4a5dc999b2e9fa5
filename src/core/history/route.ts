/** The part of the fold that follows the session's model. */
import { isSameRoute, type LogEvent, type Route } from '../../log/events.ts'
import { type RouteTries, withRescue } from '../job/job.ts'
import type { History, LoggedMove } from './types.ts'

/** Where the last request went. A pick that was made since does not move it. */
export const requestedRoute = ({ turn, route }: History): Route | undefined => turn?.pickedFrom ?? route

/** `picked`: it was chosen for the next request. Otherwise a request was made on it. */
export function withRoute(history: History, route: Route, picked = false): History {
  const { turn } = history
  const pickedFrom = picked ? requestedRoute(history) : undefined
  return { ...history, route, turn: turn && { ...turn, pickedFrom } }
}

/** The next request will go to another model than the last turn's did. */
export const hasNewRoute = ({ turn, route }: History): boolean =>
  !!turn?.pickedFrom && !isSameRoute(turn.pickedFrom, route)

export const triesOn = ({ job }: History, route: Route): RouteTries =>
  job.counts.routes.find((tries) => isSameRoute(route, tries.route)) ?? { route, arrivals: 0 }

function withTries(history: History, tries: RouteTries): History {
  const { job } = history
  const others = job.counts.routes.filter(({ route }) => !isSameRoute(route, tries.route))
  return { ...history, job: { ...job, counts: { ...job.counts, routes: [...others, tries] } } }
}

/** The move of ours that has put the session on `route`, if one has. */
export function moveTo({ moved }: History, route: Route | undefined): LoggedMove | undefined {
  if (!moved) return undefined
  const { former, ...last } = moved
  return [last, former].find((move) => move && isSameRoute(move.to, route))
}

type RouteEvent = Extract<LogEvent, { type: 'route' }>

/** The part that a fork inherits. */
export function foldInheritedRoute(history: History, { route, picked }: RouteEvent): History {
  const { sentTo, recalled } = history
  return {
    ...history,
    route,
    sentTo: picked ? sentTo : route,
    moved: picked ? undefined : moveTo(history, route),
    recalled: !picked && isSameRoute(route, recalled) ? recalled : undefined,
  }
}

/** An answer on any other model shows that the move was called off. */
export const afterAnswer = (history: History): History =>
  history.moved ? { ...history, moved: moveTo(history, history.route) } : history

export function foldRoute(history: History, event: RouteEvent): History {
  const { route, picked, time } = event
  const next = { ...foldInheritedRoute(history, event), turn: withRoute(history, route, picked).turn }
  if (!history.route || isSameRoute(route, history.route)) {
    return picked && history.stint ? { ...next, stint: { ...history.stint, repicked: true } } : next
  }
  const tries = triesOn(history, route)
  const previous = history.stint && { previousAt: history.stint.at }
  const job = history.job.rescuedSince === undefined ? history.job : withRescue(history.job, 'moves')
  return withTries(
    { ...next, job, stint: { route, at: time, ...previous, picked, tokens: 0 } },
    { ...tries, arrivals: tries.arrivals + 1 },
  )
}

/** `answered`: a step's message, and not a summary. A session that has never changed its model counts nothing here. */
export function withUsage(history: History, tokens: number, answered: boolean): History {
  const { stint } = history
  if (!stint || hasNewRoute(history)) return history
  const next = { ...history, stint: { ...stint, tokens: stint.tokens + tokens, answered: stint.answered || answered } }
  const tries = triesOn(history, stint.route)
  return answered ? withTries(next, { ...tries, answered, failed: undefined }) : next
}

/** Takes a history whose last turn has just ended. */
export function withRouteFailure(history: History): History {
  const { turn, stint } = history
  const route = requestedRoute(history)
  if (!stint || !route || turn?.ending?.kind !== 'error') return history
  return withTries(history, {
    ...triesOn(history, route),
    failed: { at: turn.activeAt, failure: turn.failure },
  })
}
