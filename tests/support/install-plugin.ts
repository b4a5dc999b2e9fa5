// Builds and packs the plugin, and installs it once into a DSH home that every test then copies.
import { execFileSync } from 'node:child_process'
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

export const ROOT = join(import.meta.dirname, '..', '..')
export const HOST_MODULES = join(ROOT, '.cache', 'host', 'node_modules')
export const DSH = join(HOST_MODULES, '@deepseek-ai', 'dsh', 'lib', 'bin.js')
export const TSUP = join(ROOT, 'node_modules', 'tsup', 'dist', 'cli-default.js')

export const scratchFolder = () => mkdtempSync(join(tmpdir(), 'dsh-autoresume-'))
export const removeFolder = (folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 5 })

export function dshPlugin(home, args, profile = 'web') {
  const env = { ...process.env, DSH_HOME: home, DSH_TELEMETRY_DISABLED: '1' }
  return execFileSync(process.execPath, [DSH, 'plugin', '--profile', profile, ...args], { env, stdio: 'pipe' })
}

/** Packs today's source, not the committed `lib/`, into `folder`. Returns the tarball's path. */
export function packPlugin(folder) {
  const stage = join(folder, 'package')
  execFileSync(process.execPath, [TSUP, '--no-dts', '--out-dir', join(stage, 'lib')], { cwd: ROOT, stdio: 'pipe' })
  for (const file of ['package.json', 'cordis.patch.yml']) cpSync(join(ROOT, file), join(stage, file))
  execFileSync('npm', ['pack', '--silent'], { cwd: stage, stdio: 'pipe', shell: process.platform === 'win32' })
  const { name, version } = JSON.parse(readFileSync(join(stage, 'package.json'), 'utf8'))
  return join(stage, `${name}-${version}.tgz`)
}

/** Returns the clean-up. */
export default function installPlugin() {
  const folder = scratchFolder()
  process.env.AUTORESUME_TARBALL = packPlugin(folder)
  process.env.AUTORESUME_HOME_TEMPLATE = join(folder, 'home')
  dshPlugin(process.env.AUTORESUME_HOME_TEMPLATE, ['add', process.env.AUTORESUME_TARBALL])
  return () => removeFolder(folder)
}
