/** Turns the host's signals into notes, and into work for the queue. It runs inside the host's own calls. */
import { diagnoseFailure } from '../../core/failure/classify.ts'
import { requestedRoute } from '../../core/history/route.ts'
import type { HostMessage, HostSignal, LiveSession, SessionSignal } from '../../host/types.ts'
import { toMessageRef } from '../../log/to-event.ts'
import { orIfUnknown } from '../../own-state/records.ts'
import { detach } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'
import { NameCheck } from './fallback-names.ts'
import type { HeldWaits } from './held-waits.ts'
import type { Switcher } from '../act/switcher.ts'
import type { LiveView } from '../gather/live-view.ts'
import { waitOf } from '../gather/news.ts'
import { NoteKeeper } from './note-keeper.ts'
import { forgetDeleted, keepQueueInOrder } from './queue-keeper.ts'
import { topLevelOf } from '../gather/relatives.ts'
import { isFollowed } from '../gather/scope.ts'
import { chargeSubagent, holdGoalIfDue } from './spending.ts'
import type { StatusIndex } from '../status-index.ts'
import { Throttle } from './throttle.ts'
import type { WorkQueue } from '../work-queue.ts'

export class Observer {
  readonly throttle: Throttle
  readonly #env: Env
  readonly #view: LiveView
  readonly #index: StatusIndex
  readonly #switcher: Switcher
  readonly #waits: HeldWaits
  readonly #noteKeeper: NoteKeeper
  readonly #names: NameCheck
  #queue: WorkQueue | undefined

  constructor(env: Env, view: LiveView, index: StatusIndex, switcher: Switcher, waits: HeldWaits) {
    this.#env = env
    this.#view = view
    this.#index = index
    this.#switcher = switcher
    this.#waits = waits
    this.#noteKeeper = new NoteKeeper(env, view)
    this.throttle = new Throttle(env, view)
    this.#names = new NameCheck(env)
  }

  /** Until this, signals are only noted. */
  feed(queue: WorkQueue): void {
    this.#queue = queue
    this.#checkNames()
  }

