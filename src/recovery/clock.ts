export interface Clock {
  now(): number
  /** Runs `task` once the wall clock has reached `time`. Returns the cancellation. */
  at(time: number, task: () => void): () => void
}

/** A timer stands still while a laptop sleeps, so a long wait keeps looking at the wall clock. */
const LONGEST_NAP_MS = 5000

export const systemClock: Clock = {
  now: () => Date.now(),
  at(time, task) {
    let timer: NodeJS.Timeout
    function nap(): void {
      const wait = Math.min(Math.max(time - Date.now(), 0), LONGEST_NAP_MS)
      // `appExit` only sets the exit code, so a referenced timer would keep the host alive.
      timer = setTimeout(() => (Date.now() >= time ? task() : nap()), wait).unref()
    }
    nap()
    return () => clearTimeout(timer)
  },
}

/** A clock whose waits all end with `signal`. */
export function untilAborted(clock: Clock, signal: AbortSignal): Clock {
  const pending = new Set<() => void>()
  signal.addEventListener('abort', () => pending.forEach((cancel) => cancel()), { once: true })
  return {
    now: () => clock.now(),
    at(time, task) {
      if (signal.aborted || time === Infinity) return () => undefined
      const stop = clock.at(time, () => {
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

/** Rejects at the deadline or at unload, even when `work` ignores the signal that it is given. */
export async function withDeadline<T>(
  { clock, signal }: { clock: Clock; signal: AbortSignal },
  limitMs: number,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted()
  const own = new AbortController()
  const aborted = new Promise<never>((_, reject) => {
    own.signal.addEventListener('abort', () => reject(own.signal.reason as Error))
  })
  const unload = (): void => own.abort(signal.reason)
  const cancel = clock.at(clock.now() + limitMs, () => own.abort(new Error(`no answer within ${limitMs / 1000} s`)))
  signal.addEventListener('abort', unload)
  try {
    return await Promise.race([work(own.signal), aborted])
  } finally {
    cancel()
    signal.removeEventListener('abort', unload)
  }
}
