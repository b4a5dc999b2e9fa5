// Every session at once, in words.
import { readFileSync, writeFileSync } from 'node:fs'
import { expect } from 'vitest'
import { done, sharingJobs } from '../night/jobs.ts'
import { bash, callTool, fail, hang } from '../support/model.ts'
import { decided, endedAs, scanned } from '../support/steps.ts'
import { until } from '../support/world.ts'

const ask = callTool('ask_user_question', { questions: [{ id: 'q', question: 'Shall I?' }] })
const needApproval = bash('touch granted', { sandbox_permissions: 'danger-full-access', justification: 'It must.' })
const overviewOf = (host, language = 'en') => host.call('autoresume/overview', { args: { language } }).catch(() => null)
const idsIn = (overview, name) =>
  overview?.groups
    .find(({ standing }) => standing === name)
    .rows.map(({ status }) => status.sessionId)
    .sort()

const it = sharingJobs()

it('after a restart lists them by title, and continues those that a failure stopped and no others', async ({
  world,
  expect,
  onTestFinished,
}) => {
  const first = await world.hostAlone({ retryDelayMs: 600_000 })
  async function job(title, replies, rowType = 'turn/end') {
    const sessionId = await world.job(first, replies)
    await until(rowType, () => world.rows(sessionId, rowType).length)
    await first.call('session.rename', { sessionId, title })
    await until('the title', () => JSON.stringify(world.rows(sessionId, 'session/title').at(-1)).includes(title))
    return sessionId
  }
  const ids = {
    finished: await job('Tidy the docs', [done]),
    refused: await job('Port the parser', [fail(400, 'Invalid request: messages must not be empty'), done]),
    waiting: await job('Bump the SDK', [fail(503, 'Service Unavailable'), done]),
    question: await job('Migrate the data', [ask], 'tool/call'),
    approval: await job('Fix the build', [needApproval], 'approval/asked'),
    stopped: await job('Draft the notes', [hang('Working'), done], 'assistant/chunk'),
    dismissed: await job('Try the idea', [fail(400, 'Invalid request: messages must not be empty'), done]),
  }
  await first.stop(ids.stopped)
  await endedAs(world, ids.stopped, 'aborted')
  await first.call('autoresume/dismiss', { args: { sessionId: ids.dismissed } })
  await decided(first, ids.approval, /state=running reason=a tool call is waiting for approval/)
  const needYou = [ids.refused, ids.question, ids.approval].sort()
  await expect.poll(async () => idsIn(await overviewOf(first), 'needs-you')).toEqual(needYou)
  await first.kill()

  const host = await world.boot()
  await scanned(host)
  const logs = () => Object.values(ids).map((id) => world.rows(id).length)
  const before = logs()
  await expect.poll(async () => idsIn(await overviewOf(host), 'needs-you')).toEqual(needYou)
  const asker = await host.createSession()
  expect((await host.command(asker, '/autoresume all')).text.split('\n')).toEqual([
    'Needs you: 3. Waiting: 1. Running: 0. Finished lately: 1.',
    'Needs you:',
    '- Fix the build: A tool call needs your approval. Say in the session whether it may run.',
    '- Migrate the data: A question is waiting for you. Answer it in the session.',
    '- Port the parser: It failed, and waiting will not fix that. Fix the cause, then press Continue.',
    'Waiting:',
    expect.stringMatching(/^- Bump the SDK: The provider failed\. Continuing at /),
    'Finished lately:',
    '- Tidy the docs: Finished.',
  ])
  expect(logs()).toEqual(before)

  expect((await host.command(ids.approval, '/autoresume')).text).toMatch(
    /\nbash\ntouch granted\nIt asks for full access: .+$/,
  )
  expect((await host.command(asker, '/autoresume now all')).text).toBe(
    'Continuing 2 sessions, one after another.\n- Port the parser\n- Bump the SDK',
  )
  for (const id of [ids.refused, ids.waiting]) await endedAs(world, id, 'error', 'completed')
  await expect.poll(async () => idsIn(await overviewOf(host), 'finished')).toHaveLength(3)
  expect(world.model.turns()).toHaveLength(9)

  await overviewOf(host, 'zh')
  onTestFinished(async () => void (await overviewOf(host, 'en')))
  expect((await host.command(asker, '/autoresume now all')).text).toBe('没有因失败而停下的会话。')
})

it('lists a failed session whose log is damaged, until the person dismisses it', async ({ world, expect }) => {
  const first = await world.hostAlone()
  const id = await world.job(first, [bash('true'), fail(400, 'Invalid request: messages must not be empty')])
  await endedAs(world, id, 'error')
  await first.kill()
  const bytes = readFileSync(world.logFile(id))
  const secondFrame = bytes.indexOf(Buffer.from([0x28, 0xb5, 0x2f, 0xfd]), 1)
  writeFileSync(world.logFile(id), bytes.fill(0xff, secondFrame + 12, secondFrame + 28))

  const second = await world.boot()
  await expect.poll(async () => idsIn(await overviewOf(second), 'needs-you')).toEqual([id])
  await second.call('autoresume/dismiss', { args: { sessionId: id } })
  await second.kill()
  const host = await world.boot()
  await decided(host, id, /the log cannot be read/)
  expect(idsIn(await overviewOf(host), 'needs-you')).toEqual([])
})

it('puts the outcome and the next step on the first line, and shows the failure behind a queued message', async ({
  world,
}) => {
  const long = `Service Unavailable: ${'upstream connect error or disconnect before headers. '.repeat(3)}`
  world.model.probeScript = () => fail(503, long)
  const host = await world.hostAlone({ retryDelayMs: 50, probeIntervalMs: 600_000, skipWhenInputPending: true })
  const failure = Promise.withResolvers()
  const [outage, unpaid] = [
    await world.job(host, [fail(503, long)]),
    await world.job(host, [fail(402, 'Insufficient Balance')]),
  ]
  const queued = await world.job(host, [failure.promise])
  await until('the request', () => world.model.turns(queued).length)
  await host.prompt(queued, 'And then this.')
  failure.resolve(fail(503, long))
  for (const id of [outage, unpaid]) await decided(host, id, /probing the provider/)
  await decided(host, queued, /message is queued/)
  await until('a refused probe', () => host.journal().some((line) => line.includes(': down')))
  const answers = await Promise.all([outage, unpaid, queued].map((id) => host.command(id, '/autoresume')))
  expect(answers.map(({ text }) => text.split('\n'))).toEqual([
    [
      expect.stringMatching(/^The provider failed\. The work goes on when it is back\. Next check at .{7,26}\.$/),
      expect.stringContaining('503'),
    ],
    [
      expect.stringMatching(
        /^The balance is empty\. Top up, and the work goes on by itself\. Next check at .{7,26}\.$/,
      ),
      expect.stringContaining('402'),
    ],
    ['The provider failed. Your message is queued. Press Continue to run it.', expect.stringContaining('503')],
  ])
})
