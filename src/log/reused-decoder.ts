/**
 * Setting up Node's zstd decoder takes longer than decoding a write batch, and Node has no public way to use one
 * twice without a trip to the thread pool. So this calls its native handle, as the host's own reader does.
 */
import zlib from 'node:zlib'

/** The offset and the length of a buffer's part follow it. */
type Part = [bytes: Buffer, offset: number, length: number]

type Engine = zlib.ZstdDecompress & {
  _handle?: { writeSync?(flush: number, ...inAndOut: [...Part, ...Part]): void }
  /** What the last call left of the output's room, and of the input. */
  _writeState?: unknown
}

/** Most write batches fit many times over. */
const ROOM_BYTES = 256 * 1024

let engine: Engine | undefined
let room: Buffer | undefined

/** Takes one whole frame. Gives nothing where the public call must decide: on damage, a long text or another Node. */
export function decodeWithReuse(frame: Buffer): Buffer | undefined {
  // An 'error' that nobody hears ends the host.
  engine ??= zlib.createZstdDecompress().on('error', () => undefined)
  const { _handle: handle, _writeState: left } = engine
  if (!handle?.writeSync || !(left instanceof Uint32Array)) return undefined
  room ??= Buffer.allocUnsafeSlow(ROOM_BYTES)
  handle.writeSync(zlib.constants.ZSTD_e_continue, frame, 0, frame.length, room, 0, ROOM_BYTES)
  const [roomLeft, inputLeft] = [left[0], left[1]]
  if (!engine.destroyed && roomLeft && inputLeft === 0) return Buffer.from(room.subarray(0, ROOM_BYTES - roomLeft))
  // It has stopped in the middle of this frame.
  engine.destroy()
  return (engine = undefined)
}
