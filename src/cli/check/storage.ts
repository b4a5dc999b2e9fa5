/** Whether what a night writes can be written. Nothing is written to find out. */
import { accessSync, constants, existsSync, lstatSync, readdirSync, statfsSync, type StatsFs, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { codeOf } from '../../log/errors.ts'
import { shellWord } from './commands.ts'
import { failure, note, ok, orElse, type Verdict, warning } from './verdict.ts'

const MB = 1e6
const GB = 1e9
/** One long job's log can take this much. */
const LEAST_BYTES = 100 * MB
const LEAST_FILES = 100

/** A link to nothing counts as there, since no folder can be made in its place. */
function isThere(path: string): boolean {
  try {
    return !!lstatSync(path)
  } catch {
    return false
  }
}

/** The plugin makes the folders that are missing, so the nearest one that exists decides. */
const nearest = (path: string, exists: (path: string) => boolean): string =>
  exists(path) || dirname(path) === path ? path : nearest(dirname(path), exists)

function fixFor(folder: string, code: string | undefined): string {
  if (code === 'EROFS') return 'Mount that disk for writing, or move DSH_HOME'
  if (code !== 'EACCES' && code !== 'EPERM') return 'Move it away, so that a folder can be made there'
  if (process.platform === 'win32') return 'Allow your user to write to it, in its Properties'
  const path = shellWord(folder)
  const isOwn = lstatSync(folder).uid === process.getuid?.()
  return `Run: ${isOwn ? '' : `sudo chown -R "$(id -un)" ${path} && `}chmod -R u+rwX ${path}`
}

function unwritable(folder: string): Verdict[] {
  const refusal = (code?: string): Verdict[] => [
    failure(`${folder} cannot be written (${code}), so no job is resumed after a restart`, fixFor(folder, code)),
  ]
  try {
    if (!statSync(folder).isDirectory()) return refusal('ENOTDIR')
    accessSync(folder, constants.R_OK | constants.W_OK | constants.X_OK)
    return []
  } catch (error) {
    return refusal(codeOf(error))
  }
}

/** One boot under `sudo` leaves folders inside it that belong to root. */
export function checkState(folder: string): Verdict[] {
  const found = nearest(folder, isThere)
  const outer = unwritable(found)
  const inner = outer.length === 0 && found === folder ? readdirSync(folder, { withFileTypes: true }) : []
  const verdicts = inner.filter((entry) => entry.isDirectory()).flatMap(({ name }) => unwritable(join(folder, name)))
  return orElse([...outer, ...verdicts], ok(`${folder} can be written`))
}

type Room = Pick<StatsFs, 'bavail' | 'bsize' | 'files' | 'ffree'>

export function verdictOnRoom(folder: string, { bavail, bsize, files, ffree }: Room): Verdict {
  const free = bavail * bsize
  const size = free < GB ? `${Math.floor(free / MB)} MB` : `${Math.floor(free / GB)} GB`
  const text = `${size} free on the disk of ${folder}`
  // A file system with no limit on files states none.
  if (files > 0 && ffree < LEAST_FILES) {
    return failure(`The disk of ${folder} has room for only ${ffree} more files`, 'Delete files that you do not need')
  }
  if (free >= GB) return ok(text)
  return (free < LEAST_BYTES ? failure : warning)(`Only ${text}`, 'Make room, so that at least 1 GB is free')
}

/** One line for each disk that `folders` lie on. */
export function checkDisks(folders: string[]): Verdict[] {
  try {
    const found = folders.map((folder) => nearest(folder, existsSync))
    const disks = new Map(found.toReversed().map((folder) => [statSync(folder).dev, folder]))
    return [...disks.values()].map((folder) => verdictOnRoom(folder, statfsSync(folder)))
  } catch (error) {
    return [note(`The free space cannot be told (${codeOf(error)})`)]
  }
}
