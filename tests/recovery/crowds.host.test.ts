// Several sessions that are due together: after a kill that any of them may have caused, and on a provider with few places.
import { expect } from 'vitest'
import { fail, hang, say, withPlaces } from '../support/model.ts'
import { sharingHosts } from '../support/shared-world.ts'
import { endedAs } from '../support/steps.ts'
import { until } from '../support/world.ts'

const statusOf = (host, sessionId) => host.call('autoresume/status', { args: { sessionId } }).catch(() => undefined)

const it = sharingHosts({ ownModels: true })

it('sessions whose continues were killed together go on one at a time, each once the other has output', async ({
  world,
}) => {
  world.model.script = () => hang()
  const { model } = world
  const first = await world.hostAlone()
  const ids = [await first.startTask(), await first.startTask()]
  await until('both requests', () => model.turns().length === 2)
  await first.kill()
  const second = await world.boot()
  await until('both continues', () => model.turns().length === 4)
  await second.kill()

  const responses = []
  model.script = () => (response) => responses.push(response)
  const host = await world.boot()
  const onTrial = (await until('the first suspect', () => model.turns()[4])).sessionId
  const other = ids.find((id) => id !== onTrial)
  await until('the other to wait in line', async () => (await statusOf(host, other))?.inMs > 0)
  expect(model.turns()).toHaveLength(5)

  model.script = () => say('Done.')
  hang('Working on it')(responses[0])
  await endedAs(world, other, 'interrupted', 'interrupted', 'completed')
  expect(world.endings(onTrial)).toEqual(['interrupted', 'interrupted'])
  expect(host.journal().filter((line) => line.includes('may be what stopped DSH'))).toHaveLength(2)
})

it.for([0, 5])(
  'a provider with two places gets a backlog two at a time, with %i host retries',
  async (maxRetries, { world, onTestFinished }) => {
    const down = () => fail(503, 'Service Unavailable')
    world.model.script = down
    world.model.probeScript = down
    const host = await world.hostAlone({ retryDelayMs: 50, probeIntervalMs: 200 })
    const ids = []
    for (let count = 0; count < 8; count++) ids.push(await host.startTask())
    for (const id of ids) await endedAs(world, id, 'error', 'error', 'error')
    const setRetries = (maxRetries) =>
      host.call('settings.update', { ns: 'llm-deepseek', patch: { retryPolicy: { maxRetries } } })
    await setRetries(maxRetries)
    onTestFinished(() => setRetries(0))

    const provider = withPlaces(2, 2000)
    world.model.script = provider.script
    world.model.probeScript = () => say('.')
    for (const id of ids) await until('the job', () => world.endings(id).at(-1) === 'completed')
    expect(host.journal().join('\n')).toMatch(/is rate limiting; sessions go on 2 at a time/)
    expect(ids.flatMap((id) => world.rows(id, 'llm/retry')).length > 0).toBe(maxRetries > 0)
  },
)
