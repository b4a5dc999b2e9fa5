// A job outlasts its turns: what holds for it, and how it ends.
import { expect, it } from 'vitest'
import { callTool, fail, hang, say } from '../support/model.ts'
import { endedAs, heldBackBy, reconfigure, restsAt } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { build, done, jobsWorld, statusOf, watchedWorld, writeTodos } from './jobs.ts'

const down = fail(503, 'Down')
const hasOutput = (world, id, turn) =>
  until('output on disk', () => world.rows(id, 'assistant/chunk').some(({ data }) => data.turn === turn))

it('a job that crashes the host after a turn that its command started is not resumed without end', async () => {
  const world = await jobsWorld()
  let host = await world.boot()
  const id = await host.createSession()
  for (let crash = 0; crash < 4; crash++) {
    const [first, second] = [build(world, `first-${crash}`), build(world, `second-${crash}`)]
    world.script(id, first.start, done, second.start, done, hang('Running it'))
    if (crash === 0) await host.prompt(id, 'Do the long task.')
    else host = await world.boot()
    for (const [place, { end }] of [first, second].entries()) {
      await until('the answer', () => world.endings(id).length === crash * 3 + place + 1)
      end()
    }
    await hasOutput(world, id, crash * 3 + 3)
    await host.kill()
  }
  await heldBackBy(await world.boot(), id, 'restart-loop')
  expect(world.notices(id)).toHaveLength(3)
})

it('a Stop, and a question that a kill cut off, outlast a turn that the host starts', async () => {
  const world = await jobsWorld()
  world.patch([{ id: 'dsh-autoresume', config: { retryDelayMs: 50 } }, world.testPlugin('reminder.js')])
  const first = await world.boot()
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

it('a goal that is blocked, paused or out of rounds shows so, also after a boot', async () => {
  const world = await jobsWorld()
  const first = await world.boot()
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

it('Continue brings back a goal that has waited out maxWaitMs', async () => {
  const world = await jobsWorld({ retryDelayMs: 50, maxWaitMs: 3000, probeIntervalMs: 200 })
  world.model.probeScript = () => down
  const host = await world.boot()
  const id = await world.goal(host, 9, [down])
  await restsAt(host, id, 'waited-out')
  world.script(id, done, world.completion(id), done)
  await host.command(id, '/autoresume now')
  await until('the goal to be complete', () => world.goalOf(id).phase === 'complete')
  await restsAt(host, id, 'completed')
  expect((await statusOf(host, id)).ending).toBe('finished')
})

it('rescued work is told as finished though a queued message ran behind it', async () => {
  const world = await watchedWorld()
  const host = await world.boot()
  const { promise: answer, resolve } = Promise.withResolvers()
  const id = await world.job(host, [down, answer, done])
  await until('the continue', () => world.model.turns(id)[1])
  await host.prompt(id, 'Then write the report.')
  resolve(done)
  await endedAs(world, id, 'error', 'completed', 'completed')
  await expect.poll(() => world.told(id)).toEqual(['finished'])
})

it('a job that was cut off for longer than scanWindowMs needs its owner, who is told', async () => {
  const world = await watchedWorld({ scanWindowMs: 1, maxWaitMs: 1 })
  const first = await world.boot()
  const id = await world.job(first, [hang('Working')])
  await hasOutput(world, id, 1)
  await first.kill()
  const host = await world.boot()
  await expect.poll(() => world.told(id)).toEqual(['needs-you'])
  expect([await statusOf(host, id), world.notices(id)]).toMatchObject([{ standing: 'needs-you', code: 'too-old' }, []])
})

it('a nudge that is turned on again wakes no stop from while it was off', async () => {
  const nudging = (openTodos) => ({ retryDelayMs: 50, nudge: { openTodos } })
  const world = await jobsWorld(nudging(true))
  const host = await world.boot()
  const stopsShort = () => world.job(host, [writeTodos('Fix'), say('I will now fix the tests.'), writeTodos(), done])
  await reconfigure(world, host, nudging(false))
  const whileOff = await stopsShort()
  await endedAs(world, whileOff, 'completed')
  await reconfigure(world, host, nudging(true))
  await endedAs(world, await stopsShort(), 'completed', 'completed')
  await restsAt(host, whileOff, 'completed')
  expect(world.notices(whileOff)).toEqual([])
})

it.each([
  ['a 403', fail(403, 'Forbidden')],
  ['a 500', fail(500, 'Internal Server Error')],
  ['no text', say('')],
])('work goes on after an outage, though every probe then gets %s', async (_, toProbes) => {
  const world = await jobsWorld({ retryDelayMs: 10, probeIntervalMs: 200 })
  world.model.probeScript = () => down
  const host = await world.boot()
  const id = await world.job(host, [down])
  await until('two probes', () => world.model.probes()[1])
  world.script(id, done)
  world.model.probeScript = () => toProbes
  await endedAs(world, id, 'error', 'error', 'error', 'completed')
  expect(world.notices(id)).toHaveLength(3)
})
