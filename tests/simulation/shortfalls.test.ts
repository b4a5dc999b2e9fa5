// Turns that fall short of the job, and the bound of each remedy for them.
import { describe, expect, it } from 'vitest'
import { turnProjection } from '../../src/surfaces/projection.ts'
import { AILMENTS, OVERFLOW } from './provider.ts'
import { HOUR, MINUTE, testWorld } from './test-world.ts'
import { goalOf } from './transcript.ts'

const NUDGE = { nudge: { openTodos: true } }

async function fallingShort(kind, times, config = {}, options = {}) {
  const world = await testWorld({ config, ...options })
  world.provider.shortfalls = { kind, times }
  return world
}
const outcome = async (world) => [world.notices('a').length, (await world.status('a')).code]

describe.each(['host', 'files'])('over the %s store', (store) => {
  it.each([
    ['truncated', 3, 'keeps-truncating'],
    ['reasoning', 1, 'never-answers'],
    ['printed-call', 1, 'never-answers'],
    ['same-todos', 1, 'todos-unchanged'],
    ['new-todos', 3, 'todo-nudges'],
  ])('%s for ever gets %i continues, each found by a boot', async (kind, continues, code) => {
    const world = await fallingShort(kind, Infinity, { ...NUDGE, retryDelayMs: 10_000 }, { store })
    await world.type('a', [])
    for (let boots = 0; boots < 8; boots++) await world.run(9000).then(() => world.reboot())
    await world.run(HOUR)
    expect(await outcome(world)).toEqual([continues, code])
  })
})

it.each([
  ['reasoning', { nudge: { emptyAnswer: false } }, 'completed'],
  ['new-todos', {}, 'completed'],
])('%s is left with %j, and also once that is turned on', async (kind, config, code) => {
  const world = await fallingShort(kind, 1, config, { store: 'files' })
  await world.run(1)
  await world.type('a', [])
  await world.run(MINUTE)
  Object.assign(world.settings, { nudge: { emptyAnswer: true, openTodos: true } })
  await world.reboot()
  await world.run(HOUR)
  expect(await outcome(world)).toEqual([0, code])
})

it.each([{ dryRun: true }, { liveWatch: false }, { maxTruncationResumes: 0 }])(
  '%j sends nothing after a truncated answer',
  async (config) => {
    const world = await fallingShort('truncated', 1, config)
    await world.type('a', [])
    await world.run(HOUR)
    expect(world.endings('a')).toEqual(['max-tokens'])
  },
)

it('offers Continue after a truncated answer, and that continue says what went wrong', async () => {
  const world = await fallingShort('truncated', 1, { maxTruncationResumes: 0 })
  await world.type('a', [])
  await world.run(MINUTE)
  const { init, apply, view } = turnProjection(expect.unreachable)
  expect(view(world.rows('a').reduce(apply, init()))).toMatchObject({ offer: true })
  await world.command('a', 'now')
  await world.run(MINUTE)
  expect(world.notices('a')[0].content[0].text).toContain('none of its tool calls ran')
})

it.each(['truncated', 'reasoning'])('%s after every tool call ends at maxResumesPerPrompt', async (kind) => {
  const world = await testWorld({ config: { maxResumesPerPrompt: 6 } })
  world.provider.shortfall = () => (world.provider.requests % 2 === 0 ? kind : undefined)
  await world.type('a', Array(100).fill('tool'))
  await world.run(HOUR)
  expect(await outcome(world)).toEqual([6, 'budget'])
})

it('goes on after a turn with no answer once what refused a Continue has passed', async () => {
  const world = await fallingShort('reasoning', 2)
  await world.type('a', [])
  await world.run(MINUTE)
  world.missingUntil.set('/projects/a', world.time.elapsed + MINUTE)
  expect(await world.command('a', 'now')).toMatchObject({ kind: 'error' })
  await world.run(HOUR)
  expect(await outcome(world)).toEqual([2, 'completed'])
})

