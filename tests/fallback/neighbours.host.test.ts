// The fallback beside another fallback plugin.
import { describe, expect } from 'vitest'
import { endedAs } from '../support/steps.ts'
import { LARGE, nextTurn, OTHER, quotaUsedUp, sharingProviders, withFallback } from './two-providers.ts'

const TASK = 'Do the long task.'
const gateway = (model) => ({ provider: 'gateway', model })

const it = sharingProviders()

describe.concurrent('beside a plugin that switches inside the failed step', () => {
  function beside(world) {
    world.down[world.modelName] = quotaUsedUp()
    return world.hostAlone([
      { id: 'dsh-autoresume', config: withFallback() },
      world.testPlugin('../fallback/in-step-fallback.js', gateway(OTHER)),
    ])
  }

  it('what that mends is left alone', async ({ world }) => {
    const host = await beside(world)
    const id = await host.startTask(TASK)
    await endedAs(world, id, 'completed')
    expect([world.modelsOf(TASK), world.notices(id), world.model.probes()]).toEqual([[world.modelName, OTHER], [], []])
  })

  it('what that gives up on moves, and it keeps its turn when our fallback fails', async ({ world }) => {
    const host = await beside(world)
    world.down[OTHER] = quotaUsedUp()
    const id = await host.startTask(TASK)
    await endedAs(world, id, 'error', 'completed')
    world.model.probeScript = () => quotaUsedUp()
    world.down = { [LARGE]: quotaUsedUp() }
    await nextTurn(world, host, id)
    expect(world.modelsOf(TASK)).toEqual([world.modelName, OTHER, LARGE, LARGE, OTHER])
  })
})
