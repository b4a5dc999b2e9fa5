// The rules of the `down` alarm and the heartbeat, on a fake clock. `ntfy.host.test.ts` has the real server and host.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { DAY, HOUR, MINUTE, SECOND, settingsSchema } from '../../src/core/settings.ts'
import { DeadMachine } from '../../src/notify/dead-machine/index.ts'
import { Alarms } from '../../src/own-state/alarms.ts'
import { keyOfTarget } from '../../src/own-state/notifier-health.ts'
import { recordsOnDisk } from '../../src/own-state/records.ts'
import { createJournal } from '../../src/runtime/journal.ts'
import { createRuntime } from '../../src/runtime/tasks.ts'
import { SAY } from '../../src/words/server.ts'
import { Time } from '../simulation/time.ts'

const DOWN = { url: 'http://127.0.0.1/plumtree', format: 'ntfy', events: ['down'] }
const MONITOR = 'http://127.0.0.1/ping/quince'
const RUNNING = { standing: 'running', state: 'running', action: 'none' }
const FINISHED = { standing: 'finished', state: 'completed', action: 'none' }

/** In place of `fetch`: ntfy's delays and quota, by elapsed time, and a monitor. */
function fakeServer(time) {
  const dueAt = new Map()
  const server = {
    quota: 250,
    spent: 0,
    fired: 0,
    beats: 0,
    isOffline: false,
    isOld: false,
    blocksDelete: false,
    losesAnswers: false,
    waiting: () => dueAt.size,
  }
  function answer({ pathname }, { method, headers }) {
    const reply = (status, body) => Response.json(body, { status })
    if (pathname === '/ping/quince') return (server.beats++, new Response('OK'))
    if (pathname === '/v1/account') return reply(200, { stats: { messages_remaining: server.quota - server.spent } })
    if (server.isOld) return reply(404, { code: 40401, error: 'page not found' })
    if (server.blocksDelete && method === 'DELETE') return reply(405, {})
    if (server.spent >= server.quota) return reply(429, { code: 42908, error: 'limit reached' })
    server.spent++
    dueAt.get(pathname)?.()
    dueAt.delete(pathname)
    const fire = () => (server.fired++, dueAt.delete(pathname))
    if (method === 'POST') dueAt.set(pathname, time.after(parseInt(headers['x-delay']) * SECOND, fire))
    const isLost = server.losesAnswers && method === 'POST'
    return isLost ? new Promise(() => {}) : reply(200, { sequence_id: pathname.split('/')[2] })
  }
  vi.stubGlobal('fetch', async (address, init) => {
    if (server.isOffline) throw new TypeError('fetch failed', { cause: { code: 'ENOTFOUND' } })
    return answer(address, init)
  })
  onTestFinished(() => void vi.unstubAllGlobals())
  return server
}

