// Which of the installed package's modules the real host loads, and when.
import { globSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, it } from 'vitest'
import { CARD, textOf } from '../setup/damaged-cards.ts'
import { writeFiles } from '../setup/homes.ts'
import { cutOffSession, decided } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'

const MODULE_LOG = new URL('../support/module-log.js', import.meta.url)
/** The host has a `yaml` of its own. */
const OUR_YAML = '/profiles/web/node_modules/yaml/'

/** The bundler heads the code of each source file with its path. */
const diagnosisFiles = ({ home }) =>
  globSync(join(home, 'profiles/web/node_modules/dsh-autoresume/lib/*.js')).filter((file) =>
    readFileSync(file, 'utf8').includes('// src/setup/diagnosis/'),
  )

/** A host that has applied the plugin, and gets ready only at `release`. */
async function heldHost(world, rows) {
  const [file, log] = [join(world.folder, 'go'), join(world.folder, 'modules')]
  world.patch([...rows, world.testPlugin('slow-boot.js', { file })])
  const host = world.spawn({ env: { NODE_OPTIONS: `--import=${MODULE_LOG}`, MODULE_LOG: log } })
  await expect.poll(() => host.stderr).toContain('the boot is held')
  const loaded = (names) => names.filter((name) => readFileSync(log, 'utf8').includes(name))
  return { host, loaded, release: () => writeFileSync(file, '') }
}

it('loads neither yaml nor the diagnosis until the host is ready', async () => {
  const world = await testWorld()
  writeFiles(world.home, { [CARD]: textOf({ promptText: 'Go on.' }) })
  const { host, loaded, release } = await heldHost(world, [
    { id: 'dsh-autoresume', config: { maxWaitMs: '2h' } },
    { id: 'dsh-autoresume-review-guard', disabled: false, config: { retries: 1 } },
  ])
  const entries = ['dsh-autoresume/lib/index.js', 'dsh-autoresume/lib/review-guard.js']
  await expect.poll(() => loaded(entries)).toEqual(entries)
  const diagnosis = diagnosisFiles(world).map((file) => basename(file))
  expect(loaded([OUR_YAML, ...diagnosis])).toEqual([])

  release()
  await host.ready()
  await expect.poll(() => loaded([OUR_YAML])).toEqual([OUR_YAML])
  expect(loaded(diagnosis)).not.toEqual([])
})

it('is held back by a misplaced dryRun, and says what to do, where an upgrade took the diagnosis away', async () => {
  const world = await testWorld()
  const id = await cutOffSession(world)
  const { host, release } = await heldHost(world, [{ id: 'dsh-autoresume', dryRun: true }])
  diagnosisFiles(world).forEach((file) => rmSync(file))
  release()
  await host.ready()
  expect(await decided(host, id, /state=interrupted/)).toContain('(dryRun: nothing is done)')
  const advice = /could not be checked for mistakes \(ERR_MODULE_NOT_FOUND\)\. After an upgrade, restart DSH/
  await expect.poll(() => host.journal().filter((line) => advice.test(line))).toHaveLength(1)
  const { text } = await host.command(id, '/autoresume config')
  expect(text).toMatch(advice)
  expect(text).toContain('- dryRun: true')
})
