// The fallback on the seams of later hosts, which were read, not run.
import { describe, expect } from 'vitest'
import { bash, callTool, inOrder, longAnswer } from '../support/model.ts'
import { noteOf } from '../support/notes.ts'
import { decided, endedAs } from '../support/steps.ts'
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
  withFallback,
} from './two-providers.ts'

const TASK = 'Do the long task.'
const PART = 'Do a part.'
const gateway = (model) => ({ provider: 'gateway', model })
const pick = (host, id, selection) => host.command(id, `/pick ${JSON.stringify(selection)}`)
const delegation = (prompt) => callTool('subagent', { description: 'A part', prompt })

function onLaterSeams(world, options, config = withFallback()) {
  world.down[world.modelName] = quotaUsedUp()
  const standIn = world.testPlugin('later-seams.js', { ...options, config })
  return world.hostAlone([{ id: 'dsh-autoresume', disabled: true }, standIn])
}

const it = sharingProviders()

describe.concurrent('with logged picks and no agent.model', () => {
  it('a default reasoning effort is no pick: the work moves, stays, and comes back with none set', async ({
    world,
  }) => {
    const host = await onLaterSeams(world, { loggedPicks: true })
    world.script = inOrder(bash('true'), done)
    const id = await host.startTask(TASK)
    await until('the continue', () => world.endings(id).length === 2)
    expect(world.modelsOf(TASK)).toEqual([world.modelName, LARGE, LARGE])
    world.down = {}
    await journalled(host, /it answers again/)
    expect((await nextTurn(world, host, id)).body.model).toBe(world.modelName)
    expect(world.rows(id, 'request/header').at(-1).data.header.adapterDefaults.reasoningEffort).toBe(true)
  })

  it('a pick from before the move is no news, and one after it ends the fallback', async ({ world }) => {
    const host = await onLaterSeams(world, { loggedPicks: true })
    const refusal = Promise.withResolvers()
    world.down[world.modelName] = refusal.promise
    const id = await host.startTask(TASK)
    await until('the request', () => world.modelsOf(TASK).length)
    await pick(host, id, { provider: 'deepseek-official', model: world.modelName, reasoningEffort: 'max' })
    refusal.resolve(quotaUsedUp())
    await until('the continue', () => world.endings(id).length === 2)
    expect(world.modelsOf(TASK)).toEqual([world.modelName, LARGE])
    expect((await nextTurn(world, host, id, 'Still away.')).body.model).toBe(LARGE)
    world.down = {}
    await journalled(host, /it answers again/)
    expect((await nextTurn(world, host, id, 'Home.')).body).toMatchObject({
      model: world.modelName,
      reasoning_effort: 'max',
    })

    world.down[world.modelName] = quotaUsedUp()
    await nextTurn(world, host, id, 'Away again.')
    await pick(host, id, gateway(OTHER))
    expect((await nextTurn(world, host, id, 'Picked.')).body.model).toBe(OTHER)
    expect((await statusOf(host, id)).fallback).toBeUndefined()
  })

  it('subagents that took the fallback from their parent stay off it after /autoresume back', async ({ world }) => {
    const host = await onLaterSeams(world, { loggedPicks: true })
    const LATE = 'Do a late part.'
    const [sentBack, isHome] = [Promise.withResolvers(), Promise.withResolvers()]
    const step = () => isHome.promise.then(() => bash('true'))
    const late = sentBack.promise.then(() => delegation(LATE))
    const scripts = { [TASK]: inOrder(delegation(PART), late, done), [PART]: inOrder(step(), done) }
    scripts[LATE] = inOrder(step(), done)
    world.script = ({ userTexts }) => scripts[userTexts.find((text) => text in scripts)]()
    const id = await host.startTask(TASK)
    await until('the subagent', () => world.modelsOf(PART).length === 1 && world.modelsOf(TASK).length === 3)
    await host.command(id, '/autoresume back')
    world.down = {}
    sentBack.resolve()
    await endedAs(world, id, 'error', 'completed')
    await until('the end of the fallback', () => !noteOf(world, id).fallback)
    isHome.resolve()
    await until('their next steps', () => [PART, LATE].every((part) => world.modelsOf(part).length === 2))
    expect([PART, LATE].map(world.modelsOf)).toEqual([
      [LARGE, world.modelName],
      [world.modelName, world.modelName],
    ])
  })
})

