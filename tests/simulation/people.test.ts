// What people do around a recovery, and what must come of it.
import { describe, expect, it } from 'vitest'
import { settingsSchema } from '../../src/core/settings.ts'
import { admitted, goalOf, isOurs } from './transcript.ts'
import { HOUR, MID_STREAM, MINUTE, started } from './world.ts'

const DAY = 24 * HOUR
const said = (world, id) =>
  admitted(world.rows(id)).map((message) =>
    isOurs(message) ? 'continue' : message.source.goalId ? 'round' : message.id,
  )
const queued = (world, id) =>
  world
    .ownerOf(id)
    .agents.get(id)
    .inbox.nextTurn.map((message) => message.id)
const fromPlugin = (world) => ({
  id: world.newId(),
  source: { kind: 'schedule' },
  content: [{ type: 'text', text: '[]' }],
})

async function reconfigure(world, config) {
  world.settings = settingsSchema.parse(config)
  world.slots[0].mount()
  await world.run(MINUTE)
}

/** A first message is running and `count` more are queued when the host exits. */
async function exitWithQueue(world, count) {
  const typed = []
  while (typed.length <= count) typed.push(await world.type('a'))
  await world.run(MID_STREAM)
  world.slots[0].exit()
  return typed
}

describe('a goal is not revived', () => {
  it('by a chat, once it was too old to resume', async () => {
    const world = await started()
    await world.setGoal('a', 8)
    await world.run(MID_STREAM)
    world.slots[0].kill()
    world.time.jump(3 * DAY)
    await world.reboot()
    const question = await world.type('a', [])
    await world.run(HOUR)
    expect(said(world, 'a')).toEqual(['round', question])
  })

  it('after a Stop that fell while the plugin was unloaded', async () => {
    const world = await started()
    await world.setGoal('a', 8)
    await world.type('a', ['question'])
    await world.run(MINUTE)
    world.slots[0].lifetime.abort()
    await world.stop('a')
    await world.type('a', [])
    await world.run(MINUTE)
    await world.reboot()
    await world.run(HOUR)
    expect(goalOf(world.rows('a'))).toMatchObject({ phase: 'active', rounds: 1 })
  })

  it("by another plugin's turn while its question waits, but by the reply, days later", async () => {
    const world = await started()
    await world.setGoal('a', 8, ['question'])
    await world.run(MINUTE)
    await world.reboot()
    ;(await world.open('a')).send('next-turn', fromPlugin(world))
    await world.run(3 * DAY)
    expect(goalOf(world.rows('a')).rounds).toBe(1)
    await world.type('a', [])
    await world.run(MINUTE)
    expect(goalOf(world.rows('a')).rounds).toBe(2)
  })
})

it.each(['bad-key', 'outage'])('a goal that a person resumes days after %s gets a new wait', async (ailment) => {
  const world = await started()
  world.provider.fallIll(ailment, 30 * HOUR)
  await world.setGoal('a', 9)
  await world.run(2 * DAY)
  const agent = await world.open('a')
  world.provider.fallIll('outage', MINUTE)
  agent.changeGoal('resume', goalOf(agent.log.rows))
  await world.run(HOUR)
  expect(goalOf(world.rows('a')).rounds).toBe(9)
})

describe('a message that a kill swallowed', () => {
  async function swallow(count, config = {}) {
    const world = await started({ config })
    const agent = await world.open('a')
    const typed = Array.from({ length: count }, () => world.send(agent))
    agent.log.write()
    await world.reboot()
    await world.run(5000)
    return { world, typed }
  }

  it('goes back to the front of a waiting queue, and stays deleted when the person deletes it', async () => {
    const { world, typed } = await swallow(2, { skipWhenInputPending: true })
    expect(queued(world, 'a')).toEqual(typed)
    for (const id of typed) (await world.open('a')).inbox.remove(id)
    await world.run(MINUTE)
    expect([queued(world, 'a'), said(world, 'a').filter((id) => typed.includes(id))]).toEqual([[], []])
  })

  it('is queued, not sent, when the person cancels the resume', async () => {
    const { world, typed } = await swallow(1, { initialDelayMs: MINUTE })
    await world.command('a', 'cancel')
    await world.run(HOUR)
    expect([queued(world, 'a'), said(world, 'a')]).toEqual([typed, []])
  })
})

describe('messages that an exit dropped', () => {
  it('wait until the work before them is done, through an outage and another exit', async () => {
    const world = await started()
    const [first, ...rest] = await exitWithQueue(world, 2)
    world.provider.fallIll('outage', HOUR)
    await world.reboot()
    await world.run(10 * MINUTE)
    world.slots[0].exit()
    await world.reboot()
    await world.run(2 * HOUR)
    expect(said(world, 'a')).toEqual([first, ...Array(4).fill('continue'), ...rest])
    expect(world.endings('a')).toEqual(['interrupted', ...Array(3).fill('error'), ...Array(3).fill('completed')])
  })

  it('are only queued once the person has gone on without them', async () => {
    const world = await started({ config: { dryRun: true } })
    const [first, dropped] = await exitWithQueue(world, 1)
    await world.reboot()
    const later = await world.type('a')
    await world.run(HOUR)
    await reconfigure(world, {})
    expect([said(world, 'a'), queued(world, 'a')]).toEqual([[first, later], [dropped]])
  })

  it.each([{ targetSessionId: 'other' }, { scanMode: false, liveWatch: false }])(
    'are queued at opening with %j',
    async (config) => {
      const world = await started({ config })
      const [first, dropped] = await exitWithQueue(world, 1)
      await world.reboot()
      await world.run(MINUTE)
      expect(world.slots[0].agents.size).toBe(0)
      await world.open('a')
      await reconfigure(world, config)
      expect([said(world, 'a'), queued(world, 'a')]).toEqual([[first], [dropped]])
      await world.setGoal('a', 1)
      await world.run(MINUTE)
      expect(said(world, 'a')).toEqual([first, dropped, 'round'])
    },
  )

  it('behind an old Stop do not get the session loaded at every boot', async () => {
    const world = await started()
    const typed = [await world.type('a'), await world.type('a')]
    await world.stop('a')
    await world.run(2 * DAY)
    world.slots[0].exit()
    await world.reboot()
    await world.run(MINUTE)
    expect(world.slots[0].agents.size).toBe(0)
    await world.open('a')
    expect(queued(world, 'a')).toEqual([typed[1]])
  })
})

