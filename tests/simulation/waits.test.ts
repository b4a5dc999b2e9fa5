// Hours of waiting and probing, on a fake clock.
import { describe, expect, it } from 'vitest'
import { goalOf } from './transcript.ts'
import { HOUR, MINUTE, started } from './world.ts'

const insertTimes = (world, id) =>
  world.rows(id).flatMap(({ data, time }) => (data.inserted?.some((message) => message.source.form) ? time : []))
const failureTimes = (world, id) =>
  world.rows(id).flatMap(({ data, time }) => (data.reason?.kind === 'error' ? time : []))
/** How long each continue came after the failure before it. */
const waits = (world, id) => insertTimes(world, id).map((time, index) => time - failureTimes(world, id)[index])
const about = (ms) => expect.toSatisfy((value) => value >= ms * 0.9 && value <= ms * 1.1 + 100)

describe('an outage', () => {
  it('of 12 hours costs 50 sessions seven continues each and at most 300 probes, and then all finish', async () => {
    const world = await started()
    world.provider.fallIll('outage', 12 * HOUR)
    const ids = Array.from({ length: 50 }, (_, index) => `s${index}`)
    for (const id of ids) await world.type(id)
    await world.run(12 * HOUR - MINUTE)
    expect(ids.flatMap((id) => world.notices(id))).toHaveLength(7 * 50)
    await world.run(10 * MINUTE)
    expect(world.provider.probes.length).toBeLessThanOrEqual(300)
    expect(ids.map((id) => [world.notices(id).length, world.endings(id).at(-1)])).toEqual(
      Array(50).fill([8, 'completed']),
    )
    const last = ids.map((id) => insertTimes(world, id).at(-1)).sort()
    expect(last.at(-1) - last[0]).toBeGreaterThanOrEqual(49 * 250 - 10)
  })

  it('is probed at once, at least each minute for an hour, then every five, and not past maxWaitMs', async () => {
    const world = await started({ config: { maxWaitMs: 72 * MINUTE } })
    world.provider.fallIll('outage', 2 * HOUR)
    await world.type('a')
    await world.run(3 * HOUR)
    const { probes } = world.provider
    const gaps = probes.slice(1).map(({ elapsed }, index) => Math.round((elapsed - probes[index].elapsed) / 1000))
    expect(gaps).toEqual([15, 30, ...Array(65).fill(55), 300, 300])
    expect([await world.status('a'), world.notices('a').length]).toMatchObject([{ code: 'waited-out' }, 4])
  })

  it.each([0, 2, 4])('gets maxResumeAttempts quick continues, and then only probes: %i', async (maxResumeAttempts) => {
    const world = await started({ config: { maxResumeAttempts, retryDelayMs: 100 } })
    world.provider.fallIll('outage', HOUR)
    await world.type('a')
    await world.run(5 * MINUTE)
    expect([world.notices('a').length, (await world.status('a')).action]).toEqual([maxResumeAttempts, 'probe'])
  })

  it('counts a probe that never answers as down, and one that refuses its own parameters as an answer', async () => {
    const world = await started()
    world.provider.fallIll('outage', MINUTE)
    const signals = []
    world.provider.probe = async function* (_, { signal }) {
      signals.push(signal)
      if (signals.length === 1) await new Promise(() => {})
      const failure = { code: 'INVALID_REQUEST', status: 400, message: 'max_tokens must be at least 16' }
      world.provider.probes.push({ model: 'm', elapsed: world.time.elapsed, answered: true })
      yield { type: 'finish', reason: { kind: 'error', failure } }
    }
    await world.type('a')
    await world.run(3 * MINUTE)
    expect([signals.length, signals[0].aborted, world.endings('a').at(-1)]).toEqual([2, true, 'completed'])
  })

  it('ends a probe in flight, and every timer, at unload', async () => {
    const world = await started()
    world.provider.fallIll('outage', HOUR)
    let probeSignal
    world.provider.probe = async function* (_, { signal }) {
      probeSignal = signal
      yield await new Promise(() => {})
    }
    await world.type('a')
    await world.run(30_000)
    world.slots[0].lifetime.abort()
    await world.run(0)
    expect([probeSignal.aborted, world.time.pluginTimers]).toEqual([true, 0])
  })
})

