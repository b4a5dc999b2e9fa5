// What `supervisor` does for each system and each version of the host. Only Linux and 0.1.0 are real here.
import { execFile, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { promisify } from 'node:util'
import { parse as parsePlist } from 'plist'
import { describe, expect, onTestFinished, test } from 'vitest'
import { ProfileRecords } from '../../src/own-state/profiles.ts'
import { recordsOnDisk } from '../../src/own-state/records.ts'
import { ENGINES_0_2_3, hostOfVersion } from './later-hosts.ts'
import { testCli } from './run.ts'
import { AWKWARD, commandOf, nodeOfVersion, testMachine, write } from './supervisor-machine.ts'

const cli = await testCli()
const onLinux = process.platform === 'linux'
const plistOf = ({ stdout }) => parsePlist(stdout)

describe.runIf(onLinux)('keeping the machine awake', () => {
  const HOST = `process.on('SIGTERM', () => process.exit(75)); console.log(process.pid); setInterval(() => {}, 1000)`
  /** Each holds its lock as its manual says: while a command runs, or while a process lives. */
  const KEEPERS = {
    pm2: ['systemd-inhibit', '[ "$1" = --what=sleep ] || exit; while [ "${1#--}" != "$1" ]; do shift; done', '"$@"'],
    launchd: ['caffeinate', '[ "$1 $2" = "-i -w" ] || exit', 'tail --pid="$3" -f /dev/null'],
  }

  async function started(kind, keeperScript) {
    const machine = testMachine(cli, { folder: AWKWARD })
    const entry = write(hostOfVersion(machine.root, '0.1.0'), HOST)
    const tools = join(machine.root, 'tools')
    if (keeperScript) write(join(tools, KEEPERS[kind][0]), `#!/bin/sh\n${keeperScript}\n`, 0o755)
    const made = machine.supervisor([kind, '--dsh', entry])
    const [program, ...args] = kind === 'pm2' ? [made.app().script, ...made.app().args] : plistOf(made).ProgramArguments
    const host = spawn(program, args, { cwd: machine.root, env: { PATH: keeperScript ? `${tools}:/usr/bin` : tools } })
    onTestFinished(() => void host.kill('SIGKILL'))
    const log = text(host.stderr)
    expect(Number((await once(host.stdout, 'data'))[0])).toBe(host.pid)
    async function stop() {
      host.kill('SIGTERM')
      expect(await once(host, 'exit')).toEqual([75, null])
      return log
    }
    return { stop, isAwake: () => existsSync(join(machine.root, 'awake')) }
  }

  describe.each(['pm2', 'launchd'])('under %s', (kind) => {
    test('lasts as long as DSH, which keeps its signals and its exit code', async () => {
      const [, parse, hold] = KEEPERS[kind]
      const { stop, isAwake } = await started(kind, `${parse}; touch awake; ${hold}; rm awake`)
      await expect.poll(isAwake, { timeout: 30_000 }).toBe(true)
      expect(await stop()).toBe('')
      expect(isAwake()).toBe(false)
    })

    test.each([
      ['missing', undefined],
      ['refused', 'echo "Failed to inhibit: Access denied" >&2; exit 1'],
    ])('is done without, and the log says so, where the command is %s', async (_, script) => {
      expect(await (await started(kind, script)).stop()).toContain('this machine may fall asleep')
    })
  })

  test.each(['systemd', 'launchd', 'pm2', 'windows'])('is left out of %s with --allow-sleep', (kind) => {
    const { supervisor } = testMachine(cli)
    const KEEPS_AWAKE = /systemd-inhibit|caffeinate|SetThreadExecutionState/
    expect(supervisor([kind])).toMatchObject({
      stdout: expect.stringMatching(KEEPS_AWAKE),
      stderr: expect.stringContaining('lid'),
    })
    expect(supervisor([kind, '--allow-sleep'])).toMatchObject({
      status: 0,
      stdout: expect.not.stringMatching(KEEPS_AWAKE),
    })
  })
})

describe('macOS', () => {
  test('does not throttle DSH as a background job', () => {
    expect(plistOf(testMachine(cli).supervisor(['launchd'])).ProcessType).toBe('Interactive')
  })

  test('gets the new job only once the old one has gone', () => {
    const { supervisor, root, user, path } = testMachine(cli)
    // `bootout` returns at once, and until the job has gone `bootstrap` fails with error 5.
    const launchctl = `case $1 in bootout) ;; print) rm old-job ;; bootstrap) [ ! -e old-job ] || exit 5 ;; esac`
    write(join(user, 'bin', 'launchctl'), `#!/bin/sh\n${launchctl}\n`, 0o755)
    write(join(root, 'old-job'), '')
    const commands = supervisor(['launchd']).stderr.match(/^ +.*launchctl .*/gm)
    expect(spawnSync('sh', ['-c', commands.join('\n')], { cwd: root, env: { PATH: path } }).status).toBe(0)
  })
})

describe('Windows', () => {
  test('gets a task with no window to close, at normal priority', () => {
    const { stderr } = testMachine(cli).supervisor(['windows'])
    expect(stderr).toContain('-Execute conhost.exe -Argument "--headless powershell.exe ')
    expect(stderr).toMatch(/New-ScheduledTaskSettingsSet .*-Priority [456]\b/)
  })

  test.each(['systemd', 'pm2'])('would stop WSL under %s, and the warning says how to prevent it', (kind) => {
    const { supervisor } = testMachine(cli)
    expect(supervisor([kind], { WSL_DISTRO_NAME: 'Ubuntu' }).stderr).toMatch(/Warning: .*instanceIdleTimeout=-1/)
    expect(supervisor([kind]).stderr).not.toContain('WSL')
  })
})

describe('a proxy', () => {
  async function serverAt(address) {
    const server = createServer((_, response) => response.end('direct')).listen(0, address)
    server.on('connect', (_, socket) => socket.end('HTTP/1.1 403 Forbidden\r\n\r\n'))
    onTestFinished(() => void server.close())
    await once(server, 'listening')
    return { server, url: `http://${address}:${(server.address() as AddressInfo).port}` }
  }

  test.runIf(onLinux)('is used by the Node of an early host, except for this machine', async () => {
    const [proxy, local, far] = await Promise.all(['127.0.0.1', '127.0.0.1', '127.0.0.2'].map(serverAt))
    const asked = []
    proxy.server.on('connect', ({ url }) => asked.push(`http://${url}`))
    proxy.server.on('request', ({ url }) => asked.push(new URL(url).origin))
    const made = testMachine(cli).supervisor(['pm2'], { HTTP_PROXY: proxy.url, no_proxy: 'intranet' })
    const { env } = made.app()
    const script = `await fetch('${local.url}'); await fetch('${far.url}').catch(() => {}); process.exit()`
    await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], { env })
    expect(asked).toEqual([far.url])
    expect(env.no_proxy).toMatch(/^intranet,/)
    expect(made.stderr).toContain('NODE_USE_ENV_PROXY=0')
  })

  test.each([
    ['0.1.0-rc.8', { HTTPS_PROXY: 'http://me:hush@127.0.0.1:1' }, '1'],
    ['0.1.0-rc.8', { HTTPS_PROXY: 'http://127.0.0.1:1', NODE_USE_ENV_PROXY: '0' }, '0'],
    // With the switch on, Node exits on an address of another kind: `packages/util/http-proxy/README.md`.
    ['0.1.0-rc.8', { HTTPS_PROXY: 'http://127.0.0.1:1', http_proxy: 'socks5://127.0.0.1:1' }, undefined],
    ['0.1.0-rc.8', {}, undefined],
    ['0.1.5-rc.2', { HTTPS_PROXY: 'http://127.0.0.1:1' }, undefined],
  ])("on %s with %j leaves Node's switch at %s", (version, env, value) => {
    const { supervisor, root } = testMachine(cli)
    expect(supervisor(['pm2', '--dsh', hostOfVersion(root, version)], env).app().env.NODE_USE_ENV_PROXY).toBe(value)
  })

  test('that neither DSH nor its Node can use gets a warning', () => {
    const { supervisor, root } = testMachine(cli)
    const node = nodeOfVersion(join(root, 'node'), '22.19.0')
    const { stderr } = supervisor(['pm2', '--node', node], { HTTPS_PROXY: 'http://127.0.0.1:1' })
    expect(stderr).toMatch(/Warning: DSH will not use your proxy.*Node 22\.21/)
  })

  // `packages/boot/app-boot/README.md`
  test.each([
    ['0.1.0-rc.8', 'home', true],
    ['0.1.5-rc.2', 'home', false],
    ['0.2.3-alpha.2', 'home', false],
    ['0.2.3-alpha.2', 'user', true],
  ])('on %s, in the .env of the %s folder, stops the boot: %s', (version, folder, stops) => {
    const machine = testMachine(cli)
    write(join(machine[folder], '.env'), 'https_proxy=http://127.0.0.1:1')
    const { stderr } = machine.supervisor(['pm2', '--dsh', hostOfVersion(machine.root, version)])
    expect(stderr.includes('DSH will not start')).toBe(stops)
  })
})

