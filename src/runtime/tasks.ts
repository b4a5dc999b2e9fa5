/** Work that nobody awaits, and how it ends: every wait gives way to the unload, and disposal waits for the rest. */
import { setMaxListeners } from 'node:events'
import { type Clock, untilAborted } from './clock.ts'
import type { Journal } from './journal.ts'

export interface Runtime {
  clock: Clock
  journal: Journal
  /** Aborted when the plugin unloads or the host begins to exit. Nothing is sent after that. */
  signal: AbortSignal
  /** The detached work that is under way. */
  tasks: Set<Promise<unknown>>
}

/** A call to the host that takes longer than this has failed, and is tried again. */
const HOST_CALL_MS = 120_000

export function createRuntime(clock: Clock, journal: Journal, signal: AbortSignal): Runtime {
  // Each call in flight listens to it.
  setMaxListeners(0, signal)
  return { clock: untilAborted(clock, signal), journal, signal, tasks: new Set() }
}

/** One unhandled rejection would end the host. */
export function detach({ journal, signal, tasks }: Runtime, what: string, work: () => unknown): void {
  const task = Promise.resolve()
    .then(() => (signal.aborted ? undefined : work()))
    .catch((error: unknown) => signal.aborted || journal.failed(what, error))
    .finally(() => tasks.delete(task))
  tasks.add(task)
}

/** Call it once `signal` is aborted. */
export async function drain({ tasks }: Runtime): Promise<void> {
  await Promise.all(tasks)
}

/** Rejects at the deadline or at unload, even when `work` ignores the signal that it is given. */
export async function withDeadline<T>(
  { clock, signal }: Pick<Runtime, 'clock' | 'signal'>,
  limitMs: number,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted()
  const own = new AbortController()
  const aborted = new Promise<never>((_, reject) => {
    own.signal.addEventListener('abort', () => reject(own.signal.reason as Error))
  })
  const unload = (): void => own.abort(signal.reason)
  const cancel = clock.after(limitMs, () => own.abort(new Error(`no answer within ${limitMs / 1000} s`)))
  signal.addEventListener('abort', unload)
  try {
    return await Promise.race([work(own.signal), aborted])
  } finally {
    cancel()
    signal.removeEventListener('abort', unload)
  }
}

export const hostCall = <T>(runtime: Runtime, work: (signal: AbortSignal) => Promise<T>): Promise<T> =>
  withDeadline(runtime, HOST_CALL_MS, work)
