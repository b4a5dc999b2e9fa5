import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs'
import { scheduler } from 'node:timers/promises'
import { asUnreadable, UnreadableForNow, UnreadableLog } from './errors.ts'

const PIECE_BYTES = 32 * 1024
/** About one frame of a page. With less, a boot scan spends half its time waiting for the host's own start-up. */
const TIME_SLICE_MS = 20

// Shared by all reads: a scan of many short logs must give way as often as the read of a long one.
let sliceEnd = 0

/** Await this between pieces of work. */
export function giveWay(signal: AbortSignal | undefined): Promise<void> | undefined {
  signal?.throwIfAborted()
  if (performance.now() < sliceEnd) return undefined
  return scheduler.yield().then(() => void (sliceEnd = performance.now() + TIME_SLICE_MS))
}

/**
 * A log's bytes, up to the size that it had when opened, through one reused buffer. Reads are small and synchronous,
 * since a trip to the thread pool costs more than most of them; `giveWay` keeps the event loop turning.
 */
export class OpenLog {
  readonly size: number
  readonly compressed: boolean
  readonly #fd: number
  readonly #signal: AbortSignal | undefined
  #buffer = Buffer.allocUnsafe(PIECE_BYTES)
  #start = 0
  #end = 0

  constructor(fd: number, compressed: boolean, signal?: AbortSignal) {
    const stats = fstatSync(fd)
    if (!stats.isFile()) throw new UnreadableLog('it is not a regular file')
    if (stats.size === 0) throw new UnreadableLog('the file is empty')
    this.size = stats.size
    this.compressed = compressed
    this.#fd = fd
    this.#signal = signal
  }

  /** Valid until the next call. Shorter than asked for only at the end of the file. */
  bytes(start: number, wantedEnd: number): Buffer {
    const end = Math.min(wantedEnd, this.size)
    if (start < this.#start || end > this.#end) {
      const length = Math.min(Math.max(end - start, PIECE_BYTES), this.size - start)
      if (length > this.#buffer.length) this.#buffer = Buffer.allocUnsafe(length)
      this.#start = start
      this.#end = start + readSync(this.#fd, this.#buffer, 0, length, start)
      if (this.#end < end) throw new UnreadableForNow('the file shrank while it was being read')
    }
    return this.#buffer.subarray(start - this.#start, end - this.#start)
  }

  /** Copies, which stay valid. */
  async *pieces(start: number, end: number): AsyncGenerator<Buffer> {
    for (let at = start; at < end; at += PIECE_BYTES) {
      await this.giveWay()
      yield Buffer.from(this.bytes(at, Math.min(at + PIECE_BYTES, end)))
    }
  }

  /** Where `needle` last lies wholly between `floor` and `before`, or -1. */
  lastIndexOf(needle: Buffer, floor: number, before: number): number {
    let end = before
    // What is in the buffer already is searched first.
    let start = this.#start < end && end <= this.#end ? this.#start : end - PIECE_BYTES
    for (; ; start = end - PIECE_BYTES) {
      start = Math.max(start, floor)
      const found = this.bytes(start, end).lastIndexOf(needle)
      if (found >= 0) return start + found
      if (start === floor) return -1
      end = Math.min(before, start + needle.length - 1)
    }
  }

  giveWay(): Promise<void> | undefined {
    return giveWay(this.#signal)
  }
}

/** Opens a log for reading only. Whatever goes wrong leaves as an `UnreadableLog`, or as the signal's reason. */
export async function withLog<T>(
  path: string,
  signal: AbortSignal | undefined,
  use: (log: OpenLog) => Promise<T>,
): Promise<T> {
  let fd: number | undefined
  try {
    // Without O_NONBLOCK, a named pipe in place of a log would hang the process.
    fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
    const log = new OpenLog(fd, path.endsWith('.zstd'), signal)
    await log.giveWay()
    return await use(log)
  } catch (error) {
    signal?.throwIfAborted()
    throw asUnreadable(error)
  } finally {
    if (fd !== undefined) closeSync(fd)
  }
}
