import { UnreadableLog } from './errors.ts'
import type { LogEvent, SessionHeader } from './events.ts'
import { toEvent } from './to-event.ts'
import { withLog, type OpenLog } from './file.ts'
import { frameAt, tornFrameBytes } from './frames.ts'
import { isShort, LineSplitter, shortFrameLines, streamFrameLines } from './lines.ts'
import { eventsIn, parseRow, readHeader } from './rows.ts'
import { sizeOf } from './size.ts'

export interface Extent {
  /** Its end was left out. */
  torn: boolean
  /** See `size.ts`. What was left out counts too. */
  size: number
}

/** Gives the most text that it can have left out: a torn last frame, or a last line with no line end. */
async function forEachLine(log: OpenLog, start: number, take: (line: Buffer) => void): Promise<number> {
  if (!log.compressed) {
    const splitter = new LineSplitter(take)
    for await (const piece of log.pieces(start, log.size)) splitter.push(piece)
    return splitter.heldBytes
  }
  let at = start
  for (let frame = frameAt(log, at); frame; frame = frameAt(log, at)) {
    if (isShort(frame)) shortFrameLines(log, frame).forEach(take)
    else await streamFrameLines(log, frame, take)
    at = frame.end
    await log.giveWay()
  }
  return Math.max(log.size - at, tornFrameBytes(log, at))
}

/** Folds a whole log, oldest event first, in memory that does not grow with it. */
export function readLog<T>(
  path: string,
  start: (header: SessionHeader) => T,
  step: (state: T, event: LogEvent) => T,
  signal?: AbortSignal,
  ended?: (extent: Extent) => void,
): Promise<T> {
  return withLog(path, signal, async (log) => {
    const { header, bodyStart } = readHeader(log)
    let state = start(header)
    let lineNumber = 1
    let nextSeq = 0
    let fault: string | undefined
    let textBytes = 0
    const leftOut = await forEachLine(log, bodyStart, (line) => {
      lineNumber++
      textBytes += line.length
      const row = parseRow(line)
      const event = toEvent(row, nextSeq)
      if (!row) fault ??= `line ${lineNumber} is not a JSON row`
      else if ((row.seq ?? row.seq0 ?? nextSeq) !== nextSeq) fault ??= `line ${lineNumber} should have seq ${nextSeq}`
      else if (!fault) {
        state = step(state, event)
        nextSeq += eventsIn(row)
      }
      // The host's rule: a plain log ends at its first bad row, unless a finished turn would be lost with it.
      if (fault && (log.compressed || event.type === 'turn-end')) throw new UnreadableLog(fault)
    })
    ended?.({ torn: leftOut > 0 || !!fault, size: sizeOf(textBytes + leftOut, nextSeq) })
    return state
  })
}
