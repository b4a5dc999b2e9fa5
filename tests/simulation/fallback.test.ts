// Moving to another model and back: when, where, and that it comes to an end. Format 4 has the later hosts' seam.
import { describe, expect, it } from 'vitest'
import { nameOf, OVERFLOW, REFUSALS, ROUTE, SECOND, SPARE, THIRD } from './provider.ts'
import { HOUR, MINUTE, testWorld } from './test-world.ts'

const LONG_JOB = Array(400).fill('tool')

/** The models that a session's requests went to, each run of them once. */
const path = (world, id = 'a') =>
  world
    .rows(id)
    .flatMap(({ type, data }) => (type === 'request/header' ? data.header.config.model : []))
    .filter((model, index, all) => model !== all[index - 1])

const probesOf = (world, { model }) => world.provider.probes.filter((probe) => probe.model === model)

describe.each([0, 3, 4])('in format %i', (format) => {
  const withFallback = (routes = [SECOND], config = {}) =>
    testWorld({ format, config: { fallback: { models: routes.map(nameOf) }, ...config } })

  /** A job that has moved after a quota of nine hours. */
  async function moved(steps = ['tool'], routes?, config?) {
    const world = await withFallback(routes, config)
    world.provider.fallIll('quota', 9 * HOUR)
    await world.type('a', steps)
    await world.run(MINUTE)
    return world
  }

  async function pathAfterMessage(world) {
    await world.type('a', [])
    await world.run(MINUTE)
    return path(world)
  }

  it.each(['broken', 'forbidden'])(
    'work that its fallback refuses goes back to a model whose probes are %s',
    async (quirk) => {
      const world = await withFallback()
      world.provider.quirks.set(ROUTE.model, quirk)
      world.provider.fallIll('outage', 8 * MINUTE)
      await world.type('a', LONG_JOB)
      await world.run(8 * MINUTE)
      world.provider.fallIll('form', 48 * HOUR, SECOND)
      await world.run(2 * HOUR)
      expect([path(world), world.endings('a').at(-1)]).toEqual([['m', 'second', 'm'], 'completed'])
    },
  )

  describe('the work moves', () => {
    it('at once when the wait is known to be long, and is back after the reset', async () => {
      const world = await moved()
      expect([world.endings('a'), await pathAfterMessage(world)]).toEqual([
        ['error', 'completed'],
        ['m', 'second'],
      ])
      await world.run(9 * HOUR + 6 * MINUTE)
      expect(await pathAfterMessage(world)).toEqual(['m', 'second', 'm'])
      expect(world.ownState('sessions')[0].fallback).toBeUndefined()
    })

    it.each(['outage', 'rate-limit', 'balance', 'bad-key', 'strange'])(
      'after %s has lasted afterMs',
      async (ailment) => {
        const world = await withFallback()
        world.provider.fallIll(ailment, 5 * HOUR)
        await world.type('a')
        await world.run(2 * MINUTE - 1000)
        expect([path(world), probesOf(world, SECOND)]).toEqual([['m'], []])
        await world.run(30_000)
        expect([path(world), world.endings('a').at(-1)]).toEqual([['m', 'second'], 'completed'])
      },
    )

    it('not in a short outage, nor for a stop from before it was on', async () => {
      const world = await withFallback()
      world.provider.fallIll('outage', MINUTE)
      await world.type('a')
      await world.run(HOUR)
      expect([path(world), world.endings('a').at(-1)]).toEqual([['m'], 'completed'])

      const before = await moved(['tool'], [])
      before.settings = world.settings
      await before.reboot()
      await before.run(HOUR)
      expect(path(before)).toEqual(['m'])
    })

    it.each(['outage', 'bad-key'])('not at a boot that finds its own model back from %s', async (ailment) => {
      const world = await withFallback()
      world.provider.fallIll(ailment, 10 * MINUTE)
      await world.type('a')
      await world.run(MINUTE)
      world.slots[0].kill()
      await world.run(HOUR)
      world.provider.probeMs.set(ROUTE.model, 5000)
      await world.reboot()
      await world.run(MINUTE)
      expect([path(world), world.endings('a').at(-1)]).toEqual([['m'], 'completed'])
    })

    it('with liveWatch off, only at a boot', async () => {
      const world = await moved(['tool'], [SECOND], { liveWatch: false })
      expect([path(world), world.provider.probes]).toEqual([['m'], []])
      await world.reboot()
      await world.run(MINUTE)
      expect([path(world), world.endings('a').at(-1)]).toEqual([['m', 'second'], 'completed'])
      await world.run(10 * HOUR)
      expect(await pathAfterMessage(world)).toEqual(['m', 'second', 'm'])
    })

    it('with a goal, which spends one round on the model that failed', async () => {
      const world = await withFallback()
      world.provider.fallIll('quota', 9 * HOUR)
      await world.setGoal('a', 3)
      await world.run(HOUR)
      expect([path(world), world.endings('a')]).toEqual([
        ['m', 'second'],
        ['error', 'completed', 'completed'],
      ])
    })

    it('with a full disk too, and finds its way back after a kill', async () => {
      const world = await withFallback()
      world.provider.fallIll('quota', 9 * HOUR)
      await world.open('a')
      world.slots[0].disk = { kind: 'full', until: Infinity }
      await world.type('a')
      await world.run(MINUTE)
      expect([path(world), world.ownState('sessions')]).toEqual([['m', 'second'], []])
      await world.reboot()
      await world.open('a')
      expect((await world.status('a')).fallback).toMatchObject({
        model: 'q/second',
        ownModel: 'p/m',
        cause: 'quota-window',
      })
      await world.run(10 * HOUR)
      expect(await pathAfterMessage(world)).toEqual(['m', 'second', 'm'])
    })

    it('past a model that is too small', async () => {
      const world = await withFallback([SECOND, THIRD])
      world.provider.windows.set(SECOND.model, 500)
      world.slots[0].emit('settings/updated')
      world.provider.fallIll('quota', 9 * HOUR)
      expect([await pathAfterMessage(world), probesOf(world, SECOND)]).toEqual([['m', 'third'], []])
    })
  })

  describe('a session comes back', () => {
    it('in the middle of a job, with the reasoning effort that it had', async () => {
      const world = await withFallback()
      await world.pick('a', { ...ROUTE, reasoningEffort: 'max' })
      world.provider.fallIll('outage', 5 * MINUTE)
      await world.type('a', LONG_JOB)
      await world.run(3 * MINUTE)
      await world.reboot()
      await world.run(5 * MINUTE)
      const { config } = world.rows('a').findLast(({ type }) => type === 'request/header').data.header
      expect([path(world), config]).toEqual([['m', 'second', 'm'], { ...ROUTE, reasoningEffort: 'max' }])
    })

    it('at the stated reset, where probes were answered all along', async () => {
      const world = await withFallback()
      world.provider.fallIll('large-quota', 10 * MINUTE)
      await world.type('a', LONG_JOB)
      await world.run(9 * MINUTE)
      expect(path(world)).toEqual(['m', 'second'])
      await world.run(2 * MINUTE)
      expect(path(world)).toEqual(['m', 'second', 'm'])
    })

    it("only at the person's next message, where an answered probe proves nothing", async () => {
      const world = await withFallback()
      world.provider.fallIll('large-only', 10 * MINUTE)
      await world.type('a', LONG_JOB)
      await world.run(HOUR)
      expect([path(world), await pathAfterMessage(world)]).toEqual([
        ['m', 'second'],
        ['m', 'second', 'm'],
      ])
    })

    it('only while the conversation fits', async () => {
      const world = await moved()
      world.conversationTokens = 300_000
      await world.run(10 * HOUR)
      expect(await pathAfterMessage(world)).toEqual(['m', 'second'])
      expect((await world.status('a')).fallback).toMatchObject({ keptBy: expect.stringContaining('too small') })
      world.conversationTokens = 1000
      expect(await pathAfterMessage(world)).toEqual(['m', 'second', 'm'])
    })

    it('with its work, when the fallback has failed too', async () => {
      const world = await moved(LONG_JOB)
      world.provider.fallIll('quota', 20 * HOUR, SECOND)
      await world.run(10 * HOUR)
      expect([path(world), world.endings('a').at(-1)]).toEqual([['m', 'second', 'm'], 'completed'])
    })

    it("with its work, when the fallback has refused a request's form in the middle of the job", async () => {
      const world = await moved(LONG_JOB, [SECOND, THIRD])
      world.provider.fallIll('form', 20 * HOUR, SECOND)
      await world.run(10 * HOUR)
      expect([path(world), world.endings('a').at(-1)]).toEqual([['m', 'second', 'm'], 'completed'])
    })

    it('and its own model is probed no longer than maxWaitMs', async () => {
      const world = await withFallback()
      world.provider.fallIll('outage', 100 * HOUR)
      await world.type('a')
      await world.run(25 * HOUR)
      const probes = probesOf(world, ROUTE).length
      await world.run(25 * HOUR)
      expect([probesOf(world, ROUTE).length, (await world.status('a')).fallback.back]).toEqual([probes, 'message'])
    })

    it('after lying idle for longer than other notes are kept', async () => {
      const world = await moved()
      world.slots[0].kill()
      world.time.jump(40 * 24 * HOUR)
      world.provider.getWell()
      await world.reboot()
      await world.run(HOUR)
      expect(await pathAfterMessage(world)).toEqual(['m', 'second', 'm'])
    })

    it('after the clock has been set back', async () => {
      const world = await withFallback()
      world.provider.fallIll('outage', 10 * MINUTE)
      await world.type('a')
      await world.run(5 * MINUTE)
      world.referee.sawClockGoBack(-8 * HOUR)
      world.time.jump(-8 * HOUR)
      await world.run(HOUR)
      expect([(await world.status('a')).fallback?.back ?? 'next-request', probesOf(world, ROUTE).length < 20]).toEqual([
        'next-request',
        true,
      ])
    })

    it('with a message after maxWaitMs, though its reset is days away', async () => {
      const world = await withFallback()
      world.provider.fallIll('quota', 120 * HOUR)
      await world.type('a')
      await world.run(30 * HOUR)
      world.provider.getWell()
      expect([(await world.status('a')).fallback.back, await pathAfterMessage(world)]).toEqual([
        'message',
        ['m', 'second', 'm'],
      ])
    })

    it('though the conversation has outgrown it, when the fallback stays dead', async () => {
      const world = await moved(LONG_JOB)
      world.conversationTokens = 190_000
      world.provider.fallIll('balance', 100 * HOUR, SECOND)
      await world.run(10 * HOUR)
      expect([path(world), world.endings('a').at(-1)]).toEqual([['m', 'second', 'm'], 'completed'])
    })

    it('to a pick that a kill has kept from the log', async () => {
      const world = await moved(LONG_JOB)
      const agent = await world.open('a')
      agent.log.write()
      agent.pick(SPARE)
      await world.run(0)
      await world.reboot()
      await world.run(MINUTE)
      expect(path(world)).toEqual(['m', 'second', 'spare'])
    })

    it('not after a pick, which is its own model from then on', async () => {
      const world = await moved(LONG_JOB)
      await world.pick('a', SPARE)
      await world.run(10 * HOUR)
      expect(await pathAfterMessage(world)).toEqual(['m', 'second', 'spare'])
    })
  })

  describe.each(['quota', 'outage', 'large-only', 'drops'])('a job that would outlast %s on its own model', (home) => {
    const ailments = ['form', 'large-only', 'strange-work', 'balance', 'drops']
    const cases = ailments.flatMap((ailment) => [0, 4].map((minutes) => [ailment, minutes]))

    it.each(cases)('finishes though its fallbacks have %s from minute %i', async (ailment, minutes) => {
      const world = await withFallback([SECOND, THIRD])
      world.toolMs = 20_000
      world.provider.fallIll(home, home === 'quota' ? 9 * HOUR : 8 * MINUTE)
      await world.type('a', Array(20).fill('tool'))
      await world.run(minutes * MINUTE)
      for (const route of [SECOND, THIRD]) world.provider.fallIll(ailment, 100 * HOUR, route)
      await world.run(12 * HOUR)
      expect(world.endings('a').at(-1)).toBe('completed')
    })
  })

  describe('it comes to an end', () => {
    it('when two routes flap in turn', async () => {
      const world = await withFallback()
      world.toolMs = 20_000
      await world.type('a', LONG_JOB)
      for (let round = 0; round < 12; round++) {
        world.provider.fallIll('outage', 10 * MINUTE, round % 2 ? SECOND : ROUTE)
        await world.run(10 * MINUTE)
      }
      await world.run(3 * HOUR)
      expect(path(world)).toEqual(['m', ...Array(3).fill(['second', 'm']).flat()])
      expect(world.endings('a').at(-1)).toBe('completed')
    })

    it('on the fallback, when only its own model flaps', async () => {
      const world = await withFallback()
      world.toolMs = 20_000
      await world.type('a', LONG_JOB)
      for (let round = 0; round < 6; round++) {
        world.provider.fallIll('outage', 5 * MINUTE)
        await world.run(15 * MINUTE)
      }
      expect(path(world)).toEqual(Array(3).fill(['m', 'second']).flat())
    })

    it('when two fallbacks flap in turn', async () => {
      const world = await moved(LONG_JOB, [SECOND, THIRD], { maxResumesPerPrompt: 100 })
      world.toolMs = 20_000
      for (let round = 0; round < 12; round++) {
        world.provider.fallIll('outage', 10 * MINUTE, round % 2 ? THIRD : SECOND)
        await world.run(10 * MINUTE)
      }
      expect(path(world)).toEqual(['m', ...Array(4).fill(['second', 'third']).flat()])
    })

    it.each([
      ['large-only', 3, 'budget'],
      ['form', 1, 'work-refused'],
    ])('when every model answers probes and refuses the work (%s)', async (ailment, rounds, code) => {
      const world = await withFallback([SECOND, THIRD])
      world.provider.fallIll('large-only', 100 * HOUR)
      for (const route of [SECOND, THIRD]) world.provider.fallIll(ailment, 100 * HOUR, route)
      await world.type('a')
      await world.run(30 * HOUR)
      expect([path(world), (await world.status('a')).code]).toEqual([
        ['m', ...Array(rounds).fill(['second', 'third', 'm']).flat()],
        code,
      ])
    })

    it('and 50 sessions share their probes', async () => {
      const world = await withFallback()
      const ids = Array.from({ length: 50 }, (_, index) => `s${index}`)
      world.provider.fallIll('quota', 9 * HOUR)
      for (const id of ids) await world.type(id)
      await world.run(12 * HOUR)
      expect(ids.map((id) => [...path(world, id), world.endings(id).at(-1)])).toEqual(
        Array(50).fill(['m', 'second', 'completed']),
      )
      expect(probesOf(world, SECOND)).toHaveLength(1)
      // Every 55 s for an hour, and then every five.
      expect(probesOf(world, ROUTE).length).toBeLessThanOrEqual(65 + 8 * 12 + 5)
    })

    it('and a refusal on policy never reaches a second provider', async () => {
      const world = await withFallback([SECOND, THIRD])
      world.provider.fallIll('policy', HOUR)
      await world.type('a')
      await world.run(30 * HOUR)
      expect([path(world), world.provider.probes]).toEqual([['m'], []])

      world.provider.fallIll('quota', HOUR)
      world.provider.fallIll('policy', HOUR, SECOND)
      await world.type('b')
      await world.run(30 * HOUR)
      expect([path(world, 'b'), (await world.status('b')).code]).toEqual([['m', 'second'], 'permanent'])
    })

    it.each([
      ['is refused on policy', REFUSALS.policy.failure(), ['m']],
      ['overflows too', OVERFLOW, ['m', 'second']],
    ])('and a conversation whose summary %s moves only if it may', async (_, failure, models) => {
      const world = await withFallback()
      world.provider.windows.set(ROUTE.model, 8000)
      world.provider.tooLong.set('a', 1)
      world.provider.badSummaries = { times: 1, failure }
      await world.type('a')
      await world.run(30 * HOUR)
      expect(path(world)).toEqual(models)
    })

    it('and /autoresume fallback off keeps a session where it is', async () => {
      const world = await withFallback()
      await world.command('a', 'fallback off')
      world.provider.fallIll('quota', 9 * HOUR)
      expect([await pathAfterMessage(world), probesOf(world, SECOND)]).toEqual([['m'], []])
    })
  })
})

