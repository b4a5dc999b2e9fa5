import { pipeline } from 'node:stream/promises'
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

/** For Node 20, which has no zstd. It does not verify checksums. */
const portableDecoder: Decoder = {
  atOnce: (frame) => asBuffer(decompress(frame)),
  async inPieces(frame, take) {
    const stream = new Decompress((text) => void take(asBuffer(text)))
    for await (const piece of frame) stream.push(piece)
  },
}

export const decoder: Decoder = typeof zlib.zstdDecompressSync === 'function' ? nodeDecoder : portableDecoder
