// What later hosts leave at an exit, crash loops, and the settings that limit when we act.
import { describe, expect, it } from 'vitest'
import { admitted, goalOf } from './transcript.ts'
import { HOUR, MID_STREAM, MINUTE, started } from './world.ts'

const laterExits = [3, 4].flatMap((format) => ['disposed', 'parent', 'error'].map((ending) => ({ format, ending })))
const sources = (world, id) =>
  admitted(world.rows(id)).map(({ id, source }) => (source.kind === 'user' ? id : source.kind))

describe.each(laterExits)('a recorded exit that format $format closes as $ending', ({ format, ending }) => {
  const ours = format === 4 ? 'plugin:dsh-autoresume' : 'plugin'
  async function exitAndBoot(world) {
    world.slots[0].exit(ending)
    world.boot()
    await world.run(MINUTE)
  }

  it('is continued, ahead of the messages that it dropped', async () => {
    const world = await started({ format })
    const typed = [await world.type('a'), await world.type('a'), await world.type('a')]
    await world.run(MID_STREAM)
    await exitAndBoot(world)
    expect(sources(world, 'a')).toEqual([typed[0], ours, typed[1], typed[2]])
    expect(world.ownState('sessions')).toEqual([
      {
        session: 'a',
        ran: { profile: 'web', turn: 1 },
        witnessed: { turn: 4, loadedAt: expect.any(Number) },
        eventful: true,
      },
    ])
  })

  it('re-arms the goal, also one that the exit paused', async () => {
    const world = await started({ format })
    await world.setGoal('a', 2)
    await world.run(MID_STREAM)
    await exitAndBoot(world)
    expect(sources(world, 'a')).toEqual(['goal', 'goal'])
  })

  it.each(['question', 'plan', 'approval'])('leaves the %s that it aborted waiting', async (step) => {
    const world = await started({ format })
    await world.type('a', [step])
    await world.type('a')
    await world.run(MINUTE)
    await exitAndBoot(world)
    expect(await world.status('a')).toMatchObject({ state: 'pending-input', code: expect.stringContaining(step) })
    expect([sources(world, 'a').length, world.slots[0].agents.get('a').inbox.nextTurn.length]).toEqual([1, 1])
  })

  it('is continued three times when the work itself ends the host each time', async () => {
    const world = await started({ format })
    await world.type('a', Array(100).fill('tool'))
    for (let exits = 0; exits < 6; exits++) {
      await world.run(6500)
      world.slots[0].exit(ending)
      world.boot()
    }
    await world.run(MINUTE)
    expect([world.notices('a').length, (await world.status('a')).code]).toEqual([3, 'restart-loop'])
  })

  it('is final without the record', async () => {
    const world = await started({ format })
    await world.type('a')
    await world.run(MID_STREAM)
    world.slots[0].recorder = undefined
    await exitAndBoot(world)
    expect([(await world.status('a')).state, world.notices('a')]).toEqual(['settled', []])
  })
})

describe.each([0, 3, 4])('a crash loop in format %i', (format) => {
  /** Kills the host that long after each continue, for as long as continues come. */
  async function crashLoop(afterMs) {
    const world = await started({ format })
    await world.type('a')
    await world.run(MID_STREAM)
    await world.reboot()
    const upFor = []
    for (let waited = 0; waited < 30 * MINUTE; waited += 100) {
      if (world.notices('a').length > upFor.length) {
        upFor.push(Math.round((world.time.now() - world.slots[0].readyAt) / MINUTE))
        await world.run(afterMs)
        await world.reboot()
        waited = 0
      }
      await world.run(100)
    }
    return { upFor, code: (await world.status('a')).code }
  }

  it('with no output gets one continue, and one more once the host has stayed up', async () => {
    expect(await crashLoop(0)).toEqual({ upFor: [0, 10], code: 'silent-kill' })
  })

  it('with output gets three, and one more once the host has stayed up', async () => {
    expect(await crashLoop(MID_STREAM)).toEqual({ upFor: [0, 0, 0, 10], code: 'restart-loop' })
  })
})

