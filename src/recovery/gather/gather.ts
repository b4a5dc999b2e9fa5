/** Gathers a session's situation from its log, the host, own state and other processes. It plans nothing. */
import { foldEvents, startHistory } from '../../core/history/fold.ts'
import { withRoute } from '../../core/history/route.ts'
import type { History } from '../../core/history/types.ts'
import { answersBefore } from '../../core/route/next-try.ts'
import { namesOn } from '../../core/remedies/table.ts'
import type { Situation } from '../../core/situation.ts'
import { mayAwaitBackground } from '../../core/job/ending.ts'
import type { LiveSession } from '../../host/types.ts'
import { isTerminal } from '../../log/errors.ts'
import { isSameRoute } from '../../log/events.ts'
import { SIZE_LIMIT } from '../../log/size.ts'
import { setBackSince } from '../../runtime/clock.ts'
import { hostCall } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'
import { lookUpModels, mayChooseModel, withFallback } from './routing.ts'
import { lookUpSources } from './sources.ts'
import type { LiveView } from './live-view.ts'
import { isLogGone } from './log-check.ts'
import { isOwnedElsewhere, isStranger, ownerExpectedUntil } from './other-writers.ts'
import { cutChildrenOf, isBusyInBackground, successorOf } from './relatives.ts'
import type { Catalog } from '../scan/catalog.ts'
import { isWatched } from './scope.ts'
import { Strangers } from './strangers.ts'
import { tallyOf } from '../tries.ts'

/** The part of a situation that takes an `await` to learn. */
export type Facts = Pick<
  Situation,
  | 'history'
  | 'cutChildren'
  | 'elsewhere'
  | 'otherHost'
  | 'heldUntil'
  | 'movedOnTo'
  | 'projectMissing'
  | 'logGone'
  | 'size'
  | 'lostWakes'
  | 'request'
>

export interface GatherOptions {
  request?: Situation['request']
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
  #firstOn: Situation['firstOn']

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
    return { ...facts, history, otherHost, elsewhere: facts.elsewhere ?? (written ? 'written' : undefined) }
  }

  /** Adds, with no `await`, all that can change from one tick to the next. */
  look(facts: Facts): Situation {
    const { host, notes, memory, clock, settings } = this.#env
    const { id } = facts.history.header
    const session = host.live(id)
    const seen = session ? this.#view.of(session) : this.#view.ofStored(facts.history)
    const record = memory.of(id)
    const { turn, todos } = seen.history
    if (record.pick && isSameRoute(record.pick.route, seen.history.route)) record.pick.tried = true
    // As it would be had the host logged the pick.
    const pick = session && !seen.running && record.pick?.turn === turn?.number ? record.pick : undefined
    const picked = pick ? withRoute(seen.history, pick.route, true) : seen.history
    const served = { archived: host.isArchived(id), unwatched: !isWatched(this.#env, seen) }
    const situation = withFallback(this.#env, this.#view, { ...facts, ...seen, ...served, history: picked })
    const { route } = situation.history
    const at = Math.max(turn?.activeAt ?? 0, turn?.summary?.at ?? 0)
    const mayNudge = settings.nudge.openTodos && !!todos && !seen.running
    // A turn's time stays in the future once the clock has gone back, so its ending is a moment of its own.
    const moment = `${at}:${!!turn?.ending}`
    const routeNote = route && notes.route(route)
    if (record.stopped?.moment !== moment) {
      const earlier = answersBefore(at, routeNote ?? {}, clock.now())
      record.stopped = { moment, setBackMs: setBackSince(clock, at), earlier }
    }
    const { deliveries, requestedAt = -Infinity } = record
    return {
      ...situation,
      route: routeNote,
      busyInBackground: (mayNudge || mayAwaitBackground(seen)) && !!session && isBusyInBackground(this.#env, session),
      firstOn: (this.#firstOn ??= notes.firstOn(namesOn(settings), clock.now())),
      setBackMs: record.stopped.setBackMs(),
      earlier: record.stopped.earlier,
      crowdedOut: !!turn && record.crowdedOutTurn === turn.number,
      sinceRequestMs: clock.elapsed() - requestedAt,
      providerMissing: !!route && !host.hasProvider(route.provider),
      deliveries: deliveries && deliveries.turn === turn?.number ? tallyOf(deliveries, clock.elapsed()) : undefined,
    }
  }

  async #factsOf(id: string, session: LiveSession | undefined, options: GatherOptions): Promise<Facts> {
    const [env, catalog] = [this.#env, this.#catalog]
    const owned = await isOwnedElsewhere(env, id)
    const { history, writtenAt, ...ofStored } = session
      ? { history: this.#view.history(session), writtenAt: earlierTurnTime(this.#view.history(session)) }
      : await this.#stored(id, owned, options)
    let written = !owned && isStranger(env, id, writtenAt)

    const children = await cutChildrenOf(env, catalog, id, owned || written)
    // A child that has written since our boot is running somewhere, and so is its parent.
    const cutChildren = children.filter((child) => !isStranger(env, id, child.at))
    written ||= !session && cutChildren.length < children.length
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
    return {
      ...ofStored,
      history,
      cutChildren,
      request: options.request,
      heldUntil,
      elsewhere: owned || heldUntil ? 'loaded' : written ? 'written' : undefined,
      otherHost: owned ? undefined : await this.#strangers.whoMayHave(history, session ? undefined : writtenAt),
      movedOnTo,
      projectMissing: cwd !== undefined && !(await hostCall(env, () => env.host.hasFolder(cwd))),
      // Last, so that no read comes between it and the last look.
      logGone: await checkLog(),
    }
  }

  async #stored(id: string, owned: boolean, { staleWillDo }: GatherOptions): Promise<Facts & { writtenAt: number }> {
    const stamp = await this.#catalog.stamp(id)
    const { writtenAt } = await this.#catalog.glimpse(id, stamp)
    const busy = staleWillDo && (owned || isStranger(this.#env, id, writtenAt))
    const { history, size, refusal } = await this.#catalog.history(id, { stamp, staleWillDo: busy })
    if (refusal) throw refusal
    const lostWakes = await this.#env.attempts.lost(id, 'wake')
    return { history, writtenAt, size: { bytes: size, limit: SIZE_LIMIT }, lostWakes }
  }

  /** A running turn writes whatever we do, and a session with no turn may have no file yet. */
  async #isLogGone(session: LiveSession, { request }: GatherOptions): Promise<boolean> {
    const mayWrite = !!(request ?? this.#view.history(session).turn ?? this.#env.notes.session(session.id).dropped)
    return mayWrite && !session.isRunning() && isLogGone(this.#env, this.#view, this.#catalog.store, session)
  }
}
