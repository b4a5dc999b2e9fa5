// Seeded histories: a list of things that happen, then an end to all faults, with the referee watching throughout.
import fc from 'fast-check'
import { RestartRefused } from '../../src/restart/restart-control.ts'
import { watchDeadlines } from './deadline.ts'
import { SHUTDOWN_ENDINGS } from './process.ts'
import { checkForgotten, checkNothingLost } from './promises/never-harm.ts'
import { subagentsOf } from './promises/whole-job.ts'
import { AILMENTS, nameOf, OVERFLOW, PROBE_QUIRKS, REFUSALS, SHORTFALLS } from './provider.ts'
import { ROUTE, SECOND, SPARE, THIRD } from './provider.ts'
import { CRASH_AFTER_NOTICES } from './script.ts'
import { checkEnd } from './verdict.ts'
import { HOUR, MINUTE, World } from './world.ts'

const SESSIONS = ['a', 'b']
const oneOf = (...values) => fc.constantFrom(...values)
const session = oneOf('a', 'a', 'b')
const slot = oneOf(0, 0, 0, 1)
const step = fc.oneof(
  { weight: 8, arbitrary: oneOf('tool') },
  { weight: 8, arbitrary: oneOf('question', 'plan', 'approval', 'delegate') },
  { weight: 3, arbitrary: oneOf('background', 'background', 'server') },
  { weight: 3, arbitrary: oneOf('workflow', 'workflow', 'workflow', 'schedule', 'schedule', 'daily') },
)
const steps = fc.array(step, { maxLength: 4 })
const goalSteps = fc.tuple(steps, oneOf([], ['complete'], ['complete'], ['block'])).map((parts) => parts.flat())
const pause = fc.oneof(fc.nat(12), fc.nat(400), fc.nat(5000), fc.nat(5000), oneOf(MINUTE, 11 * MINUTE, 2 * HOUR))

