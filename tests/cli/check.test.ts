import { execFileSync } from 'node:child_process'
import { accessSync, lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { check } from '../../src/cli/check/check.ts'
import { shellWord } from '../../src/cli/check/commands.ts'
import { verdictOnRoom } from '../../src/cli/check/storage.ts'
import { CardFile } from '../../src/own-state/card-file.ts'
import { NotifierHealth } from '../../src/own-state/notifier-health.ts'
import { joinProcesses } from '../../src/own-state/presence/index.ts'
import { nameOfProcess } from '../../src/own-state/processes.ts'
import { ProfileRecords } from '../../src/own-state/profiles.ts'
import { recordsOnDisk } from '../../src/own-state/records.ts'
import { HOME_PATCH, homeOf, PATCH, profileWith, row, SETTINGS, TEMPLATE, writeFiles } from '../setup/homes.ts'
import { hostOfVersion } from './later-hosts.ts'
import { runCli, testCli } from './run.ts'

// Root may write anywhere, so a refusal has to be played.
vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>()
  return { ...fs, accessSync: vi.fn(fs.accessSync) }
})

const cli = await testCli()
const GUARD = 'dsh-autoresume-review-guard'
const NOTIFIER = { url: 'https://example.com/SECRET', format: 'ntfy', secret: 'SECRET' }
const OVERNIGHT = row(JSON.stringify({ fallback: { models: ['gateway/large'] }, notify: { to: [NOTIFIER] } }))
const TOPICS = 'files plugin profiles config resuming guard state disk neighbours boot notifier fallback'.split(' ')

const recordsOf = (home) => new ProfileRecords(recordsOnDisk(join(home, 'dsh-autoresume'), expect.unreachable), 'web')

/** This process plays the host. */
const liveProcess = (home) => nameOfProcess(joinProcesses(join(home, 'dsh-autoresume')).self)

/** One string for each line of these topics, with paths that start in the home. */
function linesOf(home, ...topics) {
  const { checks } = check(home, 'web')
  expect(JSON.stringify(checks)).not.toContain('SECRET')
  return checks
    .filter((each) => topics.includes(each.check))
    .map(({ status, file, text, fix }) => [status, file, text, fix].filter(Boolean).join(' | '))
    .map((line) => line.replaceAll(join(home, '/'), ''))
}

const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern))
const failuresOf = (files) =>
  linesOf(homeOf(files), ...TOPICS.filter((topic) => topic !== 'disk')).filter((line) => line.startsWith('fail'))

