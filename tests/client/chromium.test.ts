// How `npm test` comes by a browser. PATH holds only stand-ins, so nothing is installed.
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished } from 'vitest'
import { findChromium, needsBrowser, provideChromium } from '../../scripts/chromium.ts'
import { removeFolder, scratchFolder } from '../support/install-plugin.ts'

const APT_GET = 'case "$*" in *install*) : > "$PATH/chromium";; esac'
const SUDO = 'shift; exec "$@"'
const INSTALL = 'apt-get -qq install -y chromium fonts-noto-cjk'

function machineWith(commands, { env = {}, ...facts } = {}) {
  const PATH = scratchFolder()
  onTestFinished(() => removeFolder(PATH))
  const log = join(PATH, 'calls')
  for (const name of ['env', 'true']) symlinkSync(`/usr/bin/${name}`, join(PATH, name))
  for (const [name, script] of Object.entries(commands))
    writeFileSync(join(PATH, name), `#!/bin/sh\necho ${name} "$@" >> "${log}"\n${script}\n`, { mode: 0o755 })
  const calls = () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : [])
  return { env: { PATH, ...env }, places: [], platform: 'linux', isRoot: false, isUbuntu: false, calls, ...facts }
}

describe.skipIf(process.platform === 'win32')('the browser', () => {
  it.each([
    ['as root', { 'apt-get': APT_GET }, { isRoot: true }],
    ['through a sudo that asks nothing', { 'apt-get': APT_GET, sudo: SUDO }, {}],
  ])('is installed %s', (_, commands, facts) => {
    const machine = machineWith(commands, facts)
    expect(provideChromium(machine)).toBeUndefined()
    expect(machine.calls()).toContain(INSTALL)
    expect(findChromium(machine)).toBe(join(machine.env.PATH, 'chromium'))
  })

  it.each([
    ['on PATH', { 'google-chrome': '' }, {}],
    ['in a usual place', {}, { places: [import.meta.filename] }],
    ['named by CHROMIUM', {}, { env: { CHROMIUM: '/opt/browser' } }],
  ])('is not installed when one is %s', (_, commands, facts) => {
    const machine = machineWith({ 'apt-get': APT_GET, ...commands }, { isRoot: true, ...facts })
    expect([provideChromium(machine), machine.calls()]).toEqual([undefined, []])
  })

  it.each([
    ['sudo apt-get install chromium fonts-noto-cjk', { 'apt-get': APT_GET, sudo: 'exit 1' }, {}],
    ['apt-get install chromium fonts-noto-cjk', { 'apt-get': 'exit 100' }, { isRoot: true }],
    ['sudo snap install chromium', { 'apt-get': APT_GET, sudo: SUDO }, { isUbuntu: true }],
    ['sudo dnf install chromium', { dnf: '' }, {}],
    ['brew install --cask google-chrome', {}, { platform: 'darwin' }],
    ['winget install Google.Chrome', {}, { platform: 'win32' }],
  ])('is otherwise left to `%s`', (command, commands, facts) => {
    expect(provideChromium(machineWith(commands, facts))).toBe(
      `The browser tests were skipped: no Chromium was found. To add it, run: ${command}`,
    )
  })

  it('is not said to be skipped in CI', () => {
    expect(provideChromium(machineWith({}, { env: { CI: 'true' } }))).toBe(
      'The browser tests failed: no Chromium was found. Install it, or set CHROMIUM to its path.',
    )
  })

  it('is needed only by the files that drive it', () => {
    const files = ['strip.host.test.ts', 'server.host.test.ts', 'projection.test.ts']
    expect(files.filter((file) => needsBrowser(join(import.meta.dirname, file)))).toEqual(['strip.host.test.ts'])
  })
})
