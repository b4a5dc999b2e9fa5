import { readFileSync } from 'node:fs'
import { defineConfig } from 'tsup'

const libraries = { index: 'src/index.ts', core: 'src/core/index.ts', 'review-guard': 'src/review-guard/index.ts' }

/** Style sheets are strings, which the minifier leaves alone. */
const withoutComments = (source: string): string => source.replace(/\/\*.*?\*\//gs, '').replace(/\n\s+/g, '\n')

export default defineConfig([
  {
    entry: { ...libraries, cli: 'src/cli/index.ts', keeper: 'src/notify/channels/keeper.ts' },
    outDir: 'lib',
    format: 'esm',
    platform: 'node',
    target: 'node20',
    removeNodeProtocol: false,
    clean: ['!client.cjs'],
    dts: { entry: libraries },
  },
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
