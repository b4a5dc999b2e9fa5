import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'
import { BaseSequencer, type TestSpecification } from 'vitest/node'

const ON_HOST = 'tests/**/*.host.test.ts'
/** These need no host either, but play or build so much that they would take `npm run test:quick` past a minute. */
const LONG = [
  'tests/simulation/{simulation,rare}.test.ts',
  'tests/cli/{commands,labels,supervisor,supervisor-systems}.test.ts',
  'tests/log/{bad-input,read,tail-rule}.test.ts',
  'tests/review/properties.test.ts',
  'tests/harm/presence.test.ts',
]

const IN_A_BROWSER = /tests\/client\/.*\.host\./
const PROJECTS = ['long', 'host', 'quick']

/** The longest files start first, so that none is left to run alone at the end. */
class LongFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const place = ({ project, moduleId }: TestSpecification): number =>
      IN_A_BROWSER.test(moduleId) ? -1 : PROJECTS.indexOf(project.name)
    return (await super.sort(files)).sort((one, other) => place(one) - place(other))
  }
}

export default defineConfig({
  test: {
    // A test on the host waits about as long as it works.
    maxWorkers: Math.min(availableParallelism() + 2, 8),
    sequence: { sequencer: LongFirst },
    projects: [
      { test: { name: 'quick', include: ['tests/**/*.test.ts'], exclude: [ON_HOST, ...LONG], testTimeout: 120_000 } },
      { test: { name: 'long', include: LONG, exclude: [ON_HOST], testTimeout: 240_000 } },
      {
        test: {
          name: 'host',
          include: [ON_HOST],
          globalSetup: ['scripts/chromium.ts', 'scripts/ntfy.ts', 'tests/support/set-up-hosts.ts'],
          // Tests that share a host wait for each other, so all of them must be running.
          maxConcurrency: 100,
          // That waiting counts as a test's own time. Each single wait has a shorter limit.
          testTimeout: 900_000,
          hookTimeout: 240_000,
          expect: { poll: { timeout: 60_000, interval: 100 } },
        },
      },
    ],
  },
})
