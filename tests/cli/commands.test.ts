import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import stringWidth from 'string-width'
import { describe, expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { fileNameOf } from '../../src/own-state/notes.ts'
import { CardFile } from '../../src/own-state/card-file.ts'
import { FIXTURES } from '../log/support.ts'
import { HOUR, OUTAGE, session, testHomes, titled } from './homes.ts'
import { runCli, SYSTEM_NODE } from './run.ts'

const { cli, folder, homeWith } = await testHomes()
const ODD_FAILURE = { message: 'the hamsters are resting', code: 'UNKNOWN' }
const PATCH = 'profiles/web/cordis.patch.yml'

describe('scan', () => {
  test('lists what needs attention first, newest first, in aligned columns', () => {
    const home = homeWith(
      session('done').complete(),
      session('failed', { cwd: 'C:\\work\\我的项目' }).fail(OUTAGE),
      session('killed-earlier', { time: Date.now() - 50 * HOUR }).call(),
      session('killed').call(),
    )
    home.write('sessions/--p--/broken/session.jsonl', 'not a log\n')
    const { status, stdout, stderr } = home.run('scan')
    expect([status, stderr]).toEqual([0, ''])
    const rows = stdout.trimEnd().split('\n')
    expect(rows.map((row) => row.split(/ {2,}/)[2]).slice(1)).toEqual([
      'killed',
      'killed-earlier',
      'failed',
      'broken',
      'done',
    ])
    expect(rows[2]).toMatch(/^interrupted +2d .*not resumed: the work has been due for longer than scanWindowMs$/)
    expect(rows[3]).toContain(' 我的项目 ')
    expect(rows[4]).toMatch(/^unreadable .*the first line is not a session header/)
    expect(new Set(rows.map((row) => stringWidth(row.slice(0, row.lastIndexOf('  '))))).size).toBe(1)
  })

  test('with --since, goes by the events, and reads no file that is older', () => {
    const home = homeWith(session('new').call(), session('opened-today', { time: Date.now() - 3 * HOUR }).call())
    home.write('sessions/--p--/broken/session.jsonl', 'not a log\n')
    const longAgo = new Date(Date.now() - 3 * HOUR)
    utimesSync(home.write('sessions/--p--/old/session.jsonl', 'not a log\n'), longAgo, longAgo)
    const idsSince = (since) =>
      home
        .run('scan', '--json', '--since', since)
        .json()
        .map(({ id }) => id)
    expect(idsSince('1.5 hours')).toEqual(['new', 'broken'])
    expect(idsSince('2 days')).toEqual(['new', 'opened-today', 'broken', 'old'])
    const none = homeWith(session('a')).run('scan', '--since', '1s')
    expect(none).toMatchObject({ status: 0, stdout: '', stderr: expect.stringContaining('was active in that time') })
  })

  describe('with long titles', () => {
    const TITLE = '把整个项目迁移到新的数据库，然后修好所有失败的测试 👨‍👩‍👧 and then write it all up'
    const ids = ['7c1e0a52', 'd402aaaa', 'd402aaaa'].map(
      (start, at) => `session-${start}-${at}000-4000-8000-000000000000`,
    )
    const logs = () => [
      titled(session(ids[0], { cwd: '/我的很长很长很长的项目名字' }), TITLE).fail(OUTAGE),
      titled(session('session-0b7d9f31-1000'), 'Short').complete(),
    ]

    test('cuts nothing in a pipe', () => {
      const home = homeWith(...logs())
      const [{ title }] = home.run('scan', '--json').json()
      expect(title).toMatch(/^把整个项目.*write it all up$/)
      expect(home.run('scan').stdout).toContain(`${ids[0]}  我的很长很长很长的项目名字  ${title}  the provider failed`)
    })

    test.each([40, 61, 80, 120, 200])('fits a terminal of %i places, with whole reasons and usable ids', (width) => {
      const home = homeWith(...logs())
      const { stdout } = home.runOnScreen(width, 'scan')
      expect(Math.max(...stdout.split('\n').map((line) => stringWidth(line)))).toBeLessThanOrEqual(width)
      expect(stdout.replace(/\s+/g, ' ')).toContain('the provider failed (SERVER 503: Service Unavailable)')
      const [, shown] = /^network-stopped +\S+ +(\S+) .*把整个/m.exec(stdout)
      expect(home.run('explain', shown, '--json').json().id).toBe(ids[0])
    })

    test('keeps an id whole if a session that is not listed starts the same way', () => {
      const home = homeWith(...logs(), session(ids[1]).call(), session(ids[2], { time: Date.now() - 9 * HOUR }))
      expect(home.runOnScreen(100, 'scan', '--since', '1h').stdout).toContain(` ${ids[1]} `)
      expect(home.runOnScreen(100, 'scan', join(home.path, 'sessions', '--p--', ids[1])).stdout).toContain(ids[1])
    })
  })

  test('gives each log once, however the paths overlap', () => {
    const rows = homeWith()
      .run('scan', '--json', join(FIXTURES, 'v3'), join(FIXTURES, 'v3', 'v3-outage'))
      .json()
    expect(rows.filter(({ id }) => id === 'v3-outage')).toEqual([
      expect.objectContaining({
        path: join(FIXTURES, 'v3', 'v3-outage', 'session.v3.jsonl'),
        state: 'network-stopped',
        code: 'transient',
        reason: expect.stringContaining('503'),
      }),
    ])
  })

  test('says that a store is empty, or has moved to SQLite', () => {
    const home = homeWith()
    const empty = { status: 0, stdout: '[]\n', stderr: expect.stringContaining('there are no session logs in') }
    expect(home.run('scan', '--json')).toMatchObject(empty)
    home.write('sessions/.segments/sessions.sqlite', '')
    expect(home.run('scan').stderr).toContain('has moved to SQLite')
    const file = home.write('sessions/--p--/old/session.jsonl', session('old').plain())
    expect(home.run('explain', file).stderr).toContain('may be stale')
  })

  test('calls an open turn running while a live host has its session, and only then', () => {
    const home = homeWith(session('busy').call(), session('asks').call('ask_user_question'), session('killed').call())
    home.claim('busy')
    home.claim('asks')
    expect(home.run('scan', '--json').json()).toMatchObject([
      { id: 'killed', state: 'interrupted' },
      { id: 'asks', state: 'pending-input', code: 'question', remarks: [] },
      { id: 'busy', state: 'running', code: 'running', remarks: [] },
    ])
    expect(home.run('explain', 'busy').stdout).toMatch(
      /\nState +running\nReason +a turn is running\nPlan +do nothing\n/,
    )
  })

  test('knows an archived session, as do explain and report', () => {
    const home = homeWith(session('cut').call(), session('asks').call('ask_user_question'), session('kept').call())
    home.write('storages/workspace.json', JSON.stringify({ global: { archivedSessionIds: ['cut', 'asks'] } }))
    const byId = (rows, field) => Object.fromEntries(rows.map((row) => [row.id, row[field]]))
    const archived = ['not resumed: the session is archived']
    expect(byId(home.run('scan', '--json').json(), 'remarks')).toEqual({ cut: archived, asks: archived, kept: [] })
    expect(home.run('explain', 'asks').stdout).toContain('do nothing: the session is archived')
    const standings = () => byId(home.run('report', '--json').json().jobs, 'standing')
    expect(standings()).toEqual({ cut: 'left-alone', asks: 'left-alone', kept: 'waiting' })
    home.write('storages/workspace.json', '{ "global": ')
    expect(standings()).toEqual({ cut: 'waiting', asks: 'needs-you', kept: 'waiting' })
  })

  test('says when the end of a log is left out', () => {
    const home = homeWith()
    const text = session('sample').complete().plain()
    const paths = [
      home.write('whole.jsonl', text),
      home.write('no-line-end.jsonl', text.trim()),
      home.write('bad-last-row.jsonl', `${text.trim()},\n`),
      join(FIXTURES, 'v4', 'v4-completed'),
      join(FIXTURES, 'v4', 'v4-torn'),
    ]
    const said = paths.map((path) => home.run('scan', path).stdout.includes("the log's end is incomplete"))
    expect(said).toEqual([false, true, true, false, true])
  })

  test('ends quietly when its reader closes the pipe', async () => {
    const child = spawn(SYSTEM_NODE, [cli, 'scan', FIXTURES], { env: { ...process.env, DSH_HOME: folder } })
    child.stdout.destroy()
    const stderr = child.stderr.toArray()
    expect([(await once(child, 'close'))[0], await stderr]).toEqual([0, []])
  })
})

describe('explain', () => {
  test('shows the turns, the failure, the guards and the plan', () => {
    const home = homeWith(session('session-1234').toolStep().fail(OUTAGE).resume().fail(OUTAGE).resume().fail(OUTAGE))
    const { stdout } = home.run('explain', '12')
    expect(stdout).toMatch(/^State +settled$/m)
    expect(stdout).toMatch(/^Plan .*probing the provider/m)
    expect(stdout).toMatch(/^ {2}1 .* \+08:00 +a person +2 steps, 1 tool call +failed: SERVER 503/m)
    expect(stdout).toMatch(/^ {2}3 .* a continue +no output/m)
    expect(stdout).toMatch(/^ {2}Class +transient$/m)
    expect(stdout).toMatch(/^ {2}attempts +2 of 2 .*\(tripped\)$/m)
    expect(home.run('explain', 'session-1', '--json').json()).toMatchObject({
      id: 'session-1234',
      state: 'settled',
      failure: { class: 'transient' },
      plan: { action: 'probe' },
      guards: expect.arrayContaining([{ guard: 'attempts', count: 2, limit: 2, applies: true }]),
    })
  })

  test("keeps the last six turns, and none of a fork's inherited ones", () => {
    const long = session('long')
    for (let turn = 1; turn < 9; turn++) long.complete().prompt()
    const fork = session('fork', { format: 4, header: { isSeeded: true } }).complete()
    const home = homeWith(long, fork.add('session/end-seed', { inherited: true }).prompt())
    const turnsOf = (id) =>
      home
        .run('explain', id, '--json')
        .json()
        .turns.map(({ turn }) => turn)
    expect([turnsOf('long'), turnsOf('fork')]).toEqual([[4, 5, 6, 7, 8, 9], [2]])
  })

  test('holds no conversation text, key or folder name', () => {
    const asked = session('asked', { cwd: '/PRIVATE' }).call('ask_user_question').queue()
    const refused = session('refused').fail({ message: 'Incorrect API key: sk-PRIVATE0123456789', status: 401 })
    const home = homeWith()
    for (const log of [asked, refused]) {
      const text = log.plain().replace(/("text":"|\\"command\\":\\")/g, '$1PRIVATE')
      const file = home.write('PRIVATE/bug.jsonl', text)
      const printed = home.run('explain', file).stdout + home.run('explain', file, '--json').stdout
      expect(printed).toContain(log.id)
      expect(printed).not.toContain('PRIVATE')
    }
  })

  test("holds no title, question, plan or approval's command, from the log or from own state", () => {
    const calling = (id, name, args) =>
      titled(session(id), 'PRIVATE title').add('tool/call', { callId: 'c', name, arguments: JSON.stringify(args) })
    const home = homeWith(
      calling('question', 'ask_user_question', { questions: [{ id: 'q', question: 'PRIVATE?' }] }),
      calling('plan-review', 'exit_plan_mode', { plan: 'PRIVATE plan' }),
      calling('approval', 'bash', { command: 'rm PRIVATE' }).add('approval/asked', {
        id: 'a',
        toolName: 'bash',
        callId: 'c',
      }),
      titled(session('noted'), 'PRIVATE title').end({ kind: 'aborted', reason: { kind: 'disposed' } }),
      titled(session('transient'), 'PRIVATE title').fail(OUTAGE),
    )
    const wait = { kind: 'approval', id: 'a', subject: 'bash', args: '{"command":"rm PRIVATE"}' }
    home.notes.update('noted', { title: 'PRIVATE title', exit: { turn: 1, wait } })
    const rows = home.run('scan', '--json').json()
    expect(rows.map(({ title }) => title)).toEqual(Array(5).fill('PRIVATE title'))
    for (const { id } of rows) {
      const json = home.run('explain', id, '--json')
      expect(json.json().code).toBe(id === 'noted' ? 'approval' : id)
      expect(json.stdout + home.run('explain', id).stdout).not.toContain('PRIVATE')
    }
  })

  test('takes a whole id over a longer one, and explains an unreadable log', () => {
    const home = homeWith(session('a').complete(), session('ab').call())
    expect(home.run('explain', 'a', '--json').json().state).toBe('completed')
    expect(home.run('explain', join(FIXTURES, 'v0', 'v0-corrupt')).stdout).toMatch(/unreadable\n.*is damaged/)
  })

  test('knows recorded exits and cancels, and changes no file', () => {
    const shutDown = session('shut-down').end({ kind: 'aborted', reason: { kind: 'disposed' } })
    const home = homeWith(shutDown, session('cancelled').call(), session('damaged').call())
    const notes = home.notes
    notes.update('shut-down', { exit: { at: Date.now(), turn: 1 } })
    notes.update('cancelled', { cancelledTurn: 1 })
    home.write(`dsh-autoresume/sessions/${fileNameOf('damaged')}.json`, '{')
    const before = home.files()
    expect(home.run('explain', 'shut', '--json').json()).toMatchObject({
      state: 'interrupted',
      plan: { action: 'continue' },
    })
    expect(home.run('explain', 'cancelled', '--json').json()).toMatchObject({ state: 'settled', code: 'cancelled' })
    expect(home.run('scan').stderr).toContain('is damaged, and is ignored')
    expect(home.files()).toEqual(before)
  })

  test('gives the same for a log saved again with CRLF and a byte-order mark', () => {
    const home = homeWith()
    const original = join(FIXTURES, 'v0', 'v0-outage', 'session.jsonl')
    const copy = home.write('copy.jsonl', `\uFEFF${readFileSync(original, 'utf8').replaceAll('\n', '\r\n')}`)
    expect(home.run('explain', copy, '--json').json()).toEqual(home.run('explain', original, '--json').json())
  })
})

describe('config', () => {
  const rules = (kind) => `- id: dsh-autoresume\n  config:\n    failureRules: [{ match: HAMSTERS, class: ${kind} }]\n`
  const failureIn = (home, ...args) => home.run('explain', 'odd', '--json', ...args).json().failure

  test("comes from the profile's patch, then from the home's", () => {
    const home = homeWith(session('odd').fail(ODD_FAILURE))
    expect(failureIn(home).class).toBe('permanent')
    home.write(PATCH, `- id: other\n  config:\n    root: !!js dshHomePath('x')\n${rules('transient')}`)
    home.write('profiles/desktop/cordis.patch.yml', rules('balance'))
    expect(failureIn(home)).toMatchObject({ class: 'transient', rule: 'failureRules: "HAMSTERS"' })
    expect(home.run('scan').stderr).toBe('')
    expect(failureIn(home, '--profile', 'desktop').class).toBe('balance')
    home.write('cordis.patch.yml', rules('rate-limit'))
    expect(failureIn(home).class).toBe('rate-limit')
  })

  test.each([
    ['- id: dsh-autoresume\n  config: { maxResumeAttempts: many }', /maxResumeAttempts on line 2 is ignored/],
    ['- id: dsh-autoresume\n  config:\n    targetSessionId: !!js process.env.X', /targetSessionId.*only DSH can/],
    [
      '- apiKey: "sk-secret\n- [',
      /cordis.patch.yml: it is not valid YAML at line 2, so DSH will not start. Close the quote [a-z ]+\n$/,
    ],
  ])('names what it cannot use in %j, and goes on', (patch, message) => {
    const home = homeWith(session('killed').call())
    home.write(PATCH, patch)
    const { status, stdout, stderr } = home.run('explain', 'killed')
    expect([status, stderr]).toEqual([0, expect.stringMatching(message)])
    expect(stdout).toContain('continuing now')
  })

  test('is read from a patch that starts with a byte-order mark', () => {
    const home = homeWith(session('odd').fail(ODD_FAILURE))
    home.write(PATCH, `\uFEFF${rules('transient')}`)
    expect(failureIn(home).class).toBe('transient')
  })

  test('is skipped where the host skips it, with a warning', () => {
    const home = homeWith(session('odd').fail(ODD_FAILURE))
    home.write(PATCH, `${rules('transient')}  name: other\n`)
    expect(failureIn(home).class).toBe('permanent')
    expect(home.run('scan').stderr).toContain(
      'on line 1 has a name that is not dsh-autoresume, so DSH skips the whole row',
    )
  })

  test("lies under the profile's settings card", () => {
    const home = homeWith(session('killed').call())
    const explained = () => home.run('explain', 'killed').stdout
    home.write(PATCH, '- { id: dsh-autoresume, config: { enabled: false } }')
    expect(explained()).toContain('the plugin is disabled')
    new CardFile(join(home.path, 'dsh-autoresume'), 'web').save({ enabled: true, maxTokensPerPrompt: '500k' })
    expect(explained()).not.toContain('the plugin is disabled')
    expect(explained()).toContain('0 of 500000')
  })

  test('says when the plugin is disabled', () => {
    const home = homeWith(session('killed').call())
    home.write(PATCH, '- { id: dsh-autoresume, disabled: true }')
    expect(home.run('explain', 'killed').stdout).toContain('the plugin is disabled')
  })
})

test('control characters in a log never reach the terminal', () => {
  const nasty = 'x\u001b[2J\u009b\r\u007f\u202e\u2028'
  const home = homeWith(
    titled(session(nasty, { cwd: `/${nasty}` }), `\u001b]0;${nasty}\u0007`).fail({ message: nasty, code: nasty }),
    session('xy'),
  )
  const runs = [
    ['scan'],
    ['scan', '--json'],
    ['explain', 'x%'],
    ['explain', 'x%', '--json'],
    ['explain', nasty],
    ['report'],
    ['report', '--json'],
  ]
  const onScreen = ['scan', 'report'].map((name) => home.runOnScreen(100, name))
  for (const { stdout, stderr } of [...runs.map((args) => home.run(...args)), ...onScreen]) {
    expect((stdout + stderr).replaceAll('\n', '')).toMatch(/^[ -~…\u202f]+$/)
  }
  expect(home.run('scan', '--json').json()[1].id).toBe(nasty)
})

test.each([
  [['--version'], 0, manifest.version],
  [['--help'], 0, 'explain [options] <ID|FILE>'],
  [[], 2, 'Usage:'],
  [['scna'], 2, 'Did you mean scan?'],
  [['scan', '--jsno'], 2, "unknown option '--jsno'"],
  [['scan', '--since', '12'], 2, 'Give a length of time with its unit'],
  [['report', '--since', 'yesterday'], 2, "'yesterday' is invalid"],
  [['explain'], 2, 'missing required argument'],
  [['scan', 'nowhere'], 1, 'nowhere does not exist'],
  [['explain', 'nowhere.jsonl'], 1, 'nowhere.jsonl does not exist'],
  [['explain', 'zz'], 1, 'has an id that starts with "zz"'],
  [['explain', 'tw'], 1, '"tw" is ambiguous. It starts the ids of 2 sessions: twin-1, twin-2'],
  [['explain', FIXTURES], 1, 'holds 39 sessions'],
  [['scan', '--profile', 'wbe'], 1, 'there is no profile "wbe"'],
])('%j exits with %i', (args, status, text) => {
  const [said, silent] = status === 0 ? ['stdout', 'stderr'] : ['stderr', 'stdout']
  const result = homeWith(session('twin-1'), session('twin-2')).run(...args)
  expect(result).toMatchObject({ status, [said]: expect.stringContaining(text), [silent]: '' })
})

test('names a home that has no store', () => {
  const expected = { status: 1, stderr: expect.stringMatching(/no session store at .*Set DSH_HOME/) }
  expect(runCli(cli, join(folder, 'no-home'), ['scan'])).toMatchObject(expected)
})