describe('a kill inside a delivery', () => {
  it('leaves a queued continue to be woken once, or removed when a person writes first', async () => {
    for (const personFirst of [false, true]) {
      const world = await started({ config: { initialDelayMs: 1000 } })
      await world.type('a')
      await world.run(MID_STREAM)
      await world.reboot()
      // Maintenance, such as a compaction, reads as idle and only queues what it is sent.
      void (await world.open('a')).runMaintenance(() => new Promise(() => {}))
      await world.run(5000)
      await world.reboot()
      if (personFirst) await world.type('a')
      await world.run(MINUTE)
      expect([world.notices('a').length, world.endings('a')]).toEqual([
        Number(!personFirst),
        ['interrupted', 'completed'],
      ])
    }
  })

  it("repeats a person's message that was claimed and never admitted, in place of a continue", async () => {
    const world = await started()
    const id = await world.type('a')
    world.slots[0].agents.get('a').log.write()
    await world.reboot()
    await world.run(MINUTE)
    expect([sources(world, 'a'), world.endings('a')]).toEqual([[id], ['interrupted', 'completed']])
  })

  it('puts dropped messages ahead of one that a person types before recovery acts', async () => {
    const world = await started({ config: { initialDelayMs: MINUTE } })
    const typed = [await world.type('a'), await world.type('a')]
    world.slots[0].exit()
    await world.reboot()
    typed.push(await world.type('a'))
    await world.run(5 * MINUTE)
    expect(sources(world, 'a')).toEqual(typed)
  })
})

it("a later host's lock is named once, and the work goes on when it is released", async () => {
  const world = await started({ format: 4 })
  await world.type('a')
  await world.run(MID_STREAM)
  world.slots[0].kill()
  const bare = Object.assign(world.boot(1), { mount() {} })
  bare.load('a').log.write()
  await world.run(5000)
  await world.reboot()
  await world.run(HOUR)
  expect(world.journal.filter((line) => line.includes('state='))).toEqual([
    expect.stringContaining('continuing now'),
    expect.stringContaining('another DSH process'),
  ])
  expect(await world.status('a')).toMatchObject({ code: 'loaded-elsewhere' })
  bare.kill()
  await world.run(6 * MINUTE)
  expect(world.endings('a')).toEqual(['interrupted', 'completed'])
})

it('the status of a log that a host without the plugin writes is of its latest turn', async () => {
  const world = await started()
  const bare = Object.assign(world.boot(1), { mount() {} })
  world.logs.set('a', { header: { id: 'a', version: 0, createdAt: world.time.now() }, rows: [] })
  const statuses = []
  for (const ailment of ['outage', 'bad-key']) {
    world.provider.fallIll(ailment, MINUTE)
    world.send(bare.load('a'))
    await world.run(HOUR)
    statuses.push(await world.status('a'))
  }
  expect(statuses).toMatchObject([
    { code: 'written-elsewhere', failureClass: 'transient' },
    { code: 'written-elsewhere', failureClass: 'permanent' },
  ])
})

describe('a second host', () => {
  async function ownerDies() {
    const world = await started({ config: { pollIntervalMs: 1000 } })
    await world.type('a', Array(100).fill('tool'))
    world.boot(1)
    await world.run(10_000)
    world.slots[0].kill()
    await world.run(20_000)
    return world
  }

  it('leaves a failed session to the host that has it, however long that has written nothing', async () => {
    const world = await started({ config: { pollIntervalMs: 1000 } })
    world.provider.fallIll('outage', 5 * MINUTE)
    await world.type('a')
    await world.run(2 * MINUTE)
    const second = world.boot(1)
    await world.run(MINUTE)
    const { code } = second.recovery.index.get('a').status
    await world.run(10 * MINUTE)
    expect([code, second.agents.size, world.endings('a').at(-1)]).toEqual(['loaded-elsewhere', 0, 'completed'])
  })

  it('leaves a session to an owner that is only restarting, whose tab will load it again', async () => {
    const world = await ownerDies()
    await world.reboot()
    await world.run(MINUTE)
    expect(world.slots.map(({ agents }) => agents.size)).toEqual([1, 0])
  })

  it('takes it over when the owner stays away', async () => {
    const world = await ownerDies()
    await world.run(MINUTE)
    expect([world.slots[1].agents.size, world.notices('a').length]).toEqual([1, 1])
  })
})

