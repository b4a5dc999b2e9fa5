// DSH homes that hold only the files which a test gives, beside a profile with the plugin in it.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'
import { removeFolder, ROOT, scratchFolder } from '../support/install-plugin.ts'

export const PATCH = 'profiles/web/cordis.patch.yml'
export const HOME_PATCH = 'cordis.patch.yml'
export const SETTINGS = 'settings.yaml'
export const TEMPLATE = '# Your patch layer for this dsh profile\n[]\n'

export const row = (config, id = 'dsh-autoresume') => `- id: ${id}\n  config: ${config}\n`

/** The files of a profile after `dsh plugin add` of each bundle. */
export function profileWith(bundles, name = 'web') {
  const files = {
    [`profiles/${name}/package.json`]: JSON.stringify({
      dependencies: Object.fromEntries(bundles.map((bundle) => [bundle, `github:someone/${bundle}`])),
      dsh: { profile: { bundles: ['@deepseek-ai/dsh-base', ...bundles] } },
    }),
  }
  for (const bundle of bundles) {
    const folder = `profiles/${name}/node_modules/${bundle}`
    files[`${folder}/cordis.patch.yml`] = `- insert: [{ id: "${bundle}", name: "${bundle}" }]`
    files[`${folder}/package.json`] =
      bundle === 'dsh-autoresume'
        ? readFileSync(join(ROOT, 'package.json'), 'utf8')
        : JSON.stringify({ dsh: { bundle: { patch: './cordis.patch.yml' } } })
  }
  return files
}

/** A file given as undefined is left out. */
export function writeFiles(home, files) {
  for (const [file, content] of Object.entries(files).filter(([, content]) => content !== undefined)) {
    mkdirSync(dirname(join(home, file)), { recursive: true })
    writeFileSync(join(home, file), content as string)
  }
}

export function homeOf(files = {}) {
  const home = scratchFolder()
  onTestFinished(() => removeFolder(home))
  writeFiles(home, { ...profileWith(['dsh-autoresume']), [PATCH]: TEMPLATE, ...files })
  return home
}
