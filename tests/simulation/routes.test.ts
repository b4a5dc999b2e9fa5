// Waits that a probe, a key, a pick or a grace brings to an end.
import { describe, expect, it } from 'vitest'
import { SPARE } from './provider.ts'
import { HOUR, MINUTE, testWorld } from './test-world.ts'
import { admitted, goalOf, isPersons } from './transcript.ts'

async function failing(ailment, forMs, options = {}) {
  const world = await testWorld(options)
  world.provider.fallIll(ailment, forMs)
  await world.type('a', [])
  return world
}
const outcome = async (world) => [world.notices('a').length, (await world.status('a')).code]
const gapsOf = ({ provider: { probes } }) =>
  probes.slice(1).map(({ elapsed }, index) => Math.round((elapsed - probes[index].elapsed) / 1000))

describe('a bad key', () => {
  it('is probed every five minutes and at each boot, gets no continue, and is given up at maxWaitMs', async () => {
    const world = await failing('bad-key', 9 * HOUR, { config: { maxWaitMs: 20 * MINUTE } })
    await world.run(11 * MINUTE)
    await world.reboot()
    await world.run(10 * HOUR)
    expect([gapsOf(world), await outcome(world)]).toEqual([
      [300, 300, 62, 300],
      [0, 'waited-out'],
    ])
  })

  it.each(['credentials/updated', 'credentials/record-updated', 'settings/document-updated'])(
    'is probed once after a burst of %s, and goes on only if it works',
    async (event) => {
      const world = await failing('bad-key', 100_000)
      for (const expected of [
        [0, 'credential'],
        [1, 'completed'],
      ]) {
        await world.run(MINUTE)
        for (let count = 0; count < 5; count++) world.slots[0].emit(event)
        await world.run(5000)
        expect(await outcome(world)).toEqual(expected)
      }
      expect(world.provider.probes).toHaveLength(3)
    },
  )

  it('that is refused with a 400 is not taken for a refusal of the probe alone', async () => {
    const world = await failing('bad-key', HOUR)
    const refusal = { code: 'INVALID_REQUEST', status: 400, message: 'API key not valid. Please pass a valid API key.' }
    const whileIll = world.provider.probeFailure.bind(world.provider)
    world.provider.probeFailure = () => whileIll() && refusal
    await world.run(2 * HOUR)
    expect(await outcome(world)).toEqual([1, 'completed'])
  })

  it.each([
    [MINUTE, 'completed'],
    [9 * HOUR, 'permanent'],
  ])('that no probe saw before a restart gets one try, when it is bad for %i ms', async (forMs, code) => {
    const world = await failing('bad-key', forMs, { config: { liveWatch: false } })
    world.provider.probeFailure = () => undefined
    for (let boots = 0; boots < 3; boots++) await world.run(2 * MINUTE).then(() => world.reboot())
    await world.run(MINUTE)
    expect(await outcome(world)).toEqual([1, code])
  })

  it('that passes probes earns nothing, also after a restart', async () => {
    const world = await failing('bad-key', HOUR)
    world.provider.probeFailure = () => undefined
    await world.run(HOUR)
    await world.reboot()
    await world.run(HOUR)
    expect([world.provider.probes.length, await outcome(world)]).toEqual([1, [0, 'permanent']])
  })
})

it('a failure that no rule knows gets one try once a probe has answered, and three slow ones', async () => {
  const world = await failing('strange-work', 90 * HOUR)
  await world.run(MINUTE)
  await world.reboot()
  await world.run(MINUTE)
  expect(await world.status('a')).toMatchObject({ standing: 'needs-you', code: 'unrecognised', action: 'continue' })
  await world.run(20 * HOUR)
  expect(await outcome(world)).toEqual([4, 'permanent'])

  const down = await failing('strange', HOUR)
  await down.run(2 * HOUR)
  expect(down.endings('a')).toEqual(['error', 'error', 'completed'])
})

it('an answer from before a stop does not stand in for a probe, once a clock that was set back has passed it', async () => {
  const world = await failing('strange-work', 9 * HOUR)
  await world.run(2 * MINUTE)
  world.provider.getWell()
  world.provider.fallIll('bad-key', 3 * HOUR)
  world.missingUntil.set('/projects/a', world.time.elapsed + 2 * HOUR)
  await world.type('a', [])
  world.time.jump(-HOUR)
  await world.run(4 * HOUR)
  expect(world.endings('a').at(-1)).toBe('completed')
})

