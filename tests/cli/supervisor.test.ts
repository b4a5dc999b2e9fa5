// What `supervisor` prints. supervisor.host.test.ts runs one of the files.
import { spawnSync } from 'node:child_process'
import { chmodSync, mkdirSync, realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parse as parsePlist } from 'plist'
import { describe, expect, test } from 'vitest'
import { sortVariables } from '../../src/cli/supervisor/variables.ts'
import { DSH, HOST_MODULES } from '../support/install-plugin.ts'
import { SYSTEM_NODE, testCli } from './run.ts'
import {
  addProfile,
  AWKWARD,
  commandOf,
  HOST_PACKAGE,
  link,
  nodeOfVersion,
  testMachine,
  write,
} from './supervisor-machine.ts'

const cli = await testCli()
const hasSystemd =
  process.platform === 'linux' && (process.env.CI || !spawnSync('systemd-analyze', ['--version']).error)
const KINDS = ['systemd', 'launchd', 'pm2', 'windows']
const SHELL = ['/bin/sh', '-c', expect.stringMatching(/ \|\| echo .*; exec "\$@"$/), 'dsh']
const WEB = ['--profile', 'web', '--no-open']

/** Has systemd's own parser check a unit, and gives the settings as it understood them. It starts nothing. */
function readBySystemd({ root }, unit) {
  const verify = (env) =>
    spawnSync('systemd-analyze', ['verify', '--user', '--man=no', write(join(root, 'dsh.service'), unit, 0o644)], {
      env: { PATH: process.env.PATH, HOME: root, XDG_RUNTIME_DIR: root, ...env },
      encoding: 'utf8',
    })
  expect(verify()).toMatchObject({ status: 0, stderr: '' })
  return verify({ SYSTEMD_LOG_LEVEL: 'debug' })
    .stdout.split('\n')
    .map((line) => line.trimStart())
}

/** systemd shows a command as a shell would take it. It turns `$$` into `$` only when it runs one. */
function commandIn(settings) {
  const shown = settings.find((line) => line.startsWith('Command Line: ')).slice('Command Line: '.length)
  const words = spawnSync('sh', ['-c', `printf '%s\\n' ${shown}`], { encoding: 'utf8' }).stdout.split('\n')
  expect(words.join().replaceAll('$$', '')).not.toContain('$')
  return words.slice(0, -1).map((word) => word.replaceAll('$$', '$'))
}

describe('the files', () => {
  test.runIf(hasSystemd).each([
    ['user', [], SHELL],
    ['with space, 100%h & 中文 ', ['--allow-sleep'], []],
    [`${AWKWARD}\\`, ['--allow-sleep'], ['/bin/sh', '-c', 'exec "$@"', 'dsh']],
    [`${AWKWARD}\\`, [], SHELL],
  ])('systemd reads every path in the folder %j as it is, with %j, and always restarts', (folder, options, shell) => {
    const machine = testMachine(cli, { folder })
    const settings = readBySystemd(machine, machine.supervisor(['systemd', ...options]).stdout)
    expect(commandIn(settings)).toEqual([...shell, machine.node, machine.entry, ...WEB])
    expect(settings).toEqual(
      expect.arrayContaining([
        `WorkingDirectory: ${machine.user}`,
        `Environment: DSH_HOME=${machine.home}`,
        `Environment: PATH=${machine.path}`,
        'Restart: always',
        'KillMode: mixed',
        'TimeoutStopSec: 30s',
      ]),
    )
  })

  test('the unit has no start limit', () => {
    const [unitSection] = testMachine(cli).supervisor(['systemd']).stdout.split('[Service]')
    expect(unitSection).toContain('\nStartLimitIntervalSec=0\n')
  })

  test('the plist parses to the same paths, and always restarts', () => {
    const { supervisor, node, entry, user, home, path } = testMachine(cli, { folder: AWKWARD })
    expect(parsePlist(supervisor(['launchd']).stdout)).toMatchObject({
      Label: 'local.dsh',
      ProgramArguments: [...SHELL, node, entry, ...WEB],
      WorkingDirectory: user,
      EnvironmentVariables: { DSH_HOME: home, PATH: path },
      RunAtLoad: true,
      KeepAlive: true,
      ExitTimeOut: 30,
      StandardErrorPath: join(user, 'Library', 'Logs', 'dsh.log'),
    })
  })

  test('the PowerShell script is ASCII, expands nothing in a path, and loops whatever the exit code', () => {
    const { supervisor, root } = testMachine(cli, { folder: 'a "b" $c `d 中' })
    const { stdout } = supervisor(['windows'])
    expect(stdout).toMatch(/^[ -~\n]+$/)
    expect(stdout).toContain(`$env:DSH_HOME = "${root}/a \`"b\`" \`$c \`\`d $([char]0x4e2d)/.dsh"\n`)
    expect(stdout).toContain('while ($true) {')
  })

  test.each([
    ['systemd', 'loginctl enable-linger'],
    ['launchd', 'launchctl bootstrap gui/$(id -u) ~/Library/LaunchAgents/local.dsh.plist'],
    ['pm2', 'pm2 save\n     pm2 startup'],
    ['windows', 'Register-ScheduledTask dsh'],
  ])('%s comes with the commands that install it', (kind, command) => {
    const { status, stderr } = testMachine(cli).supervisor([kind])
    expect(status).toBe(0)
    expect(stderr).toContain(command)
    expect(stderr).toContain('Stop any DSH that you started by hand')
  })
})

