// A git install runs the committed lib/ as it is, so it has to be what the source builds.
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { removeFolder, ROOT, scratchFolder, TSUP } from '../tests/support/install-plugin.ts'

const committed = join(ROOT, 'lib')
const built = scratchFolder()
execFileSync(process.execPath, [TSUP, '--out-dir', built], { cwd: ROOT, stdio: ['ignore', 'ignore', 'inherit'] })

const textOf = (path: string) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined)
const names = new Set([committed, built].flatMap((folder) => (existsSync(folder) ? readdirSync(folder) : [])))
const stale = [...names].filter((name) => textOf(join(committed, name)) !== textOf(join(built, name)))
removeFolder(built)

if (stale.length > 0) {
  console.error(`lib/ does not match the source: ${stale.join(', ')}. Run "npm run build" and commit lib/.`)
  process.exit(1)
}
console.log('lib/ matches the source.')
