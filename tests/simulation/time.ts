import { setImmediate as settle } from 'node:timers/promises'

const MOST_TIMERS_PER_RUN = 500_000

/** As in the system's clock, a wait whose wall time was set back ends this much late. */
const DRIFT_MS = 1000

/** A fake clock. Its wall time can jump. The model of the host waits on elapsed time alone. */
export class Time {
  elapsed = 0
  #offset = Date.UTC(2030, 0, 1)
  #timers = new Set()
  #busy = 0
  #sleeps = []

  now = () => this.elapsed + this.#offset
  after = (ms, task) => this.#add({ due: this.elapsed + ms, task })
  sleep = (ms) => new Promise((resolve) => this.after(ms, resolve))

  /** Like the plugin's, it also ends when the wall clock is set past it. */
  forHost = (ms, task) => this.#add({ wall: this.now() + ms, due: this.elapsed + ms, task, isHosts: true })

  forPlugin = {
    now: this.now,
    elapsed: () => this.elapsed,
    after: (ms, task) => this.#add({ wall: this.now() + ms, due: this.elapsed + ms + DRIFT_MS, task }),
  }

  /** Time stands still while real files are being read. */
  standStillFor(promise) {
    this.#busy++
    return promise.finally(() => this.#busy--)
  }

  /** How many of the plugin's timers are set. */
  get pluginTimers() {
    return [...this.#timers].filter((timer) => timer.wall !== undefined && !timer.isHosts).length
  }

  /** With the time that the machine has slept, which is what a jump forward stands for. */
  passedSince = (elapsed) =>
    this.#sleeps.reduce((sum, { at, ms }) => sum + (at >= elapsed ? ms : 0), this.elapsed - elapsed)

  jump(ms) {
    if (ms > 0) this.#sleeps.push({ at: this.elapsed, ms })
    this.#offset += ms
    for (const timer of this.#timers) timer.wall &&= Math.min(timer.wall, timer.due + this.#offset)
  }

  async run(ms) {
    const end = this.elapsed + ms
    for (let fired = 0; ; fired++) {
      if (fired > MOST_TIMERS_PER_RUN) throw new Error('Timers keep firing: something spins')
      do await settle()
      while (this.#busy > 0)
      let next
      let nextDue = Infinity
      for (const timer of this.#timers) {
        const due = Math.min(timer.due, (timer.wall ?? Infinity) - this.#offset)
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
