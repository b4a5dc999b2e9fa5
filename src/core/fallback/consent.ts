/** The one rule on where a conversation may go: a model of our choosing gets it only while the person's say allows that. */
import { isSameRoute, type Route, type Selection } from '../../log/events.ts'
import type { Away } from '../note.ts'
import type { Situation } from '../situation.ts'
import { isOverruled, isToldToStay, whyMustLeave } from './away.ts'
import { isListed } from './routes.ts'

/** The note of the session's time on `route`, if we chose that model and the session has left it, for any reason. */
export function leftFallback(situation: Situation, route: Route): Away | undefined {
  const { note, host, history } = situation
  const noted = note.fallback
  if (noted?.profile !== host.profile || !isSameRoute(route, noted.to)) return undefined
  const isPersonsPick =
    isSameRoute(route, noted.home) || (isOverruled(situation, noted) && isSameRoute(route, history.route))
  return !isPersonsPick && whyMustLeave(situation, noted) ? noted : undefined
}

/** The session's own model, if a person has kept the conversation from `route`. A return by itself bars nothing. */
export function insteadOf(situation: Situation, route: Route): Selection | undefined {
  const left = leftFallback(situation, route)
  if (!left) return undefined
  const isByPerson =
    situation.history.stays || left.back === 'asked' || whyMustLeave(situation, { ...left, back: undefined })
  return isByPerson ? left.home : undefined
}

/**
 * The same for a subagent of that session. It can keep a model for longer than the note lasts, and nothing says who chose
 * that. So under `/autoresume fallback off` it reaches no fallback but the one that its parent is on.
 */
export function insteadForSubagent(parent: Situation, route: Route): Selection | undefined {
  const { history, settings } = parent
  const parents = history.route && (insteadOf(parent, history.route) ?? history.route)
  const isKeptFromIt = isToldToStay(parent) && isListed(settings, route) && !isSameRoute(route, parents)
  return insteadOf(parent, route) ?? (isKeptFromIt ? parents : undefined)
}
