// Orders of events that the soak met on the real host.
import { describe, expect, it } from 'vitest'
import { PHONE } from './phone.ts'
import { HOUR, MID_STREAM, MINUTE, testWorld } from './test-world.ts'
import { goalOf } from './transcript.ts'

/** The host saves a new goal before it starts a round. This is a kill between the two. */
async function setGoalAndDie(world) {
  const agent = await world.open('a')
  agent.competing = true
  await world.setGoal('a', 9, ['complete'])
  await world.run(100)
  await world.reboot()
}

describe.each([
  [0, 'files'],
  [4, 'host'],
])('in format %i, a goal that was killed before its first round goes on', (format, store) => {
  const EARLIER = {
    'in a new session': () => {},
    'after a finished job': (world) => world.type('a').then(() => world.run(MINUTE)),
    async 'after a refusal'(world) {
      world.provider.fallIll('policy', 5000)
      await world.type('a')
      await world.run(10_000)
    },
    async 'after a cancel'(world) {
      world.provider.fallIll('outage', 5000)
      await world.type('a')
      await world.run(1000)
      await world.command('a', 'cancel')
      await world.run(MINUTE)
    },
    async 'after a Stop'(world) {
      await world.type('a')
      await world.run(MID_STREAM)
      await world.stop('a')
      await world.run(MINUTE)
    },
  }

  it.each(Object.keys(EARLIER))('%s', async (when) => {
    const world = await testWorld({ format, store, phone: true })
    await EARLIER[when](world)
    await setGoalAndDie(world)
    await world.run(HOUR)
    expect([goalOf(world.rows('a')).phase, world.phone.events('a')]).toEqual(['complete', ['finished']])
  })
})

it('a goal that was killed before its first round can be cancelled', async () => {
  const world = await testWorld({ config: { initialDelayMs: MINUTE } })
  await world.type('a')
  await world.run(MINUTE)
  await setGoalAndDie(world)
  await world.command('a', 'cancel')
  await world.run(HOUR)
  expect(world.endings('a')).toEqual(['completed'])
})

it('a host that stays up sends the message that another died with', async () => {
  const world = await testWorld({ config: { notify: { to: [PHONE], longJobMs: 0 } } })
  world.boot(1)
  await world.run(MINUTE)
  const [doomed] = world.slots
  doomed.notifier.couriers[0].deliver = () => (doomed.kill(), new Promise(() => {}))
  await world.type('a')
  await world.run(HOUR)
  expect([doomed.alive, world.phone.events('a'), world.ownState('outbox')]).toEqual([false, ['finished'], []])
})
