/**
 * The loop at the centre. Whatever happens to a session, the answer is the same: gather, plan, and either act or say
 * when to look again. No plan is remembered, so nothing has to be cancelled when the facts change.
 */
import { whyNotServed } from '../core/left-alone.ts'
import { stableHash } from '../core/message-id.ts'
import { hasErrand, isDue } from '../core/plan.ts'
import type { Reason } from '../core/reasons.ts'
import { trialMsOf } from '../core/remedies/restart.ts'
import { SECOND } from '../core/settings.ts'
import { actsFrom } from '../core/situation.ts'
import { mayAwaitBackground } from '../core/job/ending.ts'
import { unreadableStatus } from '../core/status.ts'
import { codeOf, isDiskRefusal, isTerminal, MissingLog, UnreadableLog } from '../log/errors.ts'
import { OwnStateFault } from '../own-state/records.ts'
import { causeOf } from '../runtime/journal.ts'
import type { Announcer } from './act/announcer.ts'
import type { Delivery, Look, Outcome } from './act/deliver.ts'
import type { Env } from './env.ts'
import type { Switcher } from './act/switcher.ts'
import type { Gatherer } from './gather/gather.ts'
import type { Line, Place } from './act/line.ts'
import { withLookouts } from './fallback/lookouts.ts'
import type { LiveView } from './gather/live-view.ts'
import { withdrawAll } from './act/sending.ts'
import { afterTry, tallyOf, type Tries } from './tries.ts'
import type { Result } from './work-queue.ts'

/** No signal says that a background job has ended. */
const BACKGROUND_CHECK_MS = 5 * SECOND

export interface Parts {
  view: LiveView
  gatherer: Gatherer
  delivery: Delivery
  announcer: Announcer
  switcher: Switcher
  forgetGone: (id: string) => void
}

/** The reason to give where an error kept a situation from being gathered, if it has one. */
export function whyUnreadable(error: unknown): Reason | undefined {
  if (error instanceof OwnStateFault) return { code: 'own-state', detail: error.message }
  // The host could not write the log. Own state is on the same disk, and the same advice mends both.
  if (isDiskRefusal(error)) return { code: 'own-state', detail: `the disk takes no more: ${codeOf(error)}` }
  return error instanceof UnreadableLog ? { code: 'unreadable', detail: error.message } : undefined
}

function placeOf({ situation, planned }: Look): Place {
  const { history, loaded, lostWakes, now } = situation
  const startsWork = isDue(planned, now)
  return {
    activeAt: history.turn?.activeAt ?? 0,
    wakes: !loaded,
    killedAWake: !!lostWakes,
    trialMs: startsWork ? trialMsOf(situation) : 0,
    route: startsWork ? (planned.move?.to ?? history.route) : undefined,
  }
}

export class Reconciler {
  readonly #env: Env
  readonly #parts: Parts

  constructor(env: Env, parts: Parts) {
    this.#env = env
    this.#parts = parts
  }

  async reconcile(id: string, line: Line): Promise<Result> {
    const { gatherer, delivery, switcher } = this.#parts
    let seen: Look | undefined
    try {
      if (this.#needsNothingWhileRunning(id)) return this.#announceRunning(id)
      const facts = await gatherer.gather(id, { staleWillDo: true })
      const session = this.#env.host.live(id)
      if (session && !facts.logGone && !facts.elsewhere) switcher.settle(session)
      seen = delivery.look(facts)
      this.#env.memory.of(id).reads = undefined
      return await this.#act(seen, line)
    } catch (error) {
      if (this.#env.signal.aborted) return {}
      return seen && !isTerminal(error) ? this.#deliveryFailed(seen, error) : this.#gatheringFailed(id, error)
    }
  }

  #needsNothingWhileRunning(id: string): boolean {
    const { host, notes, memory } = this.#env
    const session = host.live(id)
    if (!session?.isRunning() || memory.peek(id)?.unflushed) return false
    return !notes.session(id).dropped && !this.#parts.switcher.mayBeAway(session)
  }

  async #act(seen: Look, line: Line): Promise<Result> {
    const { host, memory, settings } = this.#env
    const { situation, planned } = seen
    const { history, now, running, deliveries } = situation
    const { id } = history.header
    // Trying again after a refusal is no news unless it works.
    if (!(isDue(planned, now) && deliveries?.refusal)) this.#announce(seen)
    if (settings.dryRun) return {}

    if (hasErrand(planned, now)) {
      const mayGo = running || line.enter(id, placeOf(seen))
      return mayGo ? this.#delivered(await this.#parts.delivery.deliver(seen)) : { inLine: true }
    }
    const result = this.#rest(seen)
    const session = host.live(id)
    if (session && memory.of(id).unflushed && !situation.logGone) await this.#parts.delivery.flush(session)
    return result
  }