describe('secrets', () => {
  test.each(KINDS)('%s prints none, and names what it left out', (kind) => {
    const { supervisor, home } = testMachine(cli)
    write(join(home, '.credentials.yaml'), 'DEEPSEEK_API_KEY: sk-hush-1\n')
    write(join(home, 'settings.yaml'), 'llm-pi-ai: { providers: { gateway: { apiKeyEnv: GATEWAY_KEY } } }')
    const { stdout, stderr } = supervisor([kind], {
      DEEPSEEK_API_KEY: 'sk-hush-2',
      GATEWAY_KEY: 'hush-3',
      GITHUB_TOKEN: 'hush-4',
      HTTPS_PROXY: 'http://me:hush-5@127.0.0.1:3128',
      DSH_TELEMETRY_DISABLED: '1',
    })
    expect(stdout + stderr).not.toContain('hush')
    expect(stdout).toContain('DSH_TELEMETRY_DISABLED')
    expect(stderr).toContain('a secret may be in there: HTTPS_PROXY.')
    expect(stderr).toContain('Your config names GATEWAY_KEY, which only this shell has')
  })

  test.each([
    ['DEEPSEEK_BASE_URL', 'http://127.0.0.1:8000/api/v1/', 'carried'],
    ['https_proxy', '[::1]:3128', 'carried'],
    ['NODE_OPTIONS', '--max-old-space-size=8192', 'carried'],
    ['DEEPSEEK_BASE_URL', 'http://127.0.0.1/hush/v1', 'withheld'],
    ['DEEPSEEK_BASE_URL', 'http://127.0.0.1/v1?key=hush', 'withheld'],
    ['ALL_PROXY', 'me:hush@127.0.0.1:1080', 'withheld'],
    ['NODE_OPTIONS', '--max-old-space-size=8192 --require /hush.js', 'withheld'],
    ['DSH_NEW_TOKEN', 'hush', 'withheld'],
    ['DSH_SESSION_ID', 'one', 'ignored'],
    ['HTTP_PROXY', '', 'ignored'],
  ])('%s=%s is %s', (name, value, fate) => {
    expect(sortVariables({ [name]: value })).toEqual({
      carried: fate === 'carried' ? { [name]: value } : {},
      withheld: fate === 'withheld' ? [name] : [],
    })
  })

  test('it says where the key is, in the order that DSH looks, or else where it must go', () => {
    const { supervisor, home, user } = testMachine(cli)
    const credentials = write(join(home, '.credentials.yaml'), '# DEEPSEEK_API_KEY: old\nMY_DEEPSEEK_API_KEY: other\n')
    expect(supervisor(['systemd']).stderr).toMatch(/No DEEPSEEK_API_KEY was found.*Models page/)
    expect(supervisor(['systemd'], { DEEPSEEK_API_KEY: 'sk' }).stderr).toContain('the supervisor will not have it')
    expect(supervisor(['pm2'], { DEEPSEEK_API_KEY: 'sk' }).stderr).toContain('pm2 passes it on')
    for (const [file, text] of [
      [join(home, '.env'), 'DEEPSEEK_API_KEY=sk'],
      [join(user, '.env'), 'export DEEPSEEK_API_KEY="sk"'],
      [credentials, 'DEEPSEEK_API_KEY: sk'],
      [credentials, 'version: 1\n\nrefs:\n  OTHER_KEY: sk\n  DEEPSEEK_API_KEY: sk\n'],
      [credentials, '{ version: 1, refs: { "DEEPSEEK_API_KEY": sk } }'],
    ]) {
      write(file, text)
      const { stderr } = supervisor(['systemd'])
      expect(stderr).toContain(`Your API key is in ${file},`)
      expect(stderr).not.toContain('Warning: DSH')
    }
  })

  test.each(KINDS)('%s advises only the places for a key that are safe on every host', (kind) => {
    const { supervisor, home } = testMachine(cli)
    for (const env of [{}, { DEEPSEEK_API_KEY: 'sk' }]) {
      const { stdout, stderr } = supervisor([kind], env)
      expect(stderr).toContain(
        `Models page of the web UI, or put the line "DEEPSEEK_API_KEY=your-key" in ${home}/.env `,
      )
      expect(stdout + stderr).not.toContain('credentials')
    }
  })

  test.each([
    ['beside refs', 'version: 1\nrefs: {}\nDEEPSEEK_API_KEY: hush\n', true],
    ['in a record', 'version: 1\nrecords:\n  a/b:\n    env:\n      DEEPSEEK_API_KEY: hush\n', false],
    ['in a file that does not parse', 'DEEPSEEK_API_KEY: "hush\n', false],
  ])('a key %s is not one that DSH will find', (_, text, isWarnedOf) => {
    const { supervisor, home } = testMachine(cli)
    write(join(home, '.credentials.yaml'), text)
    const { stderr } = supervisor(['systemd'])
    expect(stderr).toContain('No DEEPSEEK_API_KEY was found')
    expect(stderr.includes('has DEEPSEEK_API_KEY outside "refs:". Take that line out')).toBe(isWarnedOf)
    expect(stderr).not.toContain('hush')
  })

  test("a saved key serves a provider, but not a notifier's variable", () => {
    const { supervisor, home } = testMachine(cli)
    write(join(home, '.credentials.yaml'), 'version: 1\nrefs:\n  GATEWAY_KEY: sk\n  MY_HOOK: address\n')
    write(join(home, 'settings.yaml'), 'a: { apiKeyEnv: GATEWAY_KEY }\nb: { urlEnv: MY_HOOK }')
    expect(supervisor(['systemd'], { GATEWAY_KEY: 'sk', MY_HOOK: 'address' }).stderr).toContain('names MY_HOOK, which')
  })

  test('it warns of files that would end every boot', () => {
    const { supervisor, home, user } = testMachine(cli)
    write(join(user, '.env'), 'HTTPS_PROXY=http://me:hush@127.0.0.1\nFINE=1')
    chmodSync(write(join(home, '.credentials.yaml'), 'DEEPSEEK_API_KEY: hush'), 0o644)
    const { stderr } = supervisor(['pm2'])
    expect(stderr).toContain(`DSH will not start while ${user}/.env sets HTTPS_PROXY.`)
    expect(stderr).toContain(`DSH will not start while others can read ${home}/.credentials.yaml.`)
    expect(stderr).not.toContain('hush')
  })
})

