import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { bash, callTool, fail, hang, inOrder, say } from '../support/model.ts'
import { sharingHosts } from '../support/shared-world.ts'
import { decided, endedAs, restsAt, startStreaming } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'
import { until } from '../support/world.ts'

const QUICK = { retryDelayMs: 20, probeIntervalMs: 100 }
const SLOW = { retryDelayMs: 600_000 }

async function startGoal(host, maxGoalRounds, selection?) {
  const sessionId = await host.createSession()
  if (selection) await host.call('session.selectModel', { sessionId, ...selection })
  await host.call('goal.create', { sessionId, objective: 'Tidy the project.', maxGoalRounds })
  return sessionId
}

const rounds = (world, id) => world.rows(id, 'user/message').flatMap(({ data }) => data.source.round || [])
const rearms = (world, id) => world.rows(id, 'goal/change').filter(({ data }) => data.operation === 'resume').length

const it = sharingHosts({ ownModels: true })

describe.concurrent('a goal', () => {
  it.for(['SIGKILL', 'SIGTERM'])(
    'cut off in round 1 by %s gets its next round and no continue',
    async (signal, { world }) => {
      const first = await world.hostWith(signal === 'SIGKILL' ? QUICK : SLOW)
      const id = await startStreaming(world, first, { start: () => startGoal(first, 2) })
      const spent = await startStreaming(world, first, { start: () => startGoal(first, 1) })
      await first.kill(signal)
      world.model.script = () => say('Done.')
      const host = await world.boot()
      await endedAs(world, id, 'interrupted', 'completed')
      await decided(host, spent, /the goal is out of rounds/)
      await restsAt(host, id, 'out-of-rounds')
      await restsAt(host, spent, 'out-of-rounds')
      expect([rounds(world, id), rearms(world, id), world.notices(id)]).toEqual([[1, 2], 1, []])
      expect(world.model.turns(spent)).toHaveLength(1)
    },
  )

  it('that the model has completed gets its closing message, and no round', async ({ world }) => {
    const first = await world.hostWith(QUICK)
    const reply = Promise.withResolvers()
    world.model.script = inOrder(reply.promise, hang('The goal is'), say('The goal is reached.'))
    const id = await startGoal(first, 5)
    await until('round 1', () => world.model.turns().length)
    const { id: goal_id, revision } = world.rows(id, 'goal/change').at(-1).data.goal
    reply.resolve(callTool('update_goal', { goal_id, revision, action: 'complete' }))
    await until('the closing step', () => world.model.turns().length === 2)
    await first.kill()
    const host = await world.boot()
    await endedAs(world, id, 'interrupted', 'completed')
    await restsAt(host, id, 'completed')
    expect([rounds(world, id), rearms(world, id), world.notices(id).length]).toEqual([[1], 0, 1])
  })

  it('that the model has marked as blocked gets its closing message after a 503, and needs its owner', async ({
    world,
  }) => {
    const reply = Promise.withResolvers()
    const script = inOrder(say('Stuck.'), say('Stuck.'), reply.promise, fail(503, 'Down'), say('I need the password.'))
    world.model.script = script
    const host = await world.hostWith(QUICK)
    const id = await startGoal(host, 9)
    await until('round 3', () => world.model.turns().length === 3)
    const { id: goal_id, revision } = world.rows(id, 'goal/change').at(-1).data.goal
    reply.resolve(callTool('update_goal', { goal_id, revision, action: 'blocked', blocked_reason: 'No password.' }))
    await endedAs(world, id, 'completed', 'completed', 'error', 'completed')
    await restsAt(host, id, 'goal-blocked')
    expect([rounds(world, id), rearms(world, id), world.notices(id).length]).toEqual([[1, 2, 3], 0, 1])
    const status = await host.call('autoresume/status', { args: { sessionId: id } })
    expect(status).toMatchObject({ goalPhase: 'blocked', standing: 'needs-you' })
  })

  it('that a person has completed in the middle of a command gets nothing', async ({ world }) => {
    world.model.script = inOrder(bash('sleep 5'), say('Done.'))
    const first = await world.hostWith(QUICK)
    await world.together('the others wait for the kill')
    const sessionId = await startGoal(first, 5)
    await until('the command', () => world.rows(sessionId, 'tool/call').length)
    const { id, revision } = world.rows(sessionId, 'goal/change').at(-1).data.goal
    await first.call('goal.complete', { sessionId, ref: { id, revision } })
    await until('the change', () => world.rows(sessionId, 'goal/change').length === 2)
    await first.kill()
    await restsAt(await world.boot(), sessionId, 'goal-inactive')
    expect(world.model.turns()).toHaveLength(1)
  })

  it('stalled by a 503 gets its next round and no continue', async ({ world }) => {
    world.model.script = inOrder(fail(503, 'Down'), say('Done.'))
    const host = await world.hostWith(QUICK)
    const id = await startGoal(host, 2)
    await endedAs(world, id, 'error', 'completed')
    await restsAt(host, id, 'out-of-rounds')
    expect([rounds(world, id), rearms(world, id), world.notices(id)]).toEqual([[1, 2], 1, []])
  })

  it('spends one round more on a dead provider, and then waits for a probe', async ({ world }) => {
    world.model.script = () => fail(503, 'Down')
    world.model.probeScript = world.model.script
    const id = await startGoal(await world.hostWith(QUICK), 4)
    await until('three probes', () => world.model.probes().length >= 3)
    expect(rounds(world, id)).toEqual([1, 2])
    world.model.script = world.model.probeScript = () => say('Done.')
    await endedAs(world, id, 'error', 'error', 'error', 'completed', 'completed', 'completed')
    expect([rounds(world, id), world.notices(id).length]).toEqual([[1, 2, 3, 4], 2])
  })

  it('stays stopped or paused, and its round gets no continue', async ({ world }) => {
    const first = await world.hostWith(SLOW)
    const stopped = await startStreaming(world, first, { start: () => startGoal(first, 5) })
    await first.stop(stopped)
    await endedAs(world, stopped, 'aborted')
    world.model.script = () => fail(503, 'Down')
    const paused = await startGoal(first, 5)
    await endedAs(world, paused, 'error')
    const { id, revision } = world.rows(paused, 'goal/change').at(-1).data.goal
    await first.call('goal.pause', { sessionId: paused, ref: { id, revision } })
    await decided(first, paused, /no longer active/)
    await first.kill('SIGTERM')

    await world.configure({ retryDelayMs: 10 })
    const second = await world.boot()
    await decided(second, paused, /no longer active/)
    await restsAt(second, stopped, 'stopped')
    await restsAt(second, paused, 'goal-inactive')
    expect(world.model.turns()).toHaveLength(2)
  })

  it("is re-armed once a person's turn that was cut off beside it is done", async ({ world }) => {
    const reply = Promise.withResolvers()
    world.model.script = inOrder(reply.promise, hang('Working'))
    const first = await world.hostWith(QUICK)
    const id = await startGoal(first, 2)
    await until('round 1', () => world.model.turns(id).length)
    await first.prompt(id, 'Something else first.')
    reply.resolve(say('Round 1 done.'))
    await until("the person's turn", () => JSON.stringify(world.rows(id)).includes('"Working"'))
    await first.kill()
    world.model.script = () => say('Done.')
    await world.boot()
    await endedAs(world, id, 'completed', 'interrupted', 'completed', 'completed')
    expect([rounds(world, id), world.notices(id).length]).toEqual([[1, 2], 1])
  })

  it('waits behind a question, and is re-armed after the reply', async ({ world }) => {
    const ask = callTool('ask_user_question', { questions: [{ id: 'q', question: 'Which folder?' }] })
    world.model.script = inOrder(ask, say('Done.'))
    const first = await world.hostWith(QUICK)
    const id = await startGoal(first, 2)
    await until('the question', () => world.rows(id, 'tool/call').length)
    await first.kill()
    const host = await world.boot()
    await decided(host, id, /a question is waiting/)
    await host.open(id)
    await restsAt(host, id, 'question')
    expect(world.model.turns(id)).toHaveLength(1)
    await host.prompt(id, 'The src folder.')
    await endedAs(world, id, 'interrupted', 'completed', 'completed')
    expect([rounds(world, id), world.notices(id)]).toEqual([[1, 2], []])
  })
})

test('a goal is not re-armed while its provider has no adapter', async () => {
  const world = await testWorld()
  const first = await world.boot()
  const start = () => startGoal(first, 9, { provider: 'gateway', model: 'gateway-large' })
  const id = await startStreaming(world, first, { start })
  await first.kill()
  writeFileSync(join(world.home, 'settings.yaml'), '{}')
  const host = await world.boot()
  await decided(host, id, /waiting for the session's provider to register \(gateway\)/)
  await restsAt(host, id, 'provider-late')
  expect([rearms(world, id), world.model.turns().length]).toEqual([0, 1])
})