describe('the command', () => {
  test('gives one line for each question, and 0 when all is well', () => {
    const home = homeOf({ [PATCH]: OVERNIGHT })
    recordsOf(home).saveBoot({ at: 1, missing: [], process: liveProcess(home) })
    const { status, stdout, stderr } = runCli(cli, home, ['check'])
    expect([status, stderr]).toEqual([0, ''])
    const lines = stdout.split('\n').filter((line) => /^(ok|warn|note|FAIL) /.test(line))
    expect(lines.map((line) => line.split(/ +/)[1])).toEqual(TOPICS)
    expect(lines.filter((line) => !/^ok|^warn +disk/.test(line))).toEqual([])
    expect(stdout).toMatch(/\nReady/)
    expect(stdout).not.toContain('SECRET')
  })

  test('gives 0 for warnings alone, and 1 with the fix for a failure', () => {
    const warned = runCli(cli, homeOf(), ['check', '--json'])
    const warnings = warned.json().checks.filter(({ status, check }) => status === 'warn' && check !== 'disk')
    expect([warned.status, warned.json().ok]).toEqual([0, true])
    expect(warnings.map(({ check }) => check)).toEqual(['boot', 'notifier', 'fallback'])

    const home = homeOf({ [PATCH]: TEMPLATE + OVERNIGHT })
    const { status, stdout } = runCli(cli, home, ['check'])
    expect(status).toBe(1)
    expect(stdout).toMatch(/\nFAIL +files .*cordis.patch.yml: .*"\[\]" on line 2.*\n +Fix: Delete that "\[\]"\n/)
    expect(stdout).toMatch(/\nnote +notifier +Not checked until the patch is mended\n/)
    expect(stdout).toMatch(/\nNot ready: 1 failure/)
  })

  test('fails on a profile that is not there, in JSON too', () => {
    const home = homeOf()
    const { status, json } = runCli(cli, home, ['check', '--json', '--profile', 'wbe'])
    const line = { check: 'plugin', status: 'fail', text: expect.stringContaining('no profile "wbe"') }
    expect([status, json()]).toEqual([
      1,
      { ok: false, ready: false, home, profile: 'wbe', checks: [{ ...line, fix: 'Give --profile one of web' }] },
    ])
  })

  test.each([{}, { 'dsh-autoresume/cards/web.json': 'damaged', [SETTINGS]: 'dryRun: true' }])(
    'changes nothing in a home with %j',
    (files) => {
      const home = homeOf({ [PATCH]: OVERNIGHT, ...files })
      const contents = () =>
        ['.', ...readdirSync(home, { recursive: true, encoding: 'utf8' })].map((name) => {
          const stats = lstatSync(join(home, name))
          return [name, stats.mtimeMs, stats.mode, stats.isFile() && readFileSync(join(home, name), 'hex')]
        })
      const before = contents()
      expect(runCli(cli, home, ['check']).stdout).toContain('can be written')
      expect(contents()).toEqual(before)
    },
  )

  test('keeps control characters in a file from the terminal', () => {
    const home = homeOf({
      ...profileWith([], 'x\u001b[2J\u202e'),
      [PATCH]: row('{ "y\\e[2J": 1, maxWaitMs: "x\\e[2J\\u202e", fallback: { models: ["a/\\e]0;b\\a"] } }'),
    })
    for (const args of [['check'], ['check', '--json']]) {
      const { stdout } = runCli(cli, home, args)
      expect(stdout).toContain('config maxWaitMs on line 2 is ignored')
      expect(stdout).toContain('u001b[2J\\u202e')
      expect(stdout).toMatch(/^[ -~…\n]+$/)
    }
  })
})

describe('"Ready"', () => {
  const OWN = 'profiles/web/node_modules/dsh-autoresume/package.json'
  const boot = (home, process) => recordsOf(home).saveBoot({ at: 1, missing: [], process })

  test.each([
    ['has never started', () => {}, /DSH is not running with this plugin/],
    ['is down', (home) => boot(home, '1.gone'), /DSH is not running with this plugin/],
    ['runs only another profile', (home) => [boot(home, '1.gone'), liveProcess(home)], /DSH is not running/],
    [
      'runs the release before an upgrade',
      (home) => [
        boot(home, liveProcess(home)),
        writeFiles(home, { [OWN]: JSON.stringify({ ...manifest, version: '9.0.0' }) }),
      ],
      new RegExp(`still runs version ${manifest.version} of the plugin, not 9.0.0\n +Fix: .*/restart`),
    ],
    [
      'runs a release that did not record its process',
      (home) => [
        liveProcess(home),
        writeFiles(home, { 'dsh-autoresume/boots/web.json': '{"version":1,"at":1,"missing":[]}' }),
      ],
      /still runs an earlier version of the plugin/,
    ],
  ])('is not said while DSH %s, and a script that checks before it starts DSH goes on', (_, arrange, line) => {
    const home = homeOf({ [PATCH]: OVERNIGHT })
    arrange(home)
    const { status, stdout } = runCli(cli, home, ['check'])
    expect(stdout).toMatch(line)
    expect(stdout).toMatch(/\nNot ready/)
    expect([status, runCli(cli, home, ['check', '--json']).json()]).toMatchObject([0, { ok: true, ready: false }])
  })

  test('needs no running DSH in a headless profile', () => {
    const files = profileWith(['@deepseek-ai/dsh-headless', 'dsh-autoresume'], 'headless')
    expect(check(homeOf(files), 'headless').ready).toBe(true)
  })
})

