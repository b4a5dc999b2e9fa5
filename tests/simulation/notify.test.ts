// What is told, when, and how often. The channels have tests of their own, so here a list stands in for them.
import { beforeEach, describe, expect, it, vi } from 'vitest'
import { SendFailed } from '../../src/notify/channels/index.ts'
import { nameOf, SECOND, TOKENS_PER_ANSWER } from './provider.ts'
import { HOUR, MINUTE, testWorld } from './test-world.ts'

const channel = vi.hoisted(() => ({ calls: [], answer: undefined, time: undefined }))
vi.mock('../../src/notify/channels/index.ts', async (original) => ({
  ...(await original()),
  async send(target, message) {
    channel.calls.push({ ...message, to: target.url, elapsed: channel.time.elapsed })
    await channel.answer?.(target)
  },
}))
beforeEach(() => void Object.assign(channel, { calls: [], answer: undefined }))

const TARGET = { url: 'http://127.0.0.1/hook' }
const refuse = () => Promise.reject(new SendFailed('status 503'))
const told = () => channel.calls.map(({ event, sessions }) => `${event} ${sessions.map(({ id }) => id)}`)

async function notifying({ notify, ...config } = {}, format = 0) {
  const world = await testWorld({ format, config: { notify: { to: [TARGET], ...notify }, ...config } })
  channel.time = world.time
  return world
}

describe.each([0, 4])('in format %i, a person who is needed', (format) => {
  it.each(['question', 'plan', 'approval'])('for a live %s is told once, whatever follows', async (step) => {
    const world = await notifying({}, format)
    await world.type('a', [step])
    await world.run(MINUTE)
    expect([told(), await world.status('a')]).toMatchObject([[], { standing: 'needs-you', state: 'running' }])
    await world.run(10_000)
    expect(told()).toEqual(['needs-you a'])
    world.slots[0].mount()
    await world.run(HOUR)
    world.slots[0].exit('disposed')
    await world.reboot()
    await world.run(HOUR)
    await world.reboot()
    await world.run(HOUR)
    expect([told(), (await world.status('a')).standing]).toEqual([['needs-you a'], 'needs-you'])
  })

  it('is not told of a question that they answer in time, and is told of the next', async () => {
    const world = await notifying({}, format)
    await world.type('a', ['question', 'question'])
    await world.run(50_000)
    await world.reply('a')
    await world.run(50_000)
    expect(told()).toEqual([])
    await world.run(HOUR)
    expect(told()).toEqual(['needs-you a'])
  })

  it.each([
    ['balance', 'The balance is empty. Top up, and the work goes on by itself.'],
    ['bad-key', 'The API key is missing or was refused. Save a good key, and the work goes on by itself.'],
  ])('for %s is told what to do, and then that the job has finished', async (ailment, words) => {
    const world = await notifying({}, format)
    world.provider.fallIll(ailment, 3 * HOUR)
    await world.type('a')
    await world.run(HOUR)
    await world.reboot()
    await world.run(3 * HOUR)
    expect(told()).toEqual(['needs-you a', 'finished a'])
    expect(channel.calls[0].text).toContain(words)
    expect(JSON.stringify(channel.calls)).not.toMatch(/Insufficient|Invalid API/)
  })

  it('is told of a failure that the host was killed too soon to tell of', async () => {
    const world = await notifying({}, format)
    world.provider.fallIll('policy', HOUR)
    await world.type('a')
    await world.run(5000)
    await world.reboot()
    await world.run(HOUR)
    expect(told()).toEqual(['needs-you a'])
  })
})

describe('nothing is told', () => {
  it('of an ordinary turn, a Stop, a Continue by hand, or a stop that the person has dismissed', async () => {
    const world = await notifying()
    await world.type('a')
    await world.type('b')
    await world.run(1000)
    await world.stop('b')
    await world.run(HOUR)
    await world.command('b', 'now')
    await world.run(HOUR)
    world.provider.fallIll('form', HOUR)
    await world.type('c')
    await world.run(5000)
    await world.command('c', 'cancel')
    await world.run(HOUR)
    await world.reboot()
    await world.run(HOUR)
    expect([world.endings('b'), told()]).toEqual([['aborted', 'completed'], []])
  })

  it('of a stop from before a notifier was set, or on a dry run', async () => {
    const world = await notifying({ notify: { to: [] } })
    await world.type('a', ['question'])
    await world.run(MINUTE)
    world.settings = (await notifying({ dryRun: true })).settings
    world.slots[0].mount()
    await world.type('b', ['question'])
    await world.run(HOUR)
    world.settings = { ...world.settings, dryRun: false }
    await world.reboot()
    await world.run(HOUR)
    expect(told()).toEqual([])
  })
})

