// A remedy takes one file and one row. This one, for an answer that hit the output limit, exists only here.
import { describe, expect, it } from 'vitest'
import { BUDGET } from '../../src/core/guards.ts'
import { continuesSince } from '../../src/core/history/counts.ts'
import { REASONS } from '../../src/core/reasons.ts'
import { REMEDIES } from '../../src/core/remedies/table.ts'
import { turnProjection } from '../../src/surfaces/projection.ts'
import { HOUR, MINUTE, testWorld } from './test-world.ts'
import { admitted, goalOf } from './transcript.ts'

const followsTruncation = ({ after }) => after.ending === 'max-tokens'
let on = true

REMEDIES.push({
  name: 'truncated',
  matches: ({ ending }) => ending.name === 'max-tokens',
  isOn: () => on,
  guards: [
    {
      ...BUDGET,
      name: 'keeps-truncating',
      count: (counts) => continuesSince(counts, 'completion').filter(followsTruncation).length,
      limit: () => 3,
    },
  ],
  due: ({ stop, settings }) => ({ kind: 'at', code: 'truncated', dueAt: stop.at + settings.retryDelayMs }),
  text: () => 'Write smaller pieces.',
})
Object.assign(REASONS, { truncated: 'the answer was cut short', 'keeps-truncating': 'answers keep being cut short' })

async function truncating(times, options?) {
  on = true
  const world = await testWorld(options)
  world.provider.truncations = times
  return world
}
const texts = (world) => world.notices('a').map(({ content }) => content[0].text)

describe.each(['host', 'files'])('a new row of the table, over the %s store', (store) => {
  it.each(['live', 'at boot'])('acts %s, with its text', async (when) => {
    const world = await truncating(1, { store })
    await world.type('a', [])
    await world.run(2000)
    expect(await world.status('a')).toMatchObject({ state: 'settled', code: 'truncated', action: 'continue' })
    const { init, apply, view } = turnProjection(expect.unreachable)
    expect(view(world.rows('a').reduce(apply, init()))).toMatchObject({ offer: true, ask: 'repeatedly' })
    if (when === 'at boot') await world.reboot()
    await world.run(MINUTE)
    expect([world.endings('a'), texts(world)]).toEqual([
      ['max-tokens', 'completed'],
      ['继续（自动）\n\nWrite smaller pieces.'],
    ])
  })

  it('re-arms a goal, behind its text', async () => {
    const world = await truncating(1, { store })
    await world.setGoal('a', 2, [])
    await world.run(MINUTE)
    expect(admitted(world.rows('a')).map(({ source }) => source.kind)).toEqual(['goal', 'plugin', 'goal'])
    expect(texts(world)).toEqual(['Write smaller pieces.'])
  })

  it.each(['type', 'setGoal'])('keeps its bound across restarts, after %s', async (start) => {
    const world = await truncating(Infinity, { store })
    await (start === 'type' ? world.type('a', []) : world.setGoal('a', 50, []))
    for (let boots = 0; boots < 6; boots++) await world.run(2500).then(() => world.reboot())
    await world.run(HOUR)
    expect([texts(world).length, (await world.status('a')).code]).toEqual([3, 'keeps-truncating'])
    expect(goalOf(world.rows('a'))?.rounds ?? 4).toBe(4)
  })

  it('wakes nothing that stopped before it was first on', async () => {
    on = false
    const world = await testWorld({ store })
    world.provider.truncations = 1
    await world.type('a', [])
    await world.run(MINUTE)
    on = true
    await world.reboot()
    await world.run(HOUR)
    expect([texts(world), (await world.status('a')).code]).toEqual([[], 'ended'])
  })
})
