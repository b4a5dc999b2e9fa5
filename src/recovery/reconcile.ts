/**
 * The loop at the centre. Whatever happens to a session, the answer is the same: gather, plan, and either act or say
 * when to look again. No plan is remembered, so nothing has to be cancelled when the facts change.
 */
import { watchOfHome } from '../core/fallback/away.ts'
import { BACKGROUND_MS, hadQuietDay } from '../core/job/ending.ts'
import { whyNotServed } from '../core/left-alone.ts'
import { stableHash } from '../core/message-id.ts'
import { planOfRunning } from '../core/plan.ts'
import type { Reason } from '../core/reasons.ts'
import { trialMsOf } from '../core/remedies/restart.ts'
import { recheck, watchAll } from '../core/route/probes.ts'
import { DAY, MINUTE, SECOND } from '../core/settings.ts'
import { actsFrom, healthOf } from '../core/situation.ts'
import { unreadableStatus } from '../core/status.ts'
import { hasWorkNow, isDue } from '../core/step.ts'
import { codeOf, isDiskRefusal, isTerminal, MissingLog, UnreadableLog } from '../log/errors.ts'
import { OwnStateFault } from '../own-state/records.ts'
import { causeOf } from '../runtime/journal.ts'
import type { Announcer } from './act/announcer.ts'
import type { Delivery, Review, Outcome } from './act/deliver.ts'
import type { Env } from './env.ts'
import type { Switcher } from './act/switcher.ts'
import type { Gatherer } from './gather/gather.ts'
import type { Line, Place } from './act/line.ts'
import type { LiveView } from './gather/live-view.ts'
import { withLastNews } from './gather/news.ts'
import { withdrawAll } from './act/sending.ts'
import { afterTry, tallyOf, type Tries } from './tries.ts'
import type { Result } from './sessions.ts'

/** No signal says that a background command has ended with no notice. */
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

function placeOf({ situation, planned }: Review): Place {
  const { history, session, access, now } = situation
  const startsWork = isDue(planned, now)
  return {
    activeAt: history.turn?.activeAt ?? 0,
    wakes: !session.loaded,
    killedAWake: !!access.lostWakes,
    trialMs: startsWork ? trialMsOf(situation) : 0,
    route: startsWork ? (planned.move?.to ?? history.route) : undefined,
  }
}

