/** Host 0.1.0 logs a switch only with the next request. Until then a plan has to go by the note. */
import { isSameRoute } from '../../log/events.ts'
import { hasNewRoute, withRoute } from '../history/route.ts'
import type { Situation } from '../situation.ts'
import { awayOf, whyGoBack } from './away.ts'
import { bareRoute } from './routes.ts'

/** The situation with its `away`, and with the route that the next request will take. */
export function steered(situation: Situation): Situation {
  const noted = awayOf(situation)
  if (!noted) return situation
  const { history, settings } = situation
  const back = settings.dryRun ? noted.back : whyGoBack(situation, noted)
  const away = { ...noted, back }
  const route = back ? bareRoute(away.home) : away.to
  const routing = { ...situation.routing, away }
  const isPicked = hasNewRoute(history) && !isSameRoute(away.to, history.route)
  if (isPicked || isSameRoute(route, history.route)) return { ...situation, routing }
  // A turn that began after the switch went there, even if it failed before the host had logged that.
  const hasTried = back === noted.back && !!history.turn?.ending && history.turn.number > away.turn
  return { ...situation, routing, history: withRoute(history, route, !hasTried) }
}
