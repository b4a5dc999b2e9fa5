/** Every signal puts a session here, and reconcile then says when, or at what, to put it here again. */
import { detach } from '../runtime/tasks.ts'
import type { Env } from './env.ts'
import { Line } from './act/line.ts'
import { Picks } from './observe/picks.ts'
import { Prober, type RouteWait } from './observe/route-monitor.ts'
import type { Throttle } from './observe/throttle.ts'

/** When to look again. With nothing set, only a new signal does. */
export interface Result {
  afterMs?: number
  /** At any news of these routes. */
  routes?: RouteWait[]
  /** When the person picks another model after this turn. */
  pickAfter?: number
  /** When the host's providers change. */
  provider?: boolean
  /** When its turn in the line has come. */
  inLine?: boolean
  /** It has just been sent a continue. */
  sent?: boolean
}

interface Item {
  running: boolean
  /** A signal has come since the reconcile under way began. */
  again: boolean
  result: Result
  cancelTimer?: () => void
}

export class WorkQueue {
  readonly line: Line
  readonly prober: Prober
  /** Only the sessions that are being reconciled, or wait for something. */
  readonly #items = new Map<string, Item>()
  readonly #env: Env
  readonly #picks: Picks
  readonly #reconcile: (id: string, line: Line) => Promise<Result>

  constructor(env: Env, throttle: Throttle, reconcile: (id: string, line: Line) => Promise<Result>) {
    this.#env = env
    this.#reconcile = reconcile
    this.line = new Line(env, throttle, (id) => this.add(id))
    this.prober = new Prober(env, (id) => this.add(id))
    this.#picks = new Picks(env, (id) => this.add(id))
  }

  has(id: string): boolean {
    return this.#items.has(id)
  }

  /** One reconcile of a session at a time. Signals that come during it are answered by one more. */
  add(id: string): void {
    const item = this.#items.get(id) ?? { running: false, again: false, result: {} }
    this.#items.set(id, item)
    item.again = true
    if (item.running) return
    item.running = true
    detach(this.#env, `${id} could not be reviewed`, () => this.#run(id, item))
  }

  providersChanged(): void {
    for (const [id, { result, running }] of this.#items) if (result.provider || running) this.add(id)
  }

  settingsChanged(): void {
    this.providersChanged()
    this.prober.probeAllSoon()
    this.#picks.lookNow()
  }

  async #run(id: string, item: Item): Promise<void> {
    try {
      while (item.again && !this.#env.signal.aborted) {
        item.again = false
        this.#wait(id, item, await this.#reconcile(id, this.line))
      }
    } finally {
      item.running = false
      const { afterMs = Infinity, routes, provider, inLine } = item.result
      if (afterMs === Infinity && !routes?.length && !provider && !inLine) this.#items.delete(id)
    }
  }

  #wait(id: string, item: Item, result: Result): void {
    item.result = result
    item.cancelTimer?.()
    item.cancelTimer = this.#env.clock.after(result.afterMs ?? Infinity, () => this.add(id))
    this.prober.assign(id, result.routes)
    this.#picks.assign(id, result.pickAfter)
    if (!result.inLine) this.line.leave(id, !!result.sent)
  }
}
