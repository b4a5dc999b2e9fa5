// A job outlasts its turns: what holds for it, and how it ends.
import { expect } from 'vitest'
import { callTool, fail, hang, say } from '../support/model.ts'
import { endedAs, reconfigure, restsAt } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { build, done, sharingJobs, statusOf, writeTodos } from './jobs.ts'

const down = fail(503, 'Down')
const hasOutput = (world, id, turn) =>
  until('output on disk', () => world.rows(id, 'assistant/chunk').some(({ data }) => data.turn === turn))

const it = sharingJobs()

it('a Stop, and a question that a kill cut off, outlast a turn that the host starts', async ({ world }) => {
  const first = await world.hostAlone([
    { id: 'dsh-autoresume', config: { retryDelayMs: 50 } },
    world.testPlugin('reminder.js'),
  ])
  const command = build(world, 'built')
  const stopped = await world.job(first, [command.start, hang('Waiting'), down])
  const asking = await world.job(first, [
    callTool('ask_user_question', { questions: [{ id: 'q', question: 'Which?' }] }),
    down,
  ])
  await until('the second request', () => world.model.turns(stopped)[1])
  await until('the question', () => world.rows(asking, 'tool/call')[0])
  await first.stop(stopped)
  await restsAt(first, stopped, 'stopped')
  command.end()
  await until('the failure', () => world.endings(stopped).at(-1) === 'error')
  await restsAt(first, stopped, 'stopped')
  await first.kill()

  const host = await world.boot()
  await host.command(asking, '/remind')
  await endedAs(world, asking, 'interrupted', 'error')
  await restsAt(host, asking, 'question')
  await restsAt(host, stopped, 'stopped')
  expect(await statusOf(host, asking)).toMatchObject({ standing: 'needs-you', waitingFor: 'Which?' })
  expect([stopped, asking].flatMap(world.notices)).toEqual([])
})

it('a goal that is blocked, paused or out of rounds shows so, also after a boot', async ({ world }) => {
  const first = await world.hostAlone()
  function block(response) {
    const { id: goal_id, revision } = world.goalOf(blocked)
    callTool('update_goal', { goal_id, revision, action: 'blocked', blocked_reason: 'I have no access.' })(response)
  }
  const { promise: round, resolve: endRound } = Promise.withResolvers()
  const blocked = await world.goal(first, 9, [done, done, block, done])
  const [spent, paused] = [await world.goal(first, 2, [done]), await world.goal(first, 9, [round])]
  await until('the round', () => world.model.turns(paused)[0])
  await first.command(paused, '/goal pause')
  endRound(done)
  const expected = [
    [blocked, 'goal-blocked', 'needs-you', 'blocked'],
    [spent, 'out-of-rounds', 'needs-you', 'out-of-rounds'],
    [paused, 'goal-inactive', 'left-alone', 'stopped'],
  ]
  async function expectEndings(host) {
    for (const [id, code, standing, ending] of expected) {
      await restsAt(host, id, code)
      expect(await statusOf(host, id)).toMatchObject({ standing, ending })
    }
  }
  await expectEndings(first)
  await first.kill('SIGTERM')
  await expectEndings(await world.boot())
})

it('Continue brings back a goal that has waited out maxWaitMs', async ({ world }) => {
  world.model.probeScript = () => down
  const host = await world.hostAlone({ retryDelayMs: 50, maxWaitMs: 3000, probeIntervalMs: 200 })
  const id = await world.goal(host, 9, [down])
  await restsAt(host, id, 'waited-out')
  world.script(id, done, world.completion(id), done)
  await host.command(id, '/autoresume now')
  await until('the goal to be complete', () => world.goalOf(id).phase === 'complete')
  await restsAt(host, id, 'completed')
  expect((await statusOf(host, id)).ending).toBe('finished')
})

it('rescued work is told as finished though a queued message ran behind it', async ({ world, expect }) => {
  const host = await world.hostAlone(world.watched())
  const { promise: answer, resolve } = Promise.withResolvers()
  const id = await world.job(host, [down, answer, done])
  await until('the continue', () => world.model.turns(id)[1])
  await host.prompt(id, 'Then write the report.')
  resolve(done)
  await endedAs(world, id, 'error', 'completed', 'completed')
  await expect.poll(() => world.told(id)).toEqual(['finished'])
})

it('a job that was cut off for longer than scanWindowMs needs its owner, who is told', async ({ world, expect }) => {
  const first = await world.hostAlone(world.watched({ scanWindowMs: 1, maxWaitMs: 1 }))
  const id = await world.job(first, [hang('Working')])
  await hasOutput(world, id, 1)
  await first.kill()
  const host = await world.boot()
  await expect.poll(() => world.told(id)).toEqual(['needs-you'])
  expect([await statusOf(host, id), world.notices(id)]).toMatchObject([{ standing: 'needs-you', code: 'too-old' }, []])
})

it('a nudge that is turned on again wakes no stop from while it was off', async ({ world }) => {
  const nudging = (openTodos) => ({ retryDelayMs: 50, nudge: { openTodos } })
  const host = await world.hostAlone(nudging(true))
  const stopsShort = () => world.job(host, [writeTodos('Fix'), say('I will now fix the tests.'), writeTodos(), done])
  await reconfigure(world, host, nudging(false))
  const whileOff = await stopsShort()
  await endedAs(world, whileOff, 'completed')
  await reconfigure(world, host, nudging(true))
  await endedAs(world, await stopsShort(), 'completed', 'completed')
  await restsAt(host, whileOff, 'completed')
  expect(world.notices(whileOff)).toEqual([])
})

it.for([
  ['a 403', fail(403, 'Forbidden')],
  ['a 500', fail(500, 'Internal Server Error')],
  ['no text', say('')],
])('work goes on after an outage, though every probe then gets %s', async ([, toProbes], { world }) => {
  world.model.probeScript = () => down
  const host = await world.hostWith({ retryDelayMs: 10, probeIntervalMs: 200 })
  const id = await world.job(host, [down])
  await until('two probes', () => world.model.probes()[1])
  world.script(id, done)
  world.model.probeScript = () => toProbes
  await endedAs(world, id, 'error', 'error', 'error', 'completed')
  expect(world.notices(id)).toHaveLength(3)
})
