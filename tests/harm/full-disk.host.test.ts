// Own state on a real disk that takes no more.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { LARGE, nextTurn, OWN, quotaUsedUp, statusOf, twoProviders, withFallback } from '../fallback/two-providers.ts'
import { say, silence } from '../support/model.ts'
import { hasNamespaces, smallDisk } from '../support/namespaces.ts'
import { sharingHosts } from '../support/shared-world.ts'
import { endedAs, failedSession, restsAt, scanned } from '../support/steps.ts'
import { until } from '../support/world.ts'

const ownDisk = (world, onClose?) => smallDisk(join(world.home, 'dsh-autoresume'), world.cwd, onClose)

describe.skipIf(!hasNamespaces)('on a disk that takes no own state', () => {
  const it = sharingHosts({
    ownModels: true,
    prepare: async (world, onClose) => ({ disk: await ownDisk(world, onClose) }),
    bootOptions: ({ disk }) => disk,
  })

  it.for(['full', 'out of files', 'read-only'])(
    'a Stop outlasts a kill, when the disk is %s',
    async (fault, { world }) => {
      world.model.script = silence
      const first = await world.hostWith({ retryDelayMs: 600_000 }, fault)
      const id = await first.startTask()
      await until('the request', () => world.model.turns().length)
      world.model.script = () => say('Done.')
      await world.together('the fault', () => world.disk.become(fault))
      await first.stop(id)
      if (fault === 'read-only')
        await until('the log to have it', () => JSON.stringify(world.rows(id)).includes('-stop-'))
      await first.kill()
      await world.together('the mending', world.disk.mend)
      expect(world.endings(id)).toEqual([])

      const second = await world.boot()
      await restsAt(second, id, 'stopped')
      await second.open(id)
      await restsAt(second, id, 'stopped')
      expect(world.model.turns()).toHaveLength(1)
      await second.command(id, '/autoresume now')
      await endedAs(world, id, 'interrupted', 'completed')
      expect(JSON.stringify(world.model.turns())).not.toContain('A person stopped')
    },
  )

  it.for(['full', 'read-only'])(
    'a cancel from the panel outlasts a kill, when the disk is %s',
    async (fault, { world }) => {
      const first = await world.hostWith({ retryDelayMs: 600_000 }, fault)
      const id = await failedSession(world, first)
      await world.together('the fault', () => world.disk.become(fault))
      await first.call('autoresume/dismiss', { args: { sessionId: id } })
      await first.kill()
      await world.together('the mending', world.disk.mend)
      await world.configure({ retryDelayMs: 0 })
      await restsAt(await world.boot(), id, 'cancelled')
      expect(world.model.turns()).toHaveLength(1)
    },
  )
})

describe.skipIf(!hasNamespaces)('while own state cannot be written', () => {
  test('a job moves to its fallback, its owner is told, and it comes back after a kill', async () => {
    const world = await twoProviders()
    const told = join(world.folder, 'told.json')
    world.configure(withFallback(undefined, { notify: { to: [{ command: ['tee', told], events: ['switched'] }] } }))
    const disk = await ownDisk(world)
    const first = await world.boot(disk)
    await scanned(first)
    disk.become('full')
    world.down[OWN] = quotaUsedUp()
    const id = await first.startTask('The task.')
    await endedAs(world, id, 'error', 'completed')
    expect(world.modelsOf('The task.')).toEqual([OWN, LARGE])
    await expect.poll(() => JSON.parse(readFileSync(told, 'utf8')).text).toContain(LARGE)
    await first.kill()

    disk.mend()
    const second = await world.boot(disk)
    await expect
      .poll(async () => (await statusOf(second, id))?.fallback)
      .toMatchObject({ ownModel: `deepseek-official/${OWN}` })
    world.down = {}
    await second.open(id)
    await expect.poll(async () => (await statusOf(second, id)).fallback.back).toMatch(/message|next-request/)
    expect((await nextTurn(world, second, id)).body.model).toBe(OWN)
  })

  test('and the logs cannot be either, its owner is told that, and the job goes on once there is room', async () => {
    const world = await twoProviders()
    const told = join(world.folder, 'told.json')
    const notify = { afterMs: 0, to: [{ command: ['tee', told], events: ['needs-you'] }] }
    world.configure(withFallback(undefined, { notify }))
    const disk = await ownDisk(world)
    disk.cover(join(world.home, 'sessions'))
    const host = await world.boot(disk)
    const probe = Promise.withResolvers()
    world.down[OWN] = quotaUsedUp()
    world.model.probeScript = ({ body }) => world.down[body.model] ?? probe.promise
    const id = await host.startTask('The task.')
    await until('a probe of the fallback', () => world.model.probes().some(({ body }) => body.model === LARGE))
    disk.become('full')
    probe.resolve(say('.'))
    await expect.poll(() => JSON.parse(readFileSync(told, 'utf8')).text).toContain('Check the disk space')
    disk.mend()
    await restsAt(host, id, 'completed')
    expect(world.modelsOf('The task.')).toEqual([OWN, LARGE])
  })
})
