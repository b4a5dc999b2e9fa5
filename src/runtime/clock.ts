export interface Clock {
  /** The wall clock, in epoch ms. It can be set, forwards or back. */
  now(): number
  /** A time that never goes back. It stands still while a laptop sleeps. */
  elapsed(): number
  /** Runs `task` once `ms` have passed by either. Returns the cancellation. */
  after(ms: number, task: () => void): () => void
}

/** A timer stands still while a laptop sleeps, so a long wait keeps looking at the wall clock. */
const LONGEST_NAP_MS = 5000
/** The two times drift apart a little. More than this means that the clock was set. */
const DRIFT_MS = 1000

export const systemClock: Clock = {
  now: () => Date.now(),
  elapsed: () => performance.now(),
  after(ms, task) {
    const elapsedEnd = performance.now() + ms + DRIFT_MS
    let wallEnd = Date.now() + ms
    // The end follows a clock that is set back, so that a sleep after that still counts.
    const left = (): number => (wallEnd = Math.min(wallEnd, Date.now() + elapsedEnd - performance.now())) - Date.now()
    let timer: NodeJS.Timeout
    function nap(): void {
      // `appExit` only sets the exit code, so a referenced timer would keep the host alive.
      timer = setTimeout(() => (left() <= 0 ? task() : nap()), Math.min(Math.max(left(), 0), LONGEST_NAP_MS)).unref()
    }
    nap()
    return () => clearTimeout(timer)
  },
}

/** Follows a moment that has passed. The result tells how far the clock has been set back since then, at the most. */
export function setBackSince(clock: Clock, time: number): () => number {
  const elapsedThen = clock.elapsed() - Math.max(clock.now() - time, 0)
  let mostMs = 0
  return () => {
    const lost = Math.round(time + (clock.elapsed() - elapsedThen) - clock.now())
    return (mostMs = lost > mostMs + DRIFT_MS ? lost : mostMs)
  }
}

/** A clock whose waits all end with `signal`. */
export function untilAborted(clock: Clock, signal: AbortSignal): Clock {
  const pending = new Set<() => void>()
  signal.addEventListener('abort', () => pending.forEach((cancel) => cancel()), { once: true })
  return {
    now: () => clock.now(),
    elapsed: () => clock.elapsed(),
    after(ms, task) {
      if (signal.aborted || ms === Infinity) return () => undefined
      const stop = clock.after(ms, () => {
        pending.delete(stop)
        task()
      })
      pending.add(stop)
      return () => {
        pending.delete(stop)
        stop()
      }
    },
  }
}
