/** Sees that what a restart will need of the live sessions is on disk. It runs even when the plugin is dormant or on a dry run. */
import { nextNote } from '../core/note-keeping.ts'
import type { LiveSession, SessionSignal } from '../host/types.ts'
import { detach, type Env } from './env.ts'
import type { LiveView } from './live-view.ts'

export class Tracker {
  /** Sessions whose output has been seen since their last change, so that a token costs one lookup. */
  readonly #streaming = new WeakSet<LiveSession>()
  readonly #env: Env
  readonly #view: LiveView

  constructor(env: Env, view: LiveView) {
    this.#env = env
    this.#view = view
  }

  observe({ type, session }: SessionSignal): void {
    if (type === 'output') return this.#noteOutput(session)
    if (type === 'unloaded') return this.#env.claims.leave(session.id)
    if (type === 'loaded') this.#env.claims.hold(session.id)
    this.#streaming.delete(session)
    detach(this.#env, `${session.id} could not be noted`, () => this.#updateNote(session))
    // The host does not flush here, and a Stop that a kill catches in memory would look like a crash.
    if (type === 'turn-ended') detach(this.#env, `${session.id} could not be flushed`, () => session.flush())
  }

  #updateNote(session: LiveSession): void {
    const { host, notes } = this.#env
    if (host.live(session.id) === session) notes.update(session.id, nextNote(this.#view.of(session)))
  }

  #noteOutput(session: LiveSession): void {
    if (this.#streaming.has(session)) return
    this.#streaming.add(session)
    const { turn } = this.#view.history(session)
    if (turn?.ours && !turn.output) this.#env.notes.update(session.id, { outputTurn: turn.number })
  }
}
