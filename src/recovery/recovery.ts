/** Puts the parts together, and answers what the service and the commands ask. */
import { entryOf } from '../core/entry.ts'
import { isFallbackOn } from '../core/fallback/routes.ts'
import { optionsOn } from '../core/on-since.ts'
import type { ReasonCode } from '../core/reasons.ts'
import { type Status, statusOf, unreadableStatus } from '../core/status.ts'
import { isDue } from '../core/step.ts'
import { MissingLog } from '../log/errors.ts'
import { orIfUnknown } from '../own-state/records.ts'
import { causeOf } from '../runtime/journal.ts'
import { detach, withDeadline } from '../runtime/tasks.ts'
import { Announcer, type Decision } from './act/announcer.ts'
import { Holder } from './act/holder.ts'
import { HeldWaits } from './observe/held-waits.ts'
import { stepBrake } from './act/step-brake.ts'
import { Delivery } from './act/deliver.ts'
import type { Env } from './env.ts'
import { withSources } from './gather/sources.ts'
import { Switcher } from './act/switcher.ts'
import { type Facts, Gatherer } from './gather/gather.ts'
import { LiveView } from './gather/live-view.ts'
import { logRefusal } from './act/log-refusal.ts'
import { Observer } from './observe/observer.ts'
import { type Parts, Reconciler, whyUnreadable } from './reconcile.ts'
import { Catalog } from './scan/catalog.ts'
import { Pruner } from './scan/pruner.ts'
import { Scanner } from './scan/scanner.ts'
import type { SessionStore } from './scan/store.ts'
import { beginBootWork } from './gather/scope.ts'
import { StatusIndex } from './status-index.ts'
import { tallyOf } from './tries.ts'
import { WorkQueue } from './work-queue.ts'

type Started = Parts & { queue: WorkQueue; scanner: Scanner }

/** Resolves once the host is ready. */
type Boot = () => Promise<{ readyAt: number; store: SessionStore }>

export class Recovery {
  readonly view: LiveView
  readonly index: StatusIndex
  readonly switcher: Switcher
  /** Call it as the plugin unloads, unless the host is exiting. */
  readonly endHolds: () => void
  readonly #holder: Holder
  readonly #waits: HeldWaits
  readonly #env: Env
  readonly #observer: Observer
  readonly #announcer: Announcer
  readonly #whenStarted: Promise<Started>
  #settleStart!: (parts: Promise<Started>) => void
  #queue: WorkQueue | undefined