describe('a wait', () => {
  it('that is known to be long is told at once, and one that is not after 30 minutes', async () => {
    for (const [ailment, afterMs] of [
      ['quota', 10_000],
      ['outage', 31 * MINUTE],
    ]) {
      const world = await notifying()
      channel.calls = []
      world.provider.fallIll(ailment, 5 * HOUR)
      await world.type('a')
      await world.run(afterMs - 2 * MINUTE > 0 ? afterMs - 2 * MINUTE : 0)
      expect(told()).toEqual([])
      await world.run(Math.min(afterMs, 2 * MINUTE))
      expect(told()).toEqual(['waiting a'])
      await world.reboot()
      await world.run(6 * HOUR)
      expect(told()).toEqual(['waiting a', 'finished a'])
    }
  })

  it('is not told of work that goes on at a boot, however long the host was down', async () => {
    const world = await notifying()
    await world.type('a')
    await world.run(1000)
    world.slots[0].kill()
    await world.run(5 * HOUR)
    await world.reboot()
    await world.run(HOUR)
    expect(told()).toEqual(['finished a'])
  })
})

it('a rescued job is told as finished though the host dies just after it', async () => {
  const world = await notifying()
  world.provider.fallIll('outage', 2000)
  await world.type('a', [])
  await world.run(6000)
  expect([world.endings('a'), told()]).toEqual([['error', 'completed'], []])
  await world.reboot()
  await world.run(MINUTE)
  expect(told()).toEqual(['finished a'])
})

it('a rescued goal is not finished after a round, and needs a person once it is out of rounds', async () => {
  const world = await notifying()
  world.provider.fallIll('outage', 2000)
  await world.setGoal('a', 4)
  await world.run(HOUR)
  expect([told(), channel.calls[0].text]).toEqual([
    ['needs-you a'],
    expect.stringContaining('The goal is out of rounds.'),
  ])
})

it('rescued work that ends with todos open needs a person', async () => {
  const world = await notifying()
  world.provider.fallIll('outage', 2000)
  world.provider.shortfalls = { kind: 'same-todos', times: 1 }
  await world.type('a')
  await world.run(HOUR)
  expect([told(), channel.calls[0].text]).toEqual([['needs-you a'], expect.stringContaining('1 todo is still open.')])
})

it('a fallback is told as it begins and as it ends, and each continue only to a target that asks', async () => {
  const eager = { url: 'http://127.0.0.1/eager', events: ['resumed'] }
  const world = await notifying({
    fallback: { models: [nameOf(SECOND)] },
    notify: { to: [TARGET, eager], language: 'zh' },
  })
  world.provider.fallIll('quota', HOUR)
  await world.type('a', Array(10).fill('tool'))
  await world.run(30 * MINUTE)
  await world.reboot()
  await world.run(2 * HOUR)
  await world.type('a')
  await world.run(HOUR)
  const texts = (url) =>
    channel.calls.filter(({ to }) => to === url).map(({ event, text }) => [event, text.split('\n')[1]])
  expect(texts(eager.url)).toEqual([['resumed', '已自动继续 1 次。已换模型 1 次。']])
  expect(texts(TARGET.url)).toEqual([
    ['switched', expect.stringContaining('起使用 q/second。p/m 的配额已用完。')],
    ['finished', '已完成。已自动继续 1 次。已换模型 1 次。'],
    ['switched', '已不再使用备用模型。'],
  ])
})

it('a job that finishes at once on its fallback is told of the move first', async () => {
  const world = await notifying({ fallback: { models: [nameOf(SECOND)] } })
  world.provider.fallIll('quota', HOUR)
  await world.type('a', [])
  await world.run(MINUTE)
  expect(told()).toEqual(['switched a', 'finished a'])
})

it('sessions that stop for one cause share a message, and a second cause has its own', async () => {
  const world = await notifying()
  await world.type('q', ['question'])
  await world.run(1000)
  world.provider.fallIll('bad-key', HOUR)
  const ids = Array.from({ length: 12 }, (_, index) => `s${index}`)
  for (const id of ids) await world.type(id)
  await world.run(10 * MINUTE)
  expect(told()).toEqual(['needs-you q', `needs-you ${ids}`])
  expect(channel.calls[1].text).toMatch(/^12 sessions need you\n[^]*…and 4 more\.\nOn .+\.$/)
})

