// A Stop is final, also where the host fails to log it.
import { readFileSync, writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { bash, callTool, fail, inOrder, say, silence } from '../support/model.ts'
import { sharingHosts } from '../support/shared-world.ts'
import { endedAs, restsAt, scanned } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'
import { until } from '../support/world.ts'

const ADAPTERS = [
  { provider: 'deepseek-official', model: 'deepseek-v4-flash' },
  { provider: 'gateway', model: 'gateway-large' },
]

/** Starts a task whose request the provider accepts and never answers. */
async function unanswered(world, host, route = ADAPTERS[0]) {
  world.model.script = silence
  const sessionId = await host.createSession()
  await host.call('session.selectModel', { sessionId, ...route })
  await host.prompt(sessionId, 'Do the long task.')
  await until('the request', () => world.model.turns().length)
  world.model.script = () => say('Done.')
  return sessionId
}

const it = sharingHosts({ ownModels: true })

describe.concurrent('a Stop before the response headers', () => {
  it.for(ADAPTERS)('is final on $provider, through a kill and an exit, until Continue', async (route, { world }) => {
    let host = await world.hostWith()
    const id = await unanswered(world, host, route)
    await host.stop(id)
    await restsAt(host, id, 'stopped')
    for (const signal of ['SIGKILL', 'SIGTERM']) {
      await host.kill(signal)
      host = await world.boot()
      await restsAt(host, id, 'stopped')
      await host.open(id)
      await restsAt(host, id, 'stopped')
    }
    expect(world.model.turns()).toHaveLength(1)
    expect((await host.command(id, '/autoresume now')).kind).toBe('success')
    await until('the end', () => world.endings(id).includes('completed'))
  })

  it('is final when a kill loses the whole turn that it stopped', async ({ world }) => {
    const first = await world.hostAlone()
    const id = await unanswered(world, first)
    await first.kill()
    const beforeContinue = readFileSync(world.logFile(id))
    world.model.script = silence
    const second = await world.boot()
    await until('the continue', () => world.model.turns().length === 2)
    await second.stop(id)
    await second.kill()
    // As if the host had not got round to writing anything.
    writeFileSync(world.logFile(id), beforeContinue)

    world.model.script = () => say('Done.')
    const third = await world.boot()
    await restsAt(third, id, 'cancelled')
    await third.open(id)
    await restsAt(third, id, 'cancelled')
    await third.kill()
    const last = await world.boot()
    await restsAt(last, id, 'cancelled')
    expect(world.model.turns()).toHaveLength(2)
    expect((await last.command(id, '/autoresume now')).kind).toBe('success')
    await endedAs(world, id, 'interrupted', 'completed')
  })

  it('is known as one when the config was reloaded during the request', async ({ world }) => {
    const host = await world.hostAlone()
    const id = await unanswered(world, host)
    const scans = () => host.journal().filter((line) => line.includes('scanned')).length
    const before = await until('the boot scan', scans)
    await world.configure({ pollIntervalMs: 1000 })
    await until('the reload', () => scans() > before)
    await host.stop(id)
    await restsAt(host, id, 'stopped')
    expect(world.model.turns()).toHaveLength(1)
  })

  it('ends a goal, which neither a later chat nor a restart arms again', async ({ world }) => {
    world.model.script = inOrder(silence(), say('Done.'))
    const first = await world.hostWith()
    const sessionId = await first.createSession()
    await first.call('goal.create', { sessionId, objective: 'Tidy the project.', maxGoalRounds: 5 })
    await until('round 1', () => world.model.turns().length)
    await first.stop(sessionId)
    await restsAt(first, sessionId, 'stopped')
    await first.prompt(sessionId, 'What time is it?')
    await endedAs(world, sessionId, 'completed')
    await first.kill()
    await restsAt(await world.boot(), sessionId, 'completed')
    expect(world.model.turns()).toHaveLength(2)
  })

  it("is final when the request is a compaction's", async ({ world }) => {
    const overflow = fail(400, "This model's maximum context length is 1000 tokens")
    const replies = inOrder(bash('seq 3000'), say('Counted.'), overflow, say('Done.'))
    world.model.script = replies
    world.model.summaryScript = silence
    const host = await world.hostWith()
    const id = await host.startTask()
    await endedAs(world, id, 'completed')
    await host.prompt(id, 'Again.')
    await until('the compaction', () => world.model.summaries()[0])
    await host.stop(id)
    await restsAt(host, id, 'stopped')
    expect(world.notices(id)).toEqual([])
  })

  it("does not make the stopped turn's subagent look cut off", async ({ world }) => {
    const delegate = callTool('subagent', { description: 'A part', prompt: 'CHILD: do it.', run_in_background: false })
    const parentReplies = inOrder(delegate, say('Done.'))
    const isChild = ({ userTexts }) => userTexts.some((text) => text.startsWith('CHILD'))
    world.model.script = (request) => (isChild(request) ? silence() : parentReplies())
    const first = await world.hostWith()
    const id = await first.startTask()
    await until('the child', () => world.model.turns().some(isChild))
    await first.stop(id)
    await restsAt(first, id, 'stopped')
    await first.prompt(id, 'Never mind.')
    await until('the end', () => world.endings(id).includes('completed'))
    await first.kill()

    const children = world.model.turns().filter(isChild)
    expect(
      children.map(({ sessionId }) => [world.rows(sessionId, 'turn/start').length, world.endings(sessionId)]),
    ).toEqual([[1, []]])
    const host = await world.boot()
    await scanned(host)
    await restsAt(host, id, 'completed')
    expect(world.notices(id)).toEqual([])
  })
})

test('a Stop before the response headers is not undone by a plugin that is turned on afterwards', async () => {
  const world = await testWorld()
  world.patch([{ id: 'dsh-autoresume', disabled: true }])
  const host = await world.boot()
  const id = await unanswered(world, host)
  await host.stop(id)
  await until('the end of the step', () => world.rows(id, 'step/end').length)
  world.configure({})
  await restsAt(host, id, 'aborted')
  expect(world.model.turns()).toHaveLength(1)
})
