// Takes each safeguard out in turn, as its file is loaded, and expects the tests that are named for it to notice.
// Usage: npm run mutate -- [part of a mutation's name ...]
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createVitest } from 'vitest/node'
import { ROOT } from '../tests/support/install-plugin.ts'
import { MUTATIONS } from './mutations.ts'

const words = process.argv.slice(2)
const chosen = Object.entries(MUTATIONS)
  .flatMap(([suite, mutations]) =>
    Object.entries(mutations).map(([name, [file, code, replacement, tests]]) => ({
      name,
      path: join(ROOT, 'src', file),
      mutate: (source) => source.replace(code, replacement),
      suite: join(ROOT, 'tests', 'simulation', `${suite}.test.ts`),
      tests,
    })),
  )
  .filter(({ name }) => words.length === 0 || words.some((word) => name.includes(word)))
if (chosen.length === 0) throw new Error(`No mutation's name has ${words.join(' or ')} in it`)

const stale = chosen.filter(({ path, mutate }) => mutate(readFileSync(path, 'utf8')) === readFileSync(path, 'utf8'))
if (stale.length > 0) throw new Error(`The source no longer holds: ${stale.map(({ name }) => name).join('; ')}`)

let applied
const mutator = {
  name: 'mutator',
  enforce: 'pre' as const,
  transform: (source, id) => (join(id) === applied?.path ? applied.mutate(source) : undefined),
}
const options = {
  config: false as const,
  root: ROOT,
  watch: false,
  reporters: [{}],
  silent: true,
  testTimeout: 120_000,
}
const vitest = await createVitest(
  'test',
  { ...options, include: ['tests/simulation/*.test.ts'] },
  { plugins: [mutator] },
)
await vitest.standalone()

/** The names of the tests in `suite` that passed and failed, of those whose name fits one of `patterns`. */
async function run(suite, patterns) {
  vitest.setGlobalTestNamePattern(new RegExp(patterns.join('|')))
  const { testModules } = await vitest.runTestSpecifications(vitest.getModuleSpecifications(suite))
  const tests = testModules.find(({ moduleId }) => join(moduleId) === suite).children
  const [passed, failed] = (['passed', 'failed'] as const).map((state) =>
    [...tests.allTests(state)].map(({ fullName }) => fullName),
  )
  return { passed, failed }
}

let missed = 0
try {
  for (const [suite, mutations] of Map.groupBy(chosen, ({ suite }) => suite)) {
    for (applied of mutations) {
      vitest.invalidateFile(applied.path)
      const { passed, failed } = await run(suite, [applied.tests])
      vitest.invalidateFile(applied.path)
      console.log(
        failed[0] ? `caught  ${applied.name}: ${failed[0]}` : `MISSED  ${applied.name}: ${passed.length} tests pass`,
      )
      if (!failed[0]) missed++
    }
    applied = undefined
    // Last, so that it also shows that no mutation has stayed in.
    const whole = await run(
      suite,
      mutations.map(({ tests }) => tests),
    )
    if (whole.failed.length > 0) throw new Error(`This fails with nothing taken out: ${whole.failed[0]}`)
  }
} finally {
  await vitest.close()
}
console.log(`${chosen.length - missed} of ${chosen.length} were caught.`)
process.exitCode = missed > 0 ? 1 : 0
