// What the plugin adds to work that goes well: a long stream, and the host's boot. Runs with and without it take turns.
import assert from 'node:assert'
import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as llmModule from '@deepseek-ai/dsh-llm'
import { NO_COUNTS } from '../src/core/job/job.ts'
import { brakingOf } from '../src/core/progress/brake.ts'
import { followProgress } from '../src/core/progress/fold.ts'
import { DEFAULT_SETTINGS } from '../src/core/settings.ts'
import { watchRequests } from '../src/host/streams.ts'
import { toEvent } from '../src/log/to-event.ts'
import { watchForRepeats } from '../src/recovery/observe/repeat-watch.ts'
import { block, scriptedLlm, STOP } from '../tests/review/scripted-llm.ts'
import installPlugin, { dshPlugin } from '../tests/support/install-plugin.ts'
import { reconfigure } from '../tests/support/steps.ts'
import { createWorld, until } from '../tests/support/world.ts'
import { median } from './median.ts'
import { orFailed } from './rows.ts'
import { spreadOf } from './spread.ts'

const CHUNKS = 10_000
const STREAM_PAIRS = 15
const RELAY_PAIRS = 51
const BOOT_PAIRS = 21
const HEADLESS_PAIRS = 21
const LOADS = 5
const STEPS = 1000

/** Prose in sentences of twelve words, each with a new one, so that the watch for repeats has all of its work to do. */
const WORDS = Array.from({ length: CHUNKS }, (_, n) =>
  n % 12 < 11 ? ' word' : ` ${n.toString(26).replace(/\d/g, 'z')}x${'abcdefghij'[n % 10]}.`,
)

const ms = (value) => `${Math.round(value)} ms`
const percent = (ratio) => `${ratio < 1 ? '' : '+'}${(100 * (ratio - 1)).toFixed(1)}%`

/** Gives `[with, without]` for each pair, after one that warms up. Which of the two goes first changes each time. */
async function inPairs(count, run) {
  const pairs = []
  for (let pair = 0; pair <= count; pair++) {
    const isOnFirst = pair % 2 === 0
    const times = [await run(isOnFirst), await run(!isOnFirst)]
    pairs.push(isOnFirst ? times : times.reverse())
  }
  return pairs.slice(1)
}

function compare(pairs) {
  const ratios = pairs.map(([on, off]) => on / off)
  const { ratio, text } = spreadOf(ratios, percent)
  const [on, off] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])))
  return { ratio, off, text: `${percent(ratio)} (${ms(on)} against ${ms(off)}; ${text})` }
}

