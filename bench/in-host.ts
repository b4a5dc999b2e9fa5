// The plugin inside the real host. Each figure is the median of five boots, so every scan starts cold.
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import installPlugin, { removeFolder } from '../tests/support/install-plugin.ts'
import { scanned } from '../tests/support/steps.ts'
import { createWorld, until } from '../tests/support/world.ts'
import { makeStore } from './make-store.ts'
import { median } from './median.ts'

const BOOTS = 5
const OLD = {
  sessions: 1500,
  eventsPerSession: 400,
  ageMs: 30 * 86_400_000,
  cutOffShare: 0.1,
  idPrefix: 'old',
  justCopied: true,
}
const RECENT = { sessions: 150, eventsPerSession: 730 }
const BACKLOG = { sessions: 1500, eventsPerSession: 100, cutOffShare: 0.1 }

const ms = (value) => `${Math.round(value)} ms`

function rangeOf({ samples }, key) {
  const values = samples.map((sample) => Math.round(sample[key]))
  return [...new Set([Math.min(...values), Math.max(...values)])].join(' to ')
}

/**
 * Makes a store once, and gives `measure` a fresh copy of it for each boot. Gives the median of each figure, and all
 * the `samples`. `plugins` are further ones from this folder.
 */
async function overBoots(stores, { plugins = [], ...row }, measure, boots = BOOTS) {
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
      const host = await world.boot()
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
  } finally {
    await world.close()
  }
}

async function scanAgainstHost({ host, meter }) {
  await scanned(host)
  await sleep(2000)
  const scan = await meter('scan')
  const { ms: hostMs } = await meter('hostRead')
  return { ...scan, hostMs, tailsRatio: hostMs / scan.tailsMs, wholeRatio: hostMs / scan.wholeMs }
}

async function floorAgainstHost({ host, meter }) {
  const { ms, finished } = JSON.parse(await until('the bare scan', () => /^bare scan: (.+)\n/m.exec(host.stderr)?.[1]))
  if (finished !== RECENT.sessions) throw new Error('The bare scan missed some logs')
  await sleep(2000)
  const { ms: hostMs } = await meter('hostRead')
  return { wholeMs: ms, hostMs, wholeRatio: hostMs / ms }
}

async function firstRequest({ host, world, meter }) {
  const request = await until('the resumed request', () => world.model.turns()[0])
  const listings = (await meter('listings')).filter(({ at }) => at >= host.readyAt && at < request.at)
  return {
    ms: request.at - host.readyAt,
    scanMs: (await meter('scan')).tailsMs,
    listings: listings.length,
    listingMs: listings.reduce((sum, listing) => sum + listing.ms, 0),
  }
}

/** Asks the web server for its page all along, as an open tab would. */
async function workThroughBacklog({ host, world }) {
  const due = BACKLOG.sessions * BACKLOG.cutOffShare
  let slowestMs = 0
  while (world.model.turns().length < due) {
    const asked = performance.now()
    await (await fetch(host.url)).text()
    slowestMs = Math.max(slowestMs, performance.now() - asked)
    await sleep(200)
  }
  const times = world.model.turns().map(({ at }) => at - host.readyAt)
  return { firstMs: times[0], lastMs: times.at(-1), slowestMs }
}

async function askForOverview({ host, meter }) {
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
  return { ms: median(times), listed, logsOpened: (await meter('logsOpened')) - opened }
}

export async function benchInHost() {
  const cleanUp = installPlugin()
  try {
    const dry = { config: { dryRun: true } }
    const cutOff = { sessions: 1, cutOffShare: 1 }
    const finished = await overBoots([RECENT], dry, scanAgainstHost)
    const floor = await overBoots([RECENT], { disabled: true, plugins: ['bare-scan.js'] }, floorAgainstHost)
    const mixed = await overBoots([{ ...RECENT, cutOffShare: 0.1 }], dry, scanAgainstHost)
    const large = await overBoots([OLD, cutOff], dry, ({ host, meter }) =>
      scanned(host)
        .then(() => sleep(1000))
        .then(() => meter('scan')),
    )
    const alone = await overBoots([cutOff], {}, firstRequest)
    const crowded = await overBoots([OLD, cutOff], {}, firstRequest)
    const backlog = await overBoots([BACKLOG], {}, workThroughBacklog, 1)
    const overview = await overBoots([{ sessions: 1500, eventsPerSession: 100 }], {}, askForOverview, 1)
    const idle = await overBoots([OLD], {}, ({ meter }) => meter('idle'), 1)
    const bare = await overBoots([OLD], { disabled: true }, ({ meter }) => meter('idle'), 1)

    const scanRow = (name, { events, wholeRatio, wholeMs, hostMs }) => ({
      name: `Boot scan of 150 recent sessions, ${events} events, ${name}`,
      goal: "30 times faster than the host's read",
      measured: `${wholeRatio.toFixed(1)} times (${ms(wholeMs)} against ${ms(hostMs)})`,
      met: wholeRatio >= 30,
    })
    const under = (name, value, goal) => ({ name, goal: `under ${ms(goal)}`, measured: ms(value), met: value < goal })
    return [
      scanRow('all finished', finished),
      scanRow('all finished, by a bare script in place of the plugin (the floor)', floor),
      scanRow('15 cut off and read whole', mixed),
      under('Host ready to first resumed request', alone.ms, 1000),
      {
        name: 'The same beside 1,500 old sessions, just copied',
        goal: `under 3000 ms in each of ${BOOTS} boots`,
        measured:
          `${rangeOf(crowded, 'ms')} ms. The scan took ${rangeOf(crowded, 'scanMs')} ms, and the host's listings of ` +
          `its store (${rangeOf(crowded, 'listings')} a boot) ${rangeOf(crowded, 'listingMs')} ms`,
        met: crowded.samples.every((boot) => boot.ms < 3000),
      },
      {
        name: 'Host ready to first resumed request, with 150 of 1,500 sessions due',
        goal: 'under 10 s, with the web UI answering',
        measured: `${ms(backlog.firstMs)}, and the last after ${ms(backlog.lastMs)}; the slowest page took ${ms(backlog.slowestMs)}`,
        met: backlog.firstMs < 10_000,
      },
      {
        name: 'Idle beside 1,500 sessions, for 60 s',
        goal: 'no log read, under 0.5% of a core',
        measured: `${idle.logsOpened} logs opened; the whole host ${idle.percent.toFixed(2)}%, without the plugin ${bare.percent.toFixed(2)}%`,
        met: idle.logsOpened === 0 && idle.percent - bare.percent < 0.5,
      },
      {
        name: `The overview of ${overview.listed} recent sessions, over HTTP`,
        goal: 'under 50 ms, no log read',
        measured: `${ms(overview.ms)}, ${overview.logsOpened} logs opened`,
        met: overview.ms < 50 && overview.logsOpened === 0,
      },
      under('Longest stall during the scan of 150 sessions', mixed.stallMs, 50),
      under('Longest stall during the scan of 1,500 sessions', large.stallMs, 50),
    ]
  } finally {
    cleanUp()
  }
}
