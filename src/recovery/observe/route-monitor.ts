/** Watches each route that sessions wait for, and asks it for one token until it answers. They share the probe. */
import { diagnoseFailure } from '../../core/failure/classify.ts'
import { describeFailure } from '../../core/failure/describe.ts'
import { afterAnswer, afterRefusal, kindOfRefusal, type RouteHealth, UNKNOWN_HEALTH } from '../../core/route/health.ts'
import { routeName } from '../../core/route/names.ts'
import { probeGapMs } from '../../core/route/probes.ts'
import { MINUTE } from '../../core/settings.ts'
import { type Failure, type Route, routeKey } from '../../log/events.ts'
import { orIfUnknown } from '../../own-state/records.ts'
import { causeOf } from '../../runtime/journal.ts'
import { detach, withDeadline } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'
import type { Result } from '../sessions.ts'

const PROBE_DEADLINE_MS = MINUTE
/** One save of the settings raises several events, and the host's own listeners have to see them first. */
const SETTLE_MS = 200

type Waits = NonNullable<Result['routes']>

interface Watched {
  route: Route
  waiting: Map<string, Waits>
  /** When the last probe ended, in elapsed time. */
  probedAt?: number
  isProbing?: boolean
  /** The settings have changed since the last probe began. */
  isStale?: boolean
  cancelProbe?: () => void
  cancelPoll?: () => void
}

export class RouteMonitor {
  readonly #watched = new Map<string, Watched>()
  readonly #env: Env
  readonly #onNews: (id: string) => void

  constructor(env: Env, onNews: (id: string) => void) {
    this.#env = env
    this.#onNews = onNews
  }

  /** Makes the session wait on these routes, and on no others. */
  assign(id: string, waits: Waits = []): void {
    for (const { route } of waits) {
      if (this.#watched.has(routeKey(route))) continue
      const { at, holdsUntil = 0 } = this.#env.routes.of(route).refusal ?? {}
      // A real try ends the wait for a moment, and must not bring the next probe forward.
      const probedAt = this.#env.clock.elapsed() < holdsUntil ? at : undefined
      this.#watched.set(routeKey(route), { route, waiting: new Map(), probedAt })
    }
    for (const [key, watched] of this.#watched) {
      const own = waits.filter(({ route }) => routeKey(route) === key)
      if (own.length > 0) watched.waiting.set(id, own)
      else if (!watched.waiting.delete(id)) continue
      this.#schedule(watched)
      if (watched.waiting.size > 0) watched.cancelPoll ??= this.#pollLater(watched)
      else if (this.#watched.delete(key)) watched.cancelPoll?.()
    }
  }

  /** How long until a route that the session wants probed is asked again. */
  nextProbeInMs(id: string): number | undefined {
    const probed = [...this.#watched.values()].filter(({ waiting }) => waiting.get(id)?.some(({ pace }) => pace))
    return probed.length > 0 ? Math.min(...probed.map((watched) => this.#leftMs(watched))) : undefined
  }

  probeAllSoon(): void {
    for (const watched of this.#watched.values()) {
      watched.isStale = true
      this.#schedule(watched)
    }
  }

  /** A turn's step that began at `startedAt` has succeeded. Where that is news, it counts as an answered probe. */
  sawAnswer(route: Route, startedAt: number): void {
    const { routes, settings } = this.#env
    const { down, downAt = 0 } = this.#healthOf(route)
    // One that was under way as the route went down says nothing of how it is now.
    if (settings.dryRun || !(down ? startedAt > downAt : routes.of(route).answerAwaited)) return
    routes.of(route).answerAwaited = false
    detach(this.#env, 'a route could not be noted', () => {
      orIfUnknown(() => this.#noteAnswer(route, " (a turn's request)"), undefined)
      this.#tellNews(this.#watched.get(routeKey(route)))
    })
  }

  #healthOf = (route: Route): RouteHealth => orIfUnknown(() => this.#env.routes.health(route), UNKNOWN_HEALTH)

  /** Another host on this home may probe the route too, and no event tells us. */
  #pollLater(watched: Watched): () => void {
    return this.#env.clock.after(this.#env.settings.pollIntervalMs, () => {
      watched.cancelPoll = this.#pollLater(watched)
      detach(this.#env, 'a route could not be looked at', () => this.#tellNews(watched))
    })
  }

  #tellNews(watched: Watched | undefined): void {
    if (!watched) return
    const { revision } = this.#healthOf(watched.route)
    for (const [id, waits] of watched.waiting)
      if (waits.some(({ known }) => known.revision !== revision)) this.#onNews(id)
  }

  /** The most eager of the waiting sessions decides. With none that wants probes, it is endless. */
  #gapMs({ route, waiting }: Watched, agoMs: number): number {
    const { settings, clock } = this.#env
    const paces = [...waiting.values()].flat().flatMap(({ pace }) => pace ?? [])
    const health = paces.length > 0 ? this.#healthOf(route) : UNKNOWN_HEALTH
    return Math.min(...paces.map((pace) => probeGapMs(pace, health, clock.now(), agoMs, settings)))
  }

  #leftMs(watched: Watched): number {
    const { probedAt, isProbing, isStale } = watched
    const agoMs = probedAt === undefined ? 0 : this.#env.clock.elapsed() - probedAt
    const gapMs = this.#gapMs(watched, agoMs)
    if (gapMs === Infinity) return gapMs
    return isProbing || probedAt === undefined ? 0 : isStale ? SETTLE_MS : Math.max(gapMs - agoMs, 0)
  }