describe('on a host of', () => {
  function homeOn(version, files = {}) {
    const home = homeOf(files)
    recordsOf(home).saveBoot({ at: 1, missing: [], script: hostOfVersion(home, version) })
    return home
  }
  const exempt = (version) => ({
    'profiles/web/compatibility.json': JSON.stringify({ [`dsh-autoresume@${manifest.version}`]: [version] }),
  })
  const SKIPPED = /^fail \| DSH 0.3.0-alpha.1 skips .*\| Update this plugin/

  // `packages/boot/app-boot/src/plugin-compatibility.ts` and `profile-compatibility.ts`
  test.each([
    ['0.2.3-alpha.2', {}, /^ok/],
    ['0.3.0-alpha.1', {}, SKIPPED],
    ['0.3.0-alpha.1', exempt('0.3.0'), SKIPPED],
    ['0.3.0-alpha.1', exempt('0.3.0-alpha.1'), /^ok/],
  ])('%s, with %j, the version gate gives %s', (version, files, line) => {
    expect(linesOf(homeOn(version, files), 'plugin')).toEqual(matching(line))
  })

  // `packages/boot/app-boot/README.md`
  test.each([
    ['0.1.5-rc.2', 'dsh-theme', /^fail .*DSH will not start/],
    ['0.2.3-alpha.2', 'dsh-theme', /^warn .*DSH starts without it/],
    ['0.2.3-alpha.2', 'dsh-autoresume', /^fail .*DSH starts without it/],
  ])('%s, the missing files of %s give %s', (version, name, line) => {
    const files = {
      ...profileWith(['dsh-autoresume', 'dsh-theme']),
      [`profiles/web/node_modules/${name}/package.json`]: undefined,
    }
    expect(linesOf(homeOn(version, files), 'files')).toEqual(matching(line))
  })

  test.each([
    ['0.1.0-rc.8', /^fail \| DSH will not start while .env sets HTTPS_PROXY/],
    ['0.2.3-alpha.2', /^ok/],
  ])("%s, a proxy in the home's .env gives %s", (version, line) => {
    expect(linesOf(homeOn(version, { '.env': 'HTTPS_PROXY=SECRET' }), 'files')).toEqual(matching(line))
  })
})

