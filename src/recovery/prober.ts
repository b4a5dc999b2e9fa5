/** Watches each route that sessions wait for, and asks it for one token until it answers. They share the probe. */
import { classifyFailure } from '../core/failure/classify.ts'
import { describeFailure } from '../core/failure/describe.ts'
import { oneLine } from '../core/failure/redact.ts'
import type { RouteNote } from '../core/note.ts'
import { MINUTE } from '../core/settings.ts'
import type { Failure, Route } from '../log/events.ts'
import { orIfUnknown } from '../own-state/records.ts'
import { causeOf } from '../runtime/journal.ts'
import { detach, withDeadline } from '../runtime/tasks.ts'
import type { Env } from './env.ts'

const PROBE_DEADLINE_MS = MINUTE
const LONGEST_INTERVAL_MS = 5 * MINUTE
const BAD_PARAMETERS = /^(INVALID_REQUEST|UNSUPPORTED_|HTTP_422)/

export interface RouteWait {
  route: Route
  /** What the session's plan knew of the route. */
  known: RouteNote | undefined
  /** It wants probes, and not only their news. */
  probe: boolean
}

interface Watch {
  route: Route
  waiting: Map<string, RouteWait>
  /** Set while probes go on. */
  probing?: { intervalMs: number; cancel?: () => void }
  cancelLook?: () => void
}

const keyOf = ({ provider, model }: Route): string => JSON.stringify([provider, model])

export class Prober {
  readonly #watches = new Map<string, Watch>()
  readonly #env: Env
  readonly #onNews: (id: string) => void

  constructor(env: Env, onNews: (id: string) => void) {
    this.#env = env
    this.#onNews = onNews
  }

  /** Makes the session wait on a route, or on none. */
  assign(id: string, wait: RouteWait | undefined): void {
    const wanted = wait && keyOf(wait.route)
    if (wait && wanted && !this.#watches.has(wanted))
      this.#watches.set(wanted, { route: wait.route, waiting: new Map() })
    for (const [key, watch] of this.#watches) {
      if (wait && key === wanted) watch.waiting.set(id, wait)
      else if (!watch.waiting.delete(id)) continue
      this.#arrange(key, watch)
    }
  }

  #arrange(key: string, watch: Watch): void {
    if (![...watch.waiting.values()].some(({ probe }) => probe)) {
      watch.probing?.cancel?.()
      watch.probing = undefined
    } else if (!watch.probing) {
      watch.probing = { intervalMs: this.#env.settings.probeIntervalMs }
      this.#probeSoon(watch)
    }
    if (watch.waiting.size > 0) return void (watch.cancelLook ?? this.#lookLater(watch))
    watch.cancelLook?.()
    this.#watches.delete(key)
  }

  /** Another host on this home may probe the route too, and no event tells us. */
  #lookLater(watch: Watch): void {
    watch.cancelLook = this.#env.clock.after(this.#env.settings.pollIntervalMs, () => {
      this.#lookLater(watch)
      detach(this.#env, 'a route could not be looked at', () => this.#tellNews(watch))
    })
  }

  #tellNews({ route, waiting }: Watch): void {
    const note = JSON.stringify(orIfUnknown(() => this.#env.notes.route(route), undefined))
    for (const [id, { known }] of waiting) if (JSON.stringify(known) !== note) this.#onNews(id)
  }

  #probeSoon(watch: Watch): void {
    const { probing } = watch
    if (probing) detach(this.#env, 'could not probe', () => this.#probe(watch, probing))
  }

  async #probe(watch: Watch, probing: NonNullable<Watch['probing']>): Promise<void> {
    const { host, clock, signal } = this.#env
    const failure = await withDeadline(this.#env, PROBE_DEADLINE_MS, (call) => host.probe(watch.route, call)).catch(
      (error: unknown): Failure => ({ code: 'TIMEOUT', message: causeOf(error) }),
    )
    if (signal.aborted || watch.probing !== probing) return
    // After an answer too: it ends the probes only by changing the plans of those who want them.
    probing.cancel = clock.after(probing.intervalMs, () => this.#probeSoon(watch))
    probing.intervalMs = Math.max(probing.intervalMs, Math.min(probing.intervalMs * 2, LONGEST_INTERVAL_MS))
    const down = failure && !this.#refusesParameters(failure) ? failure : undefined
    orIfUnknown(() => this.#record(watch.route, down), undefined)
    this.#tellNews(watch)
  }

  /** Some models will not write as little as one token. Saying so is an answer. */
  #refusesParameters(failure: Failure): boolean {
    const badRequest = failure.status === 400 || failure.status === 422 || BAD_PARAMETERS.test(failure.code ?? '')
    return badRequest && classifyFailure(failure, { rules: this.#env.settings.failureRules }).class === 'permanent'
  }

  #record(route: Route, down: Failure | undefined): void {
    const { notes, clock, journal } = this.#env
    const known = notes.route(route)
    const name = oneLine(`${route.provider}/${route.model}`)
    if (down) {
      if (known?.down) return
      notes.updateRoute(route, { down: true })
      return journal.say(`probe ${name}: down (${describeFailure(down)})`)
    }
    const now = clock.now()
    // A time in the future is from before the clock was set back, and would one day pass for news.
    const earlier = known?.recoveredAt !== undefined && known.recoveredAt <= now ? known.recoveredAt : undefined
    notes.updateRoute(route, { down: false, answeredAt: now, recoveredAt: known?.down ? now : earlier })
    journal.say(`probe ${name}: answered`)
  }
}
