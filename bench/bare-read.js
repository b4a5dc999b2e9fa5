// The floor of `scan`: decodes a made-up store with one reused decoder, as `scan` does, and parses each row. It loads no
// library, checks nothing and folds nothing. Usage: node bare-read.js ROOT
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createZstdDecompress } from 'node:zlib'

const root = process.argv[2]
const { _handle: handle, _writeState: left } = createZstdDecompress()
const room = Buffer.allocUnsafe(1024 * 1024)

for (const name of readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.zstd'))) {
  const bytes = readFileSync(join(root, name))
  // Each call stops at the end of a frame.
  for (let start = 0; start < bytes.length; start = bytes.length - left[1]) {
    handle.writeSync(0, bytes, start, bytes.length - start, room, 0, room.length)
    for (const line of room.toString('utf8', 0, room.length - left[0]).split('\n')) if (line) JSON.parse(line)
  }
}
