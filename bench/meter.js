// A plugin that measures from inside the host. A benchmark asks it through the command /meter.
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { setTimeout as sleep } from 'node:timers/promises'

export const inject = ['commands', 'sessionPersistence']

/** The logs that `makeStore` wrote, and so not that of the session in which /meter runs. */
const STORED_LOG = /-\d{6}[/\\]session[^/\\]*\.zstd$/

/** Enough for the whole reads that follow the quick looks. */
const BEATS_AFTER_SCAN_MS = 5000

export function apply(ctx) {
  const lines = []
  const write = process.stderr.write.bind(process.stderr)
  process.stderr.write = (text, ...rest) => {
    if (String(text).startsWith('[dsh-autoresume]')) lines.push({ at: performance.now(), text })
    if (String(text).includes('stored sessions:')) setTimeout(() => clearInterval(heart), BEATS_AFTER_SCAN_MS).unref()
    return write(text, ...rest)
  }
  const beats = []
  const heart = setInterval(() => beats.push(performance.now()), 1).unref()

  let logsOpened = 0
  function countLogsOpened(owner, name) {
    const open = owner[name]
    owner[name] = (path, ...rest) => {
      if (STORED_LOG.test(String(path))) logsOpened++
      return open(path, ...rest)
    }
  }
  // The plugin's way, and the host's two.
  countLogsOpened(fs, 'openSync')
  countLogsOpened(fs.promises, 'open')
  countLogsOpened(fs.promises, 'readFile')
  syncBuiltinESMExports()

  const listings = []
  const store = Object.getPrototypeOf(ctx.sessionPersistence)
  for (const name of ['list', 'listSnapshots']) {
    const list = store[name]
    store[name] = function (...args) {
      listings.push(Date.now())
      return list.apply(this, args)
    }
  }

  const measures = {
    /** The scan starts right after the boot line, and ends with the last decision. */
    scan() {
      const [start, end] = [lines[0].at, lines.at(-1).at]
      const scannedAt = lines.find(({ text }) => text.includes('scanned')).at
      function longestStall(until) {
        const during = [start, ...beats.filter((at) => at > start && at < until), until]
        return Math.max(...during.slice(1).map((at, index) => at - during[index]))
      }
      return {
        tailsMs: scannedAt - start,
        wholeMs: end - start,
        tailsStallMs: longestStall(scannedAt),
        stallMs: longestStall(end),
      }
    },
    logsOpened: () => logsOpened,
    /** The times at which the host began to list its whole store. */
    listings: () => listings,
    async hostRead() {
      clearInterval(heart)
      const start = performance.now()
      for (const { id } of await ctx.sessionPersistence.list()) await ctx.sessionPersistence.inspect(id)
      return { ms: performance.now() - start }
    },
    async idle() {
      clearInterval(heart)
      await sleep(15_000)
      const [start, cpu, opened] = [performance.now(), process.cpuUsage(), logsOpened]
      await sleep(60_000)
      const { user, system } = process.cpuUsage(cpu)
      return { percent: (user + system) / 10 / (performance.now() - start), logsOpened: logsOpened - opened }
    },
  }
  ctx.commands.register({
    name: 'meter',
    description: 'Takes a measurement',
    handler: async ({ rawInput }) => ({ kind: 'success', text: JSON.stringify(await measures[rawInput.trim()]()) }),
  })
}
