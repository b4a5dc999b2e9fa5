/** A Node that the host runs on. This command also runs on older ones. */
import { spawnSync } from 'node:child_process'
import { dirname, resolve } from 'node:path'
import { type Dsh, isWithin } from '../dsh/versions.ts'
import { UserError } from '../terminal.ts'
import { realPath } from '../files.ts'
import { onPath } from '../search-path.ts'

export interface Node {
  path: string
  version: string
}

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

const needs = ({ version, nodes }: Dsh): string => `DSH ${version} needs Node ${nodes.replaceAll('||', 'or')}`

export function givenNode(path: string, dsh: Dsh): Node {
  const node = ask(resolve(path))
  if (!node) throw new UserError(`--node: ${resolve(path)} is not a Node that can be run`)
  if (isWithin(node.version, dsh.nodes)) return node
  throw new UserError(`--node: ${node.path} is Node ${node.version}, and ${needs(dsh)}`)
}

export function findNode(dsh: Dsh): Node {
  // npm installs a global package under the folder of the Node that it runs on.
  const prefix = /^(.*)\/lib\/node_modules\//.exec(dsh.entry)?.[1]
  const others = [dirname(process.execPath), ...(prefix ? [`${prefix}/bin`] : [])]
  const unfit = new Set<string>()
  for (const path of new Set([...onPath('node'), ...onPath('node', others), process.execPath])) {
    const node = ask(path)
    if (node && isWithin(node.version, dsh.nodes)) return node
    if (node) unfit.add(node.version)
  }
  throw new UserError(
    `${needs(dsh)}, and only ${[...unfit].join(' and ')} was found. Install the latest Node 24, or name one with --node PATH`,
  )
}
