/** The last moments before an exit that we ask for: lock, flush, look again, record, exit. */
import { MINUTE } from '../core/settings.ts'
import type { Exit } from '../host/lifecycle.ts'
import { withDeadline } from '../runtime/tasks.ts'
import type { Env } from '../recovery/env.ts'
import type { ExitRecorder } from './exit-record.ts'

export class HandOver {
  readonly #env: Env
  readonly #recorder: ExitRecorder
  /** The release of each session that is locked, while a hand-over is under way. */
  #locks: Map<string, () => void> | undefined

  constructor(env: Env, recorder: ExitRecorder) {
    this.#env = env
    this.#recorder = recorder
    env.host.watch((signal) => {
      if (signal.type === 'queued' && this.#locks?.has(signal.session.id)) recorder.woken.add(signal.session.id)
    })
  }

  get underWay(): boolean {
    return this.#locks !== undefined
  }

  /** Locks before its first `await`. If it does not exit, everything is released again. */
  async attempt(
    exit: Exit,
    { force, byTool }: Record<'force' | 'byTool', boolean>,
    stillWanted: () => boolean,
  ): Promise<void> {
    const { host, journal, settings } = this.#env
    let exiting = false
    try {
      if (!this.#lockIdle() && !force) return
      await withDeadline(this.#env, MINUTE, () => Promise.all(host.liveSessions().map((session) => session.flush())))
      if (!stillWanted()) return
      if (!this.#recorder.recordAhead({ byPerson: force || !byTool }))
        throw new Error('the exit record could not be saved')
      journal.say(`restarting: exit code ${settings.restart.exitCode}`)
      exit(settings.restart.exitCode)
      exiting = true
    } finally {
      if (!exiting) this.#release()
    }
  }

  /** Gives false when an agent that reads as idle is busy after all. */
  #lockIdle(): boolean {
    const locks = (this.#locks = new Map<string, () => void>())
    const idle = this.#env.host.liveSessions().filter((session) => !session.isRunning())
    for (const session of idle) {
      const release = session.lock()
      if (release) locks.set(session.id, release)
    }
    return locks.size === idle.length
  }

  #release(): void {
    this.#locks?.forEach((release) => release())
    this.#locks = undefined
    this.#recorder.woken.clear()
  }
}
