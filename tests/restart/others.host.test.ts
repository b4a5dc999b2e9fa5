import { globSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { dshPlugin } from '../support/install-plugin.ts'
import { fail, hang, say } from '../support/model.ts'
import { cutOffSession, decided, endedAs, restsAt, runsAnotherTask, scanned, startStreaming } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'
import { until } from '../support/world.ts'

describe('other processes', () => {
  it("a second host leaves the first one's sessions alone, running or idle, until the first has died and stayed away", async () => {
    const world = await testWorld({ config: { retryDelayMs: 600_000, pollIntervalMs: 200 } })
    const first = await world.boot()
    const running = await startStreaming(world, first)
    world.model.script = () => fail(503, 'Down')
    const idle = await first.startTask()
    await endedAs(world, idle, 'error')
    world.model.script = () => say('Done.')
    // The first host writes a title in its own time, also after the turn has ended.
    for (const id of [running, idle]) await until('the title', () => JSON.stringify(world.rows(id)).includes('A title'))
    const before = [running, idle].map((id) => world.rows(id))

    const second = await world.boot()
    for (const id of [running, idle]) await decided(second, id, /another DSH process has the session loaded/)
    // Only a later poll of the second host can find this one.
    const sentinel = await startStreaming(world, first)
    world.model.script = () => say('Done.')
    await decided(second, sentinel, /another DSH process has the session loaded/)
    for (const id of [running, idle]) await restsAt(second, id, 'loaded-elsewhere')
    expect([running, idle].map((id) => world.rows(id))).toEqual(before)
    await first.kill()
    await endedAs(world, running, 'interrupted', 'completed')
    expect(world.notices(running)).toHaveLength(1)
  })

  it('two hosts that boot together resume each session once between them', async () => {
    const world = await testWorld({ config: { resumeSpacingMs: 0 } })
    const first = await world.boot()
    const ids = []
    for (let count = 0; count < 6; count++) ids.push(await startStreaming(world, first))
    await first.kill()
    world.model.script = () => say('Done.')
    const hosts = await Promise.all([world.boot(), world.boot()])
    for (const host of hosts) await scanned(host)
    for (const id of ids) await endedAs(world, id, 'interrupted', 'completed')
    for (const host of hosts) for (const id of ids) await restsAt(host, id, 'completed')
    expect(ids.map((id) => world.model.turns(id).length)).toEqual(Array(6).fill(2))
  })

  it('a headless run ended with Ctrl-C stays ended, with and without the plugin in that profile', async () => {
    const world = await testWorld({ script: () => hang('Working') })
    for (const runs of [1, 2]) {
      if (runs === 2) dshPlugin(world.home, ['add', process.env.AUTORESUME_TARBALL], 'headless')
      const run = world.spawn({ args: ['--profile', 'headless', 'Do the long task.'] })
      await until('the turn', () => world.model.turns().length === runs)
      expect(await run.kill('SIGINT')).toBe(130)
    }

    const host = await world.boot()
    for (const { sessionId } of world.model.turns()) {
      await decided(host, sessionId, /driven from outside this profile|state=settled/)
      await restsAt(host, sessionId, 'other-profile')
    }
    expect(world.model.turns()).toHaveLength(2)
  })
})

describe('a session that the person has moved on from', () => {
  it('is left alone when they worked in its fork, or started afresh before the first run', async () => {
    const world = await testWorld()
    world.patch([{ id: 'dsh-autoresume', disabled: true }])
    const first = await world.boot()
    world.model.script = () => fail(503, 'Down')
    const failed = await first.startTask()
    await endedAs(world, failed, 'error')
    const forked = await startStreaming(world, first)
    await first.kill()
    const second = await world.boot()
    await second.open(forked)
    const { sessionId: fork } = await second.call('session.fork', { sessionId: forked })
    world.model.script = () => say('Done.')
    await second.prompt(fork, 'Go on here.')
    await endedAs(world, fork, 'interrupted', 'completed')
    await second.kill()

    world.configure({ retryDelayMs: 0 })
    const host = await world.boot()
    for (const id of [failed, forked]) await decided(host, id, /the person has moved on/)
    for (const id of [failed, forked]) await restsAt(host, id, 'moved-on')
    expect(world.model.turns()).toHaveLength(3)
  })
})

describe('own state', () => {
  it("sets a damaged file aside, leaves a newer release's as it is, and resumes", async () => {
    const world = await testWorld()
    const id = await cutOffSession(world)
    const [note] = globSync(join(world.home, 'dsh-autoresume', 'sessions', '*.json'))
    const install = join(world.home, 'dsh-autoresume', 'install.json')
    writeFileSync(note, '{"version":1,"sess')
    writeFileSync(install, '{"version":2}')
    const host = await world.boot()
    await endedAs(world, id, 'interrupted', 'completed')
    expect(host.journal().filter((line) => line.includes('own state'))).toEqual([
      expect.stringContaining('from a newer release'),
      expect.stringContaining('is damaged; it was set aside'),
    ])
    expect([install, `${note}.damaged`].map((file) => readFileSync(file, 'utf8'))).toEqual([
      '{"version":2}',
      '{"version":1,"sess',
    ])
  })

  it('says once that it cannot be written, withholds a wake and a restart, and resumes once it can be', async () => {
    const world = await testWorld()
    const id = await cutOffSession(world)
    // Permissions do not stop root, but a file where the folder should be stops everyone.
    rmSync(join(world.home, 'dsh-autoresume'), { recursive: true })
    writeFileSync(join(world.home, 'dsh-autoresume'), '')
    const host = await world.boot()
    await restsAt(host, id, 'own-state')
    expect(await host.command(await host.createSession(), '/restart')).toMatchObject({
      kind: 'error',
      text: expect.stringContaining('not be saved'),
    })
    await runsAnotherTask(world, host)
    expect(host.alive()).toBe(true)
    expect(world.model.turns(id)).toHaveLength(1)
    rmSync(join(world.home, 'dsh-autoresume'))
    await endedAs(world, id, 'interrupted', 'completed')
    expect(host.journal().filter((line) => line.includes('own state'))).toEqual([
      expect.stringContaining('cannot be written'),
      expect.stringContaining(`${id} state=interrupted reason=own state cannot be read or saved`),
    ])
  })
})
