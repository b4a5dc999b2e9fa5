// Which of the installed package's files the real host loads, and when.
import { globSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { CARD, textOf } from '../setup/damaged-cards.ts'
import { writeFiles } from '../setup/homes.ts'
import { cutOffSession, decided, endedAs } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'

const MODULE_LOG = new URL('../support/module-log.js', import.meta.url)
const INSTALLED = 'profiles/web/node_modules'
const LIB = join(process.env.AUTORESUME_HOME_TEMPLATE, INSTALLED, 'dsh-autoresume/lib')
const built = (name) => readFileSync(join(LIB, name), 'utf8')

/** A host that has applied the plugin, and gets ready only at `release`. */
async function heldHost(world, rows) {
  const [file, log] = [join(world.folder, 'go'), join(world.folder, 'modules')]
  world.patch([...rows, world.testPlugin('slow-boot.js', { file })])
  const host = world.spawn({ env: { NODE_OPTIONS: `--import=${MODULE_LOG}`, MODULE_LOG: log } })
  await expect.poll(() => host.stderr).toContain('the boot is held')
  const loaded = () => [...new Set(readFileSync(log, 'utf8').match(new RegExp(`(?<=${INSTALLED}/).*js$`, 'gm')))].sort()
  await expect.poll(loaded).toContain('dsh-autoresume/lib/index.js')
  return { host, loaded, release: () => writeFileSync(file, '') }
}

it('starts from one file for each plugin, and takes no code from a release that replaces them', async () => {
  const world = await testWorld()
  const id = await cutOffSession(world)
  writeFiles(world.home, { [CARD]: textOf({ promptText: 'Go on.' }) })
  const { host, loaded, release } = await heldHost(world, [
    { id: 'dsh-autoresume', config: { maxWaitMs: 'long' } },
    { id: 'dsh-autoresume-review-guard', disabled: false, config: { retries: 1 } },
  ])
  const entries = ['dsh-autoresume/lib/index.js', 'dsh-autoresume/lib/review-guard.js']
  await expect.poll(loaded).toEqual(entries)

  const files = globSync(join(world.home, INSTALLED, 'dsh-autoresume/lib/*.js'))
  for (const file of files) writeFileSync(file, 'throw new Error("another release")')
  release()
  await host.ready()
  await endedAs(world, id, 'interrupted', 'completed')
  expect((await host.command(id, '/autoresume config')).text).toContain('config maxWaitMs on line 1 is ignored')
  expect(loaded().filter((file) => file.startsWith('dsh-autoresume/'))).toEqual(entries)
})

it('is held back by a misplaced dryRun, and says what to do, where an upgrade took yaml away', async () => {
  const world = await testWorld()
  const id = await cutOffSession(world)
  const { host, release } = await heldHost(world, [{ id: 'dsh-autoresume', dryRun: true }])
  rmSync(join(world.home, INSTALLED, 'yaml'), { recursive: true })
  rmSync(join(world.home, 'profiles/node_modules/yaml'), { force: true })
  release()
  await host.ready()
  expect(await decided(host, id, /state=interrupted/)).toContain('(dryRun: nothing is done)')
  const advice = /could not be checked for mistakes \(MODULE_NOT_FOUND\)\. After an upgrade, restart DSH/
  await expect.poll(() => host.journal().filter((line) => advice.test(line))).toHaveLength(1)
  const { text } = await host.command(id, '/autoresume config')
  expect(text).toMatch(advice)
  expect(text).toContain('- dryRun: true')
})

it('is built into files with fixed names, none of which imports another', () => {
  const scripts = ['cli.js', 'client.cjs', 'core.js', 'index.js', 'keeper.js', 'review-guard.js']
  expect(readdirSync(LIB).sort()).toEqual(['LICENSES.md', ...scripts])
  expect(scripts.filter((name) => /(?:from |import ?\(?)"\.\//.test(built(name)))).toEqual([])
})

// The bundler heads the code of each source file with its path.
it('has the licence of each library in it, and only the English of zod', () => {
  const code = ['cli.js', 'core.js', 'index.js', 'review-guard.js'].map(built).join('\n')
  const found = (pattern, text) => [...new Set(text.match(pattern))].sort()
  expect(found(/(?<=^\/\/ node_modules\/)[^/]+/gm, code)).toEqual(found(/(?<=^# )[a-z-]+$/gm, built('LICENSES.md')))
  expect(found(/(?<=^\/\/ node_modules\/zod\/v4\/locales\/)(?!index).+/gm, code)).toEqual(['en.js'])
})

// The bundler renames a parameter that has the name of anything at the top of any file.
it("keeps the names of the parameters that the host's gateway reads", () => {
  const [remote] = /class PageRemote[^]*?\n {4}}/.exec(built('index.js'))
  const methods = remote.match(/^ {6}(?!constructor)\w+\(.*\)/gm)
  expect(methods).toContain('      overview(language, pages)')
  expect(methods.filter((method) => /\d/.test(method))).toEqual([])
})
