// Waits that end as soon as they can.
import { DateTime } from 'luxon'
import { expect } from 'vitest'
import { fail, hang } from '../support/model.ts'
import { CONTINUE, decided, endedAs, heldBackBy, spoken } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { done, GATEWAY, sharingJobs } from './jobs.ts'

const QUICK = { retryDelayMs: 50, probeIntervalMs: 100 }
const limitUntil = (later) => fail(429, `Usage limit reached. It resets at ${DateTime.utc().plus(later).toISO()}`)
const isDown = (host) => host.journal().some((line) => line.includes(': down'))

const it = sharingJobs()

it('goes on before a stated reset once the provider is back, and at once after one that has just passed', async ({
  world,
}) => {
  const host = await world.hostAlone(QUICK)
  const clock = DateTime.now().setZone('America/New_York').minus({ minutes: 19 }).toFormat('h:mma')
  const late = await world.job(host, [fail(429, `You've hit your limit · resets ${clock} (America/New_York)`), done])
  await endedAs(world, late, 'error', 'completed')

  world.model.probeScript = () => limitUntil({ hours: 3 })
  const hours = await world.job(host, [limitUntil({ hours: 3 }), done])
  const days = await world.job(host, [limitUntil({ days: 6 }), done])
  await decided(host, hours, /continuing at .*, or sooner if the provider comes back/)
  await decided(host, days, /resets .*probing the provider/)
  await until('a refused probe', () => isDown(host))
  world.model.probeScript = () => done
  for (const id of [hours, days]) await endedAs(world, id, 'error', 'completed')
})

it("takes another session's step for an answered probe, and a pick of another model for the end of a wait", async ({
  world,
}) => {
  world.model.probeScript = () => limitUntil({ hours: 9 })
  const host = await world.hostAlone({ probeIntervalMs: 600_000, pollIntervalMs: 200 })
  const ids = []
  for (let count = 0; count < 3; count++) ids.push(await world.job(host, [limitUntil({ hours: 9 }), done]))
  for (const id of ids) await heldBackBy(host, id, 'quota-window')
  await until('a refused probe', () => isDown(host))
  const other = await host.createSession()
  await host.call('session.selectModel', {
    sessionId: other,
    ...world.rows(ids[0], 'request/header')[0].data.header.config,
  })

  // The first pick also changes the default model. The second changes nothing that the host announces.
  world.script('gateway', done)
  for (const sessionId of ids.slice(1)) {
    await host.call('session.selectModel', { sessionId, ...GATEWAY })
    await endedAs(world, sessionId, 'error', 'completed')
    expect(world.rows(sessionId, 'request/header').at(-1).data.header.config).toMatchObject(GATEWAY)
  }
  await heldBackBy(host, ids[0], 'quota-window')

  world.script(other, done)
  await host.prompt(other, 'Something else.')
  await endedAs(world, ids[0], 'error', 'completed')
  expect(host.journal().filter((line) => line.includes(': answered'))).toEqual([
    expect.stringContaining("a turn's request"),
  ])
})

it.for(['a 503', 'a kill'])('runs the job and then its queued follow-up after %s', async (stop, { world }) => {
  let host = await world.hostAlone({ ...QUICK, queueGraceMs: 600_000 })
  const { promise: failure, resolve } = Promise.withResolvers()
  const id = await world.job(host, [stop === 'a 503' ? failure : hang('Working'), done])
  await until('the request', () => world.model.turns(id)[0])
  await host.prompt(id, 'Then write the report.')
  await until('the follow-up on disk', () => JSON.stringify(world.rows(id)).includes('the report'))
  resolve(fail(503, 'Down'))
  if (stop === 'a kill') host = await host.kill().then(() => world.boot())
  await heldBackBy(host, id, 'queue-grace')

  await world.configure({ ...QUICK, queueGraceMs: 100 })
  await endedAs(world, id, stop === 'a 503' ? 'error' : 'interrupted', 'completed', 'completed')
  const heard = world.model.turns(id).map((request) => spoken(request, 'Then write the report.'))
  expect(heard).toEqual([[], [CONTINUE], [CONTINUE, 'Then write the report.']])
})
