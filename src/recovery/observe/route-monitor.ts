/** Watches each route that sessions wait for, and asks it for one token until it answers. They share the probe. */
import type { RouteNote } from '../../core/note.ts'
import type { Pace } from '../../core/remedies/remedy.ts'
import { MINUTE, SECOND } from '../../core/settings.ts'
import { type Failure, type Route, routeKey } from '../../log/events.ts'
import { orIfUnknown } from '../../own-state/records.ts'
import { causeOf } from '../../runtime/journal.ts'
import { detach, withDeadline } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'
import { noteAnswer, noteProbe } from '../route-notes.ts'

const PROBE_DEADLINE_MS = MINUTE
/** With the probe itself and the continue, a provider that comes back unannounced has its work within a minute. */
const CLOSE_GAP_MS = 55 * SECOND
const WIDE_GAP_MS = 5 * MINUTE
/** One save of the settings raises several events, and the host's own listeners have to see them first. */
const SETTLE_MS = 200

export interface RouteWait {
  route: Route
  /** What the session's plan knew of the route. */
  known: RouteNote | undefined
  /** Set when it wants probes, and not only their news. */
  pace: Pace | undefined
  /** A refused probe is news to it, even on a route that was known to be down. */
  unheard?: boolean
}

interface Probing {
  count: number
  /** When the last probe ended, in elapsed time. Missing while one is under way. */
  endedAt?: number
  /** The settings have changed since the last one began. */
  stale?: boolean
  cancel?: () => void
}

interface Watch {
  route: Route
  waiting: Map<string, RouteWait>
  /** Set while probes go on. */
  probing?: Probing
  cancelLook?: () => void
}

export class Prober {
  readonly #watches = new Map<string, Watch>()
  readonly #env: Env
  readonly #onNews: (id: string) => void

  constructor(env: Env, onNews: (id: string) => void) {
    this.#env = env
    this.#onNews = onNews
  }

  /** Makes the session wait on these routes, and on no others. */
  assign(id: string, waits: RouteWait[] = []): void {
    const wanted = new Map(waits.map((wait) => [routeKey(wait.route), wait]))
    for (const [key, { route }] of wanted) {
      if (!this.#watches.has(key)) this.#watches.set(key, { route, waiting: new Map() })
    }
    for (const [key, watch] of this.#watches) {
      const wait = wanted.get(key)
      if (wait) watch.waiting.set(id, wait)
      else if (!watch.waiting.delete(id)) continue
      this.#arrange(key, watch)
    }
  }

  /** How long until a route that the session wants probed is asked again. */
  nextProbeInMs(id: string): number | undefined {
    const left = [...this.#watches.values()].flatMap((watch) =>
      watch.waiting.get(id)?.pace ? this.#leftMs(watch) : [],
    )
    return left.length > 0 ? Math.min(...left) : undefined
  }

  probeAllSoon(): void {
    for (const watch of this.#watches.values()) {
      if (watch.probing) watch.probing.stale = true
      this.#schedule(watch)
    }
  }

  /** A turn's step that began at `startedAt` has succeeded. Where that is news, it counts as an answered probe. */
  sawAnswer(route: Route, startedAt: number): void {
    const { notes, routes, settings } = this.#env
    const watch = this.#watches.get(routeKey(route))
    const known = orIfUnknown(() => notes.route(route), undefined)
    // One that was under way as the route went down says nothing of how it is now.
    const isNews = known?.down ? startedAt > (known.downAt ?? 0) : routes.of(route).answerAwaited
    if (!isNews || settings.dryRun) return
    routes.of(route).answerAwaited = false
    detach(this.#env, 'a route could not be noted', () => {
      orIfUnknown(() => noteAnswer(this.#env, route, "a turn's request"), undefined)
      if (watch) this.#tellNews(watch)
    })
  }

  #arrange(key: string, watch: Watch): void {
    if (![...watch.waiting.values()].some(({ pace }) => pace)) {
      watch.probing?.cancel?.()
      watch.probing = undefined
    } else if (watch.probing) this.#schedule(watch)
    else {
      watch.probing = { count: 0 }
      this.#probeNow(watch)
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

  #tellNews({ route, waiting }: Watch, probed = false): void {
    const note = JSON.stringify(orIfUnknown(() => this.#env.notes.route(route), undefined))
    for (const [id, { known, unheard }] of waiting) {
      if (JSON.stringify(known) !== note || (probed && unheard)) this.#onNews(id)
    }
  }

  /** The gap doubles, up to the longest that the most eager of the waiting sessions allows. */
  #gapMs({ waiting }: Watch, { count }: Probing): number {
    const { settings, clock } = this.#env
    const doubled = settings.probeIntervalMs * 2 ** (count - 1)
    const gapFor = (pace: Pace): number =>
      pace === 'rare' ? WIDE_GAP_MS : Math.min(doubled, clock.now() < pace.closeUntil ? CLOSE_GAP_MS : WIDE_GAP_MS)
    const gaps = [...waiting.values()].flatMap(({ pace }) => (pace ? gapFor(pace) : []))
    return Math.max(settings.probeIntervalMs, Math.min(...gaps))
  }

  #leftMs(watch: Watch): number {
    const { probing } = watch
    if (probing?.endedAt === undefined) return 0
    return probing.stale
      ? SETTLE_MS
      : Math.max(probing.endedAt + this.#gapMs(watch, probing) - this.#env.clock.elapsed(), 0)
  }

  #schedule(watch: Watch): void {
    const { clock } = this.#env
    const { probing } = watch
    if (probing?.endedAt === undefined) return
    probing.cancel?.()
    probing.cancel = clock.after(this.#leftMs(watch), () => this.#probeNow(watch))
  }

  #probeNow(watch: Watch): void {
    const { probing } = watch
    if (!probing) return
    Object.assign(probing, { endedAt: undefined, stale: false })
    detach(this.#env, 'could not probe', () => this.#probe(watch, probing))
  }

  async #probe(watch: Watch, probing: Probing): Promise<void> {
    const { host, clock, signal } = this.#env
    const failure = await withDeadline(this.#env, PROBE_DEADLINE_MS, (call) => host.probe(watch.route, call)).catch(
      (error: unknown): Failure => ({ code: 'TIMEOUT', message: causeOf(error) }),
    )
    if (signal.aborted || watch.probing !== probing) return
    // After an answer too: it ends the probes only by changing the plans of those who want them.
    Object.assign(probing, { count: probing.count + 1, endedAt: clock.elapsed() })
    this.#schedule(watch)
    orIfUnknown(() => noteProbe(this.#env, watch.route, failure), undefined)
    this.#tellNews(watch, true)
  }
}
