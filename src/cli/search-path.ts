/** The shell's PATH: what is on it, and what a supervisor should get of it. */
import { delimiter, dirname, isAbsolute, join } from 'node:path'
import { isFile, realPath } from './files.ts'

const ENDINGS = process.platform === 'win32' ? ['.exe', '.cmd'] : ['']

/** A relative entry would mean another folder under the supervisor. */
const folders = (): string[] => [...new Set((process.env.PATH ?? '').split(delimiter).filter(isAbsolute))]

export const onPath = (program: string, among = folders()): string[] =>
  among.flatMap((folder) => ENDINGS.map((ending) => join(folder, program + ending))).filter(isFile)

/** The order changes only if another Node would win: a folder such as /usr/bin, put first, hides the user's own tools. */
export function servicePath(node: string, profileFolder: string): string {
  // `dsh plugin exec` adds this one.
  const plugins = realPath(join(profileFolder, 'node_modules', '.bin'))
  const kept = folders().filter((folder) => !plugins || realPath(folder) !== plugins)
  const first = onPath('node', kept)[0] === node ? [] : [dirname(node)]
  return [...new Set([...first, ...kept])].join(delimiter)
}
