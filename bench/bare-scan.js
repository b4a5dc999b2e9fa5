// The floor of the boot scan: a plugin that, once the host is ready, only lists the store and parses the first and the
// last frame of each log. It checks nothing, decides nothing, and never gives way to the host.
import { closeSync, fstatSync, openSync, readdirSync, readSync } from 'node:fs'
import { zstdDecompressSync } from 'node:zlib'

export const inject = ['loader', 'sessionPersistence']

const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd])
const buffer = Buffer.allocUnsafe(8192)

function rowsOf(frame) {
  // Declares a window of one block, as `frameBytes` in src/log/frames.ts does.
  frame[5] = 0x38
  const lines = zstdDecompressSync(frame, { chunkSize: 4096 }).toString().trimEnd().split('\n')
  return lines.map((line) => JSON.parse(line))
}

function isFinished(path) {
  const fd = openSync(path)
  const readAt = (start) => buffer.subarray(0, readSync(fd, buffer, 0, buffer.length, start))
  const [header] = rowsOf(readAt(0))
  const tail = readAt(Math.max(fstatSync(fd).size - buffer.length, 0))
  const last = rowsOf(tail.subarray(tail.lastIndexOf(MAGIC))).at(-1)
  closeSync(fd)
  return header.type === 'session' && last.type === 'turn/end'
}

const within = (folder) => readdirSync(folder).map((name) => `${folder}/${name}`)

async function scan(ctx) {
  await Promise.resolve()
  await ctx.loader.await()
  const start = performance.now()
  const finished = within(ctx.sessionPersistence.root).flatMap(within).flatMap(within).filter(isFinished).length
  console.error(`bare scan: ${JSON.stringify({ ms: performance.now() - start, finished })}`)
}

// The loader waits for `apply`, so that cannot wait for the loader.
export const apply = (ctx) => void scan(ctx)