  #schedule(watched: Watched): void {
    watched.cancelProbe?.()
    if (watched.isProbing) return
    const probe = (): void => {
      Object.assign(watched, { isProbing: true, isStale: false })
      detach(this.#env, 'could not probe', () => this.#probe(watched))
    }
    const leftMs = this.#leftMs(watched)
    if (leftMs === 0) probe()
    else watched.cancelProbe = this.#env.clock.after(leftMs, probe)
  }

  async #probe(watched: Watched): Promise<void> {
    const { host, clock, signal } = this.#env
    const startedAt = clock.elapsed()
    let hasSlept = false
    const failure = await withDeadline(this.#env, PROBE_DEADLINE_MS, (call) => host.probe(watched.route, call)).catch(
      (error: unknown): Failure => {
        // A deadline that passed while the machine slept says nothing of the route.
        hasSlept = clock.elapsed() - startedAt < PROBE_DEADLINE_MS / 2
        return { code: 'TIMEOUT', message: causeOf(error) }
      },
    )
    if (signal.aborted || watched.waiting.size === 0) return
    Object.assign(watched, { isProbing: false, probedAt: clock.elapsed() })
    if (!hasSlept) orIfUnknown(() => this.#noteProbe(watched, failure), undefined)
    // After an answer too: it ends the probes only by changing the plans of those who want them.
    this.#schedule(watched)
    this.#tellNews(watched)
  }

  #noteAnswer(route: Route, what = ''): void {
    const { notes, routes, clock, journal } = this.#env
    notes.saveRoute(route, afterAnswer(routes.health(route), clock.now()))
    routes.of(route).refusal = undefined
    journal.say(`probe ${routeName(route)}: answered${what}`)
  }

  #noteProbe(watched: Watched, failure: Failure | undefined): void {
    const { notes, routes, clock, journal, settings } = this.#env
    const { route } = watched
    const kind = failure && kindOfRefusal(failure, diagnoseFailure(failure, { rules: settings.failureRules }))
    if (!failure || !kind) return this.#noteAnswer(route)
    const [health, text, at] = [routes.health(route), describeFailure(failure), clock.elapsed()]
    // Real work has been answered since this probe was asked for, and is the better evidence.
    const isAskedFor = [...watched.waiting.values()]
      .flat()
      .some(({ pace, known }) => pace && known.down === health.down)
    if (!health.down && !isAskedFor) return
    notes.saveRoute(route, afterRefusal(health, kind, clock.now()))
    const gapMs = this.#gapMs(watched, 0)
    routes.of(route).refusal = { text, at, holdsUntil: at + (gapMs < Infinity ? gapMs : 0) + 2 * PROBE_DEADLINE_MS }
    if (!health.refusals?.includes(kind)) journal.say(`probe ${routeName(route)}: down (${text})`)
  }
}
