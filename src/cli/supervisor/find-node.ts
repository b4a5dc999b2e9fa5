/** A Node that the host runs on. This command also runs on older ones. */
import { spawnSync } from 'node:child_process'
import { dirname, resolve } from 'node:path'
import { UserError } from '../terminal.ts'
import { realPath } from './files.ts'
import { onPath } from './search-path.ts'

interface Node {
  path: string
  version: string
}

const NEEDED = 'DSH needs Node 22.19 or a later 22, or Node 24 or later'
const ANSWER_WITHIN_MS = 30_000

/** fnm makes such a link for each shell, and a reboot removes it. */
const FLEETING = /fnm_multishells/

function ask(path: string): Node | undefined {
  const { stdout } = spawnSync(path, ['-p', 'process.version + " " + process.execPath'], {
    encoding: 'utf8',
    timeout: ANSWER_WITHIN_MS,
  })
  const [, version, binary] = /^v(\d+\.\d+\S*) (.+)$/m.exec(stdout ?? '') ?? []
  if (!version || !binary) return undefined
  // A link outlives an upgrade. A version manager's shim may choose another Node in another folder.
  return { version, path: realPath(path) === binary && !FLEETING.test(path) ? path : binary }
}

function fits({ version }: Node): boolean {
  const [major = 0, minor = 0] = version.split('.').map(Number)
  return major >= 24 || (major === 22 && minor >= 19)
}

export function givenNode(path: string): string {
  const node = ask(resolve(path))
  if (!node) throw new UserError(`--node: ${resolve(path)} is not a Node that can be run`)
  if (!fits(node)) throw new UserError(`--node: ${node.path} is Node ${node.version}, and ${NEEDED}`)
  return node.path
}

export function findNode(entry: string): string {
  // npm installs a global package under the folder of the Node that it runs on.
  const prefix = /^(.*)\/lib\/node_modules\//.exec(entry)?.[1]
  const others = [dirname(process.execPath), ...(prefix ? [`${prefix}/bin`] : [])]
  const tooOld = new Set<string>()
  for (const path of new Set([...onPath('node'), ...onPath('node', others), process.execPath])) {
    const node = ask(path)
    if (node && fits(node)) return node.path
    if (node) tooOld.add(node.version)
  }
  throw new UserError(
    `${NEEDED}, and only ${[...tooOld].join(' and ')} was found. Install Node 24, or name one with --node PATH`,
  )
}
