import { defineConfig } from 'vitest/config'

const ON_HOST = 'tests/**/*.host.test.ts'

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      { test: { name: 'unit', include: ['tests/**/*.test.ts'], exclude: [ON_HOST], testTimeout: 120_000 } },
      {
        test: {
          name: 'host',
          include: [ON_HOST],
          globalSetup: 'tests/support/install-plugin.ts',
          testTimeout: 240_000,
          hookTimeout: 240_000,
          expect: { poll: { timeout: 60_000, interval: 100 } },
        },
      },
    ],
  },
})
