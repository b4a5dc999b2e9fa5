import { DateTime } from 'luxon'
import { describe, expect } from 'vitest'
import { fail, inOrder, say } from '../support/model.ts'
import { sharingHosts } from '../support/shared-world.ts'
import { CONTINUE, decided, endedAs, restsAt, scanned, startStreaming } from '../support/steps.ts'
import { until } from '../support/world.ts'

const failureRules = [{ match: 'POOL IS WARMING', class: 'transient' }]
const QUICK = { retryDelayMs: 50, probeIntervalMs: 100, failureRules }
const SLOW = { retryDelayMs: 600_000 }
const unavailable = fail(503, 'Service Unavailable')
const noBalance = fail(402, 'Insufficient Balance')

const it = sharingHosts({ ownModels: true, bootOptions: () => ({ env: { TZ: 'America/New_York' } }) })

describe.concurrent('after a provider failure', () => {
  it('continues past a 503 that passes', async ({ world }) => {
    world.model.script = inOrder(unavailable, say('Done.'))
    const host = await world.hostWith(QUICK)
    const id = await host.startTask()
    await endedAs(world, id, 'error', 'completed')
    expect(world.model.turns(id)[1].userTexts.at(-1)).toBe(CONTINUE)
    expect(await decided(host, id, /network-stopped/)).toMatch(/the provider failed \(SERVER 503.*continuing/)
  })

  it('stops after two continues when a 503 stays and probing is off, also after a restart', async ({ world }) => {
    world.model.script = () => unavailable
    const first = await world.hostWith({ ...QUICK, probeIntervalMs: 0 })
    const id = await first.startTask()
    await decided(first, id, /state=settled reason=continues kept failing/)
    await endedAs(world, id, 'error', 'error', 'error')
    await first.kill()
    const second = await world.boot()
    await decided(second, id, /state=settled reason=continues kept failing/)
    await restsAt(second, id, 'attempts')
    expect([world.model.turns(id).length, world.model.probes().length]).toEqual([3, 0])
  })

  it.for([
    { name: 'an outage', reply: unavailable, before: 2 },
    { name: 'an empty balance', reply: noBalance, before: 1 },
  ])('probes through $name and then sends exactly one more continue', async ({ reply, before }, { world }) => {
    world.model.script = () => reply
    world.model.probeScript = () => reply
    const host = await world.hostWith(QUICK)
    const id = await host.startTask('A secret task.')
    await until('three probes', () => world.model.probes().length >= 3)
    expect(world.notices(id)).toHaveLength(before)
    expect((await host.command(id, '/autoresume')).text).toMatch(/work goes on.*(Next check|Checking now)/)

    world.model.script = world.model.probeScript = () => say('Done.')
    await endedAs(world, id, ...Array(before + 1).fill('error'), 'completed')
    const probes = world.model.probes()
    await restsAt(host, id, 'completed')

    // Gaps grow with each probe, so a route that gets further has outwaited the next probe of the first.
    world.model.script = world.model.probeScript = () => noBalance
    const sentinel = await host.createSession()
    const model = `${world.modelName}-sentinel`
    await host.call('session.selectModel', { sessionId: sentinel, provider: 'deepseek-official', model })
    await host.prompt(sentinel, 'Do the long task.')
    const ofSentinel = ({ body }) => body.model === model
    await until('more probes of another route', () => world.model.probes().filter(ofSentinel).length > probes.length)
    expect(world.notices(id)).toHaveLength(before + 1)
    expect(world.model.probes().filter((probe) => !ofSentinel(probe))).toHaveLength(probes.length)
    for (const { body, sessionId } of probes) {
      expect([body.model, body.messages, sessionId]).toEqual([
        world.model.turns(id)[0].body.model,
        [{ role: 'user', content: 'ping' }],
        undefined,
      ])
    }
  })

  it("probes a second provider on that session's own route, and remembers the outage across a restart", async ({
    world,
  }) => {
    world.model.script = () => noBalance
    world.model.probeScript = () => noBalance
    const first = await world.hostAlone(QUICK)
    const sessionId = await first.createSession()
    await first.call('session.selectModel', { sessionId, provider: 'gateway', model: 'gateway-large' })
    await first.prompt(sessionId, 'Do the long task.')
    await until('two probes', () => world.model.probes().length >= 2)
    await first.kill()
    world.model.script = world.model.probeScript = () => say('Done.')
    await world.boot()
    await endedAs(world, sessionId, 'error', 'error', 'completed')
    expect(new Set(world.model.probes().map(({ body }) => body.model))).toEqual(new Set(['gateway-large']))
  })

  it('retries neither a bad key nor an overflow that cannot be compacted, and prints no key', async ({ world }) => {
    const key = 'sk-0123456789abcdef0123'
    world.model.script = () => fail(401, `Incorrect API key provided: ${key}\n\u001b[2J`)
    world.model.probeScript = world.model.script
    const host = await world.hostWith(QUICK)
    const badKey = await host.startTask()
    await decided(host, badKey, /state=settled reason=a key is missing or refused \(AUTH/)
    await until('a refused probe', () => host.journal().some((line) => line.includes(': down')))
    world.model.script = world.model.summaryScript = () =>
      fail(400, "This model's maximum context length is 65536 tokens.")
    const overflow = await host.startTask()
    await decided(host, overflow, /state=settled .*maximum context length/)
    await restsAt(host, overflow, 'cannot-compact')
    expect([world.notices(badKey), world.notices(overflow)]).toEqual([[], []])
    expect(world.model.turns(badKey)).toHaveLength(1)
    expect(host.stderr).not.toContain(key)
    expect(host.stderr).not.toContain('\u001b')
  })

  it('waits for a reset stated in another zone, across a restart, and continues once', async ({ world }) => {
    const first = await world.hostWith(QUICK)
    await world.together('the others have ended')
    const resetAt = Math.ceil(Date.now() / 1000) * 1000 + 8000
    const stated = DateTime.fromMillis(resetAt, { zone: 'Asia/Shanghai' }).toFormat('yyyy-MM-dd HH:mm:ss')
    const limited = fail(429, `You have reached your 5-hour usage limit. It resets at ${stated} (Asia/Shanghai).`)
    world.model.script = inOrder(limited, say('Done.'))
    const id = await first.startTask()
    const due = DateTime.fromMillis(resetAt + 5000, { zone: 'America/New_York' }).toFormat('yyyy-MM-dd HH:mm:ss ZZ')
    await endedAs(world, id, 'error')
    await decided(first, id, new RegExp(`continuing at ${due}`))
    await first.kill()

    await world.boot({ env: { TZ: 'Europe/Berlin' } })
    await endedAs(world, id, 'error', 'completed')
    expect(world.model.turns(id)).toHaveLength(2)
    expect(world.model.turns(id)[1].at).toBeGreaterThanOrEqual(resetAt)
  })

  it("lets a person's message take the place of a planned continue", async ({ world }) => {
    world.model.script = inOrder(unavailable, say('Done.'))
    const host = await world.hostWith({ retryDelayMs: 3000 })
    const id = await host.startTask()
    await decided(host, id, /continuing at/)
    await host.prompt(id, 'Never mind.')
    await endedAs(world, id, 'error', 'completed')
    // This one fails later, so its continue is due after the one that was planned.
    world.model.script = inOrder(unavailable, say('Done.'))
    await endedAs(world, await host.startTask(), 'error', 'completed')
    await restsAt(host, id, 'completed')
    expect([world.notices(id), world.model.turns(id).length]).toEqual([[], 2])
  })

  it("classes a gateway's own wording by the user's rule", async ({ world }) => {
    const script = inOrder(fail(400, 'the pool is warming'), say('Done.'))
    world.model.script = script
    const id = await (await world.hostWith(QUICK)).startTask()
    await endedAs(world, id, 'error', 'completed')
    expect(world.notices(id)).toHaveLength(1)
  })
})

describe.concurrent('/autoresume', () => {
  it('keeps a cancel and an off across a restart, and continues once on request', async ({ world }) => {
    world.model.script = () => unavailable
    const first = await world.hostWith(SLOW)
    const [cancelled, off] = [await first.startTask(), await first.startTask()]
    for (const id of [cancelled, off]) await decided(first, id, /continuing at/)
    expect((await first.command(cancelled, '/autoresume cancel')).text).toMatch(/^Cancelled/)
    await first.command(off, '/autoresume OFF')
    await first.kill()

    await world.configure(QUICK)
    world.model.script = () => say('Done.')
    const host = await world.boot()
    await decided(host, cancelled, /state=settled reason=the resume was cancelled/)
    await decided(host, off, /resuming is turned off/)
    await restsAt(host, cancelled, 'cancelled')
    await restsAt(host, off, 'off')
    expect(world.model.turns()).toHaveLength(2)

    const answers = await Promise.all([1, 2].map(() => host.command(cancelled, '/autoresume now')))
    expect(answers).toContainEqual({ kind: 'success', text: 'Continuing.' })
    await host.command(off, '/autoresume on')
    for (const id of [cancelled, off]) await endedAs(world, id, 'error', 'completed')
    expect(world.notices(cancelled).map(({ content }) => content[0].text)).toEqual([
      expect.stringContaining('Do not repeat'),
    ])
    expect(await host.command(off, '/autoresume later')).toEqual({
      kind: 'error',
      text: 'Usage: /autoresume [all | now | now all | cancel | off | on | back | fallback off | fallback on | notify | config]',
    })
  })

  it('refuses a running turn, holds a Stop through a kill at once, and continues it on request', async ({ world }) => {
    const first = await world.hostWith(SLOW)
    const id = await startStreaming(world, first)
    expect((await first.command(id, '/autoresume now')).text).toBe('Not continued: a turn is running.')
    await first.stop(id)
    await endedAs(world, id, 'aborted')
    await first.kill()
    world.model.script = () => say('Done.')
    const host = await world.boot()
    await scanned(host)
    expect((await host.command(id, '/autoresume')).text).toBe('You stopped the last turn. Press Continue to go on.')
    await host.command(id, '/autoresume now')
    await endedAs(world, id, 'aborted', 'completed')
  })
})

describe.concurrent('ctx.autoresume', () => {
  it('gives another plugin the status, a lasting cancel, a resume and each decision', async ({ world, expect }) => {
    world.model.script = () => unavailable
    const call = async (host, line) =>
      JSON.parse((await host.command(await host.createSession(), `/service ${line}`)).text)
    const first = await world.hostWith([{ id: 'dsh-autoresume', config: SLOW }, world.testPlugin('notifier.js')])
    const id = await first.startTask()
    await endedAs(world, id, 'error')
    expect(await call(first, `status ${id}`)).toMatchObject({
      sessionId: id,
      state: 'network-stopped',
      failureClass: 'transient',
      action: 'continue',
      dueAt: expect.any(Number),
    })
    expect(await call(first, `cancel ${id}`)).toMatchObject({ code: 'cancelled', action: 'none' })
    await first.kill()

    world.model.script = () => say('Done.')
    const host = await world.boot()
    expect(await call(host, `status ${id}`)).toMatchObject({ code: 'cancelled' })
    expect(await call(host, 'status nothing')).toMatchObject({
      state: 'unreadable',
      detail: expect.stringContaining('no log'),
    })
    expect(await call(host, `resumeNow ${id}`)).toMatchObject({ sent: true })
    await endedAs(world, id, 'error', 'completed')
    await decided(host, id, /state=completed/)
    const decisions = () =>
      [...host.stderr.matchAll(/^notifier: (.*)$/gm)]
        .map(([, json]) => JSON.parse(json))
        .filter(({ sessionId }) => sessionId === id)
    await expect
      .poll(() => decisions().map(({ code, sent }) => [code, sent]))
      .toEqual([
        ['cancelled', false],
        ['asked', false],
        ['asked', true],
        ['completed', false],
      ])
    expect(host.stderr).toContain('a careless listener')
  })
})
