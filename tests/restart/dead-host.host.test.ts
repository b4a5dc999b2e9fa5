// A restart must end in an exit that a supervisor sees, or not begin.
import { expect, it } from 'vitest'
import { callTool, inOrder, say } from '../support/model.ts'
import { endedAs } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'

it('exits with its code beside a leaked timer, once the host has unloaded and the log is whole', async () => {
  const world = await testWorld()
  world.patch([world.testPlugin('leaky-timer.js')])
  const host = await world.boot()
  const id = await host.startTask()
  await endedAs(world, id, 'completed')
  await host.command(id, '/restart')
  await expect.poll(host.alive, { timeout: 30_000 }).toBe(false)
  expect(await host.exited).toBe(75)
  await expect.poll(() => host.stderr).toContain('leaky-timer: unloaded')
  expect(world.rows(id, 'command/done')).toHaveLength(1)
})

it('is refused in the desktop app, to a person and to a model', async () => {
  const world = await testWorld({ script: inOrder(callTool('restart_harness', {}), say('Done.')) })
  world.patch([{ id: 'dsh-autoresume', config: { restart: { allowTool: true } } }, world.testPlugin('desktop-app.js')])
  const host = await world.boot()
  const id = await host.createSession()
  const refusal = /desktop app.*Quit the app and open it again/
  for (const line of ['/restart', '/restart force']) {
    expect(await host.command(id, line)).toEqual({ kind: 'error', text: expect.stringMatching(refusal) })
  }
  await host.prompt(id, 'Restart yourself.')
  await endedAs(world, id, 'completed')
  expect(JSON.stringify(world.model.turns(id).at(-1).body.messages.at(-1))).toMatch(refusal)
  expect((await host.command(id, '/cancel-restart')).text).toBe('No restart is pending.')
})
