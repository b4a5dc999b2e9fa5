// Finds the ntfy server that the tests run, and fetches it where micromamba can. It is a global setup of vitest.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/** The first that can replace a delayed message. */
const LEAST_MINOR = 16
const PREFIX = join(import.meta.dirname, '..', '.cache', 'ntfy')

/** Other programs are called ntfy too, and the builds for macOS and Windows may have no server. */
function isServer(file) {
  const help = existsSync(file) ? (spawnSync(file, ['--help'], { encoding: 'utf8' }).stdout ?? '') : ''
  return /^\s+serve\b/m.test(help) && Number(/^ntfy v?2\.(\d+)/m.exec(help)?.[1]) >= LEAST_MINOR
}

export const findNtfy = () =>
  [join(PREFIX, 'bin'), ...(process.env.PATH ?? '').split(delimiter)]
    .map((folder) => join(folder, 'ntfy'))
    .find(isServer)

/** Gives the line to end the run with, if there is still no server. */
function provideNtfy() {
  if (!findNtfy() && !spawnSync('micromamba', ['--version']).error) {
    console.error('Installing ntfy from conda-forge...')
    const create = ['create', '-y', '-q', '-p', PREFIX, '--override-channels', '-c', 'conda-forge']
    spawnSync('micromamba', [...create, `ntfy>=2.${LEAST_MINOR}`], { stdio: ['ignore', 2, 2] })
  }
  if (findNtfy()) return undefined
  const advice = `Put ntfy 2.${LEAST_MINOR} or later on PATH, or micromamba, and it is fetched for you.`
  return `The ntfy tests ${process.env.CI ? 'failed' : 'were skipped'}: no ntfy server was found. ${advice}`
}

const needsNtfy = (testFile) => readFileSync(testFile, 'utf8').includes("/support/ntfy.ts'")

/** Vitest runs what this returns after its summary. */
export default function setUp({ vitest }) {
  const lastLine = vitest.state.getPaths().some(needsNtfy) && provideNtfy()
  return () => lastLine && console.error(lastLine)
}
