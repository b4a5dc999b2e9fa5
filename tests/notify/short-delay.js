// Preloaded into a host. It asks ntfy for its shortest delay in place of ours, so that a test can see an alarm arrive.
const realFetch = globalThis.fetch

globalThis.fetch = (input, init) =>
  realFetch(input, init?.headers?.['x-delay'] ? { ...init, headers: { ...init.headers, 'x-delay': '11s' } } : init)