it('on host 0.1.0 a pick that raises no event is obeyed at the next request', async () => {
  const world = await testWorld({ config: { fallback: { models: [nameOf(SECOND)] } } })
  world.provider.fallIll('quota', 9 * HOUR)
  await world.type('a', LONG_JOB)
  await world.run(MINUTE)
  const agent = await world.open('a')
  world.referee.moves.sawPick(agent, SPARE)
  agent.picked = SPARE
  await world.run(10_000)
  expect(path(world)).toEqual(['m', 'second', 'spare'])
})

it.each([0, 3])('in format %i a pick of the fallback stands, though only subagents had gone there', async (format) => {
  const world = await testWorld({ format, config: { fallback: { models: [nameOf(SECOND)], afterMs: 0 } } })
  world.subagentSteps = LONG_JOB
  await world.type('a', ['workflow'])
  await world.run(3000)
  world.provider.fallIll('outage', 2 * MINUTE)
  await world.run(MINUTE)
  expect([path(world), world.ownState('sessions')[0].fallback.to]).toEqual([['m'], SECOND])
  await world.pick('a', SECOND)
  await world.run(HOUR)
  await world.type('a', [])
  await world.run(MINUTE)
  expect(path(world)).toEqual(['m', 'second'])
})

it.each([0, 3])('in format %i a subagent does not move its job over a pick that has had no request', async (format) => {
  const world = await testWorld({ format, config: { fallback: { models: [nameOf(SECOND)], afterMs: 0 } } })
  world.provider.fallIll('balance', HOUR)
  world.subagentSteps = Array(10).fill('tool')
  await world.type('a', ['workflow'])
  await world.run(10_000)
  await world.pick('a', ROUTE)
  await world.run(2 * HOUR)
  expect([path(world), world.endings('a').at(-1)]).toEqual([['m', 'second', 'm'], 'completed'])
})
