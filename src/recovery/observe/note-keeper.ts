/** Sees that what a restart will need of the live sessions is on disk. It runs even when the plugin is dormant or on a dry run. */
import { nextNote } from '../../core/note-keeping.ts'
import type { LiveSession, SessionSignal } from '../../host/types.ts'
import { detach, hostCall } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'
import type { LiveView } from '../gather/live-view.ts'
import { logRefusal } from '../act/log-refusal.ts'

export class NoteKeeper {
  readonly #running = new Set<LiveSession>()
  readonly #env: Env
  readonly #view: LiveView

  constructor(env: Env, view: LiveView) {
    this.#env = env
    this.#view = view
  }

  observe({ type, session }: SessionSignal): void {
    const env = this.#env
    if (type === 'output') return this.#noteOutput(session)
    this.#followCompany(session, type !== 'unloaded' && session.isRunning())
    if (type === 'unloaded') return env.owners.leave(session.id)
    if (type === 'loaded') {
      env.owners.hold(session.id)
      // From now on the session speaks for itself.
      env.sessions.of(session.id).stored = undefined
    }
    env.sessions.loaded(session).streaming = false
    this.#updateSoon(session)
    if (type === 'idle' && env.notes.isRefusalAtRisk(session.id)) {
      detach(env, `the Stop in ${session.id} could not be saved`, () => this.#logStop(session))
    }
    if (type !== 'turn-ended') return
    // The host does not flush here, and an ending that a kill catches in memory would look like a crash.
    detach(env, `${session.id} could not be flushed`, () => hostCall(env, () => session.flush()))
    // The host has come through loading it, whoever asked for that.
    detach(env, `${session.id} could not be noted`, () => env.attempts.forgive(session.id, 'wake'))
  }

  /** At once, since a kill may follow. */
  noteAbort(session: LiveSession): void {
    this.#env.notes.update(session.id, { aborted: session.abort() })
  }

  /** Only where the host has left the stopped turn open. */
  async #logStop(session: LiveSession): Promise<void> {
    const { turn } = this.#view.history(session)
    const { turn: stopped, by } = session.abort() ?? {}
    const isUnlogged = by === 'user' && !!turn && turn.number === stopped && !turn.ending && !session.isRunning()
    if (isUnlogged && !this.#env.settings.dryRun) await logRefusal(this.#env, session, turn.number)
  }

  /** The note of a session that was running alone, or now is, changes with no signal of its own. */
  #followCompany(session: LiveSession, isRunning: boolean): void {
    if (isRunning === this.#running.has(session)) return
    this.#running.delete(session)
    if (this.#running.size === 1) for (const other of this.#running) this.#updateSoon(other)
    if (isRunning) this.#running.add(session)
  }

  #updateSoon(session: LiveSession): void {
    const loaded = this.#env.sessions.loaded(session)
    if (loaded.noteIsBehind) return
    loaded.noteIsBehind = true
    detach(this.#env, `${session.id} could not be noted`, () => this.#updateNote(session))
  }

  #updateNote(session: LiveSession): void {
    const { host, notes, sessions, later } = this.#env
    const loaded = sessions.loaded(session)
    loaded.noteIsBehind = false
    if (host.live(session.id) !== session) return
    const situation = this.#view.ifKnown(session)
    if (situation) {
      loaded.lastNote = nextNote(situation, this.#running.size > 1)
      return void notes.update(session.id, loaded.lastNote)
    }
    this.#followGoalUnread(session)
    if (loaded.noteIsRetried) return
    loaded.noteIsRetried = true
    later(() => {
      loaded.noteIsRetried = false
      this.#updateNote(session)
    })
  }

  /** The log does not say that this process armed a goal, or what disarmed it, so that cannot be caught up on later. */
  #followGoalUnread(session: LiveSession): void {
    const { notes, owners } = this.#env
    const known = { ...this.#env.sessions.loaded(session).lastNote, ...notes.unsaved(session.id), session: session.id }
    const { goal } = nextNote(this.#view.of(session, known))
    if ((goal ?? known.goal)?.armedBy === owners.process) notes.update(session.id, { goal })
  }

  #noteOutput(session: LiveSession): void {
    const loaded = this.#env.sessions.loaded(session)
    if (loaded.streaming) return
    loaded.streaming = true
    const { turn } = this.#view.history(session)
    if (turn?.ours) this.#env.notes.update(session.id, { outputTurn: turn.number, sharedTurn: undefined })
  }
}
