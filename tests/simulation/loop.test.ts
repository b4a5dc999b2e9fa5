// The work queue and reconcile: what wakes a waiting session, what a look costs, and what is left behind.
import { describe, expect, it, vi } from 'vitest'
import { diagnoseFailure } from '../../src/core/failure/classify.ts'
import { plan } from '../../src/core/plan.ts'
import { createEnv } from '../../src/recovery/env.ts'
import { Recovery } from '../../src/recovery/recovery.ts'
import { drain } from '../../src/runtime/tasks.ts'
import { HOUR, MID_STREAM, MINUTE, testWorld } from './test-world.ts'
import { admitted, isPersons } from './transcript.ts'

vi.mock('../../src/core/failure/classify.ts', { spy: true })
vi.mock('../../src/core/plan.ts', { spy: true })

const STORES = ['host', 'files']
const sentAt = (world, id) =>
  world.rows(id).findLast(({ data }) => data.inserted?.some((message) => message.source.form))?.time

it('one failed turn costs one classification, and at most three plans up to the send', async () => {
  const world = await testWorld()
  world.provider.fallIll('outage', 1000)
  vi.clearAllMocks()
  await world.type('a')
  while (!sentAt(world, 'a')) await world.run(10)
  expect(diagnoseFailure).toHaveBeenCalledTimes(1)
  expect(plan.mock.calls.filter(([{ history }]) => history.turn).length).toBeLessThanOrEqual(3)
})

describe.each([
  ['top-up', 'balance'],
  ['slow-retry', 'large-only'],
])('a session that rests at %s goes on when its route has been down and is back', (code, ailment) => {
  async function resting() {
    const world = await testWorld({ config: { pollIntervalMs: 5000 } })
    const { provider } = world
    const { probeFailure } = provider
    provider.fallIll(ailment, HOUR)
    provider.probeFailure = () => undefined
    await world.type('a')
    await world.run(2 * MINUTE)
    expect(await world.status('a')).toMatchObject({ code })
    provider.probeFailure = probeFailure
    provider.fallIll('outage', 2 * MINUTE)
    return world
  }

  it.each([0, 1])('as the probes of a session in host %i show', async (slot) => {
    const world = await resting()
    world.boot(slot)
    await world.run(3000)
    world.logs.set('b', { header: { ...world.logs.get('a').header, id: 'b' }, rows: [] })
    world.send(world.slots[slot].load('b'))
    await world.run(5 * MINUTE)
    expect(['a', 'b'].map((id) => world.endings(id).at(-1))).toEqual(['completed', 'completed'])
  })
})

it.each(STORES)('a backlog in the %s store is woken two at a time, newest first', async (store) => {
  const world = await testWorld({ store })
  const ids = Array.from({ length: 30 }, (_, index) => `s${index}`)
  world.toolMs = HOUR
  for (const id of ids) await world.type(id)
  await world.run(MINUTE)
  const process = await world.reboot((next) => (next.wakes.ms = 2000))
  await world.run(10_000)
  expect((await world.status('s0')).reason).toContain('continuing at')
  await world.run(MINUTE)
  expect(process.wakes.most).toBe(2)
  expect(ids.toSorted((a, b) => sentAt(world, a) - sentAt(world, b))).toEqual(ids.toReversed())
})

describe.each(STORES)('a passing fault of the %s store is not final', (store) => {
  it.each([true, false])('at boot, with liveWatch %s', async (liveWatch) => {
    const world = await testWorld({ store, config: { liveWatch, pollIntervalMs: 5000 } })
    await world.type('a')
    await world.run(MID_STREAM)
    world.journal.length = 0
    await world.reboot((next) => (next.disk = { kind: 'unreadable', until: world.time.elapsed + 2200 }))
    await world.run(MINUTE)
    expect(world.endings('a')).toEqual(['interrupted', 'completed'])
    expect(world.journal.filter((line) => line.includes('scanned'))).toEqual([expect.stringContaining('scanned 1 ')])
  })

  it('and does not wait for a slow poll', async () => {
    const world = await testWorld({ store, config: { pollIntervalMs: HOUR } })
    await world.type('a')
    await world.run(MID_STREAM)
    await world.reboot((next) => (next.disk = { kind: 'unreadable', until: world.time.elapsed + 2200 }))
    await world.run(MINUTE)
    expect(world.endings('a')).toEqual(['interrupted', 'completed'])
  })
})

it('a log that we can read and the host refuses is unreadable, not due for ever', async () => {
  const world = await testWorld({ store: 'files' })
  await world.type('a')
  await world.run(MID_STREAM)
  const refusal = Object.assign(new Error('no'), { name: 'SessionFormatUnsupportedError' })
  const readFrom = vi.fn().mockRejectedValue(refusal)
  await world.reboot((next) => Object.assign(next.services.sessionPersistence, { readFrom }))
  await world.run(HOUR)
  expect(await world.status('a')).toMatchObject({ code: 'unreadable', action: 'none' })
  expect(readFrom).toHaveBeenCalledOnce()
})

