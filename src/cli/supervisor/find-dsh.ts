/** The host's entry script. A supervisor starts it with Node, since `dsh` itself takes whichever Node it finds. */
import { dirname, join, resolve } from 'node:path'
import { UserError } from '../terminal.ts'
import { isFile, isFolder, jsonOf, realPath, textOf } from './files.ts'
import { onPath } from './search-path.ts'

const PACKAGE = '@deepseek-ai/dsh'

/** In the shell and batch files that npm and pnpm write: the package's folder, from the shim's own. */
const SHIM_TARGET = /(?:\$basedir\w*|%~?dp0%?)"?[\\/]'?([^"\n]*?@deepseek-ai[\\/]dsh)[\\/]/

function entryIn(folder: string): string | undefined {
  const { name, bin } = jsonOf<{ name: string; bin: { dsh?: string } }>(join(folder, 'package.json'))
  const entry = name === PACKAGE && bin?.dsh ? join(folder, bin.dsh) : undefined
  return entry && isFile(entry) ? entry : undefined
}

const entryAbove = (path: string): string | undefined =>
  dirname(path) === path ? undefined : (entryIn(dirname(path)) ?? entryAbove(dirname(path)))

/** Takes the package's folder, its script, a link to that, or a shim. */
function entryBehind(path: string): string | undefined {
  if (isFolder(path)) return entryIn(path)
  const file = realPath(path)
  if (!file) return undefined
  // Links are followed only as far as needed: pnpm's real folders have the version in their name.
  const target = SHIM_TARGET.exec(textOf(file))?.[1]?.replaceAll('\\', '/')
  return (target && entryIn(resolve(dirname(file), target))) || (entryAbove(path) ?? entryAbove(file))
}

export function givenDsh(path: string): string {
  const entry = entryBehind(resolve(path))
  if (entry) return entry
  const fault = realPath(path) ? 'is not DSH' : 'does not exist'
  throw new UserError(`--dsh: ${resolve(path)} ${fault}. Give the dsh command, or the folder of the package ${PACKAGE}`)
}

export function findDsh(home: string): string {
  // Each boot links the host here, so this also finds one that npx or a version manager started.
  const lastBooted = realPath(join(home, 'profiles', 'node_modules', PACKAGE))
  for (const path of [...onPath('dsh'), ...(lastBooted ? [lastBooted] : [])]) {
    const entry = entryBehind(path)
    if (entry) return entry
  }
  throw new UserError(
    `DSH is not on PATH, and has not run in ${home}. Start it once, or name the dsh command with --dsh PATH`,
  )
}
