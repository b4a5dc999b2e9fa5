/** Gathers where a session's requests can go: each route's health, the host's word on it, and the conversation's size. */
import { withLoggedMove } from '../../core/fallback/logged.ts'
import { isFallbackOn, routesOfInterest } from '../../core/fallback/routes.ts'
import { steered } from '../../core/fallback/steered.ts'
import type { History } from '../../core/history/types.ts'
import { SECOND } from '../../core/settings.ts'
import type { RouteFacts, Situation } from '../../core/situation.ts'
import type { Route } from '../../log/events.ts'
import { withDeadline } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'
import type { LiveView } from './live-view.ts'
import { withSources } from './sources.ts'

const LOOKUP_MS = 10 * SECOND

/** A model that cannot be looked up is not moved to, and is looked up again next time. */
export function lookUpModel(env: Env, route: Route): Promise<void> {
  const record = env.routes.of(route)
  return (record.looking ??= withDeadline(env, LOOKUP_MS, (call) => env.host.describeModel(route, call)).then(
    (model) => void (record.model = model),
    () => void Object.assign(record, { model: record.model ?? { listed: false }, looking: undefined }),
  ))
}

/** Only a session that has changed its model, or has failed, can be away or about to be. */
export const mayChooseModel = ({ stint, moved, turn, hidden }: History): boolean =>
  !!(stint ?? moved ?? turn?.failure ?? hidden?.failure)

export async function lookUpModels(env: Env, history: History): Promise<void> {
  const { settings, notes, host } = env
  const note = withLoggedMove(notes.session(history.header.id), history, host.profile)
  if (!isFallbackOn(settings) && !note.fallback) return
  await Promise.all(routesOfInterest({ history, settings }, note).map((route) => lookUpModel(env, route)))
}

export const routeFactsOf = (env: Env, situation: Situation): RouteFacts[] =>
  routesOfInterest(situation, situation.note).map((route) => ({
    route,
    health: env.routes.health(route),
    model: env.routes.of(route).model,
  }))

/** With no `await`. It changes nothing for a session that is neither away nor in trouble. */
export function withRouting(env: Env, view: LiveView, situation: Situation): Situation {
  const { history, note, settings } = situation
  const routes = routeFactsOf(env, situation)
  if (routes.length === 0 || !(isFallbackOn(settings) || note.fallback)) return { ...situation, routing: { routes } }
  const conversation = env.host.live(history.header.id)?.conversation()
  return steered(withSources(env, view, { ...situation, routing: { routes, conversation } }))
}
