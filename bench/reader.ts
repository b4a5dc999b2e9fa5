// The log reader and the CLI against their goals. Every figure is a ratio of two medians taken in turns in this run.
import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { zstdDecompressSync } from 'node:zlib'
import { DEFAULT_SETTINGS } from '../src/core/settings.ts'
import { quickLook } from '../src/core/quick-look.ts'
import { readBackwards } from '../src/log/tail.ts'
import { buildCli } from '../tests/cli/build.ts'
import { removeFolder, scratchFolder } from '../tests/support/install-plugin.ts'
import { makeStore } from './make-store.ts'
import { median } from './median.ts'

const ROUNDS = 5
const SCAN_GOAL = 0.8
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

async function timed(work) {
  // Lets the job before finish its clean-up, which would otherwise fall on this one.
  await sleep(200)
  const start = performance.now()
  await work()
  return { ms: performance.now() - start }
}

/** Runs the jobs in turns, so that a busy moment falls on all of them. Gives each one's median `ms` and `mb`. */
async function medians(...jobs) {
  const samples = jobs.map(() => [])
  for (let round = 0; round < ROUNDS; round++)
    for (const [index, job] of jobs.entries()) samples[index].push(await job())
  return samples.map((runs) => ({ ms: median(runs.map(({ ms }) => ms)), mb: median(runs.map(({ mb }) => mb)) }))
}

function ratioRow(name, most, unit, [ours, baseline]) {
  const ratio = ours[unit] / baseline[unit]
  const shown = (run) => `${Math.round(run[unit])} ${unit === 'mb' ? 'MB' : unit}`
  const measured = `${ratio.toFixed(2)} times (${shown(ours)} against ${shown(baseline)})`
  return { name, goal: `at most ${most} times`, measured, met: ratio <= most }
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
  const [tail, whole] = await medians(
    () => timed(() => ruleOut(path)),
    () => timed(() => decodeOnly(path)),
  )
  const share = (100 * tail.ms) / whole.ms
  return {
    name: `Ruling out a finished log of ${Math.round(bytes / 1e6)} MB`,
    goal: 'under 1% of the time to decode it',
    measured: `${share.toFixed(3)}% (${tail.ms.toFixed(2)} ms against ${Math.round(whole.ms)} ms)`,
    met: share < 1,
  }
}

export async function benchReader() {
  const folder = scratchFolder()
  const cli = await buildCli()
  try {
    const at = (name) => join(folder, name)
    const oneLog = async (name, eventsPerSession) =>
      (await makeStore(at(name), { sessions: 1, eventsPerSession, format: 4 }))[0]
    const long = await oneLog('long', FORMAT_4_EVENTS_IN_50_MB)
    const short = await oneLog('short', FORMAT_4_EVENTS_IN_50_MB / 10)
    const made = await makeStore(at('store'), { sessions: 600, eventsPerSession: 733, cutOffShare: 0.1 })
    const events = made.reduce((sum, session) => sum + session.events, 0)
    for (let copy = 0; copy < 10; copy++) {
      cpSync(join(made[0].path, '..', '..'), join(at('tenfold'), `--copy-${copy}--`), { recursive: true })
    }
    writeFileSync(at('plain.mjs'), PLAIN_SCRIPT)

    // A real home has a patch, which the CLI must parse.
    mkdirSync(at('home/profiles/web'), { recursive: true })
    writeFileSync(at('home/profiles/web/cordis.patch.yml'), '[]')
    const scan =
      (path, node = process.execPath) =>
      () =>
        runNode(node, at('home'), cli.path, 'scan', path)
    const plainScript = (node) => () => runNode(node, at('home'), at('plain.mjs'), at('store'))
    const rows = [await rulingOut(long)]
    // A user's shell may have an older Node than the host, with another decoder.
    for (const node of new Set([process.execPath, process.env.AUTORESUME_SYSTEM_NODE ?? process.execPath])) {
      const version = execFileSync(node, ['--version'], { encoding: 'utf8' }).trim()
      const name = `CLI scan of 600 sessions and ${events} events on Node ${version}, against decoding and parsing`
      rows.push(ratioRow(name, SCAN_GOAL, 'ms', await medians(scan(at('store'), node), plainScript(node))))
    }
    const floor = () => runNode(process.execPath, at('home'), join(import.meta.dirname, 'bare-read.js'), at('store'))
    const floorName = 'A bare script that decodes as `scan` does and parses each row (the floor), against the same'
    rows.push(ratioRow(floorName, SCAN_GOAL, 'ms', await medians(floor, plainScript(process.execPath))))
    return [
      ...rows,
      ...growthRows('CLI scan of ten times the sessions', await medians(scan(at('tenfold')), scan(at('store')))),
      ...growthRows('CLI scan of a log ten times as long', await medians(scan(long.path), scan(short.path))),
    ]
  } finally {
    removeFolder(folder)
    cli.remove()
  }
}
