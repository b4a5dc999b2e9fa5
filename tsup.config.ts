import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { defineConfig, type Options } from 'tsup'

/** Node takes far longer over a library's many files than over the part of it that we use. */
const BUNDLED = ['fzstd', 'js-yaml', 'leven', 'luxon', 'parse-duration', 'semver', 'zod']

function licenceOf(library: string): string {
  const folder = join(import.meta.dirname, 'node_modules', library)
  const file = readdirSync(folder).find((name) => /^licen[sc]e/i.test(name))
  if (!file) throw new Error(`${library} has no licence file`)
  return `# ${library}\n\n${readFileSync(join(folder, file), 'utf8').replaceAll('\r', '').trim()}\n`
}

/**
 * Each entry is one file that imports no other of ours. So its name never changes, and a host that runs through an
 * upgrade cannot join one release's code to another's.
 */
export const forNode = {
  outDir: 'lib',
  format: 'esm',
  platform: 'node',
  target: 'node20',
  removeNodeProtocol: false,
  splitting: false,
  noExternal: BUNDLED.map((library) => new RegExp(`^${library}(/|$)`)),
  esbuildPlugins: [
    {
      // esbuild leaves out the unused parts of a namespace only where the importer makes it.
      name: 'used-parts-of-zod',
      setup: (build) =>
        build.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
          contents: readFileSync(path, 'utf8').replace("import { z } from 'zod'", "import * as z from 'zod'"),
          loader: 'ts',
        })),
    },
  ],
} satisfies Options

const plugins = { index: 'src/index.ts', 'review-guard': 'src/review-guard/index.ts' }

/** Style sheets are strings, which the minifier leaves alone. */
const withoutComments = (source: string): string => source.replace(/\/\*.*?\*\//gs, '').replace(/\n\s+/g, '\n')

export default defineConfig([
  {
    ...forNode,
    entry: { ...plugins, cli: 'src/cli/index.ts', keeper: 'src/notify/channels/keeper.ts' },
    clean: ['!client.cjs', '!core.*'],
    dts: { entry: plugins },
    plugins: [
      {
        name: 'licences',
        buildEnd() {
          writeFileSync(join(this.options.outDir, 'LICENSES.md'), BUNDLED.map(licenceOf).join('\n'))
        },
      },
    ],
  },
  // Built apart, or the types that it shares with the plugin would get a file with a hash in its name.
  { ...forNode, entry: { core: 'src/core/index.ts' }, dts: true },
  {
    // The host's page loads a plugin as one CommonJS factory, and supplies React to it.
    entry: { client: 'src/client/index.ts' },
    outDir: 'lib',
    format: 'cjs',
    platform: 'browser',
    target: 'es2022',
    // Only here: the host's gateway reads the names of parameters from the server's source.
    minify: true,
    // Chinese as it is, and not as escapes of twice the size.
    esbuildOptions: (options) => void (options.charset = 'utf8'),
    esbuildPlugins: [
      {
        name: 'style-sheets',
        setup: (build) =>
          build.onLoad({ filter: /styles\.ts$/ }, ({ path }) => ({
            contents: withoutComments(readFileSync(path, 'utf8')),
            loader: 'ts',
          })),
      },
    ],
    external: ['react', 'react/jsx-runtime'],
    banner: {
      js: 'window.__ModuleLoader__.load({id:"dsh-autoresume",factory:(require)=>{var module={exports:{}},exports=module.exports;',
    },
    footer: { js: 'return module.exports}});' },
  },
])
