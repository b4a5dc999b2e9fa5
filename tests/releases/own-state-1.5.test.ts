// Own state as release 1.5.0 wrote it, with every field that it had. tests/setup/damaged-card.test.ts opens its card.
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { Attempts } from '../../src/own-state/attempts.ts'
import { marksOnDisk } from '../../src/own-state/marks.ts'
import { Notes } from '../../src/own-state/notes.ts'
import { Outbox } from '../../src/own-state/outbox.ts'
import { ProfileRecords } from '../../src/own-state/profiles.ts'
import { recordsOnDisk } from '../../src/own-state/records.ts'
import { removeFolder, ROOT, scratchFolder } from '../support/install-plugin.ts'
import { stored } from './release.ts'

const WRITTEN = join(ROOT, 'fixtures', 'own-state', 'v1.5')

const written = (pattern) => Object.values(stored(WRITTEN, pattern))
const versioned = (record) => ({ version: 1, ...record })

function upgraded() {
  const root = scratchFolder()
  onTestFinished(() => removeFolder(root))
  cpSync(WRITTEN, root, { recursive: true })
  const open = recordsOnDisk(root, expect.unreachable)
  return { root, open, notes: new Notes(open, marksOnDisk(root)) }
}

it('opens with every field', async () => {
  const { open, notes } = upgraded()
  const [sessions, routes, [install]] = ['sessions/*', 'routes/*', 'install.json'].map(written)
  expect([sessions.length, routes.length]).toEqual([13, 1])
  expect(sessions.map(({ session }) => versioned(notes.session(session)))).toEqual(sessions)
  expect(routes.map((route) => versioned(notes.route(route)))).toEqual(routes)
  const now = Math.max(...Object.values(install.firstOn)) + 1
  expect(
    versioned({
      firstRunAt: notes.firstRunAt(now),
      firstOn: notes.onSince('web', Object.keys(install.firstOn), now),
      language: notes.language(),
      restart: notes.askedRestart(),
    }),
  ).toEqual(install)
  expect(new Outbox(open).all().map(versioned)).toEqual(written('outbox/*'))
  expect([versioned(new ProfileRecords(open, 'web').lastBoot())]).toEqual(written('boots/*'))
  expect(await new Attempts(open, { isAlive: async () => false }).lost('session-4', 'read')).toBe(1)
})

it('loses no field when a later one is saved beside it', () => {
  const { root, notes } = upgraded()
  const witnessed = { turn: 1, loadedAt: 0 }
  for (const { session } of written('sessions/*')) notes.update(session, { witnessed })
  const expected = Object.entries(stored(WRITTEN, 'sessions/*')).map(([file, old]) => [file, { ...old, witnessed }])
  expect(stored(root, 'sessions/*')).toEqual(Object.fromEntries(expected))
})
