// Notifications from the real host to services on loopback.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { done, jobsWorld } from '../night/jobs.ts'
import { callTool, fail, reply, say } from '../support/model.ts'
import { decided, endedAs } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { KEY, startService } from './services.ts'

const QUESTION = 'Shall I drop the old table?'
const ask = callTool('ask_user_question', { questions: [{ id: 'q', question: QUESTION }] })
const unavailable = fail(503, 'The llamas are asleep')

async function serviceOf(format, options?) {
  const service = await startService(format, options)
  onTestFinished(() => service.close())
  return service
}

const bodiesOf = ({ calls }) => calls.map(({ body }) => JSON.parse(body))

it('a live question reaches the webhook once, though its first call is refused and the host restarts', async () => {
  const hook = await serviceOf('json')
  hook.script.push(...Array(100).fill({ status: 503 }))
  const world = await jobsWorld({ retryDelayMs: 50, notify: { afterMs: 500, to: [{ url: hook.url }] } })
  const first = await world.boot()
  const asking = await world.job(first, [ask])
  await decided(first, asking, /state=running reason=a question is waiting for an answer/)
  await until('the refusal', () => first.journal().some((line) => /notifier #1 json failed.*503/.test(line)))
  await first.kill()
  const refused = hook.calls.length
  hook.script.length = 0

  const second = await world.boot()
  await decided(second, asking, /notified #1 json: needs-you/)
  await second.kill('SIGTERM')
  const host = await world.boot()
  const ordinary = await world.job(host, [done])
  await endedAs(world, ordinary, 'completed')
  const rescued = await world.job(host, [unavailable, done])
  await decided(host, rescued, /notified #1 json: finished/)

  const bodies = bodiesOf(hook)
  expect(bodies.slice(refused)).toEqual([
    {
      id: bodies[0].id,
      event: 'needs-you',
      at: bodies[0].at,
      text: 'A title needs you\nA question is waiting for you. Answer it in the session.',
      sessions: [
        {
          id: asking,
          title: 'A title',
          standing: 'needs-you',
          code: 'question',
          reason: 'A question is waiting for you.',
          next: 'Answer it in the session.',
        },
      ],
    },
    expect.objectContaining({ event: 'finished', text: 'A title has finished\nFinished. Continued once.' }),
  ])
  const journal = readFileSync(join(world.home, 'dsh-autoresume', 'journal.log'), 'utf8')
  const printed = world.hosts.flatMap((each) => each.journal())
  expect(
    journal
      .trimEnd()
      .split('\n')
      .map((line) => line.replace(/^\d{4}-\S+ /, '')),
  ).toEqual(expect.arrayContaining(printed.slice(0, 3)))
  expect(journal + world.hosts.map(({ stderr }) => stderr)).not.toMatch(
    new RegExp(`${KEY}|${new URL(hook.url).port}/|old table`),
  )
})

it('a rescued goal is told once it is complete, and includeText adds the answer and the question', async () => {
  const hook = await serviceOf('json')
  const notify = { afterMs: 0, includeText: true, to: [{ url: hook.url }] }
  const world = await jobsWorld({ retryDelayMs: 50, notify })
  const host = await world.boot()
  const complete = (response) => world.completion(goal)(response)
  const goal = await world.goal(host, 9, [
    unavailable,
    say('One round.'),
    complete,
    say('All tidy.\n\nTwo.\nThree.\nFour.'),
  ])
  const asking = await world.job(host, [ask])
  for (const id of [goal, asking]) await decided(host, id, /notified/)
  expect([world.goalOf(goal).phase, world.endings(goal)]).toEqual(['complete', ['error', 'completed', 'completed']])
  expect(
    bodiesOf(hook)
      .map(({ text }) => text.split('\n').slice(2))
      .sort(),
  ).toEqual([['All tidy.', 'Two.', 'Three.'], [QUESTION]])
})

it('a second question is told though the provider gives it the same call id', async () => {
  const hook = await serviceOf('json')
  const world = await jobsWorld({ notify: { afterMs: 0, to: [{ url: hook.url }] } })
  const call = {
    name: 'ask_user_question',
    arguments: JSON.stringify({ questions: [{ id: 'q', question: QUESTION }] }),
  }
  const host = await world.boot()
  const id = await world.job(host, [
    reply({ tool_calls: [{ index: 0, id: 'call_0', type: 'function', function: call }] }, 'tool_calls'),
  ])
  await until('the first message', () => hook.calls.length === 1)
  await host.stop(id)
  await endedAs(world, id, 'aborted')
  await host.prompt(id, 'Ask me again.')
  await until('the second message', () => hook.calls.length === 2)
  expect(new Set(bodiesOf(hook).map((body) => body.id)).size).toBe(2)
})

it('/autoresume notify tries every format and a command, and shows each result', async () => {
  const secret = 'SEC-quince'
  const formats = { json: {}, ntfy: {}, slack: {}, feishu: { secret }, dingtalk: { secret }, wecom: {} }
  const services = await Promise.all(Object.entries(formats).map(([format, options]) => serviceOf(format, options)))
  const world = await jobsWorld()
  const file = join(world.folder, 'told.json')
  const to = [
    ...Object.entries(formats).map(([format, options], place) => ({ url: services[place].url, format, ...options })),
    { command: [process.execPath, '-e', 'process.stdin.pipe(fs.createWriteStream(process.argv[1]))', file] },
    { url: services[3].url, format: 'feishu', secret: 'SEC-wrong' },
    { urlEnv: 'NO_SUCH_HOOK' },
  ]
  world.configure({ notify: { to, language: 'zh' }, notfy: { to }, url: services[0].url })
  const host = await world.boot()
  const { kind, text } = await host.command(await host.createSession(), '/autoresume notify')
  expect([kind, ...text.split('\n')]).toEqual([
    'error',
    'The test reached 7 of 9.',
    ...[...Object.keys(formats), 'command'].map((label, place) => `#${place + 1} ${label}: sent.`),
    expect.stringMatching(/^#8 feishu: failed\. .*sign/i),
    expect.stringMatching(/^#9 json: failed\. .*not set/),
  ])
  expect(services.map(({ delivered }) => delivered.length)).toEqual(Array(6).fill(1))
  expect(JSON.parse(readFileSync(file, 'utf8'))).toMatchObject({
    event: 'test',
    text: expect.stringContaining('测试通知'),
  })
  expect(host.journal().filter((line) => line.includes('= (hidden) is ignored'))).toHaveLength(2)
  expect(text + host.stderr).not.toMatch(new RegExp(`${KEY}|SEC-`))
})
