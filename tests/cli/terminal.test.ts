import { WriteStream } from 'node:tty'
import { afterEach, expect, test, vi } from 'vitest'
import { paint, withProgress } from '../../src/cli/terminal.ts'

afterEach(() => {
  vi.restoreAllMocks()
  vi.useRealTimers()
})

function fakeStream(name, isTTY, env = {}) {
  const written = []
  const hasColors = () => WriteStream.prototype.hasColors(16, { TERM: 'xterm-256color', ...env })
  vi.spyOn(process, name, 'get').mockReturnValue({ isTTY, hasColors, write: (text) => written.push(text) })
  return written
}

test.each([
  [true, {}, '\u001b[31mword\u001b[39m'],
  [true, { NO_COLOR: '1' }, 'word'],
  [false, {}, 'word'],
])('on a terminal: %s, with %j, red is %j', (isTTY, env, expected) => {
  fakeStream('stdout', isTTY, env)
  expect(paint('red', 'word')).toBe(expected)
})

test.each([
  [
    'a long scan on a terminal',
    true,
    600,
    ['\rReading logs: 1 of 2', '\rReading logs: 1 of 2', `\r${' '.repeat(20)}\r`],
  ],
  ['a short scan', true, 400, []],
  ['a long scan in a pipe', false, 600, []],
])('the progress of %s', async (_, isTTY, ms, expected) => {
  vi.useFakeTimers()
  const written = fakeStream('stderr', isTTY)
  await withProgress(2, async (step) => {
    step()
    await vi.advanceTimersByTimeAsync(ms)
  })
  expect(written).toEqual(expected)
})