describe('a clock that is set back an hour', () => {
  it.each(['before', 'after'])('%s the failure leaves a 3-second retry at 3 seconds', async (when) => {
    const world = await testWorld()
    for (const jumps of [false, true]) {
      if (jumps && when === 'before') world.time.jump(-HOUR)
      world.provider.fallIll('outage', 1000)
      await world.type('a', [])
      await world.run(1000)
      if (jumps && when === 'after') world.time.jump(-HOUR)
      await world.run(1500)
      expect(world.endings('a').at(-1)).toBe('error')
      await world.run(5000)
      expect(world.endings('a').at(-1)).toBe('completed')
    }
  })

  it('does not make the messages that an exit then drops look out of date', async () => {
    const world = await testWorld()
    const typed = [await world.type('a', []), await world.type('a', [])]
    await world.run(MID_STREAM)
    world.time.jump(-HOUR)
    world.slots[0].exit()
    await world.reboot()
    await world.run(MINUTE)
    expect(admitted(world.rows('a')).filter(isPersons)).toMatchObject(typed.map((id) => ({ id })))
  })

  it('does not hold up the probes, or pass an old answer off as news', async () => {
    const world = await testWorld()
    for (const jump of [0, -HOUR]) {
      world.time.jump(jump)
      world.provider.fallIll('outage', 2 * MINUTE)
      await world.type('a', [])
      await world.run(6 * MINUTE)
    }
    expect(world.endings('a')).toEqual(Array(2).fill(['error', 'error', 'error', 'completed']).flat())
  })
})

describe('a model that asked for a restart hears that it is done, if a kill came in its place', () => {
  it.each([
    ['after its turn', MINUTE],
    ['during its turn', MID_STREAM],
  ])('%s', async (_, untilKill) => {
    const world = await testWorld()
    await world.type('b', Array(100).fill('tool'))
    await world.type('a', [])
    world.slots[0].restart.request('a', { byTool: true })
    await world.run(untilKill)
    await world.reboot()
    await world.run(MINUTE)
    expect(world.notices('a').map(({ content }) => content[0].text)).toEqual([expect.stringContaining('has restarted')])
  })
})

it.each([0, 4])('a held session in a store without files (format %i) is not read while it is idle', async (format) => {
  const world = await testWorld({ format, config: { pollIntervalMs: 5000 } })
  await world.type('a', ['question'])
  const other = world.boot(1)
  await world.run(MINUTE)
  const { reads } = other
  await world.run(HOUR)
  expect([reads > 0, other.reads]).toEqual([true, reads])
})

describe('a status does not wait for ever', () => {
  async function unstarted() {
    const [process] = (await testWorld()).slots
    const { settings, host } = process.env
    const { disk } = process.world
    const parts = {
      settings,
      host,
      records: disk.records(process),
      marks: disk.marks(process),
      processes: { self: process },
    }
    return { process, recovery: new Recovery(createEnv(process.env, parts), () => {}) }
  }

  it('after a failed start', async () => {
    const { recovery } = await unstarted()
    const status = recovery.status('a')
    await expect(recovery.start(() => Promise.reject(new Error('no loader')))).rejects.toThrow('no loader')
    await expect(status).rejects.toThrow('recovery has not started: no loader')
  })

  it('after an unload that came before the start', async () => {
    const { process, recovery } = await unstarted()
    const status = recovery.status('a')
    process.lifetime.abort(new Error('unloading'))
    await expect(status).rejects.toThrow('recovery has not started: unloading')
  })
})

describe.each(STORES)('what is held in memory of a session in the %s store is dropped', (store) => {
  async function withStoredSessions() {
    const world = await testWorld({ store })
    const ids = ['a', 'b', 'c']
    for (const id of ids) await world.type(id, ['question'])
    await world.run(MINUTE)
    const { env } = await world.reboot()
    await world.run(MINUTE)
    expect(env.sessions.size).toBe(3)
    return { world, ids, memory: env.sessions }
  }

  it('when its log is gone', async () => {
    const { world, ids, memory } = await withStoredSessions()
    for (const id of ids) world.removeLog(id, 'folder')
    await world.status('never-existed')
    await world.run(HOUR)
    expect([memory.size, world.slots[0].store.known().size]).toEqual([0, 0])
  })

  it('when it is long past', async () => {
    const { world, memory } = await withStoredSessions()
    await world.run(60 * HOUR)
    expect(memory.size).toBe(0)
  })
})

it('disposal ends a wake and a probe that hang, and waits until they have ended', async () => {
  const world = await testWorld({ config: { maxResumeAttempts: 0 } })
  await world.type('a')
  await world.run(MID_STREAM)
  const process = await world.reboot((next) => (next.wakes.ms = HOUR))
  world.provider.fallIll('outage', HOUR)
  world.provider.probe = async function* () {
    yield await new Promise(() => {})
  }
  await world.type('b')
  await world.run(5000)
  expect([process.env.tasks.size, world.ownState('attempts').length]).toEqual([2, 1])
  process.lifetime.abort(new Error('unloading'))
  await drain(process.env)
  expect([process.env.tasks.size, world.ownState('attempts'), world.time.pluginTimers]).toEqual([0, [], 0])
})
