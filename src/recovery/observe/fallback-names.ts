/** Tells the person of a fallback that cannot work, long before the night in which it is needed. */
import { listedRoutes, placeOf } from '../../core/fallback/routes.ts'
import { entryFor, routeName } from '../../core/route/names.ts'
import type { Route } from '../../log/events.ts'
import { hostCall } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'
import { lookUpModel } from '../gather/routing.ts'

const MOST_NAMES = 40

export class NameCheck {
  readonly #env: Env
  #wrong = new Set<string>()

  constructor(env: Env) {
    this.#env = env
    const { fallback, probeIntervalMs } = env.settings
    if (fallback.models.length > 0 && probeIntervalMs === 0) {
      env.journal.say('fallback.models has no effect: a model must answer a probe first, and probeIntervalMs is 0')
    }
  }

  /** Says only what has changed since the last time, as when a provider registers late. */
  async run(): Promise<void> {
    const { settings, journal, routes, host } = this.#env
    const listed = listedRoutes(settings)
    if (listed.length === 0) return
    await Promise.all(listed.map((route) => lookUpModel(this.#env, route)))
    const isSetUp = (route: Route): boolean => !!routes.of(route).model?.listed
    const changed = listed.filter((route) => isSetUp(route) === this.#wrong.has(entryFor(route)))
    this.#wrong = new Set(listed.filter((route) => !isSetUp(route)).map(entryFor))
    for (const route of changed.filter(isSetUp)) journal.say(`fallback.models: ${routeName(route)} is set up now`)
    const news = changed.filter((route) => !isSetUp(route))
    if (news.length === 0) return
    const known = await hostCall(this.#env, () => host.models())
    for (const route of news) {
      // Those of the same provider are the likeliest to be meant.
      const isNear = ({ provider }: Route): number => Number(provider === route.provider)
      const shown = known.toSorted((a, b) => isNear(b) - isNear(a)).slice(0, MOST_NAMES)
      const more = known.length > shown.length ? ` and ${known.length - shown.length} more` : ''
      const has = `DSH has ${shown.map(routeName).join(', ') || 'no models'}${more}`
      journal.say(`fallback.models: ${placeOf(settings, route)} is not set up in DSH, so it is skipped. ${has}`)
    }
  }
}
