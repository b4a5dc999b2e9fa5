/**
 * The loop at the centre. Whatever happens to a session, the answer is the same: look at it afresh, plan, and either
 * act or set one timer. No plan is remembered, so nothing has to be cancelled when the facts change.
 */
import { isDue, type Plan, plan } from '../core/plan.ts'
import { whyNotServed } from '../core/left-alone.ts'
import { stableHash } from '../core/message-id.ts'
import { actsFrom, type Situation } from '../core/situation.ts'
import { UnreadableLog } from '../log/errors.ts'
import type { Announcer } from './announcer.ts'
import { type Delivery, hasErrand, type Outcome } from './delivery.ts'
import { detach, type Env } from './env.ts'
import type { Inspector } from './inspector.ts'
import { causeOf } from './journal.ts'
import { Pacing } from './pacing.ts'
import { Prober } from './prober.ts'
import type { Scope } from './scope.ts'
import { withdrawAll } from './sending.ts'
import { statusOf, unreadableStatus } from './status.ts'

export interface Parts {
  inspector: Inspector
  delivery: Delivery
  announcer: Announcer
  scope: Scope
}

export class Reviewer {
  /** The sessions under review, and whether each must be looked at once more. */
  readonly #reviewing = new Map<string, boolean>()
  readonly #timers = new Map<string, () => void>()
  readonly #lastFailure = new Map<string, string>()
  readonly #lackingProvider = new Set<string>()
  readonly #env: Env
  readonly #parts: Parts
  readonly #pacing: Pacing
  readonly #prober: Prober

  constructor(env: Env, parts: Parts) {
    this.#env = env
    this.#parts = parts
    this.#pacing = new Pacing(env.settings)
    this.#prober = new Prober(env, (id) => this.consider(id))
  }

  /** One review of a session at a time. Calls that come during it are answered by one more. */
  consider(id: string): void {
    if (this.#reviewing.has(id)) return void this.#reviewing.set(id, true)
    this.#reviewing.set(id, true)
    detach(this.#env, `${id} could not be reviewed`, async () => {
      try {
        while (this.#reviewing.get(id) && !this.#env.signal.aborted) {
          this.#reviewing.set(id, false)
          this.#reviewAt(id, await this.#review(id))
        }
      } finally {
        this.#reviewing.delete(id)
      }
    })
  }

  providersChanged(): void {
    this.#lackingProvider.forEach((id) => this.consider(id))
  }

  /** The plan, unless it is known that it cannot be delivered. */
  planFor(situation: Situation): Plan {
    const planned = plan(situation)
    const { history, now, loaded } = situation
    const { id } = history.header
    if (!isDue(planned, now)) return planned
    const none = { state: planned.state, action: 'none' } as const
    const recheckAt = this.#pacing.heldUntil(id) ?? 0
    if (!loaded && recheckAt > now) return { ...none, code: 'loaded-elsewhere', recheckAt }
    const givenUp = this.#pacing.nextTry(id, history.turn?.number) === Infinity
    return givenUp ? { ...none, code: 'send-failed', detail: this.#lastFailure.get(id) } : planned
  }

  #reviewAt(id: string, time: number): void {
    this.#timers.get(id)?.()
    this.#timers.delete(id)
    if (time === Infinity) return
    const cancel = this.#env.clock.at(time, () => this.consider(id))
    this.#timers.set(id, cancel)
  }

  /** Gives the time of the next review. */
  async #review(id: string): Promise<number> {
    const { inspector, delivery, announcer } = this.#parts
    const { settings, signal } = this.#env
    let turn: number | undefined
    try {
      const situation = inspector.lookAgain(await inspector.inspect(id, { staleWillDo: true }))
      signal.throwIfAborted()
      turn = situation.history.turn?.number
      const planned = this.planFor(situation)
      // Asking again for a held session is no news unless it works.
      const asksAgain = isDue(planned, situation.now) && this.#pacing.heldUntil(id) !== undefined
      if (!asksAgain) announcer.decided(statusOf(situation, planned), turn)
      if (settings.dryRun) return Infinity
      if (!hasErrand(situation, planned) && !delivery.needsFlush(id)) return this.#rest(situation, planned)

      this.#prober.assign(id, undefined)
      const nextTry = this.#pacing.nextTry(id, turn)
      const notBefore = nextTry > situation.now || situation.running ? nextTry : this.#pacing.slot(id, situation.now)
      if (notBefore > situation.now) return notBefore
      return this.#after(await delivery.deliver(situation, plan), turn)
    } catch (error) {
      return signal.aborted ? Infinity : this.#failed(id, turn, error)
    }
  }

  #after({ situation, planned, sent }: Outcome, turn: number | undefined): number {
    const { id } = situation.history.header
    const now = this.#env.clock.now()
    this.#lastFailure.delete(id)
    if (!sent) this.#parts.announcer.decided(statusOf(situation, planned), turn)
    if (situation.elsewhere === 'loaded') {
      // Two hosts that claim a session together both step back. The spread lets one of them win next time.
      return this.#pacing.foundHeld(id, now, stableHash(`${now}:${situation.host.process}`) % 1000)
    }
    const again = this.#pacing.tried(id, turn, now)
    return sent ? again : this.#rest(situation, planned)
  }

  #failed(id: string, turn: number | undefined, error: unknown): number {
    const { journal, clock } = this.#env
    this.#prober.assign(id, undefined)
    if (error instanceof UnreadableLog) {
      this.#parts.announcer.decided(unreadableStatus(id, error.message))
      return Infinity
    }
    if (this.#lastFailure.get(id) !== causeOf(error)) journal.failed(`${id} will be tried again`, error)
    this.#lastFailure.set(id, causeOf(error))
    const again = this.#pacing.tried(id, turn, clock.now())
    // One more review, to say that we have given up.
    if (again === Infinity && turn !== undefined) this.#reviewing.set(id, true)
    return again
  }

  /** Sets up whatever waits when nothing is due: a probe, a timer, or nothing at all. */
  #rest(situation: Situation, planned: Plan): number {
    const { now, history, settings } = situation
    const { id } = history.header
    this.#pacing.leave(id)
    const probing = planned.action === 'probe' && planned.dueAt <= now
    this.#prober.assign(id, probing ? history.route : undefined)
    if (situation.providerMissing) this.#lackingProvider.add(id)
    else this.#lackingProvider.delete(id)

    if (planned.action !== 'none') return probing ? planned.until : planned.dueAt
    if (planned.recheckAt) return planned.recheckAt
    if (situation.running || situation.goalArmed || planned.code === 'just-sent') return Infinity
    // Dropped messages wait for the initial delay too.
    if (now < actsFrom(situation)) return actsFrom(situation)

    const session = this.#env.host.live(id)
    if (session && !whyNotServed(situation)) withdrawAll(session)
    this.#parts.scope.cameToRest(id)
    // No event tells us when the other process dies.
    return situation.elsewhere === 'loaded' && settings.liveWatch ? now + settings.pollIntervalMs : Infinity
  }
}
