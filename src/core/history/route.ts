/** The part of the fold that follows the session's model. */
import { isSameRoute, type Route } from '../../log/events.ts'
import type { History } from './types.ts'

/** Where the last request went. A pick that was made since does not move it. */
export const requestedRoute = ({ turn, route }: History): Route | undefined => turn?.pickedFrom ?? route

/** `picked`: a person chose it for the next request. Otherwise a request was made on it. */
export function withRoute(history: History, route: Route, picked = false): History {
  const { turn } = history
  const pickedFrom = picked ? requestedRoute(history) : undefined
  return { ...history, route, turn: turn && { ...turn, pickedFrom } }
}

/** The next request will go to another model than the last turn's did. */
export const hasNewRoute = ({ turn, route }: History): boolean =>
  !!turn?.pickedFrom && !isSameRoute(turn.pickedFrom, route)
