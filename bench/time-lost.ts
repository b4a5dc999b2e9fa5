// For each remedy, the time from the moment at which the job could go on to the model's next request.
import { setTimeout as sleep } from 'node:timers/promises'
import { cutShort, delegate, done, GATEWAY, onlyThinks, writeTodos } from '../tests/night/jobs.ts'
import { keepAlives } from '../tests/stall/replies.ts'
import installPlugin from '../tests/support/install-plugin.ts'
import { bash, fail, inOrder, reply, say } from '../tests/support/model.ts'
import { startStreaming } from '../tests/support/steps.ts'
import { createWorld, until } from '../tests/support/world.ts'
import { orFailed } from './rows.ts'

const SECOND = 1000
const STALL_MS = 2 * SECOND
/** How many probes it takes until the gap between them is at its longest for the first hour. */
const LONGEST_GAP_AFTER = 3
const unavailable = fail(503, 'Service Unavailable')
const quotaUntil = (time) => fail(429, `Your usage limit is reached. It resets at ${new Date(time).toISOString()}`)

async function nextRequestAfter({ model }, time, known = model.turns().length) {
  return (await until('the next request', () => model.turns()[known], 120 * SECOND)).at - time
}

/** The job could go on `waitMs` after the last of these replies. */
const afterReplies =
  (replies, waitMs = 0) =>
  async (world, host) => {
    world.model.script = inOrder(...replies, done)
    await host.startTask()
    const last = await until('the stop', () => world.model.turns()[replies.length - 1])
    return nextRequestAfter(world, last.at + waitMs, replies.length)
  }

const afterBoot = (start?) => async (world, host) => {
  await startStreaming(world, host, { start: start && (() => start(host)) })
  await host.kill()
  const known = world.model.turns().length
  return nextRequestAfter(world, (await world.boot()).readyAt, known)
}

async function startGoal(host) {
  const sessionId = await host.createSession()
  await host.call('goal.create', { sessionId, objective: 'Tidy the project.', maxGoalRounds: 5 })
  return sessionId
}

async function probesRefused({ model }, count) {
  await until('the probes', () => model.probes().length >= count, 300 * SECOND)
  await sleep(200)
}

/** Starts a job on a provider that refuses everything, and waits until that many probes have been refused too. */
async function refused(world, host, failure, probes) {
  world.model.script = world.model.probeScript = () => failure
  const id = await host.startTask()
  await probesRefused(world, probes)
  return id
}

/** The worst moment: just after a probe, with the longest gap ahead. */
const afterReturn = (failure) => async (world, host) => {
  await refused(world, host, failure, LONGEST_GAP_AFTER)
  world.model.script = world.model.probeScript = () => done
  return nextRequestAfter(world, Date.now())
}

/** The same moment, for a subagent whose parent waits for its result. */
async function afterHold(world, host) {
  const { model } = world
  const part = 'Do one part.'
  const parent = inOrder(delegate('A part', part, false), done)
  let answer = unavailable
  model.probeScript = () => answer
  model.script = ({ userTexts }) => (userTexts.includes(part) ? answer : parent())
  await host.startTask()
  await probesRefused(world, LONGEST_GAP_AFTER)
  answer = done
  const known = model.turns().length
  const ms = await nextRequestAfter(world, Date.now())
  if (!model.turns()[known].userTexts.includes(part)) throw new Error("The next request was not the subagent's")
  return ms
}

async function afterSavedKey(world, host) {
  await refused(world, host, fail(401, 'Invalid API key'), 1)
  world.model.script = world.model.probeScript = () => done
  const next = nextRequestAfter(world, Date.now())
  await host.call('credentials.set', { ref: 'DEEPSEEK_API_KEY', value: 'sk-good' })
  return next
}

async function afterPick(world, host) {
  const sessionId = await refused(world, host, quotaUntil(Date.now() + 3600 * SECOND), 1)
  world.model.script = () => done
  const next = nextRequestAfter(world, Date.now())
  await host.call('session.selectModel', { sessionId, ...GATEWAY })
  return next
}