describe.concurrent('with agent.model', () => {
  const selections = (world, id) => world.rows(id, 'model/selection').map(({ data }) => data)

  it('the work moves and comes back by a selection, and no request is rerouted', async ({ world }) => {
    const host = await onLaterSeams(world, { agentModel: true })
    const id = await host.startTask(TASK)
    await endedAs(world, id, 'error', 'completed')
    expect((await statusOf(host, id)).fallback).toMatchObject({ model: `gateway/${LARGE}`, tokens: 2 })
    world.down = {}
    await journalled(host, /it answers again/)
    expect((await nextTurn(world, host, id)).body.model).toBe(world.modelName)
    const { provider, model, reasoningEffort } = world.rows(id, 'request/header')[0].data.header.config
    expect(selections(world, id)).toEqual([gateway(LARGE), { provider, model, reasoningEffort }])
    expect(world.modelsOf(TASK)).toEqual([world.modelName, LARGE, world.modelName])
  })

  it("a person's selection ends the fallback", async ({ world }) => {
    const host = await onLaterSeams(world, { agentModel: true })
    const id = await host.startTask(TASK)
    await endedAs(world, id, 'error', 'completed')
    await pick(host, id, gateway(OTHER))
    await journalled(host, /it was picked/)
    world.down = {}
    expect((await nextTurn(world, host, id)).body.model).toBe(OTHER)
    expect([selections(world, id), (await statusOf(host, id)).fallback]).toEqual([
      [LARGE, OTHER].map(gateway),
      undefined,
    ])
  })

  it('no summary goes to the fallback after /autoresume back, though it is the last model that answered', async ({
    world,
  }) => {
    const host = await onLaterSeams(world, { agentModel: true })
    world.script = () => longAnswer
    const id = await host.startTask(TASK)
    await endedAs(world, id, 'error', 'completed')
    await nextTurn(world, host, id)
    for (const word of ['back', 'fallback off']) await host.command(id, `/autoresume ${word}`)
    await host.prompt(id, 'This is private.')
    await endedAs(world, id, 'error', 'completed', 'completed', 'error')
    await until('the wait', async () => (await statusOf(host, id))?.inMs > 0)
    const before = world.model.requests.length
    await host.command(id, '/compact')
    const withConversation = world.model.requests.slice(before).filter(({ userTexts }) => userTexts.includes(TASK))
    expect(withConversation.map(({ body }) => body.model)).toEqual([world.modelName])
  })

  it("the models that the host would refuse are passed over, by the person's own compaction settings", async ({
    world,
  }) => {
    const modelInfo = { [LARGE]: { context: null }, [OTHER]: { defaultMaxTokens: 200_000 } }
    const modelPolicies = [{ ...gateway('gateway-medium'), headroomTokens: 4096 }]
    const models = [LARGE, OTHER, 'gateway-medium'].map((model) => `gateway/${model}`)
    const host = await onLaterSeams(world, { agentModel: true, modelInfo, modelPolicies }, withFallback(models))
    const id = await host.startTask(TASK)
    await until('the continue', () => world.endings(id).length === 2)
    expect([world.endings(id), world.modelsOf(TASK)]).toEqual([
      ['error', 'completed'],
      [world.modelName, 'gateway-medium'],
    ])
  })

  it.for([
    ['too small a window', 'gateway-medium', () => [], /gateway-medium has too small a window for DSH to switch to it/],
    ['no window', LARGE, () => [LARGE], /gateway-large has no contextWindow/],
    ['no way back', LARGE, (own) => [own], /gateway-large would keep the session.*has no contextWindow/],
  ])('a switch with %s is not made, and the reason is given', async ([, model, windowless, reason], { world }) => {
    const modelInfo = Object.fromEntries(windowless(world.modelName).map((name) => [name, { context: null }]))
    const host = await onLaterSeams(world, { agentModel: true, modelInfo }, withFallback([`gateway/${model}`]))
    const id = await host.startTask(TASK)
    await decided(host, id, reason)
    expect(selections(world, id)).toEqual([])
  })
})

it.for([
  [LARGE, 'the fallback'],
  [OTHER, 'its own model'],
])('a subagent that may only be given %s runs on %s', async ([allowed], { world }) => {
  const host = await onLaterSeams(world, { subagentModels: [gateway(allowed)] })
  const parent = inOrder(delegation(PART), done)
  world.script = ({ userTexts }) => (userTexts.includes(TASK) ? parent() : done)
  await host.startTask(TASK)
  expect(await until('the subagent', () => world.modelsOf(PART)[0])).toBe(allowed === LARGE ? LARGE : world.modelName)
})
