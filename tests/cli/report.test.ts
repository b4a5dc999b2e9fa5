import { cpSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import stringWidth from 'string-width'
import { describe, expect, test } from 'vitest'
import { FIXTURES } from '../log/support.ts'
import { HOUR, MINUTE, OUTAGE, session, testHomes, titled } from './homes.ts'

const { homeWith } = await testHomes()
const BAD_KEY = { message: 'The API key is not valid', code: 'AUTH', status: 401 }
const STOP = { kind: 'aborted', reason: { kind: 'user' } }
const NONE = { continues: 0, compactions: 0, moves: 0 }

const lastNight = (id, options = {}) => session(id, { time: Date.now() - 10 * HOUR, ...options })
const after = (minutes, log) => Object.assign(log, { time: log.time + minutes * MINUTE })
const finish = (log, tokens = 0) => log.answer([], { usage: { inputTokens: tokens } }).end({ kind: 'completed' })
const command = (log, args) => log.add('command/run', { name: 'autoresume', args })
const reportOf = (home, ...args) => home.run('report', '--json', ...args).json()

/** The writer puts a few ms between rows, so the times that a test has set are whole minutes only when rounded. */
const inMinutes = (job) => ({ ...job, minutes: Math.round(job.stoodStillMs / MINUTE) })
const jobsOf = (home, ...args) =>
  Object.fromEntries(reportOf(home, ...args).jobs.map((job) => [job.id, inMinutes(job)]))
const jobOf = (log) => jobsOf(homeWith(log))[log.id]

describe.each([0, 3, 4])('in format %i', (format) => {
  test('failed retries are inside one stop, and the rescues of every prompt add up', () => {
    const log = lastNight('job', { format }).toolStep().fail(OUTAGE)
    after(5, log).resume().stream().fail(OUTAGE)
    finish(after(30, after(15, log).resume().toolStep()), 700)
    finish(after(60, log).prompt(), 9000)
    after(60, log).prompt().call().end({ kind: 'interrupted' })
    finish(after(7, log).resume(), 40)
    finish(log.prompt(), 9000)
    expect(jobOf(log)).toMatchObject({
      standing: 'finished',
      stops: 2,
      stopKinds: { transient: 1, restart: 1 },
      rescues: { ...NONE, continues: 3 },
      minutes: 27,
      tokens: 740,
    })
  })

  test('every fixture has its standing and its stop', () => {
    const home = homeWith()
    cpSync(join(FIXTURES, `v${format}`), join(home.path, 'sessions', '--p--'), { recursive: true })
    const { jobs, unreadable } = reportOf(home, '--since', '100 years')
    const kinds = jobs.map(({ id, stopKinds }) => [id.slice(3), Object.keys(stopKinds).join()])
    expect(Object.fromEntries(kinds)).toEqual({
      ...{ completed: '', answered: '', stopped: '', question: 'question', 'bad-key': 'credential' },
      ...{ 'kill-stream': 'restart', 'kill-tool': 'restart', repaired: 'restart', queued: 'restart', torn: 'restart' },
      ...{ outage: 'transient', 'outage-lasts': 'transient' },
    })
    const standingOf = (name) => jobs.find(({ id }) => id === `v${format}-${name}`).standing
    expect(['question', 'answered', 'stopped'].map(standingOf)).toEqual(['needs-you', 'finished', 'left-alone'])
    expect(unreadable).toMatchObject([{ id: `v${format}-corrupt`, reason: expect.stringContaining('damaged') }])
  })
})

describe('a standstill', () => {
  test('lasts until now, and a failure of another kind is another stop', () => {
    const log = lastNight('job').fail(OUTAGE)
    const stoppedAt = log.time
    const { jobs, to } = reportOf(homeWith(after(5, log).resume().fail(BAD_KEY)))
    expect(jobs).toMatchObject([{ stopKinds: { transient: 1, credential: 1 }, stoodStillMs: to - stoppedAt }])
  })

  test("ends at a person's Stop or Cancel, and does not begin at one", () => {
    const home = homeWith(
      finish(after(60, lastNight('stopped').end(STOP)).prompt()),
      after(4, lastNight('retry-stopped').fail(OUTAGE)).resume().end(STOP),
      command(after(9, lastNight('cancelled').fail(OUTAGE)), 'cancel'),
      lastNight('unlogged'),
    )
    home.notes.update('unlogged', { aborted: { turn: 1, by: 'user' } })
    expect(jobsOf(home)).toMatchObject({
      stopped: { stops: 0, minutes: 0 },
      'retry-stopped': { standing: 'left-alone', stops: 1, minutes: 4 },
      cancelled: { standing: 'left-alone', stops: 1, minutes: 9 },
      unlogged: { standing: 'left-alone', stops: 0 },
    })
  })

  test('for a question lasts through a restart, and a prompt reply makes none', () => {
    const asks = (id) => lastNight(id).call('ask_user_question')
    const home = homeWith(
      finish(after(40, asks('slow')).result()),
      finish(asks('prompt').result()),
      finish(after(25, asks('restarted').end({ kind: 'interrupted' })).prompt()),
    )
    expect(jobsOf(home)).toMatchObject({
      slow: { stops: 1, stopKinds: { question: 1 }, minutes: 40 },
      prompt: { stops: 0 },
      restarted: { stops: 1, stopKinds: { question: 1 }, minutes: 25, rescues: NONE },
    })
  })

  test('follows a completed turn only if the job had to be continued', () => {
    const leavesTodo = (id) => finish(lastNight(id).add('todo/write', { todos: [{ status: 'pending' }] }))
    const home = homeWith(leavesTodo('left'), finish(after(3, leavesTodo('nudged')).resume()))
    expect(jobsOf(home)).toMatchObject({
      left: { standing: 'finished', outcome: 'Finished. 1 todo is still open.', stops: 0 },
      nudged: { standing: 'needs-you', stops: 1, stopKinds: { 'open-todos': 1 }, minutes: 3 },
    })
  })
})

test("a person's Continue is no rescue, and its tokens are not ours", () => {
  const log = command(after(20, lastNight('job').fail(BAD_KEY)), 'now').resume()
  expect(jobOf(finish(log, 500))).toMatchObject({ stops: 1, minutes: 20, rescues: NONE, tokens: 0 })
})

test('a move to a fallback counts, and the way back does not', () => {
  const log = lastNight('job')
  for (const move of ['p/own to q/a:free', 'q/a:free to q/b', 'q/b to p/own']) {
    const content = [{ type: 'text', text: `This session has moved from ${move}: it failed.` }]
    const source = { kind: 'plugin', plugin: 'dsh-autoresume' }
    log
      .fail(OUTAGE)
      .resume()
      .add('user/message', { id: `autoresume-${log.turn}-note`, source, content })
  }
  expect(jobOf(finish(log)).rescues).toEqual({ ...NONE, continues: 3, moves: 2 })
})

test('subagents are no jobs, and their tokens count from the first continue', () => {
  const below = (id, parentSession, time, tokens) =>
    finish(session(id, { time, header: { origin: 'subagent', parentSession } }), tokens)
  const parent = lastNight('parent')
  const early = below('early', 'parent', parent.time, 9000)
  after(10, parent).fail(OUTAGE).resume().call('subagent')
  const home = homeWith(
    parent,
    early,
    below('child', 'parent', parent.time, 300),
    below('deep', 'child', Date.now() - HOUR, 20),
  )
  expect(reportOf(home).jobs).toMatchObject([{ id: 'parent', tokens: 320 }])
  const old = new Date(parent.time + MINUTE)
  for (const id of ['parent', 'child']) utimesSync(join(home.path, 'sessions', '--p--', id, 'session.jsonl'), old, old)
  expect(reportOf(home, '--since', '2h').jobs).toMatchObject([{ id: 'parent', tokens: 20, rescues: NONE }])
})

test("a fork has none of its parent's figures", () => {
  const fork = (id) =>
    finish(
      lastNight(id, { format: 4, header: { isSeeded: true } })
        .fail(OUTAGE)
        .resume(),
      500,
    ).add('session/end-seed', { inherited: true })
  const { jobs } = reportOf(homeWith(finish(fork('used').prompt()), fork('unused')))
  expect(jobs).toMatchObject([{ id: 'used', stops: 0, rescues: NONE, tokens: 0 }])
})

test('only what lies within --since counts, and that is 24 hours by default', () => {
  const log = finish(
    session('job', { time: Date.now() - 30 * HOUR })
      .fail(OUTAGE)
      .resume(),
    9000,
  )
  after(8 * 60, log.prompt().fail(OUTAGE)).resume()
  const wentOnAt = log.time - 5
  const home = homeWith(finish(log, 60), session('old', { time: Date.now() - 25 * HOUR }).fail(OUTAGE))
  const { jobs, from, to } = reportOf(home)
  expect(to - from).toBe(24 * HOUR)
  expect(jobs).toMatchObject([{ stops: 1, rescues: { continues: 1 }, stoodStillMs: wentOnAt - from, tokens: 60 }])
  expect(reportOf(home, '--since', '2 days').totals).toMatchObject({ jobs: 2, rescued: 1, stops: 3, tokens: 9060 })
  expect(home.run('report', '--since', '1h').stdout).toMatch(/^No jobs since .*\.\n$/)
})

test('an open turn is running only while a live host claims it', () => {
  const home = homeWith(after(6, lastNight('job').fail(OUTAGE)).resume().stream())
  expect(jobsOf(home).job).toMatchObject({
    stopKinds: { transient: 1, restart: 1 },
    next: 'Start DSH, and the work goes on.',
  })
  home.claim('job')
  expect(jobsOf(home).job).toMatchObject({ standing: 'running', stops: 1, minutes: 6 })
})

test.each([
  ['disabled: true', 'The plugin is disabled'],
  ['config: { dryRun: true }', 'dryRun is on'],
])('with %s, it promises no continue', (setting, words) => {
  const home = homeWith(session('job').call())
  home.write('profiles/web/cordis.patch.yml', `- { id: dsh-autoresume, ${setting} }`)
  expect(jobsOf(home).job).toMatchObject({ standing: 'left-alone', next: expect.stringContaining(words) })
})

test('the text puts what needs a person first, uses no state names, fits the screen and changes no file', () => {
  const home = homeWith(
    finish(after(75, titled(lastNight('rescued', { cwd: '/shop' }), 'Fix the cart').fail(OUTAGE)).resume(), 12345),
    titled(lastNight('asked'), '迁移数据库'.repeat(12)).call('ask_user_question'),
    lastNight('down').fail(OUTAGE).resume().fail(OUTAGE).resume().fail(OUTAGE),
    lastNight('stopped').end(STOP),
  )
  home.write('sessions/--p--/broken/session.jsonl', 'not a log\n')
  const before = home.files()
  const { status, stdout, stderr } = home.run('report')
  expect([status, stderr, home.files()]).toEqual([0, '', before])
  expect(stdout.match(/^\S.*/gm).slice(1)).toEqual([
    'Needs you',
    'Waiting',
    'Finished',
    'Left alone',
    'Cannot be read',
    'In all',
  ])
  expect(stdout).toContain('A question is waiting for you. Answer it in the session.')
  expect(stdout).toContain('Start DSH, and the work goes on.')
  expect(stdout).toContain('(topped) [work-folder]: Stopped\n')
  expect(stdout.slice(stdout.indexOf('  Fix the cart')).split('\n', 6)).toEqual([
    '  Fix the cart [shop]',
    '    Finished.',
    expect.stringMatching(/^ {4}> \w/),
    '    Ran for 1 h 15 min, and used 12,345 tokens.',
    '    1 stop: 1 provider failure. Stood still for 1 h 15 min. Continued once. Tokens since the first continue: 12,345.',
    '    rescued',
  ])
  expect(stdout).toMatch(/^ {2}broken\n {4}the log cannot be read/m)
  expect(stdout).toMatch(/Rescued 2 of 4 jobs\. 3 stops: 1 question, 2 provider failures\./)
  expect(stdout).not.toMatch(/settled|network-stopped|pending-input|interrupted|needs-you/)
  const lines = home.runOnScreen(50, 'report').stdout.split('\n')
  expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(50)
})

test("it gives the latest job's time, tokens and first lines, as text with no key in it", () => {
  const log = after(60, finish(lastNight('job'), 9000)).prompt()
  const words = `All \u001b[31mgreen.\n\nThe key is sk-${'a1B2'.repeat(8)}\nThree.\nFour.`
  after(20, log).add('assistant/message', {
    message: { content: [{ type: 'text', text: words }] },
    usage: { inputTokens: 70 },
  })
  const home = homeWith(log.end({ kind: 'completed' }))
  const { latest } = jobsOf(home).job
  expect(Math.round(latest.durationMs / MINUTE)).toBe(20)
  expect(latest).toMatchObject({ tokens: 70, answer: 'All green.\nThe key is ***\nThree.' })
  expect(home.run('report').stdout).toContain(
    '    > All green.\n    > The key is ***\n    > Three.\n    Ran for 20 min',
  )
})
