import { pipeline } from 'node:stream/promises'
import { createContext, Script } from 'node:vm'
import zlib from 'node:zlib'
import { decompress, Decompress } from 'fzstd'

/** Decodes one whole frame: a short one at once, a long one piece by piece. */
export interface Decoder {
  atOnce(frame: Buffer): Buffer
  inPieces(frame: AsyncIterable<Buffer>, take: (text: Buffer) => Promise<void> | undefined): Promise<void>
}

const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)

const nodeDecoder: Decoder = {
  // Most frames are a few hundred bytes, for which the default 16 KiB of output is mere garbage to collect.
  atOnce: (frame) => zlib.zstdDecompressSync(frame, { chunkSize: 1024 + 4 * frame.length }),
  inPieces: (frame, take) =>
    pipeline(frame, zlib.createZstdDecompress({ chunkSize: 128 * 1024 }), async (texts: AsyncIterable<Buffer>) => {
      for await (const text of texts) await take(text)
    }),
}

/** Far above what one short frame, or one piece of a long one, takes. */
const DECODE_DEADLINE_MS = 10_000

/** For Node 20, which has no zstd. It does not verify checksums. */
function portableDecoder(): Decoder {
  const [call, context] = [new Script('step()'), createContext()]
  /** Some damage sends fzstd round a loop for ever, and only a script can be stopped in the middle of one. */
  function bounded<T>(step: () => T): T {
    return call.runInContext(Object.assign(context, { step }), { timeout: DECODE_DEADLINE_MS }) as T
  }
  return {
    atOnce: (frame) => asBuffer(bounded(() => decompress(frame))),
    async inPieces(frame, take) {
      const stream = new Decompress((text) => void take(asBuffer(text)))
      for await (const piece of frame) bounded(() => void stream.push(piece))
    },
  }
}

export const decoder: Decoder = typeof zlib.zstdDecompressSync === 'function' ? nodeDecoder : portableDecoder()