/** As fast as the host takes it, which no model is. */
function longReply(response) {
  const event = (delta, finish_reason?) =>
    `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.end(`${WORDS.map((content) => event({ content })).join('')}${event({}, 'stop')}data: [DONE]\n\n`)
}

async function streamsInHost() {
  const world = await createWorld({ script: () => longReply })
  try {
    // The home's patch, since each change of the config writes the profile's anew.
    const timer = world.testPlugin(join(import.meta.dirname, 'stream-timer.js'))
    writeFileSync(join(world.home, 'cordis.patch.yml'), JSON.stringify([timer]))
    const host = await world.boot()
    const streams = () => [...host.stderr.matchAll(/^stream: (.+)\n/gm)].map(([, json]) => JSON.parse(json))
    return await inPairs(STREAM_PAIRS, async (on) => {
      const before = streams().length
      // The text only makes each config a new one, so that every run follows a reload.
      await reconfigure(world, host, {
        promptText: `Go on (${before})`,
        ...(!on && { stallTimeoutMs: 0, loopBrake: false }),
      })
      await host.startTask()
      const { ms, chunks, watched } = await until('the stream', () => streams()[before])
      if (chunks < CHUNKS || watched !== on) throw new Error('The stream under measurement was not as planned')
      return ms
    })
  } finally {
    await world.close()
  }
}

/** The watch's own time for one stream, on the host's `llm` service with no network and no log behind it. */
async function relayMs() {
  const reply = [...block(WORDS), STOP]
  const [watched, bare] = [await scriptedLlm([reply], false), await scriptedLlm([reply], false)]
  let opened = 0
  watchRequests(watched.ctx, llmModule, {
    wants: () => true,
    opened(request) {
      opened++
      watchForRepeats({ journal: { say: assert.fail } }, request, () => false)
    },
    stepBegins() {},
    failed: assert.fail,
  })
  const pairs = await inPairs(RELAY_PAIRS, async (on) => {
    const request = { provider: 'scripted', model: 'm', messages: [], sessionId: 'a' }
    const { ctx } = on ? watched : bare
    const start = performance.now()
    // The agent loop makes an event of each chunk.
    for await (const chunk of ctx.llm.stream(llmModule.markAgentLoopRequest(request)))
      ctx.emit('session/event', {}, chunk)
    return performance.now() - start
  })
  assert.equal(opened, RELAY_PAIRS + 1)
  return median(pairs.map(([on, off]) => on - off))
}

async function streamRows() {
  const inHost = compare(await streamsInHost())
  const ownMs = await relayMs()
  const share = 1 + ownMs / inHost.off
  return [
    {
      name: `A stream of ${CHUNKS} chunks in the host, with the watches for stalls and repeats against without`,
      goal: 'under 2% slower',
      measured: inHost.text,
      met: inHost.ratio < 1.02,
    },
    {
      name: "The watches' own time for that stream, measured apart from the host's noise",
      goal: "under 2% of the stream's",
      measured: `${percent(share)} (${((1000 * ownMs) / CHUNKS).toFixed(2)} µs a chunk)`,
      met: share < 1.02,
    },
  ]
}

/** What the brake does for one step: fold its call and its result, and decide. */
function stepRow() {
  function microsAfter(earlier) {
    const fold = (history, n) => {
      const [callId, content] = [
        `call-${n}`,
        [{ type: 'text', text: `${n} of the tests failed in 12 ms\n`.repeat(60) }],
      ]
      const call = toEvent({ type: 'tool/call', data: { callId, name: 'bash', arguments: '{"command":"npm test"}' } })
      const result = toEvent({ type: 'tool/result', data: { message: { source: { callId }, content } } })
      const counts = [call, result].reduce(followProgress, history)
      assert(!brakingOf(counts, DEFAULT_SETTINGS))
      return counts
    }
    const steps = (count) => Array.from({ length: count }, (_, n) => n)
    const before = steps(earlier).reduce(fold, NO_COUNTS)
    const start = performance.now()
    steps(STEPS).reduce(fold, before)
    return (1000 * (performance.now() - start)) / STEPS
  }
  const [short, long] = [10, 20_000].map((earlier) => median([1, 2, 3, 4, 5].map(() => microsAfter(earlier))))
  return {
    name: 'The loop brake, for one step with 2 kB of output, after 20,000 steps against after 10',
    goal: 'under 1.5 times',
    measured: `${long.toFixed(0)} µs against ${short.toFixed(0)} µs`,
    met: long < 1.5 * short,
  }
}

async function headlessRow() {
  const world = await createWorld()
  try {
    dshPlugin(world.home, ['add', process.env.AUTORESUME_TARBALL], 'headless')
    const pairs = await inPairs(HEADLESS_PAIRS, async (on) => {
      const patch = join(world.home, 'profiles', 'headless', 'cordis.patch.yml')
      writeFileSync(patch, JSON.stringify([{ id: 'dsh-autoresume', disabled: !on }]))
      const start = performance.now()
      assert.equal(await world.spawn({ args: ['--profile', 'headless', 'Say hello.'] }).closed, 0)
      return performance.now() - start
    })
    const { ratio, text } = compare(pairs)
    return {
      name: 'A headless run of one request, with the plugin against without',
      goal: 'under 4% slower',
      measured: text,
      met: ratio < 1.04,
    }
  } finally {
    await world.close()
  }
}

/** Node's own modules are loaded first, as they are in a host. */
const COLD_LOAD = `
import { readFileSync } from 'node:fs'
import { SourceTextModule } from 'node:vm'
const url = new URL(import.meta.resolve('dsh-autoresume'))
const source = readFileSync(url, 'utf8')
for (const name of source.match(/(?<=from ")node:[^"]+/g)) await import(name)
const start = performance.now()
await (process.argv[1] === 'parse' ? new SourceTextModule(source) : import(url))
console.log(performance.now() - start)`

/** In a process that does nothing else. */
function loadMs(world, step) {
  const args = ['--experimental-vm-modules', '--no-warnings', '--input-type=module', '-e', COLD_LOAD, step]
  const options = { cwd: join(world.home, 'profiles', 'web'), encoding: 'utf8' }
  return median(Array.from({ length: LOADS }, () => Number(execFileSync(process.execPath, args, options))))
}

async function bootRow() {
  const world = await createWorld()
  try {
    const pairs = await inPairs(BOOT_PAIRS, async (on) => {
      world.patch([{ id: 'dsh-autoresume', disabled: !on }])
      const start = Date.now()
      const host = await world.boot()
      await host.kill()
      return host.readyAt - start
    })
    const { ratio, off, text } = compare(pairs)
    const [importing, parsing] = ['import', 'parse']
      .map((step) => loadMs(world, step))
      .map((time) => `${ms(time)} (${percent(1 + time / off)})`)
    return {
      name: "The host's start until it is ready, with the plugin against without",
      goal: 'under 4% slower',
      measured: `${text}. Importing the plugin alone takes ${importing}, and only parsing it ${parsing}`,
      met: ratio < 1.04,
    }
  } finally {
    await world.close()
  }
}

export async function benchOverhead() {
  const cleanUp = installPlugin()
  try {
    const rows = []
    for (const measure of [streamRows, stepRow, bootRow, headlessRow])
      rows.push(...(await orFailed(measure.name, measure)))
    return rows
  } finally {
    cleanUp()
  }
}
