// No request of any kind takes a conversation to a model that its person has kept it from.
import { readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { describe, expect } from 'vitest'
import { bash, callTool, fail, inOrder, longAnswer, say } from '../support/model.ts'
import { endedAs, reconfigure } from '../support/steps.ts'
import { until } from '../support/world.ts'
import {
  done,
  journalled,
  LARGE,
  nextTurn,
  OTHER,
  quotaUsedUp,
  sharingProviders,
  statusOf,
  unavailable,
  withFallback,
} from './two-providers.ts'

const TASK = 'Do the long task.'
const SECRET = 'PRIVATE: the merger.'

/** The models that have seen the text, in a request of any kind. */
const readers = (world, text = SECRET) => [
  ...new Set(world.model.requests.flatMap(({ body }) => (JSON.stringify(body).includes(text) ? body.model : []))),
]

function withHostRetries(settings) {
  const retryPolicy = { mode: 'normal', maxRetries: 2, backoff: { initialDelayMs: 10, maxDelayMs: 20 } }
  settings['llm-deepseek'].retryPolicy = retryPolicy
  settings['llm-pi-ai'].providers.gateway.retryPolicy = retryPolicy
}

/** Neither a probe nor a reset brings it back by itself. */
async function movedJob(world, host) {
  world.model.probeScript = ({ body }) => (body.model === world.modelName ? quotaUsedUp() : say('.'))
  world.down[world.modelName] = quotaUsedUp()
  const id = await host.startTask(TASK)
  await until('the end on the fallback', () => world.endings(id).includes('completed'))
  world.down = {}
  return id
}

async function goPrivate(host, id) {
  for (const word of ['back', 'fallback off'])
    expect((await host.command(id, `/autoresume ${word}`)).kind).toBe('success')
}

/** Returns once its copy of the conversation is on disk. */
async function forkOf(world, host, source) {
  const { sessionId } = await host.call('session.fork', { sessionId: source })
  await host.command(sessionId, '/autoresume')
  await endedAs(world, sessionId, ...world.endings(source))
  return sessionId
}

const it = sharingProviders({ settings: withHostRetries })

describe.concurrent.each([
  ['0.1.0', undefined],
  ['a stand-in with agent.model', { agentModel: true }],
])('after back and fallback off, on %s', (_, seams) => {
  function hostOf(world) {
    if (!seams) return world.hostAlone(withFallback())
    const standIn = world.testPlugin('later-seams.js', { ...seams, config: withFallback() })
    return world.hostAlone([{ id: 'dsh-autoresume', disabled: true }, standIn])
  }

  it("the host's own retry after a 503 stays on the person's model, and so does a summary", async ({ world }) => {
    const host = await hostOf(world)
    world.script = () => longAnswer
    const id = await movedJob(world, host)
    await nextTurn(world, host, id)
    await goPrivate(host, id)
    expect((await host.command(id, '/compact')).kind).toBe('success')
    expect(world.model.summaries().map(({ body }) => body.model)).toEqual([world.modelName])
    world.script = inOrder(unavailable, unavailable, done)
    await nextTurn(world, host, id, SECRET)
    expect([world.modelsOf(SECRET), readers(world)]).toEqual([
      [world.modelName, world.modelName, world.modelName],
      [world.modelName],
    ])
  })

  it('a subagent that is at work sends the fallback nothing more, nor does its summary', async ({ world }) => {
    const host = await hostOf(world)
    const [first, overflow] = [Promise.withResolvers(), fail(400, "This model's maximum context length is 1000 tokens")]
    const parent = inOrder(callTool('subagent', { description: 'A part', prompt: 'Do a part.' }), done)
    const child = inOrder(bash('seq 3000'), first.promise, overflow, done)
    const isChild = ({ userTexts }) => !userTexts.includes(TASK)
    const childs = () => world.model.turns().filter(isChild)
    world.script = (request) => (isChild(request) ? child() : parent())
    const id = await movedJob(world, host)
    await until('the subagent', () => childs().length === 2)
    await goPrivate(host, id)
    first.resolve(bash(`echo "${SECRET}"`))
    await until('its end', () => childs().length === 4)
    expect([world.model.summaries().map(({ body }) => body.model), readers(world)]).toEqual([
      [world.modelName],
      [world.modelName],
    ])
  })
})

it('a subagent comes back too when the config is reloaded after its parent has', async ({ world, expect }) => {
  const host = await world.hostAlone(withFallback())
  const first = Promise.withResolvers()
  const parent = inOrder(callTool('subagent', { description: 'A part', prompt: 'Do a part.' }), done)
  const child = inOrder(first.promise, done)
  world.script = ({ userTexts }) => (userTexts.includes(TASK) ? parent() : child())
  const id = await movedJob(world, host)
  await until('the subagent', () => world.modelsOf('Do a part.').length)
  await goPrivate(host, id)
  await nextTurn(world, host, id)
  await expect.poll(async () => (await statusOf(host, id)).fallback).toBeUndefined()
  await reconfigure(world, host, withFallback(undefined, { retryDelayMs: 60 }))
  first.resolve(bash(`echo "${SECRET}"`))
  await until('its second step', () => world.modelsOf('Do a part.').length === 2)
  expect([world.modelsOf('Do a part.'), readers(world)]).toEqual([[LARGE, world.modelName], [world.modelName]])
})

it('a request that another plugin makes for the session is turned round or refused', async ({ world }) => {
  const host = await world.hostAlone([
    { id: 'dsh-autoresume', config: withFallback() },
    world.testPlugin('../fallback/own-request.js', { provider: 'gateway', model: LARGE }),
  ])
  const id = await movedJob(world, host)
  expect((await host.command(id, '/ask session-title No secret yet')).text).toBe('stop')
  expect(readers(world, 'No secret yet')).toEqual([LARGE])
  await goPrivate(host, id)
  expect((await host.command(id, `/ask session-title ${SECRET}`)).text).toBe('stop')
  expect((await host.command(id, `/ask none ${SECRET}`)).text).toBe('error')
  expect(readers(world)).toEqual([world.modelName])
})

it('back outranks an earlier pick of the fallback, and a later pick outranks back', async ({ world }) => {
  const host = await world.hostAlone(withFallback())
  const sessionId = await movedJob(world, host)
  const pick = (model) => host.call('session.selectModel', { sessionId, provider: 'gateway', model })
  await pick(LARGE)
  await goPrivate(host, sessionId)
  for (const number of [1, 2, 3]) await nextTurn(world, host, sessionId, `${SECRET} ${number}`)
  expect(readers(world)).toEqual([world.modelName])
  for (const model of [OTHER, LARGE]) {
    await pick(model)
    expect((await nextTurn(world, host, sessionId, `On ${model}`)).body.model).toBe(model)
  }
})

it("a subagent keeps a default model that is also a fallback, in a fork and after its parent's return", async ({
  world,
}) => {
  const first = await world.hostAlone(withFallback())
  const [root, other] = [await first.createSession(), await first.createSession()]
  await first.call('session.selectModel', { sessionId: root, provider: 'deepseek-official', model: world.modelName })
  await first.call('session.selectModel', { sessionId: other, provider: 'gateway', model: LARGE })
  await nextTurn(world, first, root, TASK)
  const fork = await forkOf(world, first, root)
  await first.kill('SIGTERM')

  const host = await world.boot()
  const delegate = (prompt) => callTool('subagent', { description: 'A part', prompt, run_in_background: false })
  const script = (...replies) => {
    const parent = inOrder(...replies, done)
    world.script = ({ userTexts }) => (userTexts.includes(TASK) ? parent() : done)
  }
  script(delegate('In the fork.'))
  await nextTurn(world, host, fork)
  const returned = Promise.withResolvers()
  script(returned.promise)
  world.down[world.modelName] = quotaUsedUp()
  await host.prompt(root, 'Go on.')
  await until('the move', () => world.modelsOf('Go on.').includes(LARGE))
  world.down = {}
  await journalled(host, /it answers again/)
  returned.resolve(delegate('After the return.'))
  await endedAs(world, root, 'completed', 'error', 'completed')
  expect(['In the fork.', 'After the return.'].map(world.modelsOf)).toEqual([[LARGE], [LARGE]])
})

describe.concurrent('a fork', () => {
  it("that is cut on the fallback starts on the session's own model", async ({ world }) => {
    const host = await world.hostAlone(withFallback())
    const id = await movedJob(world, host)
    await goPrivate(host, id)
    const fork = await forkOf(world, host, id)
    world.script = inOrder(unavailable, done)
    await nextTurn(world, host, fork, SECRET)
    expect(readers(world)).toEqual([world.modelName])
  })

  it('of a fork stays where its first source has fallback off, or where that cannot be told', async ({ world }) => {
    const first = await world.hostAlone(withFallback())
    const spoil = {
      deleted: (file) => rmSync(dirname(file), { recursive: true }),
      // The host does not boot with a damaged header.
      damaged(file) {
        const bytes = readFileSync(file)
        writeFileSync(file, bytes.fill(7, bytes.length - 400, bytes.length - 200))
      },
      'too old to be read at the boot': (file) => utimesSync(file, 0, 0),
    }
    const lines = []
    for (const [how, isOff] of [...Object.keys(spoil).map((how) => [how, true]), [Object.keys(spoil).at(-1), false]]) {
      const root = await first.startTask(isOff ? SECRET : TASK)
      await endedAs(world, root, 'completed')
      const middle = await forkOf(world, first, root)
      await nextTurn(world, first, middle, `In ${middle}`)
      const last = await forkOf(world, first, middle)
      await nextTurn(world, first, last, `In ${last}`)
      if (isOff) await first.command(root, '/autoresume fallback off')
      lines.push({ how, middle, last })
    }
    await first.kill('SIGTERM')
    for (const { how, middle } of lines) spoil[how](world.logFile(middle))

    world.down[world.modelName] = quotaUsedUp()
    const host = await world.boot()
    for (const { last } of lines) {
      await host.prompt(last, 'Go on.')
      await until('the failure', () => world.endings(last).includes('error'))
    }
    // The fallback has answered its probe, and has taken the one that may move.
    await endedAs(world, lines.pop().last, 'completed', 'completed', 'completed', 'error', 'completed')
    for (const { last } of lines) {
      expect(await statusOf(host, last)).toMatchObject({ code: 'quota-window', standing: 'waiting' })
      expect((await host.command(last, '/autoresume')).text).toContain('/autoresume fallback on lets it move')
    }
    expect(readers(world)).toEqual([world.modelName])

    await host.command(lines[0].last, '/autoresume fallback on')
    await until('the move', () => world.endings(lines[0].last).length === 5)
    expect(readers(world)).toEqual([world.modelName, LARGE])
  })
})
