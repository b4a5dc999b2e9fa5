// The provider fails under subagents and workflow agents.
import { describe, expect, test } from 'vitest'
import { LARGE, quotaUsedUp, sharingProviders, withFallback } from '../fallback/two-providers.ts'
import { callTool, fail, hang, inOrder, say } from '../support/model.ts'
import { endedAs, reconfigure, restsAt } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { delegate, done, sharingJobs, statusOf, watchedWorld } from './jobs.ts'

const down = fail(503, 'Down')
const PROBING = { probeIntervalMs: 100 }
const PARTS = ['One.', 'Two.', 'Three.', 'Four.']
const workflow = callTool('workflow', {
  meta: { name: 'parts', description: 'Do the parts' },
  script: `return parallel(${JSON.stringify(PARTS)}.map((part) => () => agent(part, { label: 'Part ' + part })))`,
})
const resultsOf = (world, id) => JSON.stringify(world.rows(id, 'tool/result').map(({ data }) => data.message.content))

const withAgentsAtOnce = (count) => ({
  env: { NODE_OPTIONS: `--import=${new URL('../support/cores.js', import.meta.url).href}`, AGENTS_AT_ONCE: `${count}` },
})

/** Subagents and probes meet an outage until `recover` is called. */
function withOutage(world) {
  const answered = []
  let isDown = true
  world.model.probeScript = () => (isDown ? down : say('.'))
  for (const part of PARTS) world.scriptTask(part, () => (isDown ? down : (answered.push(part), say(`Did ${part}`))))
  return Object.assign(world, { answered, recover: () => (isDown = false) })
}

/** The quick tries are used up, so only the provider's return would bring another. */
async function heldFor(world, host, id, part = PARTS[0]) {
  await until('the quick tries', () => world.requestsOf(part).length >= 3 && world.model.probes().length > 0)
  await restsAt(host, id, 'subagents-held')
}

const it = sharingJobs({ extend: withOutage, bootOptions: () => withAgentsAtOnce(4) })

it('a workflow of four agents outlasts an outage and a config reload, with each part done once', async ({
  world,
  expect,
}) => {
  const host = await world.hostAlone(world.watched(PROBING))
  const id = await world.job(host, [workflow, done])
  for (const part of PARTS) await heldFor(world, host, id, part)
  const status = await statusOf(host, id)
  expect(status).toMatchObject({ standing: 'waiting', state: 'running', behind: 'transient' })
  expect(status.subagents.toSorted()).toEqual(PARTS.map((part) => `Part ${part}`).toSorted())
  expect((await host.command(id, '/autoresume')).text).toMatch(/Subagents are waiting for the provider[^]*Part One/)

  await reconfigure(world, host, world.watched({ ...PROBING, maxWaitMs: '12h' }))
  const probes = world.model.probes().length
  // Longer than a hold outlasts a plugin that is gone.
  await until('more probes', () => world.model.probes().at(-1).at > world.model.probes()[probes]?.at + 2500)
  await restsAt(host, id, 'subagents-held')
  world.recover()
  await endedAs(world, id, 'completed')
  expect(world.answered.toSorted()).toEqual(PARTS.toSorted())
  expect(resultsOf(world, id)).toMatch(/Did One.*Did Two.*Did Three.*Did Four/)
  expect(world.notices(id)).toEqual([])
  await expect.poll(() => world.told(id)).toEqual(['finished'])
  expect(host.journal().join()).not.toContain('Part One')
})

it("a subagent in the background, and one in a goal's round, go on when the provider is back", async ({ world }) => {
  const host = await world.hostWith(world.watched(PROBING), 'SIGKILL')
  const id = await world.job(host, [delegate('First', PARTS[0]), done])
  const goal = await world.goal(host, 9, [
    delegate('Second', PARTS[1], false),
    (response) => world.completion(goal)(response),
    done,
  ])
  await heldFor(world, host, id)
  await heldFor(world, host, goal, PARTS[1])
  world.recover()
  await endedAs(world, id, 'completed', 'completed')
  await endedAs(world, goal, 'completed')
  expect(world.model.turns(id).at(-1).userTexts.join()).toContain('Did One.')
  expect([world.rounds(goal), world.goalOf(goal).phase]).toEqual([[1], 'complete'])
  expect(world.answered.toSorted()).toEqual(['One.', 'Two.'])
})

it('a Stop or a cancel ends a hold at once, and for good', async ({ world }) => {
  const first = await world.hostWith(world.watched(PROBING), 'SIGKILL')
  const foreground = await world.job(first, [delegate('First', PARTS[0], false), done])
  const background = await world.job(first, [delegate('Second', PARTS[1]), hang('Waiting'), down])
  const cancelled = await world.job(first, [delegate('Third', PARTS[2]), done, down])
  const jobs = [foreground, background, cancelled]
  for (const [place, id] of jobs.entries()) await heldFor(world, first, id, PARTS[place])
  await first.stop(foreground)
  await first.stop(background)
  expect((await first.command(cancelled, '/autoresume cancel')).text).toContain('no longer wait')
  for (const part of PARTS.slice(0, 3)) {
    const [{ sessionId }] = world.requestsOf(part)
    await until('the end of its step', () => world.rows(sessionId, 'step/end')[0])
  }
  world.recover()
  async function expectAtRest(host) {
    for (const id of jobs) await restsAt(host, id, id === cancelled ? 'cancelled' : 'stopped')
  }
  await expectAtRest(first)
  await first.kill()
  await expectAtRest(await world.boot())
  expect(world.answered).toEqual([])
  expect(jobs.flatMap(world.notices)).toEqual([])
})

