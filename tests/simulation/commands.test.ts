// What `/autoresume` answers must be what it does.
import { describe, expect, it, vi } from 'vitest'
import { SendFailed } from '../../src/notify/channels/index.ts'
import { timeOfDay } from '../../src/words/times.ts'
import { SAY } from '../../src/words/server.ts'
import { HOUR, MINUTE, testWorld } from './test-world.ts'

vi.mock('../../src/notify/channels/index.ts', async (original) => ({
  ...(await original()),
  send: () => Promise.reject(new SendFailed('status 503')),
}))

const answer = async (world, word, id = 'a') => (await world.command(id, word)).text

async function failed(ailment, config = {}) {
  const world = await testWorld({ config: { retryDelayMs: HOUR, ...config } })
  world.provider.fallIll(ailment, 5000)
  await world.type('a')
  await world.run(10_000)
  return world
}

describe('now', () => {
  it('sends nothing in an empty session', async () => {
    const world = await failed('outage')
    const { header } = world.logs.get('a')
    world.logs.set('empty', { header: { ...header, id: 'empty' }, rows: [] })
    expect(await answer(world, 'now', 'empty')).toBe('Not continued: the session has no turn of its own.')
    expect(world.notices('empty')).toEqual([])
  })

  it('sends nothing in a finished session, and leaves what is known of its job', async () => {
    const world = await failed('outage')
    await world.run(2 * HOUR)
    const known = () => world.slots[0].recovery.index.get('a')
    const { job, rescues } = known()
    for (const word of ['now', 'cancel', 'now']) {
      const text = await answer(world, word)
      if (word === 'now') expect(text).toBe('Not continued: the last turn completed.')
      await world.run(MINUTE)
    }
    expect([world.endings('a'), rescues.continues]).toEqual([['error', 'completed'], 1])
    expect(known()).toMatchObject({ job, rescues })
  })

  it('goes on after a turn with no answer whose resume was cancelled', async () => {
    const world = await testWorld({ config: { retryDelayMs: HOUR } })
    world.provider.shortfall = () => (world.provider.requests === 1 ? 'reasoning' : undefined)
    await world.type('a', [])
    await world.run(MINUTE)
    expect(await answer(world, 'cancel')).toMatch(/^Cancelled/)
    expect(await answer(world, 'now')).toBe('Continuing.')
  })
})

it('now all counts only the sessions that go on, and says why another does not', async () => {
  const world = await testWorld({ config: { retryDelayMs: HOUR } })
  world.provider.fallIll('form', 5000)
  for (const id of ['a', 'b']) await world.type(id)
  await world.run(10_000)
  world.missingUntil.set('/projects/b', Infinity)
  world.referee.asking.add(await world.open('a'))
  expect((await answer(world, 'now all')).split('\n')).toEqual([
    'Continuing 1 session.',
    '- Untitled (a)',
    'Not continued:',
    '- Untitled (b): The project folder is missing.',
  ])
  await world.run(MINUTE)
  expect(['a', 'b'].map(world.endings)).toEqual([['error', 'completed'], ['error']])
})

it('cancel answers Cancelled where a resume was planned behind a queued message', async () => {
  const world = await testWorld({ config: { retryDelayMs: HOUR } })
  await world.type('a', ['tool', 'tool'])
  await world.type('a')
  world.provider.fallIll('outage', 5000)
  await world.run(10_000)
  expect((await world.status('a')).action).toBe('continue')
  expect(await answer(world, 'cancel')).toMatch(/^Cancelled/)
})

it('says what failed in a session whose resuming is off', async () => {
  const world = await failed('outage')
  await world.command('a', 'off')
  expect(await answer(world, '')).toMatch(/^The provider failed\. Resuming is off in this session\.[^]*503/)
})

it('says of a goal that is turned off that Continue starts it, as it does', async () => {
  const world = await testWorld({ config: { retryDelayMs: HOUR } })
  world.provider.fallIll('outage', 1000)
  await world.setGoal('a', 5)
  await world.run(5000)
  expect(await answer(world, 'off')).toContain('The goal stays stopped until you press Continue.')
  expect(await answer(world, 'now')).toBe('Continuing the goal.')
})

it.each(['', 'all'])('"%s" shows a notifier whose last send failed', async (word) => {
  const world = await failed('form', { notify: { to: [{ url: 'http://127.0.0.1/hook' }] } })
  await world.run(5 * MINUTE)
  expect((await answer(world, word)).split('\n').at(-1)).toMatch(/#1 .*503.*\/autoresume notify/)
})

it.each([
  ['en', /^3:00\sPM GMT\+8$/],
  ['zh', /^GMT\+8 15:00$/],
])('a time that the server words names its zone: %s', (language, expected) => {
  vi.stubEnv('TZ', 'Asia/Shanghai')
  const now = Date.parse('2030-01-01T07:00Z')
  const time = timeOfDay(SAY[language], now, { now })
  vi.unstubAllEnvs()
  expect(time).toMatch(expected)
})
