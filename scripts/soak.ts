// Long tasks of every kind on the real host, with everything on, a flaky model and a kill every few seconds.
// Usage: npm run soak -- [kills] [seed]
import { cpSync, globSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { stableHash } from '../src/core/message-id.ts'
import { startService } from '../tests/notify/services.ts'
import { dshPlugin, scratchFolder } from '../tests/support/install-plugin.ts'
import setUpHosts from '../tests/support/set-up-hosts.ts'
import { createWorld } from '../tests/support/world.ts'
import { faultsOf } from './soak/checks.ts'
import { outcomeOf, questionIn, reachedDisk, toldOf } from './soak/evidence.ts'
import { boot, hostOf, kill, skipMinutes } from './soak/hosts.ts'
import { createOwner } from './soak/owner.ts'
import { flakyProvider } from './soak/provider.ts'
import { countTroubles } from './soak/troubles.ts'

const [kills = 100, seed = Date.now() % 2 ** 31] = process.argv.slice(2).map(Number)
const AT_ONCE = 5
const SILENT_BOOTS = 8
/** Counted from a host's first request, or for an early kill from its boot. */
const LONGEST_LIFE_MS = 3000
const SHARE_OF_EARLY_KILLS = 0.2
/** On a slow machine a host lives longer, or it would get nothing done. */
const LONGEST_LIFE_IN_BOOTS = 1.5
const SHARE_WITH_TWO_HOSTS = 0.4
/** Longer than a message is gathered, and than a timer of the plugin takes to notice that the clock has moved. */
const QUIET_MS = 6000
/** In all, longer than the first slow try, which random failures can earn. */
const SKIPPED_MINUTES = [5, 6, 4]
const LAST_QUIET_MS = 30_000
const LONGEST_MORNING_MS = 5 * 60_000

/** Only waits are shortened. By default every task would be held after three quick kills, and little would be tested. */
const configFor = (hook) => ({
  restartLoopDecayMs: 1500,
  retryDelayMs: 100,
  probeIntervalMs: 200,
  stallTimeoutMs: 1000,
  queueGraceMs: 500,
  nudge: { openTodos: true },
  fallback: { models: ['gateway/gateway-large'], afterMs: 500 },
  notify: { afterMs: 200, longJobMs: 0, to: [{ url: hook.url }] },
})

let draws = 0
const random = () => stableHash(`${++draws}:${seed}:${draws}`) / 2 ** 32

console.log(`Soaking through ${kills} kills with seed ${seed}...`)
const cleanUp = await setUpHosts()
const hook = await startService('json')
const owner = createOwner()
const provider = flakyProvider({ owner, random, hostOf: (request) => hostOf(world, request) })
const world = await createWorld({ script: provider.turn, config: configFor(hook) })
world.model.probeScript = provider.probe
writeFileSync(join(world.cwd, 'runs.txt'), '')

/** Only a guess, by which to keep a few tasks going. One that has long been silent gives up its place. */
function isUnderWay(task) {
  const lastHost = task.requests.at(-1)?.host ?? task.startedIn
  if (task.stoppedAt || task.answeredIn || !world.hosts.slice(-SILENT_BOOTS).includes(lastHost)) return false
  const waitsForPerson =
    toldOf(hook, task, 'needs-you').length > 0 ||
    world.endings(task.id).includes('blocked') ||
    !!questionIn(world.rows(task.id))
  return reachedDisk(world, task) && !waitsForPerson
}

let killed = 0

async function liveAndDie(host, { isLast = false } = {}) {
  const longestMs = Math.max(LONGEST_LIFE_MS, LONGEST_LIFE_IN_BOOTS * (host.readyAt - host.bootedAt))
  const isEarly = !isLast && random() < SHARE_OF_EARLY_KILLS
  const atWork = isEarly ? Promise.resolve() : Promise.race([host.firstRequest.promise, sleep(longestMs)])
  let isUp = false
  const time = atWork.then(() => sleep((isLast ? 0.5 : random()) * longestMs)).then(() => (isUp = true))
  void owner.watch(world, host)
  // Kills break most loops up, so one is left for the host that takes over.
  if (isLast) for (const kind of ['loop', 'build']) await owner.startTask(host, kind)
  const wanted = AT_ONCE - [...owner.tasks.values()].filter(isUnderWay).length
  for (let count = 0; count < wanted && !isUp; count++) await owner.startTask(host)
  // Half of the kills come sooner if there is a Stop, or a subagent is refused.
  await (random() < 0.5 && !isLast ? Promise.race([time, host.badMoment.promise]) : time)
  await kill(host, random() < 0.5 ? 'SIGKILL' : 'SIGTERM')
  if (++killed % 10 === 0) console.log(`${killed} kills, ${owner.tasks.size} tasks`)
}

/** A supervisor: it boots a host each time that its last has died. */
async function supervise(untilBoots) {
  while (world.hosts.length < untilBoots) await liveAndDie(await boot(world))
}

/** One host, then two side by side. The last to be killed does not come back, so the other has to take its work over. */
async function night() {
  await supervise(kills * (1 - SHARE_WITH_TWO_HOSTS) - 1)
  await Promise.all([supervise(kills - 1), supervise(kills - 1)])
  const [doomed, survivor] = await Promise.all([boot(world), boot(world)])
  void owner.watch(world, survivor)
  await liveAndDie(doomed, { isLast: true })
  return survivor
}

/** Where nothing moves and tasks are left, the host's clock is set forward, so that no long wait is sat out. */
async function morning(host, tasks) {
  provider.calm = true
  const skips = [...SKIPPED_MINUTES]
  const activity = () => tasks.reduce((sum, { requests }) => sum + requests.length, hook.calls.length)
  for (const end = Date.now() + LONGEST_MORNING_MS; ;) {
    let [seen, quietSince] = [activity(), Date.now()]
    while (Date.now() < Math.min(quietSince + (skips.length > 0 ? QUIET_MS : LAST_QUIET_MS), end)) {
      await sleep(250)
      if (activity() > seen) [seen, quietSince] = [activity(), Date.now()]
    }
    for (const task of tasks) task.outcome = outcomeOf(world, hook, task)
    if (tasks.every(({ outcome }) => outcome) || skips.length === 0) break
    console.log(`${tasks.filter(({ outcome }) => !outcome).length} tasks are left. ${skips[0]} minutes pass.`)
    await skipMinutes(host, skips.shift())
  }
  await owner.glance(world, host, { finished: tasks.length })
  await kill(host, 'SIGTERM')
}

function report(tasks, troubles) {
  const byOutcome = Object.groupBy(tasks, ({ outcome }) => outcome ?? 'neither finished nor told')
  console.log(`\nOf ${tasks.length} tasks:`)
  for (const [outcome, some] of Object.entries(byOutcome)) console.log(`${`${some.length}`.padStart(6)}  ${outcome}`)
  console.log(`Not counted: ${owner.tasks.size - tasks.length} whose prompt was killed before it reached the disk.`)
  console.log('\nWhat happened to them:')
  for (const [name, times] of Object.entries(troubles)) console.log(`${`${times}`.padStart(6)}  ${name}`)
  const continues = tasks.flatMap(({ id }) => world.notices(id)).length
  console.log(`The plugin wrote to the model ${continues} times, and to the webhook ${hook.calls.length} times.`)
}

/** The plugin's journal only explains a fault. */
function explain(task, faults) {
  const lines = world.hosts.flatMap((host, place) => host.journal().map((line) => `host ${place}: ${line}`))
  const told = toldOf(hook, task, 'finished', 'needs-you')
  console.log(`\n${task.name} (${task.kind}, ${task.id}): ${faults.join('; ')}.`)
  console.log(JSON.stringify({ told, stoppedAt: task.stoppedAt, shown: task.shownTooSoon }))
  console.log(
    lines
      .filter((line) => line.includes(task.id))
      .slice(-8)
      .join('\n'),
  )
}

function keepLogs() {
  const copy = scratchFolder()
  for (const name of ['sessions', 'dsh-autoresume'])
    cpSync(join(world.home, name), join(copy, name), { recursive: true, filter: (path) => basename(path) !== 'alive' })
  return copy
}

/** A subagent's session cannot be opened by itself, so DSH only reads it. */
async function loadWithoutPlugin() {
  dshPlugin(world.home, ['remove', 'dsh-autoresume'])
  const bare = await boot(world)
  const ofTasks = [...owner.tasks.values()].map(({ id }) => id)
  const ids = globSync(join(world.home, 'sessions', '*', '*')).map((folder) => basename(folder))
  for (const sessionId of ids.filter(world.logFile))
    await (ofTasks.includes(sessionId) ? bare.open(sessionId) : bare.call('session.history', { sessionId }))
  console.log(`All ${ids.length} logs load with the plugin removed.`)
}

try {
  const survivor = await night()
  const tasks = [...owner.tasks.values()].filter((task) => reachedDisk(world, task))
  await morning(survivor, tasks)
  const troubles = { ...countTroubles(world, tasks), ...provider.faults }
  report(tasks, troubles)

  const faulty = tasks.map((task) => [task, faultsOf(world, hook, task)]).filter(([, faults]) => faults.length > 0)
  for (const [task, faults] of faulty) explain(task, faults)
  if (faulty.length > 0) throw new Error('A promise was broken.')
  console.log('\nNothing was stranded, doubled, overridden or wrongly called finished.')
  await loadWithoutPlugin()

  const untested = Object.keys(troubles).filter((name) => troubles[name] === 0)
  if (untested.length > 0) {
    console.error(`This soak proves too little, so give it more kills. It had no: ${untested.join('; ')}.`)
    process.exitCode = 1
  }
} catch (error) {
  console.error(error, `\nThe logs are in ${keepLogs()}`)
  process.exitCode = 1
} finally {
  for (const host of world.hosts) host.isDoomed = true
  await Promise.all([world.close(), hook.close()])
  cleanUp()
}
