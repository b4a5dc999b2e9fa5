/** The one rule on where a conversation may go: a model of our choosing gets it only while the person's say allows that. */
import { isSameRoute, type Route, type Selection } from '../../log/events.ts'
import type { Situation } from '../situation.ts'
import { isOverruled, whyMustLeave } from './away.ts'
import { isListed } from './routes.ts'

/** The session's own model, if `route` is one that we chose and that may have no more of the conversation. */
export function insteadOf(situation: Situation, route: Route): Selection | undefined {
  const { note, host, history } = situation
  const noted = note.fallback
  if (noted?.profile !== host.profile || !isSameRoute(route, noted.to)) return undefined
  const isPersonsPick =
    isSameRoute(route, noted.home) || (isOverruled(situation, noted) && isSameRoute(route, history.route))
  return !isPersonsPick && whyMustLeave(situation, noted) ? noted.home : undefined
}

/**
 * The same for a subagent of that session. It can keep a model for longer than the note lasts, and nothing says who chose
 * that. So under `/autoresume fallback off` it reaches no fallback but the one that its parent is on.
 */
export function insteadForSubagent(parent: Situation, route: Route): Selection | undefined {
  const { history, settings } = parent
  const parents = history.route && (insteadOf(parent, history.route) ?? history.route)
  const isKeptFromIt = history.stays && isListed(settings, route) && !isSameRoute(route, parents)
  return insteadOf(parent, route) ?? (isKeptFromIt ? parents : undefined)
}
