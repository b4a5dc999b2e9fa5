// After a restart, the reply to what was waiting reaches the model before anything that was queued behind it.
import { expect, it } from 'vitest'
import { bash, callTool, say } from '../support/model.ts'
import { endedAs, restsAt, spoken } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'
import { until } from '../support/world.ts'

const [STEERED, QUEUED, REPLY] = ['Keep the cache.', 'Then delete the build folder.', 'No, do not.']

const WAITS = {
  question: [callTool('ask_user_question', { questions: [{ id: 'q', question: 'Shall I?' }] }), 'tool/call'],
  'plan-review': [callTool('exit_plan_mode', { plan: '# Plan\n\nDelete it all.' }), 'tool/call'],
  approval: [
    bash('touch granted', { sandbox_permissions: 'danger-full-access', justification: 'It must.' }),
    'approval/asked',
  ],
}

it.each(['SIGKILL', 'SIGTERM'])('the reply has its own turn, ahead of the queue, after %s', async (signal) => {
  const world = await testWorld()
  const first = await world.boot()
  const ids = {}
  for (const [code, [reply, row]] of Object.entries(WAITS)) {
    world.model.script = () => reply
    const id = (ids[code] = await first.createSession())
    if (code === 'plan-review') await first.command(id, '/plan')
    await first.prompt(id, 'Do the long task.')
    await until(row, () => world.rows(id, row).length)
    await first.prompt(id, STEERED, 'steer')
    await first.prompt(id, QUEUED)
    await until('the queue on disk', () => JSON.stringify(world.rows(id)).includes(QUEUED))
  }
  await first.kill(signal)

  world.model.script = () => say('Done.')
  const host = await world.boot()
  for (const [code, id] of Object.entries(ids)) {
    await restsAt(host, id, code)
    await host.prompt(id, REPLY)
    await until('the queue to run', () => spoken(world.model.turns(id).at(-1), QUEUED).length)
    const heard = world.model.turns(id).map((request) => spoken(request, STEERED, QUEUED, REPLY))
    expect(heard).toEqual([[], [REPLY], [REPLY, STEERED], [REPLY, STEERED, QUEUED]])
    await endedAs(world, id, 'interrupted', 'completed', 'completed', 'completed')
  }
})
