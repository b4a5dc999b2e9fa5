// The plugin in a real host, with EMFILE injected. `own-state-faults.test.ts` has the system's own.
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { say } from '../support/model.ts'
import { cutOffSession, decided, endedAs, restsAt, startStreaming } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'

describe('with no descriptor to spare', () => {
  /** The next host is starved for as long as `flag` exists. */
  function starvable(world, config) {
    const flag = join(world.folder, 'starve')
    world.patch([{ id: 'dsh-autoresume', config }, world.testPlugin('no-descriptors.js', { flag })])
    return flag
  }

  it('a boot scan that fails is made again, and the work goes on', async () => {
    const world = await testWorld()
    const id = await cutOffSession(world)
    const flag = starvable(world, { pollIntervalMs: 100, liveWatch: false })
    writeFileSync(flag, '')
    const host = await world.boot()
    await decided(host, 'the scan failed and will be tried again', /EMFILE/)
    rmSync(flag)
    await endedAs(world, id, 'interrupted', 'completed')
    expect(host.journal().filter((line) => line.includes('scanned'))).toEqual([expect.stringContaining('scanned 1 ')])
    expect(host.stderr).not.toContain('DSH will not start')
  })

  it("another live host's claim is not overlooked", async () => {
    const world = await testWorld()
    const flag = starvable(world, { pollIntervalMs: 100 })
    const id = await startStreaming(world, await world.boot())
    world.model.script = () => say('Done.')
    const host = await world.boot()
    await restsAt(host, id, 'loaded-elsewhere')
    writeFileSync(flag, '')
    await decided(host, id, /reason=own state cannot be read or saved \(.*EMFILE\)/)
    rmSync(flag)
    await restsAt(host, id, 'loaded-elsewhere')
    expect(world.model.turns(id)).toHaveLength(1)
  })
})
