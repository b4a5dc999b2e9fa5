// Own state as release 1.0.0 wrote it.
import { cpSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { marksOnDisk } from '../../src/own-state/marks.ts'
import { Notes } from '../../src/own-state/notes.ts'
import { Owners } from '../../src/own-state/owners.ts'
import { recordsOnDisk } from '../../src/own-state/records.ts'
import { removeFolder, ROOT, scratchFolder } from '../support/install-plugin.ts'
import { stored } from './release.ts'

const WRITTEN = join(ROOT, 'fixtures', 'own-state', 'v1')
const NOW = 1798000200000

const [sessions, routes] = ['sessions/*', 'routes/*'].map((pattern) => Object.values(stored(WRITTEN, pattern)))

function upgraded(living = []) {
  const root = scratchFolder()
  onTestFinished(() => removeFolder(root))
  cpSync(WRITTEN, root, { recursive: true })
  const open = recordsOnDisk(root, expect.unreachable)
  const isAlive = async ({ pid, start }) => living.includes(`${pid} ${start}`)
  const owners = new Owners(open, { self: { pid: 1, start: '1' }, isVisible: () => true, isAlive }, () => NOW)
  return { root, notes: new Notes(open, marksOnDisk(root)), owners }
}

it('opens with every field', () => {
  const { notes, owners } = upgraded()
  expect([sessions.length, routes.length]).toEqual([4, 2])
  expect(sessions.map(({ session }) => ({ version: 1, ...notes.session(session) }))).toEqual(sessions)
  expect(routes.map((route) => ({ version: 1, ...notes.route(route) }))).toEqual(routes)
  expect(notes.firstRunAt(NOW)).toBe(1798000000000)
  expect(owners.lapsedAt('session-2')).toBe(1798000105000)
})

it('loses no field when a later one is saved beside it', () => {
  const { root, notes } = upgraded()
  for (const { session } of sessions) notes.update(session, { title: 'A title' })
  for (const route of routes) notes.saveRoute(route, { ...notes.route(route), downAt: NOW })
  notes.updateInstall({ language: 'zh' })
  const added = {
    'sessions/*': { title: 'A title' },
    'routes/*': { downAt: NOW },
    '*.json': { language: 'zh' },
  }
  for (const [pattern, fields] of Object.entries(added)) {
    const expected = Object.entries(stored(WRITTEN, pattern)).map(([file, old]) => [file, { ...old, ...fields }])
    expect(stored(root, pattern)).toEqual(Object.fromEntries(expected))
  }
})

it.each([
  ['session-1', '4242 0a1b2c3d-991'],
  ['session-3', '4343 1798000000000'],
])('reads the claim on %s, and keeps it for as long as its process lives', async (id, claimant) => {
  const living = [claimant]
  const { root, owners } = upgraded(living)
  expect(await owners.acquire(id)).toBe(false)
  expect(stored(root, 'claims/*')).toEqual(stored(WRITTEN, 'claims/*'))
  living.pop()
  expect([await owners.acquire(id), owners.lapsedAt(id)]).toEqual([true, NOW])
  expect(readdirSync(join(root, 'claims')).join()).not.toContain(claimant.replace(' ', '.'))
})
