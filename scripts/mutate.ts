// Takes each guard out in turn, in a copy of the project, and expects the simulation's tests to notice.
import { spawnSync } from 'node:child_process'
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { removeFolder, ROOT, scratchFolder } from '../tests/support/install-plugin.ts'

const guard = (name) => ['core/guards.ts', new RegExp(`\\{ guard: '${name}',.*\\n`), '']

/** The file under src/, the code that is the guard, and what stands in its place. */
const MUTATIONS = {
  'attempts in a row': guard('attempts'),
  'one continue for an empty balance': guard('funds'),
  'a continue killed before output': guard('silent-kill'),
  'three quick restarts': guard('restart-loop'),
  'continues that finish no step': guard('budget'),
  'continues in all': guard('total-budget'),
  'one more continue, once': ['core/work.ts', ' || history.ledger.graceUsed', ''],
  'three slow continues': ['core/work.ts', 'SLOW_WAITS_MS[slowTurns(situation).length]', 'SLOW_WAITS_MS[0]'],
  maxWaitMs: ['core/work.ts', '+ settings.maxWaitMs', '+ Infinity'],
  scanWindowMs: ['core/plan.ts', '> settings.scanWindowMs', '> Infinity'],
  'a stated time': ['core/timing.ts', 'const stated = statedTime(failure, failedAt)', 'const stated = undefined'],
  'a Stop is final': [
    'core/turn.ts',
    "ending.kind === 'interrupted'",
    "ending.kind === 'interrupted' || ending.by === 'user'",
  ],
  'a permanent failure': ['core/verdict.ts', " || failure.class === 'permanent'", ''],
  'a waiting question': ['core/verdict.ts', 'if (wait) return', 'if (false) return'],
  'queued input': ['core/plan.ts', 'isInputPending(situation))', 'false)'],
  'a cancel': ['core/verdict.ts', "turn.wish === 'cancel'", 'false'],
  off: ['core/left-alone.ts', 'if (history.off)', 'if (false)'],
  'a paused goal': ['core/goal.ts', '=== goal.loadedAt ? goal : undefined', '=== goal.loadedAt ? goal : goal'],
  'a running turn': ['core/plan.ts', 'if (situation.running)', 'if (false)'],
  "another process's claim": ['recovery/own-state/claims.ts', '.includes(true)', ' && false'],
  'a missing provider': ['core/plan.ts', 'if (situation.providerMissing)', 'if (false)'],
}

const copy = scratchFolder()
for (const entry of ['src', 'tests', 'package.json', 'vitest.config.ts'])
  cpSync(join(ROOT, entry), join(copy, entry), { recursive: true })
symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'), 'junction')

function firstFailure() {
  const vitest = join(ROOT, 'node_modules', 'vitest', 'vitest.mjs')
  const args = [vitest, 'run', '--project', 'unit', '--bail', '1', '--reporter', 'json', 'tests/simulation']
  const { testResults } = JSON.parse(
    spawnSync(process.execPath, args, { cwd: copy, encoding: 'utf8', maxBuffer: Infinity }).stdout,
  )
  return testResults.flatMap((file) => file.assertionResults).find(({ status }) => status === 'failed')?.fullName
}

try {
  if (firstFailure()) throw new Error('A test fails with no guard taken out')
  for (const [name, [file, code, replacement]] of Object.entries(MUTATIONS)) {
    const path = join(copy, 'src', file)
    const source = readFileSync(path, 'utf8')
    if (source.replace(code, replacement) === source) throw new Error(`src/${file} no longer holds ${code}`)
    writeFileSync(path, source.replace(code, replacement))
    const failed = firstFailure()
    writeFileSync(path, source)
    console.log(failed ? `caught  ${name}: ${failed}` : `MISSED  ${name}`)
    if (!failed) process.exitCode = 1
  }
} finally {
  removeFolder(copy)
}
