// Long tasks of every kind on the real host, with everything on, a flaky model and a kill every few seconds.
// Usage: npm run soak -- [kills] [seed]
import assert from 'node:assert/strict'
import { cpSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { stableHash } from '../src/core/message-id.ts'
import { startService } from '../tests/notify/services.ts'
import installPlugin, { dshPlugin, scratchFolder } from '../tests/support/install-plugin.ts'
import { createWorld, until } from '../tests/support/world.ts'
import { faultsOf, isDone, toldOf } from './soak/checks.ts'
import { flakyProvider, FOLLOW_UP, KINDS } from './soak/model.ts'

const [kills = 100, seed = Date.now() % 2 ** 31] = process.argv.slice(2).map(Number)
const AT_ONCE = 4
/** Longer than the first slow retry, which random failures can earn. */
const MORNING_MS = 15 * 60_000
/** Only waits are shortened. By default every task would be held after three quick kills, and little would be tested. */
const CONFIG = {
  restartLoopDecayMs: 1500,
  retryDelayMs: 100,
  probeIntervalMs: 200,
  stallTimeoutMs: 1000,
  queueGraceMs: 500,
  nudge: { openTodos: true },
  fallback: { models: ['gateway/gateway-large'], afterMs: 500 },
}

let draws = 0
const random = () => stableHash(`${++draws}:${seed}:${draws}`) / 2 ** 32

console.log(`Soaking through ${kills} kills with seed ${seed}...`)
const tasks = new Map()
const provider = flakyProvider(tasks, random)
const cleanUp = installPlugin()
const hook = await startService('json')
const notify = { afterMs: 200, to: [{ url: hook.url }] }
const world = await createWorld({ script: provider.turn, config: { ...CONFIG, notify } })
world.model.probeScript = provider.probe

async function startTask(host) {
  const kind = Object.keys(KINDS)[tasks.size % Object.keys(KINDS).length]
  const [name, id] = [`task-${tasks.size + 1}`, await host.createSession()]
  tasks.set(name, { name, id, kind, goal: () => world.rows(id, 'goal/change').at(-1).data.goal })
  if (kind === 'goal') await host.call('goal.create', { sessionId: id, objective: `Do ${name}.`, maxGoalRounds: 50 })
  else await host.prompt(id, `Do ${name}.`)
  if (kind === 'follow-up') await host.prompt(id, FOLLOW_UP)
}

const statusOf = (host, { id }) => host.call('autoresume/status', { args: { sessionId: id } }).catch(() => undefined)

/** The person comes by now and then, and stops a task that is running. The kill may follow at once. */
async function pressStop(host, task) {
  if ((await statusOf(host, task))?.code !== 'running') return
  await host.stop(task.id)
  task.stoppedAt = Date.now()
}

/** A kill within the host's write batch can take a prompt with it before anything could know of it. */
const reachedDisk = ({ id }) => world.rows(id, 'agent/inbox/spliced').length > 0

/** Only a guess, by which to keep a few tasks going. The last host gives each task's outcome. */
const isOpen = (task) =>
  !(task.seemsOver ||= !!task.stoppedAt || isDone(world, task) || toldOf(hook, task, 'needs-you').length > 0) &&
  reachedDisk(task)

async function night() {
  for (let kill = 1; kill <= kills; kill++) {
    const open = [...tasks.values()].filter(isOpen)
    const host = await world.boot()
    const killAt = Date.now() + random() * 4000
    for (let count = open.length; count < AT_ONCE && Date.now() < killAt; count++) await startTask(host)
    await sleep(Math.max(0, killAt - Date.now()))
    for (const task of open.filter(({ kind }) => kind === 'stopped')) await pressStop(host, task)
    assert.ok(host.alive(), `The host died by itself:\n${host.stderr}`)
    const signal = random() < 0.5 ? 'SIGKILL' : 'SIGTERM'
    assert.equal(await host.kill(signal), signal === 'SIGKILL' ? signal : 0)
    if (kill % 10 === 0) console.log(`${kill} kills, ${tasks.size} tasks`)
  }
}

async function outcomeOf(host, task) {
  if (task.kind === 'stopped' && !task.stoppedAt) await pressStop(host, task)
  if (task.stoppedAt) return 'stopped by a person'
  const { standing, code } = (task.status = await statusOf(host, task)) ?? {}
  if (standing === 'finished' && isDone(world, task)) return 'finished'
  const wasTold = toldOf(hook, task, 'needs-you').some((told) => told.code === code)
  return standing === 'needs-you' && wasTold ? `needs you, and told: ${code}` : undefined
}

async function morning(counted) {
  provider.calm = true
  const host = await world.boot()
  const isBusy = ({ outcome, status }) => !outcome && (!status || ['waiting', 'running'].includes(status.standing))
  async function look() {
    for (const task of counted) task.outcome ??= await outcomeOf(host, task)
    return counted.every(({ outcome }) => outcome)
  }
  // What is at rest with no outcome has half a minute to prove that it was only between two turns, or about to be told.
  let busyAt = Date.now()
  await until(
    'the tasks',
    async () => {
      if (counted.some(isBusy)) busyAt = Date.now()
      return (await look()) || Date.now() > busyAt + 30_000
    },
    MORNING_MS,
  ).catch((error) => console.log(error.message))
  for (const task of counted) task.outcome ??= 'stranded'
  await host.kill('SIGTERM')
}

function report(counted) {
  const count = (pattern) => world.hosts.flatMap((host) => host.journal()).filter((line) => pattern.test(line)).length
  const listed = (counts) => Object.entries(counts).map(([name, number]) => `${name}: ${number}`)
  for (const [outcome, some] of Object.entries(Object.groupBy(counted, ({ outcome }) => outcome)))
    console.log(`${some.length} of ${counted.length} tasks: ${outcome}`)
  console.log(`Prompts that never reached the disk, and are not counted: ${tasks.size - counted.length}`)
  console.log(`Provider faults: ${listed(provider.faults).join(', ')}`)
  const continues = counted.flatMap(({ id }) => world.notices(id)).length
  console.log(
    `${continues} continues, ${count(/ moves from /)} moves to a fallback, ${count(/ leaves .* for /)} back, ${hook.calls.length} notifications`,
  )
}

try {
  await night()
  const counted = [...tasks.values()].filter(reachedDisk)
  await morning(counted)
  report(counted)
  const faulty = counted.flatMap((task) => faultsOf(world, hook, task).map((fault) => ({ task, fault })))
  for (const { task, fault } of faulty) {
    const lines = world.hosts.flatMap((host) => host.journal()).filter((line) => line.includes(task.id))
    console.log(
      [`\n${task.name} (${task.kind}): ${fault}. ${JSON.stringify(task.status)}`, ...lines.slice(-8)].join('\n'),
    )
  }
  if (faulty.length > 0) {
    const copy = scratchFolder()
    cpSync(world.home, copy, { recursive: true, verbatimSymlinks: true })
    throw new Error(`A promise was broken. The logs are in ${copy}`)
  }

  dshPlugin(world.home, ['remove', 'dsh-autoresume'])
  const bare = await world.boot()
  for (const { id } of counted) await bare.open(id)
  console.log('Nothing was doubled, lost or overridden, and every log loads with the plugin removed.')
} finally {
  await Promise.all([world.close(), hook.close()])
  cleanUp()
}
