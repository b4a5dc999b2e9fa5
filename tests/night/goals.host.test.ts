// Goals that reach their end, and the bound on what they spend.
import { expect } from 'vitest'
import { callTool, fail, hang, reply } from '../support/model.ts'
import { endedAs, restsAt } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { done, sharingJobs } from './jobs.ts'

const CAPPED = { retryDelayMs: 50, maxTokensPerPrompt: 2500 }

const hasOutput = (world, id, turn = 1) =>
  until('output on disk', () => world.rows(id, 'assistant/chunk').some(({ data }) => data.turn === turn))

const it = sharingJobs()

it('Continue gives a goal that was cut off in its last round one more, and says when a goal stays paused', async ({
  world,
}) => {
  const first = await world.hostWith(CAPPED)
  const [last, stopped] = [await world.goal(first, 1, [hang('Working')]), await world.goal(first, 9, [hang('Working')])]
  for (const id of [last, stopped]) await hasOutput(world, id)
  await first.stop(stopped)
  await until('the pause', () => world.goalOf(stopped).phase === 'paused')
  await first.kill()
  const host = await world.boot()
  await restsAt(host, last, 'out-of-rounds')

  world.script(last, world.completion(last), done)
  expect((await host.command(last, '/autoresume now')).text).toBe('Continuing the goal.')
  await endedAs(world, last, 'interrupted', 'completed')
  expect(world.goalOf(last)).toMatchObject({ phase: 'complete', maxGoalRounds: 2 })
  expect(world.rows(last, 'user/message').filter(({ data }) => data.source.kind === 'user')).toEqual([])

  world.script(stopped, done)
  const advice = 'The goal stays paused. /goal resume starts it again.'
  expect((await host.command(stopped, '/autoresume now')).text).toBe(`Continuing for one turn. ${advice}`)
  await endedAs(world, stopped, 'aborted', 'completed')
  await restsAt(host, stopped, 'completed')
  expect((await host.command(stopped, '/autoresume')).text).toContain(advice)
})

it('two busy goals start no round while a restart is pending, and go on after it or its withdrawal', async ({
  world,
}) => {
  const first = await world.hostAlone()
  const open = new Map()
  const held = ({ sessionId }) => new Promise((resolve) => open.set(sessionId, resolve))
  const [a, b] = [await world.goal(first, 3, held), await world.goal(first, 3, held)]
  async function finishRound(id) {
    const resolve = await until('a round', () => open.get(id))
    open.delete(id)
    resolve(done)
  }
  await until('both rounds', () => open.size === 2)
  await first.command(a, '/restart')
  await finishRound(a)
  await restsAt(first, a, 'restart-pending')
  await first.command(b, '/cancel-restart')
  await until('the next round', () => open.has(a))

  await first.command(a, '/restart')
  await finishRound(a)
  await restsAt(first, a, 'restart-pending')
  await finishRound(b)
  expect(await first.exited).toBe(75)
  expect([world.rounds(a), world.rounds(b)]).toEqual([[1, 2], [1]])
  expect(world.model.turns()).toHaveLength(3)
  for (const id of [a, b]) world.script(id, done)
  await world.boot()
  for (const id of [a, b]) await endedAs(world, id, 'completed', 'completed', 'completed')
  expect([a, b].flatMap(world.notices)).toEqual([])
})

it("a person's forced restarts are no crash loop", async ({ world }) => {
  let host = await world.hostAlone()
  const [asker, other] = [await world.job(host, [hang('Working')]), await world.goal(host, 9, [hang('Working')])]
  for (let turn = 1; turn <= 4; turn++) {
    for (const id of [asker, other]) await hasOutput(world, id, turn)
    await host.command(asker, '/restart force').catch(() => undefined)
    expect(await host.exited).toBe(75)
    host = await world.boot()
  }
  for (const id of [asker, other]) await hasOutput(world, id, 5)
})

it("maxTokensPerPrompt ends a goal that was re-armed, by its own tokens or its subagent's, and no other", async ({
  world,
}) => {
  const first = await world.hostWith(CAPPED)
  const costly = reply({ content: 'Some progress.' }, 'stop', { prompt_tokens: 900, completion_tokens: 100 })
  const ruinous = reply({ content: 'Found it.' }, 'stop', { prompt_tokens: 3000, completion_tokens: 1 })
  const delegates = callTool('subagent', {
    description: 'Look around',
    prompt: 'Find the bug.',
    run_in_background: false,
  })
  const { script } = world.model
  world.model.script = (request) => (request.userTexts.includes('Find the bug.') ? ruinous : script(request))
  const rescued = await world.goal(first, 50, [fail(503, 'Down'), costly])
  const delegating = await world.goal(first, 50, [fail(503, 'Down'), delegates, done])
  const untouched = await world.goal(first, 5, [costly])
  await until('the untouched goal to run out', () => world.rows(untouched, 'goal/change')[1])
  for (const id of [rescued, delegating]) await restsAt(first, id, 'token-budget')
  await endedAs(world, rescued, 'error', 'completed', 'completed', 'completed')
  await endedAs(world, delegating, 'error', 'blocked')
  await first.kill()

  const second = await world.boot()
  for (const id of [rescued, delegating]) await restsAt(second, id, 'token-budget')
  expect([rescued, delegating, untouched].map((id) => world.rounds(id).length)).toEqual([4, 2, 5])
})
