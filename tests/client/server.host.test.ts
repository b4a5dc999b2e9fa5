// What the host serves of the browser half. These need no browser.
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, it } from 'vitest'
import { dshPlugin } from '../support/install-plugin.ts'
import { fail, inOrder, say } from '../support/model.ts'
import { endedAs } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'

it('serves a small bundle, caches the projection, and tells the status of a stored session without loading it', async () => {
  const world = await testWorld({ script: () => fail(503, 'Service unavailable'), config: { retryDelayMs: 300_000 } })
  const first = await world.boot()
  const bundle = await (await fetch(`${first.url}/plugins/dsh-autoresume/client.js`)).text()
  expect(gzipSync(bundle).length).toBeLessThan(37_500)
  expect(new Set(bundle.match(/(?<=require\(")[^"]+/g))).toEqual(new Set(['react', 'react/jsx-runtime']))

  const id = await first.startTask()
  await endedAs(world, id, 'error')
  const cache = () =>
    globSync(join(world.home, '**', 'session_projcache.json')).map((file) => readFileSync(file, 'utf8'))
  await expect.poll(() => cache().join()).toMatch(/"ask": ?"repeatedly"/)
  await first.kill()

  const host = await world.boot()
  const status = (sessionId) => host.call('autoresume/status', { args: { sessionId } })
  const before = readFileSync(world.logFile(id))
  await expect
    .poll(() => status(id))
    .toEqual({
      sessionId: id,
      standing: 'waiting',
      state: 'network-stopped',
      now: expect.any(Number),
      dueAt: expect.any(Number),
      code: 'transient',
      action: 'continue',
      failureClass: 'transient',
      detail: expect.stringContaining('Service unavailable'),
      inMs: expect.toSatisfy((ms) => ms > 0 && ms <= 330_000),
    })
  for (const unknown of ['no-such-session', '../..', '']) {
    expect(await status(unknown)).toMatchObject({
      code: 'unreadable',
      action: 'none',
      detail: expect.stringMatching(/no log/),
    })
  }
  for (const wrong of [7, [id], { id }, null, undefined])
    await expect(status(wrong)).rejects.toThrow('must be a string')
  await host.kill('SIGTERM')
  expect(readFileSync(world.logFile(id))).toEqual(before)
})

it('loads in the headless profile, which has no page', async () => {
  const world = await testWorld({ script: inOrder(fail(503, 'Service unavailable'), say('Done.')) })
  dshPlugin(world.home, ['add', process.env.AUTORESUME_TARBALL], 'headless')
  const host = world.spawn({ args: ['--profile', 'headless', 'Do the long task.'] })
  expect(await host.exited).toBe(0)
  expect(host.stdout).toContain('Done.')
  expect(host.journal()).toContainEqual(expect.stringContaining('injected'))
  expect(host.journal().filter((line) => line.includes('web UI'))).toEqual([])
})
