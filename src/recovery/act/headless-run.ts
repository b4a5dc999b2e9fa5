/** A headless host exits as soon as its agent is idle. This keeps the agent busy for as long as something is still to come. */
import { isMendable } from '../../core/remedies/table.ts'
import { MINUTE } from '../../core/settings.ts'
import { stateOfTurn } from '../../core/state.ts'
import type { HostSignal, LiveSession } from '../../host/types.ts'
import { detach } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'
import type { LiveView } from '../gather/live-view.ts'
import type { StatusIndex } from '../status-index.ts'

/** Should no plan ever say that the wait is over. */
const SPARE_MS = 5 * MINUTE

export class HeadlessRun {
  readonly #env: Env
  readonly #view: LiveView
  readonly #index: StatusIndex
  readonly #sendNews: () => Promise<void>
  #kept: { session: LiveSession; stopTimers: () => void; isEnding?: boolean } | undefined

  constructor(env: Env, { view, index }: { view: LiveView; index: StatusIndex }, sendNews: () => Promise<void>) {
    this.#env = env
    this.#view = view
    this.#index = index
    this.#sendNews = sendNews
    env.host.watch((signal) => this.#observe(signal))
    env.signal.addEventListener('abort', () => this.#kept?.stopTimers())
    index.onChange((id) => this.#review(id))
    for (const session of env.host.liveSessions()) this.#keep(session, session.lasting.lock?.unlock)
  }

  get isKeeping(): boolean {
    return !!this.#kept
  }

  /** It does nothing once a later run of the plugin has taken over. */
  release(): void {
    const { session, stopTimers } = this.#kept ?? {}
    this.#kept = undefined
    stopTimers?.()
    if (session?.lasting.lock?.keeper !== this) return
    session.lasting.lock.unlock()
    session.lasting.lock = undefined
  }

  #observe(signal: HostSignal): void {
    if (signal.type === 'idle' && this.#mayHaveMore(signal.session)) this.#keep(signal.session, signal.session.lock())
    // The turn for a message starts once the agent is free.
    const startsTurn = signal.type === 'queued' && signal.session === this.#kept?.session && hasNextTurn(signal.session)
    if (startsTurn) this.release()
  }

  /** It has to be told in this tick. A run that went well, with nobody to tell, loses no time. */
  #mayHaveMore(session: LiveSession): boolean {
    const { host, settings, signal } = this.#env
    if (!host.isHeadless() || session.header.subagent || signal.aborted || settings.dryRun || !settings.liveWatch)
      return false
    const situation = this.#view.ifKnown(session)
    const stop = situation && stateOfTurn(situation.history, settings, situation.note).stop
    // Whether a goal's next round runs is left to the host.
    return !!stop && !session.isGoalArmed() && (isMendable(stop, settings) || settings.notify.to.length > 0)
  }

  #keep(session: LiveSession, unlock: (() => void) | undefined): void {
    const { host, clock, settings } = this.#env
    if (!unlock) return
    this.release()
    session.lasting.lock = { unlock, keeper: this }
    const timers = [host.stayAlive(), clock.after(settings.headless.maxWaitMs + SPARE_MS, () => this.release())]
    this.#kept = { session, stopTimers: () => timers.forEach((stop) => stop()) }
  }

  #review(id: string): void {
    const [kept, status] = [this.#kept, this.#index.get(id)?.status]
    if (kept?.session.id !== id || kept.isEnding || status?.state === 'running' || (status && status.action !== 'none'))
      return
    kept.isEnding = true
    detach(this.#env, 'the notification could not be sent', () =>
      this.#sendNews().finally(() => this.#kept === kept && this.release()),
    )
  }
}

const hasNextTurn = (session: LiveSession): boolean => session.queue().some(({ list }) => list === 'next-turn')
