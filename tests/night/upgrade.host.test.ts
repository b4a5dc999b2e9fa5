import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { DateTime } from 'luxon'
import { expect, it } from 'vitest'
import { fail, reply, say } from '../support/model.ts'
import { endedAs, restsAt } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { cutShort, done, jobsWorld, onlyThinks, writeTodos } from './jobs.ts'

const INSTALL_RECORD = join(import.meta.dirname, '..', '..', 'fixtures', 'own-state', 'v1', 'install.json')
const nextWeek = DateTime.utc().plus({ days: 6 }).toISO()

/** Each stop that release 1.0 left, with the reason that it rests at. */
const LEFT = [
  ['ended', [cutShort]],
  ['completed', [onlyThinks]],
  ['completed', [writeTodos('Fix'), say('I will now fix the tests.')]],
  ['permanent', [fail(401, 'Invalid API key')]],
  ['permanent', [fail(400, "This model's maximum context length is 1000 tokens")]],
  ['permanent', [reply({ content: 'So' }, 'gremlins')]],
  ['too-far', [fail(429, `Usage limit reached. It resets at ${nextWeek}`)]],
]

it('an upgrade wakes nothing that release 1.0 left, and goes on with what it was waiting for', async () => {
  const world = await jobsWorld()
  world.patch([{ id: 'dsh-autoresume', disabled: true }])
  cpSync(INSTALL_RECORD, join(world.home, 'dsh-autoresume', 'install.json'))
  const before = await world.boot()
  const left = []
  for (const [code, replies] of LEFT) left.push([await world.job(before, [...replies]), code])
  const { promise: failure, resolve } = Promise.withResolvers()
  const queued = await world.job(before, [failure])
  await until('the request', () => world.model.turns(queued)[0])
  await before.prompt(queued, 'Then write the report.')
  resolve(fail(503, 'Down'))
  left.push([queued, 'queued'])
  const waiting = await world.job(before, [fail(503, 'Down'), done])
  await until('every stop on disk', () => [...left.map(([id]) => id), waiting].every((id) => world.endings(id)[0]))
  await before.kill()

  const asked = world.model.requests.length
  world.configure({ retryDelayMs: 0, queueGraceMs: 0, nudge: { openTodos: true } })
  const host = await world.boot()
  await endedAs(world, waiting, 'error', 'completed')
  for (const [id, code] of left) await restsAt(host, id, code)
  expect(world.model.requests.slice(asked).filter(({ sessionId }) => sessionId !== waiting)).toEqual([])
  expect(left.filter(([id]) => world.rows(id, 'session/end-seed').length > 0)).toEqual([])
})
