// Notifications from the real host to services on loopback.
import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { expect, it, onTestFinished, vi } from 'vitest'
import { write } from '../cli/supervisor-machine.ts'
import { done, jobsWorld } from '../night/jobs.ts'
import { callTool, fail, reply, say } from '../support/model.ts'
import { decided, endedAs } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { KEY, knownAddress, startService } from './services.ts'

const QUESTION = 'Shall I drop the old table?'
const ask = callTool('ask_user_question', { questions: [{ id: 'q', question: QUESTION }] })
const unavailable = fail(503, 'The llamas are asleep')

async function serviceOf(format, options?) {
  const service = await startService(format, options)
  onTestFinished(() => service.close())
  return service
}

/** The variables with which a host sends its requests for these host names to their stand-ins, from its first moment. */
const standingIn = (services) => ({
  NODE_OPTIONS: `--import=${new URL('loopback-fetch.js', import.meta.url)}`,
  TEST_STAND_INS: JSON.stringify(Object.fromEntries(Object.entries(services).map(([host, { url }]) => [host, url]))),
})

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
      machine: hostname(),
      text: expect.stringMatching(
        /^A title needs you\nA question is waiting for you. Answer it in the session.\nRan for/,
      ),
      sessions: [
        {
          id: asking,
          title: 'A title',
          project: 'project',
          durationMs: expect.any(Number),
          tokens: 2,
          standing: 'needs-you',
          code: 'question',
          reason: 'A question is waiting for you.',
          next: 'Answer it in the session.',
        },
      ],
    },
    expect.objectContaining({
      event: 'finished',
      text: expect.stringMatching(/^A title has finished\nFinished. Continued once.\n/),
    }),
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
      .map(({ text }) => text.split('\n').slice(4))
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
  const formats = {
    json: {},
    ntfy: {},
    slack: {},
    feishu: { secret },
    dingtalk: { secret },
    wecom: {},
    discord: {},
    telegram: {},
    teams: {},
    bark: {},
    gotify: {},
    serverchan: {},
  }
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
    'The test reached 13 of 15.',
    ...[...Object.keys(formats), 'command'].map((label, place) => `#${place + 1} ${label}: sent.`),
    expect.stringMatching(/^#14 feishu: failed\. .*sign/i),
    expect.stringMatching(/^#15 webhook: failed\. .*not set/),
  ])
  expect(services.map(({ delivered }) => delivered.length)).toEqual(Array(12).fill(1))
  expect(JSON.parse(readFileSync(file, 'utf8'))).toMatchObject({
    event: 'test',
    text: expect.stringContaining('测试通知'),
  })
  await expect.poll(() => host.journal().filter((line) => line.includes('is ignored'))).toHaveLength(2)
  expect(text + host.stderr).not.toMatch(new RegExp(`${KEY}|SEC-`))
})

it('/autoresume notify with no format says "sent" only of what arrived', async () => {
  const services = {
    'open.feishu.cn': await serviceOf('feishu'),
    'oapi.dingtalk.com': await serviceOf('dingtalk'),
    'qyapi.weixin.qq.com': await serviceOf('wecom'),
    'open.larksuite.com': await serviceOf('feishu', { secret: 'SEC-quince' }),
    'api.day.app': await serviceOf('bark'),
  }
  const relay = await serviceOf('wecom')
  const [feishu, dingtalk, wecom, lark, bark] = Object.entries(services).map((each) => knownAddress(...each))
  const to = [{ url: feishu }, { urlEnv: 'MY_HOOK' }, { url: wecom }, { url: lark }, { url: bark }]
  const world = await jobsWorld({ notify: { to: [...to, { url: relay.url }] } })
  write(join(world.home, '.env'), `MY_HOOK=${dingtalk}\n`)
  const host = await world.boot({ env: standingIn(services) })
  const { text } = await host.command(await host.createSession(), '/autoresume notify')
  expect(text.split('\n')).toEqual([
    'The test reached 4 of 6.',
    '#1 feishu: sent.',
    '#2 dingtalk: sent.',
    '#3 wecom: sent.',
    expect.stringMatching(/^#4 feishu: failed\. .*code 19021/),
    '#5 bark: sent.',
    expect.stringMatching(/^#6 json: failed\. .*code 40008/),
  ])
  expect([...Object.values(services), relay].map(({ delivered }) => delivered.length)).toEqual([1, 1, 1, 0, 1, 0])
  expect(text + host.stderr).not.toContain(KEY)
})

it('a letter that release 1.5.0 left unsent for an address with no format is delivered', async () => {
  const feishu = await serviceOf('feishu')
  const url = knownAddress('open.feishu.cn', feishu)
  const world = await jobsWorld({ notify: { to: [{ url }] } })
  const target = createHash('sha256').update(`["${url}",null,null,"json"]`).digest('hex').slice(0, 32)
  const item = { id: 's-1', title: 'Old job', standing: 'finished', code: 'completed', reason: 'Finished.', key: 'k' }
  const letter = { id: 'n1', event: 'finished', at: Date.now(), items: [item], target, tries: 1, nextAt: 0 }
  write(
    join(world.home, 'dsh-autoresume', 'outbox', `n1.${target}.json`),
    JSON.stringify({ version: 1, ...letter, profile: 'web', process: '4242.0a1b2c3d-991' }),
  )
  const host = await world.boot({ env: standingIn({ 'open.feishu.cn': feishu }) })
  await until('the letter', () => host.journal().some((line) => line.includes('notified #1 feishu: finished')))
  expect(feishu.delivered).toMatchObject([{ text: `Old job has finished\nFinished.\nOn ${hostname()}.` }])
})

it('a command that hangs ends with a killed host, and so does the program that it started', async () => {
  // Each holds a request open, so a closed connection shows that it has gone.
  const hook = await serviceOf('json')
  const closed = vi.fn()
  for (let held = 0; held < 2; held++) hook.script.push((_, response) => response.on('close', closed))
  const hang = `process.on('SIGTERM', () => {}); fetch('${hook.url}')`
  const command = [
    process.execPath,
    '-e',
    `child_process.spawn(process.execPath, ['-e', process.argv[1]]); ${hang}`,
    hang,
  ]
  const world = await jobsWorld({ notify: { afterMs: 0, to: [{ command }] } })
  const host = await world.boot()
  await world.job(host, [ask])
  await until('both programs', () => hook.calls.length === 2)
  expect(closed).not.toHaveBeenCalled()
  await host.kill('SIGKILL')
  await expect.poll(() => closed).toHaveBeenCalledTimes(2)
})
