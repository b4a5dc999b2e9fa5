import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { recordsOnDisk } from '../../src/own-state/records.ts'
import { Configuration } from '../../src/setup/configuration.ts'
import { homeOf, PATCH } from './homes.ts'

test.each([
  ['moved under config, before the host has reloaded', '- { id: dsh-autoresume, config: { dryRun: true } }', false],
  ['in a patch that is half saved', '- { id: dsh-autoresume, dry', false],
  ['moved into a second insert', '- insert: [{ id: dsh-autoresume, config: { dryRun: true } }]', false],
  ['removed', '- { id: dsh-autoresume }', true],
])('a misplaced dryRun that is %s', (_, edited, isLifted) => {
  const home = homeOf({ [PATCH]: '- { id: dsh-autoresume, dryRun: true }' })
  const records = recordsOnDisk(join(home, 'dsh-autoresume'), () => undefined)
  const configuration = new Configuration({ config: undefined, home, profile: 'web', records })
  expect(configuration.takeUp().settings.dryRun).toBe(true)
  writeFileSync(join(home, PATCH), edited)
  expect(configuration.isOutdated(() => undefined)).toBe(isLifted)
  expect(configuration.takeUp().settings.dryRun).toBe(!isLifted)
})
