// What runs beside a job's own turns: background commands, subagents, workflows, headless runs and reminders.
import { describe, expect, it } from 'vitest'
import { nameOf, ROUTE, SECOND } from './provider.ts'
import { createReminder } from './scheduler.ts'
import { HOUR, MINUTE, testWorld } from './test-world.ts'
import { admitted, goalOf, isReminder } from './transcript.ts'
import { checkEnd } from './verdict.ts'

const DAY = 24 * HOUR

async function judged(world, id = 'a') {
  const status = await world.status(id)
  checkEnd(world, id, status, world.time.now())
  await world.run(0)
  return status
}

const childrenOf = (world) => [...world.logs.keys()].filter((id) => id.startsWith('child'))
const childEndings = (world) => childrenOf(world).flatMap(world.endings)
const textsOf = (world) => world.notices('a').map(({ content }) => content[0].text)

describe.each([0, 3, 4])('in format %i', (format) => {
  const watched = (config?, more?) => testWorld({ format, phone: true, store: 'files', config, ...more })

  describe('a command that a restart lost', () => {
    async function serving(world, forMs = MINUTE) {
      await world.type('a', ['server'])
      await world.run(forMs)
    }

    it('is named once, however many restarts follow', async () => {
      const world = await watched()
      await serving(world)
      for (let boots = 0; boots < 3; boots++) await world.reboot().then(() => world.run(MINUTE))
      expect(textsOf(world)).toEqual([expect.stringContaining('"npm run dev" (bash-1)')])
      expect([(await judged(world)).ending, world.phone.events('a')]).toEqual(['finished', ['finished']])
    })

    it.each([
      ['the person has written since', (world) => world.type('a', [])],
      ['the person has cancelled', (world) => world.command('a', 'cancel')],
      ['its job has been quiet for a day', (world) => world.run(DAY)],
    ])('wakes nothing if %s', async (_, meanwhile) => {
      const world = await watched()
      await serving(world)
      await meanwhile(world)
      await world.run(2 * MINUTE)
      await world.reboot()
      await world.run(HOUR)
      expect([textsOf(world), (await judged(world)).standing === 'needs-you']).toEqual([[], false])
    })

    it('needs its owner once the host has been down for over a day', async () => {
      const world = await watched()
      await serving(world)
      await world.stayDown(25 * HOUR)
      await world.run(HOUR)
      expect([(await judged(world)).code, world.phone.events('a')]).toEqual(['too-old', ['needs-you']])
    })

    it('is not continued without end if each continue starts it again', async () => {
      const world = await watched()
      await world.type('a', Array(9).fill(['server', 'answer']).flat())
      for (let boots = 0; boots < 8; boots++) await world.run(20_000).then(() => world.reboot())
      expect([textsOf(world).length, (await world.status('a')).code]).toEqual([3, 'restart-loop'])
    })
  })

  it('a report is heard once, wherever the kill falls', async () => {
    for (let operations = 1; operations < 25; operations++) {
      const world = await watched()
      await world.type('a', ['delegate'])
      await world.run(9100)
      world.slots[0].fuse = operations
      await world.run(5000)
      await world.reboot()
      await world.run(MINUTE)
      expect((await judged(world)).ending).toBe('finished')
      const [child] = childrenOf(world)
      expect(admitted(world.rows('a')).filter(({ content }) => content[0].text.includes(child))).toHaveLength(1)
    }
  })

  describe('a workflow whose provider fails', () => {
    async function failing(ailment, forMs, config?) {
      const world = await watched(config)
      await world.type('a', ['workflow'])
      await world.run(3000)
      world.provider.fallIll(ailment, forMs)
      await world.run(10_000)
      return world
    }

    it.each([
      ['outage', 30 * MINUTE, MINUTE],
      ['rate-limit', MINUTE, MINUTE],
      ['quota', 9 * HOUR, 20_000],
      ['balance', 2 * HOUR, 6 * MINUTE],
    ])('goes on soon after %s of %i ms', async (ailment, forMs, withinMs) => {
      const world = await failing(ailment, forMs)
      const standing = ailment === 'balance' ? 'needs-you' : 'waiting'
      expect(await world.status('a')).toMatchObject({ code: 'subagents-held', standing, subagents: ['Help', 'Help'] })
      await world.run(forMs + withinMs)
      expect([childEndings(world), world.endings('a')]).toEqual([['completed', 'completed'], ['completed']])
      await world.run(MINUTE)
      expect([(await judged(world)).ending, world.phone.events('a').at(-1)]).toEqual(['finished', 'finished'])
    })

    it('waits for maxWaitMs once in all, and its owner hears of the wait once and of its end once', async () => {
      const world = await failing('outage', 9 * DAY)
      await world.run(DAY + 5 * MINUTE)
      await world.reboot()
      await world.run(2 * DAY)
      expect([(await world.status('a')).code, world.phone.events('a')]).toEqual([
        'waited-out',
        ['waiting', 'needs-you'],
      ])
      // For each agent its first request, the one that failed, and two quick and nine slow tries. The parent made two.
      expect(world.provider.requests).toBeLessThanOrEqual(2 * 13 + 2)
    })

    it('is tried no more than maxResumesPerPrompt allows', async () => {
      const world = await failing('drops', DAY, { maxResumesPerPrompt: 3 })
      await world.run(HOUR)
      expect(childEndings(world)).toEqual(['error', 'error'])
    })

    it.each(['cancel', 'off'])('is let go at /autoresume %s', async (word) => {
      const world = await failing('outage', HOUR)
      await world.command('a', word)
      await world.run(100)
      expect(childEndings(world)).toEqual(['error', 'error'])
    })

    it('no longer shows as waiting once a try has been answered', async () => {
      const world = Object.assign(await failing('drops', 15_000), { toolMs: 50 * MINUTE })
      await world.run(40 * MINUTE)
      expect([(await world.status('a')).code, world.phone.messages]).toEqual(['running', []])
    })

    it('is not held for a bad key', async () => {
      expect(childEndings(await failing('bad-key', HOUR))).toEqual(['error', 'error'])
    })

    it('is tried at once at Continue', async () => {
      const world = await failing('large-quota', 9 * HOUR)
      world.provider.getWell()
      await world.command('a', 'now')
      await world.run(MINUTE)
      expect(childEndings(world)).toEqual(['completed', 'completed'])
    })

    it('keeps its wait through a config reload, and holds up no restart', async () => {
      const world = await failing('outage', HOUR)
      await world.run(MINUTE)
      const { requests } = world.provider
      world.reconfigure({ queueGraceMs: MINUTE })
      await world.run(MINUTE)
      expect([(await world.status('a')).code, world.provider.requests]).toEqual(['subagents-held', requests])
      world.slots[0].restart.request('a', {})
      await world.run(1000)
      expect(world.slots[0].askedToExit).toBe(true)
    })

    it('moves to a fallback, where a try can change its model', async () => {
      const world = await failing('quota', 9 * HOUR, { fallback: { models: [nameOf(SECOND)] } })
      await world.run(MINUTE)
      const { code, fallback } = await world.status('a')
      expect([code, fallback?.ownModel]).toEqual(
        format < 4 ? ['completed', nameOf(ROUTE)] : ['subagents-held', undefined],
      )
    })
  })

  it("a goal's round outlasts an outage under its workflow", async () => {
    const world = await watched()
    await world.setGoal('a', 5, ['workflow', 'complete'])
    await world.run(3000)
    world.provider.fallIll('outage', 10 * MINUTE)
    await world.run(HOUR)
    expect([goalOf(world.rows('a')).phase, textsOf(world)]).toEqual(['complete', []])
    expect(new Set(childEndings(world))).toEqual(new Set(['completed']))
  })

  describe('a headless run', () => {
    async function run(prepare, config?) {
      const world = await watched(config, { headless: true })
      prepare(world.provider)
      await world.type('a', ['tool'])
      return { world, process: world.slots[0] }
    }

    it.each([
      ['an outage', (provider) => provider.fallIll('outage', 20 * MINUTE)],
      ['a rate limit', (provider) => provider.fallIll('rate-limit', MINUTE)],
      ['a truncated answer', (provider) => (provider.shortfalls = { kind: 'truncated', times: 2 })],
      ['a missing answer', (provider) => (provider.shortfalls = { kind: 'reasoning', times: 1 })],
    ])('outlasts %s', async (_, prepare) => {
      const { world, process } = await run(prepare)
      await world.run(25 * MINUTE)
      expect([process.exitCode, world.phone.events('a')]).toEqual([0, ['finished']])
    })

    it('exits after headless.maxWaitMs, and no later run revives it', async () => {
      const { world, process } = await run((provider) => provider.fallIll('outage', HOUR))
      await world.run(29 * MINUTE)
      expect(process.alive).toBe(true)
      await world.run(2 * MINUTE)
      expect([process.exitCode, world.phone.events('a')]).toEqual([1, ['needs-you']])
      expect([world.provider.requests, world.provider.probes.length < 40]).toEqual([4, true])
      world.provider.getWell()
      await world.reboot()
      await world.open('a')
      await world.run(HOUR)
      expect(world.provider.requests).toBe(4)
    })

    it('is not revived by a later run that loads it after a kill', async () => {
      const { world } = await run(() => {})
      await world.run(1000)
      await world.reboot()
      await world.open('a')
      await world.run(HOUR)
      expect(textsOf(world)).toEqual([])
    })

    it('outlasts a config reload', async () => {
      const { world, process } = await run((provider) => provider.fallIll('outage', 10 * MINUTE))
      await world.run(3 * MINUTE)
      world.reconfigure({ queueGraceMs: MINUTE })
      await world.run(10 * MINUTE)
      expect([process.exitCode, world.phone.events('a')]).toEqual([0, ['finished']])
    })

    it('does not wait for a key', async () => {
      const { world, process } = await run((provider) => provider.fallIll('bad-key', HOUR))
      await world.run(5000)
      expect([process.exitCode, world.phone.events('a')]).toEqual([1, ['needs-you']])
    })
  })
})

