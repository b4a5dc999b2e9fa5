// The floor of `scan`: decodes a made-up store as cheaply as node:zlib allows, and parses each row. It loads no library,
// checks nothing and folds nothing. Usage: node bare-read.js ROOT
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { zstdDecompressSync } from 'node:zlib'

const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd])
const root = process.argv[2]

for (const name of readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.zstd'))) {
  const bytes = readFileSync(join(root, name))
  for (let start = 0; start < bytes.length;) {
    // Declares a window of one block, as `frameBytes` in src/log/frames.ts does.
    bytes[start + 5] = 0x38
    // The next magic number only sizes the output. The decoder says where the frame ends.
    const chunkSize = 1024 + 4 * Math.max(bytes.indexOf(MAGIC, start + 1) - start, 0)
    const { buffer, engine } = zstdDecompressSync(bytes.subarray(start), { info: true, chunkSize })
    for (const line of buffer.toString().split('\n')) if (line) JSON.parse(line)
    start += engine.bytesWritten
  }
}
