// Failures that no wait mends by itself: a bad key, an overflow, and words that no rule knows.
import { describe, expect, test } from 'vitest'
import { keepAlives } from '../stall/replies.ts'
import { bash, fail, inOrder, reply, say } from '../support/model.ts'
import { decided, endedAs, heldBackBy, restsAt } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { done, jobsWorld, sharingJobs } from './jobs.ts'

const QUICK = { retryDelayMs: 50, probeIntervalMs: 100 }
const unavailable = fail(503, 'Service Unavailable')
const tooLong = fail(400, "This model's maximum context length is 1000 tokens. However, you requested 2000 tokens")
const muchOutput = bash('seq 1 1500')
const checksKey = ({ headers }) => (headers.authorization === 'Bearer sk-good' ? done : fail(401, 'Invalid API key'))

const it = sharingJobs()

describe.concurrent('an overflow', () => {
  const summariesOf = (world, id) => world.model.summaries().filter(({ sessionId }) => sessionId === id)
  const fitsOnceCompacted = () => {
    const next = inOrder(muchOutput, bash('true'), tooLong)
    return ({ userTexts }) => (userTexts.some((text) => text.includes('A summary.')) ? done : next())
  }

  it.for(['live', 'after a kill'])(
    'whose summary meets a 503 is compacted once that passes, %s',
    async (when, { world }) => {
      // A step of one job would count as an answer for the other, so neither is refused until both have overflowed.
      const bothAsked = () => new Set(world.model.summaries().map(({ sessionId }) => sessionId)).size === 2
      world.model.summaryScript = () => until('both summaries', bothAsked).then(() => unavailable)
      world.model.probeScript = () => unavailable
      const host = await world.hostWith(QUICK)
      const ids = [await world.job(host, fitsOnceCompacted()), await world.goal(host, 2, fitsOnceCompacted())]
      for (const id of ids) await decided(host, id, /Service Unavailable.*probing/)
      await until('a refused probe', () => host.journal().some((line) => line.includes(': down')))
      // The host's own, and then two of ours.
      const refused = [3, 3]
      await until(
        'the summaries on disk',
        () => `${ids.map((id) => world.rows(id, 'compaction/end').length)}` === `${refused}`,
      )
      if (when !== 'live') await host.kill()
      world.model.summaryScript = world.model.probeScript = () => say('A summary.')
      if (when !== 'live') await world.boot()
      for (const id of ids) await endedAs(world, id, 'error', 'completed')
      expect(ids.map((id) => summariesOf(world, id).length - 1)).toEqual(refused)
    },
  )

  it('whose summary gets only keep-alives is compacted at the next try', async ({ world }) => {
    world.model.summaryScript = inOrder(keepAlives(), say('A summary.'))
    const id = await world.job(await world.hostAlone({ ...QUICK, stallTimeoutMs: 2000 }), fitsOnceCompacted())
    await endedAs(world, id, 'error', 'completed')
  })

  it('is left when its summary overflows too, when nothing can go, and after two compactions', async ({ world }) => {
    const host = await world.hostWith(QUICK)
    const summaries = new Map()
    world.model.summaryScript = ({ sessionId }) => summaries.get(sessionId)()
    async function overflowing(replies, script) {
      const id = await host.createSession()
      summaries.set(id, script)
      world.script(id, ...replies)
      await host.prompt(id, 'Do the long task.')
      return id
    }
    const step = [muchOutput, bash('true'), tooLong]
    const hopeless = await overflowing(step, () => tooLong)
    const summary = [unavailable, say('A summary.')]
    const endless = await overflowing([...step, ...step, ...step], inOrder(...summary, ...summary, ...summary))
    const minimal = await host.createSession({ agentPreset: 'minimal' })
    world.script(minimal, tooLong)
    await host.prompt(minimal, 'Do the long task.')

    await restsAt(host, hopeless, 'cannot-compact')
    await restsAt(host, minimal, 'cannot-compact')
    await restsAt(host, endless, 'keeps-overflowing')
    const ids = [hopeless, minimal, endless]
    expect(ids.map((id) => summariesOf(world, id).length)).toEqual([1, 0, 5])
    expect(ids.map((id) => world.notices(id).length)).toEqual([0, 0, 2])
  })
})

it('a job and a goal that ended in a stall are finished after a kill, through another stall', async ({ world }) => {
  const host = await world.hostAlone({ stallTimeoutMs: 2000, retryDelayMs: 600_000 })
  const ids = [await world.job(host, [keepAlives()]), await world.goal(host, 3, [keepAlives()])]
  for (const id of ids) await endedAs(world, id, 'error')
  await host.kill()
  for (const id of ids) world.script(id, keepAlives(), done)
  await world.configure({ ...QUICK, stallTimeoutMs: 2000 })
  await world.boot()
  for (const id of ids) await until('the answer', () => world.endings(id).includes('completed'))
  // This host's own retries are off, so the first stall ends the turn.
  expect(ids.map((id) => world.rows(id, 'turn/end')[0].data.reason.error.code)).toEqual(['TIMEOUT', 'TIMEOUT'])
})

it('a failure that no rule knows gets one quick try, or waits for a route that refuses probes too', async ({
  world,
}) => {
  const host = await world.hostWith(QUICK)
  const strange = reply({ content: 'So' }, 'gremlins')
  const [once, always] = [await world.job(host, [strange, done]), await world.job(host, [strange])]
  const broken = await world.job(host, [reply({ content: 'So' }, 'error'), done])
  await endedAs(world, once, 'error', 'completed')
  await endedAs(world, broken, 'error', 'completed')
  await endedAs(world, always, 'error', 'error')
  await heldBackBy(host, always, 'unrecognised')

  world.model.probeScript = () => strange
  const waiting = await world.job(host, [strange, done])
  await until('a refused probe', () => host.journal().some((line) => line.includes(': down')))
  expect(world.notices(waiting)).toEqual([])
  world.model.probeScript = () => done
  await endedAs(world, waiting, 'error', 'completed')
})

it('a key that is refused, and exported before a restart, finishes the job', async ({ world }) => {
  world.model.probeScript = checksKey
  const first = await world.hostAlone(QUICK)
  const id = await world.job(first, checksKey)
  await until('a refused probe', () => first.journal().some((line) => line.includes(': down')))
  await endedAs(world, id, 'error')
  await first.kill()
  await world.boot({ env: { DEEPSEEK_API_KEY: 'sk-good' } })
  await endedAs(world, id, 'error', 'completed')
  expect(world.model.probes()).toHaveLength(2)
})

test('a key that is missing, then wrong, then saved in the settings finishes a job and a goal', async () => {
  const world = await jobsWorld(QUICK)
  world.model.probeScript = checksKey
  const host = await world.boot({ env: { DEEPSEEK_API_KEY: undefined } })
  const ids = [await world.job(host, checksKey), await world.goal(host, 2, checksKey)]
  for (const id of ids) await decided(host, id, /a key is missing or refused \(MISSING_CREDENTIAL.*probing/)
  await until('a refused probe', () => host.journal().some((line) => line.includes(': down')))

  await host.call('credentials.set', { ref: 'DEEPSEEK_API_KEY', value: 'sk-wrong' })
  await until('a probe of the wrong key', () => world.model.probes().length > 0)
  await host.call('credentials.set', { ref: 'DEEPSEEK_API_KEY', value: 'sk-good' })
  for (const id of ids) await endedAs(world, id, 'error', 'completed')
  expect(world.model.turns().map(({ headers }) => headers.authorization)).toEqual(Array(2).fill('Bearer sk-good'))
})
