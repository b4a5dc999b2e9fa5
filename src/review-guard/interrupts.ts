/** What can end a review from outside, and waits that give way to it. */
import type { Fault } from './faults.ts'

export interface Interrupts {
  cancelled: AbortSignal | undefined
  unloaded: AbortSignal
}

export function interruption({ cancelled, unloaded }: Interrupts): Fault | undefined {
  if (cancelled?.aborted) return { class: 'cancelled' }
  return unloaded.aborted ? { class: 'unloaded' } : undefined
}

/** Returns the way to stop listening. On Node 20, `AbortSignal.any` would leak through the long-lived unload signal. */
export function onInterrupt(interrupts: Interrupts, listener: (fault: Fault) => void): () => void {
  const signals = [interrupts.cancelled, interrupts.unloaded]
  const notify = (): void => {
    const fault = interruption(interrupts)
    if (fault) listener(fault)
  }
  for (const signal of signals) signal?.addEventListener('abort', notify)
  notify()
  return () => signals.forEach((signal) => signal?.removeEventListener('abort', notify))
}

export async function pause(ms: number, interrupts: Interrupts): Promise<void> {
  let wake!: () => void
  const woken = new Promise<void>((resolve) => (wake = resolve))
  const timer = setTimeout(wake, ms)
  const stopListening = onInterrupt(interrupts, () => wake())
  await woken
  clearTimeout(timer)
  stopListening()
}