  observe(signal: HostSignal): void {
    if (signal.type === 'providers-changed' || signal.type === 'settings-changed') return this.#observeSetUp(signal)
    this.#observeTraffic(signal)
    if (signal.type === 'retrying') return
    if (signal.type === 'answered' || signal.type === 'idle') this.#refreshSource(signal.session)
    if (signal.type === 'answered') return this.#observeAnswer(signal)
    const { session } = signal
    if (signal.type === 'aborted') return this.#noteKeeper.noteAbort(session)
    // A subagent lives and dies with its parent, so the parent's records cover all but its model.
    if (session.header.subagent) return this.#observeSubagent(signal.type, session)
    if (signal.type === 'discarded') return forgetDeleted(this.#env, this.#view, session, signal.message)
    if (signal.type === 'queued') return this.#observeQueued(session, signal.message)
    // Before its first request, which may come before recovery has started.
    if (signal.type === 'loaded') this.#switcher.mayBeAway(session)
    if (signal.type === 'output') this.#env.sessions.loaded(session).streamedAt = this.#env.clock.now()
    this.#noteKeeper.observe(signal)
    if (signal.type === 'turn-ended') holdGoalIfDue(this.#env, this.#view, session)
    if (this.#mayChangePlan(signal)) this.#queue?.add(session.id)
    else if (signal.type === 'changed') this.#refreshUnfollowed(session)
  }

  /** What tells the line that another session may go, or may not. A subagent's requests count too. */
  #observeTraffic(signal: Extract<HostSignal, { session: LiveSession }>): void {
    const { type, session } = signal
    const { settings, sessions, routes } = this.#env
    if (type === 'retrying') {
      const { class: kind } = diagnoseFailure(signal.failure, { rules: settings.failureRules })
      if (kind === 'rate-limit') this.throttle.sawRefusal(session)
    } else if (type === 'turn-ended') {
      const { turn, route } = this.#view.history(session)
      if (route && turn?.failure?.class === 'rate-limit' && this.throttle.sawRefusal(session)) {
        sessions.of(session.id).crowdedOutTurn = turn.number
        routes.of(route).answerAwaited = true
      }
    } else if (type === 'output' || type === 'idle' || type === 'unloaded') {
      this.throttle.forgetRefusal(session)
      this.#queue?.line.trial.end(session.id)
      if (type !== 'output') this.#queue?.line.moveUp()
    }
  }

  #observeSubagent(type: HostSignal['type'], subagent: LiveSession): void {
    if (type === 'loaded') this.#switcher.router.start()
    if (type === 'queued') this.#switcher.router.settleSubagent(subagent)
    const topLevel = (type === 'idle' || type === 'changed') && topLevelOf(this.#env, subagent.id)
    if (topLevel && type === 'idle') this.#env.sessions.loaded(topLevel).subagentEndedAt = this.#env.clock.now()
    if (topLevel && this.#isAboutQuestion(topLevel, subagent)) this.#queue?.add(topLevel.id)
    // It still waits while a try is under way, until that shows some life.
    if (type === 'output' || type === 'turn-ended' || type === 'idle' || type === 'unloaded') this.#waits.show(subagent)
  }

  #isAboutQuestion({ id }: LiveSession, subagent: LiveSession): boolean {
    if (this.#index.get(id)?.status.code === 'subagent-asks') return true
    return isFollowed(this.#env, id) && !!waitOf(this.#view, subagent)
  }

  /** Work in a fork can show that the person has left its source. By now their message is on disk. */
  #refreshSource({ header: { parent, subagent } }: LiveSession): void {
    if (parent !== undefined && !subagent && this.#index.get(parent)?.stop) this.#queue?.add(parent)
  }

  /** Nothing follows it, so an entry from the boot would go stale. */
  #refreshUnfollowed(session: LiveSession): void {
    if (session.isRunning()) this.#index.drop(session.id)
    else if (this.#index.get(session.id)) this.#queue?.add(session.id)
  }

  #checkNames(): void {
    detach(this.#env, 'fallback.models could not be checked', () => this.#names.run())
  }

  #observeSetUp({ type }: HostSignal): void {
    this.#env.routes.doubtModels()
    if (!this.#queue) return
    this.#checkNames()
    if (type === 'providers-changed') return this.#queue.providersChanged()
    this.#queue.settingsChanged()
    for (const session of this.#env.host.liveSessions()) this.#switcher.lookForPick(session)
  }

  /** The message may start a turn in this very tick, so its model is settled now. */
  #observeQueued(session: LiveSession, message: HostMessage): void {
    keepQueueInOrder(this.#env, this.#view, session, message)
    this.#switcher.settle(session, toMessageRef(message).from === 'person')
  }

  #observeAnswer({ session, tokens, interrupted }: Extract<HostSignal, { type: 'answered' }>): void {
    if (session.header.subagent) {
      this.#waits.show(session)
      chargeSubagent(this.#env, this.#view, session, tokens)
      this.#switcher.chargeSubagent(session, tokens)
    }
    if (!interrupted) this.#waits.sawAnswer(session)
    const history = this.#view.history(session)
    const [route, stepAt] = [requestedRoute(history), history.turn?.stepAt]
    if (route && stepAt !== undefined && !interrupted) this.#queue?.monitor.sawAnswer(route, stepAt)
  }

  #mayChangePlan({ type, session }: SessionSignal): boolean {
    // After the end of a turn comes `idle`, or the next turn.
    if (type === 'output' || type === 'turn-ended') return false
    if (isFollowed(this.#env, session.id) || this.#switcher.mayBeAway(session)) return true
    // Even a dormant plugin puts dropped messages back where the person can see them, and keeps them out of a goal's way.
    if (type === 'loaded') return orIfUnknown(() => !!this.#env.notes.session(session.id).dropped, true)
    return !session.isRunning() && session.queue().length > 0
  }
}