it.each(['bad-key', 'strange', 'early-quota', 'outage'])(
  'probeIntervalMs: 0 sends no probe after %s',
  async (ailment) => {
    const world = await failing(ailment, HOUR, { config: { probeIntervalMs: 0 } })
    await world.run(2 * HOUR)
    expect(world.provider.probes).toEqual([])
  },
)

it('a probeIntervalMs over the longest gap is respected', async () => {
  const world = await failing('outage', 30 * MINUTE, { config: { probeIntervalMs: 7 * MINUTE } })
  await world.run(HOUR)
  expect(gapsOf(world)).toEqual(Array(5).fill(420))
})

describe('a stated wait', () => {
  it('that is long ends at the first probe after an early reset', async () => {
    const world = await failing('early-quota', 20 * MINUTE)
    await world.run(32 * MINUTE)
    expect(gapsOf(world).map((gap) => Math.round(gap / 15))).toEqual([1, 2, 4, 8, 16, 32, 64])
    expect(world.endings('a')).toEqual(['error', 'completed'])
  })

  it('that is long is kept when the route never refused a probe', async () => {
    const world = await failing('large-quota', 3 * HOUR)
    await world.run(3 * HOUR - MINUTE)
    expect([world.provider.probes.length, await outcome(world)]).toEqual([1, [0, 'quota-window']])
    await world.run(2 * MINUTE)
    expect(await outcome(world)).toEqual([1, 'completed'])
  })

  it('on a route that serves another session costs two early continues, and one at the reset', async () => {
    const world = await failing('quota', 3 * HOUR)
    const request = world.provider.request.bind(world.provider)
    world.provider.request = (agent) => (agent.id === 'a' ? request(agent) : undefined)
    await world.type('b', Array(200).fill('tool'))
    await world.run(4 * HOUR)
    expect(await outcome(world)).toEqual([3, 'completed'])
  })

  it('that is short is kept in full, with no probe', async () => {
    const world = await failing('quota', 9 * MINUTE)
    await world.run(HOUR)
    expect([world.provider.probes.length, await outcome(world)]).toEqual([0, [1, 'completed']])
  })

  it("is ended by another session's step, though a probe that was under way is then refused", async () => {
    const world = await failing('quota', 3 * HOUR)
    await world.run(MINUTE)
    const [{ env }] = world.slots
    const refusal = world.provider.probeFailure()
    const { promise: answered, resolve } = Promise.withResolvers()
    world.provider.probe = async function* () {
      await answered
      yield { type: 'finish', reason: { kind: 'error', failure: refusal } }
    }
    world.slots[0].emit('settings/updated')
    world.provider.getWell()
    await world.type('b', [])
    // The probe is refused while the waiting session is being looked at.
    env.host.hasFolder = async (path) => path !== '/projects/a' || (resolve(), await world.time.sleep(1000), true)
    await world.run(10_000)
    expect(world.endings('a')).toEqual(['error', 'completed'])
  })

  it('is not ended by a step that was under way as the limit struck', async () => {
    const world = await testWorld()
    await world.type('b', [])
    await world.run(400)
    world.provider.fallIll('quota', HOUR)
    await world.type('a', [])
    await world.run(MINUTE)
    expect([world.endings('b'), await outcome(world)]).toEqual([['completed'], [0, 'quota-window']])
  })
})

describe.each([0, 4])('in format %i, a pick of another model', (format) => {
  it.each(['quota', 'outage', 'bad-key'])('ends the wait after %s', async (ailment) => {
    const world = await failing(ailment, 9 * HOUR, { format })
    await world.run(MINUTE)
    await world.pick('a', SPARE)
    await world.run(5000)
    expect(world.endings('a').at(-1)).toBe('completed')
  })

  it('ends the wait for a summary, and the work goes on there', async () => {
    const world = await testWorld({ format })
    world.provider.tooLong.set('a', 1)
    world.provider.badSummaries.times = Infinity
    await world.type('a', [])
    await world.run(MINUTE)
    world.provider.tooLong.clear()
    await world.pick('a', SPARE)
    await world.run(5000)
    expect(world.endings('a')).toEqual(['error', 'completed'])
  })

  it('ends a wait that has lasted longer than scanWindowMs', async () => {
    const world = await failing('quota', 9 * HOUR, { format, config: { scanWindowMs: HOUR } })
    await world.run(2 * HOUR)
    await world.pick('a', SPARE)
    await world.run(5000)
    expect(world.endings('a')).toEqual(['error', 'completed'])
  })

  it('starts nothing once maxWaitMs is over', async () => {
    const world = await failing('bad-key', 9 * HOUR, { format, config: { maxWaitMs: HOUR } })
    await world.run(2 * HOUR)
    await world.pick('a', SPARE)
    await world.run(HOUR)
    expect(world.endings('a')).toEqual(['error'])
  })
})