function machine() {
  const time = new Time()
  const folder = mkdtempSync(join(tmpdir(), 'dead-machine-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const [alive, journal, shown] = [new Set(), [], []]
  let processes = 0

  /** One mount of the plugin. `jobs` are what its boot scan finds. */
  function start({ notify = { to: [DOWN] }, jobs = {}, profile = 'web', process = `p${++processes}`, ...rest } = {}) {
    const { dryRun = false, readOnly = false } = rest
    const settings = settingsSchema.parse({ notify, dryRun })
    const [statuses, listeners, lifetime] = [new Map(), [], new AbortController()]
    const clock = {
      ...time.forPlugin,
      after: (ms, task) => time.forPlugin.after(ms, () => alive.has(process) && task()),
    }
    const host = {
      isTurnOver: false,
      statuses,
      process,
      set(status, id = 'a') {
        statuses.set(id, status)
        for (const listener of listeners) listener(id)
      },
      kill: () => alive.delete(process),
      async unload(isExiting = false) {
        lifetime.abort()
        deadMachine.unload({ isExiting })
        await Promise.all(env.tasks)
      },
      exit: () => host.unload(true).then(host.kill),
    }
    const live = () => ({ isRunning: () => !host.isTurnOver, isGoalArmed: () => false })
    const env = {
      ...createRuntime(
        clock,
        createJournal((line) => journal.push(line)),
        lifetime.signal,
      ),
      settings,
      host: { profile, isHeadless: () => profile === 'headless', live },
      owners: { process, isAlive: async (other) => alive.has(other) },
      notifierHealth: { setAlarm: (_, why) => shown.splice(0, 1, ...(why ? [why.en] : [])) },
    }
    const index = {
      onChange: (listener) => listeners.push(listener),
      get: (id) => statuses.has(id) && { status: statuses.get(id) },
    }
    const scan = time.sleep(5 * SECOND).then(() => Object.entries(jobs).forEach(([id, status]) => host.set(status, id)))
    const couriers = settings.notify.to.map((target) => ({ target, key: keyOfTarget(target), label: '#1' }))
    alive.add(process)
    const deadMachine = new DeadMachine(env, {
      recovery: { index, indexed: () => scan },
      notifier: { couriers, say: SAY.en },
      alarms: new Alarms(recordsOnDisk(folder, () => {}, { readOnly })),
      lastingClock: clock,
    })
    return host
  }

  const server = fakeServer(time)
  async function startArmed(options = {}) {
    const [host, before] = [start({ jobs: { a: RUNNING }, ...options }), server.waiting()]
    await time.run(5 * MINUTE)
    expect(server.waiting()).toBe(before + 1)
    return host
  }
  /** How many alarms come in all, once there has been time for any. */
  const fired = () => time.run(2 * HOUR).then(() => server.fired)
  return { time, server, journal, shown, start, startArmed, fired }
}

describe('the down alarm', () => {
  it('comes once, 15 to 30 minutes after a kill', async () => {
    const { time, server, startArmed, fired } = machine()
    const host = await startArmed()
    await time.run(5 * HOUR)
    host.kill()
    await time.run(15 * MINUTE - SECOND)
    expect(server.fired).toBe(0)
    await time.run(15 * MINUTE + SECOND)
    expect([server.fired, await fired()]).toEqual([1, 1])
  })

  it.each([
    [{ standing: 'waiting', state: 'failed', action: 'probe' }, 1],
    [{ standing: 'needs-you', state: 'running', action: 'none' }, 1],
    [{ standing: 'needs-you', state: 'failed', action: 'probe' }, 1],
    [{ standing: 'needs-you', state: 'completed', action: 'none', code: 'subagent-asks' }, 1],
    [{ standing: 'needs-you', state: 'failed', action: 'none' }, 0],
    [{ standing: 'left-alone', state: 'interrupted', action: 'none' }, 0],
    [FINISHED, 0],
  ])('for a job that is %j comes %i times', async (status, times) => {
    const { time, start, fired } = machine()
    const host = start({ jobs: { a: status, b: FINISHED } })
    await time.run(MINUTE)
    host.kill()
    expect(await fired()).toBe(times)
  })

  it.each([
    [5 * SECOND, 5 * SECOND],
    [30 * SECOND, 5 * SECOND],
    [2 * MINUTE, MINUTE],
    [16 * MINUTE, 5 * SECOND],
    [31 * MINUTE, 5 * SECOND],
    [46 * MINUTE, 5 * SECOND],
    [DAY - MINUTE, MINUTE],
  ])('spends under 130 requests on a day of jobs of %i ms, %i ms apart, and never comes', async (jobMs, gapMs) => {
    const { time, server, start } = machine()
    const host = start()
    while (time.elapsed + jobMs + gapMs <= DAY) {
      host.set(RUNNING)
      await time.run(jobMs)
      host.set(FINISHED)
      await time.run(gapMs)
      expect(server.waiting()).toBe(0)
    }
    expect([server.fired, server.spent < 130]).toEqual([0, true])
  })

  it('spends no more on jobs that each last just long enough, in a process of their own', async () => {
    const { time, server, start } = machine()
    while (time.elapsed < DAY - HOUR) {
      const host = start({ jobs: { a: RUNNING } })
      while (server.waiting() === 0) await time.run(20 * SECOND)
      host.set(FINISHED)
      await host.exit()
    }
    expect([server.fired, server.spent < 130]).toEqual([0, true])
  })

  it('is set at once again on the next day', async () => {
    const { time, server, startArmed } = machine()
    const host = await startArmed()
    host.set(FINISHED)
    await time.run(DAY)
    host.set(RUNNING)
    await time.run(11 * SECOND)
    expect(server.waiting()).toBe(1)
  })

  it('costs nothing between two turns of a job, and is gone before a lid can be closed', async () => {
    const { time, server, startArmed, fired } = machine()
    const [host, spent] = [await startArmed(), server.spent]
    host.set(FINISHED)
    await time.run(SECOND)
    host.set(RUNNING)
    await time.run(MINUTE)
    expect([server.waiting(), server.spent]).toEqual([1, spent])
    host.set(FINISHED)
    await time.run(4 * SECOND)
    host.kill()
    expect(await fired()).toBe(0)
  })

  it('is withdrawn for a session that was archived', async () => {
    const { time, server, startArmed } = machine()
    ;(await startArmed()).statuses.set('a', { standing: 'left-alone' })
    await time.run(2 * MINUTE)
    expect(server.waiting()).toBe(0)
  })

  it('is withdrawn while the quota still allows it, and is back when there is more', async () => {
    const { time, server, shown, startArmed, fired } = machine()
    await startArmed()
    server.spent = 230
    expect([await fired(), server.waiting(), server.spent]).toEqual([0, 0, 231])
    expect(shown).toEqual([expect.stringContaining('quota')])
    server.spent = 0
    await time.run(HOUR)
    expect([server.waiting(), shown]).toEqual([1, []])
  })

  it.each([
    ['a beat', RUNNING],
    ['its withdrawal', FINISHED],
  ])('does not come when the network fails %s for a while', async (_, status) => {
    const { time, server, journal, shown, startArmed, fired } = machine()
    const host = await startArmed()
    server.isOffline = true
    host.set(status)
    await time.run(23 * MINUTE)
    server.isOffline = false
    expect([await fired(), shown]).toEqual([0, []])
    expect(journal).toEqual(['[dsh-autoresume] the down alarm of notifier #1 failed: host not found'])
  })

  it('is withdrawn though its post was never answered', async () => {
    const { server, startArmed, fired } = machine()
    server.losesAnswers = true
    ;(await startArmed()).set(FINISHED)
    expect(await fired()).toBe(0)
  })

  it.each([-HOUR, HOUR])('does not come when the clock is set by %i ms', async (ms) => {
    const { time, startArmed, fired } = machine()
    await startArmed()
    time.jump(ms)
    expect(await fired()).toBe(0)
  })

  it.each([
    ['an old server', { isOld: true }, {}, '2.16 or later'],
    ['a proxy that would not let it be withdrawn', { blocksDelete: true }, {}, 'HTTP 405'],
    ['a disk that takes nothing', {}, { readOnly: true }, 'own state'],
    ['a target that is not ntfy', {}, { notify: { to: [{ ...DOWN, format: 'slack' }] } }, 'only ntfy'],
    ['an address that is not set', {}, { notify: { to: [{ urlEnv: 'NO_SUCH_HOOK', events: ['down'] }] } }, 'not set'],
  ])('is not set with %s, and the person is told once', async (_, ofServer, options, why) => {
    const { time, server, journal, shown, start } = machine()
    Object.assign(server, ofServer)
    start({ jobs: { a: RUNNING }, ...options })
    await time.run(5 * HOUR)
    expect([server.fired, server.waiting()]).toEqual([0, 0])
    expect([journal, shown]).toEqual([[expect.stringContaining(why)], [expect.stringContaining(why)]])
  })

  it.each([
    ['was not asked for', { notify: { to: [{ ...DOWN, events: undefined }] } }],
    ['is in a dry run', { notify: { to: [DOWN], heartbeatUrl: MONITOR }, dryRun: true }],
  ])('that %s makes no request', async (_, options) => {
    const { time, server, start } = machine()
    start({ jobs: { a: RUNNING }, ...options })
    await time.run(HOUR)
    expect([server.spent, server.beats]).toEqual([0, 0])
  })

  it.each([
    ['keeps', [DOWN], 1],
    ['removes', [], 0],
  ])('does not come after a reload that %s its target, though the first withdrawal fails', async (_, to, waiting) => {
    const { time, server, start, startArmed, fired } = machine()
    const before = await startArmed()
    server.isOffline = true
    await before.unload()
    start({ notify: { to }, jobs: { a: RUNNING }, process: before.process })
    await time.run(5 * MINUTE)
    server.isOffline = false
    expect([await fired(), server.waiting()]).toEqual([0, waiting])
  })

  it.each([
    ['with a job open', 'web', () => {}, 1],
    ['just after the job', 'web', (host) => host.set(FINISHED), 0],
    ['before the index knows that the turn is over', 'web', (host) => (host.isTurnOver = true), 0],
    ['of a headless run', 'headless', () => {}, 0],
  ])('after an exit %s comes as it should', async (_, profile, before, times) => {
    const { startArmed, fired } = machine()
    const host = await startArmed({ profile })
    before(host)
    await host.exit()
    expect(await fired()).toBe(times)
  })

  it.each([
    ['goes on with the job', { jobs: { a: RUNNING } }, 1],
    ['finds no job open', {}, 0],
    ['no longer asks for it', { jobs: { a: RUNNING }, notify: { to: [{ ...DOWN, events: ['finished'] }] } }, 0],
  ])('does not come after a kill if the next start %s', async (_, options, waiting) => {
    const { time, server, start, startArmed, fired } = machine()
    ;(await startArmed()).kill()
    await time.run(24 * MINUTE)
    start(options)
    expect([await fired(), server.waiting()]).toEqual([0, waiting])
  })

  it('stays set through a crash loop, at no extra cost', async () => {
    const { time, server, start, startArmed, fired } = machine()
    ;(await startArmed()).kill()
    const spent = server.spent
    for (let boots = 0; boots < 120; boots++) {
      const host = start({ jobs: { a: RUNNING } })
      await time.run(30 * SECOND)
      host.kill()
    }
    expect([server.fired, server.spent - spent, await fired()]).toEqual([0, 4, 1])
  })

  it.each(['web', 'other'])('of one process is left alone by one of the profile %s on its topic', async (profile) => {
    const { time, server, startArmed, fired } = machine()
    const [first, second] = [await startArmed(), await startArmed({ profile })]
    second.set(FINISHED)
    await time.run(MINUTE)
    expect(server.waiting()).toBe(1)
    second.set(RUNNING)
    first.kill()
    expect([await fired(), server.waiting()]).toEqual([1, 1])
  })
})

describe('the heartbeat', () => {
  const notify = { heartbeatUrl: MONITOR }

  it('comes at the start and every 5 minutes, with no job too, until the unload', async () => {
    const { time, server, start } = machine()
    const host = start({ notify })
    await time.run(HOUR - MINUTE)
    await host.unload()
    await time.run(HOUR)
    expect(server.beats).toBe(12)
  })

  it('is not sent by a headless run', async () => {
    const { time, server, start } = machine()
    start({ notify, profile: 'headless' })
    await time.run(HOUR)
    expect(server.beats).toBe(0)
  })

  it('says once that it fails, without its address, and goes on', async () => {
    const { time, server, journal, start } = machine()
    server.isOffline = true
    start({ notify })
    await time.run(HOUR)
    server.isOffline = false
    await time.run(5 * MINUTE)
    expect([server.beats, ...journal]).toEqual([
      1,
      '[dsh-autoresume] the heartbeat failed: host not found',
      '[dsh-autoresume] the heartbeat works again',
    ])
  })
})
