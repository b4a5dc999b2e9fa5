/** The models that a session could work on, and whether the conversation fits each. */
import { isSameRoute, type Route } from '../../log/events.ts'
import type { SessionNote } from '../note.ts'
import { routeName, routeOf } from '../route/names.ts'
import type { Settings } from '../settings.ts'
import { modelOf, type Situation } from '../situation.ts'

/** For the answer, and for the error in the host's count of tokens. */
const SPARE_SHARE = 0.2

export const listedRoutes = ({ fallback }: Settings): Route[] =>
  [...new Set(fallback.models.map((entry) => entry.trim()))].map(routeOf)

/** An entry that DSH does not have may be anything, even a secret on the wrong line. So it is told by its place. */
export const placeOf = ({ fallback }: Settings, route: Route): string =>
  `#${fallback.models.findIndex((entry) => isSameRoute(routeOf(entry), route)) + 1}`

export const isListed = (settings: Settings, route: Route): boolean =>
  listedRoutes(settings).some((listed) => isSameRoute(listed, route))

export const isFallbackOn = ({ fallback, probeIntervalMs }: Settings): boolean =>
  fallback.models.length > 0 && probeIntervalMs > 0

export const bareRoute = ({ provider, model }: Route): Route => ({ provider, model })

/** The routes whose facts a plan may need. None for a session that is neither away nor in trouble. */
export function routesOfInterest(
  { history: { turn, route }, settings }: Pick<Situation, 'history' | 'settings'>,
  { fallback }: SessionNote,
): Route[] {
  const inTrouble = turn?.failure && route ? [route, ...(isFallbackOn(settings) ? listedRoutes(settings) : [])] : []
  return [...inTrouble, ...(fallback ? [bareRoute(fallback.home), fallback.to] : [])]
}

export const nameOrPlace = (situation: Situation, route: Route): string =>
  modelOf(situation, route)?.listed === false ? `model ${placeOf(situation.settings, route)}` : routeName(route)

/** Why the host would switch no conversation to the model, however short. */
export function switchRefusalOf(situation: Situation, route: Route): string | undefined {
  const model = modelOf(situation, route)
  if (!model?.listed || situation.routing.conversation?.switchLimit?.(route, model) !== 0) return undefined
  return model.window === undefined
    ? 'has no contextWindow, which DSH needs to switch to it'
    : 'has too small a window for DSH to switch to it'
}

/** Why the model cannot take the conversation. A session that is not loaded is asked again once it is. */
export function misfitOf(situation: Situation, route: Route): string | undefined {
  const [{ conversation }, model] = [situation.routing, modelOf(situation, route)]
  if (!conversation || !model) return undefined
  if (conversation.hasImages && model.takesImages === false) return 'cannot take images'
  const { window = Infinity, outputCap = 0 } = model
  // Some catalogues give the whole window as the cap.
  const room = Math.min(window * (1 - SPARE_SHARE), Math.max(window - outputCap, window / 2))
  const limit = model.listed ? conversation.switchLimit?.(route, model) : undefined
  const isTooSmall = conversation.tokens > room || conversation.tokens >= (limit ?? Infinity)
  return switchRefusalOf(situation, route) ?? (isTooSmall ? 'is too small for the conversation' : undefined)
}