  #announce({ situation, planned }: Look): void {
    this.#parts.announcer.planned(situation, planned)
  }

  /** Its log alone tells that it runs, or waits for a person. */
  #announceRunning(id: string): Result {
    const session = this.#env.host.live(id)
    if (session) this.#parts.announcer.running(this.#parts.view.of(session))
    return {}
  }

  #tried({ situation: { history } }: Look, outcome: Pick<Tries, 'refusal' | 'cause'>, spreadMs = 0): number {
    const record = this.#env.memory.of(history.header.id)
    const now = this.#env.clock.elapsed()
    record.deliveries = afterTry(record.deliveries, { ...outcome, turn: history.turn?.number }, now, spreadMs)
    return record.deliveries.nextAt - now
  }

  #delivered(outcome: Outcome): Result {
    const { situation, planned, sent } = outcome
    if (!sent) this.#announce(outcome)
    if (situation.elsewhere === 'loaded') {
      // Two hosts that claim a session together both step back. The spread lets one of them win next time.
      const spreadMs = stableHash(`${situation.now}:${situation.host.process}`) % 1000
      return { afterMs: this.#tried(outcome, { refusal: 'loaded-elsewhere' }, spreadMs) }
    }
    const afterMs = this.#tried(outcome, {})
    return hasErrand(planned, situation.now) ? { afterMs, sent } : this.#rest(outcome)
  }

  #deliveryFailed(seen: Look, error: unknown): Result {
    const { journal, memory, settings, clock } = this.#env
    const { id } = seen.situation.history.header
    const cause = causeOf(error)
    const refusal = error instanceof OwnStateFault ? 'own-state' : undefined
    const before = memory.of(id).deliveries
    if (before?.cause !== cause && !refusal) journal.failed(`${id} will be tried again`, error)
    const wasGivenUp = !!before && tallyOf(before, clock.elapsed()).failingForMs > settings.maxWaitMs
    const afterMs = this.#tried(seen, { refusal, cause })
    // The next plan names a refusal, or gives up. Only a flush is still tried after that, and only at a new signal.
    return wasGivenUp && !hasErrand(seen.planned, seen.situation.now) ? {} : { afterMs: refusal ? 0 : afterMs }
  }

  #gatheringFailed(id: string, error: unknown): Result {
    const { journal, memory, settings, clock } = this.#env
    const why = whyUnreadable(error)
    if (why) this.#parts.announcer.unread(unreadableStatus(id, why))
    if (error instanceof MissingLog) this.#parts.forgetGone(id)
    if (isTerminal(error)) return {}
    const record = memory.of(id)
    if (!why && record.reads?.cause !== causeOf(error)) journal.failed(`${id} will be tried again`, error)
    record.reads = afterTry(record.reads, { cause: causeOf(error) }, clock.elapsed())
    const { waitMs, failingForMs } = tallyOf(record.reads, clock.elapsed())
    return failingForMs > settings.maxWaitMs ? {} : { afterMs: waitMs }
  }

  /** What a session waits for when nothing is due. */
  #rest({ situation, planned }: Look): Result {
    const { now, history, settings, providerMissing, loaded, busyInBackground } = situation
    const onlyProbes = planned.action === 'probe' && planned.dueAt <= now
    const pace = planned.action !== 'probe' || onlyProbes ? planned.pace : undefined
    const routeUntil = planned.action !== 'none' || settings.liveWatch ? (planned.routeUntil ?? 0) : 0
    const route = history.route && routeUntil > now ? { route: history.route, known: situation.route, pace } : undefined
    const at = planned.action === 'none' ? this.#idleUntil({ situation, planned }, planned.recheckAt) : planned.dueAt
    const watchesJobs = busyInBackground && (planned.action !== 'none' || mayAwaitBackground(situation))
    // A recovery that was noted before the clock was set back counts once its time has come again.
    const { recoveredAt = 0 } = situation.route ?? {}
    const routeChangesAt = Math.min(routeUntil, recoveredAt > now ? recoveredAt : Infinity)
    const until = Math.min(onlyProbes ? Infinity : at, route ? routeChangesAt : Infinity)
    const waitsForRoute = providerMissing || !!route || (planned.action !== 'none' && !!history.turn?.failure)
    return withLookouts(situation, planned, {
      afterMs: Math.min(until - now, watchesJobs ? BACKGROUND_CHECK_MS : Infinity),
      routes: route ? [route] : [],
      provider: providerMissing,
      pickAfter: loaded && waitsForRoute && !situation.running ? history.turn?.number : undefined,
    })
  }

  #idleUntil({ situation, planned }: Look, recheckAt: number | undefined): number {
    const { now, history, settings } = situation
    const { id } = history.header
    if (situation.logGone) this.#parts.forgetGone(id)
    if (recheckAt !== undefined) return recheckAt
    if (situation.running || situation.goalArmed || ['just-sent', 'compacting'].includes(planned.code)) return Infinity
    // Dropped messages wait for the initial delay too.
    if (now < actsFrom(situation)) return actsFrom(situation)

    const session = this.#env.host.live(id)
    if (session && !whyNotServed(situation)) withdrawAll(session)
    this.#env.memory.of(id).bootWork = false
    // No event tells us when the other process dies.
    const watchesOwner = situation.elsewhere === 'loaded' && settings.liveWatch
    return watchesOwner ? (situation.heldUntil ?? now + settings.pollIntervalMs) : Infinity
  }
}