it('sends nothing when the model answered a steering message after its truncated answer', async () => {
  const world = await fallingShort('truncated', 1)
  await world.type('a', [])
  const agent = await world.open('a')
  const steering = { id: 'stop', source: { kind: 'user', rpcId: 'r' }, content: [{ type: 'text', text: '[]' }] }
  world.referee.typed(agent, steering)
  agent.send('next-step', steering)
  await world.run(HOUR)
  expect([world.endings('a'), await outcome(world)]).toEqual([['max-tokens'], [0, 'ended']])
})

it('re-arms a goal whose truncated round ran straight into a queued message', async () => {
  const world = await fallingShort('truncated', 1)
  await world.setGoal('a', 3, [])
  await world.run(100)
  await world.type('a', [])
  await world.run(MINUTE)
  expect(goalOf(world.rows('a')).rounds).toBe(3)
})

describe('open todos', () => {
  const notify = (world) =>
    world.open('a').then((agent) => {
      agent.send('next-turn', {
        id: world.newId(),
        source: { kind: 'tool-jobs' },
        content: [{ type: 'text', text: '[]' }],
      })
    })

  it('are counted in the status with the nudge off', async () => {
    const world = await fallingShort('new-todos', 1)
    await world.type('a', [])
    await world.run(MINUTE)
    expect(await world.status('a')).toMatchObject({ code: 'completed', openTodos: 1, detail: '1 todo is open' })
  })

  it('get three continues for each prompt, whatever other turns come between', async () => {
    const world = await fallingShort('new-todos', Infinity, NUDGE)
    await world.type('a', [])
    for (let turns = 0; turns < 6; turns++) await world.run(5000).then(() => notify(world))
    await world.run(HOUR)
    expect(await outcome(world)).toEqual([3, 'todo-nudges'])
  })

  it('get none from a turn that the host starts after a Stop', async () => {
    const world = await fallingShort('new-todos', Infinity, NUDGE)
    await world.type('a', [])
    await world.run(5000)
    await world.stop('a')
    await notify(world)
    await world.run(HOUR)
    expect([world.endings('a'), await outcome(world)]).toEqual([
      ['completed', 'aborted', 'completed'],
      [1, 'stopped'],
    ])
  })

  it('get none from a turn that the host starts after a refusal', async () => {
    const world = await fallingShort('new-todos', Infinity, NUDGE)
    await world.type('a', [])
    await world.run(2000)
    world.provider.fallIll('policy', 5000)
    await world.run(10_000)
    await notify(world)
    await world.run(HOUR)
    expect([world.endings('a'), world.notices('a').length]).toEqual([['completed', 'error', 'completed'], 1])
  })

  it.each([
    [MINUTE, MINUTE],
    [Infinity, 10 * MINUTE],
  ])('wait for a background job that takes %d ms', async (jobMs, waitMs) => {
    const world = await fallingShort('new-todos', 1, NUDGE)
    const endsAt = world.time.elapsed + jobMs
    world.slots[0].services.jobs = {
      list: () => [
        { status: world.time.elapsed < endsAt ? 'running' : 'done', owner: 'a', startedAt: world.time.now() },
      ],
    }
    await world.type('a', [])
    await world.run(waitMs - 1000)
    expect(world.notices('a')).toHaveLength(0)
    await world.run(10_000)
    expect(world.notices('a')).toHaveLength(1)
  })
})

