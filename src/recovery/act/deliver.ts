/** One delivery: own the session, note the attempt, confirm through the host, wake, look again, send, flush. */
import { plan } from '../../core/plan.ts'
import { queueTaskOf } from '../../core/queue/restoration.ts'
import type { Situation } from '../../core/situation.ts'
import { statusOf } from '../../core/status.ts'
import { hasWorkNow, isDue, type Plan } from '../../core/step.ts'
import { type LiveSession, SessionHeld } from '../../host/types.ts'
import { hostCall } from '../../runtime/tasks.ts'
import type { Announcer } from './announcer.ts'
import { startCompaction } from './compactor.ts'
import type { Env } from '../env.ts'
import type { Switcher } from './switcher.ts'
import { type Facts, factsOf, type Gatherer } from '../gather/gather.ts'
import { restore, send, startQueue } from './sending.ts'

/** A situation, and the plan that was made of it in the same tick. */
export interface Review {
  situation: Situation
  planned: Plan
}

/** Its review is the last look, from before anything was sent. */
export interface Outcome extends Review {
  sent: boolean
}

export class Delivery {
  /** How many deliveries and wakes under way depend on our claim on each stored session. */
  readonly #claimUses = new Map<string, number>()
  readonly #env: Env
  readonly #gatherer: Gatherer
  readonly #announcer: Announcer
  readonly #switcher: Switcher

  constructor(env: Env, gatherer: Gatherer, announcer: Announcer, switcher: Switcher) {
    this.#env = env
    this.#gatherer = gatherer
    this.#announcer = announcer
    this.#switcher = switcher
  }

  review(facts: Facts): Review {
    this.#env.signal.throwIfAborted()
    const situation = this.#gatherer.situationOf(facts)
    return { situation, planned: plan(situation) }
  }

  /** For a loaded session `seen` is the last look, so call this in the tick that made it. */
  deliver(seen: Review): Promise<Outcome> {
    const session = this.#env.host.live(seen.situation.history.header.id)
    return session ? this.#act(session, seen) : this.#deliverStored(seen)
  }

  async flush(session: LiveSession): Promise<void> {
    const record = this.#env.sessions.of(session.id)
    record.unflushed = true
    await hostCall(this.#env, () => session.flush())
    this.#env.signal.throwIfAborted()
    record.unflushed = false
  }

  async #deliverStored({ situation }: Review): Promise<Outcome> {
    const { owners, attempts } = this.#env
    const { id } = situation.history.header
    const facts = factsOf(situation)
    const held = (): Outcome => ({
      ...this.review({ ...facts, access: { ...facts.access, elsewhere: 'loaded' } }),
      sent: false,
    })
    return this.#keepingClaim(id, async () => {
      try {
        if (!(await owners.acquire(id))) return held()
        return await attempts.during(id, 'wake', () => this.#wakeAndAct(facts))
      } catch (error) {
        if (error instanceof SessionHeld) return held()
        throw error
      }
    })
  }

  async #keepingClaim<T>(id: string, work: () => Promise<T>): Promise<T> {
    const { host, owners, signal } = this.#env
    this.#claimUses.set(id, (this.#claimUses.get(id) ?? 0) + 1)
    try {
      return await work()
    } finally {
      const left = (this.#claimUses.get(id) ?? 1) - 1
      if (left > 0) this.#claimUses.set(id, left)
      else this.#claimUses.delete(id)
      // After an unload the claim may be the next instance's.
      if (left === 0 && !host.live(id) && !signal.aborted) owners.release(id)
    }
  }

  /** The host goes on loading after we have stopped waiting, so the claim and the attempt last until it is done. */
  #wake(id: string): Promise<unknown> {
    const { host, attempts } = this.#env
    return hostCall(this.#env, () => this.#keepingClaim(id, () => attempts.during(id, 'wake', () => host.wake(id))))
  }

  async #wakeAndAct(facts: Facts): Promise<Outcome> {
    const { host, attempts } = this.#env
    const { id } = facts.history.header
    // Waking writes to the log, so it is done only for a session that needs it.
    const confirmed = this.review(await this.#gatherer.confirm(facts))
    if (!hasWorkNow(confirmed.planned, confirmed.situation.now)) return { ...confirmed, sent: false }
    await this.#wake(id)
    if (confirmed.planned.action === 'none' && confirmed.planned.queue === 'load')
      this.#env.journal.say(`loaded for a reminder session=${id}`)

    const last = this.review(await this.#gatherer.gather(id, { by: facts.by }))
    const session = host.live(id)
    if (!session) throw new Error('the host unloaded the session again')
    if (!hasWorkNow(last.planned, last.situation.now)) return { ...last, sent: false }
    const outcome = await this.#act(session, last)
    // From here on the log counts what goes wrong.
    await attempts.forgive(id, 'wake')
    return outcome
  }

  /** From the last look to the flush there is no `await`, so nothing can come between the look and the send. */
  async #act(session: LiveSession, { situation, planned }: Review): Promise<Outcome> {
    const { notes, journal } = this.#env
    const sent = this.#sendIfDue(session, situation, planned)
    const after = sent ? this.#gatherer.situationOf(factsOf(situation)) : situation
    if (sent && planned.action === 'rearm-goal') notes.update(session.id, { rearmedAt: after.history.goal?.armedAt })
    const task = planned.action === 'none' ? planned.queue : queueTaskOf(after, true)
    if (task === 'start') startQueue(session, after)
    const restores = task === 'wake' || task === 'park'
    const restored = restores ? restore(session, after, task) : 0
    if (restored > 0) journal.say(`restored ${restored} queued message(s) session=${session.id}`)

    await this.flush(session)
    // Only now does the log hold them.
    if (restores) notes.update(session.id, { dropped: undefined })
    return { situation, planned, sent }
  }

  #sendIfDue(session: LiveSession, situation: Situation, planned: Plan): boolean {
    if (!isDue(planned, situation.now)) return false
    const { notes, sessions, clock } = this.#env
    const turn = situation.history.turn?.number ?? 0
    const status = statusOf(situation, planned)
    this.#announcer.planned(situation, planned, status)
    const moved = planned.move ? this.#switcher.move(session, situation, planned.move) : situation
    this.#switcher.settle(session)
    if (planned.action === 'compact') startCompaction(this.#env, session, turn)
    this.#announcer.sent(
      status,
      planned.action === 'compact' ? 'compacting' : send(session, moved, planned, notes.language()),
    )
    if (situation.request) sessions.of(session.id).requestedAt = clock.elapsed()
    return true
  }
}
