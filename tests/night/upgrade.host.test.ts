import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { fail, say } from '../support/model.ts'
import { endedAs, restsAt } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { cutShort, done, jobsWorld, onlyThinks, writeTodos } from './jobs.ts'

const INSTALL_RECORD = join(import.meta.dirname, '..', '..', 'fixtures', 'own-state', 'v1', 'install.json')

it('an upgrade goes on with recent work that release 1.0 left, and nudges no stop from before it', async () => {
  const world = await jobsWorld()
  world.patch([{ id: 'dsh-autoresume', disabled: true }])
  cpSync(INSTALL_RECORD, join(world.home, 'dsh-autoresume', 'install.json'))
  const before = await world.boot()
  const unnudged = [
    await world.job(before, [onlyThinks]),
    await world.job(before, [writeTodos('Fix'), say('I will now fix the tests.')]),
  ]
  const truncated = await world.job(before, [cutShort, done])
  const waiting = await world.job(before, [fail(503, 'Down'), done])
  await until('every stop on disk', () => [...unnudged, truncated, waiting].every((id) => world.endings(id)[0]))
  await before.kill()

  world.configure({ retryDelayMs: 0, nudge: { openTodos: true } })
  const host = await world.boot()
  await endedAs(world, waiting, 'error', 'completed')
  await endedAs(world, truncated, 'max-tokens', 'completed')
  for (const id of unnudged) await restsAt(host, id, 'completed')
  expect(unnudged.flatMap((id) => world.rows(id, 'session/end-seed'))).toEqual([])
})