async function afterReset(world, host) {
  const resetAt = Date.now() + 5 * SECOND
  world.model.script = inOrder(quotaUntil(resetAt), done)
  await host.startTask()
  return nextRequestAfter(world, resetAt, 1)
}

/** The host's own summary fails, or it would mend this by itself. */
function afterOverflow(world, host) {
  const tooLong = fail(400, "This model's maximum context length is 1000 tokens. However, you requested 2000 tokens")
  world.model.summaryScript = inOrder(unavailable, say('A summary.'))
  return afterReplies([bash('seq 1 1500'), bash('true'), tooLong])(world, host)
}

/** These spend minutes asleep, so they run beside the others. */
const LONG = [
  { name: 'An outage ends, unannounced', goalMs: 60 * SECOND, measure: afterReturn(unavailable) },
  { name: 'A balance is topped up', goalMs: 60 * SECOND, measure: afterReturn(fail(402, 'Insufficient Balance')) },
  { name: "A held subagent's provider returns", goalMs: 60 * SECOND, measure: afterHold },
]
const SHORT = [
  { name: 'DSH is ready after a crash', goalMs: SECOND, measure: afterBoot() },
  { name: 'The same, for a goal', goalMs: SECOND, measure: afterBoot(startGoal) },
  { name: 'A good key is saved', goalMs: SECOND, measure: afterSavedKey, env: { DEEPSEEK_API_KEY: undefined } },
  { name: 'You pick another model', measure: afterPick },
  { name: 'One request fails', measure: afterReplies([unavailable]) },
  {
    name: 'A stated delay is over',
    measure: afterReplies([fail(429, 'Too Many Requests', {}, { 'retry-after': '5' })], 5 * SECOND),
  },
  { name: 'A stated reset has come', measure: afterReset },
  {
    name: 'A quota runs out, and a fallback is set',
    config: { fallback: { models: ['gateway/gateway-large'] } },
    measure: afterReplies([quotaUntil(Date.now() + 9 * 3600 * SECOND)]),
  },
  { name: 'A failure that no rule knows', measure: afterReplies([reply({ content: 'So' }, 'gremlins')]) },
  { name: 'An answer is truncated', measure: afterReplies([cutShort]) },
  { name: 'A turn has no answer', measure: afterReplies([onlyThinks]) },
  {
    name: 'A turn leaves todos open',
    config: { nudge: { openTodos: true } },
    measure: afterReplies([writeTodos('Test'), say('I will test it next.')]),
  },
  { name: 'The conversation overflows', measure: afterOverflow },
  {
    name: 'A stream reaches `stallTimeoutMs`',
    config: { stallTimeoutMs: STALL_MS },
    measure: afterReplies([keepAlives()], STALL_MS),
  },
]

const rowOf = (row) => orFailed(`Time lost: ${row.name}`, () => timeOne(row))

async function timeOne({ name, goalMs, config, env, measure }) {
  const world = await createWorld({ config })
  try {
    const host = await world.boot({ env })
    if (env) await host.call('credentials.set', { ref: 'DEEPSEEK_API_KEY', value: 'sk-wrong' })
    const ms = await measure(world, host)
    const goal = goalMs && { goal: `under ${goalMs / SECOND} s`, met: ms < goalMs }
    return { name: `Time lost: ${name}`, measured: `${(ms / SECOND).toFixed(2)} s`, ...goal }
  } catch (error) {
    throw new Error(`${error.message}\n${world.hosts.at(-1).stderr}`, { cause: error })
  } finally {
    await world.close()
  }
}

export async function benchTimeLost() {
  const cleanUp = installPlugin()
  try {
    async function inTurn() {
      // Until the long ones have booted.
      await sleep(10 * SECOND)
      const rows = []
      for (const each of SHORT) rows.push(...(await rowOf(each)))
      return rows
    }
    return (await Promise.all([inTurn(), ...LONG.map(rowOf)])).flat()
  } finally {
    cleanUp()
  }
}
