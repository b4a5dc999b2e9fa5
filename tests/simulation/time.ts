import { setImmediate as settle } from 'node:timers/promises'

const MOST_TIMERS_PER_RUN = 500_000

/** A fake clock. The plugin waits on its wall time, which can jump; the model of the host waits on elapsed time. */
export class Time {
  elapsed = 0
  #offset = Date.UTC(2030, 0, 1)
  #timers = new Set()

  now = () => this.elapsed + this.#offset
  at = (wall, task) => this.#add({ wall, task })
  after = (ms, task) => this.#add({ due: this.elapsed + ms, task })
  sleep = (ms) => new Promise((resolve) => this.after(ms, resolve))

  /** How many of the plugin's timers are set. */
  get pluginTimers() {
    return [...this.#timers].filter((timer) => timer.wall !== undefined).length
  }

  jump(ms) {
    this.#offset += ms
  }

  async run(ms) {
    const end = this.elapsed + ms
    for (let fired = 0; ; fired++) {
      if (fired > MOST_TIMERS_PER_RUN) throw new Error('Timers keep firing: something spins')
      await settle()
      let next
      let nextDue = Infinity
      for (const timer of this.#timers) {
        const due = timer.due ?? timer.wall - this.#offset
        if (due < nextDue) [next, nextDue] = [timer, due]
      }
      if (nextDue > end) break
      this.elapsed = Math.max(this.elapsed, nextDue)
      this.#timers.delete(next)
      next.task()
    }
    this.elapsed = end
  }

  #add(timer) {
    this.#timers.add(timer)
    return () => void this.#timers.delete(timer)
  }
}
