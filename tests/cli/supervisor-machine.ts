// A user's machine in a temporary folder: a home folder, a DSH home, and links to the real Node and the real host.
import { spawnSync } from 'node:child_process'
import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'
import { DSH, removeFolder, scratchFolder } from '../support/install-plugin.ts'
import { SYSTEM_NODE } from './run.ts'

export const AWKWARD = `my "dsh" it's 100%h $HOME \${x} & <b> \`id\` 中文`

export const HOST_PACKAGE = dirname(dirname(DSH))

export function write(file, text, mode = 0o600) {
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, text, { mode })
  return file
}

export function link(path, target) {
  mkdirSync(dirname(path), { recursive: true })
  symlinkSync(target, path)
  return path
}

/** A program that answers the question about its version as a Node of that version would. */
export const nodeOfVersion = (file, version, binary = file) =>
  write(file, `#!/bin/sh\necho "v${version} ${binary}"\n`, 0o755)

/** Node and what follows it in a file for pm2, without the shell that keeps the machine awake. */
export function commandOf(made) {
  const { script, args } = made.app()
  return script === '/bin/sh' ? args.slice(3) : [script, ...args]
}

export function addProfile(home, name, ...bundles) {
  return dirname(write(join(home, 'profiles', name, 'package.json'), JSON.stringify({ dsh: { profile: { bundles } } })))
}

/** `dshHome` is a real home to link to, where the host is to boot. */
export function testMachine(cli, { folder = 'user', dshHome = undefined } = {}) {
  const root = realpathSync(scratchFolder())
  onTestFinished(() => removeFolder(root))
  const user = join(root, folder)
  const home = join(user, '.dsh')
  const node = link(join(user, 'bin', 'node'), process.execPath)
  const dsh = link(join(user, 'node_modules', '@deepseek-ai', 'dsh'), HOST_PACKAGE)
  // The shim that pnpm writes, without its search for Node.
  write(join(user, 'bin', 'dsh'), 'exec node "$basedir/../node_modules/@deepseek-ai/dsh/lib/bin.js" "$@"', 0o755)
  if (dshHome) link(home, dshHome)
  else addProfile(home, 'web', '@deepseek-ai/dsh-web-app', 'dsh-autoresume')
  const path = `${dirname(node)}:/usr/bin:/bin`
  function supervisor(args, env = {}, cwd = root) {
    const { status, stdout, stderr } = spawnSync(SYSTEM_NODE, [cli, 'supervisor', ...args], {
      cwd,
      env: { HOME: user, PATH: path, ...env },
      encoding: 'utf8',
    })
    return { status, stdout, stderr, app: () => JSON.parse(stdout).apps[0] }
  }
  return { root, user, home, node, path, entry: join(dsh, 'lib', 'bin.js'), supervisor }
}