describe('an overflow', () => {
  async function overflowing(compactions, times, failure = AILMENTS.outage.failure(), config = {}) {
    const world = await testWorld({ config })
    world.provider.tooLong.set('a', compactions)
    world.provider.badSummaries = { times, failure }
    await world.type('a', [])
    return world
  }
  const ours = (world) => world.rows('a').filter(({ type, data }) => type === 'compaction/start' && !data.turn).length

  it('gets two compactions for each prompt', async () => {
    const world = await overflowing(Infinity, 0)
    await world.run(HOUR)
    expect([ours(world), await outcome(world)]).toEqual([2, [2, 'keeps-overflowing']])
  })

  it.each([OVERFLOW, { message: 'summary is not smaller than the shadowed content' }])(
    "gets none when the host's own summary ended in %j",
    async (failure) => {
      const world = await overflowing(1, 1, failure)
      await world.run(HOUR)
      expect([ours(world), await outcome(world)]).toEqual([0, [0, 'cannot-compact']])
    },
  )

  it('whose summaries keep failing gets the tries of any refused work, across a restart', async () => {
    const world = await overflowing(1, Infinity, { message: 'Nope' })
    await world.run(MINUTE)
    await world.reboot()
    await world.run(23 * HOUR)
    expect([ours(world), await outcome(world)]).toEqual([11, [0, 'work-refused']])
  })

  // A turn overflows twice, since the host makes its request again after a summary of its own.
  it.each([
    ['attempts', 'outage', [OVERFLOW, OVERFLOW, OVERFLOW, OVERFLOW]],
    ['funds', 'balance', [AILMENTS.balance.failure(), OVERFLOW, OVERFLOW]],
  ])('does not start the count of %s again by its summary', async (guard, illness, failures) => {
    const world = await testWorld()
    const { provider } = world
    provider.request = () => {
      if (failures.length > 0) return failures.shift()
      provider.fallIll(illness, HOUR)
      return AILMENTS[illness].failure()
    }
    await world.type('a', [])
    await world.run(10 * MINUTE)
    expect([world.notices('a').length, await world.status('a')]).toMatchObject([2, { code: guard, action: 'probe' }])
  })

  it('waits for the time that a refused summary states', async () => {
    const world = await overflowing(1, 1, { message: 'Rate limit reached. Try again in 5 minutes.' })
    await world.run(5 * MINUTE - 1000)
    expect([ours(world), (await world.status('a')).action]).toEqual([0, 'compact'])
    await world.run(MINUTE)
    expect(world.endings('a')).toEqual(['error', 'completed'])
  })

  it('whose summary never ends is tried again after half an hour', async () => {
    const world = await overflowing(1, 1)
    world.summaryMs = 100 * HOUR
    await world.run(29 * MINUTE)
    world.summaryMs = undefined
    expect((await world.status('a')).code).toBe('compacting')
    await world.run(2 * MINUTE)
    expect(world.endings('a')).toEqual(['error', 'completed'])
  })

  it('whose compaction kills the host is a crash loop', async () => {
    const world = await overflowing(1, 1)
    await world.run(5000)
    for (let boots = 0; boots < 10; boots++) await world.reboot().then(() => world.run(1000))
    expect([ours(world), (await world.status('a')).code]).toEqual([4, 'restart-loop'])
  })

  it.each([
    ['Service Unavailable', [0, 'cannot-compact']],
    ['DeepSeek request aborted by caller', [0, 'cancelled']],
    [undefined, [1, 'completed']],
  ])("that was given up goes on after a person's own compaction only if that worked: %s", async (error, expected) => {
    const world = await overflowing(1, 1, OVERFLOW)
    await world.run(MINUTE)
    const { log } = await world.open('a')
    world.provider.tooLong.clear()
    log.append('compaction/start', { turn: null, sourceCommandId: 'c' })
    log.append('compaction/end', { turn: null, sourceCommandId: 'c', error })
    await world.run(HOUR)
    expect([world.provider.summaries, await outcome(world)]).toEqual([1, expected])
  })

  it('holds a queued message for one grace', async () => {
    const world = await overflowing(1, 1)
    await world.type('a', [])
    await world.run(6 * MINUTE)
    expect(world.endings('a')).toEqual(['error', 'completed', 'completed'])
  })

  it('is left once a person has stopped its compaction', async () => {
    const world = await overflowing(1, 1)
    await world.run(5000)
    expect((await world.status('a')).code).toBe('compacting')
    await world.stop('a')
    await world.run(MINUTE)
    await world.reboot()
    await world.run(HOUR)
    expect([ours(world), await outcome(world)]).toEqual([1, [0, 'cancelled']])
  })
})

