// The log reader and the CLI against their goals. Every figure compares two jobs that take turns in this run.
import assert from 'node:assert'
import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { zstdDecompressSync } from 'node:zlib'
import { DAY, DEFAULT_SETTINGS, HOUR } from '../src/core/settings.ts'
import { quickLook } from '../src/core/quick-look.ts'
import { readBackwards } from '../src/log/tail.ts'
import { buildCli } from '../tests/cli/build.ts'
import { removeFolder, scratchFolder } from '../tests/support/install-plugin.ts'
import { makeStore } from './make-store.ts'
import { median } from './median.ts'
import { orFailed } from './rows.ts'
import { spreadOf } from './spread.ts'

const ROUNDS = 9
/** For long runs, whose noise is small beside the goal. */
const FEW_ROUNDS = 3
const SCAN_GOAL = 1.2
const NIGHT_JOBS = 12
const FORMAT_4_EVENTS_IN_50_MB = 95_000

const PLAIN_SCRIPT = `
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import zlib from 'node:zlib'
import { decompress } from '${import.meta.resolve('fzstd')}'
function* decode(bytes) {
  if (!zlib.zstdDecompressSync) return yield Buffer.from(decompress(bytes))
  while (bytes.length > 0) {
    const { buffer, engine } = zlib.zstdDecompressSync(bytes, { info: true })
    yield buffer
    bytes = bytes.subarray(engine.bytesWritten)
  }
}
const root = process.argv[2]
for (const name of readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.zstd'))) {
  for (const text of decode(readFileSync(join(root, name)))) {
    for (const line of text.toString().split('\\n')) if (line) JSON.parse(line)
  }
}`

// Linux counts a parent's memory in its child's peak, so a small launcher stands between this process and the one measured.
const LAUNCHER = `
const report = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))'
const start = performance.now()
const peak = child_process.spawnSync(process.execPath, ['--import', report, ...process.argv.slice(1)], { stdio: ['ignore', 'ignore', 'pipe'] })
console.log(JSON.stringify({ ms: performance.now() - start, mb: peak.stderr / 1024 }))
process.exitCode = peak.status ?? 1`

function runNode(node, home, ...args) {
  const options = { encoding: 'utf8', env: { ...process.env, DSH_HOME: home } }
  return JSON.parse(execFileSync(node, ['-e', LAUNCHER, ...args], options))
}

/** A real home has a patch, which the CLI must parse. */
function makeHome(home) {
  mkdirSync(join(home, 'profiles/web'), { recursive: true })
  writeFileSync(join(home, 'profiles/web/cordis.patch.yml'), '[]')
  return home
}

async function timed(work) {
  // Lets the job before finish its clean-up, which would otherwise fall on this one.
  await sleep(200)
  const start = performance.now()
  await work()
  return { ms: performance.now() - start }
}

/** Runs the jobs in turns, so that a busy moment falls on all of them. Gives each one's runs. */
async function inTurns(rounds, ...jobs) {
  const runs = jobs.map(() => [])
  for (let round = 0; round < rounds; round++) for (const [index, job] of jobs.entries()) runs[index].push(await job())
  return runs
}

const medianOf = (runs, unit) => median(runs.map((run) => run[unit]))

function ratioRow(name, most, unit, [ours, baseline]) {
  const ratios = ours.map((run, round) => run[unit] / baseline[round][unit])
  const { ratio, text } = spreadOf(ratios, (value) => value.toFixed(2))
  const shown = (runs) => `${Math.round(medianOf(runs, unit))} ${unit === 'mb' ? 'MB' : unit}`
  const measured = `${ratio.toFixed(2)} times (${shown(ours)} against ${shown(baseline)}; ${text})`
  return { name, measured, ...(most && { goal: `at most ${most} times`, met: ratio <= most }) }
}

const growthRows = (name, runs) => [
  ratioRow(`${name}: time`, 10, 'ms', runs),
  ratioRow(`${name}: peak memory`, 1.5, 'mb', runs),
]

function decodeOnly(path) {
  for (let bytes = readFileSync(path); bytes.length > 0;) {
    bytes = bytes.subarray(zstdDecompressSync(bytes, { info: true }).engine.bytesWritten)
  }
}

async function ruleOut(path) {
  const { visit, found } = quickLook(DEFAULT_SETTINGS)
  await readBackwards(path, visit)
  if (found.stop?.ending.kind !== 'completed') throw new Error('The finished log was not ruled out')
}