test('a notifier whose last send failed is shown, until one works', () => {
  const home = homeOf({ [PATCH]: OVERNIGHT })
  const health = new NotifierHealth(recordsOnDisk(join(home, 'dsh-autoresume'), expect.unreachable))
  health.sent(NOTIFIER, { en: 'HTTP 403', zh: 'HTTP 403' })
  expect(linesOf(home, 'notifier')).toEqual(matching(/^warn .*#1 ntfy.*HTTP 403/))
  health.sent(NOTIFIER)
  expect(linesOf(home, 'notifier')).toEqual(matching(/^ok/))
})

describe('a failure names the file, the key and the fix', () => {
  const inPatch = `^fail \\| ${PATCH} \\| `

  test.each([
    [row('{ maxWaitMs: soon }'), 'config maxWaitMs on line 2 is ignored \\| Expected a length of time'],
    [row('{ maxWiatMs: 2h }'), 'config has a key on line 2 .*did you mean maxWaitMs'],
    [row('{ failureRules: [{ match: a, class: transient }, { match: b, class: trasient }] }'), '.*#2 .*transient'],
    [row('{ notify: { to: [{ url: SECRET }] } }'), 'config notify.to.#1 on line 2 is ignored'],
    [row('{ notify: { to: [{ url: SECRET, secret: !!js process.env.X }] } }'), '.*expected an address'],
    [row('{ notify: { to: [{ url: !!js process.env.X, fromat: ntfy }] } }'), '.*did you mean format'],
    [row('{ notify: { to: [{ urlEnv: A, format: ntfy. }] } }'), '.* \\| format: did you mean ntfy'],
    [row('{ maxWiatMs: !!js 5 }'), '.*did you mean maxWaitMs'],
    [row('{ maxWaitMs: 2h }', 'autoresume'), 'the row on line 1 has an id .*"- id: dsh-autoresume"'],
    ['- id: dsh-autoresume\n  maxWaitMs: 2h', 'config maxWaitMs .*below a line "config:"'],
    [row('{ targetSessionId: session-1 }'), 'targetSessionId is set.*Remove targetSessionId'],
    [row('{ dry_run: "yes" }'), 'dryRun is true.*Remove dryRun'],
    [row('{ enabled: false }'), 'enabled is false.*Remove enabled'],
    ['- { id: dsh-autoresume, disabled: true }', 'The row is disabled.*Remove "disabled:"'],
    [row('{ retries: 7 }', GUARD), 'config retries on line 2 .*from 0 to 2'],
    [row('{ idleTimeotMs: 5s }', GUARD), '.*did you mean idleTimeoutMs'],
    [`- { id: ${GUARD}, retries: 1 }`, '.* retries on line 1 .*below a line "config:"'],
    [row('{}', 'review-guard'), `.*"- id: ${GUARD}"`],
  ])('for %j', (patch, pattern) => expect(failuresOf({ [PATCH]: patch })).toEqual(matching(inPatch + pattern)))

  test('for keys in the settings, and for a home patch that wins', () => {
    const files = { [PATCH]: OVERNIGHT, [HOME_PATCH]: row('{ maxWaitMs: x }'), [SETTINGS]: 'scanMode: true' }
    expect(failuresOf(files)).toEqual(
      matching(
        `${inPatch}.*loses fallback.models, notify.to`,
        /^fail \| settings.yaml .*scanMode.* of cordis.patch.yml$/,
        /^fail \| cordis.patch.yml \| config maxWaitMs/,
      ),
    )
  })

  test.each([
    row('{ maxWaitMs: 24 h, MaxResumeAttempts: "5", maxTokensPerPrompt: unlimited, liveWatch: "true" }'),
    row('{ targetSessionId: session-00000000-0000-0000-0000-000000000000 }'),
    `- { id: ${GUARD}, disabled: false, config: { idleTimeoutMs: 30s } }`,
  ])('and there is none for %j', (patch) => expect(failuresOf({ [PATCH]: patch })).toEqual([]))
})

test.each([
  ['{ scanMode: false }', [/^warn .*scanMode is false.*Remove scanMode/]],
  ['{ liveWatch: off }', [/^warn .*liveWatch is false/]],
  ['{ scanMode: false, liveWatch: false }', [/^fail .*scanMode/, /^fail .*liveWatch/]],
  ['{ bootGraceMs: 600000 }', [/^warn .*stops 10 min after each boot/]],
  ['{ maxWaitMs: 12 }', [/^warn .*maxWaitMs is 12 ms.*Give it a unit/]],
  ['{ initialDelayMs: unlimited }', [/^warn .*initialDelayMs is unlimited/]],
  ['{ dryrn: false }', [/^fail \| dryRun is true.*Mend the config mistake/]],
])('tells what %s does to resuming', (config, lines) => {
  expect(linesOf(homeOf({ [PATCH]: row(config) }), 'resuming')).toEqual(matching(...lines))
})

test.each([
  [row('{ dryRun: !!js process.env.SECRET }'), 'resuming', 'dryRun'],
  [row('{ notify: { to: [{ URL: !!js process.env.SECRET, format: ntfy }] } }'), 'notifier', 'notify.to'],
  [row('{ notify: { to: !!js SECRET } }'), 'notifier', 'notify.to'],
  [row('{ fallback: !!js SECRET }'), 'fallback', 'fallback.models'],
  [row('!!js SECRET'), 'resuming', 'enabled'],
  ['- { id: dsh-autoresume, disabled: !!js SECRET }', 'resuming', 'disabled'],
  [`- { id: ${GUARD}, disabled: !!js SECRET }`, 'guard', 'disabled'],
])('!!js is a note in %j', (patch, topic, key) => {
  expect(failuresOf({ [PATCH]: patch })).toEqual([])
  expect(linesOf(homeOf({ [PATCH]: patch }), topic)).toEqual(matching(`^note (?=.*!!js).*${key}`))
})

test.each([
  [row('{ retries: 1 }', GUARD), 'guard', /^warn .*has a config, but is off.*"disabled: false"/],
  [`- { id: ${GUARD}, disabled: false }`, 'guard', /^ok .* is on$/],
  [row('{ fallback: { models: [a/b] }, probeIntervalMs: 0 }'), 'fallback', /^warn .*turns the fallback off/],
  [row('{ fallback: { models: [a/b, large] } }'), 'config', /^fail .*models.#2 on line 2 .*Expected provider\/model/],
  [row('{ fallback: { models: [a/b, "c/***"] } }'), 'fallback', /^warn .*has #2, which DSH does not have/],
  [row('{ notify: { to: [{ command: [SECRET], events: [] }] } }'), 'notifier', /^warn .*Add needs-you/],
  [row('{ notify: { to: [{ command: [SECRET] }] } }'), 'notifier', /^ok \| Set: command\./],
])('%j is told under %s', (patch, topic, line) => {
  expect(linesOf(homeOf({ [PATCH]: patch }), topic)).toEqual(matching(line))
})

test('the settings card lies over the patch', () => {
  const home = homeOf({ [PATCH]: row('{ enabled: true, fallback: { models: [a/b] } }') })
  new CardFile(join(home, 'dsh-autoresume'), 'web').save({
    enabled: false,
    'fallback.models': ['c/d', 'e/f'],
    notifier: { ...NOTIFIER, format: 'feishu' },
  })
  expect(linesOf(home, 'config', 'resuming', 'notifier', 'fallback')).toEqual(
    matching(
      /^ok/,
      /^note .* for enabled, fallback.models$/,
      /^fail .*card has resuming off/,
      /Set: feishu/,
      /Set: 2 models/,
    ),
  )
})

test('a seam that the last boot missed fails only if no job outlives a restart without it', () => {
  const home = homeOf()
  const missing = ['wake', 'archive'].map((role) => ({ role, loss: `no ${role}` }))
  recordsOf(home).saveBoot({ at: 1, missing })
  expect(linesOf(home, 'boot')).toEqual(
    matching(/^warn .*not running/, /^fail .*: no wake \| .*restart DSH$/, /^warn .*: no archive/),
  )
})

describe('installs', () => {
  const MANIFEST = 'profiles/web/package.json'
  const OWN = 'profiles/web/node_modules/dsh-autoresume/package.json'
  const from = (source) =>
    JSON.stringify({ dependencies: { 'dsh-autoresume': source }, dsh: { profile: { bundles: ['dsh-autoresume'] } } })

  test.each([
    [profileWith([]), /not in this profile \| Run: dsh plugin --profile web add SOURCE/],
    [{ ...profileWith([]), ...profileWith(['dsh-autoresume'], 'b') }, /web add github:someone\/dsh-autoresume$/],
    [{ [OWN]: '{ "version": "0.3.0" }' }, /the earlier dsh-autoresume from npm.* add SOURCE/],
    [{ [OWN]: undefined }, /files of dsh-autoresume are missing.*Run: dsh plugin --profile web install/],
    [
      profileWith(['dsh-autoresume', 'dsh-keep-going']),
      /two continues \| Run: dsh plugin --profile web remove dsh-keep-going$/,
    ],
    [profileWith(['dsh-autoresume', 'dsh-client-auto-continue']), /web remove dsh-client-auto-continue$/],
    [
      { [PATCH]: '- insert: [{ id: mine, name: ./auto-resume.mjs }]' },
      /The plugin on line 1 of .*"- { id: ID, disabled: true }"/,
    ],
    [
      { ...profileWith(['dsh-autoresume', 'dsh-review-format-guard']), [PATCH]: `- { id: ${GUARD}, disabled: false }` },
      /remove dsh-review-format-guard$/,
    ],
  ])('fail, case %#', (files, pattern) => expect(failuresOf(files)).toEqual(matching(pattern)))

  test.each([
    [
      { ...profileWith(['dsh-autoresume', 'dsh-keep-going']), [PATCH]: '- { id: dsh-keep-going, disabled: true }' },
      /^ok/,
    ],
    [profileWith(['dsh-autoresume', 'dsh-review-format-guard', 'dsh-theme']), /^ok/],
    [profileWith(['dsh-autoresume', 'dsh-llm-fallbacks']), /^note .*switches models first/],
    [profileWith(['dsh-autoresume', 'client-resume-button']), /^warn .*second Continue button/],
    [profileWith(['dsh-autoresume', 'dsh-keep-going'], 'b'), /^warn .*--profile b remove dsh-keep-going$/],
  ])('of other plugins that do not fail, case %#', (files, pattern) => {
    expect(linesOf(homeOf(files), 'neighbours')).toEqual(matching(pattern))
  })

  test.each([
    ['file:../../a b.tgz', /headless add 'a b.tgz'$/],
    ['file:../../gone.tgz', /add SOURCE/],
    ['git+https://example.com/a.git#v1', /add 'git\+https:\/\/example.com\/a.git#v1'$/],
    ['git+https://me:SECRET@example.com/a.git', /add SOURCE/],
    ['^1.3.0', /add SOURCE/],
  ])('in another profile take the source %s where it is of use', (source, pattern) => {
    const home = homeOf({ [MANIFEST]: from(source), 'a b.tgz': '', ...profileWith([], 'headless') })
    expect(linesOf(home, 'profiles')).toEqual(
      matching(new RegExp(`^warn .*headless is not covered.*${pattern.source}`)),
    )
  })

  test('in the desktop app are not left to a command that refuses its profile', () => {
    expect(linesOf(homeOf(profileWith([], 'desktop')), 'profiles')).toEqual(matching(/Plugins page$/))
  })

  test('that are missing do not pass for resuming', () => {
    expect(linesOf(homeOf(profileWith([])), 'resuming')).toEqual(matching(/^note .*Nothing is resumed/))
  })

  test('quote a path so that a shell gives it back', () => {
    const path = `/a b/it's "$HOME" \`x\` *.tgz`
    expect(execFileSync('sh', ['-c', `printf %s ${shellWord(path)}`], { encoding: 'utf8' })).toBe(path)
  })
})

describe('the state folder fails', () => {
  test('as a file, and as a link to nothing', () => {
    expect(linesOf(homeOf({ 'dsh-autoresume': '' }), 'state')).toEqual(matching(/^fail .*\(ENOTDIR\).*Move it away/))
    const home = homeOf()
    symlinkSync(join(home, 'unmounted'), join(home, 'dsh-autoresume'))
    expect(linesOf(home, 'state')).toEqual(matching(/^fail .*\(ENOENT\)/))
  })

  test('with a folder inside that is closed to this user', () => {
    const home = homeOf({ 'dsh-autoresume/owners/a': '', 'dsh-autoresume/boots/web.json': 'damaged' })
    expect(linesOf(home, 'state')).toEqual(matching(/^ok/, /^warn .*web.json is damaged/))
    onTestFinished(() => void vi.mocked(accessSync).mockReset())
    vi.mocked(accessSync).mockImplementation((path) => {
      if (String(path).endsWith('owners')) throw Object.assign(new Error(), { code: 'EACCES' })
    })
    expect(linesOf(home, 'state')).toEqual(matching(/^fail .*\(EACCES\).*Run: chmod -R u\+rwX dsh-autoresume\/owners$/))
  })
})

test.each([
  [{ bavail: 5e6 }, 'ok', '5 GB free'],
  [{ bavail: 5e6, files: 0, ffree: 0 }, 'ok', '5 GB free'],
  [{ bavail: 999_999 }, 'warn', 'Only 999 MB free'],
  [{ bavail: 99_999 }, 'fail', 'Only 99 MB free'],
  [{ bavail: 5e6, ffree: 3 }, 'fail', 'only 3 more files'],
])('a disk with %j is %s', (room, status, text) => {
  const verdict = verdictOnRoom('/home', { bsize: 1000, files: 1e6, ffree: 1e5, ...room })
  expect(verdict).toMatchObject({ status, text: expect.stringContaining(text) })
})
