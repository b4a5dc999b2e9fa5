/** Gathers a session's situation from its log, the host, own state and other processes. It plans nothing. */
import { foldEvents, startHistory } from '../../core/history/fold.ts'
import { withRoute } from '../../core/history/route.ts'
import type { History } from '../../core/history/types.ts'
import { optionsOn } from '../../core/on-since.ts'
import type { Access, HostFacts, SessionFacts, Situation } from '../../core/situation.ts'
import type { CutChild } from '../../core/stop.ts'
import type { LiveSession } from '../../host/types.ts'
import { isTerminal } from '../../log/errors.ts'
import { isSameRoute } from '../../log/events.ts'
import { SIZE_LIMIT } from '../../log/size.ts'
import { withSoundTimes } from './times.ts'
import { hostCall } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'
import { lookUpModels, mayChooseModel, withRouting } from './routing.ts'
import { lookUpSources } from './sources.ts'
import type { LiveView } from './live-view.ts'
import { isLogGone } from './log-check.ts'
import { withLastNews } from './news.ts'
import { isOwnedElsewhere, isStranger, ownerExpectedUntil } from './other-writers.ts'
import { backgroundOf, cutChildrenOf, lastWordsOf, successorOf } from './relatives.ts'
import type { Catalog } from '../scan/catalog.ts'
import { isWatched } from './scope.ts'
import { Strangers } from './strangers.ts'
import { tallyOf } from '../tries.ts'

/** The part of a situation that takes an `await` to learn. */
export interface Facts {
  history: History
  cutChildren?: CutChild[]
  lastWords?: SessionFacts['lastWords']
  access: Access
  by?: NonNullable<Situation['request']>['by']
}

export const factsOf = ({ history, session, access, request }: Situation): Facts => ({
  history,
  cutChildren: session.cutChildren,
  lastWords: session.lastWords,
  access,
  by: request?.by,
})

export interface GatherOptions {
  by?: Facts['by']
  /** Spares a log that another process is writing from being read whole at every poll. */
  staleWillDo?: boolean
}

/** In a loaded session, a turn that began since the load is our own host's. */
const earlierTurnTime = ({ turn }: History): number => (turn?.reloaded ? turn.activeAt : 0)

export class Gatherer {
  readonly #env: Env
  readonly #view: LiveView
  readonly #catalog: Catalog
  readonly #strangers: Strangers
  #onSince: HostFacts['onSince']

  constructor(env: Env, view: LiveView, catalog: Catalog) {
    this.#env = env
    this.#view = view
    this.#catalog = catalog
    this.#strangers = new Strangers(env)
  }

  async gather(id: string, options: GatherOptions = {}): Promise<Facts> {
    const { host } = this.#env
    const session = host.live(id)
    const facts = await this.#factsOf(id, session, options)
    return host.live(id) === session ? facts : this.gather(id, options)
  }

