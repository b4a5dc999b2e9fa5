/** A route as people write it: `provider/model`. */
import type { Route } from '../../log/events.ts'
import { plainName } from '../failure/redact.ts'

/** Exactly as `fallback.models` takes it. */
export const entryFor = ({ provider, model }: Route): string => (model ? `${provider}/${model}` : provider)

/** To show. */
export const routeName = (route: Route): string => plainName(entryFor(route))

export function routeOf(entry: string): Route {
  // A model's name may hold slashes, and a provider's may not.
  const [provider = '', ...model] = entry.trim().split('/')
  return { provider, model: model.join('/') }
}
