/** Tells the person of a fallback that cannot work, long before the night in which it is needed. */
import { listedRoutes, nameOf } from '../../core/fallback/routes.ts'
import { hostCall } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'
import { lookUpModel } from './facts.ts'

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
    const before = this.#wrong
    const wrong = (this.#wrong = new Set(listed.filter((route) => !routes.of(route).model?.listed).map(nameOf)))
    for (const name of before) if (!wrong.has(name)) journal.say(`fallback.models: ${name} is set up now`)
    const news = [...wrong].filter((name) => !before.has(name))
    if (news.length === 0) return
    const known = (await hostCall(this.#env, () => host.models())).map(nameOf)
    for (const name of news) {
      // Those of the same provider are the likeliest to be meant.
      const isNear = (other: string): number => Number(other.split('/')[0] === name.split('/')[0])
      const shown = known.toSorted((a, b) => isNear(b) - isNear(a)).slice(0, MOST_NAMES)
      const more = known.length > shown.length ? ` and ${known.length - shown.length} more` : ''
      journal.say(
        `fallback.models: ${name} is not set up in DSH, so it is skipped. DSH has ${shown.join(', ') || 'no models'}${more}`,
      )
    }
  }
}