describe('a send that fails', () => {
  async function refused(notify?) {
    const world = await notifying({ notify })
    channel.answer = refuse
    await world.type('a', ['question'])
    return world
  }
  const complaints = (world) => world.journal.filter((line) => line.includes('notifier #'))

  it('is tried again after 5 s, doubling, and then ever more rarely for as long as the person is needed', async () => {
    const world = await refused()
    await world.run(50 * HOUR)
    const gaps = channel.calls.slice(1).map(({ elapsed }, index) => (elapsed - channel.calls[index].elapsed) / 1000)
    expect(gaps.slice(0, 11)).toEqual([5, 10, 20, 40, 80, 160, 320, 640, 900, 900, 900])
    expect(gaps.length).toBeLessThan(30)
    expect((await world.command('a', '')).text).toContain(
      'Notifier #1 json failed to send its last message (status 503)',
    )
    const failed = channel.calls.length
    channel.answer = undefined
    await world.run(13 * HOUR)
    expect([channel.calls.length - failed, new Set(channel.calls.map(({ id }) => id)).size]).toEqual([1, 1])
    expect([world.ownState('outbox'), world.ownState('notifiers')]).toEqual([[], []])
    expect(complaints(world)).toEqual([expect.stringContaining('tried again')])
  })

  it('is given up after a day, if it tells of an end', async () => {
    const world = await notifying({ notify: { longJobMs: 0 } })
    channel.answer = refuse
    await world.type('a')
    await world.run(23 * HOUR)
    expect(world.ownState('outbox')).toHaveLength(1)
    await world.run(8 * HOUR)
    expect(world.ownState('outbox')).toEqual([])
    expect(complaints(world)).toEqual([expect.stringContaining('tried again'), expect.stringContaining('given up')])
  })

  it.each([{ url: 'http://127.0.0.1/right' }, { ...TARGET, secret: 'right' }])(
    'is not tried again after a final refusal, or a restart, until the notifier is %j',
    async (corrected) => {
      const world = await refused()
      channel.answer = () => Promise.reject(Object.assign(new SendFailed('status 404'), { isFinal: true }))
      await world.run(HOUR)
      await world.reboot()
      await world.run(HOUR)
      expect([told(), world.ownState('notifiers').length]).toEqual([['needs-you a'], 1])
      channel.answer = undefined
      world.reconfigure({ notify: { to: [corrected] } })
      await world.run(HOUR)
      expect([told(), world.ownState('outbox')]).toEqual([['needs-you a', 'needs-you a'], []])
    },
  )

  it('outlasts a restart, even a long one, and is not repeated to a target that has it', async () => {
    const world = await refused({ to: [TARGET, { url: 'http://127.0.0.1/good' }] })
    channel.answer = ({ url }) => url === TARGET.url && refuse()
    await world.run(65_000)
    world.slots[0].kill()
    await world.run(5 * HOUR)
    channel.answer = undefined
    await world.reboot()
    await world.run(HOUR)
    expect(channel.calls.map(({ to, id }) => [to.split('/').at(-1), id])).toEqual(
      ['hook', 'good', 'hook'].map((name) => [name, channel.calls[0].id]),
    )
  })

  it('is dropped once its stop has ended', async () => {
    const world = await refused()
    await world.run(65_000)
    await world.reply('a')
    await world.run(HOUR)
    expect([told(), world.ownState('outbox')]).toEqual([['needs-you a'], []])
  })

  it('goes to the address that the person has put in its place', async () => {
    const world = await refused()
    await world.run(65_000)
    channel.answer = undefined
    world.settings = (await testWorld({ config: { notify: { to: [{ url: 'http://127.0.0.1/right' }] } } })).settings
    world.slots[0].mount()
    await world.run(HOUR)
    expect(channel.calls.map(({ to }) => to.split('/').at(-1))).toEqual(['hook', 'right'])
  })

  it('by hanging costs one line, and delays no work', async () => {
    const world = await refused()
    channel.answer = () => new Promise(() => {})
    await world.run(70_000)
    world.provider.fallIll('outage', 2000)
    await world.type('b', [])
    await world.run(6000)
    expect(world.endings('b')).toEqual(['error', 'completed'])
    await world.run(30 * MINUTE)
    expect(complaints(world)).toEqual([expect.stringContaining('no answer within 20 s')])
  })
})

