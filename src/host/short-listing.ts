/**
 * Host 0.1.0 starts each wake by listing its whole store, only to see that the one session is in it. That takes a second
 * beside 1,500 sessions, and no public seam gives the same wake without it. From 0.1.5 the host looks at that session alone.
 */
import type { DirectPersistence } from './services.ts'

/**
 * Answers the listing that `wake` asks for before its first `await` with this session's header, freshly read by the host.
 * The store is as it was by the time that this returns, so no other caller can get that answer. A host that lists later, or
 * cannot read the session, gets its own listing.
 */
export function withShortListing<T>(store: DirectPersistence, id: string, wake: () => T): T {
  // A listing on the instance is another plugin's, and may leave sessions out on purpose.
  if (!store.inspect || Object.hasOwn(store, 'list')) return wake()
  const restore = (): boolean => Reflect.deleteProperty(store, 'list')
  async function list(signal?: AbortSignal): Promise<unknown[]> {
    restore()
    // The host keeps this reading for the wake's next step, so the log is not read twice.
    const read = await store.inspect?.(id, signal).catch(() => undefined)
    return read ? [read.meta] : store.list(signal)
  }
  Reflect.defineProperty(store, 'list', { value: list, configurable: true, writable: true })
  try {
    return wake()
  } finally {
    restore()
  }
}
