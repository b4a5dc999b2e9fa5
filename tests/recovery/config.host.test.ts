import { expect, it } from 'vitest'
import { cutOffSession, decided } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'

it.each([{ dryRun: 'ture' }, { dryRn: true }])('%j sends nothing, and says how to fix it', async (config) => {
  const world = await testWorld({ config })
  const id = await cutOffSession(world)
  const host = await world.boot()
  expect(await decided(host, id, /state=interrupted/)).toContain('(dryRun: nothing is done)')
  expect((await host.command(id, '/autoresume now')).text).toBe('Not continued: dryRun is on.')
  expect([world.model.turns(id).length, world.notices(id)]).toEqual([1, []])
  expect(host.journal().filter((line) => line.includes('is ignored'))).toEqual([
    expect.stringMatching(/dryRun is true until you write dryRun: true or dryRun: false/),
  ])
})
