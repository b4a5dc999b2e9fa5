import { spawnSync } from 'node:child_process'
import { afterAll } from 'vitest'
import { buildCli } from './build.ts'

/** The Node that a user's shell has, which may be too old for the host. */
export const SYSTEM_NODE = process.env.AUTORESUME_SYSTEM_NODE ?? process.execPath

export function runCli(cli, home, args, node = SYSTEM_NODE, nodeArgs = []) {
  // Node reads extra certificates at every start, which takes it longer than most commands.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, DSH_HOME: home, TZ: 'Asia/Shanghai' }
  const { status, stdout, stderr } = spawnSync(node, [...nodeArgs, cli, ...args], {
    env,
    encoding: 'utf8',
    maxBuffer: Infinity,
  })
  return { status, stdout, stderr, json: () => JSON.parse(stdout) }
}

/** The path of a CLI built for this test file. */
export async function testCli() {
  const { path, remove } = await buildCli()
  afterAll(remove)
  return path
}
