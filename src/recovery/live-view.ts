/** What can be known of a session at once, with no `await`. The last look before a send uses only this. */
import { foldEvents, type History, startHistory } from '../core/history.ts'
import type { Situation } from '../core/situation.ts'
import type { LiveSession } from '../host/types.ts'
import type { Env } from './env.ts'

export class LiveView {
  /** Nothing is due before the host is ready. */
  readyAt = Infinity
  readonly #folds = new WeakMap<LiveSession, { history: History; position: number }>()
  readonly #env: Env

  constructor(env: Env) {
    this.#env = env
  }

  /** Folds only the events that are new since the last call. */
  history(session: LiveSession): History {
    const { history, position } = this.#folds.get(session) ?? { history: startHistory(session.header), position: 0 }
    const events = session.events(position)
    const folded = foldEvents(history, events, this.#env.settings)
    this.#folds.set(session, { history: folded, position: position + events.length })
    return folded
  }

  ofStored(history: History): Situation {
    const { settings, clock, claims, host, notes } = this.#env
    return {
      history,
      settings,
      now: clock.now(),
      host: { process: claims.process, profile: host.profile, readyAt: this.readyAt },
      note: notes.session(history.header.id),
    }
  }

  of(session: LiveSession): Situation {
    return {
      ...this.ofStored(this.history(session)),
      loaded: true,
      running: session.isRunning(),
      goalArmed: session.isGoalArmed(),
    }
  }
}