describe('what comes to an end', () => {
  it('a provider that answers probes and refuses the work, after 10 minutes, 1 hour and then every 3 until maxWaitMs', async () => {
    const world = await started()
    world.provider.fallIll('large-only', 100 * HOUR)
    await world.type('a')
    await world.run(2 * HOUR)
    await world.reboot()
    await world.run(30 * HOUR)
    expect(waits(world, 'a')).toEqual(
      [20_000, 20_000, 20_000, 10 * MINUTE, HOUR, ...Array(7).fill(3 * HOUR)].map(about),
    )
    expect(await world.status('a')).toMatchObject({ state: 'settled', code: 'work-refused' })
  })

  it('a balance that covers a probe and not the work, with its owner told to top up', async () => {
    const world = await started()
    world.provider.fallIll('balance', 100 * HOUR)
    world.provider.probeFailure = () => undefined
    await world.type('a')
    await world.run(20 * HOUR)
    expect([world.notices('a').length, world.provider.probes.length]).toEqual([9, 9])
    expect(await world.status('a')).toMatchObject({ code: 'top-up', standing: 'needs-you', action: 'continue' })
    await world.run(20 * HOUR)
    expect(await world.status('a')).toMatchObject({
      code: 'top-up',
      ending: 'given-up',
      next: 'Top up, then press Continue.',
    })
  })

  it('a provider that flaps', async () => {
    const world = await started()
    world.provider.fallIll('outage', 100 * HOUR)
    const down = world.provider.probeFailure()
    world.provider.probeFailure = () => (world.provider.probes.length % 2 === 0 ? down : undefined)
    await world.type('a')
    await world.run(48 * HOUR)
    expect([world.notices('a').length, (await world.status('a')).code]).toEqual([20, 'budget'])
  })

  it('a stream that always drops, with a backoff that output does not reset', async () => {
    const world = await started()
    world.provider.fallIll('drops', 100 * HOUR)
    await world.type('a')
    await world.run(24 * HOUR)
    expect(waits(world, 'a')).toEqual([3000, 15_000, 75_000, 375_000, ...Array(16).fill(10 * MINUTE)].map(about))
    expect(Math.max(...waits(world, 'a'))).toBeLessThan(10 * MINUTE + 100)
  })

  it('work that fails after every step, at ten times maxResumesPerPrompt', async () => {
    const world = await started({ config: { maxResumesPerPrompt: 2 } })
    world.provider.request = () => (++world.provider.requests % 2 === 0 ? { code: 'SERVER', status: 503 } : undefined)
    await world.type('a', Array(100).fill('tool'))
    await world.run(HOUR)
    expect([world.notices('a').length, (await world.status('a')).code]).toEqual([20, 'total-budget'])
  })

  it('a goal whose provider has no adapter, without one re-arm', async () => {
    const world = await started()
    await world.setGoal('a', 50)
    await world.run(1000)
    world.provider.registered = false
    await world.reboot()
    expect(await world.status('a')).toMatchObject({ code: 'provider-late' })
    await world.run(10 * HOUR)
    expect([await world.status('a'), goalOf(world.rows('a')).rounds]).toMatchObject([
      { code: 'no-adapter', detail: 'p' },
      1,
    ])

    world.provider.registered = true
    world.slots[0].emit('llm/adapters-updated')
    await world.run(HOUR)
    expect(goalOf(world.rows('a')).rounds).toBe(50)
  })

  it('a wake that keeps failing, after waits that double to a minute', async () => {
    const world = await started({ config: { maxWaitMs: 10 * MINUTE } })
    await world.type('a')
    await world.run(1000)
    const process = await world.reboot((next) => (next.faults.wake = 1000))
    await world.run(HOUR)
    // At 0, 1, 3, 7, 15, 31 and 63 s, and then once a minute.
    expect(1000 - process.faults.wake).toBe(15)
    expect(await world.status('a')).toMatchObject({ code: 'send-failed', detail: 'injected wake fault' })
    expect(world.journal.filter((line) => /injected wake fault/.test(line))).toHaveLength(2)
  })
})

describe('what goes on', () => {
  it('a long task that meets a rate limit every five minutes, all night', async () => {
    const world = await started()
    world.toolMs = 30_000
    await world.type('a', Array(1200).fill('tool'))
    for (let minutes = 0; minutes < 12 * 60; minutes += 5) {
      world.provider.fallIll('rate-limit', 15_000)
      await world.run(5 * MINUTE)
    }
    expect(world.notices('a').length).toBeGreaterThan(50)
    expect(world.endings('a').at(-1)).toBe('completed')
  })

  it('a five-hour quota, 5 s after its reset, whatever restarts come between', async () => {
    const world = await started()
    world.provider.fallIll('quota', 5 * HOUR)
    const resetAt = world.time.now() + 5 * HOUR
    await world.type('a')
    for (let hours = 0; hours < 6; hours++) await world.run(HOUR).then(() => hours < 3 && world.reboot())
    expect(insertTimes(world, 'a')).toEqual([expect.toSatisfy((time) => Math.abs(time - resetAt - 5000) < 100)])
    expect(world.provider.probes.filter(({ answered }) => answered)).toEqual([])
  })

  it('but not a reset beyond maxWaitMs, whose time the reason gives', async () => {
    const world = await started()
    world.provider.fallIll('quota', 7 * 24 * HOUR)
    await world.type('a')
    await world.run(8 * 24 * HOUR)
    expect((await world.status('a')).reason).toMatch(/later than maxWaitMs allows \(resets 2030-01-0[78] \d\d:\d\d/)
    expect(world.notices('a')).toEqual([])
  })

  it('a failed flush, without a second continue', async () => {
    const world = await started()
    await world.type('a', ['tool', 'tool', 'tool'])
    await world.run(1000)
    const process = await world.reboot((next) => (next.faults.flush = 2))
    await world.run(5000)
    expect(process.faults.flush).toBeLessThan(0)
    await world.run(MINUTE)
    expect([world.notices('a').length, world.endings('a')]).toEqual([1, ['interrupted', 'completed']])
  })
})
