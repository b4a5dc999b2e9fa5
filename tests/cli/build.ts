import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'tsup'
import { forNode } from '../../tsup.config.ts'
import { removeFolder, ROOT } from '../support/install-plugin.ts'

/** Builds today's CLI as it ships, inside the project so that it finds its dependencies. */
export async function buildCli() {
  const outDir = mkdtempSync(join(ROOT, '.cache', 'cli-'))
  const entry = { cli: join(ROOT, 'src', 'cli', 'index.ts') }
  await build({ ...forNode, config: false, entry, outDir, silent: true })
  return { path: join(outDir, 'cli.js'), remove: () => removeFolder(outDir) }
}
