import { expect, test } from 'vitest'
import { parseSince } from '../../src/cli/since.ts'

test.each([
  ['12h', 720],
  ['30 min', 30],
  ['2 days', 2880],
  ['1.5 hours', 90],
  [' 1H 30m ', 90],
  ['1h30m', 90],
])('%j is %i minutes', (text, minutes) => expect(parseSince(text)).toBe(minutes * 60_000))

test.each(['', '12', '0h', '-2h', '1,5h', 'yesterday', '2026-05-28', '12:30', '2 dais 5 min', '1h or so'])(
  '%j is refused',
  (text) => expect(() => parseSince(text)).toThrow('Give a length of time with its unit'),
)
