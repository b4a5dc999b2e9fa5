/** A suspect has the host to itself until its model has written something. If the host dies meanwhile, it was alone. */
import type { Env } from '../env.ts'

export class Trial {
  readonly #env: Env
  readonly #onEnd: () => void
  #current: { id: string; endsAt?: number; cancel?: () => void } | undefined

  constructor(env: Env, onEnd: () => void) {
    this.#env = env
    this.#onEnd = onEnd
  }

  get isOn(): boolean {
    return !!this.#current
  }

  begin(id: string): void {
    this.#current = { id }
    this.#env.journal.say(`${id} may be what stopped DSH, so no other session is resumed until its model has answered`)
  }

  /** Its continue has gone. The time that it took to load the session does not count. */
  limit(id: string, ms: number): void {
    if (this.#current?.id !== id) return
    const { clock } = this.#env
    this.#current = { id, endsAt: clock.elapsed() + ms, cancel: clock.after(ms, () => this.end(id)) }
  }

  /** The session has output, is no longer running, or was sent nothing. */
  end(id: string): void {
    if (this.#current?.id !== id) return
    this.#current.cancel?.()
    this.#current = undefined
    this.#onEnd()
  }

  /** At most. */
  leftMs(): number {
    const endsAt = this.#current?.endsAt
    return endsAt === undefined ? 0 : endsAt - this.#env.clock.elapsed()
  }
}