describe('finding Node and DSH', () => {
  test('a Node that is too old is passed over, and the right one comes first on PATH', () => {
    const { supervisor, root, node } = testMachine(cli)
    const old = ['20.19.0', '22.18.0', '23.11.0'].map((v) => dirname(nodeOfVersion(join(root, v, 'node'), v)))
    const made = supervisor(['pm2'], { PATH: [...old, '.', dirname(node), old[0]].join(':') })
    expect(commandOf(made)[0]).toBe(node)
    expect(made.app().env.PATH).toBe([dirname(node), ...old].join(':'))
  })

  test("a version manager's shim, or a link that lasts one shell, gives way to the Node behind it", () => {
    const { supervisor, root, path } = testMachine(cli)
    const binary = realpathSync(process.execPath)
    const shim = nodeOfVersion(join(root, 'shims', 'node'), '22.19.0', binary)
    for (const first of [shim, link(join(root, 'fnm_multishells', '1', 'node'), binary)]) {
      expect(commandOf(supervisor(['pm2'], { PATH: `${dirname(first)}:${path}` }))[0]).toBe(binary)
    }
  })

  test.skipIf(SYSTEM_NODE === process.execPath)('with only an old Node, it prints no file', () => {
    const { supervisor, entry } = testMachine(cli)
    const { status, stdout, stderr } = supervisor(['pm2', '--dsh', entry], { PATH: '' })
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' })
    expect(stderr).toMatch(/DSH 0\.1\.0-rc\.8 needs Node \^22\.19.*only \d+.* was found.*--node PATH/)
  })

  test("DSH is found behind npm's link, pnpm's shim and a batch file, and not in another program of that name", () => {
    const { supervisor, root, user, path, entry } = testMachine(cli)
    const found = (first) => commandOf(supervisor(['pm2'], { PATH: `${dirname(first)}:${path}` }))[1]
    expect(found(link(join(root, 'npm', 'dsh'), DSH))).toBe(realpathSync(DSH))
    expect(realpathSync(found(join(HOST_MODULES, '.bin', 'dsh')))).toBe(realpathSync(DSH))
    expect(found(write(join(root, 'other', 'dsh'), '#!/bin/sh\n', 0o755))).toBe(entry)
    const batch = write(join(user, 'dsh.cmd'), '"%_prog%" "%dp0%\\node_modules\\@deepseek-ai\\dsh\\lib\\bin.js" %*')
    expect(commandOf(supervisor(['pm2', '--dsh', batch]))[1]).toBe(entry)
  })

  test('a DSH that is not on PATH is found by the link that its last boot left', () => {
    const { supervisor, home, node } = testMachine(cli)
    const run = () => supervisor(['pm2', '--node', node], { PATH: '' })
    expect(run()).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('--dsh PATH') })
    link(join(home, 'profiles', 'node_modules', '@deepseek-ai', 'dsh'), HOST_PACKAGE)
    expect(commandOf(run())[1]).toBe(realpathSync(DSH))
  })
})