it('a continue that waits behind a compaction is sent once, and can be cancelled', async () => {
  for (const cancelled of [false, true]) {
    const world = await started()
    world.provider.fallIll('outage', 1000)
    await world.type('a')
    await world.run(1000)
    void (await world.open('a')).runMaintenance(() => world.time.sleep(2 * MINUTE))
    await world.run(MINUTE)
    if (cancelled) await world.command('a', 'cancel')
    await world.run(HOUR)
    expect(world.journal.filter((line) => line.includes('injected'))).toHaveLength(1)
    expect(world.notices('a')).toHaveLength(Number(!cancelled))
  }
})

describe("on another host's session, the service acts on the last turn, not the one it read before", () => {
  async function readBeforeAFailure() {
    const world = await started({ config: { retryDelayMs: 5 * MINUTE } })
    const other = world.boot(1)
    await world.run(MINUTE)
    await world.type('a')
    await world.run(MINUTE)
    void other.recovery.status('a')
    await world.run(100)
    world.provider.fallIll('outage', MINUTE)
    await world.type('a')
    await world.run(5000)
    return { world, service: other.recovery }
  }

  it('in cancel', async () => {
    const { world, service } = await readBeforeAFailure()
    void service.cancel('a')
    await world.run(HOUR)
    expect([world.endings('a'), await world.status('a')]).toMatchObject([['completed', 'error'], { code: 'cancelled' }])
  })

  it('in resumeNow', async () => {
    const { world, service } = await readBeforeAFailure()
    const answer = service.resumeNow('a', 'plugin')
    await world.run(1000)
    expect(await answer).toMatchObject({ sent: false, code: 'loaded-elsewhere', state: 'network-stopped' })
  })
})

it('Continue starts a goal that a deleted, parked message has left waiting', async () => {
  const world = await started({ config: { initialDelayMs: MINUTE } })
  await exitWithQueue(world, 1)
  await world.reboot()
  await world.command('a', 'cancel')
  await world.run(2 * MINUTE)
  await world.dequeue('a')
  await world.setGoal('a', 2)
  await world.run(MINUTE)
  expect(goalOf(world.rows('a')).rounds).toBe(0)
  await world.command('a', 'now')
  await world.run(MINUTE)
  expect(goalOf(world.rows('a')).rounds).toBe(2)
})

it('Continue in a fork leaves the original alone', async () => {
  const world = await started()
  world.provider.fallIll('quota', HOUR)
  await world.type('a')
  await world.run(MINUTE)
  const { header, rows } = world.logs.get('a')
  const fork = { ...header, id: 'fork', parentSession: 'a', seedLength: rows.length, createdAt: world.time.now() }
  world.logs.set('fork', { header: fork, rows })
  await world.command('fork', 'now')
  await world.run(2 * HOUR)
  expect([world.notices('a'), await world.status('a')]).toMatchObject([[], { code: 'moved-on', detail: 'fork' }])
})

it('now all leaves a session that the person stops or cancels while it is in the line', async () => {
  const world = await started({ config: { retryDelayMs: HOUR, resumeSpacingMs: 10_000 } })
  world.provider.fallIll('outage', 5000)
  for (const id of ['c', 'b', 'a']) await world.type(id)
  await world.run(10_000)
  world.referee.asking.add(await world.open('a'))
  expect((await world.command('a', 'now all')).text).toMatch(/^Continuing 3 sessions/)
  await world.command('c', 'cancel')
  await world.type('b')
  await world.run(1000)
  await world.stop('b')
  await world.run(MINUTE)
  expect(['a', 'b', 'c'].map(world.endings)).toEqual([['error', 'completed'], ['error', 'aborted'], ['error']])
})

it('a goal that a person paused stays paused when a kill cuts its round off', async () => {
  const world = await started()
  await world.setGoal('a', 5, ['tool', 'tool', 'tool'])
  await world.run(2000)
  await world.pauseGoal('a')
  await world.run(500)
  await world.reboot()
  await world.run(HOUR)
  expect([goalOf(world.rows('a')).phase, said(world, 'a')]).toEqual(['paused', ['round']])
})

it('a turn that is running is not taken for one that was cut off', async () => {
  const world = await started()
  await world.type('a', ['tool', 'tool'])
  await world.run(2000)
  expect(await world.status('a')).toMatchObject({ code: 'running', action: 'none', standing: 'running' })
})
