import { globSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest'
import { systemClock } from '../../src/runtime/clock.ts'
import { marksOnDisk } from '../../src/own-state/marks.ts'
import { fileNameOf, Notes } from '../../src/own-state/notes.ts'
import { recordsOnDisk } from '../../src/own-state/records.ts'
import { removeFolder, scratchFolder } from '../support/install-plugin.ts'

const DAY = 86_400_000

function ownState(options?) {
  const root = scratchFolder()
  onTestFinished(() => removeFolder(root))
  const lines = []
  const open = () => recordsOnDisk(root, (line) => lines.push(line), options)
  return {
    root,
    lines,
    open,
    notes: new Notes(open(), marksOnDisk(root)),
    fileOf: (id) => join(root, 'sessions', `${fileNameOf(id)}.json`),
  }
}

afterEach(() => {
  vi.useRealTimers()
})

describe('notes', () => {
  it('writes privately, only on a change, and removes a note that says nothing', () => {
    const { notes, fileOf } = ownState()
    notes.update('../a', { outputTurn: 2 })
    utimesSync(fileOf('../a'), 0, 0)
    notes.update('../a', { outputTurn: 2 })
    expect(statSync(fileOf('../a')).mtimeMs).toBe(0)
    expect([fileOf('../a'), join(fileOf('../a'), '..')].map((path) => statSync(path).mode & 0o777)).toEqual([
      0o600, 0o700,
    ])
    notes.update('../a', { outputTurn: undefined })
    expect(notes.sessions()).toEqual([])
  })

  it("keeps two hosts' records apart", () => {
    const { notes, open, root } = ownState()
    const other = new Notes(open(), marksOnDisk(root))
    notes.update('a', { outputTurn: 1 })
    other.update('b', { outputTurn: 2 })
    notes.update('a', { outputTurn: 3 })
    expect([other.session('a').outputTurn, notes.session('b').outputTurn]).toEqual([3, 2])
  })

  it.each(['', '{"version":1', 'null', '{"version":1,"session":7}'])('sets aside the damaged file %j', (text) => {
    const { notes, fileOf, lines, root } = ownState()
    mkdirSync(join(root, 'sessions'))
    writeFileSync(fileOf('a'), text)
    expect(notes.session('a')).toEqual({ session: 'a' })
    expect(notes.update('a', { outputTurn: 1 })).toBe(true)
    expect([readFileSync(`${fileOf('a')}.damaged`, 'utf8'), lines]).toEqual([
      text,
      [expect.stringContaining('damaged')],
    ])
  })

  it("never changes or prunes a newer release's file", () => {
    const { notes, fileOf, lines, root } = ownState()
    mkdirSync(join(root, 'sessions'))
    writeFileSync(fileOf('a'), '{"version":2}')
    expect(notes.update('a', { outputTurn: 1 })).toBe(false)
    expect(notes.session('a').outputTurn).toBe(1)
    notes.prune(Date.now() + 100 * DAY, DAY, () => false)
    expect([readFileSync(fileOf('a'), 'utf8'), lines]).toEqual([
      '{"version":2}',
      [expect.stringContaining('newer release')],
    ])
  })

  it('prunes by age, and keeps dropped messages and sessions in use for longer', () => {
    const { notes, fileOf, root } = ownState()
    notes.update('old', { outputTurn: 1 })
    notes.update('used', { outputTurn: 1 })
    notes.update('owed', { dropped: { at: 0, awake: true, messages: [] } })
    writeFileSync(`${fileOf('x')}.damaged`, '')
    for (const file of globSync(join(root, 'sessions', '*'))) utimesSync(file, 0, new Date(Date.now() - 3 * DAY))
    const left = (days) => {
      notes.prune(Date.now() + days * DAY, 2 * DAY, (id) => id === 'used')
      return notes
        .sessions()
        .map(({ session }) => session)
        .sort()
    }
    expect([left(0), left(30)]).toEqual([['owed', 'used'], ['used']])
    expect(readdirSync(join(root, 'sessions'))).toHaveLength(1)
  })
})

it('a wait that a sleeping laptop passed ends within seconds of waking', () => {
  vi.useFakeTimers()
  const task = vi.fn()
  systemClock.after(DAY, task)
  vi.advanceTimersByTime(60_000)
  expect(task).not.toHaveBeenCalled()
  vi.setSystemTime(Date.now() + DAY)
  vi.advanceTimersByTime(5000)
  expect(task).toHaveBeenCalledOnce()
})

it('a wait is no longer for a clock that is set back', () => {
  vi.useFakeTimers()
  const task = vi.fn()
  systemClock.after(3000, task)
  vi.setSystemTime(Date.now() - DAY)
  vi.advanceTimersByTime(2999)
  expect(task).not.toHaveBeenCalled()
  vi.advanceTimersByTime(1100)
  expect(task).toHaveBeenCalledOnce()
})
