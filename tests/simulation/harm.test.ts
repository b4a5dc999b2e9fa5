// The ways of doing harm that the random histories can produce, each brought about on purpose. The referee judges too.
import { renameSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { HOUR, MID_STREAM, MINUTE, testWorld } from './test-world.ts'
import { admitted, goalOf } from './transcript.ts'

const heard = (world, id) => admitted(world.rows(id)).map((message) => message.id)

async function awayFor(ms, world, path) {
  renameSync(path, `${path}-away`)
  await world.run(ms)
  renameSync(`${path}-away`, path)
}

describe.each([
  ['whose ending the host fails to log', 100],
  ['whose ending a kill loses', MID_STREAM],
])('a Stop %s', (_, afterMs) => {
  it.each(['type', 'setGoal'])('is final, after %s', async (start) => {
    const world = await testWorld()
    await (start === 'type' ? world.type('a') : world.setGoal('a', 5))
    await world.run(afterMs)
    world.slots[0].agents.get('a').cancel({ kind: 'aborted', reason: { kind: 'user' } })
    if (afterMs < MID_STREAM) await world.run(MINUTE)
    await world.reboot()
    await world.run(HOUR)
    expect([world.endings('a'), await world.status('a')]).toMatchObject([[], { code: 'stopped' }])
    await world.type('a', [])
    await world.run(HOUR)
    expect([heard(world, 'a').length, goalOf(world.rows('a'))?.rounds ?? 1]).toEqual([2, 1])
  })
})

it.each(['full', 'read-only', 'unreadable'])(
  'a Stop that the log lacks outlasts a kill while own state is %s',
  async (kind) => {
    const world = await testWorld()
    await world.setGoal('a', 5)
    await world.run(100)
    world.slots[0].disk = { kind, until: Infinity }
    await world.stop('a')
    await world.run(100)
    await world.reboot()
    await world.run(HOUR)
    expect([world.endings('a'), await world.status('a')]).toMatchObject([[], { code: 'stopped' }])
    await world.type('a', [])
    await world.run(HOUR)
    expect([heard(world, 'a').length, goalOf(world.rows('a')).rounds]).toEqual([2, 1])
  },
)

it.each([
  [false, ['interrupted', 'completed']],
  [true, []],
])('a quiet turn in a host without the plugin is left alone (in containers: %s)', async (inContainers, endings) => {
  const world = await testWorld({ inContainers })
  world.slots[0].kill()
  const bare = Object.assign(world.boot(1), { mount() {} })
  world.logs.set('a', { header: { id: 'a', version: 0, createdAt: world.time.now() }, rows: [] })
  world.toolMs = 10 * HOUR
  world.send(bare.load('a'))
  await world.run(MINUTE)
  await world.reboot()
  await world.run(HOUR)
  expect(await world.status('a')).toMatchObject({ code: 'maybe-elsewhere', standing: 'needs-you' })
  world.toolMs = 1
  bare.kill()
  await world.run(HOUR)
  expect(world.endings('a')).toEqual(endings)
})

it('a message queued behind a Stop that is still taking effect at an exit is not woken', async () => {
  const world = await testWorld()
  const typed = [await world.type('a'), await world.type('a')]
  await world.run(MID_STREAM)
  world.slots[0].agents.get('a').abort.abort({ kind: 'user' })
  world.slots[0].exit()
  await world.reboot()
  await world.run(HOUR)
  expect(heard(world, 'a')).toEqual([typed[0]])
})

it.each(['file', 'folder', 'older'])('a loaded session whose log is taken away (%s) is forgotten', async (how) => {
  const world = await testWorld({ store: 'files' })
  world.provider.fallIll('outage', 1000)
  await world.type('a')
  await world.run(1000)
  world.removeLog('a', how)
  await world.run(HOUR)
  expect([await world.status('a'), world.ownState('sessions')]).toMatchObject([{ code: 'log-gone' }, []])
})

it('saved messages outlast a store that is empty for a while', async () => {
  const world = await testWorld({ store: 'files' })
  await world.type('a')
  await world.type('a')
  world.slots[0].exit()
  world.removeLog('a', 'folder')
  await world.reboot()
  await world.run(HOUR)
  expect(world.ownState('sessions')[0].dropped.messages).toHaveLength(1)
})

describe.each([0, 3, 4])('the reply to a question, in format %i', (format) => {
  it.each(['kill', 'exit'])('goes ahead of the queue after a %s, and a second message does not', async (end) => {
    const world = await testWorld({ format })
    const [first, queued] = [await world.type('a', ['question']), await world.type('a')]
    await world.run(MINUTE)
    world.slots[0][end]('error')
    await world.reboot()
    const agent = await world.open('a')
    void agent.runMaintenance(() => world.time.sleep(1000))
    const [reply, second] = [world.send(agent), world.send(agent)]
    await world.run(MINUTE)
    expect(heard(world, 'a')).toEqual([first, reply, queued, second])
  })
})

it.each(['unreadable', 'full'])('no session is woken while own state is %s', async (kind) => {
  const world = await testWorld({ store: 'files' })
  const typed = [await world.type('a'), await world.type('a')]
  world.slots[0].exit()
  const process = await world.reboot((next) => (next.disk = { kind, until: world.time.elapsed + 15 * MINUTE }))
  await world.run(10 * MINUTE)
  expect([process.agents.size, (await world.status('a')).code]).toEqual([0, 'own-state'])
  await world.run(20 * MINUTE)
  expect(heard(world, 'a').filter((id) => typed.includes(id))).toEqual(typed)
})

it('a goal that a failure disarms while own state is unreadable is still re-armed, after a chat', async () => {
  const world = await testWorld({ store: 'files' })
  world.slots[0].disk = { kind: 'unreadable', until: world.time.elapsed + MINUTE }
  world.provider.fallIll('outage', 1000)
  await world.setGoal('a', 2, [])
  await world.run(2000)
  await world.type('a', [])
  await world.run(2 * MINUTE)
  expect(world.endings('a')).toEqual(['error', 'completed', 'completed'])
})

it('saved messages outlast a store that goes between two polls', async () => {
  const world = await testWorld({ store: 'files', config: { initialDelayMs: 12_000 } })
  await world.type('b', [])
  await world.run(MINUTE)
  const typed = [await world.type('a'), await world.type('a')]
  world.slots[0].exit()
  await world.reboot()
  await world.run(5000)
  await awayFor(20_000, world, world.disk.root)
  await world.reboot()
  await world.run(MINUTE)
  expect(heard(world, 'a').filter((id) => typed.includes(id))).toEqual(typed)
})

it('a Stop that the log lacks still holds when that log is moved away and put back', async () => {
  const world = await testWorld({ store: 'files', config: { pollIntervalMs: 5000 } })
  await world.type('b', [])
  await world.type('a')
  await world.run(100)
  world.slots[0].agents.get('a').cancel({ kind: 'aborted', reason: { kind: 'user' } })
  await world.run(MINUTE)
  await world.reboot()
  await awayFor(10_000, world, world.disk.folderOf('a'))
  await world.run(MINUTE)
  expect([world.notices('a'), (await world.status('a')).code]).toEqual([[], 'stopped'])
})

it.each([
  ['files', 'read', 'silent-kill'],
  ['files', 'wake', 'silent-kill'],
  ['host', 'read', 'unreadable'],
  ['host', 'wake', 'silent-kill'],
])('a session of the %s store whose %s kills the host does so twice, ten minutes apart', async (store, kind, code) => {
  const world = await testWorld({ store })
  await world.type('a')
  await world.run(MID_STREAM)
  world.deadly.set('a', kind)
  const kills = []
  for (const upMs of [MINUTE, MINUTE, MINUTE, HOUR, HOUR, HOUR]) {
    await world.reboot()
    await world.run(upMs)
    kills.push(world.referee.kills.get('a'))
  }
  expect([kills, (await world.status('a')).code]).toEqual([[1, 1, 1, 2, 2, 2], code])
  await world.open('a')
  await world.run(MINUTE)
  expect(world.endings('a')).toEqual(['interrupted', 'completed'])
})

it('two sessions that were loading when the host died are tried one at a time, so only the guilty one is left', async () => {
  const world = await testWorld({ store: 'files' })
  world.toolMs = HOUR
  for (const id of ['innocent', 'guilty', 'newest']) await world.type(id)
  await world.run(MINUTE)
  world.deadly.set('guilty', 'wake')
  const mostAtOnce = []
  for (let boots = 0; boots < 3; boots++) {
    const process = await world.reboot((next) => (next.wakes.ms = 5000))
    await world.run(20 * MINUTE)
    mostAtOnce.push(process.wakes.most)
  }
  expect(mostAtOnce).toEqual([2, 1, 1])
  expect((await world.status('guilty')).code).toBe('silent-kill')
  expect(world.notices('innocent')).toHaveLength(1)
})

it('wakes that killed the host are forgiven once a person has opened the session and a turn has ended', async () => {
  const world = await testWorld({ store: 'files' })
  await world.type('a')
  await world.run(MID_STREAM)
  world.deadly.set('a', 'wake')
  for (const upMs of [MINUTE, HOUR, MINUTE]) await world.reboot().then(() => world.run(upMs))
  await world.open('a')
  await world.run(MINUTE)
  await world.type('a')
  await world.run(MID_STREAM)
  await world.reboot()
  await world.run(MINUTE)
  expect(world.endings('a')).toEqual(['interrupted', 'completed', 'interrupted', 'completed'])
})

it.each([
  ['a', 'b'],
  ['b', 'a'],
])('a session that kills the host (%s) does not strand the one that was woken beside it', async (deadly, healthy) => {
  const world = await testWorld({ store: 'files' })
  world.toolMs = MINUTE
  for (const id of ['a', 'b']) await world.type(id)
  await world.run(10_000)
  world.deadly.set(deadly, 'wake')
  for (let boots = 0; boots < 4; boots++) {
    await world.reboot((next) => (next.wakes.ms = 3000))
    await world.run(HOUR)
  }
  expect([world.endings(healthy).at(-1), (await world.status(deadly)).code]).toEqual(['completed', 'silent-kill'])
})

it('a session that is too large to wake stays on the list once its work is too old', async () => {
  const world = await testWorld()
  await world.type('a')
  await world.run(MID_STREAM)
  const { recovery } = await world.reboot((next) => (next.sizeOfLogs = 2 ** 30))
  const seen = async () => [recovery.index.groups()['needs-you'].length, (await world.status('a')).code]
  await world.run(23 * HOUR)
  expect(await seen()).toEqual([1, 'too-large'])
  await world.run(2 * HOUR)
  expect(await seen()).toEqual([1, 'too-old'])
})

it('a session that is too large is not woken, even on request, and goes on once a person opens it', async () => {
  const world = await testWorld()
  await world.type('a')
  await world.run(MID_STREAM)
  const { recovery } = await world.reboot((next) => (next.sizeOfLogs = 2 ** 30))
  await world.run(HOUR)
  const asked = recovery.resumeNow('a', 'plugin')
  await world.run(1000)
  expect([await asked, world.slots[0].agents.size]).toMatchObject([{ sent: false, code: 'too-large' }, 0])
  await world.open('a')
  await world.run(MINUTE)
  expect(world.endings('a')).toEqual(['interrupted', 'completed'])
})

it('the host is not asked to read a log while the attempt cannot be noted', async () => {
  const world = await testWorld()
  await world.type('a')
  await world.run(MID_STREAM)
  const process = await world.reboot((next) => (next.disk = { kind: 'full', until: Infinity }))
  await world.run(HOUR)
  expect([process.reads, (await world.status('a')).code]).toEqual([0, 'own-state'])
})

it('a graceful exit during a wake is no crash', async () => {
  const world = await testWorld()
  await world.type('a')
  await world.run(MID_STREAM)
  const process = await world.reboot((next) => (next.wakes.ms = MINUTE))
  await world.run(1000)
  process.exit()
  await world.reboot()
  await world.run(MINUTE)
  expect(world.endings('a')).toEqual(['interrupted', 'completed'])
})

it('a wake that outlasts our patience keeps its claim, so no second host loads the session', async () => {
  const world = await testWorld({ config: { pollIntervalMs: 5000 } })
  await world.type('a', [])
  await world.run(MID_STREAM)
  const slow = await world.reboot((next) => (next.wakes.ms = 10 * MINUTE))
  await world.run(1000)
  world.boot(1)
  await world.run(HOUR)
  expect([world.ownerOf('a') === slow, world.endings('a')]).toEqual([true, ['interrupted', 'completed']])
})

it('work waits for its project folder', async () => {
  const world = await testWorld()
  await world.type('a')
  await world.run(MID_STREAM)
  world.missingUntil.set('/projects/a', world.time.elapsed + HOUR)
  await world.reboot()
  await world.run(HOUR - MINUTE)
  expect((await world.status('a')).code).toBe('no-project')
  await world.run(2 * MINUTE)
  expect(world.endings('a')).toEqual(['interrupted', 'completed'])
})

it('a parent hears of a subagent that was silent while a continue went in', async () => {
  const world = await testWorld()
  world.toolMs = HOUR
  world.provider.request = ({ id, log }) =>
    id === 'a' && log.rows.filter(({ type }) => type === 'step/start').length === 2 ? { status: 503 } : undefined
  await world.type('a', ['delegate'])
  await world.run(MINUTE)
  await world.reboot()
  await world.run(MINUTE)
  expect(world.notices('a').map(({ content }) => /child-id/.test(content[0].text))).toEqual([false, true])
})
