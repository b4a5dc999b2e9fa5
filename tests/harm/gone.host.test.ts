// Logs and project folders that are taken away while a continue is planned.
import { copyFileSync, existsSync, globSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { describe, expect } from 'vitest'
import { sharingHosts } from '../support/shared-world.ts'
import { cutOff, decided, endedAs, failedSession, reconfigure, restsAt, scanned } from '../support/steps.ts'
import { until } from '../support/world.ts'

const LONG_COUNTDOWN = { retryDelayMs: 600_000 }
const NO_COUNTDOWN = { retryDelayMs: 0 }

const notesOf = (world, id) =>
  globSync(join(world.home, 'dsh-autoresume', 'sessions', '*.json')).filter((file) =>
    readFileSync(file, 'utf8').includes(id),
  )
const storedBytes = (world, id) =>
  globSync(join(world.home, 'sessions', '*', id, '*')).map((file) => [file, readFileSync(file).toString('base64')])

const REMOVALS = {
  'its file is deleted': (file) => rmSync(file),
  'its folder is deleted': (file) => rmSync(dirname(file), { recursive: true }),
  'the store is deleted': (_, world) => rmSync(join(world.home, 'sessions'), { recursive: true }),
  'it is moved away': (file, world) => renameSync(file, join(world.cwd, basename(file))),
}

const it = sharingHosts({ ownModels: true })

describe.concurrent('a log is not written to', () => {
  it.for(Object.keys(REMOVALS))(
    'once %s: the session is forgotten, and the host boots again',
    async (how, { world }) => {
      const host = await world.hostWith(LONG_COUNTDOWN, how === 'the store is deleted' ? how : '')
      const id = await failedSession(world, host)
      expect(notesOf(world, id)).toHaveLength(1)
      REMOVALS[how](world.logFile(id), world)
      await reconfigure(world, host, NO_COUNTDOWN)
      await decided(host, id, /state=unreadable reason=the log was deleted, moved or replaced/)
      await until('the note to go', () => notesOf(world, id).length === 0)
      await host.kill('SIGTERM')
      expect([storedBytes(world, id), world.model.turns().length]).toEqual([[], 1])
      await scanned(await world.boot())
    },
  )

  it.for(['an earlier copy', "another session's log"])('while %s stands in its place', async (what, { world }) => {
    const host = await world.hostWith(LONG_COUNTDOWN)
    const [id, other] = [await failedSession(world, host), await failedSession(world, host)]
    await host.command(other, '/autoresume cancel')
    const [file, standIn, whole] = [world.logFile(id), join(world.cwd, 'stand-in'), join(world.cwd, 'whole')]
    copyFileSync(what === 'an earlier copy' ? file : world.logFile(other), standIn)
    await host.command(id, '/autoresume')
    await until('the command on disk', () => world.rows(id, 'command/done').length)
    copyFileSync(file, whole)
    copyFileSync(standIn, file)
    await reconfigure(world, host, NO_COUNTDOWN)
    await restsAt(host, id, 'log-gone')
    expect(readFileSync(file).equals(readFileSync(standIn))).toBe(true)

    renameSync(whole, file)
    await endedAs(world, id, 'error', 'completed')
  })
})

it('own state forgets at boot a session whose log was deleted meanwhile, and no other', async ({ world }) => {
  const first = await world.hostWith(LONG_COUNTDOWN, 'SIGKILL')
  const [deleted, kept] = [await failedSession(world, first), await failedSession(world, first)]
  await first.kill()
  rmSync(dirname(world.logFile(deleted)), { recursive: true })
  await world.boot()
  await until('the note to go', () => notesOf(world, deleted).length === 0)
  expect(notesOf(world, kept)).toHaveLength(1)
})

describe.concurrent('work in a project whose folder is missing is held, and goes on when it is back', () => {
  it('during a countdown', async ({ world }) => {
    const host = await world.hostWith(LONG_COUNTDOWN)
    const id = await failedSession(world, host)
    renameSync(world.cwd, `${world.cwd}-away`)
    await reconfigure(world, host, NO_COUNTDOWN)
    await decided(host, id, /reason=the project folder is missing/)
    expect((await host.command(id, '/autoresume now')).text).toBe('Not continued: the project folder is missing.')
    expect([world.model.turns().length, existsSync(world.cwd)]).toEqual([1, false])
    renameSync(`${world.cwd}-away`, world.cwd)
    await endedAs(world, id, 'error', 'completed')
  })

  it('at a boot', async ({ world }) => {
    const id = await cutOff(world, await world.hostWith(LONG_COUNTDOWN, 'SIGKILL'))
    rmSync(world.cwd, { recursive: true })
    const before = storedBytes(world, id)
    await restsAt(await world.boot(), id, 'no-project')
    expect([storedBytes(world, id), existsSync(world.cwd)]).toEqual([before, false])
    mkdirSync(world.cwd)
    await endedAs(world, id, 'interrupted', 'completed')
  })
})
