// Runs a script on a Node that the host accepts, after installing whatever a fresh clone lacks.
// It may import nothing but Node's own modules: it is what installs the others.
import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

const PNPM = 'pnpm@11.29.1'
const root = join(dirname(fileURLToPath(import.meta.url)), '..')
const cache = join(root, '.cache')
const windows = process.platform === 'win32'

function stop(message) {
  console.error(message)
  process.exit(1)
}

function run(command, args, cwd = root) {
  // On Windows npm and pnpm are batch files, which only a shell can start.
  const quoted = windows ? args.map((arg) => `"${arg}"`) : args
  const { status, error } = spawnSync(command, quoted, { cwd, stdio: ['ignore', 2, 2], shell: windows })
  if (status !== 0) stop(`"${command} ${args.join(' ')}" failed: ${error?.message ?? `exit code ${status}`}`)
}

/** Runs `install` unless `folder` was already installed from the same `inputs`. */
function installOnce(what, folder, inputs, install) {
  const receipt = join(folder, '.installed-from')
  if (existsSync(receipt) && readFileSync(receipt, 'utf8') === inputs) return
  console.error(`Installing ${what}...`)
  install()
  writeFileSync(receipt, inputs)
}

function nodeForHost() {
  const [major, minor] = process.versions.node.split('.').map(Number)
  if (major >= 24 || (major === 22 && minor >= 19)) return process.execPath
  const prefix = join(cache, 'node')
  installOnce('Node 24 from conda-forge', prefix, 'nodejs=24', () => {
    if (spawnSync('micromamba', ['--version']).error) {
      stop(
        `DSH needs Node 22.19 or later, and this is ${process.version}. ` +
          'Install Node 24 (https://nodejs.org), or put micromamba on PATH and it is fetched for you.',
      )
    }
    run('micromamba', ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', 'nodejs=24'])
  })
  return windows ? join(prefix, 'node.exe') : join(prefix, 'bin', 'node')
}

const node = nodeForHost()
const pnpm = join(cache, 'pnpm')
process.env.AUTORESUME_SYSTEM_NODE = process.execPath
process.env.PATH = [dirname(node), join(pnpm, 'node_modules', '.bin'), process.env.PATH].join(delimiter)

const read = (...path) => readFileSync(join(...path), 'utf8')
installOnce('dependencies', join(root, 'node_modules'), read(root, 'package-lock.json'), () =>
  run('npm', ['ci', '--include=dev']),
)
installOnce('pnpm', pnpm, PNPM, () => run('npm', ['install', '--prefix', pnpm, PNPM]))

const recipe = join(root, 'tests', 'support', 'host')
const host = join(cache, 'host')
installOnce('the DSH host', host, read(recipe, 'package.json') + read(recipe, 'pnpm-workspace.yaml'), () => {
  cpSync(recipe, host, { recursive: true })
  // npm hangs on the host's peer dependencies.
  run('pnpm', ['install', '--no-frozen-lockfile', '--reporter=silent'], host)
})

process.exit(spawnSync(node, process.argv.slice(2), { cwd: root, stdio: 'inherit' }).status ?? 1)