describe('a reminder', () => {
  const sent = (world) => admitted(world.rows('a')).filter(isReminder).length

  async function scheduled(afterMs, options?, format = 0) {
    const world = await testWorld({ format, store: 'files' })
    await world.type('a', [])
    await world.run(MINUTE)
    createReminder(await world.open('a'), afterMs, options)
    await world.run(1000)
    return world
  }

  it('loads its session at its time, and not before', async () => {
    const world = await scheduled(40 * DAY)
    await world.reboot()
    await world.run(40 * DAY - MINUTE)
    expect(world.ownerOf('a')).toBeUndefined()
    await world.run(MINUTE)
    expect(sent(world)).toBe(1)
    await world.reboot()
    await world.run(DAY)
    expect([sent(world), world.ownerOf('a')]).toEqual([1, undefined])
  })

  it('that is due at a boot waits until the last job has been told as finished', async () => {
    const world = await testWorld({ store: 'files', phone: true })
    world.provider.fallIll('outage', 1000)
    await world.type('a', ['schedule'])
    while (world.endings('a').at(-1) !== 'completed') await world.run(500)
    await world.run(500)
    await world.stayDown(HOUR)
    await world.run(2 * MINUTE)
    expect([world.phone.about('a').map(({ event }) => event), sent(world)]).toEqual([['finished'], 1])
  })

  it('is left if it is over a day late, and one that repeats is sent at its next time', async () => {
    const [once, weekly] = [await scheduled(HOUR), await scheduled(7 * DAY, { repeats: true })]
    for (const world of [once, weekly]) await world.stayDown(9 * DAY).then(() => world.run(HOUR))
    expect([sent(once), sent(weekly)]).toEqual([0, 0])
    await weekly.run(5 * DAY)
    expect(sent(weekly)).toBe(1)
  })

  it('loads no session that is off, nor one whose scheduler needs no help', async () => {
    const [off, later] = [await scheduled(HOUR), await scheduled(HOUR, {}, 4)]
    await off.command('a', 'off')
    for (const world of [off, later]) await world.reboot().then(() => world.run(2 * HOUR))
    expect([off.ownerOf('a'), later.ownerOf('a')]).toEqual([undefined, undefined])
  })

  it('that crashes the host does not do so at each of its times', async () => {
    const world = await scheduled(HOUR, { repeats: true, steps: ['crash'] })
    await world.run(12 * HOUR)
    expect(world.crashes).toBeLessThanOrEqual(5)
  })
})
