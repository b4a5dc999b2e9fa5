// Many sessions at once: which of them killed the host, and a provider that takes only a few at a time.
import { describe, expect, it } from 'vitest'
import { HOUR, MID_STREAM, MINUTE, testWorld } from './test-world.ts'

const LONG_JOB = Array(40).fill('tool')
const isRunning = (world, id) => world.slots[0].agents.get(id)?.status === 'running'

async function until(world, check) {
  for (let waited = 0; !check(); waited += 20) {
    if (waited > HOUR) throw new Error(`Never: ${check}`)
    await world.run(20)
  }
}

describe.each([0, 3, 4])('sessions that were running at a kill, in format %i', (format) => {
  /** Each has had a continue that was killed before any output. */
  async function suspects(ids, config = {}) {
    const world = await testWorld({ format, config })
    for (const id of ids) await world.type(id, LONG_JOB)
    await world.run(MID_STREAM)
    world.requestMs = Object.fromEntries(ids.map((id) => [id, 5000]))
    await world.reboot()
    await world.run(2000)
    await world.reboot()
    return world
  }

  /** `bad` never has output, and `ok` works on. Each has had one continue. */
  async function pair(prepare?) {
    const world = await testWorld({ format })
    for (const id of ['ok', 'bad']) await world.type(id, LONG_JOB)
    await world.run(MID_STREAM)
    world.requestMs = { bad: HOUR }
    await world.reboot(prepare)
    return world
  }

  /** Kills the host whenever a continue of that session has run for `afterMs`. Gives the number of kills. */
  async function letKill(world, guilty, forMs, { afterMs = 1000, prepare = undefined } = {}) {
    let kills = 0
    for (let waited = 0; waited < forMs; waited += 100) {
      await world.run(100)
      if (!isRunning(world, guilty)) continue
      await world.run(afterMs)
      await world.reboot(prepare)
      kills++
    }
    return kills
  }

  it('go on one at a time, each once the one before has output', async () => {
    const ids = ['a', 'b', 'c']
    const world = await suspects(ids)
    const started = []
    for (let look = 0; look < 3; look++) {
      await world.run(look === 0 ? 2500 : 5000)
      started.push(ids.filter((id) => isRunning(world, id)).length)
    }
    await world.run(10 * MINUTE)
    expect(started).toEqual([1, 2, 3])
    expect(ids.map((id) => world.endings(id).at(-1))).toEqual(['completed', 'completed', 'completed'])
  })

  it.each(['a', 'b'])('show that %s is guilty, and the other finishes', async (guilty) => {
    const innocent = guilty === 'a' ? 'b' : 'a'
    const world = await suspects(['a', 'b'])
    const kills = await letKill(world, guilty, 9 * MINUTE)
    expect(kills).toBeLessThanOrEqual(2)
    expect(world.endings(innocent).at(-1)).toBe('completed')
    expect(await letKill(world, guilty, 30 * MINUTE)).toBe(1)
    expect(await world.status(guilty)).toMatchObject({ action: 'none', standing: 'needs-you' })
  })

  it('do not take a job along that an open tab loads before the scan', async () => {
    const prepare = (process) => process.time.after(1900, () => process.load('ok'))
    const world = await pair(prepare)
    await letKill(world, 'bad', 15 * MINUTE, { prepare })
    expect(world.endings('ok').at(-1)).toBe('completed')
  })

  it('do not take a job along when the kill takes longer than a first trial', async () => {
    const world = await pair()
    await letKill(world, 'bad', 15 * MINUTE, { afterMs: 40_000 })
    expect(world.endings('ok').at(-1)).toBe('completed')
  })

  it('are no excuse for the last try of a job that has killed the host alone', async () => {
    const world = await pair()
    await world.stop('ok')
    await world.run(1000)
    await world.reboot()
    await world.run(MINUTE)
    await world.type('other', Array(400).fill('tool'))
    expect(await letKill(world, 'bad', 15 * MINUTE)).toBe(1)
  })

  it('go one at a time also when the flush after a continue fails', async () => {
    const world = await suspects(['a', 'b'])
    world.slots[0].faults.flush = 1
    await until(world, () => isRunning(world, 'a') || isRunning(world, 'b'))
    await world.run(2000)
    expect(world.journal.join()).toContain('injected flush fault')
    expect(['a', 'b'].filter((id) => isRunning(world, id))).toHaveLength(1)
  })

  it('wait only half a minute for a suspect whose provider is slow', async () => {
    const world = await suspects(['a', 'b'])
    world.requestMs = { a: 5 * MINUTE, b: 5 * MINUTE }
    await until(world, () => isRunning(world, 'a') || isRunning(world, 'b'))
    const waiting = isRunning(world, 'a') ? 'b' : 'a'
    expect((await world.status(waiting)).dueAt - world.time.now()).toBeGreaterThan(29_000)
    await world.run(31_000)
    expect([isRunning(world, 'a'), isRunning(world, 'b')]).toEqual([true, true])
  })

  it('are excused only twice in a row, though the kills come too slowly for a restart loop', async () => {
    const world = await pair()
    for (let kill = 0; kill < 4; kill++) {
      await world.type(`by-hand-${kill}`, Array(400).fill('tool'))
      await world.run(6 * MINUTE)
      await world.reboot()
    }
    expect([(await world.status('bad')).code, world.notices('bad').length]).toEqual(['silent-kill', 3])
  })

  it('are no excuse once they have finished', async () => {
    const world = await testWorld({ format })
    await world.type('a', [])
    await world.type('b', [])
    await world.run(MID_STREAM)
    world.requestMs = { a: HOUR }
    await world.reboot()
    await world.run(MINUTE)
    await world.reboot()
    await world.run(MINUTE)
    expect([(await world.status('a')).code, world.notices('a').length]).toEqual(['silent-kill', 1])
  })
})

