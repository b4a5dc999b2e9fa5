// Stand-ins for the files of hosts that cannot run here. Paths in comments are in the host's repository.
import { join } from 'node:path'
import { write } from './supervisor-machine.ts'

/** `apps/cli/package.json` of 0.2.3-alpha.2. Earlier ones may have no `engines`. */
export const ENGINES_0_2_3 = { node: '^24.22.3 || >=26.13.1' }

/** Installs the package as npx does, and gives the path of its script. */
export function hostOfVersion(root, version, engines = undefined) {
  const folder = join(root, '_npx', version, 'node_modules', '@deepseek-ai', 'dsh')
  const manifest = { name: '@deepseek-ai/dsh', version, bin: { dsh: 'lib/bin.js' }, engines }
  write(join(folder, 'package.json'), JSON.stringify(manifest))
  return write(join(folder, 'lib', 'bin.js'), '')
}
