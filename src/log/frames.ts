/** Finds zstd frames without decoding them (RFC 8878, section 3.1.1). */
import { UnreadableLog } from './errors.ts'
import type { OpenLog } from './file.ts'
import { inMiB, LIMITS } from './limits.ts'

export interface Frame {
  start: number
  end: number
  blocks: number
}

const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd])
const LONGEST_HEADER = 18
const [CHECKSUM_FLAG, RESERVED_FLAGS, SINGLE_SEGMENT_FLAG] = [0x04, 0x18, 0x20]
const [RLE_BLOCK, RESERVED_BLOCK] = [1, 3]
const LARGEST_BLOCK_BYTES = 128 * 1024
const ONE_BLOCK_WINDOW = 0x38
const BACKWARD_SEARCH_BYTES = 1024 * 1024

export const badFrame = (start: number, fault: string): UnreadableLog =>
  new UnreadableLog(`the frame at byte ${start} ${fault}`)

/** The length of a frame's header and of its checksum, or nothing if the header is cut short. */
function measureHeader(head: Buffer, start: number): { length: number; checksum: number } | undefined {
  if (head.length >= 4 && head.readUInt32LE() !== MAGIC.readUInt32LE()) throw badFrame(start, 'is not a zstd frame')
  const flags = head[4]
  if (flags === undefined) return undefined
  if (flags & RESERVED_FLAGS) throw badFrame(start, 'is damaged')
  const singleSegment = flags & SINGLE_SEGMENT_FLAG ? 1 : 0
  const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : singleSegment
  const length = 6 - singleSegment + ((1 << (flags & 3)) >> 1) + sizeBytes
  if (head.length < length) return undefined
  const window = singleSegment
    ? head.readUIntLE(length - sizeBytes, Math.min(sizeBytes, 6))
    : 2 ** (7 + (head[5]! >> 3)) * (8 + (head[5]! & 7))
  if (window > LIMITS.windowBytes)
    throw badFrame(start, `needs a window over the limit of ${inMiB(LIMITS.windowBytes)}`)
  return { length, checksum: flags & CHECKSUM_FLAG ? 4 : 0 }
}

/** A torn frame ends past the end of the file. */
function walkFrame(log: OpenLog, start: number): Frame {
  const header = measureHeader(log.bytes(start, start + LONGEST_HEADER), start)
  if (!header) return { start, end: Infinity, blocks: 0 }
  let blocks = 0
  for (let at = start + header.length; at + 3 <= log.size;) {
    if (++blocks > LIMITS.frameBlocks) throw badFrame(start, `is over the limit of ${LIMITS.frameBlocks} blocks`)
    const block = log.bytes(at, at + 3).readUIntLE(0, 3)
    const type = (block >> 1) & 3
    if (type === RESERVED_BLOCK) throw badFrame(start, 'is damaged')
    at += 3 + (type === RLE_BLOCK ? 1 : block >> 3)
    if (block & 1) return { start, end: at + header.checksum, blocks }
  }
  return { start, end: Infinity, blocks }
}

/** Gives nothing at the end of the file, or for a frame that runs past it: that one is torn, which is ordinary. */
export function frameAt(log: OpenLog, start: number): Frame | undefined {
  const frame = walkFrame(log, start)
  return frame.end <= log.size ? frame : undefined
}

/** The most that a torn frame can decode to. We leave it out, but the host decodes all of it that it can. */
export const tornFrameBytes = (log: OpenLog, start: number): number =>
  walkFrame(log, start).blocks * LARGEST_BLOCK_BYTES

/**
 * The frame that ends exactly at `end`, if the nearest magic number before it starts one. It may not: the frame can be
 * torn or very long, and the magic number can occur inside a payload.
 */
export function frameEndingAt(log: OpenLog, floor: number, end: number): Frame | undefined {
  const start = log.lastIndexOf(MAGIC, Math.max(floor, end - BACKWARD_SEARCH_BYTES), end)
  try {
    const frame = start < 0 ? undefined : frameAt(log, start)
    return frame?.end === end ? frame : undefined
  } catch {
    return undefined
  }
}

/**
 * A frame's bytes, ready to decode. The host declares a 2 MiB window and decoders allocate what is declared, which
 * takes longer than decoding a small frame. One block cannot use more than 128 KiB, so our copy declares that.
 */
export function frameBytes(log: OpenLog, { start, end, blocks }: Frame): Buffer {
  const bytes = log.bytes(start, end)
  if (blocks === 1 && !(bytes[4]! & SINGLE_SEGMENT_FLAG)) bytes[5] = Math.min(bytes[5]!, ONE_BLOCK_WINDOW)
  return bytes
}