describe('a provider that comes back and takes five requests at a time', () => {
  async function backlog(sessions, steps, places = 5) {
    const world = await testWorld()
    const ids = Array.from({ length: sessions }, (_, index) => `s${index}`)
    world.streamMs = 4000
    world.provider.fallIll('outage', HOUR)
    for (const id of ids) await world.type(id, steps)
    await world.run(5 * MINUTE)
    world.provider.getWell()
    world.provider.places = places
    await until(world, () => world.provider.probes.at(-1).answered)
    const unfinished = () => ids.filter((id) => world.endings(id).at(-1) !== 'completed')
    return { world, unfinished }
  }

  it('gets 80 sessions as its places come free', async () => {
    const { world, unfinished } = await backlog(80, [])
    await world.run(1.5 * (80 / 5) * 4000)
    expect(unfinished()).toEqual([])
    expect(world.provider.turnedAway).toBeLessThan(20)
    expect(world.journal.join('\n')).toMatch(/p\/m is rate limiting; sessions go on \d at a time/)
  })

  it('finishes jobs of many steps too', async () => {
    const { world, unfinished } = await backlog(20, ['tool', 'tool', 'tool', 'tool'])
    await world.run(10 * MINUTE)
    expect(unfinished()).toEqual([])
  })

  it('gets the rest within minutes once it takes more, though no job has finished', async () => {
    const { world, unfinished } = await backlog(30, [])
    world.streamMs = HOUR
    await world.run(20_000)
    world.provider.places = Infinity
    await world.run(5 * MINUTE)
    expect(unfinished().filter((id) => !isRunning(world, id))).toEqual([])
  })

  it('is asked only three more times by a session that never finds a place', async () => {
    const { world } = await backlog(1, [], 0)
    world.streamMs = 1000
    // A neighbour is served all along.
    const { provider } = world
    const request = provider.request.bind(provider)
    provider.request = (agent) => (agent.id === 'neighbour' ? undefined : request(agent))
    world.send(await world.open('neighbour'), Array(400).fill('tool'))
    await world.run(9 * MINUTE)
    expect(world.notices('s0').length).toBe(2 + 1 + 3)
  })
})

it('a request that the host retries without end does not keep a waiting session from its provider', async () => {
  const world = await testWorld()
  world.provider.fallIll('outage', HOUR)
  await world.type('waiting', [])
  await world.run(2 * MINUTE)
  world.requestMs = { served: HOUR, retried: HOUR }
  for (const id of ['served', 'retried']) await world.type(id)
  await world.run(500)
  world.provider.getWell()
  const failure = { code: 'RATE_LIMIT', status: 429, message: 'Too Many Requests' }
  for (let retry = 0; retry < 30; retry++) {
    world.slots[0].agents.get('retried').log.append('llm/retry', { failure })
    await world.run(4000)
  }
  expect(world.journal.join('\n')).toContain('sessions go on 1 at a time')
  expect(world.endings('waiting').at(-1)).toBe('completed')
})

it('a provider that refused everyone with a 429 gets them all as soon as it is back', async () => {
  const world = await testWorld()
  const ids = Array.from({ length: 20 }, (_, index) => `s${index}`)
  world.provider.fallIll('rate-limit', HOUR)
  for (const id of ids) await world.type(id, LONG_JOB)
  await world.run(2 * MINUTE)
  world.provider.getWell()
  await world.run(90_000)
  expect(ids.filter((id) => !isRunning(world, id))).toEqual([])
})
