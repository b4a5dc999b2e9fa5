// The fallback beside another fallback plugin, and on the seams of later hosts, which were read, not run.
import { describe, expect, it } from 'vitest'
import { callTool, inOrder } from '../support/model.ts'
import { decided, endedAs } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { done, journalled, LARGE, nextTurn, OTHER, OWN, quotaUsedUp, statusOf } from './two-providers.ts'
import { twoProviders, withFallback } from './two-providers.ts'

const TASK = 'Do the long task.'
const gateway = (model) => ({ provider: 'gateway', model })

async function onLaterSeams(options, config = withFallback()) {
  const world = await twoProviders()
  world.patch([{ id: 'dsh-autoresume', disabled: true }, world.testPlugin('later-seams.js', { ...options, config })])
  world.down[OWN] = quotaUsedUp()
  return [world, await world.boot()]
}

describe('with agent.model', () => {
  const selections = (world, id) => world.rows(id, 'model/selection').map(({ data }) => data)

  it('the work moves and comes back by a selection, and no request is rerouted', async () => {
    const [world, host] = await onLaterSeams({ agentModel: true })
    const id = await host.startTask(TASK)
    await endedAs(world, id, 'error', 'completed')
    expect((await statusOf(host, id)).fallback).toMatchObject({ model: `gateway/${LARGE}`, tokens: 2 })
    world.down = {}
    await journalled(host, /it answers again/)
    expect((await nextTurn(world, host, id)).body.model).toBe(OWN)
    const { provider, model, reasoningEffort } = world.rows(id, 'request/header')[0].data.header.config
    expect(selections(world, id)).toEqual([gateway(LARGE), { provider, model, reasoningEffort }])
    expect(world.modelsOf(TASK)).toEqual([OWN, LARGE, OWN])
  })

  it("a person's selection ends the fallback", async () => {
    const [world, host] = await onLaterSeams({ agentModel: true })
    const id = await host.startTask(TASK)
    await endedAs(world, id, 'error', 'completed')
    await host.command(id, `/pick ${JSON.stringify(gateway(OTHER))}`)
    await journalled(host, /it was picked/)
    world.down = {}
    expect((await nextTurn(world, host, id)).body.model).toBe(OTHER)
    expect([selections(world, id), (await statusOf(host, id)).fallback]).toEqual([
      [LARGE, OTHER].map(gateway),
      undefined,
    ])
  })

  it('a window that leaves no room for the switch is skipped', async () => {
    const [, host] = await onLaterSeams({ agentModel: true }, withFallback(['gateway/gateway-medium']))
    await decided(host, await host.startTask(TASK), /gateway-medium is too small/)
  })
})

it.each([
  [LARGE, LARGE],
  [OTHER, OWN],
])('a subagent that may only be given %s runs on %s', async (allowed, model) => {
  const [world, host] = await onLaterSeams({ subagentModels: [gateway(allowed)] })
  const parent = inOrder(callTool('subagent', { description: 'A part', prompt: 'Do a part.' }), done)
  world.script = ({ userTexts }) => (userTexts.includes(TASK) ? parent() : done)
  await host.startTask(TASK)
  const { body } = await until('the subagent', () =>
    world.model.turns().find(({ userTexts }) => !userTexts.includes(TASK)),
  )
  expect(body.model).toBe(model)
})

describe('beside a plugin that switches inside the failed step', () => {
  async function beside() {
    const world = await twoProviders()
    world.patch([
      { id: 'dsh-autoresume', config: withFallback() },
      world.testPlugin('../fallback/in-step-fallback.js', gateway(OTHER)),
    ])
    world.down[OWN] = quotaUsedUp()
    return [world, await world.boot()]
  }

  it('what that mends is left alone', async () => {
    const [world, host] = await beside()
    const id = await host.startTask(TASK)
    await endedAs(world, id, 'completed')
    expect([world.modelsOf(TASK), world.notices(id), world.model.probes()]).toEqual([[OWN, OTHER], [], []])
  })

  it('what that gives up on moves, and it keeps its turn when our fallback fails', async () => {
    const [world, host] = await beside()
    world.down[OTHER] = quotaUsedUp()
    const id = await host.startTask(TASK)
    await endedAs(world, id, 'error', 'completed')
    world.model.probeScript = () => quotaUsedUp()
    world.down = { [LARGE]: quotaUsedUp() }
    await nextTurn(world, host, id)
    expect(world.modelsOf(TASK)).toEqual([OWN, OTHER, LARGE, LARGE, OTHER])
  })
})
