/** `--since`: how far back a command looks. */
import { InvalidArgumentError } from 'commander'
import { readDuration } from '../config/amounts.ts'
import type { LogFile } from '../log/layout.ts'

/** In ms. */
export function parseSince(text: string): number {
  const ms = readDuration(text)
  if (ms) return ms
  throw new InvalidArgumentError('Give a length of time with its unit, such as 12h, "30 min" or "2 days".')
}

/** No log holds an event later than its file's time. A folder that cannot be listed has no time, and is kept. */
export const writtenSince = (logs: LogFile[], from: number): LogFile[] =>
  logs.filter(({ mtimeMs }) => mtimeMs === 0 || mtimeMs >= from)