it('a first boot with a clock that was years ahead turns no remedy off', async () => {
  const world = await fallingShort('truncated', 1)
  world.time.jump(-20_000 * HOUR)
  await world.reboot()
  await world.type('a', [])
  await world.run(MINUTE)
  expect(world.endings('a')).toEqual(['max-tokens', 'completed'])
})

describe('maxTokensPerPrompt', () => {
  // These goals do nothing in their rounds.
  const config = { maxTokensPerPrompt: 450, loopBrake: false }

  it('ends a running turn between two steps, and sends nothing more until a person acts', async () => {
    const world = await testWorld({ config })
    await world.type('a', Array(20).fill('tool'))
    await world.run(1000)
    await world.reboot()
    await world.run(30_000)
    expect([world.endings('a').at(-1), world.rows('a').filter(({ data }) => data.usage).length]).toEqual(['blocked', 5])
    await world.reboot()
    await world.run(HOUR)
    expect(await outcome(world)).toEqual([1, 'token-budget'])
    await world.command('a', 'now')
    await world.run(HOUR)
    expect(world.rows('a').filter(({ data }) => data.usage)).toHaveLength(10)
  })

  it("counts subagents' tokens, across a restart", async () => {
    const world = await testWorld({ config })
    await world.type('a', ['delegate', 'tool', 'tool', 'tool', 'tool'])
    await world.run(1000)
    await world.reboot()
    await world.run(10_000)
    await world.reboot()
    await world.run(HOUR)
    expect(await outcome(world)).toEqual([1, 'token-budget'])
  })

  it('disarms a goal that we re-armed, and not once a person has', async () => {
    const world = await testWorld({ config })
    await world.setGoal('a', 20, [])
    await world.run(1000)
    await world.reboot()
    await world.run(HOUR)
    expect([goalOf(world.rows('a')).rounds, (await world.status('a')).code]).toEqual([6, 'token-budget'])
    expect((await world.command('a', '')).text).toContain('The goal goes on after your next message')

    const other = await testWorld({ config })
    await other.setGoal('a', 20, [])
    await other.run(1000)
    await other.reboot()
    await other.run(2000)
    await other.pauseGoal('a')
    await other.run(5000)
    const agent = await other.open('a')
    agent.changeGoal('resume', { ...goalOf(agent.log.rows), phase: 'active', byPerson: false })
    await other.run(HOUR)
    expect(goalOf(other.rows('a')).rounds).toBe(20)
  })

  it('leaves a goal that a person resumed after a failure, which the log cannot tell from our own doing', async () => {
    const world = await testWorld({ config })
    world.provider.fallIll('quota', 1000)
    await world.setGoal('a', 20, [])
    await world.run(2000)
    const agent = await world.open('a')
    agent.changeGoal('resume', goalOf(agent.log.rows))
    await world.run(HOUR)
    expect(goalOf(world.rows('a')).rounds).toBe(20)
  })

  it('leaves a goal that a person paused and resumed inside a round', async () => {
    const world = await testWorld({ config })
    await world.setGoal('a', 20, [])
    await world.run(1000)
    await world.reboot()
    const agent = await world.open('a')
    while (!agent.inRound || !agent.log.isOpen) await world.run(100)
    await world.run(100)
    for (const [operation, phase] of [
      ['pause', 'paused'],
      ['resume', 'active'],
    ]) {
      agent.changeGoal(operation, { ...goalOf(agent.log.rows), phase })
    }
    await world.run(HOUR)
    expect(goalOf(world.rows('a')).rounds).toBe(20)
  })
})