it('a failure that no wait mends goes through at once', async ({ world }) => {
  const host = await world.hostWith(world.watched(PROBING), 'SIGKILL')
  world.scriptTask(PARTS[0], () => fail(401, 'Invalid API key'))
  world.scriptTask(PARTS[1], () => fail(400, 'Rejected by our content policy'))
  const id = await world.job(host, [delegate('First', PARTS[0], false), delegate('Second', PARTS[1], false), done])
  await endedAs(world, id, 'completed')
  expect(PARTS.slice(0, 2).map((part) => world.requestsOf(part).length)).toEqual([1, 1])
})

it.for(['SIGKILL', 'SIGTERM', '/restart'])(
  '%s during a hold cuts the workflow off, and its parent goes on',
  async (how, { world }) => {
    const first = await world.hostWith(world.watched(PROBING), how)
    const id = await world.job(first, [workflow, workflow, done])
    await heldFor(world, first, id)
    if (how === '/restart') await first.command(id, how).catch(() => undefined)
    else await first.kill(how)
    expect(await first.exited).toBe({ SIGKILL: how, SIGTERM: 0, '/restart': 75 }[how])
    world.recover()
    const host = await world.boot()
    await until('the end', () => world.endings(id).at(-1) === 'completed')
    await restsAt(host, id, 'completed')
    expect(world.answered.toSorted()).toEqual(PARTS.toSorted())
    expect(resultsOf(world, id)).not.toContain('null')
    expect(world.noticeTexts(id)).toEqual([expect.stringContaining('"Part One."')])
  },
)

it('a hold ends when the plugin is taken out', async ({ world }) => {
  const host = await world.hostAlone(world.watched(PROBING))
  const id = await world.job(host, [delegate('First', PARTS[0], false), done])
  await heldFor(world, host, id)
  await world.patch([{ id: 'dsh-autoresume', disabled: true }])
  await endedAs(world, id, 'completed')
  expect(world.requestsOf(PARTS[0])).toHaveLength(3)
})

test('a provider that never returns costs a bounded number of requests, and one message', async () => {
  const world = withOutage(await watchedWorld({ ...PROBING, maxWaitMs: 5000 }))
  const host = await world.boot(withAgentsAtOnce(2))
  const id = await world.job(host, [workflow, down])
  await restsAt(host, id, 'waited-out')
  await expect.poll(() => world.told(id)).toEqual(['needs-you'])
  await host.kill()
  await restsAt(await world.boot(), id, 'waited-out')
  for (const part of PARTS) expect(world.requestsOf(part).length).toBeLessThanOrEqual(3)
  expect(world.model.turns(id)).toHaveLength(2)
  expect(world.told(id)).toEqual(['needs-you'])
})

describe('with a fallback', () => {
  const it = sharingProviders({ bootOptions: () => withAgentsAtOnce(4) })

  it('held agents take their job to a fallback, unless the person has kept it from moving', async ({
    world,
    expect,
  }) => {
    const host = await world.hostAlone(withFallback())
    const { promise: isDown, resolve: goDown } = Promise.withResolvers()
    const quota = quotaUsedUp()
    const scripts = {
      'Moves.': inOrder(workflow, done),
      'Stays.': inOrder(delegate('Private', 'Secret.', false), done),
    }
    world.script = async ({ userTexts }) => {
      const script = userTexts.map((text) => scripts[text]).find(Boolean)
      await isDown
      return script?.() ?? say(`Did ${userTexts[0]}`)
    }
    const stays = await host.createSession()
    await host.command(stays, '/autoresume fallback off')
    await host.prompt(stays, 'Stays.')
    const moves = await host.startTask('Moves.')
    await until('both requests', () => world.model.turns().length === 2)
    world.down[world.modelName] = quota
    goDown()

    await endedAs(world, moves, 'completed')
    expect(resultsOf(world, moves)).toMatch(/Did One.*Did Two.*Did Three.*Did Four/)
    for (const part of PARTS) expect(world.modelsOf(part).filter((model) => model === LARGE)).toHaveLength(1)
    expect((await statusOf(host, moves)).fallback).toMatchObject({ model: `gateway/${LARGE}`, cause: 'quota-window' })
    await restsAt(host, stays, 'subagents-held')
    expect(world.modelsOf('Secret.')).toEqual([world.modelName])

    delete world.down[world.modelName]
    await endedAs(world, stays, 'completed')
    await expect.poll(async () => (await statusOf(host, moves)).fallback?.back).toBe('next-request')
  })

  it('an agent that was held before there was a fallback moves once the card asks for it', async ({ world }) => {
    const host = await world.hostAlone(withFallback([]))
    const card = (method, args = {}) => host.call(`autoresumeSettings/${method}`, { args })
    const script = inOrder(delegate('Part', 'Do a part.', false), done)
    const quota = quotaUsedUp()
    world.script = ({ userTexts }) =>
      userTexts.includes('Waits.') ? ((world.down[world.modelName] = quota), script()) : done
    const id = await host.startTask('Waits.')
    await restsAt(host, id, 'subagents-held')
    await card('save', { change: { 'fallback.models': [`gateway/${LARGE}`] } })
    await until('the offer', async () => (await card('waiting')).includes(id))
    expect(world.modelsOf('Do a part.')).toEqual([world.modelName])
    await card('move', { sessionIds: [id] })
    await endedAs(world, id, 'completed')
    expect(world.modelsOf('Do a part.')).toEqual([world.modelName, LARGE])
  })
})
