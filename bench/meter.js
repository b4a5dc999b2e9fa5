// A plugin that measures from inside the host. A benchmark asks it through the command /meter.
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { setTimeout as sleep } from 'node:timers/promises'

export const inject = ['commands', 'sessionPersistence']

export function apply(ctx) {
  const lines = []
  const write = process.stderr.write.bind(process.stderr)
  process.stderr.write = (text, ...rest) => {
    if (String(text).startsWith('[dsh-autoresume]')) lines.push({ at: performance.now(), text })
    return write(text, ...rest)
  }
  const beats = []
  const heart = setInterval(() => beats.push(performance.now()), 1).unref()

  let logsOpened = 0
  const { openSync } = fs
  fs.openSync = (path, ...rest) => {
    if (String(path).endsWith('.zstd')) logsOpened++
    return openSync(path, ...rest)
  }
  syncBuiltinESMExports()

  const measures = {
    /** The scan starts right after the boot line, and ends with the last decision. */
    scan() {
      const [start, end] = [lines[0].at, lines.at(-1).at]
      const during = [start, ...beats.filter((at) => at > start && at < end), end]
      return {
        tailsMs: lines.find(({ text }) => text.includes('scanned')).at - start,
        wholeMs: end - start,
        stallMs: Math.max(...during.slice(1).map((at, index) => at - during[index])),
      }
    },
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
