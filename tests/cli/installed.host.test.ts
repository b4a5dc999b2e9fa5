// The CLI as `dsh plugin add` installs it, beside the real host.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { FIXTURES, SHARED, skipWithoutShared } from '../log/support.ts'
import { fixtureLabels, sharedLabels, statesByPath } from './labels.ts'
import { runCli } from './run.ts'

const home = process.env.AUTORESUME_HOME_TEMPLATE
const modules = join(home, 'profiles', 'web', 'node_modules')
const scan = (path) => runCli(join(modules, 'dsh-autoresume', 'lib', 'cli.js'), home, ['scan', '--json', path])

test('it is installed as a command, and gives the labelled state of every fixture', () => {
  expect(existsSync(join(modules, '.bin', 'dsh-autoresume'))).toBe(true)
  const result = scan(FIXTURES)
  expect(result).toMatchObject({ status: 0, stderr: '' })
  expect(statesByPath(result.json())).toEqual(fixtureLabels())
})

test('it gives the labelled state of every shared log', (context) => {
  skipWithoutShared(context)
  expect(statesByPath(scan(join(SHARED, 'logs')).json())).toEqual(sharedLabels())
})
