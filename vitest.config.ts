import { defineConfig } from 'vitest/config'

const ON_HOST = 'tests/**/*.host.test.ts'
/** These need no host either, but play or build so much that they would take `npm run test:quick` past a minute. */
const LONG = [
  'tests/simulation/{simulation,rare}.test.ts',
  'tests/cli/{commands,labels,supervisor,supervisor-systems}.test.ts',
  'tests/log/{bad-input,read,tail-rule}.test.ts',
  'tests/review/properties.test.ts',
  'tests/harm/presence.test.ts',
]

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      { test: { name: 'quick', include: ['tests/**/*.test.ts'], exclude: [ON_HOST, ...LONG], testTimeout: 120_000 } },
      { test: { name: 'long', include: LONG, exclude: [ON_HOST], testTimeout: 240_000 } },
      {
        test: {
          name: 'host',
          include: [ON_HOST],
          globalSetup: ['scripts/chromium.ts', 'scripts/ntfy.ts', 'tests/support/install-plugin.ts'],
          testTimeout: 240_000,
          hookTimeout: 240_000,
          expect: { poll: { timeout: 60_000, interval: 100 } },
        },
      },
    ],
  },
})