/** Each entry is its weight, its arguments, and what it does. */
const HAPPENINGS = {
  type: [6, [session, steps], (world, id, script) => world.type(id, script)],
  stop: [2, [session], (world, id) => world.stop(id)],
  crashingJob: [
    1,
    [session, oneOf(['crash'], ['tool', 'crash'], ['delegate', 'answer', 'crash'], CRASH_AFTER_NOTICES)],
    (world, id, script) => world.type(id, script),
  ],
  /** A job is halted while its command runs, and the turn that the host starts for the command may fail. */
  haltBuild: [1, [session, oneOf('stop', 'cancel'), oneOf(0, MINUTE)], haltBuild],
  /** The provider falls ill once the job's subagents are at work. */
  failSubagents: [
    2,
    [session, oneOf('delegate', 'workflow'), oneOf(...Object.keys(AILMENTS)), oneOf(30_000, HOUR, 30 * HOUR)],
    failSubagents,
  ],
  spinningJob: [1, [session, oneOf('type', 'goal')], spinningJob],
  remind: [2, [session, oneOf([], ['tool'], ['background'])], (world, id, script) => world.remind(id, script)],
  reply: [1, [session], (world, id) => world.reply(id)],
  dequeue: [1, [session], (world, id) => world.dequeue(id)],
  open: [1, [session], (world, id) => world.open(id)],
  goal: [2, [session, fc.integer({ min: 1, max: 6 }), goalSteps], (world, ...args) => world.setGoal(...args)],
  pauseGoal: [1, [session], (world, id) => world.pauseGoal(id)],
  command: [2, [session, oneOf('now', 'cancel', 'off', 'on')], (world, id, word) => world.command(id, word)],
  illness: [
    4,
    [oneOf(...Object.keys(AILMENTS)), oneOf(2000, MINUTE, HOUR, 5 * HOUR)],
    (world, name, forMs) => world.provider.fallIll(name, forMs),
  ],
  illnessOfAny: [
    3,
    [
      oneOf(...Object.keys({ ...AILMENTS, ...REFUSALS })),
      oneOf(MINUTE, HOUR, 5 * HOUR),
      oneOf(ROUTE, SECOND, SECOND, THIRD),
    ],
    (world, ...args) => world.provider.fallIll(...args),
  ],
  /** The person takes a job off its fallback for good, and goes on with it. */
  goPrivate: [2, [session, steps], goPrivate],
  quirk: [1, [oneOf(...Object.keys(PROBE_QUIRKS))], (world, name) => world.provider.quirks.set(ROUTE.model, name)],
  onePlace: [1, [], (world) => (world.provider.places = 1)],
  fallbackCommand: [
    1,
    [session, oneOf('back', 'fallback off', 'fallback on')],
    (world, id, word) => world.command(id, word),
  ],
  shortfall: [
    3,
    [oneOf(...Object.keys(SHORTFALLS)), oneOf(1, 2, 1000)],
    (world, kind, times) => (world.provider.shortfalls = { kind, times }),
  ],
  overflow: [2, [session, oneOf(1, 2, 3, 1000), oneOf(0, 1, 4), oneOf('outage', 'outage', 'overflow')], overflow],
  pick: [1, [session, oneOf(SPARE, ROUTE, SECOND)], (world, id, route) => world.pick(id, route)],
  kill: [4, [slot], (world, index) => reboot(world, index, (process) => process.kill())],
  exit: [
    4,
    [slot, oneOf(...Object.keys(SHUTDOWN_ENDINGS))],
    (world, index, ending) => reboot(world, index, (process) => process.exit(ending)),
  ],
  /** Kills the host, and then the next one after so many operations: at any point of a delivery. */
  killTwice: [
    4,
    [slot, fc.integer({ min: 1, max: 40 })],
    async (world, index, operations) => {
      await reboot(world, index, (process) => process.kill(), operations)
      await reboot(world, index, () => {})
    },
  ],
  fuse: [
    2,
    [slot, fc.integer({ min: 1, max: 25 })],
    (world, index, fuse) => Object.assign(world.boot(index), { fuse }),
  ],
  restart: [1, [session, fc.boolean()], (world, id, force) => askRestart(world, id, force)],
  boot: [2, [slot], (world, index) => world.boot(index)],
  reload: [
    2,
    [slot],
    (world, index) => world.slots[index]?.alive && world.slots[index].recovery && world.slots[index].mount(),
  ],
  setNudge: [1, [fc.boolean()], (world, openTodos) => world.reconfigure({ nudge: { openTodos } })],
  /** The model stops with todos open while their nudge is off for a moment. */
  nudgeOffAndOn: [1, [session], nudgeOffAndOn],
  stayDown: [1, [oneOf(25 * HOUR, 60 * HOUR)], (world, ms) => world.stayDown(ms)],
  flushFault: [1, [slot], (world, index) => (world.boot(index).faults.flush = 2)],
  diskFault: [
    2,
    [slot, oneOf('unreadable', 'full', 'read-only'), oneOf(200, 5000, 20 * MINUTE)],
    (world, index, kind, forMs) => (world.boot(index).disk = { kind, until: world.time.elapsed + forMs }),
  ],
  removeLog: [
    1,
    [oneOf('a', 'b', 'b'), oneOf('file', 'folder', 'older')],
    (world, id, how) => world.removeLog(id, how),
  ],
  loseProject: [
    1,
    [session, oneOf(5000, HOUR)],
    (world, id, forMs) => world.missingUntil.set(`/projects/${id}`, world.time.elapsed + forMs),
  ],
  deadly: [1, [session, oneOf('read', 'wake')], makeDeadly],
  jump: [1, [oneOf(10 * MINUTE, 3 * HOUR, 30 * HOUR, -5000, -HOUR)], jump],
}

function overflow({ provider }, id, compactions, badSummaries, why) {
  provider.tooLong.set(id, compactions)
  provider.badSummaries = { times: badSummaries, failure: why === 'outage' ? AILMENTS.outage.failure() : OVERFLOW }
}

async function haltBuild(world, id, how, outageMs) {
  await world.type(id, ['background', 'tool', 'tool'])
  await world.run(3000)
  await (how === 'stop' ? world.stop(id) : world.command(id, how))
  world.provider.fallIll('outage', outageMs)
}

async function failSubagents(world, id, step, ailment, forMs) {
  await world.type(id, [step])
  await world.run(3000)
  world.provider.fallIll(ailment, forMs)
}

async function spinningJob(world, id, how) {
  await (how === 'goal' ? world.setGoal(id, 3, ['spin']) : world.type(id, ['tool', 'spin']))
}

async function nudgeOffAndOn(world, id) {
  world.reconfigure({ nudge: { openTodos: false } })
  world.provider.shortfalls = { kind: 'new-todos', times: 1 }
  await world.type(id, [])
  await world.run(5000)
  world.reconfigure({ nudge: { openTodos: true } })
}

async function goPrivate(world, id, script) {
  for (const word of ['back', 'fallback off']) await world.command(id, word)
  await world.type(id, script)
}

async function reboot(world, index, end, fuse = Infinity) {
  if (world.slots[index]) end(world.slots[index])
  await world.run(10)
  const process = world.boot(index)
  process.fuse = Math.min(process.fuse, fuse)
  await world.run(fuse < Infinity ? 3000 : 1990)
}

async function askRestart(world, id, force) {
  const { process } = (await world.open(id)) ?? {}
  const restart = process?.restart
  try {
    if (restart && !restart.describe()) restart.request(id, { force })
  } catch (error) {
    if (!(error instanceof RestartRefused && process.diskFault)) throw error
  }
}

