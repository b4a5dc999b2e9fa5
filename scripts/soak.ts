// Several long tasks on the real host, with a flaky model and a kill every few seconds.
// Usage: npm run soak -- [kills] [seed]
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { stableHash } from '../src/core/message-id.ts'
import installPlugin, { dshPlugin } from '../tests/support/install-plugin.ts'
import { bash, fail, hang, say } from '../tests/support/model.ts'
import { createWorld, until } from '../tests/support/world.ts'

const [kills = 50, seed = Date.now() % 2 ** 31] = process.argv.slice(2).map(Number)
const AT_ONCE = 4
const STEPS = 8
/** The defaults would hold every task after three quick kills, and then little would be tested. */
const CONFIG = { restartLoopDecayMs: 1500, retryDelayMs: 100, probeIntervalMs: 200 }
const HELD_BY_DESIGN =
  /a continue was killed before any output|the host keeps stopping|too many continues|answers probes but refused/

let draws = 0
const random = () => stableHash(`${++draws}:${seed}:${draws}`) / 2 ** 32

const dropStream = (response) => {
  hang('Half a')(response)
  setTimeout(() => response.destroy(), 50)
}
const FAULTS = [
  fail(503, 'Service Unavailable'),
  fail(429, 'Too Many Requests', {}, { 'retry-after': '1' }),
  dropStream,
]

/** A model that goes by its context alone: it asks for the first step whose result it cannot see. */
let calls = 0
async function flakyModel({ body, sessionId }) {
  await sleep(random() * 200)
  if (random() < 0.15) return FAULTS[Math.floor(random() * FAULTS.length)]
  const results = body.messages.filter(({ role }) => role === 'tool').map(({ content }) => JSON.stringify(content))
  const step = results.filter((text) => text.includes('step-finished')).length + 1
  if (step > STEPS) return say('The task is done.')
  return bash(`echo ${sessionId} ${step} ${++calls} >> runs.txt; sleep 0.3; echo step-finished`)
}

/** No call ran twice, and no step ran again once the log showed its result. */
function checkRuns(world, id, runs) {
  const asked = new Map(
    world.rows(id, 'tool/call').map(({ data }) => [data.callId, /echo \S+ (\d+) (\d+)/.exec(data.arguments)]),
  )
  const ran = runs.filter(([session]) => session === id)
  assert.equal(new Set(ran.map(([, , call]) => call)).size, ran.length, `${id}: a call ran twice`)
  const finished = world
    .rows(id, 'tool/result')
    .filter(({ data }) => JSON.stringify(data.message).includes('step-finished'))
  for (const { data } of finished) {
    const [, step, call] = asked.get(data.message.source.callId)
    assert.ok(!ran.some((run) => run[1] === step && Number(run[2]) > Number(call)), `${id}: step ${step} ran again`)
  }
  return finished.length
}

console.log(`Soaking through ${kills} kills with seed ${seed}...`)
const cleanUp = installPlugin()
const world = await createWorld({ script: flakyModel, config: CONFIG })
try {
  const tasks = []
  const isDone = (id) =>
    world.rows(id, 'assistant/message').some(({ data }) => data.message.content[0]?.text === 'The task is done.')
  const lastWord = (id) =>
    world.hosts.flatMap((host) => host.journal()).findLast((line) => line.includes(`] ${id} state=`)) ?? ''
  const isHeld = (id) => HELD_BY_DESIGN.test(lastWord(id)) && !/; continuing now/.test(lastWord(id))
  const unfinished = () => tasks.filter((id) => !isDone(id) && !isHeld(id))

  for (let kill = 1; kill <= kills; kill++) {
    const host = await world.boot()
    const killAt = Date.now() + random() * 4000
    for (let count = unfinished().length; count < AT_ONCE && Date.now() < killAt; count++)
      tasks.push(await host.startTask())
    await sleep(Math.max(0, killAt - Date.now()))
    assert.ok(host.alive(), `The host died by itself:\n${host.stderr}`)
    const signal = random() < 0.5 ? 'SIGKILL' : 'SIGTERM'
    assert.equal(await host.kill(signal), signal === 'SIGKILL' ? signal : 0)
    console.log(`${kill}: ${signal}; ${tasks.filter(isDone).length} of ${tasks.length} tasks done`)
  }

  const last = await world.boot()
  // A kill within the host's write batch can take a prompt with it before anything could know of it.
  const prompted = tasks.filter((id) => world.rows(id, 'agent/inbox/spliced').length > 0)
  await sleep(5000)
  await until('the tasks', () => prompted.every((id) => isDone(id) || isHeld(id)), 900_000).catch((error) => {
    throw new Error(
      prompted
        .filter((id) => !isDone(id))
        .map((id) => `${id}: ${lastWord(id)}`)
        .join('\n'),
      { cause: error },
    )
  })
  await last.kill('SIGTERM')
  const runs = readFileSync(join(world.cwd, 'runs.txt'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(' '))
  const steps = prompted.reduce((sum, id) => sum + checkRuns(world, id, runs), 0)
  const held = prompted.filter((id) => !isDone(id)).map(lastWord)
  const continues = prompted.flatMap((id) => world.notices(id)).length

  dshPlugin(world.home, ['remove', 'dsh-autoresume'])
  const bare = await world.boot()
  for (const id of prompted) await bare.open(id)

  console.log(
    `${prompted.length - held.length} of ${prompted.length} tasks finished, in ${steps} steps and ${continues} continues.`,
  )
  console.log(`${tasks.length - prompted.length} more prompts never reached the disk.`)
  for (const line of held) console.log(`Held: ${line}`)
  console.log('No finished step ran again, and every log loads with the plugin removed.')
} finally {
  await world.close()
  cleanUp()
}
