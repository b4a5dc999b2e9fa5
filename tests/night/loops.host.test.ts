// Jobs that go in circles, and healthy ones that look alike.
import { expect } from 'vitest'
import { bash, callTool, fail, inOrder, say } from '../support/model.ts'
import { endedAs, restsAt } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { build, delegate, done, sharingJobs, statusOf } from './jobs.ts'

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n))
const failingTest = bash('echo "1 failed in $((RANDOM % 90))ms at $(date +%T)"; exit 1')
const inTurn = (...replies) =>
  (
    (next = 0) =>
    () =>
      replies[next++ % replies.length]
  )()
const WITH_LATER_CLOCK = {
  env: { NODE_OPTIONS: `--import=${new URL('../support/later-clock.js', import.meta.url).href}` },
}
const passAnHour = (host) => process.kill(host.pid, 'SIGUSR2')

const streaming =
  (pieces, field = 'content', finish = 'stop') =>
  (response) => {
    const event = (delta, finish_reason?) =>
      `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.end(`${pieces.map((piece) => event({ [field]: piece })).join('')}${event({}, finish)}data: [DONE]\n\n`)
  }

const it = sharingJobs({ bootOptions: () => WITH_LATER_CLOCK })

it('one failing command for ever, a cycle of three, and one in a goal are ended at 25, and stay so after a restart', async ({
  world,
  expect,
}) => {
  const first = await world.hostAlone(world.watched())
  const one = await world.job(first, [failingTest])
  const three = await world.job(first, inTurn(bash('ls'), bash('true'), failingTest))
  const goal = await world.goal(first, 9, [failingTest])
  const jobs = [one, three, goal]
  for (const id of jobs) await expect.poll(() => world.told(id), { timeout: 120_000 }).toEqual(['needs-you'])
  await first.kill()
  const host = await world.boot()
  for (const id of jobs) await restsAt(host, id, 'in-circles')
  expect(jobs.map((id) => world.model.turns(id).length)).toEqual([25, 75, 25])
  for (const id of jobs) expect(world.noticeTexts(id)).toEqual([expect.stringContaining('You are going in circles')])
  expect(world.phone.about(three)[0].text).toContain('bash, bash, bash gave the same result 25 times')
  expect(JSON.stringify(world.phone.messages())).not.toContain('RANDOM')
  expect((await host.command(one, '/autoresume')).text).toContain('RANDOM')
  expect([world.rounds(goal), jobs.map(world.told)]).toEqual([[1], Array(3).fill(['needs-you'])])

  world.script(goal, world.completion(goal), done)
  await host.command(goal, '/autoresume now')
  await restsAt(host, goal, 'completed')
  expect(world.goalOf(goal).phase).toBe('complete')
})

it('a model that heeds the warning finishes, and a subagent that does not is ended and its parent told', async ({
  world,
  expect,
}) => {
  const host = await world.hostAlone(world.watched())
  const heeding = await world.job(host, ({ userTexts }) =>
    userTexts.join().includes('going in circles') ? done : failingTest,
  )
  world.scriptTask('Fix it.', () => failingTest)
  const parent = await world.job(host, [delegate('Fix the test', 'Fix it.', false), done])
  for (const id of [heeding, parent]) await endedAs(world, id, 'completed')
  expect([world.model.turns(heeding).length, world.requestsOf('Fix it.').length]).toEqual([11, 25])
  expect(world.model.turns(parent)[1].userTexts.at(-1)).toMatch(
    /Subagent "Fix the test" .* went in circles and was stopped/,
  )
  await expect
    .poll(() => world.phone.about(parent).map(({ text }) => text))
    .toEqual([expect.stringContaining('Stopped a subagent')])
  expect(world.told(heeding)).toEqual([])
})

it('a background subagent that was ended can be given new instructions', async ({ world }) => {
  const host = await world.hostAlone(world.watched())
  world.scriptTask('Fix it.', ({ userTexts }) =>
    userTexts.join().includes('Read it first.') ? say('Fixed.') : failingTest,
  )
  const redirect = (response) =>
    callTool('send_message', { subagent_id: world.requestsOf('Fix it.')[0].sessionId, message: 'Read it first.' })(
      response,
    )
  const id = await world.job(host, [delegate('Fix the test', 'Fix it.'), done, redirect, done])
  await until('its report', () => world.model.turns(id).at(-1)?.userTexts.join().includes('Fixed.'))
  await restsAt(host, id, 'completed')
  expect(world.noticeTexts(id)).toEqual([expect.stringContaining('went in circles')])
})

it("no message of a person's is lost, whether it steers the last step or waits behind the turn", async ({ world }) => {
  const host = await world.hostAlone(world.watched({ notify: {} }))
  const id = await world.job(host, async ({ userTexts }) => {
    const count = world.model.turns(id).length
    if (count === 25) await host.prompt(id, 'Try the other file.', 'steer')
    if (count === 26) await host.prompt(id, 'Then commit.')
    return userTexts.includes('Go on.') ? done : failingTest
  })
  await endedAs(world, id, 'blocked')
  await restsAt(host, id, 'in-circles')
  expect(world.model.turns(id)[25].userTexts).toContain('Try the other file.')
  world.script(id, done)
  await host.command(id, '/autoresume now')
  await until('the queued message', () => world.model.turns(id).at(-1).userTexts.includes('Then commit.'))
})

it('a goal that only says "Nothing new yet" is held after 11 of its 256 rounds, and a hanging call is told once', async ({
  world,
  expect,
}) => {
  const host = await world.hostAlone(world.watched())
  const command = build(world, 'ends')
  const hanging = await world.job(host, [bash(command.command.replace('600', '2000'), { timeoutMs: 600_000 }), done])
  const idle = await world.goal(host, 256, [say('Nothing new yet.')])
  await until('the call', () => world.rows(hanging, 'tool/call')[0])
  for (const rounds of [8, 9, 10]) {
    await until(`round ${rounds}`, () => world.endings(idle).length === rounds)
    await expect.poll(() => statusOf(host, idle)).toMatchObject({ code: 'idle-rounds', action: 'rearm-goal' })
    passAnHour(host)
  }
  await restsAt(host, idle, 'in-circles')
  await restsAt(host, hanging, 'no-progress')
  await expect
    .poll(() => [world.told(idle).filter((event) => event === 'needs-you'), world.told(hanging)])
    .toEqual([['needs-you'], ['waiting']])
  expect(world.rounds(idle)).toHaveLength(11)
  command.end()
  await endedAs(world, hanging, 'completed')
  expect([world.notices(hanging), world.told(hanging)]).toEqual([[], ['waiting']])
})

it('an answer or its reasoning that repeats a sentence is ended, continued once, and then given up', async ({
  world,
  expect,
}) => {
  const host = await world.hostAlone(world.watched())
  const sentences = times(2000, (n) => `${['Wait', 'Hmm'][n % 2]}, let me check the file again (try ${n}). `)
  const [answer, reasoning] = ['content', 'reasoning_content'].map((field) => streaming(sentences, field, 'length'))
  world.scriptTask('Help.', inOrder(answer, say('Helped.')))
  const [once, always] = [await world.job(host, [reasoning, done]), await world.job(host, [answer])]
  const parent = await world.job(host, [delegate('Help', 'Help.', false), done])
  await restsAt(host, always, 'keeps-repeating')
  await endedAs(world, once, 'error', 'completed')
  await endedAs(world, parent, 'completed')
  expect(JSON.stringify(world.rows(parent, 'tool/result'))).toContain('Helped.')
  for (const id of [once, always])
    expect(world.noticeTexts(id)).toEqual([expect.stringContaining('repeated the same sentences')])
  expect(JSON.stringify(world.rows(always))).not.toContain('(try 120)')
  await expect.poll(() => [world.told(once), world.told(always)]).toEqual([['finished'], ['needs-you']])
})

it('a rescued turn stops at its cap of 5M tokens', async ({ world, expect }) => {
  const host = await world.hostAlone(world.watched({ maxTokensPerPrompt: '5M' }))
  const step = (n) =>
    callTool(
      'bash',
      { command: `echo ${n}`, description: 'A step' },
      { prompt_tokens: 1_000_000, completion_tokens: 0 },
    )
  const id = await world.job(host, [fail(503, 'Down'), ...times(30, step), done])
  await restsAt(host, id, 'token-budget')
  expect([world.model.turns(id).length, world.endings(id)]).toEqual([6, ['error', 'blocked']])
  await expect.poll(() => world.told(id)).toEqual(['needs-you'])
})

it('an announced step is taken, in English and in Chinese, and an offer is left alone', async ({ world }) => {
  const host = await world.hostAlone(world.watched({ nudge: { announcedStep: true } }))
  const after = (words) => world.job(host, [bash('true'), say(words), bash('echo note'), done])
  const announcing = [
    await after('That leaves the release note. I am writing it now.'),
    await after('还剩发布说明。我现在就写。'),
  ]
  const offering = await after("That leaves the release note. I'll write it if you want.")
  for (const id of announcing) await endedAs(world, id, 'completed', 'completed')
  await restsAt(host, offering, 'completed')
  expect([...announcing, offering].map((id) => world.rows(id, 'tool/call').length)).toEqual([2, 2, 1])
})

it('five healthy jobs that look alike run to their end, with no message to the model, and no alarm to the owner', async ({
  world,
}) => {
  const host = await world.hostAlone(world.watched({ nudge: { announcedStep: true } }))
  const rows = times(1500, (n) => `| ${n % 3} | The check has passed. |\n`)
  const log = times(1500, (n) => `2026-05-01 10:00:${n % 60} INFO The worker has finished its batch.\n`)
  const chapter = (n) =>
    say(`Chapter ${n}. ${times(40, (word) => `word${'abcdefghijklmnopqrstuvwxyz'[(n * word) % 26]}`).join(' ')}.`)
  const jobs = [
    await world.job(host, [...times(50, () => bash('echo x >> count; wc -l < count')), done]),
    await world.job(host, [...times(30, (n) => [bash(`echo ${n} > code`), failingTest]).flat(), done]),
    await world.job(host, [streaming([...rows, '\n', ...log])]),
  ]
  const book = await world.goal(host, 30, [
    ...times(15, (n) => chapter(n + 1)),
    (response) => world.completion(book)(response),
    done,
  ])
  for (const id of jobs) await endedAs(world, id, 'completed')
  await until('the last round', () => world.endings(book).length === 16)

  // The host's clock moves on by a minute for each check.
  const polling = await world.job(
    host,
    inOrder(
      ...times(30, () => (response) => (process.kill(host.pid, 'SIGWINCH'), bash('echo pending')(response))),
      done,
    ),
  )
  await endedAs(world, polling, 'completed')
  for (const id of [...jobs, book, polling]) await restsAt(host, id, 'completed')
  await until('the end of the long job', () => world.told(polling)[0])
  expect([...jobs, book, polling].flatMap(world.notices)).toEqual([])
  expect([...jobs, book, polling].map(world.told)).toEqual([[], [], [], ['finished'], ['finished']])
})