it('two hosts on one home tell a stop once', async () => {
  const world = await notifying({ pollIntervalMs: 5000 })
  world.boot(1)
  world.provider.fallIll('outage', 2000)
  await world.type('a')
  await world.run(MINUTE)
  await world.type('b', ['question'])
  await world.run(10 * MINUTE)
  world.slots[0].kill()
  await world.run(10 * MINUTE)
  expect(told()).toEqual(['finished a', 'needs-you b'])
})

it.each([0, 4])('in format %i, a running turn says when it has given no output for minutes', async (format) => {
  const world = await notifying({}, format)
  world.toolMs = 10 * MINUTE
  await world.type('a', ['tool', 'tool'])
  await world.run(2 * MINUTE)
  expect((await world.status('a')).reason).toBe('a turn is running')
  await world.run(6 * MINUTE)
  expect((await world.command('a', '')).text).toBe('A turn is running. No output for 7 min.')
  await world.run(3 * MINUTE)
  expect([(await world.status('a')).quietSince, told()]).toEqual([undefined, []])
})

it('a message outlasts a sleep that is followed by one more failure', async () => {
  const world = await notifying()
  channel.answer = refuse
  await world.type('a', ['question'])
  await world.run(65_000)
  world.time.jump(2 * HOUR)
  await world.run(6000)
  const failed = channel.calls.length
  channel.answer = undefined
  await world.run(HOUR)
  expect([failed, channel.calls.length, world.ownState('outbox')]).toEqual([2, 3, []])
})

it('a question is still listed after a long weekend and a restart, and is not told again', async () => {
  const world = await notifying()
  await world.type('a', ['question'])
  await world.run(HOUR)
  world.slots[0].kill()
  world.time.jump(60 * HOUR)
  const { recovery } = await world.reboot()
  await world.run(10 * HOUR)
  expect([recovery.index.groups()['needs-you'].length, told()]).toEqual([1, ['needs-you a']])
})

it('rescued work is not finished while its subagent runs', async () => {
  const world = await notifying()
  world.toolMs = 5 * MINUTE
  world.provider.fallIll('outage', 2000)
  await world.type('a', ['delegate'])
  await world.run(9 * MINUTE)
  expect([told(), (await world.command('a', '')).text]).toEqual([
    [],
    'The model has answered. Its background work still runs.',
  ])
  await world.run(2 * MINUTE)
  expect(told()).toEqual(['finished a'])
})

it('own state that cannot be read is told while that lasts, and no stop is told twice for it', async () => {
  const world = await notifying()
  await world.type('a', ['question'])
  await world.run(HOUR)
  const [process] = world.slots
  process.disk = { kind: 'unreadable', until: world.time.elapsed + 10 * MINUTE }
  await world.command('a', 'on')
  await world.run(5 * MINUTE)
  const codes = () => channel.calls.map(({ sessions }) => sessions[0].code)
  expect(codes()).toEqual(['question', 'own-state'])
  await world.run(HOUR)
  expect(codes()).toEqual(['question', 'own-state'])
})

it('a shared message says only what is true of all its sessions', async () => {
  const world = await notifying()
  for (const [id, hours] of Object.entries({ a: 2, b: 9 })) {
    world.provider.fallIll('quota', hours * HOUR)
    await world.type(id)
    await world.run(500)
  }
  await world.run(MINUTE)
  expect(channel.calls.map(({ text }) => text.split('\n').slice(0, 2))).toEqual([
    ['2 sessions are waiting', 'Quota used up.'],
  ])
})

it('a stop is told after the clock was set back, and again when it outlasts now all', async () => {
  const world = await notifying()
  world.referee.sawClockGoBack(-8 * HOUR)
  world.time.jump(-8 * HOUR)
  world.provider.fallIll('form', HOUR)
  await world.type('a')
  await world.run(5 * MINUTE)
  await world.command('a', 'now all')
  await world.run(5 * MINUTE)
  expect(told()).toEqual(['needs-you a', 'needs-you a'])
})

it('with liveWatch off, a stop from before the boot that is dismissed is not told', async () => {
  const world = await notifying({ liveWatch: false })
  world.provider.fallIll('form', HOUR)
  await world.type('a')
  await world.run(1000)
  await world.reboot()
  await world.run(1000)
  expect((await world.command('a', 'cancel')).text).toMatch(/^Dismissed/)
  await world.run(HOUR)
  expect(told()).toEqual([])
})

