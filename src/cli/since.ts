/** `--since`: how far back a command looks. */
import { InvalidArgumentError } from 'commander'
import parseDuration from 'parse-duration'
import type { LogFile } from '../log/layout.ts'

const AMOUNT = /(?:\d+(?:\.\d+)?|\.\d+)\s*\p{L}+/gu

/** In ms. The library alone skips what it does not know, and would read `12` as 12 ms and `1,5h` as 15 hours. */
export function parseSince(text: string): number {
  const amounts = (text.match(AMOUNT) ?? []).map((amount) => parseDuration(amount) ?? NaN)
  const ms = amounts.reduce((sum, amount) => sum + amount, 0)
  if (ms > 0 && text.replace(AMOUNT, '').trim() === '') return ms
  throw new InvalidArgumentError('Give a length of time with its unit, such as 12h, "30 min" or "2 days".')
}

/** No log holds an event later than its file's time. A folder that cannot be listed has no time, and is kept. */
export const writtenSince = (logs: LogFile[], from: number): LogFile[] =>
  logs.filter(({ mtimeMs }) => mtimeMs === 0 || mtimeMs >= from)
