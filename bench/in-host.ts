// The plugin inside the real host, beside many stored sessions. Each boot is on a fresh copy, so every scan starts cold.
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import installPlugin, { removeFolder } from '../tests/support/install-plugin.ts'
import { scanned } from '../tests/support/steps.ts'
import { createWorld, until } from '../tests/support/world.ts'
import { makeStore } from './make-store.ts'
import { median } from './median.ts'
import { orFailed } from './rows.ts'

const BOOTS = 5
const RECENT = { sessions: 150, eventsPerSession: 730, distinct: 50 }
const MANY = { sessions: 1500, eventsPerSession: 100, distinct: 50 }
const OLD = {
  ...MANY,
  eventsPerSession: 400,
  ageMs: 30 * 86_400_000,
  cutOffShare: 0.1,
  idPrefix: 'old',
  justCopied: true,
}
const DRY = { config: { dryRun: true } }
const LONGEST_BACKLOG_MS = 5 * 60_000

const ms = (value) => `${Math.round(value)} ms`
const seconds = (value) => `${(value / 1000).toFixed(1)} s`
const under = (name, value, goal) => ({ name, goal: `under ${ms(goal)}`, measured: ms(value), met: value < goal })

/**
 * Makes a store once, and gives `measure` a fresh copy of it for each boot. Gives the median of each figure, and all
 * the `samples`. `plugins` are further ones from this folder, and `row` is the plugin's in the profile.
 */
async function overBoots(stores, { plugins = [], boots = BOOTS, env = {}, ...row }, measure) {
  const world = await createWorld()
  try {
    const beside = ['meter.js', ...plugins].map((file) => world.testPlugin(join(import.meta.dirname, file)))
    world.patch([{ id: 'dsh-autoresume', ...row }, ...beside])
    const master = join(world.folder, 'store')
    let events = 0
    for (const options of stores) {
      for (const made of await makeStore(master, { ...options, cwd: world.cwd })) events += made.events
    }
    const samples = []
    for (let boot = 0; boot < boots; boot++) {
      for (const folder of ['sessions', 'dsh-autoresume', 'storages']) removeFolder(join(world.home, folder))
      cpSync(master, join(world.home, 'sessions'), { recursive: true })
      world.model.requests.length = 0
      const host = await world.boot({ env })
      let session
      const meter = async (what) =>
        JSON.parse((await host.command((session ??= await host.createSession()), `/meter ${what}`)).text)
      samples.push(await measure({ host, world, meter }))
      await host.kill()
    }
    return {
      events,
      samples,
      ...Object.fromEntries(Object.keys(samples[0]).map((key) => [key, median(samples.map((sample) => sample[key]))])),
    }
  } catch (error) {
    throw new Error(`${error.message}\n${world.hosts.at(-1)?.stderr.slice(-3000)}`, { cause: error })
  } finally {
    await world.close()
  }
}

async function scanAgainstHost({ host, meter }) {
  await scanned(host)
  const due = Number(/(\d+) to look at/.exec(host.stderr)[1])
  await until('every decision', () => host.journal().filter((line) => line.includes(' state=')).length >= due)
  // The host's read must not meet the rest of its own start.
  await sleep(1000)
  const scan = await meter('scan')
  const { ms: hostMs } = await meter('hostRead')
  return { ...scan, hostMs, ratio: hostMs / scan.wholeMs }
}

async function floorAgainstHost({ host, meter }) {
  const { ms, finished } = JSON.parse(await until('the bare scan', () => /^bare scan: (.+)\n/m.exec(host.stderr)?.[1]))
  if (finished !== RECENT.sessions) throw new Error('The bare scan missed some logs')
  await sleep(1000)
  const { ms: hostMs } = await meter('hostRead')
  return { wholeMs: ms, hostMs, ratio: hostMs / ms }
}

const scanRow = (name, { events, ratio, wholeMs, hostMs }) => ({
  name: `Boot scan of ${RECENT.sessions} recent sessions, ${events} events, ${name}`,
  goal: "30 times faster than the host's read",
  measured: `${ratio.toFixed(1)} times (${ms(wholeMs)} against ${ms(hostMs)})`,
  met: ratio >= 30,
})

async function scanOfFinished() {
  const finished = await overBoots([RECENT], DRY, scanAgainstHost)
  return [scanRow('all finished', finished), under('Longest stall during that scan', finished.stallMs, 50)]
}

async function scanFloor() {
  const floor = await overBoots([RECENT], { disabled: true, plugins: ['bare-scan.js'], boots: 3 }, floorAgainstHost)
  return scanRow('all finished, by a bare script in place of the plugin (the floor)', floor)
}

async function scanWithCutOff() {
  const mixed = await overBoots([{ ...RECENT, cutOffShare: 0.1 }], { ...DRY, boots: 3 }, scanAgainstHost)
  return [scanRow('15 cut off and read whole', mixed), under('Longest stall during that scan', mixed.stallMs, 50)]
}

