import { UnreadableLog } from './errors.ts'
import type { LogEvent, SessionHeader } from './events.ts'
import { toEvent } from './to-event.ts'
import { withLog, type OpenLog } from './file.ts'
import { badFrame, frameAt, frameEndingAt, type Frame } from './frames.ts'
import { LIMITS } from './limits.ts'
import { isShort, NEWLINE, rowTooLong, shortFrameLines, streamFrameLines } from './lines.ts'
import { parseRow, readHeader } from './rows.ts'

/** Gives true when it has seen enough. */
type Visit = (event: LogEvent) => boolean

const LINE_END = Buffer.of(NEWLINE)

/** Where the line that holds the byte before `end` starts. */
function lineStart(log: OpenLog, bodyStart: number, end: number): number {
  const floor = Math.max(bodyStart, end - LIMITS.rowBytes - 1)
  const found = log.lastIndexOf(LINE_END, floor, end)
  if (found < 0 && floor > bodyStart) throw rowTooLong()
  return found < 0 ? bodyStart : found + 1
}

async function visitLines(log: OpenLog, bodyStart: number, visit: Visit): Promise<void> {
  let turnEnded = false
  for (let end = lineStart(log, bodyStart, log.size); end > bodyStart; await log.giveWay()) {
    const start = lineStart(log, bodyStart, end - 1)
    const row = parseRow(log.bytes(start, end))
    end = start
    // As in a whole read, a bad row is fatal only before a finished turn.
    if (!row && turnEnded) throw new UnreadableLog(`the line at byte ${start} is not a JSON row`)
    if (!row) continue
    const event = toEvent(row)
    if (visit(event)) return
    turnEnded ||= event.type === 'turn-end'
  }
}

async function visitFrame(log: OpenLog, frame: Frame, visit: Visit): Promise<boolean> {
  const eventOf = (line: Buffer): LogEvent => {
    const row = parseRow(line)
    if (!row) throw badFrame(frame.start, 'holds a line that is not a JSON row')
    return toEvent(row)
  }
  if (isShort(frame)) return shortFrameLines(log, frame).findLastIndex((line) => visit(eventOf(line))) >= 0
  // Events are kept in place of lines, being far smaller.
  const events: LogEvent[] = []
  await streamFrameLines(log, frame, (line) => events.push(eventOf(line)))
  for (const event of events.reverse()) {
    if (visit(event)) return true
    await log.giveWay()
  }
  return false
}

/** Walks forwards over frame headers, which is slower than searching backwards but never in doubt. */
async function framesBefore(log: OpenLog, bodyStart: number, end: number): Promise<Frame[]> {
  const frames: Frame[] = []
  for (let at = bodyStart; at < end; await log.giveWay()) {
    const frame = frameAt(log, at)
    if (end < log.size && (!frame || frame.end > end)) throw badFrame(at, 'is damaged')
    if (!frame) break
    frames.push(frame)
    at = frame.end
  }
  return frames
}

async function visitFrames(log: OpenLog, bodyStart: number, visit: Visit): Promise<void> {
  for (let end = log.size; end > bodyStart;) {
    const last = frameEndingAt(log, bodyStart, end)
    for (const frame of last ? [last] : (await framesBefore(log, bodyStart, end)).reverse()) {
      if (await visitFrame(log, frame, visit)) return
      await log.giveWay()
    }
    end = last?.start ?? bodyStart
  }
}

/**
 * Visits events newest first, until `visit` gives true or the log is used up. It reads the header and as much of the
 * end as that takes, so damage further back goes unseen.
 */
export function readBackwards(
  path: string,
  visit: (event: LogEvent, header: SessionHeader) => boolean,
  signal?: AbortSignal,
): Promise<SessionHeader> {
  return withLog(path, signal, async (log) => {
    const { header, bodyStart } = readHeader(log)
    await (log.compressed ? visitFrames : visitLines)(log, bodyStart, (event) => visit(event, header))
    return header
  })
}
