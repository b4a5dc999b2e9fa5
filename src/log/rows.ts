/** Lines to rows, and the header row that every log starts with. */
import { UnreadableLog } from './errors.ts'
import type { SessionHeader } from './events.ts'
import { toHeader } from './to-event.ts'
import type { OpenLog } from './file.ts'
import { frameAt } from './frames.ts'
import { LIMITS } from './limits.ts'
import { isShort, NEWLINE, shortFrameLines } from './lines.ts'

export interface Row {
  type: string
  seq?: unknown
  seq0?: unknown
  data?: { dt?: unknown } | null
}

const utf8 = new TextDecoder()

/** Gives nothing for a line that is no row. The parser's own message would quote the log. */
export function parseRow(line: Buffer): Row | undefined {
  try {
    const row = JSON.parse(utf8.decode(line)) as Partial<Row> | null
    return typeof row?.type === 'string' ? (row as Row) : undefined
  } catch {
    return undefined
  }
}

/** How many `seq` numbers a row uses up. A packed row (formats 0 and 1) stands for a run of chunks. */
export const eventsIn = ({ seq0, data }: Row): number =>
  seq0 !== undefined && Array.isArray(data?.dt) ? data.dt.length + 1 : 1

function headerLine(log: OpenLog): { line: Buffer; end: number } {
  if (!log.compressed) {
    const head = log.bytes(0, LIMITS.headerBytes)
    const length = head.indexOf(NEWLINE)
    if (length < 0) throw new UnreadableLog('it has no complete header line')
    return { line: head.subarray(0, length), end: length + 1 }
  }
  const frame = frameAt(log, 0)
  if (!frame) throw new UnreadableLog('it has no complete header frame')
  const [line, another] = isShort(frame) ? shortFrameLines(log, frame) : []
  if (!line || another) throw new UnreadableLog('the first frame is not exactly one header line')
  return { line, end: frame.end }
}

/** `bodyStart` is the byte at which the events begin. */
export function readHeader(log: OpenLog): { header: SessionHeader; bodyStart: number } {
  const { line, end } = headerLine(log)
  const header = toHeader(parseRow(line))
  if (!header) throw new UnreadableLog('the first line is not a session header')
  if (header.version > LIMITS.format) {
    throw new UnreadableLog(`its format is ${header.version}, and this version reads formats 0 to ${LIMITS.format}`)
  }
  return { header, bodyStart: end }
}
