// The real host, on the files that `readSetup` has an opinion about.
import { spawnSync } from 'node:child_process'
import { JSON_SCHEMA, load } from 'js-yaml'
import { expect, test } from 'vitest'
import { readSetup } from '../../src/setup/diagnosis/read-setup.ts'
import { expressionType } from '../../src/setup/expression.ts'
import { DSH, dshPlugin } from '../support/install-plugin.ts'
import { testWorld } from '../support/test-world.ts'
import { HOME_PATCH, PATCH, row, SETTINGS, TEMPLATE, writeFiles } from './homes.ts'

const dsh = (home, ...args) =>
  spawnSync(process.execPath, [DSH, ...args], {
    env: { ...process.env, DSH_HOME: home, DSH_TELEMETRY_DISABLED: '1' },
    encoding: 'utf8',
  })

const stopsBoot = (home) => readSetup(home, 'web').faults.some((fault) => fault.stopsBoot)

test('the host composes the same row, and refuses the same patches', async () => {
  const { home } = await testWorld()
  const skipped = `${row('{ maxWaitMs: 3h }', 'autoresume')}- { id: dsh-autoresume, name: other, config: {} }\n- config: {}`
  const cases = [
    [`\uFEFF${row('{ maxWaitMs: 2h, dryRun: no }')}${skipped}`, '[]', { maxWaitMs: '2h', dryRun: 'no' }],
    [`${row('{ maxWaitMs: 2h }')}  disabled: "false"`, row('{ scanMode: false }'), { scanMode: false }],
    [TEMPLATE + row('{}'), '[]', undefined],
    [row('{}'), '# nothing yet', undefined],
  ]
  for (const [patch, homePatch, config] of cases) {
    writeFiles(home, { [PATCH]: patch, [HOME_PATCH]: homePatch })
    const { status, stdout } = dsh(home, '--profile', 'web', '--dump-config')
    expect([status !== 0, stopsBoot(home)]).toEqual([!config, !config])
    if (!config) continue
    const rows = load(stdout, { schema: JSON_SCHEMA.extend(expressionType) }) as Record<string, unknown>[]
    const hosts = rows.find(({ id }) => id === 'dsh-autoresume')
    expect(hosts.config).toEqual(config)
    expect(readSetup(home, 'web')).toMatchObject({ config, disabled: Boolean(hosts.disabled) })
  }
})

test.each([
  [{ [PATCH]: '- insert: [{ id: dsh-autoresume, name: dsh-autoresume }]' }, /duplicate loader entry id/],
  [{ [SETTINGS]: row('{}') }, /must be a map of namespace sections/],
])('the host does not start with %j', async (files, message) => {
  const world = await testWorld()
  writeFiles(world.home, files)
  expect(stopsBoot(world.home)).toBe(true)
  await expect(world.boot()).rejects.toThrow(message)
})

test('check runs through dsh, and the command that it prints mends another profile', async () => {
  const { home } = await testWorld()
  // The home is a copy, which pnpm would otherwise install again on its way, and say so on stdout.
  dshPlugin(home, ['install', '--no-frozen-lockfile'])
  dshPlugin(home, ['root'], 'headless')
  const profiles = () => {
    const { status, stdout } = dsh(home, 'plugin', '--profile', 'web', 'exec', 'dsh-autoresume', 'check', '--json')
    expect(status).toBe(0)
    return JSON.parse(stdout).checks.find(({ check }) => check === 'profiles')
  }
  const { fix } = profiles()
  expect(fix).toMatch(/^Run: dsh plugin --profile headless add /)
  expect(dsh(home, ...fix.split(' ').slice(2)).status).toBe(0)
  expect(profiles()).toMatchObject({ status: 'ok', text: expect.stringContaining('headless') })
})