/** When a plan may next change with no signal to say so. */
function nextUnsignalledAt({ situation, planned }: Review): number {
  const { history, session, routing, now } = situation
  const quietMs = now - (history.turn?.activeAt ?? 0)
  if (session.background && !hadQuietDay(situation))
    return now + (quietMs < BACKGROUND_MS ? BACKGROUND_CHECK_MS : MINUTE)
  if (planned.code === 'ends-in-question') return now - quietMs + DAY
  // A fork's source may be readable again, or have allowed moves.
  return routing.keptBySource && planned.action !== 'none' ? now + MINUTE : Infinity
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
    let seen: Review | undefined
    try {
      if (this.#needsNothingWhileRunning(id)) return this.#announceRunning(id)
      const facts = await gatherer.gather(id, { staleWillDo: true })
      const session = this.#env.host.live(id)
      if (session && !facts.access.logGone && !facts.access.elsewhere) switcher.settle(session)
      seen = delivery.review(facts)
      this.#env.sessions.of(id).reads = undefined
      return await this.#act(seen, line)
    } catch (error) {
      if (this.#env.signal.aborted) return {}
      return seen && !isTerminal(error) ? this.#deliveryFailed(seen, error) : this.#gatheringFailed(id, error)
    }
  }

  #needsNothingWhileRunning(id: string): boolean {
    const { host, notes, sessions } = this.#env
    const session = host.live(id)
    if (!session?.isRunning() || sessions.peek(id)?.unflushed) return false
    return !notes.session(id).dropped && !this.#parts.switcher.mayBeAway(session)
  }

  async #act(seen: Review, line: Line): Promise<Result> {
    const { host, sessions, settings } = this.#env
    const { situation, planned } = seen
    const { history, access, now } = situation
    const { id } = history.header
    // Trying again after a refusal is no news unless it works.
    if (!(isDue(planned, now) && access.deliveries?.refusal)) this.#announce(seen)
    if (settings.dryRun) return {}

    if (hasWorkNow(planned, now)) {
      const mayGo = situation.session.running || line.enter(id, placeOf(seen))
      return mayGo ? this.#delivered(await this.#parts.delivery.deliver(seen)) : { inLine: true }
    }
    const result = this.#rest(seen)
    const session = host.live(id)
    if (session && sessions.of(id).unflushed && !access.logGone) await this.#parts.delivery.flush(session)
    return result
  }

  #announce({ situation, planned }: Review): void {
    this.#parts.announcer.planned(situation, planned)
  }

  /** Its log alone tells that it runs, or waits for a person. */
  #announceRunning(id: string): Result {
    const { view, announcer } = this.#parts
    const session = this.#env.host.live(id)
    if (!session) return {}
    const situation = withLastNews(this.#env, view, session, view.of(session))
    const planned = planOfRunning(situation)
    announcer.planned(situation, planned)
    return { afterMs: (planned.watch?.recheckAt ?? Infinity) - situation.now }
  }

  #tried({ situation: { history } }: Review, outcome: Pick<Tries, 'refusal' | 'cause'>, spreadMs = 0): number {
    const record = this.#env.sessions.of(history.header.id)
    const now = this.#env.clock.elapsed()
    record.deliveries = afterTry(record.deliveries, { ...outcome, turn: history.turn?.number }, now, spreadMs)
    return record.deliveries.nextAt - now
  }

  #delivered(outcome: Outcome): Result {
    const { situation, planned, sent } = outcome
    if (!sent) this.#announce(outcome)
    if (situation.access.elsewhere === 'loaded') {
      // Two hosts that claim a session together both step back. The spread lets one of them win next time.
      const spreadMs = stableHash(`${situation.now}:${situation.host.process}`) % 1000
      return { afterMs: this.#tried(outcome, { refusal: 'loaded-elsewhere' }, spreadMs) }
    }
    const afterMs = this.#tried(outcome, {})
    return hasWorkNow(planned, situation.now) ? { afterMs, sent } : this.#rest(outcome)
  }

  #deliveryFailed(seen: Review, error: unknown): Result {
    const { journal, sessions, settings, clock } = this.#env
    const { id } = seen.situation.history.header
    const cause = causeOf(error)
    const refusal = error instanceof OwnStateFault ? 'own-state' : undefined
    const before = sessions.of(id).deliveries
    if (before?.cause !== cause && !refusal) journal.failed(`${id} will be tried again`, error)
    const wasGivenUp = !!before && tallyOf(before, clock.elapsed()).failingForMs > settings.maxWaitMs
    const afterMs = this.#tried(seen, { refusal, cause })
    // The next plan names a refusal, or gives up. Only a flush is still tried after that, and only at a new signal.
    return wasGivenUp && !hasWorkNow(seen.planned, seen.situation.now) ? {} : { afterMs: refusal ? 0 : afterMs }
  }

  #gatheringFailed(id: string, error: unknown): Result {
    const { journal, sessions, settings, clock } = this.#env
    const why = whyUnreadable(error)
    if (why) this.#parts.announcer.unread(unreadableStatus(id, why))
    if (error instanceof MissingLog) this.#parts.forgetGone(id)
    if (isTerminal(error)) return {}
    const record = sessions.of(id)
    if (!why && record.reads?.cause !== causeOf(error)) journal.failed(`${id} will be tried again`, error)
    record.reads = afterTry(record.reads, { cause: causeOf(error) }, clock.elapsed())
    const { waitMs, failingForMs } = tallyOf(record.reads, clock.elapsed())
    return failingForMs > settings.maxWaitMs ? {} : { afterMs: waitMs }
  }

  /** What a session waits for when nothing is due. */
  #rest({ situation, planned }: Review): Result {
    const { now, history, settings, session, routing } = situation
    const isPlanned = planned.action !== 'none'
    const own = isPlanned || settings.liveWatch ? planned.watch : undefined
    const watch = watchAll(own, watchOfHome(situation), recheck(nextUnsignalledAt({ situation, planned })))
    const at = isPlanned ? planned.dueAt : this.#idleUntil({ situation, planned }, planned.retryAt)
    const waitsForRoute = routing.providerMissing || (!!history.turn?.failure && (isPlanned || !!own?.routes.length))
    return {
      afterMs: Math.min(at > now || !isPlanned ? at : Infinity, watch.recheckAt ?? Infinity) - now,
      routes: watch.routes.map((wait) => ({ ...wait, known: healthOf(situation, wait.route) })),
      // A model that is not set up may be at any time.
      provider: routing.providerMissing || !!planned.skipped?.length,
      pickAfter: session.loaded && waitsForRoute && !session.running ? history.turn?.number : undefined,
    }
  }

  #idleUntil({ situation, planned }: Review, retryAt: number | undefined): number {
    const { now, history, settings, session, access } = situation
    const { id } = history.header
    if (access.logGone) this.#parts.forgetGone(id)
    if (retryAt !== undefined) return retryAt
    if (session.running || session.goalArmed || ['just-sent', 'compacting'].includes(planned.code)) return Infinity
    // Dropped messages wait for the initial delay too.
    if (now < actsFrom(situation)) return actsFrom(situation)

    // No signal says that a day has passed, and the note has to say so before the next restart.
    if (session.background && now - (history.turn?.activeAt ?? 0) >= DAY)
      this.#env.notes.update(id, { background: undefined })
    const live = this.#env.host.live(id)
    if (live && !whyNotServed(situation)) withdrawAll(live)
    this.#env.sessions.of(id).bootWork = false
    // No event tells us when the other process dies, or proves to have been one of ours.
    const isRecent = now - (history.turn?.activeAt ?? 0) < settings.scanWindowMs
    const watchesOwner = access.elsewhere === 'loaded' || (planned.code === 'written-elsewhere' && isRecent)
    return watchesOwner && settings.liveWatch ? (access.heldUntil ?? now + settings.pollIntervalMs) : Infinity
  }
}
