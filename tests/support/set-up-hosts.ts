// Vitest's global setup: installs the plugin, and does once what every world and every boot would repeat.
import { mkdirSync, readdirSync, renameSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import installPlugin from './install-plugin.ts'
import { endedAs } from './steps.ts'
import { createWorld } from './world.ts'

/** A world then copies a link for each of the plugin's dependencies, and not its files. */
function linkDependencies(template) {
  const modules = join('profiles', 'web', 'node_modules')
  const [installed, shared] = [join(template, modules), join(dirname(template), 'shared', modules)]
  mkdirSync(shared, { recursive: true })
  for (const name of readdirSync(installed).filter((name) => !/^(\.|dsh-autoresume$)/.test(name))) {
    renameSync(join(installed, name), join(shared, name))
    symlinkSync(join(shared, name), join(installed, name), 'junction')
  }
}

async function fillBootCache(folder) {
  mkdirSync(folder)
  process.env.AUTORESUME_BOOT_CACHE = folder
  const world = await createWorld()
  try {
    const host = await world.boot()
    await endedAs(world, await host.startTask(), 'completed')
    await host.kill('SIGTERM')
  } finally {
    await world.close()
  }
}

export default async function setUp() {
  const cleanUp = installPlugin()
  const template = process.env.AUTORESUME_HOME_TEMPLATE
  linkDependencies(template)
  await fillBootCache(join(dirname(template), 'boot-cache'))
  return cleanUp
}
