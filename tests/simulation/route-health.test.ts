// A probe is a hint, and real work is the evidence.
import { expect, it } from 'vitest'
import { nameOf, PROBE_QUIRKS, ROUTE, SECOND } from './provider.ts'
import { HOUR, MINUTE, testWorld } from './test-world.ts'

const hasFinished = (world) => world.endings('a').at(-1) === 'completed'

it.each(Object.keys(PROBE_QUIRKS))('work goes on as an outage ends, though every probe is then %s', async (quirk) => {
  const world = await testWorld()
  world.provider.fallIll('outage', 20 * MINUTE)
  world.provider.quirks.set(ROUTE.model, quirk)
  await world.type('a')
  await world.run(22 * MINUTE)
  expect(hasFinished(world)).toBe(true)
})

it('work is tried after 10 minutes, an hour and then every 3, while no probe shows any change', async () => {
  const world = await testWorld()
  world.provider.fallIll('large-only', 5 * HOUR)
  world.provider.quirks.set(ROUTE.model, 'broken')
  await world.type('a')
  await world.run(8 * HOUR)
  const starts = world.rows('a').flatMap(({ type, time }) => (type === 'turn/start' ? time : []))
  const gaps = starts.slice(3).map((time, place) => Math.round((time - starts[place + 2]) / MINUTE))
  expect([gaps, hasFinished(world)]).toEqual([[10, 60, 180, 180], true])
})

it('the last continues are kept for a provider that is away for days', async () => {
  const world = await testWorld({ config: { maxWaitMs: '7 days' } })
  world.provider.fallIll('outage', 100 * HOUR)
  await world.type('a')
  await world.run(101 * HOUR)
  expect([world.notices('a').length, hasFinished(world)]).toEqual([17, true])
})

it('the kept continue is spent before the wait is given up', async () => {
  const world = await testWorld({ config: { maxResumesPerPrompt: 3 } })
  world.provider.fallIll('large-only', HOUR)
  world.provider.quirks.set(ROUTE.model, 'broken')
  await world.type('a')
  await world.run(25 * HOUR)
  expect([world.notices('a').length, hasFinished(world)]).toEqual([3, true])
})

it('a quota of nine hours costs fewer than 30 requests in all', async () => {
  const world = await testWorld()
  world.provider.fallIll('quota', 9 * HOUR)
  await world.type('a', [])
  await world.run(9 * HOUR + MINUTE)
  expect(hasFinished(world)).toBe(true)
  expect(world.provider.probes.length + world.provider.requests).toBeLessThan(30)
})

it('a provider in neverProbe gets real tries only', async () => {
  const world = await testWorld({ config: { neverProbe: [ROUTE.provider] } })
  world.provider.fallIll('outage', 30 * MINUTE)
  await world.type('a')
  await world.run(2 * HOUR)
  expect([world.provider.probes, world.notices('a').length, hasFinished(world)]).toEqual([[], 4, true])
})

it('the owner hears of an error in unknown words while it is still tried', async () => {
  const world = await testWorld({ phone: true })
  world.provider.fallIll('strange-work', 30 * MINUTE)
  await world.type('a')
  await world.run(5 * MINUTE)
  expect(world.phone.events('a')).toEqual(['needs-you'])
  await world.run(2 * HOUR)
  expect(world.phone.events('a')).toEqual(['needs-you', 'finished'])
})

it.each([0, 3, 4])('a fallback that was down for a moment is used again, in format %i', async (format) => {
  const world = await testWorld({ format, config: { fallback: { models: [nameOf(SECOND)], afterMs: 0 } } })
  const models = () =>
    world.rows('a').flatMap(({ type, data }) => (type === 'request/header' ? data.header.config.model : []))
  const runUntil = async (isSo) => {
    for (let looks = 0; looks < 100_000 && !isSo(); looks++) await world.run(100)
  }
  world.provider.fallIll('outage', 2 * MINUTE)
  await world.type('a', Array(30).fill('tool'))
  await runUntil(() => models().includes(SECOND.model))
  // Its probes pass throughout, so it is never seen to go down and come back.
  world.provider.fallIll('drops', 3 * MINUTE, SECOND)
  await runUntil(() => world.rows('a').some(({ type }) => type === 'tool/result'))
  expect(models().at(-1)).toBe(ROUTE.model)
  world.provider.getWell()
  world.provider.fallIll('quota', 100 * HOUR)
  await world.run(15 * MINUTE)
  expect([models().at(-1), hasFinished(world)]).toEqual([SECOND.model, true])
})

it('probes that go to and fro between two kinds of refusal earn one try', async () => {
  const world = await testWorld()
  world.provider.fallIll('large-only', HOUR)
  await world.type('a')
  for (const quirk of Array(4).fill(['broken', 'forbidden']).flat()) {
    world.provider.quirks.set(ROUTE.model, quirk)
    world.slots[0].emit('settings/updated')
    await world.run(70_000)
  }
  expect(world.notices('a')).toHaveLength(3)
})
