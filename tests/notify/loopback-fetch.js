// Sends requests for a real service's host name to its stand-in, and refuses any other that would leave this machine.
// As a preload with TEST_STAND_INS set, it does so for the whole process.
const realFetch = globalThis.fetch

/** `standIns` maps a host name to an address on loopback. */
export const loopbackFetch = (standIns) => async (input, init) => {
  const { hostname, pathname, search } = new URL(input.url ?? input)
  if (hostname === '127.0.0.1') return realFetch(input, init)
  if (!standIns[hostname]) throw new Error(`${hostname} has no stand-in`)
  return realFetch(new URL(standIns[hostname]).origin + pathname + search, init)
}

if (process.env.TEST_STAND_INS) globalThis.fetch = loopbackFetch(JSON.parse(process.env.TEST_STAND_INS))
