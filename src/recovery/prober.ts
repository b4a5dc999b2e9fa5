/** Asks each troubled route for one token until it answers. Sessions on one route share the probe. */
import { classifyFailure } from '../core/failure/classify.ts'
import { describeFailure } from '../core/failure/describe.ts'
import { oneLine } from '../core/failure/redact.ts'
import { MINUTE } from '../core/settings.ts'
import type { Failure, Route } from '../log/events.ts'
import { withDeadline } from './clock.ts'
import { detach, type Env } from './env.ts'
import { causeOf } from './journal.ts'

const PROBE_DEADLINE_MS = MINUTE
const LONGEST_INTERVAL_MS = 5 * MINUTE
const BAD_PARAMETERS = /^(INVALID_REQUEST|UNSUPPORTED_|HTTP_422)/

interface Watch {
  route: Route
  waiting: Set<string>
  intervalMs: number
  cancel?: () => void
}

export class Prober {
  readonly #watches = new Map<string, Watch>()
  readonly #env: Env
  readonly #onAnswer: (id: string) => void

  constructor(env: Env, onAnswer: (id: string) => void) {
    this.#env = env
    this.#onAnswer = onAnswer
  }

  /** Makes the session wait on `route`, or on none. */
  assign(id: string, route: Route | undefined): void {
    const wanted = route && JSON.stringify([route.provider, route.model])
    for (const [key, watch] of this.#watches) {
      if (key === wanted || !watch.waiting.delete(id) || watch.waiting.size > 0) continue
      watch.cancel?.()
      this.#watches.delete(key)
    }
    if (!route || !wanted) return
    const running = this.#watches.get(wanted)
    if (running) return void running.waiting.add(id)
    const watch = { route, waiting: new Set([id]), intervalMs: this.#env.settings.probeIntervalMs }
    this.#watches.set(wanted, watch)
    this.#probeSoon(wanted, watch)
  }

  #probeSoon(key: string, watch: Watch): void {
    detach(this.#env, 'could not probe', () => this.#probe(key, watch))
  }

  async #probe(key: string, watch: Watch): Promise<void> {
    const { host, clock, signal } = this.#env
    const failure = await withDeadline(this.#env, PROBE_DEADLINE_MS, (call) => host.probe(watch.route, call)).catch(
      (error: unknown): Failure => ({ code: 'TIMEOUT', message: causeOf(error) }),
    )
    if (signal.aborted || this.#watches.get(key) !== watch) return
    const down = failure && !this.#refusesParameters(failure) ? failure : undefined
    this.#record(watch.route, down)
    if (down) {
      watch.cancel = clock.at(clock.now() + watch.intervalMs, () => this.#probeSoon(key, watch))
      watch.intervalMs = Math.max(watch.intervalMs, Math.min(watch.intervalMs * 2, LONGEST_INTERVAL_MS))
      return
    }
    this.#watches.delete(key)
    watch.waiting.forEach((id) => this.#onAnswer(id))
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
      notes.setRoute({ ...known, ...route, down: true })
      return journal.say(`probe ${name}: down (${describeFailure(down)})`)
    }
    const now = clock.now()
    notes.setRoute({ ...route, down: false, answeredAt: now, recoveredAt: known?.down ? now : known?.recoveredAt })
    journal.say(`probe ${name}: answered`)
  }
}