async function rulingOut({ path, bytes }) {
  const runs = await inTurns(
    FEW_ROUNDS,
    () => timed(() => ruleOut(path)),
    () => timed(() => decodeOnly(path)),
  )
  const [tail, whole] = runs.map((each) => medianOf(each, 'ms'))
  const share = (100 * tail) / whole
  return {
    name: `Ruling out a finished log of ${Math.round(bytes / 1e6)} MB`,
    goal: 'under 1% of the time to decode it',
    measured: `${share.toFixed(3)}% (${tail.toFixed(2)} ms against ${Math.round(whole)} ms)`,
    met: share < 1,
  }
}

async function longLogRows({ at, scan }) {
  const oneLog = async (name, eventsPerSession) =>
    (await makeStore(at(name), { sessions: 1, eventsPerSession, format: 4 }))[0]
  const long = await oneLog('long', FORMAT_4_EVENTS_IN_50_MB)
  const short = await oneLog('short', FORMAT_4_EVENTS_IN_50_MB / 10)
  const runs = await inTurns(FEW_ROUNDS, scan(long.path), scan(short.path))
  return [await rulingOut(long), ...growthRows('CLI scan of a log ten times as long', runs)]
}

async function storeRows({ at, scan }) {
  const made = await makeStore(at('store'), { sessions: 600, eventsPerSession: 733, cutOffShare: 0.1, distinct: 60 })
  const events = made.reduce((sum, session) => sum + session.events, 0)
  for (let copy = 0; copy < 10; copy++) {
    cpSync(join(made[0].path, '..', '..'), join(at('tenfold'), `--copy-${copy}--`), { recursive: true })
  }
  const script = (path) => () => runNode(process.execPath, at('home'), path, at('store'))
  const bare = script(join(import.meta.dirname, 'bare-read.js'))
  const [ours, plain, floor] = await inTurns(ROUNDS, scan(at('store')), script(at('plain.mjs')), bare)
  const name = `CLI scan of 600 sessions and ${events} events, against decoding and parsing`
  const floorName = 'A bare script that decodes as `scan` does and parses each row (the floor), against the same'
  const rows = [ratioRow(name, SCAN_GOAL, 'ms', [ours, plain]), ratioRow(floorName, undefined, 'ms', [floor, plain])]
  const grown = await inTurns(FEW_ROUNDS, scan(at('tenfold')), scan(at('store')))
  return [...rows, ...growthRows('CLI scan of ten times the sessions', grown)]
}

/** A user's shell may have an older Node than the host, with a far slower decoder. */
async function olderNodeRow({ at, scan }) {
  const node = process.env.AUTORESUME_SYSTEM_NODE ?? process.execPath
  if (node === process.execPath) return []
  await makeStore(at('small'), { sessions: 100, eventsPerSession: 733, cutOffShare: 0.1, distinct: 10 })
  const plain = () => runNode(node, at('home'), at('plain.mjs'), at('small'))
  const version = execFileSync(node, ['--version'], { encoding: 'utf8' }).trim()
  const name = `CLI scan of 100 sessions on Node ${version}, against decoding and parsing`
  return ratioRow(name, SCAN_GOAL, 'ms', await inTurns(FEW_ROUNDS, scan(at('small'), node), plain))
}

async function reportRow({ at, cli }) {
  const homes = [makeHome(at('beside')), makeHome(at('alone'))]
  const night = { sessions: NIGHT_JOBS, cutOffShare: 0.25, ageMs: HOUR }
  for (const home of homes) await makeStore(join(home, 'sessions'), night)
  await makeStore(join(homes[0], 'sessions'), { sessions: 1500, distinct: 10, ageMs: 30 * DAY, idPrefix: 'old' })
  for (const home of homes) {
    const json = execFileSync(process.execPath, [cli, 'report', '--json'], { env: { ...process.env, DSH_HOME: home } })
    assert.equal(JSON.parse(json).totals.jobs, NIGHT_JOBS)
  }
  const runs = await inTurns(ROUNDS, ...homes.map((home) => () => runNode(process.execPath, home, cli, 'report')))
  return ratioRow(`CLI report of ${NIGHT_JOBS} jobs beside 1,500 old sessions, against none`, 1.5, 'ms', runs)
}

export async function benchReader() {
  const folder = scratchFolder()
  const { path: cli, remove } = await buildCli()
  try {
    const at = (name) => join(folder, name)
    const home = makeHome(at('home'))
    writeFileSync(at('plain.mjs'), PLAIN_SCRIPT)
    const scan = (path, node?) => () => runNode(node ?? process.execPath, home, cli, 'scan', path)
    const rows = []
    for (const measure of [longLogRows, storeRows, olderNodeRow, reportRow]) {
      rows.push(...(await orFailed(measure.name, () => measure({ at, cli, scan }))))
    }
    return rows
  } finally {
    removeFolder(folder)
    remove()
  }
}