it('a goal spends one further round on a dead network, and goes on when it is back', async () => {
  const world = await testWorld()
  world.provider.fallIll('outage', 3 * HOUR)
  await world.setGoal('a', 4, [])
  await world.run(3 * HOUR - MINUTE)
  expect(goalOf(world.rows('a')).rounds).toBe(2)
  await world.run(10 * MINUTE)
  expect(world.endings('a')).toEqual([...Array(5).fill('error'), ...Array(3).fill('completed')])
})

describe('a follow-up that is queued behind a failure', () => {
  async function queued(config, forMs = 1000) {
    const world = await failing('outage', forMs, { config })
    return Object.assign(world, { followUp: await world.type('a', ['tool']) })
  }
  const heard = (world) => admitted(world.rows('a')).map((message) => (isPersons(message) ? 'person' : 'continue'))

  it.each(['nothing', 'a kill', 'an exit'])(
    'holds the job for queueGraceMs and then runs after it, through %s',
    async (end) => {
      const world = await queued({})
      await world.run(MINUTE)
      if (end === 'an exit') world.slots[0].exit()
      if (end !== 'nothing') await world.reboot()
      await world.run(3 * MINUTE)
      expect(await world.status('a')).toMatchObject({ state: 'pending-input', code: 'queue-grace', action: 'continue' })
      expect((await world.open('a')).inbox.nextTurn.map(({ id }) => id)).toEqual([world.followUp])
      await world.run(2 * MINUTE)
      expect(heard(world)).toEqual(['person', 'continue', 'person'])
    },
  )

  it('holds it once, however often the job fails again', async () => {
    const world = await queued({}, 5 * MINUTE + 5000)
    await world.run(6 * MINUTE)
    expect(heard(world)).toEqual(['person', 'continue', 'continue', 'person'])
  })

  it.each([
    [true, HOUR, ['person']],
    [false, MINUTE, ['person', 'continue', 'person']],
  ])('obeys skipWhenInputPending: %s', async (skipWhenInputPending, ms, expected) => {
    const world = await queued({ skipWhenInputPending })
    await world.run(ms)
    expect(heard(world)).toEqual(expected)
  })

  it.each(['cancel', 'off'])('stays queued after /autoresume %s', async (word) => {
    const world = await queued({})
    await world.run(MINUTE)
    await world.command('a', word)
    await world.run(HOUR)
    expect(heard(world)).toEqual(['person'])
  })
})

describe("a person's restart", () => {
  it('lets two busy goals start no round, and both finish', async () => {
    const world = await testWorld()
    await world.setGoal('a', 6, ['tool'])
    await world.run(1000)
    await world.setGoal('b', 6, ['tool', 'tool'])
    await world.run(100)
    world.slots[0].restart.request('a', {})
    await world.run(HOUR)
    expect([world.slots[0].alive, ['a', 'b'].map((id) => goalOf(world.rows(id)).rounds)]).toEqual([false, [1, 1]])
    await world.reboot()
    await world.run(HOUR)
    expect(['a', 'b'].map((id) => world.endings(id))).toEqual(Array(2).fill(Array(6).fill('completed')))
  })

  it.each([
    ['off', {}],
    ['cancel', {}],
    ['on', { bootGraceMs: MINUTE }],
  ])('holds no goal that might not be re-armed: /autoresume %s with %j', async (word, config) => {
    const world = await testWorld({ config })
    await world.setGoal('a', 3, [])
    await world.command('a', word)
    await world.type('b', Array(10).fill('tool'))
    world.slots[0].restart.request('a', {})
    await world.run(10_000)
    // A cancel is of one round, so the next is held.
    expect(goalOf(world.rows('a')).rounds).toBe(word === 'cancel' ? 2 : 3)
    world.slots[0].restart.cancel()
    await world.run(10_000)
    expect(goalOf(world.rows('a')).rounds).toBe(3)
  })

  it('is no crash loop, and excuses no crash that follows it', async () => {
    const world = await testWorld()
    await world.type('a', Array(100).fill('tool'))
    for (let restarts = 0; restarts < 5; restarts++) {
      await world.run(5000)
      world.slots[0].restart.request('a', { force: true })
      await world.run(1000)
      await world.reboot()
    }
    for (let kills = 0; kills < 5; kills++) await world.run(5000).then(() => world.reboot())
    expect(await outcome(world)).toEqual([8, 'restart-loop'])
  })
})