  /** Own state is kept from this moment. Nothing is sent before `start`. */
  constructor(env: Env, emit: (decision: Decision) => void) {
    const { notes, clock, host, settings, signal } = env
    this.#env = env
    this.view = new LiveView(env)
    const add = (id: string): void => this.#queue?.add(id)
    this.switcher = new Switcher(env, this.view, add)
    this.#waits = new HeldWaits(env, this.view, add)
    this.#holder = new Holder(env, { view: this.view, switcher: this.switcher, waits: this.#waits, add })
    this.index = new StatusIndex(env, this.view)
    this.#observer = new Observer(env, this.view, this.index, this.switcher, this.#waits)
    this.#announcer = new Announcer(env, this.index, emit)
    const starting = new Promise<Started>((resolve) => (this.#settleStart = resolve))
    this.#whenStarted = withDeadline(env, Infinity, () => starting).catch((error: unknown) => {
      throw new Error(`recovery has not started: ${causeOf(error)}`, { cause: error })
    })
    // Those who ask are told. That nobody has asked is no fault.
    this.#whenStarted.catch(() => signal.aborted || this.#holder.close())
    orIfUnknown(() => notes.onSince(host.profile, optionsOn(settings), clock.now()), undefined)
    host.watch((seen) => signal.aborted || this.#observer.observe(seen))
    for (const session of host.liveSessions()) this.#observer.observe({ type: 'loaded', session })
    host.gateSteps(stepBrake(env, this.view))
    this.endHolds = host.hold(this.#holder)
  }

  async start(boot: Boot): Promise<void> {
    const starting = this.#start(boot)
    this.#settleStart(starting)
    await starting
  }

  async status(id: string): Promise<Status> {
    const { gatherer, delivery, queue, scanner } = await this.#whenStarted
    try {
      const { situation, planned } = delivery.review(await gatherer.gather(id))
      const session = situation.routing.away && this.#env.host.live(id)
      if (session) this.switcher.lookForPick(session)
      // Work that is due may still have to wait for the loop: in the line, or after a read or a scan that failed.
      const { reads } = this.#env.sessions.of(id)
      const readInMs = reads ? tallyOf(reads, this.#env.clock.elapsed()).waitMs : 0
      const waitMs = queue.has(id) ? Math.max(queue.line.waitMs(id), readInMs) : scanner.retryInMs
      const waits = waitMs > 0 && isDue(planned, situation.now)
      return this.index.upToDate(statusOf(situation, waits ? { ...planned, dueAt: situation.now + waitMs } : planned))
    } catch (error) {
      if (error instanceof MissingLog) this.#env.sessions.drop(id)
      const why = whyUnreadable(error)
      if (why) return unreadableStatus(id, why)
      throw error
    }
  }

  async resumeNow(id: string, by: NonNullable<Facts['by']>): Promise<Status & { sent: boolean }> {
    const { gatherer, delivery } = await this.#whenStarted
    const seen = delivery.review(await gatherer.gather(id, { by }))
    const { situation, planned, sent } =
      seen.planned.action === 'none' ? { ...seen, sent: false } : await delivery.deliver(seen)
    // A person's reset can make work due, and then the loop may be first to send it. Only that leaves a count here.
    const overtaken = by === 'person' && planned.code === 'running' && situation.history.job.counts.continues.length > 0
    return { ...statusOf(situation, planned), sent: sent || overtaken }
  }

  /** Why `resumeNow` for all sessions would leave this one as it is. It sends nothing and loads nothing. */
  async whyNotAmongAll(id: string): Promise<ReasonCode | undefined> {
    const { gatherer, delivery } = await this.#whenStarted
    try {
      const { planned } = delivery.review(await gatherer.gather(id, { by: 'all' }))
      return planned.action === 'none' ? planned.code : undefined
    } catch (error) {
      this.#env.journal.failed(`${id} was not continued`, error)
      return whyUnreadable(error)?.code ?? 'unreadable'
    }
  }

  /** Call it after `status`, which reads the sources. */
  isKeptBySource(id: string): boolean {
    const session = isFallbackOn(this.#env.settings) ? this.#env.host.live(id) : undefined
    const situation = session && this.view.ifKnown(session)
    return !!situation && !!withSources(this.#env, this.view, situation).routing.keptBySource
  }

  async cancel(id: string): Promise<Status> {
    const { gatherer, queue } = await this.#whenStarted
    const { notes, host, settings } = this.#env
    const {
      history,
      access: { logGone, elsewhere },
    } = await gatherer.gather(id)
    const { turn } = history
    if (turn) notes.update(id, { cancelledTurn: turn.number })
    queue.add(id)
    if (turn && notes.isRefusalAtRisk(id)) {
      const session = turn.ending && !logGone && !elsewhere && !settings.dryRun ? host.live(id) : undefined
      if (!session)
        throw new Error('the cancel cannot be saved, so it holds only until DSH stops. Type /autoresume cancel')
      await logRefusal(this.#env, session, turn.number)
    }
    return this.status(id)
  }

  /** A button's cancel. It leaves work that has gone on, and also takes a session whose log cannot be read off the list. */
  async dismiss(id: string): Promise<Status> {
    const status = await this.status(id)
    if (status.state === 'running' || status.standing === 'running' || status.standing === 'finished') return status
    if (status.code !== 'unreadable') return this.cancel(id)
    this.#env.notes.update(id, { dismissed: true })
    this.#announcer.unread(status)
    return { ...status, standing: 'left-alone' }
  }

  /** Resolves once the boot scan has filled the index, and sees that it has these sessions too, with their jobs. */
  async indexed(ids: string[] = []): Promise<void> {
    const parts = await this.#whenStarted
    await parts.scanner.listed
    for (const id of ids) if (!this.index.get(id)?.job) await this.#list(parts, id)
  }

  /** Renews the entries of those that are stored. Another host may have had one since the last poll. */
  async relistStored(ids: string[]): Promise<void> {
    const parts = await this.#whenStarted
    const { settings, host } = this.#env
    for (const id of ids) if (settings.liveWatch && !host.live(id)) await this.#list(parts, id)
  }

  /** Like a reconcile that does not act. */
  async #list(
    { gatherer, delivery, queue }: Parts & { queue: WorkQueue },
    id: string,
    announce = false,
  ): Promise<void> {
    const facts = await gatherer.gather(id).catch(() => undefined)
    const seen = facts && orIfUnknown(() => delivery.review(facts), undefined)
    if (seen && announce) this.#announcer.planned(seen.situation, seen.planned)
    else if (seen) this.index.write(entryOf(seen.situation, seen.planned))
    // The loop reads again after a fault, and sees when another host lets go.
    if (!seen || seen.situation.access.elsewhere === 'loaded') queue.add(id)
  }

  async #start(boot: Boot): Promise<Started> {
    const [env, announcer] = [this.#env, this.#announcer]
    const { readyAt, store } = await withDeadline(env, Infinity, boot)
    this.view.readyAt = readyAt
    const catalog = new Catalog(env, store)
    const gatherer = new Gatherer(env, this.view, catalog)
    const queue: WorkQueue = new WorkQueue(env, this.#observer.throttle, (id, line) => {
      if (env.sessions.peek(id)?.isHeld) return this.#holder.reconcile(id, gatherer, line)
      // Whatever has happened to a session may end the holds below it.
      const session = env.host.live(id)
      for (const held of session ? this.#waits.idsBelow(session) : []) queue.add(held)
      return reconciler.reconcile(id, line)
    })
    const pruner = new Pruner(env, store, this.index, (id) => queue.has(id))
    const delivery = new Delivery(env, gatherer, announcer, this.switcher)
    const forgetGone = (id: string): void => {
      this.index.drop(id)
      detach(env, `${id} could not be forgotten`, () => pruner.forgetGone(id))
    }
    this.index.nextCheckAt = (id) => {
      const leftMs = queue.monitor.nextProbeInMs(id)
      return leftMs === undefined ? undefined : Math.round(env.clock.now() + leftMs)
    }
    const parts: Parts = { view: this.view, gatherer, delivery, announcer, switcher: this.switcher, forgetGone }
    const reconciler: Reconciler = new Reconciler(env, parts)
    function found(id: string): void {
      beginBootWork(env, id)
      queue.add(id)
    }
    function handingOver(ids: string[]): void {
      const isSuspect = (id: string): boolean =>
        orIfUnknown(() => env.notes.session(id).sharedTurn !== undefined, false)
      for (const id of ids.filter(isSuspect)) queue.line.expect(id)
    }
    const scanner = new Scanner(env, {
      catalog,
      pruner,
      announcer,
      index: this.index,
      handingOver,
      found,
      list: (id, announce) => this.#list({ ...parts, queue }, id, announce),
    })
    await scanner.look()
    this.#queue = queue
    this.#observer.feed(queue)
    // A browser that reconnects can load a session before the scan has reached it.
    const loaded = env.host.liveSessions().flatMap(({ id, header }) => (header.subagent ? [] : id))
    handingOver(loaded)
    for (const id of loaded) found(id)
    for (const session of env.host.liveSessions()) if (session.heldRequest()) queue.add(session.id)
    return { ...parts, queue, scanner }
  }
}
