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
  #kept: { id: string; release: () => void; isEnding?: boolean } | undefined

  constructor(env: Env, { view, index }: { view: LiveView; index: StatusIndex }, sendNews: () => Promise<void>) {
    this.#env = env
    this.#view = view
    this.#index = index
    this.#sendNews = sendNews
    env.host.watch((signal) => this.#observe(signal))
    env.signal.addEventListener('abort', () => this.#release())
    index.onChange((id) => this.#review(id))
  }

  #observe(signal: HostSignal): void {
    if (signal.type === 'idle' && this.#mayHaveMore(signal.session)) this.#keep(signal.session)
    // The turn for a message starts once the agent is free.
    const startsTurn = signal.type === 'queued' && signal.session.id === this.#kept?.id && hasNextTurn(signal.session)
    if (startsTurn) this.#release()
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

  #keep(session: LiveSession): void {
    const { host, clock, settings } = this.#env
    const unlock = session.lock()
    if (!unlock) return
    this.#release()
    const ends = [unlock, host.stayAlive(), clock.after(settings.headless.maxWaitMs + SPARE_MS, () => this.#release())]
    this.#kept = { id: session.id, release: () => ends.forEach((end) => end()) }
  }

  #review(id: string): void {
    const [kept, status] = [this.#kept, this.#index.get(id)?.status]
    if (kept?.id !== id || kept.isEnding || status?.state === 'running' || (status && status.action !== 'none')) return
    kept.isEnding = true
    detach(this.#env, 'the notification could not be sent', () =>
      this.#sendNews().finally(() => this.#kept === kept && this.#release()),
    )
  }

  #release(): void {
    this.#kept?.release()
    this.#kept = undefined
  }
}

const hasNextTurn = (session: LiveSession): boolean => session.queue().some(({ list }) => list === 'next-turn')
