/** Gathers a session's `Situation` from its log, the host, own state and other processes. */
import { foldEvents, type History, startHistory } from '../core/history.ts'
import { plan } from '../core/plan.ts'
import type { Situation } from '../core/situation.ts'
import type { Catalog } from './catalog.ts'
import type { Env } from './env.ts'
import type { LiveView } from './live-view.ts'
import { OtherWriters } from './other-writers.ts'
import { cutChildrenOf, successorOf } from './relatives.ts'
import type { Scope } from './scope.ts'

/** In a loaded session, a turn that began since the load is our own host's. */
const earlierTurnTime = ({ turn }: History): number => (turn?.reloaded ? turn.activeAt : 0)

export class Inspector {
  readonly #env: Env
  readonly #view: LiveView
  readonly #catalog: Catalog
  readonly #scope: Scope
  readonly #others: OtherWriters

  constructor(env: Env, view: LiveView, catalog: Catalog, scope: Scope) {
    this.#env = env
    this.#view = view
    this.#catalog = catalog
    this.#scope = scope
    this.#others = new OtherWriters(env)
  }

  /** With `staleWillDo`, a log that another process writes is not read again. */
  async inspect(id: string, { staleWillDo = false } = {}): Promise<Situation> {
    const claimed = await this.#others.isClaimed(id)
    const session = this.#env.host.live(id)
    let history = session && this.#view.history(session)
    const writtenAt = history ? earlierTurnTime(history) : (await this.#catalog.entry(id)).writtenAt
    let written = !claimed && this.#others.isStranger(id, writtenAt)
    history ??= await this.#catalog.history(id, { staleWillDo: staleWillDo && (claimed || written) })

    const children = await cutChildrenOf(this.#env, this.#catalog, id, claimed || written)
    // A child that has written since our boot is running somewhere, and so is its parent.
    const cutChildren = children.filter((child) => !this.#others.isStranger(id, child.at))
    written ||= !session && cutChildren.length < children.length
    const held = claimed || (!session && this.#others.isOwnerExpected(id, writtenAt, this.#view.readyAt))
    const elsewhere = held ? 'loaded' : written ? 'written' : undefined

    const situation = this.lookAgain({ ...this.#view.ofStored(history), cutChildren, elsewhere })
    if (plan(situation).action === 'none') return situation
    return { ...situation, movedOnTo: await successorOf(this.#env, this.#catalog, situation.history) }
  }

  /** The same, with the history as the host reads it. The host is the authority. */
  async confirm(situation: Situation, signal: AbortSignal): Promise<Situation> {
    const { header, events } = await this.#env.host.read(situation.history.header.id, signal)
    const history = foldEvents(startHistory(header), events, this.#env.settings)
    const written = this.#others.isStranger(header.id, events.at(-1)?.time ?? 0)
    return this.lookAgain({
      ...situation,
      history,
      elsewhere: situation.elsewhere ?? (written ? 'written' : undefined),
    })
  }

  /** Brings up to date, with no `await`, all that can change from one tick to the next. */
  lookAgain(situation: Situation): Situation {
    const { host, notes } = this.#env
    const { id } = situation.history.header
    const session = host.live(id)
    const fresh = session ? this.#view.of(session) : this.#view.ofStored(situation.history)
    const { route } = fresh.history
    return {
      ...situation,
      ...fresh,
      route: route && notes.route(route),
      archived: host.isArchived(id),
      providerMissing: !!route && !host.hasProvider(route.provider),
      unwatched: !this.#scope.covers(fresh),
    }
  }
}
