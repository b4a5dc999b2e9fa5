/** What is known of each model that a session could work on: whether it answers, and whether the conversation fits it. */
import { isSameRoute, type Route } from '../../log/events.ts'
import { plainName } from '../failure/redact.ts'
import type { SessionNote } from '../note.ts'
import { MINUTE, type Settings } from '../settings.ts'
import type { RouteFacts, Situation } from '../situation.ts'

/** Longer than the widest gap between two probes, with a probe's own deadline. */
const REFUSAL_HOLDS_MS = 7 * MINUTE
/** Sessions that stop within this time of each other share one answer. */
const ANSWER_HOLDS_MS = 2 * MINUTE
/** For the answer, and for the error in the host's count of tokens. */
const SPARE_SHARE = 0.2

/** Routes that a session waits for beside its own, and when to look again whatever they do. */
export interface Lookout {
  routes: { route: Route; probe: boolean }[]
  recheckAt?: number
}

/** Exactly as `fallback.models` takes it. */
export const entryFor = ({ provider, model }: Route): string => (model ? `${provider}/${model}` : provider)

/** To show. */
export const nameOf = (route: Route): string => plainName(entryFor(route))

export function routeOf(entry: string): Route {
  // A model's name may hold slashes, and a provider's may not.
  const [provider = '', ...model] = entry.trim().split('/')
  return { provider, model: model.join('/') }
}

export const listedRoutes = ({ fallback }: Settings): Route[] =>
  [...new Set(fallback.models.map((entry) => entry.trim()))].map(routeOf)

/** An entry that DSH does not have may be anything, even a secret on the wrong line. So it is told by its place. */
export const placeOf = ({ fallback }: Settings, route: Route): string =>
  `#${fallback.models.findIndex((entry) => isSameRoute(routeOf(entry), route)) + 1}`

export const isListed = (settings: Settings, route: Route): boolean =>
  listedRoutes(settings).some((listed) => isSameRoute(listed, route))

export const isFallbackOn = ({ fallback, probeIntervalMs }: Settings): boolean =>
  fallback.models.length > 0 && probeIntervalMs > 0

/** The routes whose facts a plan may need. None for a session that is neither away nor in trouble. */
export function routesOfInterest(
  { history, settings }: Pick<Situation, 'history' | 'settings'>,
  note: SessionNote,
): Route[] {
  const mayMove = isFallbackOn(settings) && history.turn?.failure && history.route
  const home = note.fallback && { provider: note.fallback.home.provider, model: note.fallback.home.model }
  return [...(mayMove ? [mayMove, ...listedRoutes(settings)] : []), ...(home ? [home] : [])]
}

export const factsOf = ({ routes }: Situation, route: Route): RouteFacts =>
  routes?.find((facts) => isSameRoute(facts.route, route)) ?? { route }

export const nameOrPlace = (situation: Situation, route: Route): string =>
  factsOf(situation, route).model?.listed === false ? `model ${placeOf(situation.settings, route)}` : nameOf(route)

/** A time in the future is from before the clock was set back, and is no news. */
const isBetween = (time: number | undefined, from: number, now: number): boolean =>
  time !== undefined && time >= from && time <= now

export const hasAnswered = ({ note }: RouteFacts, since: number, now: number): boolean =>
  !note?.down && isBetween(note?.answeredAt, since, now)

export const answersNow = (facts: RouteFacts, now: number): boolean => hasAnswered(facts, now - ANSWER_HOLDS_MS, now)

/** It has refused a probe, and has answered since that time. */
export const hasRecovered = ({ note }: RouteFacts, since: number, now: number): boolean =>
  !note?.down && isBetween(note?.recoveredAt, since + 1, now)

export const refusesNow = ({ note, refusal }: RouteFacts, now: number): boolean =>
  !!note?.down && isBetween(refusal?.at, now - REFUSAL_HOLDS_MS, now)

/** Why the model cannot take the conversation. A session that is not loaded is asked again once it is. */
export function misfitOf({ conversation }: Situation, { model }: RouteFacts): string | undefined {
  if (!conversation || !model) return undefined
  if (conversation.hasImages && model.takesImages === false) return 'cannot take images'
  const { window = Infinity, outputCap = 0 } = model
  // Some catalogues give the whole window as the cap.
  const room = Math.min(window * (1 - SPARE_SHARE), Math.max(window - outputCap, window / 2))
  return conversation.tokens > room ? 'is too small for the conversation' : undefined
}