/** The log grows too large for the host, which dies of it. A supervisor starts it again each time. */
async function makeDeadly(world, id, kind) {
  if (!world.logs.has(id) || world.deadly.has(id)) return
  world.deadly.set(id, kind)
  world.referee.kills.delete(id)
  for (const process of world.running()) process.kill()
  for (let boots = 0; boots < 4; boots++) await reboot(world, 0, () => {})
}

/** Hours pass. A host that has died is started again. */
async function runSupervised(world, hours) {
  for (const ms of [MINUTE, 14 * MINUTE, 15 * MINUTE, 30 * MINUTE, ...Array(hours - 1).fill(HOUR)]) {
    world.boot()
    await world.run(ms)
    watchDeadlines(world, SESSIONS)
  }
  await reviveIfDown(world)
}

/** A job's last try may take the host down at any hour. */
async function reviveIfDown(world) {
  if (!world.running().some(({ recovery }) => recovery)) await runSupervised(world, 1)
}

function jump(world, ms) {
  if (ms < 0) world.referee.sawClockGoBack(ms)
  world.time.jump(ms)
}

const happening = fc.oneof(
  ...Object.entries(HAPPENINGS).map(([name, [weight, args]]) => ({
    weight,
    arbitrary: fc.tuple(fc.constant(name), fc.tuple(...args), pause),
  })),
)

export const history = fc.record({
  format: oneOf(0, 3, 4),
  store: oneOf('files', 'host'),
  hostRetries: oneOf(0, 2),
  inContainers: oneOf(false, false, true),
  phone: oneOf(true, true, true, false),
  config: fc.record({
    maxResumesPerPrompt: oneOf(20, 20, 3),
    skipWhenInputPending: oneOf(undefined, undefined, true, false),
    nudge: fc.record({ openTodos: fc.boolean() }),
    maxTokensPerPrompt: oneOf(undefined, undefined, 450),
    fallback: oneOf(
      undefined,
      undefined,
      { models: [nameOf(SECOND)] },
      { models: [SECOND, THIRD].map(nameOf), afterMs: 0 },
    ),
  }),
  happenings: fc.array(happening, { minLength: 1, maxLength: 30, size: 'max' }),
})

/** Throws at the first broken promise. Gives each session's final status. */
export async function play({ happenings, ...options }, onEnd = (world) => world) {
  const world = new World(options)
  try {
    world.boot()
    await world.run(3000)
    for (const [name, args, pauseMs] of happenings) {
      await HAPPENINGS[name][2](world, ...args)
      await world.run(pauseMs)
      watchDeadlines(world, SESSIONS)
    }

    world.provider.getWell()
    for (const process of world.running()) {
      Object.assign(process, { fuse: Infinity, faults: {} })
      if (process.diskFault) process.disk.until = world.time.elapsed
      process.restart?.cancel()
    }
    const calmAt = world.time.now()
    await world.run(1000)
    await runSupervised(world, 14)
    // A stated wait and then three slow tries take longer than that, though never longer than `maxWaitMs`.
    const ids = SESSIONS.filter((name) => world.logs.has(name) && world.rows(name).length > 0)
    for (const id of ids) {
      const { action, code } = await world.status(id)
      if (action === 'none' && code !== 'compacting' && subagentsOf(world, id).length === 0) continue
      const leftMs = Math.max(0, ...world.referee.failedAt.values()) + world.settings.maxWaitMs - world.time.elapsed
      await runSupervised(world, Math.max(10, Math.ceil(leftMs / HOUR) + 1))
    }
    // Work that has only just ended has yet to be told of.
    await world.run(5 * MINUTE)
    await reviveIfDown(world)
    checkForgotten(world)
    const statuses = []
    for (const id of ids) {
      statuses.push(await world.status(id))
      checkEnd(world, id, statuses.at(-1), calmAt)
      await world.open(id)
      await world.run(MINUTE)
      checkNothingLost(world, id, statuses.at(-1))
      await reviveIfDown(world)
      world.referee.moves.checkWayBack(id, await world.status(id))
    }
    await world.run(0)
    return statuses
  } finally {
    onEnd(world)
    for (const process of world.running()) process.kill()
    world.disk.close()
  }
}

/** A failure prints its seed and the shrunk history. Gives how often each reason was the last word. */
export async function simulate(options) {
  const reasons = {}
  const property = fc.asyncProperty(history, async (played) => {
    for (const { code } of await play(played)) reasons[code] = (reasons[code] ?? 0) + 1
  })
  await fc.assert(property, { includeErrorInReport: true, ...options })
  return reasons
}
