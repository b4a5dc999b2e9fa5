/** Host 0.1.0 neither logs nor announces a person's pick of a model, so a session that waits is asked now and then. */
import { isSameRoute } from '../../log/events.ts'
import { detach, hostCall } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'

/** Each question makes the host list all its models, so the sessions take turns. */
const ASKED_PER_POLL = 4

export class Picks {
  /** The failed turn that each session waits after. */
  readonly #waiting = new Map<string, number>()
  readonly #env: Env
  readonly #onPick: (id: string) => void
  #cancelLook: (() => void) | undefined

  constructor(env: Env, onPick: (id: string) => void) {
    this.#env = env
    this.#onPick = onPick
  }

  assign(id: string, turn: number | undefined): void {
    if (turn === undefined) return void this.#waiting.delete(id)
    const isNew = this.#waiting.get(id) !== turn
    this.#waiting.set(id, turn)
    if (isNew) detach(this.#env, `${id} could not be asked for its model`, () => this.#ask(id, turn))
    this.#lookLater()
  }

  lookNow(most = Infinity): void {
    detach(this.#env, 'a session could not be asked for its model', async () => {
      for (const [id, turn] of [...this.#waiting].slice(0, most)) {
        if (this.#waiting.get(id) !== turn) continue
        this.#waiting.delete(id)
        this.#waiting.set(id, turn)
        await this.#ask(id, turn)
      }
    })
  }

  #lookLater(): void {
    if (this.#cancelLook || this.#waiting.size === 0) return
    this.#cancelLook = this.#env.clock.after(this.#env.settings.pollIntervalMs, () => {
      this.#cancelLook = undefined
      this.lookNow(ASKED_PER_POLL)
      this.#lookLater()
    })
  }

  async #ask(id: string, turn: number): Promise<void> {
    const { host, sessions } = this.#env
    const session = host.live(id)
    const route = session && (await hostCall(this.#env, () => session.unloggedPick()))
    const record = sessions.of(id)
    // A pick that no request has followed counts after one turn only: another plugin may send every request elsewhere.
    const isNews = !!record.pick?.tried && record.pick.turn !== turn
    if (!route || (isSameRoute(route, record.pick?.route) && !isNews)) return
    record.pick = { route, turn }
    this.#onPick(id)
  }
}
