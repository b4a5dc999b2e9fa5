import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { ROOT } from '../support/install-plugin.ts'

const TSC = join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc')
const OPTIONS = '--noEmit --strict --allowJs --checkJs --skipLibCheck --module nodenext --types node'.split(' ')

/** Inside the project, `dsh-autoresume` names the committed `lib/`, which `npm run check:lib` holds to the source. */
export function typeCheck(files) {
  const { status, stdout } = spawnSync(process.execPath, [TSC, ...OPTIONS, ...files], { cwd: ROOT, encoding: 'utf8' })
  return { status, errors: stdout }
}
