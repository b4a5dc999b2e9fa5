/** Puts the parts together, and answers what the service and the commands ask. */
import { isBudgetSpent } from '../core/guards.ts'
import { type Plan, planOnRequest } from '../core/plan.ts'
import type { ReasonCode } from '../core/reasons.ts'
import { SECOND } from '../core/settings.ts'
import type { Situation } from '../core/situation.ts'
import type { HostSignal } from '../host/types.ts'
import { UnreadableLog } from '../log/errors.ts'
import { Announcer, type Decision } from './announcer.ts'
import { Catalog } from './catalog.ts'
import { Delivery } from './delivery.ts'
import type { Env } from './env.ts'
import { Finder } from './finder.ts'
import { Inspector } from './inspector.ts'
import { LiveView } from './live-view.ts'
import { forgetDeleted, keepQueueInOrder } from './queue-keeper.ts'
import { type Parts, Reviewer } from './reviewer.ts'
import { Scope } from './scope.ts'
import { type Status, statusOf, unreadableStatus } from './status.ts'
import type { SessionStore } from './store.ts'
import { Tracker } from './tracker.ts'

/** A second request this soon is a double click, even if the first one's turn is over already. */
const DOUBLE_CLICK_MS = SECOND

type Started = Parts & { reviewer: Reviewer }

export class Recovery {
  readonly view: LiveView
  readonly #requestedAt = new Map<string, number>()
  readonly #env: Env
  readonly #tracker: Tracker
  readonly #announcer: Announcer
  readonly #whenStarted: Promise<Started>
  #markStarted!: (parts: Started) => void
  #started: Started | undefined

  /** Own state is kept from this moment. Nothing is sent before `start`. */
  constructor(env: Env, emit: (decision: Decision) => void) {
    this.#env = env
    this.view = new LiveView(env)
    this.#tracker = new Tracker(env, this.view)
    this.#announcer = new Announcer(env, emit)
    this.#whenStarted = new Promise((resolve) => (this.#markStarted = resolve))
    env.notes.firstRunAt(env.clock.now())
    env.host.watch((signal) => env.signal.aborted || this.#observe(signal))
    for (const session of env.host.liveSessions()) this.#observe({ type: 'loaded', session })
  }

  async start(readyAt: number, store: SessionStore): Promise<void> {
    const env = this.#env
    this.view.readyAt = readyAt
    const catalog = new Catalog(env, store)
    const scope = new Scope(env.settings)
    const inspector = new Inspector(env, this.view, catalog, scope)
    const announcer = this.#announcer
    const parts = { inspector, announcer, scope, delivery: new Delivery(env, inspector, announcer) }
    const reviewer = new Reviewer(env, parts)
    function found(id: string): void {
      scope.found(id)
      reviewer.consider(id)
    }
    await new Finder(env, catalog, announcer, found).look()
    this.#markStarted((this.#started = { ...parts, reviewer }))
    // A browser that reconnects can load a session before the scan has reached it.
    for (const { id, header } of env.host.liveSessions()) if (!header.subagent) found(id)
  }

  async status(id: string): Promise<Status> {
    const { inspector, reviewer } = await this.#whenStarted
    try {
      const situation = await inspector.inspect(id)
      return statusOf(situation, reviewer.planFor(situation))
    } catch (error) {
      if (error instanceof UnreadableLog) return unreadableStatus(id, error.message)
      throw error
    }
  }

  /** A person's request is in the log already, where it has reset the guards. Another plugin's resets nothing. */
  async resumeNow(id: string, asker: 'person' | 'plugin'): Promise<Status & { sent: boolean }> {
    const { inspector, delivery } = await this.#whenStarted
    const planner = (situation: Situation): Plan => {
      const planned = planOnRequest(situation)
      const code = planned.action === 'none' ? undefined : this.#refusalOf(situation, asker)
      return code ? { state: planned.state, action: 'none', code } : planned
    }
    const seen = await inspector.inspect(id)
    const first = planner(seen)
    const { situation, planned, sent } =
      first.action === 'none'
        ? { situation: seen, planned: first, sent: false }
        : await delivery.deliver(seen, planner, () => this.#requestedAt.set(id, this.#env.clock.now()))
    // The reset can make work due, and then the review may be first to send it. Only that leaves a count here.
    const overtaken = asker === 'person' && planned.code === 'running' && situation.history.ledger.total > 0
    return { ...statusOf(situation, planned), sent: sent || overtaken }
  }

  async cancel(id: string): Promise<Status> {
    const { inspector, reviewer } = await this.#whenStarted
    const { turn } = (await inspector.inspect(id)).history
    if (turn) this.#env.notes.update(id, { cancelledTurn: turn.number })
    reviewer.consider(id)
    return this.status(id)
  }

  #refusalOf({ history, settings, elsewhere, now }: Situation, asker: 'person' | 'plugin'): ReasonCode | undefined {
    if (settings.dryRun) return 'dry-run'
    if (now - (this.#requestedAt.get(history.header.id) ?? -Infinity) < DOUBLE_CLICK_MS) return 'just-sent'
    if (asker === 'person') return undefined
    if (elsewhere) return 'written-elsewhere'
    return isBudgetSpent(history.ledger, settings) ? 'budget' : undefined
  }

  #observe(signal: HostSignal): void {
    if (signal.type === 'providers-changed') return this.#started?.reviewer.providersChanged()
    // A subagent lives and dies with its parent, so the parent's records cover it.
    if (signal.session.header.subagent) return
    if (signal.type === 'discarded') return forgetDeleted(this.#env, this.view, signal.session, signal.message)
    if (signal.type === 'queued') return keepQueueInOrder(this.#env, this.view, signal.session, signal.message)
    this.#tracker.observe(signal)
    if (!this.#started || signal.type === 'output') return
    const { session, type } = signal
    const { id } = session
    // Even a dormant plugin puts dropped messages back where the person can see them, and keeps them out of a goal's way.
    const owes = type === 'loaded' ? this.#env.notes.session(id).dropped : !session.isRunning() && session.queue()[0]
    if (this.#started.scope.follows(id) || owes) this.#started.reviewer.consider(id)
  }
}