async function besideOld() {
  const stores = [OLD, { sessions: 1, cutOffShare: 1 }]
  const { samples, tailsMs, tailsStallMs } = await overBoots(stores, { boots: 3 }, async ({ host, world, meter }) => {
    const request = await until('the resumed request', () => world.model.turns()[0])
    return { ...(await meter('scan')), firstMs: request.at - host.readyAt }
  })
  const times = samples.map(({ firstMs }) => firstMs)
  return [
    {
      name: `Host ready to first resumed request, beside ${OLD.sessions} old sessions that were just copied`,
      goal: `under 3 s in each of ${samples.length} boots`,
      measured: `${ms(Math.min(...times))} to ${ms(Math.max(...times))}, of which the scan took ${ms(tailsMs)}`,
      met: times.every((time) => time < 3000),
    },
    under('Longest stall during that scan', tailsStallMs, 50),
  ]
}

/** A tenth of the sessions are due. The web server is asked for its page all along. */
function drainBacklog(sessions, env = {}) {
  const due = sessions / 10
  return overBoots([{ ...MANY, sessions, cutOffShare: 0.1 }], { boots: 1, env }, async ({ host, world, meter }) => {
    let slowestMs = 0
    async function isDrained() {
      const asked = performance.now()
      await (await fetch(host.url)).text()
      slowestMs = Math.max(slowestMs, performance.now() - asked)
      await sleep(200)
      return world.model.turns().length >= due
    }
    await until('the last of the backlog', isDrained, LONGEST_BACKLOG_MS)
    const turns = world.model.turns()
    if (new Set(turns.map(({ sessionId }) => sessionId)).size < turns.length) throw new Error('A session went twice')
    const [first, last] = [turns[0].at, turns.at(-1).at]
    const listings = (await meter('listings')).filter((at) => at >= host.readyAt && at < last).length
    return { firstMs: first - host.readyAt, lastMs: last - host.readyAt, slowestMs, listings }
  })
}

const describeBacklog = ({ firstMs, lastMs, slowestMs, listings }) =>
  `${seconds(lastMs)}, and the first after ${seconds(firstMs)}; the slowest page took ${ms(slowestMs)}; ${listings} listings of the store`

async function backlogs() {
  const usual = await drainBacklog(1500)
  const name = 'The last of 300 due sessions among 3,000, with a 512 MB heap'
  const doubled = await orFailed(name, async () => {
    const large = await drainBacklog(3000, { NODE_OPTIONS: '--max-old-space-size=512' })
    const ratio = large.lastMs / usual.lastMs
    const measured = `${ratio.toFixed(2)} times: ${describeBacklog(large)}`
    return { name, goal: 'at most 3 times the row above, and the host stays up', measured, met: ratio <= 3 }
  })
  return [
    {
      name: 'The last of 150 due sessions among 1,500',
      goal: 'under 60 s, with no page slower than 1 s',
      measured: describeBacklog(usual),
      met: usual.lastMs < 60_000 && usual.slowestMs < 1000,
    },
    ...doubled,
  ]
}

async function overview() {
  const { listed, askMs, logsOpened } = await overBoots([MANY], { boots: 1 }, async ({ host, meter }) => {
    await scanned(host)
    const opened = await meter('logsOpened')
    if (opened === 0) throw new Error('The meter did not see the boot scan open any log')
    const ask = () => host.call('autoresume/overview', { args: { language: 'en' } }).catch(() => null)
    const { groups } = await until('the overview', ask)
    const times = []
    for (let call = 0; call < 21; call++) {
      const asked = performance.now()
      await ask()
      times.push(performance.now() - asked)
    }
    const listed = groups.reduce((sum, { count }) => sum + count, 0)
    return { askMs: median(times), listed, logsOpened: (await meter('logsOpened')) - opened }
  })
  return {
    name: `The overview of ${listed} recent sessions, over HTTP`,
    goal: 'under 50 ms, no log read',
    measured: `${ms(askMs)}, ${logsOpened} logs opened`,
    met: askMs < 50 && logsOpened === 0,
  }
}

/** `meanwhile` starts once both hosts have booted. They count their own CPU time, so it does not disturb them. */
async function idle(meanwhile) {
  let booted = 0
  const measure = (row) =>
    overBoots([OLD], { ...row, boots: 1 }, async ({ meter }) => {
      await meter('logsOpened')
      if (++booted === 2) meanwhile()
      return meter('idle')
    })
  const runs = [measure({}), measure({ disabled: true })]
  // A failure must not leave the other host running.
  await Promise.allSettled(runs)
  const [own, bare] = await Promise.all(runs)
  return {
    name: `Idle beside ${OLD.sessions} sessions, for 60 s`,
    goal: 'no log read, under 0.5% of a core added',
    measured: `${own.logsOpened} logs opened; the whole host ${own.percent.toFixed(2)}%, without the plugin ${bare.percent.toFixed(2)}%`,
    met: own.logsOpened === 0 && own.percent - bare.percent < 0.5,
  }
}

async function backlogsBesideIdle() {
  let draining
  const drain = () => (draining ??= orFailed('The backlog', backlogs))
  const idled = await orFailed('Idle', () => idle(drain))
  return [...(await drain()), ...idled]
}

export async function benchInHost() {
  const cleanUp = installPlugin()
  try {
    const rows = []
    for (const measure of [scanOfFinished, scanFloor, scanWithCutOff, besideOld, overview, backlogsBesideIdle])
      rows.push(...(await orFailed(measure.name, measure)))
    return rows
  } finally {
    cleanUp()
  }
}
