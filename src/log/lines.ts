/** Bytes to lines, from a plain file or from one frame. */
import { UnreadableLog } from './errors.ts'
import type { OpenLog } from './file.ts'
import { badFrame, frameBytes, type Frame } from './frames.ts'
import { inMiB, LIMITS } from './limits.ts'
import { decoder } from './zstd.ts'

export const NEWLINE = 0x0a
const SHORT_FRAME_BLOCKS = 4

type TakeLine = (line: Buffer) => void

export const rowTooLong = (): UnreadableLog => new UnreadableLog(`a row is over the limit of ${inMiB(LIMITS.rowBytes)}`)

/** Holds back only the line that is still unfinished. */
export class LineSplitter {
  readonly #take: TakeLine
  #held: Buffer[] = []
  #heldBytes = 0

  constructor(take: TakeLine) {
    this.#take = take
  }

  get heldBytes(): number {
    return this.#heldBytes
  }

  get midLine(): boolean {
    return this.#heldBytes > 0
  }

  push(text: Buffer): void {
    for (let start = 0; start < text.length;) {
      const end = text.indexOf(NEWLINE, start)
      const part = text.subarray(start, end < 0 ? text.length : end)
      if (this.#heldBytes + part.length > LIMITS.rowBytes) throw rowTooLong()
      if (end < 0) {
        this.#held.push(part)
        this.#heldBytes += part.length
        return
      }
      this.#take(this.midLine ? Buffer.concat([...this.#held.splice(0), part]) : part)
      this.#heldBytes = 0
      start = end + 1
    }
  }
}

/** A write batch is short. A migrated log can be one long frame, which must not be held or decoded in one go. */
export const isShort = (frame: Frame): boolean => frame.blocks <= SHORT_FRAME_BLOCKS

const asFrameFault = (error: unknown, frame: Frame): UnreadableLog =>
  error instanceof UnreadableLog ? error : badFrame(frame.start, 'is damaged')

export function shortFrameLines(log: OpenLog, frame: Frame): Buffer[] {
  const lines: Buffer[] = []
  const splitter = new LineSplitter((line) => lines.push(line))
  const bytes = frameBytes(log, frame)
  try {
    splitter.push(decoder.atOnce(bytes))
  } catch (error) {
    throw asFrameFault(error, frame)
  }
  if (splitter.midLine) throw badFrame(frame.start, 'ends in the middle of a row')
  return lines
}

export async function streamFrameLines(log: OpenLog, frame: Frame, take: TakeLine): Promise<void> {
  let rows = 0
  const splitter = new LineSplitter((line) => {
    if (++rows > LIMITS.frameRows) throw badFrame(frame.start, `is over the limit of ${LIMITS.frameRows} rows`)
    take(line)
  })
  try {
    await decoder.inPieces(log.pieces(frame.start, frame.end), (text) => {
      splitter.push(text)
      return log.giveWay()
    })
  } catch (error) {
    throw asFrameFault(error, frame)
  }
  if (splitter.midLine) throw badFrame(frame.start, 'ends in the middle of a row')
}
