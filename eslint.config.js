import js from '@eslint/js'
import { defineConfig } from 'eslint/config'
import globals from 'globals'
import ts from 'typescript-eslint'

/** Data flows from log to state, plan and action. Each folder may import only what comes before it. */
const MAY_IMPORT = {
  log: [],
  words: [],
  // The schema of the settings, `core/settings.ts`, is made of config's fields, and the card lies over it.
  config: ['words', 'core'],
  core: ['log', 'words', 'config'],
  host: ['log', 'core'],
  runtime: ['log', 'core'],
  'own-state': ['log', 'words', 'config', 'core'],
  setup: ['log', 'config', 'core', 'own-state', 'review-guard'],
  recovery: ['log', 'words', 'core', 'host', 'runtime', 'own-state'],
  notify: ['log', 'words', 'config', 'core', 'host', 'runtime', 'own-state', 'recovery'],
  restart: ['log', 'words', 'core', 'host', 'runtime', 'own-state', 'recovery'],
  surfaces: [
    'log',
    'words',
    'config',
    'core',
    'host',
    'runtime',
    'own-state',
    'setup',
    'recovery',
    'notify',
    'restart',
  ],
  cli: ['log', 'words', 'config', 'core', 'own-state', 'setup'],
  'review-guard': ['config', 'core'],
  client: ['words'],
}
const PURE = ['words', 'config', 'core', 'client']

function importRules(folder) {
  const forbidden = Object.keys(MAY_IMPORT).filter((other) => other !== folder && !MAY_IMPORT[folder].includes(other))
  const patterns = [
    {
      regex: `^(\\.\\./)+(${forbidden.join('|')})/`,
      message: `src/${folder} may import from: ${MAY_IMPORT[folder].join(', ') || 'no other folder'}.`,
      // What goes into the browser shares the shapes of what the server sends, and none of its code.
      allowTypeImports: folder === 'client' || folder === 'words',
    },
    {
      regex: '^@deepseek-ai/',
      message: 'Import only types from the host, and only where the host is met.',
      allowTypeImports: ['host', 'review-guard', 'client', 'surfaces'].includes(folder),
    },
  ]
  if (PURE.includes(folder)) patterns.push({ regex: '^node:', message: `src/${folder} has no access to the system.` })
  if (folder === 'core')
    patterns.push({ regex: '/log/(?!(events|to-event|limits)\\.ts$)', message: 'src/core reads no file.' })
  if (folder === 'config') patterns.push({ regex: '/core/(?!settings\\.ts$)', message: 'src/config knows no session.' })
  return { files: [`src/${folder}/**`], rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] } }
}

export default defineConfig(
  { ignores: ['lib', '.cache', 'fixtures'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  Object.keys(MAY_IMPORT).map(importRules),
)
