/** Gathers what a choice of model needs: the host's word on each model, its probes, and the conversation's size. */
import { routesOfInterest } from '../../core/fallback/routes.ts'
import { steered } from '../../core/fallback/steered.ts'
import type { History } from '../../core/history/types.ts'
import { SECOND } from '../../core/settings.ts'
import type { Situation } from '../../core/situation.ts'
import type { Route, SessionHeader } from '../../log/events.ts'
import { withDeadline } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'
import { DEEPEST } from '../scan/catalog.ts'

const LOOKUP_MS = 10 * SECOND

/** A model that cannot be looked up is not moved to, and is looked up again next time. */
export function lookUpModel(env: Env, route: Route): Promise<void> {
  const record = env.routes.of(route)
  return (record.looking ??= withDeadline(env, LOOKUP_MS, (call) => env.host.describeModel(route, call)).then(
    (model) => void (record.model = model),
    () => void Object.assign(record, { model: record.model ?? { listed: false }, looking: undefined }),
  ))
}

export async function lookUpModels(env: Env, history: History): Promise<void> {
  const { settings, notes } = env
  // Only a session that has changed its model, or has failed, can be away.
  if (!history.stint && !history.turn?.failure && !history.hidden?.failure) return
  const routes = routesOfInterest({ history, settings }, notes.session(history.header.id))
  await Promise.all(routes.map((route) => lookUpModel(env, route)))
}

/** A fork can be cut from before its source's `/autoresume fallback off`, and still holds that conversation. */
function isSourceStaying({ notes, host, memory }: Env, { parent }: SessionHeader): boolean {
  for (let [id, depth] = [parent, 0]; id !== undefined && depth < DEEPEST; depth++) {
    if (notes.session(id).stays) return true
    id = (host.live(id) ?? memory.peek(id)?.glimpse?.value)?.header.parent
  }
  return false
}

/** With no `await`. It changes nothing for a session that is neither away nor about to be. */
export function withFallback(env: Env, situation: Situation): Situation {
  const { notes, routes: memory, host } = env
  const ofInterest = routesOfInterest(situation, situation.note)
  if (ofInterest.length === 0) return situation
  const routes = ofInterest.map((route) => {
    const { refusal, model } = memory.of(route)
    return { route, note: notes.route(route), refusal, model }
  })
  const { header, stays = isSourceStaying(env, header) } = situation.history
  return steered({
    ...situation,
    history: { ...situation.history, stays },
    routes,
    conversation: host.live(header.id)?.conversation(),
  })
}
