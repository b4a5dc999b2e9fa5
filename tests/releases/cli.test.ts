// The command line against what release 1.0.0 printed. tests/cli/commands.test.ts has the text and the exit codes.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, it } from 'vitest'
import { runCli, SYSTEM_NODE, testCli } from '../cli/run.ts'
import { recorded, RELEASE } from './release.ts'

const cli = await testCli()
const STOPPED_CLOCK = ['--import', pathToFileURL(join(RELEASE, 'clock.js')).href]

/** Sentences may be reworded, and a path depends on the checkout. Only their types are promised. */
const MAY_DIFFER = ['reason', 'detail', 'text', 'rule', 'ending', 'remarks', 'path']

/** Matches whatever has all that `old` has. A later release may add fields and guards. */
function keeping(old, key?) {
  if (MAY_DIFFER.includes(key)) return expect.any(old.constructor)
  if (key === 'guards') return expect.arrayContaining(old.map((guard) => keeping(guard)))
  if (Array.isArray(old)) return old.map((item) => keeping(item))
  if (typeof old !== 'object') return old
  // A log that cannot be read is dated by its file, and so by the checkout.
  const isOfFile = (name) => old.state === 'unreadable' && ['activeAt', 'ageMs'].includes(name)
  const kept = (name) => (isOfFile(name) ? expect.any(Number) : keeping(old[name], name))
  return expect.objectContaining(Object.fromEntries(Object.keys(old).map((name) => [name, kept(name)])))
}

it.each(Object.entries(recorded('cli')))('%s prints all that it did in 1.0.0', (call, old) => {
  const args = call.split(' ').map((word) => (word.startsWith('../') ? join(RELEASE, word) : word))
  const { status, json } = runCli(cli, join(RELEASE, 'home'), args, SYSTEM_NODE, STOPPED_CLOCK)
  expect(status).toBe(0)
  // Logs of one state and one time come in no promised order.
  const byId = (printed) => [printed].flat().toSorted((a, b) => a.id.localeCompare(b.id))
  expect(Array.isArray(json())).toBe(Array.isArray(old))
  expect(byId(json())).toEqual(keeping(byId(old)))
})
