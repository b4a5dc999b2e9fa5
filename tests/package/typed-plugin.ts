import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import ts from 'typescript'

const compilerOptions = { target: 'esnext', module: 'esnext' }

/** Compiles a plugin's TypeScript into the world's profile. Gives the row that mounts it. */
export function typedPlugin(world, id, source, config?) {
  const file = join(world.folder, `${id}.js`)
  writeFileSync(file, ts.transpileModule(source, { compilerOptions }).outputText)
  return world.testPlugin(file, config)
}