describe('choices', () => {
  test("the user's arguments come ahead of ours, and --cwd sets the folder", () => {
    const { supervisor, root } = testMachine(cli)
    mkdirSync(join(root, 'work'))
    const made = supervisor(['pm2', '--port', '8080', '--cwd', 'work', '--', '--patch', '/a b.yml'])
    expect(commandOf(made).slice(2)).toEqual(['--profile', 'web', '--patch', '/a b.yml', '--port', '8080', '--no-open'])
    expect(made.app().cwd).toBe(join(root, 'work'))
  })

  test('the folder and the PATH that "dsh plugin exec" gives it stay out of the file', () => {
    const { supervisor, home, user, path } = testMachine(cli)
    const profile = join(home, 'profiles', 'web')
    const plugins = dirname(link(join(profile, 'node_modules', '.bin', 'dsh-autoresume'), cli))
    const app = supervisor(['pm2'], { PATH: `./node_modules/.bin:${plugins}:${path}` }, profile).app()
    expect(app).toMatchObject({ cwd: user, env: { PATH: path } })
  })

  test('another profile, named or run in, gets a service of its own', () => {
    const { supervisor, home } = testMachine(cli)
    const folder = addProfile(home, 'my bot', 'a-chat-bot')
    for (const made of [supervisor(['pm2', '--profile', 'my bot']), supervisor(['pm2'], {}, folder)]) {
      expect([made.app().name, ...commandOf(made).slice(2)]).toEqual(['dsh-my_20bot', '--profile', 'my bot'])
      expect(made.stderr).toContain('dsh-autoresume is not in the profile "my bot"')
    }
  })

  test.each([
    [[], 2, "missing required argument 'KIND'"],
    [['upstart'], 2, 'systemd, launchd, pm2, windows'],
    [['pm2', '--host', '127.0.0.1'], 2, 'Options for DSH go after "--"'],
    [['pm2', '--port', '99999'], 2, 'A port is a number up to 65535'],
    [['pm2', 'web'], 1, '"web" is not an option of DSH'],
    [['pm2', '--profile', 'wbe'], 1, 'there is no profile "wbe"'],
    [['pm2', '--profile', '../web'], 1, 'is a path'],
    [['pm2', '--profile', 'headless'], 1, 'would repeat that task for ever'],
    [['pm2', '--profile', 'damaged'], 1, 'package.json: it is not a valid manifest'],
    [['pm2', '--cwd', 'gone'], 1, 'gone, which is no folder'],
    [['pm2', '--dsh', 'gone'], 1, 'gone does not exist'],
    [['pm2', '--dsh', 'old-node'], 1, 'old-node is not DSH'],
    [['pm2', '--node', 'gone'], 1, 'gone is not a Node that can be run'],
    [['pm2', '--node', 'old-node'], 1, 'is Node 22.18.0, and DSH 0.1.0-rc.8 needs Node ^22.19 or >=24'],
    [['systemd', '--', '--patch', 'a\nb'], 1, 'the command holds a line break'],
  ])('%j prints no file, and says why', (args, status, reason) => {
    const { supervisor, home, root } = testMachine(cli)
    addProfile(home, 'headless', '@deepseek-ai/dsh-headless')
    write(join(home, 'profiles', 'damaged', 'package.json'), '{')
    nodeOfVersion(join(root, 'old-node'), '22.18.0')
    expect(supervisor(args)).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(reason) })
  })
})
