/** Every signal puts a session here, and reconcile then says when, or at what, to put it here again. */
import { detach } from '../runtime/tasks.ts'
import type { Env } from './env.ts'
import { Line } from './act/line.ts'
import { Picks } from './observe/picks.ts'
import { RouteMonitor } from './observe/route-monitor.ts'
import type { Result, Work } from './sessions.ts'
import type { Throttle } from './observe/throttle.ts'

export class WorkQueue {
  readonly line: Line
  readonly monitor: RouteMonitor
  readonly #env: Env
  readonly #picks: Picks
  readonly #reconcile: (id: string, line: Line) => Promise<Result>

  constructor(env: Env, throttle: Throttle, reconcile: (id: string, line: Line) => Promise<Result>) {
    this.#env = env
    this.#reconcile = reconcile
    this.line = new Line(env, throttle, (id) => this.add(id))
    this.monitor = new RouteMonitor(env, (id) => this.add(id))
    this.#picks = new Picks(env, (id) => this.add(id))
  }

  has(id: string): boolean {
    return !!this.#env.sessions.peek(id)?.work
  }

  /** One reconcile of a session at a time. Signals that come during it are answered by one more. */
  add(id: string): void {
    const work = (this.#env.sessions.of(id).work ??= { running: false, again: false, result: {} })
    work.again = true
    if (work.running) return
    work.running = true
    detach(this.#env, `${id} could not be reviewed`, () => this.#run(id, work))
  }

  providersChanged(): void {
    const { sessions } = this.#env
    for (const id of sessions.ids()) {
      const work = sessions.peek(id)?.work
      if (work?.result.provider || work?.running) this.add(id)
    }
  }

  settingsChanged(): void {
    this.providersChanged()
    this.monitor.probeAllSoon()
    this.#picks.lookNow()
  }

  async #run(id: string, work: Work): Promise<void> {
    try {
      while (work.again && !this.#env.signal.aborted) {
        work.again = false
        this.#wait(id, work, await this.#reconcile(id, this.line))
      }
    } finally {
      work.running = false
      const { afterMs = Infinity, routes, provider, inLine } = work.result
      if (afterMs === Infinity && !routes?.length && !provider && !inLine) this.#env.sessions.endWork(id)
    }
  }

  #wait(id: string, work: Work, result: Result): void {
    work.result = result
    work.cancelTimer?.()
    work.cancelTimer = this.#env.clock.after(result.afterMs ?? Infinity, () => this.add(id))
    this.monitor.assign(id, result.routes)
    this.#picks.assign(id, result.pickAfter)
    if (!result.inLine) this.line.leave(id, !!result.sent)
  }
}
