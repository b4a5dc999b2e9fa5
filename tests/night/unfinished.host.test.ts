// Turns that end short of the job: a truncated answer, no answer, open todos.
import { expect } from 'vitest'
import { bash, inOrder, reply, say } from '../support/model.ts'
import { decided, endedAs, heldBackBy, reconfigure, restsAt } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { cutShort, done, onlyThinks, sharingJobs, writeTodos } from './jobs.ts'

const NUDGING = { retryDelayMs: 50, nudge: { openTodos: true } }
const WAITING = { ...NUDGING, retryDelayMs: 600_000 }
const printsCall = say('Let me run them.\n<tool_call>\n{"name": "bash", "arguments": {"command": "ls"}}\n</tool_call>')
const promises = say('I will now fix the tests.')

const STOPS = [
  { code: 'truncated', replies: [cutShort], ending: 'max-tokens', told: 'none of its tool calls ran' },
  {
    code: 'truncated',
    replies: [reply({ reasoning_content: 'First I need to' }, 'length')],
    ending: 'max-tokens',
    told: 'smaller pieces',
  },
  { code: 'no-answer', replies: [bash('true'), onlyThinks], ending: 'completed', told: 'only reasoning' },
  { code: 'printed-call', replies: [printsCall], ending: 'completed', told: 'as text' },
  { code: 'open-todos', replies: [writeTodos('Fix'), promises], ending: 'completed', told: 'open items' },
]

const it = sharingJobs()

it.for(['live', 'after a kill'])('finishes each job that stopped short, %s', async (when, { world }) => {
  let host = await world.hostWith(when === 'live' ? NUDGING : WAITING)
  const ids = []
  for (const { replies } of STOPS) ids.push(await world.job(host, [...replies, writeTodos(), done]))
  const goal = await world.goal(host, 2, [cutShort, done])
  if (when !== 'live') {
    for (const [index, { code, ending }] of STOPS.entries()) {
      await endedAs(world, ids[index], ending)
      await heldBackBy(host, ids[index], code)
    }
    await endedAs(world, goal, 'max-tokens')
    await host.kill()
    await world.configure(NUDGING)
    host = await world.boot()
  }
  for (const [index, { ending, told }] of STOPS.entries()) {
    await endedAs(world, ids[index], ending, 'completed')
    await restsAt(host, ids[index], 'completed')
    expect(world.noticeTexts(ids[index])).toEqual([expect.stringContaining(told)])
  }
  await endedAs(world, goal, 'max-tokens', 'completed')
  const heard = world.model.turns(goal)[1].userTexts.slice(-2)
  expect(heard).toEqual([expect.stringContaining('smaller pieces'), expect.stringContaining('Round: 2/2')])
})

it("leaves a goal's round with no answer, or with open todos, to the next round", async ({ world }) => {
  const host = await world.hostWith(NUDGING)
  for (const { replies } of STOPS.filter(({ ending }) => ending === 'completed')) {
    const completes = (response) => world.completion(id)(response)
    const id = await world.goal(host, 3, [...replies, writeTodos(), completes, done])
    await endedAs(world, id, 'completed', 'completed')
    await restsAt(host, id, 'completed')
    expect([world.goalOf(id).phase, world.rounds(id), world.notices(id)]).toEqual(['complete', [1, 2], []])
  }
})

it('sends nothing after finished work, and shows todos that it does not nudge', async ({ world }) => {
  const host = await world.hostWith(NUDGING)
  const signsOff = (response) =>
    reply(
      {
        content: 'All tests pass now.',
        tool_calls: [
          {
            index: 0,
            id: 'call_1',
            type: 'function',
            function: { name: 'todo_write', arguments: '{"todos":[{"content":"Fix","status":"completed"}]}' },
          },
        ],
      },
      'tool_calls',
    )(response)
  const planning = await host.createSession()
  world.script(planning, writeTodos('Fix'), promises)
  await host.command(planning, '/plan')
  await host.prompt(planning, 'Plan it.')
  const ids = [
    planning,
    await world.job(host, [say('Qwen writes `<tool_call>{"name": "bash"}</tool_call>`')]),
    await world.job(host, [say('It looks like this:\n```\n<tool_call>\n{"name": "bash"}\n</tool_call>\n```')]),
    await world.job(host, [signsOff, onlyThinks]),
    await world.job(host, [writeTodos('Fix', 'Ship'), say('Which database shall I use?\n1. SQLite\n2. Postgres')]),
  ]
  for (const id of ids) {
    await endedAs(world, id, 'completed')
    await restsAt(host, id, 'completed')
    expect(world.notices(id)).toEqual([])
  }
  expect((await host.command(ids.at(-1), '/autoresume')).text).toContain('2 todos are still open')
})

it('leaves a model that never gets there after its bound, with a kill between two continues', async ({ world }) => {
  const first = await world.hostAlone(NUDGING)
  const isMend = (text) => /output limit|only reasoning|open items/.test(text)
  const hasMend = ({ userTexts }) => userTexts.some(isMend)
  // A continue counts once it is sent, though an exit may take it before the model has it. So none may be on its way.
  const { promise: noneFollows, resolve } = Promise.withResolvers()
  const heldAtContinue = (script) => (request) => {
    const answer = script(request)
    return hasMend(request) ? (response) => noneFollows.then(() => answer(response)) : answer
  }
  let lists = 0
  const keepsPlanning = ({ body }) => (body.messages.at(-1).role === 'tool' ? promises : writeTodos(`Fix ${++lists}`))
  const bounds = [
    [await world.job(first, heldAtContinue(inOrder(cutShort))), 'keeps-truncating', 3],
    [await world.goal(first, 50, heldAtContinue(inOrder(cutShort))), 'keeps-truncating', 3],
    [await world.job(first, heldAtContinue(inOrder(onlyThinks))), 'never-answers', 1],
    [await world.job(first, heldAtContinue(inOrder(writeTodos('Fix'), promises))), 'todos-unchanged', 1],
    [await world.job(first, heldAtContinue(keepsPlanning)), 'todo-nudges', 3],
  ]
  await until('a continue of each', () => bounds.every(([id]) => world.model.turns(id).some(hasMend)))
  await reconfigure(world, first, WAITING)
  resolve()
  await until('the end of each', () => bounds.every(([id]) => world.endings(id).length === 2))
  await first.kill('SIGTERM')
  await world.configure(NUDGING)
  const second = await world.boot()
  for (const [id, code, continues] of bounds) {
    await restsAt(second, id, code)
    await until('every turn on disk', () => world.endings(id).length === continues + 1)
  }
  await second.kill()
  const third = await world.boot()
  for (const [id, code, continues] of bounds) {
    await decided(third, id, /state=/)
    await restsAt(third, id, code)
    expect(world.noticeTexts(id).filter(isMend), code).toHaveLength(continues)
  }
})