  /** The same for a session whose subagent has failed, with all that a move of the job would need. */
  async gatherForHold(id: string, failed: History): Promise<Facts> {
    const facts = await this.gather(id)
    await lookUpModels(this.#env, failed)
    await lookUpSources(this.#env, this.#view, this.#catalog, facts.history)
    return facts
  }

  /** The same, with the history as the host reads it. The host is the authority. */
  async confirm(facts: Facts): Promise<Facts> {
    const { host, settings } = this.#env
    const { id } = facts.history.header
    const { header, events } = await hostCall(this.#env, (call) => host.read(id, call)).catch((error: Error) => {
      if (isTerminal(error)) this.#catalog.correct(id, { refusal: error })
      throw error
    })
    const history = foldEvents(startHistory(header), events, settings)
    this.#catalog.correct(id, { history })
    const written = isStranger(this.#env, id, events.at(-1)?.time ?? 0)
    const otherHost = await this.#strangers.whoMayHave(history, events.at(-1)?.time ?? 0)
    const elsewhere = facts.access.elsewhere ?? (written ? 'written' : undefined)
    return { ...facts, history, access: { ...facts.access, otherHost, elsewhere } }
  }

  /** Adds, with no `await`, all that can change from one tick to the next. */
  situationOf({ history: gathered, cutChildren, lastWords, access, by }: Facts): Situation {
    const [env, view] = [this.#env, this.#view]
    const { host, notes, sessions, clock, settings } = env
    const { id } = gathered.header
    const live = host.live(id)
    const seen = live ? view.of(live) : view.ofStored(gathered)
    const { pick, deliveries, crowdedOutTurn, requestedAt = -Infinity } = sessions.of(id)
    const { turn } = seen.history
    const isIdle = !!live && !seen.session.running
    if (pick && isSameRoute(pick.route, seen.history.route)) pick.tried = true
    this.#onSince ??= notes.onSince(host.profile, optionsOn(settings), clock.now())
    const situation = withRouting(env, view, {
      ...seen,
      // As it would be had the host logged the pick.
      history: isIdle && pick && pick.turn === turn?.number ? withRoute(seen.history, pick.route, true) : seen.history,
      host: { ...seen.host, onSince: this.#onSince, remindsLoaded: !!seen.history.reminders && host.remindsLoaded() },
      session: {
        ...seen.session,
        cutChildren,
        lastWords,
        background: isIdle && turn?.ending?.kind === 'completed' ? backgroundOf(env, live, seen.history) : undefined,
      },
      access: {
        ...access,
        ...seen.access,
        unwatched: !isWatched(env, seen),
        deliveries: deliveries && deliveries.turn === turn?.number ? tallyOf(deliveries, clock.elapsed()) : undefined,
      },
      request: by && { by, sinceLastMs: clock.elapsed() - requestedAt },
    })
    const { route } = situation.history
    const providerMissing = !!route && !host.hasProvider(route.provider)
    const routing = { ...situation.routing, providerMissing, crowdedOut: !!turn && crowdedOutTurn === turn.number }
    const whole = withSoundTimes(env, { ...situation, routing })
    return live ? withLastNews(env, view, live, whole) : whole
  }

  async #factsOf(id: string, session: LiveSession | undefined, options: GatherOptions): Promise<Facts> {
    const [env, catalog] = [this.#env, this.#catalog]
    const owned = await isOwnedElsewhere(env, id)
    const { history, writtenAt, ...ofStored } = session
      ? { history: this.#view.history(session), writtenAt: earlierTurnTime(this.#view.history(session)) }
      : await this.#stored(id, owned, options)
    let written = !owned && isStranger(env, id, writtenAt)

    const children = await cutChildrenOf(env, catalog, history, owned || written)
    // A child that has written since our boot is running somewhere, and so is its parent.
    const cutChildren = children.filter((child) => !isStranger(env, id, child.at))
    written ||= !session && cutChildren.length < children.length
    // Only a loaded session is sent anything.
    const lastWords = session && (await lastWordsOf(catalog, history))
    const heldUntil = owned || session ? undefined : ownerExpectedUntil(env, id, writtenAt, this.#view.readyAt)

    if (mayChooseModel(history)) {
      await lookUpModels(env, history)
      await lookUpSources(env, this.#view, catalog, history)
    }
    const { cwd } = history.header
    const movedOnTo = await successorOf(env, catalog, history)
    const checkLog = async (): Promise<boolean> => !!session && !owned && (await this.#isLogGone(session, options))
    // The first check can take a flush and a read, in which the folder may go. The second reads only if the log changed.
    await checkLog()
    const access: Access = {
      ...ofStored,
      heldUntil,
      elsewhere: owned || heldUntil ? 'loaded' : written ? 'written' : undefined,
      otherHost: owned ? undefined : await this.#strangers.whoMayHave(history, session ? undefined : writtenAt),
      movedOnTo,
      projectMissing: cwd !== undefined && !(await hostCall(env, () => env.host.hasFolder(cwd))),
      // Last, so that no read comes between it and the last look.
      logGone: await checkLog(),
    }
    return { history, cutChildren, lastWords, access, by: options.by }
  }

  async #stored(
    id: string,
    owned: boolean,
    { staleWillDo }: GatherOptions,
  ): Promise<Access & { history: History; writtenAt: number }> {
    const stamp = await this.#catalog.stamp(id)
    const { writtenAt } = await this.#catalog.tail(id, stamp)
    const busy = staleWillDo && (owned || isStranger(this.#env, id, writtenAt))
    const { history, size, refusal } = await this.#catalog.history(id, { stamp, staleWillDo: busy })
    if (refusal) throw refusal
    const lostWakes = await this.#env.attempts.lost(id, 'wake')
    return { history, writtenAt, size: { bytes: size, limit: SIZE_LIMIT }, lostWakes }
  }

  /** A running turn writes whatever we do, and a session with no turn may have no file yet. */
  async #isLogGone(session: LiveSession, { by }: GatherOptions): Promise<boolean> {
    const mayWrite = !!(by ?? this.#view.history(session).turn ?? this.#env.notes.session(session.id).dropped)
    return mayWrite && !session.isRunning() && isLogGone(this.#env, this.#view, this.#catalog.store, session)
  }
}
