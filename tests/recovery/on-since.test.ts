// A person's wish to move one waiting job, as own state keeps it.
import { expect, it } from 'vitest'
import { forSession } from '../../src/core/on-since.ts'
import { marksOnDisk } from '../../src/own-state/marks.ts'
import { Notes } from '../../src/own-state/notes.ts'
import { recordsOnDisk } from '../../src/own-state/records.ts'
import { homeOf } from '../setup/homes.ts'

const DATED = forSession('fallback', 'session:1')

function withFallbackSince(now) {
  const [root, disk] = [homeOf({}), { isFull: false }]
  const onDisk = recordsOnDisk(root, expect.unreachable)
  function open(...args) {
    const records = onDisk(...args)
    const write = records.write.bind(records)
    return Object.assign(records, { write: (...written) => !disk.isFull && write(...written) })
  }
  const start = () => new Notes(open, marksOnDisk(root))
  start().onSince('web', ['fallback'], now)
  return { start, disk }
}

it('holds in its own profile, until the fallback is turned off', () => {
  const { start } = withFallbackSince(10)
  expect(start().backdate('web', [DATED])).toBe(true)
  expect(start().onSince('web', ['fallback'], 20)).toEqual({ fallback: 10, [DATED]: 0 })
  expect(start().onSince('other', ['fallback'], 20)).toEqual({ fallback: 20 })
  start().onSince('web', [], 30)
  expect(start().onSince('web', ['fallback'], 40)).toEqual({ fallback: 40 })
})

it('is not saved later, once the person has been told that the disk refused it', () => {
  const { start, disk } = withFallbackSince(10)
  const notes = start()
  disk.isFull = true
  expect(notes.backdate('web', [DATED])).toBe(false)
  disk.isFull = false
  expect(notes.onSince('web', ['fallback'], 20)).toEqual({ fallback: 10 })
})