describe('a restart', () => {
  it('delivers input that arrives during the hand-over after the boot, even behind a Stop', async () => {
    const world = await started()
    await world.type('a')
    await world.run(MID_STREAM)
    await world.stop('a')
    const [process] = world.slots
    const agent = process.agents.get('a')
    process.restart.request('a', {})
    await world.run(500)
    expect(agent.locked).toBe(true)
    const id = world.send(agent)
    await world.run(1000)
    expect([process.alive, sources(world, 'a').length]).toEqual([false, 1])
    world.boot()
    await world.run(MINUTE)
    expect([sources(world, 'a').at(-1), world.endings('a')]).toEqual([id, ['aborted', 'completed']])
  })
})

describe('when we act', () => {
  async function cutOff(config, downMs = 0) {
    const world = await started({ config })
    for (const id of ['a', 'b']) await world.type(id)
    await world.run(MID_STREAM)
    world.slots[0].kill()
    await world.run(downMs)
    await world.reboot()
    await world.run(MINUTE)
    return world
  }
  const resumed = (world) => ['a', 'b'].filter((id) => world.notices(id).length > 0)

  it('is not after scanWindowMs, unless the session is the target or a person asks', async () => {
    const world = await cutOff({}, 25 * HOUR)
    expect([resumed(world), (await world.status('a')).code]).toEqual([[], 'too-old'])
    await world.command('b', 'now')
    expect(resumed(world)).toEqual(['b'])
    expect(resumed(await cutOff({ targetSessionId: 'a', scanMode: false }, 1000 * HOUR))).toEqual(['a'])
  })

  it('is only for loaded sessions with scanMode off', async () => {
    const world = await cutOff({ scanMode: false })
    expect(resumed(world)).toEqual([])
    await world.open('b')
    expect(resumed(world)).toEqual(['b'])
  })

  it('is after initialDelayMs, and not after bootGraceMs', async () => {
    const world = await cutOff({ initialDelayMs: 2 * MINUTE, bootGraceMs: 5 * MINUTE })
    expect(resumed(world)).toEqual([])
    await world.run(10 * MINUTE)
    expect(resumed(world)).toEqual(['a', 'b'])
    world.provider.fallIll('outage', 1000)
    await world.type('a')
    await world.run(MINUTE)
    expect([world.notices('a').length, (await world.status('a')).code]).toEqual([1, 'grace-over'])
  })

  it('is only at boot with liveWatch off: then there is no timer and no read, and own state is still kept', async () => {
    const world = await cutOff({ liveWatch: false })
    const [process] = world.slots
    const { reads } = process
    world.provider.fallIll('outage', 1000)
    await world.type('a')
    await world.run(2000)
    await world.setGoal('b', 5, ['question'])
    await world.run(HOUR)
    expect([resumed(world), world.notices('a').length]).toEqual([['a', 'b'], 1])
    expect([world.time.pluginTimers, process.reads]).toEqual([0, reads])
    expect(world.ownState('sessions').find((note) => note.goal)?.goal.id).toBe(goalOf(world.rows('b')).id)
  })

  it('is never on a dry run, which only says what it would do', async () => {
    const world = await cutOff({ dryRun: true, maxResumeAttempts: 0 })
    expect(world.slots[0].agents.size).toBe(0)
    world.provider.fallIll('outage', HOUR)
    await world.type('c')
    await world.run(HOUR)
    expect((await world.command('a', 'now')).text).toBe('Not continued: dryRun is on.')
    expect([resumed(world), world.provider.probes]).toEqual([[], []])
    expect(world.journal.join('\n')).toMatch(/continuing now \(dryRun[^]*probing the provider.*\(dryRun/)
  })
})

it('own state does not grow with history', async () => {
  const world = await started()
  for (let day = 0; day < 10; day++) {
    await world.type(`s${day}`)
    await world.run(MID_STREAM)
    await world.reboot()
    await world.run(24 * HOUR)
  }
  await world.reboot()
  await world.run(3 * 24 * HOUR)
  expect(['sessions', 'claims', 'lapses', 'routes'].flatMap(world.ownState)).toEqual([])
})
