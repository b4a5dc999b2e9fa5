/** Host 0.1.0 logs a switch only with the next request. Until then a plan has to go by the note. */
import { isSameRoute } from '../../log/events.ts'
import { hasNewRoute, withRoute } from '../history/route.ts'
import type { Situation } from '../situation.ts'
import { awayOf, homecomingOf, homeOf } from './away.ts'

/** The situation with its `away`, and with the route that the next request will take. */
export function steered(situation: Situation): Situation {
  const noted = awayOf(situation)
  if (!noted) return situation
  const { history, settings } = situation
  const back = settings.dryRun ? noted.back : homecomingOf(situation, noted)
  const away = { ...noted, back }
  const route = back ? homeOf(away) : away.to
  const isPicked = hasNewRoute(history) && !isSameRoute(away.to, history.route)
  if (isPicked || isSameRoute(route, history.route)) return { ...situation, away }
  // A turn that began after the switch went there, even if it failed before the host had logged that.
  const hasTried = back === noted.back && !!history.turn?.ending && history.turn.number > away.turn
  return { ...situation, away, history: withRoute(history, route, !hasTried) }
}
