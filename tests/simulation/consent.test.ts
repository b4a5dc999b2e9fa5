// No request reaches a fallback that a person has kept the conversation from. The referee judges each as it leaves.
import { describe, expect, it } from 'vitest'
import { nameOf, SECOND, SPARE } from './provider.ts'
import { HOUR, MINUTE, testWorld } from './test-world.ts'

const modelsOf = (rows) => rows.flatMap(({ type, data }) => (type === 'request/header' ? data.header.config.model : []))

describe.each([0, 3, 4])('in format %i, after back and fallback off', (format) => {
  async function onFallback(steps = ['tool']) {
    const world = await testWorld({ format, hostRetries: 2, config: { fallback: { models: [nameOf(SECOND)] } } })
    world.provider.fallIll('quota', 9 * HOUR)
    await world.type('a', steps)
    await world.run(5000)
    expect(modelsOf(world.rows('a')).at(-1)).toBe(SECOND.model)
    world.provider.getWell()
    return world
  }

  async function goPrivate(world) {
    for (const word of ['back', 'fallback off']) await world.command('a', word)
  }

  /** The models that the next message goes to. */
  async function write(world) {
    const before = world.rows('a').length
    await world.type('a', [])
    await world.run(MINUTE)
    return [...new Set(modelsOf(world.rows('a').slice(before)))]
  }

  it("the host's own retries stay on the person's model", async () => {
    const world = await onFallback([])
    await goPrivate(world)
    world.provider.fallIll('outage', 500)
    expect([await write(world), world.endings('a').at(-1)]).toEqual([['m'], 'completed'])
  })

  it('so do they while the note cannot be read', async () => {
    const world = await onFallback([])
    await world.reboot((process) => (process.disk = { kind: 'unreadable', until: world.time.elapsed + HOUR }))
    await goPrivate(world)
    world.provider.fallIll('outage', 500)
    // A host that forbids rerouting logs the step, and its request is refused before it leaves.
    const expected = format === 4 ? [['second'], 'error'] : [['m'], 'completed']
    expect([await write(world), world.endings('a').at(-1)]).toEqual(expected)
  })

  it('so does the retry of a step that began on the fallback', async () => {
    const world = await onFallback([])
    world.provider.fallIll('outage', HOUR, SECOND)
    await world.type('a', [])
    await world.run(100)
    await goPrivate(world)
    await world.run(MINUTE)
    expect([modelsOf(world.rows('a')).at(-1), world.endings('a').at(-1)]).toEqual(['m', 'completed'])
  })

  it.each(['full', 'read-only'])('also when own state is %s, and a kill follows', async (kind) => {
    const world = await onFallback([])
    world.slots[0].disk = { kind, until: Infinity }
    await goPrivate(world)
    await world.reboot()
    expect(await write(world)).toEqual(['m'])
  })

  it('also when own state is lost', async () => {
    const world = await onFallback([])
    world.slots[0].kill()
    world.disk.files.get('sessions').clear()
    await world.reboot()
    await goPrivate(world)
    expect(await write(world)).toEqual(['m'])
  })

  it('also when own state cannot be read', async () => {
    const world = await onFallback([])
    await goPrivate(world)
    world.slots[0].disk = { kind: 'unreadable', until: Infinity }
    expect(await write(world)).toEqual(['m'])
  })

  it('a subagent that is at work comes back too', async () => {
    const world = await onFallback(['delegate'])
    const child = [...world.logs.keys()].find((id) => id !== 'a')
    await goPrivate(world)
    await world.run(MINUTE)
    const models = modelsOf(world.rows(child))
    expect([models[0], models.at(-1), world.endings(child)]).toEqual([SECOND.model, 'm', ['completed']])
  })
})

it("after a return by itself, too, the host's own retries stay on the person's model", async () => {
  const world = await testWorld({ format: 0, hostRetries: 2, config: { fallback: { models: [nameOf(SECOND)] } } })
  world.provider.fallIll('quota', 9 * HOUR)
  await world.type('a', [])
  await world.run(10 * HOUR)
  const before = world.rows('a').length
  world.provider.fallIll('outage', 500)
  await world.type('a', [])
  await world.run(MINUTE)
  expect(modelsOf(world.rows('a').slice(0, before)).at(-1)).toBe(SECOND.model)
  expect([modelsOf(world.rows('a').slice(before)), world.endings('a').at(-1)]).toEqual([['m'], 'completed'])
})

it('a summary goes to the model that a person has picked, though the last request went to the fallback', async () => {
  const world = await testWorld({ format: 3, config: { fallback: { models: [nameOf(SECOND)] } } })
  world.provider.fallIll('quota', 9 * HOUR)
  await world.type('a', [])
  await world.run(MINUTE)
  await world.pick('a', SPARE)
  await world.run(1000)
  expect(modelsOf(world.rows('a')).at(-1)).toBe(SECOND.model)
  const { sentTo } = world.slots[0].stream({ ...SECOND, sessionId: 'a', purpose: 'compaction' })
  expect(sentTo).toMatchObject(SPARE)
})