describe('a later host', () => {
  test('gets a Node that its own manifest allows', () => {
    const { supervisor, root } = testMachine(cli)
    const dsh = hostOfVersion(root, '0.2.3-alpha.2', ENGINES_0_2_3)
    const nodes = ['22.19.0', '24.22.2', '25.8.0', '26.13.0', '24.22.3'].map((v) =>
      nodeOfVersion(join(root, v, 'node'), v),
    )
    expect(commandOf(supervisor(['pm2', '--dsh', dsh], { PATH: nodes.map(dirname).join(':') }))[0]).toBe(nodes.at(-1))
    expect(supervisor(['pm2', '--dsh', dsh, '--node', nodes[1]])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('is Node 24.22.2, and DSH 0.2.3-alpha.2 needs Node ^24.22.3 or >=26.13.1'),
    })
  })

  // It makes no link in the home: `packages/boot/app-boot/README.md`.
  test('that npx started is found by the record of its boot', () => {
    const { supervisor, root, home, node } = testMachine(cli)
    const script = hostOfVersion(root, '0.2.3-alpha.2')
    const records = recordsOnDisk(join(home, 'dsh-autoresume'), expect.unreachable)
    new ProfileRecords(records, 'web').saveBoot({ at: 1, missing: [], script })
    const made = supervisor(['pm2', '--node', node], { PATH: '' })
    expect(commandOf(made)[1]).toBe(script)
    expect(made.stderr).toContain('in a cache that may be cleared')
  })

  // `packages/credentials/credentials-local/README.md`
  test.each([
    ['0.1.5-rc.2', 'DSH may not start while'],
    ['0.2.3-alpha.2', 'DSH ignores a key while'],
  ])('%s, with any key outside refs, gets "%s"', (version, effect) => {
    const { supervisor, root, home } = testMachine(cli)
    const file = write(join(home, '.credentials.yaml'), 'version: 1\nrefs: {}\nGATEWAY_KEY: hush\n')
    const { stderr } = supervisor(['pm2', '--dsh', hostOfVersion(root, version)])
    expect(stderr).toContain(`Warning: ${effect} ${file} has GATEWAY_KEY outside "refs:".`)
    expect(stderr).not.toContain('hush')
  })
})
