// Many sessions wait out an outage, and the provider comes back with only a few places. Every setting is the default.
import { setTimeout as sleep } from 'node:timers/promises'
import installPlugin from '../tests/support/install-plugin.ts'
import { fail, say, withPlaces } from '../tests/support/model.ts'
import { createWorld, until } from '../tests/support/world.ts'
import { orFailed } from './rows.ts'

const SESSIONS = 80
const PLACES = 5
const REQUEST_MS = 4000
const IDEAL_MS = (SESSIONS / PLACES) * REQUEST_MS
const LONGEST_MS = 5 * 60_000

const nameOf = (hostRetries) =>
  `${SESSIONS} sessions on ${PLACES} places, with the host's own retries ${hostRetries ? 'on' : 'off'}`

async function drain(hostRetries) {
  const down = () => fail(503, 'Service Unavailable')
  const world = await createWorld({ script: down })
  try {
    const { model } = world
    model.probeScript = down
    const host = await world.boot()
    const ids = []
    for (let count = 0; count < SESSIONS; count++) ids.push(await host.startTask())
    const statuses = () => Promise.all(ids.map((sessionId) => host.call('autoresume/status', { args: { sessionId } })))
    // A status is null while the host is too busy to give it in time.
    const allWait = () => sleep(1000).then(async () => (await statuses()).every((status) => status?.action === 'probe'))
    await until('every session to wait for the provider', allWait, LONGEST_MS)
    if (hostRetries)
      await host.call('settings.update', { ns: 'llm-deepseek', patch: { retryPolicy: { maxRetries: 5 } } })

    const continues = () => ids.flatMap((id) => world.notices(id)).length
    const before = continues()
    const provider = withPlaces(PLACES, REQUEST_MS)
    let seenBackAt
    model.script = provider.script
    model.probeScript = () => ((seenBackAt ??= Date.now()), provider.isFull() ? provider.script() : say('.'))
    await until('every job', () => provider.answeredAt.length === SESSIONS, LONGEST_MS)
    const ms = provider.answeredAt.at(-1) - seenBackAt
    const wasted = continues() - before - SESSIONS
    return {
      name: nameOf(hostRetries),
      goal: 'within 1.5 times the ideal, and under 20 continues wasted',
      measured: `${(ms / IDEAL_MS).toFixed(2)} times (${Math.round(ms / 1000)} s against ${IDEAL_MS / 1000} s); ${wasted} continues wasted, ${provider.refused} requests refused`,
      met: ms <= 1.5 * IDEAL_MS && wasted < 20,
    }
  } finally {
    await world.close()
  }
}

export async function benchCrowd() {
  const cleanUp = installPlugin()
  try {
    // Both hosts mostly wait for the provider.
    return (await Promise.all([false, true].map((retries) => orFailed(nameOf(retries), () => drain(retries))))).flat()
  } finally {
    cleanUp()
  }
}