it.each([
  ['a goal that the person paused', {}, (world) => world.pauseGoal('a')],
  ['work that has used its tokens', { maxTokensPerPrompt: 0 }, () => {}],
])('now all leaves %s', async (_, config, act) => {
  const world = await notifying(config)
  world.provider.fallIll(config.maxTokensPerPrompt === 0 ? 'outage' : 'form', 1000)
  await world.setGoal('a', 5)
  await world.run(5000)
  await act(world)
  expect((await world.command('a', 'now all')).text).toBe('No session has been stopped by a failure.')
  let result
  void world.slots[0].recovery.resumeNow('a', 'all').then((given) => (result = given))
  await world.run(1000)
  expect([result.sent, world.endings('a')]).toEqual([false, ['error']])
})

describe('a job that the plugin never rescued', () => {
  async function longJob(notify?) {
    const world = await notifying({ notify })
    world.toolMs = 6 * MINUTE
    await world.type('a', ['tool', 'tool'])
    return world
  }

  it('is told once if it ran long, though the host dies as it ends and the session is opened weeks later', async () => {
    const world = await longJob()
    while (world.endings('a').length === 0) await world.run(500)
    await world.run(500)
    expect(told()).toEqual([])
    await world.reboot()
    await world.run(HOUR)
    expect(channel.calls).toMatchObject([{ event: 'finished', text: expect.stringContaining('Ran for 12 min') }])
    for (const days of [3, 40]) {
      await world.stayDown(days * 24 * HOUR)
      await world.run(7 * HOUR)
    }
    await world.open('a')
    await world.run(HOUR)
    expect(told()).toEqual(['finished a'])
  })

  it('is not told as finished a day after it ended in a question', async () => {
    const world = await notifying({ notify: { longJobMs: 0 } })
    await world.type('a', ['ask'])
    await world.run(30 * HOUR)
    expect([(await world.status('a')).ending, told()]).toEqual(['asked', ['needs-you a']])
  })

  it.each([
    ['in a round', 1000, []],
    ['once it is out of rounds', HOUR, ['needs-you a']],
  ])('is stopped, and not finished, where its goal is cleared %s', async (_, afterMs, before) => {
    const world = await notifying()
    await world.setGoal('a', 2)
    await world.run(afterMs)
    await world.clearGoal('a')
    await world.run(HOUR)
    await world.reboot()
    await world.run(HOUR)
    expect([(await world.status('a')).ending, told()]).toEqual(['stopped', before])
  })

  it('is not told if it ended under a release that told of no such job', async () => {
    const world = await longJob({ longJobMs: 'unlimited' })
    await world.run(HOUR)
    const options = world.disk.files.get('options')
    const [[name, { json, at }]] = options
    options.set(name, { json: JSON.stringify({ onSince: { notify: JSON.parse(json).onSince.notify } }), at })
    world.reconfigure({ notify: { to: [TARGET] } })
    await world.run(HOUR)
    expect([(await world.status('a')).ending, told()]).toEqual(['finished', []])
  })

  it('is not told again when its session is opened after its note has been pruned', async () => {
    const world = await longJob()
    await world.run(HOUR)
    world.slots[0].kill()
    world.disk.files.get('sessions').clear()
    await world.reboot()
    await world.open('a')
    await world.run(HOUR)
    expect([(await world.status('a')).ending, told()]).toEqual(['finished', ['finished a']])
  })

  it('is not told if it ended sooner than notify.longJobMs', async () => {
    const world = await longJob({ longJobMs: '15 min' })
    await world.run(HOUR)
    expect([world.endings('a'), told()]).toEqual([['completed'], []])
  })

  it('counts the tokens of its subagents, and none of the job before', async () => {
    const world = await notifying({ notify: { longJobMs: 0 } })
    for (const steps of [['tool'], ['delegate']]) {
      await world.type('a', steps)
      await world.run(HOUR)
    }
    const answers = [...world.logs.keys()].flatMap(world.rows).filter(({ type }) => type === 'assistant/message')
    const tokens = channel.calls.map(({ sessions }) => sessions[0].tokens / TOKENS_PER_ANSWER)
    expect(tokens).toEqual([2, answers.length - 2])
  })

  it('is told once that its goal is out of rounds, though a turn that reports follows', async () => {
    const world = await notifying()
    await world.setGoal('a', 1, ['background'])
    await world.run(3 * HOUR)
    expect([world.endings('a'), told()]).toEqual([['completed', 'completed'], ['needs-you a']])
  })
})

it('a change of settings does not restart the minute before a question is told', async () => {
  const world = await notifying()
  await world.type('a', ['question'])
  await world.run(40_000)
  world.slots[0].mount()
  await world.run(30_000)
  expect(told()).toEqual(['needs-you a'])
})
