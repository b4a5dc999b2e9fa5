// A job outlasts its turns: what holds for it, and how it ends.
import { describe, expect, it } from 'vitest'
import { OVERFLOW, SECOND } from './provider.ts'
import { CRASH_AFTER_NOTICES } from './script.ts'
import { HOUR, MINUTE, testWorld } from './test-world.ts'
import { goalOf } from './transcript.ts'
import { checkEnd } from './verdict.ts'

/** The referee's last word, and then the status. */
async function judged(world, id = 'a') {
  const status = await world.status(id)
  checkEnd(world, id, status, world.time.now())
  await world.run(0)
  return status
}

describe.each([0, 3, 4])('in format %i', (format) => {
  const watched = (config?) => testWorld({ format, phone: true, config })

  it('a job that crashes the host after turns that its commands started is given up', async () => {
    const world = await watched()
    await world.type('a', CRASH_AFTER_NOTICES)
    for (const ms of [10 * MINUTE, 6 * HOUR]) await world.run(ms)
    expect(await judged(world)).toMatchObject({ standing: 'needs-you', ending: 'given-up', code: 'restart-loop' })
    expect([world.crashes, world.phone.events('a').at(-1)]).toEqual([5, 'needs-you'])
  })

  it.each([5000, 70_000, 100_000])("a schedule's turn %i ms before each crash does not excuse them", async (ms) => {
    const world = await watched()
    await world.type('a', ['crash'])
    while (world.time.elapsed < 8 * MINUTE) {
      await world.run(20_000)
      await world.open('a')
      world.remind('a', [])
      await world.run(ms)
      world.remind('a', ['crash'])
    }
    await world.run(MINUTE)
    expect(world.notices('a')).toHaveLength(3)
  })

  it.each([
    ['a Stop', (world) => world.stop('a'), 'aborted'],
    ['a cancel', (world) => world.command('a', 'cancel'), 'completed'],
  ])("%s holds when a command's notice starts a turn that fails", async (_, halt, first) => {
    const world = await watched()
    await world.type('a', ['background', 'tool', 'tool'])
    await world.run(3000)
    await halt(world)
    await world.run(12_000)
    world.provider.fallIll('outage', MINUTE)
    await world.run(HOUR)
    await world.reboot()
    await world.run(HOUR)
    expect(await judged(world)).toMatchObject({ standing: 'left-alone', ending: 'stopped' })
    expect([world.endings('a'), world.phone.events('a')]).toEqual([[first, 'error'], []])
  })

  it("a schedule's turns give a job that waits no new tries", async () => {
    const world = await watched()
    world.provider.fallIll('outage', HOUR)
    await world.type('a')
    for (let times = 0; times < 8; times++) await world.run(MINUTE).then(() => world.remind('a'))
    expect(world.notices('a')).toHaveLength(2)
  })

  it("a schedule's turn does not make a job with a running command a finished one", async () => {
    const world = await watched()
    await world.type('a', ['server'])
    await world.run(5 * MINUTE)
    world.remind('a')
    await world.run(HOUR)
    expect([(await judged(world)).code, world.phone.events('a')]).toEqual(['in-background', ['waiting']])
  })

  it("rescued work is told as finished though a schedule's turn follows at once", async () => {
    const world = await watched()
    await world.type('a', ['tool', 'tool'])
    await world.run(2000)
    await world.reboot()
    await world.run(1000)
    world.remind('a')
    await world.run(HOUR)
    await judged(world)
    expect([world.endings('a').length, world.phone.events('a')]).toEqual([3, ['finished']])
  })

  it('a job whose server runs on is told of again once it has been rescued', async () => {
    const world = await watched()
    await world.type('a', ['server'])
    await world.run(HOUR)
    world.provider.fallIll('outage', MINUTE)
    world.remind('a')
    await world.run(HOUR)
    expect([(await judged(world)).code, world.phone.events('a')]).toEqual(['in-background', ['waiting', 'waiting']])
  })

  // Host 0.1.0 does not log a pick, so a job that was given up needs Continue there.
  it.runIf(format > 0)('a job that is given up on the model that its owner then picks is told again', async () => {
    const world = await watched()
    world.provider.tooLong.set('a', 1000)
    world.provider.badSummaries = { times: 1000, failure: OVERFLOW }
    await world.type('a')
    await world.run(HOUR)
    await world.pick('a', SECOND)
    await world.run(HOUR)
    await judged(world)
    expect(world.phone.events('a')).toEqual(['needs-you', 'needs-you'])
  })

  it('a Stop holds though Continue was pressed while that turn ran', async () => {
    const world = await watched()
    await world.type('a', ['background', 'tool', 'tool'])
    await world.run(3000)
    await world.command('a', 'now')
    await world.stop('a')
    world.provider.fallIll('outage', MINUTE)
    await world.run(HOUR)
    expect([(await judged(world)).ending, world.notices('a')]).toEqual(['stopped', []])
  })

  it('a question that a kill cut off outlasts a turn that nobody asked for', async () => {
    const world = await watched()
    await world.type('a', ['question'])
    await world.run(5000)
    await world.reboot()
    await world.open('a')
    world.provider.fallIll('outage', MINUTE)
    world.remind('a')
    await world.run(HOUR)
    expect(await judged(world)).toMatchObject({ standing: 'needs-you', ending: 'asked', waitingFor: 'Which?' })
    expect([world.endings('a'), world.phone.events('a')]).toEqual([['interrupted', 'error'], ['needs-you']])
  })

  it.each([
    ['finished', 'finished', ['complete']],
    ['blocked', 'needs-you', ['block']],
    ['out-of-rounds', 'needs-you', []],
  ])('a goal ends as %s, also after a boot', async (ending, standing, steps) => {
    const world = await watched()
    await world.setGoal('a', 4, steps)
    await world.run(HOUR)
    expect(await judged(world)).toMatchObject({ ending, standing })
    await world.reboot()
    await world.run(MINUTE)
    expect(await judged(world)).toMatchObject({ ending, standing })
  })

  it('a goal that is paused between its rounds ends as stopped', async () => {
    const world = await watched()
    await world.setGoal('a', 9, ['tool'])
    await world.run(1000)
    await world.pauseGoal('a')
    await world.run(HOUR)
    expect(await judged(world)).toMatchObject({ ending: 'stopped', standing: 'left-alone' })
  })

  it.each([
    ['Continue', 25, (world) => world.command('a', 'now')],
    ['Continue', 40, (world) => world.command('a', 'now')],
    ['a boot and Continue', 200, (world) => world.reboot().then(() => world.command('a', 'now'))],
    ['a boot and a message', 200, (world) => world.reboot().then(() => world.type('a', []))],
    ['a message', 40, (world) => world.type('a', [])],
  ])('a goal that has waited out maxWaitMs goes on after %s at hour %i', async (_, hours, act) => {
    const world = await watched()
    world.provider.fallIll('outage', 24.5 * HOUR)
    await world.setGoal('a', 9, ['complete'])
    await world.run(hours * HOUR)
    expect(await world.status('a')).toMatchObject({ standing: 'needs-you', code: 'waited-out' })
    await act(world)
    await world.run(HOUR)
    expect([(await judged(world)).ending, goalOf(world.rows('a')).phase]).toEqual(['finished', 'complete'])
  })

  it('rescued work is told as finished though a queued message ran behind it', async () => {
    const world = await watched()
    await world.type('a', ['tool', 'tool', 'tool'])
    await world.run(2000)
    await world.reboot()
    await world.run(2000)
    world.send(world.slots[0].agents.get('a'), [])
    await world.run(HOUR)
    await judged(world)
    expect([world.endings('a').length, world.phone.events('a')]).toEqual([3, ['finished']])
  })

  it.each([25, 60])(
    'a job that was cut off needs its owner once the host has been down for %i hours',
    async (hours) => {
      const world = await watched()
      await world.type('a')
      await world.run(2000)
      await world.stayDown(hours * HOUR)
      await world.run(HOUR)
      expect(await judged(world)).toMatchObject({ standing: 'needs-you', code: 'too-old' })
      expect([world.notices('a'), world.phone.events('a')]).toEqual([[], ['needs-you']])
    },
  )

  it('a nudge that is turned on again wakes no stop from while it was off', async () => {
    const world = await watched({ nudge: { openTodos: true } })
    world.reconfigure({ nudge: { openTodos: false } })
    world.provider.shortfalls = { kind: 'new-todos', times: 1 }
    await world.type('a', [])
    await world.run(MINUTE)
    world.reconfigure({ nudge: { openTodos: true } })
    await world.run(HOUR)
    expect([(await judged(world)).code, world.notices('a')]).toEqual(['completed', []])
  })

  it('a second host does not call a job finished whose command runs in the first, though its note is lost', async () => {
    const world = await watched()
    const second = world.boot(1)
    await world.type('a', ['server'])
    await world.run(20_000)
    world.disk.files.get('sessions').clear()
    const status = second.recovery.status('a')
    await world.run(100)
    expect([(await status).standing, world.phone.events('a')]).toEqual(['left-alone', []])
  })

  it('a job whose command outlives its answer is running, then waiting, and then off the list', async () => {
    const world = await watched()
    await world.type('a', ['server'])
    const standings = []
    for (const ms of [MINUTE, HOUR, 24 * HOUR]) standings.push(await world.run(ms).then(() => judged(world)))
    expect(standings.map(({ standing }) => standing)).toEqual(['running', 'waiting', 'left-alone'])
    expect(world.phone.events('a')).toEqual(['waiting'])
  })
})
