// The fallback beside another fallback plugin.
import { describe, expect, it } from 'vitest'
import { endedAs } from '../support/steps.ts'
import { LARGE, nextTurn, OTHER, OWN, quotaUsedUp, twoProviders, withFallback } from './two-providers.ts'

const TASK = 'Do the long task.'
const gateway = (model) => ({ provider: 'gateway', model })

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
