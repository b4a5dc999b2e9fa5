// A night of mixed jobs on the real host, as a phone that follows a real ntfy server sees it.
import { hostname } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, it, onTestFinished } from 'vitest'
import { build, delegate, done, jobsWorld } from '../night/jobs.ts'
import { callTool, fail, hang, reply, say } from '../support/model.ts'
import { noNtfy, startNtfy } from '../support/ntfy.ts'
import { decided, endedAs, restsAt, scanned } from '../support/steps.ts'
import { until } from '../support/world.ts'

const LONG_JOB_MS = 30_000
const PASSWORD = 'What is the staging password?'
const unavailable = fail(503, 'The llamas are asleep')
const ask = callTool('ask_user_question', { questions: [{ id: 'q', question: 'Shall I drop the old table?' }] })
const slowly = (answer) => async (response) => answer(await sleep(LONG_JOB_MS, response))

it.skipIf(noNtfy)('each reported job gives one true message, and no other job gives any', async () => {
  const ntfy = await startNtfy()
  onTestFinished(() => ntfy.close())
  const to = [{ url: `${ntfy.url}/night`, format: 'ntfy' }]
  const notify = { to, afterMs: 2000, longJobMs: LONG_JOB_MS, linkBase: 'http://dsh.example:3080/?token=t0ken' }
  const world = await jobsWorld()
  const refuser = (id, config) => ({ insert: [{ ...world.testPlugin('refuses-rounds.js', config).insert[0], id }] })
  world.patch([
    { id: 'dsh-autoresume', config: { retryDelayMs: 50, notify } },
    refuser('inner', { objective: 'refused', prepend: false }),
    refuser('outer', { objective: 'turned down', prepend: true }),
  ])
  const first = await world.boot()

  /** Each session gets its name as its title. */
  const ids = {}
  async function create(name, replies, host = first) {
    const sessionId = (ids[name] = await host.createSession())
    await host.call('session.rename', { sessionId, title: name })
    world.script(sessionId, ...replies)
    return sessionId
  }
  const begin = async (name, replies, host = first) => host.prompt(await create(name, replies, host), 'Do the task.')
  const goal = async (objective, maxGoalRounds, replies) =>
    first.call('goal.create', { sessionId: await create(objective, replies), objective, maxGoalRounds })
  function block(response) {
    const { id: goal_id, revision } = world.goalOf(ids.blocked)
    callTool('update_goal', { goal_id, revision, action: 'blocked', blocked_reason: 'I have no access.' })(response)
  }

  await begin('short', [done])
  await endedAs(world, ids.short, 'completed')
  await begin('short question', [say(PASSWORD)])
  await endedAs(world, ids['short question'], 'completed')
  await goal('complete', 9, [done, (response) => world.completion(ids.complete)(response), done])
  await goal('blocked', 9, [done, done, block, done])
  await goal('spent', 2, [done])
  await goal('refused', 9, [done])
  await goal('turned down', 9, [done])
  const usage = { prompt_tokens: 12_000, completion_tokens: 345 }
  await begin('long', [slowly(reply({ content: 'All done.' }, 'stop', usage))])
  await begin('long question', [slowly(say(PASSWORD))])
  await begin('rescued', [unavailable, done])
  await begin('rescued question', [unavailable, say(PASSWORD)])
  await begin('given up', [fail(400, 'Content Exists Risk')])
  await begin('question', [ask])
  world.scriptTask('Ask about the table.', () => ask)
  await begin('subagent', [delegate('Table', 'Ask about the table.'), done])
  const builds = ['a', 'b', 'c', 'd'].map((name) => build(world, name))
  await begin('unheard', [...builds.map(({ start }) => start), done])
  await begin('stopped', [hang('Working on it')])
  await begin('killed', [hang('Working on it'), done])
  for (const [place, { end }] of builds.entries()) {
    await until('an idle session', () => world.endings(ids.unheard).length === place + 1)
    end()
  }
  await until('its output', () => world.rows(ids.stopped, 'assistant/chunk')[0])
  await first.stop(ids.stopped)

  /** For each job, every message that names it. Jobs that end alike at one time share a message. */
  async function onPhone() {
    const messages = (await ntfy.messages('night')).map((each) => ({ ...each, text: `${each.title}\n${each.message}` }))
    const about = (name) =>
      messages.filter(({ text }) => new RegExp(`^(${name} (has|needs|is) |- ${name} \\[)`, 'm').test(text))
    return Object.fromEntries(Object.keys(ids).map((name) => [name, about(name)]))
  }
  const says = (pattern) => expect.objectContaining({ text: expect.stringMatching(pattern) })
  const finished = says(/^.* finished\n/)
  const needs = (words) => says(new RegExp(`^.* needs? you\\n${words}`))
  const expected = {
    short: [],
    'short question': [],
    stopped: [],
    killed: [],
    complete: [finished],
    blocked: [needs('The goal is blocked')],
    spent: [needs('The goal is out of rounds')],
    refused: [needs('The goal is blocked')],
    'turned down': [needs('The goal is blocked')],
    long: [says(/ finished\n[^]*Ran for .*, and used 12,345 tokens/)],
    'long question': [needs('The model has asked you something')],
    rescued: [finished],
    'rescued question': [needs('The model has asked you something')],
    'given up': [needs('It failed, and waiting will not fix that')],
    question: [needs('A question is waiting for you')],
    subagent: [needs('A subagent has a question for you')],
    unheard: [needs('Background work has ended, and the model has not heard of it')],
  }
  for (const [name, [message]] of Object.entries(expected)) if (message) await decided(first, ids[name], /notified/)
  const told = await onPhone()
  expect(told).toEqual(expected)
  expect(told.question[0].click).toBe(`http://dsh.example:3080/#autoresume=${ids.question}`)
  expect(told.question[0].message).toContain(`In project, on ${hostname()}.`)
  expect(JSON.stringify(told)).not.toMatch(/t0ken|password|old table|All done|llamas/)

  // Three jobs have work that the kill cuts off. They go on, and end anew.
  await first.kill()
  const host = await world.boot()
  await scanned(host)
  for (const id of Object.values(ids)) await host.open(id)
  await restsAt(host, ids.stopped, 'stopped')
  for (const name of ['killed', 'subagent', 'unheard']) {
    await decided(host, ids[name], /notified/)
    expected[name].push(finished)
  }
  await begin('last', [unavailable, done], host)
  await decided(host, ids.last, /notified/)
  expect(await onPhone()).toEqual({ ...expected, last: [finished] })
})
