/** Where the host is installed, and what its manifest says. */
import { dirname, join, resolve } from 'node:path'
import { UserError } from '../terminal.ts'
import { isFile, isFolder, jsonOf, realPath, textOf } from '../files.ts'
import { onPath } from '../search-path.ts'
import { type Dsh, EARLY_NODES } from './versions.ts'

const PACKAGE = '@deepseek-ai/dsh'

/** In the shell and batch files that npm and pnpm write: the package's folder, from the shim's own. */
const SHIM_TARGET = /(?:\$basedir\w*|%~?dp0%?)"?[\\/]'?([^"\n]*?@deepseek-ai[\\/]dsh)[\\/]/

interface Manifest {
  name: string
  version: string
  bin: { dsh?: string }
  engines: { node?: string }
}

function dshIn(folder: string): Dsh | undefined {
  const { name, version = '', bin, engines } = jsonOf<Manifest>(join(folder, 'package.json'))
  const entry = name === PACKAGE && bin?.dsh ? join(folder, bin.dsh) : undefined
  return entry && isFile(entry) ? { entry, version, nodes: engines?.node ?? EARLY_NODES } : undefined
}

const dshAbove = (path: string): Dsh | undefined =>
  dirname(path) === path ? undefined : (dshIn(dirname(path)) ?? dshAbove(dirname(path)))

/** Takes the package's folder, its script, a link to that, or a shim. */
export function dshBehind(path: string): Dsh | undefined {
  if (isFolder(path)) return dshIn(path)
  const file = realPath(path)
  if (!file) return undefined
  // Links are followed only as far as needed: pnpm's real folders have the version in their name.
  const target = SHIM_TARGET.exec(textOf(file))?.[1]?.replaceAll('\\', '/')
  return (target && dshIn(resolve(dirname(file), target))) || (dshAbove(path) ?? dshAbove(file))
}

export function givenDsh(path: string): Dsh {
  const dsh = dshBehind(resolve(path))
  if (dsh) return dsh
  const fault = realPath(path) ? 'is not DSH' : 'does not exist'
  throw new UserError(`--dsh: ${resolve(path)} ${fault}. Give the dsh command, or the folder of the package ${PACKAGE}`)
}

/** One that npx or a version manager started is found by `lastScript`, or by the link that an early host leaves. */
export function findDsh(home: string, lastScript: string | undefined): Dsh | undefined {
  const linked = realPath(join(home, 'profiles', 'node_modules', PACKAGE))
  return [...onPath('dsh'), lastScript, linked].flatMap((path) => (path && dshBehind(path)) || [])[0]
}
