// Coming back to the person's own model, and the person's say, on the real host with two providers.
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { bash, fail, hang, inOrder, longAnswer } from '../support/model.ts'
import { endedAs, reconfigure, scanned } from '../support/steps.ts'
import { until } from '../support/world.ts'
import {
  done,
  journalled,
  LARGE,
  nextTurn,
  OTHER,
  quotaUsedUp,
  sharingProviders,
  statusOf,
  unavailable,
  withFallback,
} from './two-providers.ts'

const TASK = 'Do the long task.'
const homeOf = (world) => ({ provider: 'deepseek-official', model: world.modelName })
const pick = (host, sessionId, selection) => host.call('session.selectModel', { sessionId, ...selection })
const modelOfNextTurn = async (...args) => (await nextTurn(...args)).body.model

/** A job that has met a long quota and finished on the gateway. With `picked`, the person had chosen its model. */
async function movedJob(world, host, picked?) {
  world.down[world.modelName] = quotaUsedUp()
  const id = await host.createSession()
  if (picked) await pick(host, id, picked)
  await host.prompt(id, TASK)
  await endedAs(world, id, 'error', 'completed')
  return id
}

const it = sharingProviders()

describe.concurrent('a job that meets a quota with a reset nine hours away', () => {
  it('finishes on the second provider, says so, and is back on the first after a kill and its return', async ({
    world,
    expect,
  }) => {
    const first = await world.hostWith(withFallback())
    await world.together('no other test changes the default model')
    const id = await movedJob(world, first, { ...homeOf(world), reasoningEffort: 'max' })
    const settings = readFileSync(join(world.home, 'settings.yaml'), 'utf8')
    const [onOwn, onGateway] = world.requestsOf(TASK).map(({ body }) => body)
    expect([world.modelsOf(TASK), onOwn.reasoning_effort]).toEqual([[world.modelName, LARGE], 'max'])
    expect(onGateway.messages[0].content).not.toContain(world.modelName)
    expect(settings).not.toMatch(/model"?: "?gateway/)

    const moved = `from deepseek-official/${world.modelName} to gateway/${LARGE}: a quota is used up`
    expect(world.notices(id)).toMatchObject([
      { source: { summary: `Moved ${moved}` }, content: [{ text: expect.stringContaining(moved) }] },
    ])
    await journalled(first, new RegExp(`${id} moves ${moved}`))
    const cli = join(world.home, 'profiles/web/node_modules/dsh-autoresume/lib/cli.js')
    const explained = execFileSync(process.execPath, [cli, 'explain', id], {
      env: { ...process.env, DSH_HOME: world.home },
    })
    expect((await first.command(id, '/autoresume')).text).toMatch(
      /\nOn gateway\/gateway-large since .*\n.*own-\d+ used up its quota\. Tokens used here: 2\. Going back by .*\n.*429/,
    )
    const text = String(explained)
    expect(text).toMatch(/On the fallback gateway\/gateway-large since \d{4}-.*, with 2 tokens used there/)
    expect(text).toMatch(/It left deepseek-official\/\S+ because a quota is used up \(.*429/)
    expect(text).toMatch(/It goes back to deepseek-official\/\S+ at \d{4}-/)
    expect(await modelOfNextTurn(world, first, id, 'Still away.')).toBe(LARGE)
    await world.hosts.at(-1).startTask('A new session.')
    await until('its request', () => world.modelsOf('A new session.').length)
    expect(world.modelsOf('A new session.')[0]).toBe(world.modelName)

    await first.kill()
    world.down = {}
    const second = await world.boot()
    await journalled(second, /probe deepseek-official\/\S+ answered/)
    expect((await nextTurn(world, second, id)).body).toMatchObject({ model: world.modelName, reasoning_effort: 'max' })
    await expect.poll(async () => (await statusOf(second, id)).fallback).toBeUndefined()
    expect(await modelOfNextTurn(world, second, id, 'Home for good.')).toBe(world.modelName)
  })

  it.for([
    ['is back', true],
    ['is still down', false],
  ])(
    'and is killed on the fallback goes on at the boot on the right model, when its own %s',
    async ([, isBack], { world }) => {
      world.down[world.modelName] = quotaUsedUp()
      world.script = inOrder(hang('Working'), done)
      const first = await world.hostWith(withFallback())
      const id = await first.startTask(TASK)
      await until('output on disk', () =>
        world.rows(id, 'assistant/chunk').some(({ data }) => data.chunk.type === 'text-delta'),
      )
      await first.kill()
      if (isBack) world.down = {}
      await world.boot()
      await endedAs(world, id, 'error', 'interrupted', 'completed')
      expect(world.modelsOf(TASK)).toEqual([world.modelName, LARGE, isBack ? world.modelName : LARGE])
    },
  )
})

describe.concurrent('a moved session comes home', () => {
  it('after a reload, and every one does when the config no longer has a fallback', async ({ world }) => {
    const first = await world.hostWith(withFallback())
    const stored = await movedJob(world, first)
    await first.kill()
    const host = await world.boot()
    await scanned(host)
    const ids = [stored, await movedJob(world, host), await movedJob(world, host, homeOf(world))]
    await reconfigure(world, host, withFallback(undefined, { retryDelayMs: 60 }))
    for (const id of ids.slice(1)) expect(await modelOfNextTurn(world, host, id, `Away ${id}`)).toBe(LARGE)

    await reconfigure(world, host, {})
    world.down = {}
    for (const id of ids) expect(await modelOfNextTurn(world, host, id, `Home ${id}`)).toBe(world.modelName)
    expect(host.journal().filter((line) => line.includes('no longer in fallback.models'))).toHaveLength(3)
  })

  it('only once the plugin is on again, since nothing is probed while it is off', async ({ world }) => {
    const host = await world.hostAlone(withFallback())
    const id = await movedJob(world, host)
    const turn = (enabled) => host.call('autoresumeSettings/save', { args: { change: { enabled } } })
    await turn(false)
    world.down = {}
    for (const text of ['One', 'Two', 'Three']) expect(await modelOfNextTurn(world, host, id, text)).toBe(LARGE)
    await turn(true)
    await journalled(host, new RegExp(`${id} leaves gateway/${LARGE}`))
    expect(await modelOfNextTurn(world, host, id, 'Four')).toBe(world.modelName)
  })

  it('at /autoresume back, and not by itself after /autoresume fallback off', async ({ world }) => {
    const host = await world.hostAlone(withFallback())
    const [kept, other] = [await movedJob(world, host), await movedJob(world, host)]
    expect((await host.command(kept, '/autoresume fallback off')).text).toContain('until /autoresume back')
    world.down = {}
    await journalled(host, new RegExp(`${other} leaves gateway/${LARGE} for .*: it answers again; 2 tokens`))
    expect(await modelOfNextTurn(world, host, kept, 'Stay.')).toBe(LARGE)
    expect((await host.command(kept, '/autoresume back')).text).toContain(
      `Back on deepseek-official/${world.modelName}`,
    )
    expect(await modelOfNextTurn(world, host, kept)).toBe(world.modelName)
    expect((await host.command(kept, '/autoresume back')).text).toContain('on its own model already')
  })

  it('for a compaction too, though its last request went to the fallback', async ({ world }) => {
    world.script = () => longAnswer
    const host = await world.hostAlone(withFallback())
    const id = await movedJob(world, host)
    await nextTurn(world, host, id)
    await host.command(id, '/autoresume back')
    expect((await host.command(id, '/compact')).kind).toBe('success')
    expect(world.model.summaries().map(({ body }) => body.model)).toEqual([world.modelName])
  })
})

describe.concurrent('a pick during the fallback', () => {
  const gateway = (model) => ({ provider: 'gateway', model })

  it('is obeyed at the next step, and stands when the first provider is back', async ({ world }) => {
    const host = await world.hostAlone(withFallback())
    const cases = [
      // The picker follows the log to the fallback, or goes on showing an earlier pick.
      { before: undefined, picked: gateway(OTHER) },
      { before: undefined, picked: homeOf(world) },
      { before: homeOf(world), picked: gateway(OTHER) },
      { before: homeOf(world), picked: gateway(LARGE) },
    ]
    for (const [index, { before, picked }] of cases.entries()) {
      const [task, third] = [`Task ${index}`, Promise.withResolvers()]
      const id = await host.createSession()
      await pick(host, before ? id : await host.createSession(), homeOf(world))
      world.down[world.modelName] = quotaUsedUp()
      world.script = inOrder(bash('true'), third.promise, done)
      await host.prompt(id, task)
      await until('a second step on the fallback', () => world.modelsOf(task).length === 3)
      expect((await host.open(id)).current.model).toBe(before ? world.modelName : LARGE)
      await pick(host, id, picked)
      // Only turns, so that no probe can be what ends the fallback.
      world.model.script = () => done
      third.resolve(bash('true'))
      await endedAs(world, id, 'error', 'completed')
      expect(world.modelsOf(task)).toEqual([world.modelName, LARGE, LARGE, picked.model])
      expect((await statusOf(host, id)).fallback).toBeUndefined()
      world.model.script = (request) => world.down[request.body.model] ?? world.script(request)
      world.down = {}
      expect(await modelOfNextTurn(world, host, id, `Later ${index}`)).toBe(picked.model)
    }
  })

  it('or just before it is obeyed, also of a model that the session once waited for', async ({ world }) => {
    const host = await world.hostAlone(withFallback())
    const [id, failure] = [await host.createSession(), Promise.withResolvers()]
    world.script = inOrder(unavailable, done, failure.promise, done)
    await pick(host, id, gateway(OTHER))
    await host.prompt(id, 'One blip.')
    await endedAs(world, id, 'error', 'completed')
    await pick(host, id, homeOf(world))
    await host.prompt(id, TASK)
    await until('the request', () => world.modelsOf(TASK).length)
    await pick(host, id, gateway(OTHER))
    failure.resolve((world.down[world.modelName] = quotaUsedUp()))
    await endedAs(world, id, 'error', 'completed', 'error', 'completed')
    expect(world.modelsOf(TASK)).toEqual([world.modelName, OTHER])
  })

  it('carries on work that the fallback has refused', async ({ world }) => {
    world.down[world.modelName] = quotaUsedUp()
    world.script = inOrder(fail(400, 'Invalid request: bad role'), done)
    const host = await world.hostAlone(withFallback())
    const id = await host.startTask(TASK)
    await endedAs(world, id, 'error', 'error')
    await pick(host, id, gateway(OTHER))
    await endedAs(world, id, 'error', 'error', 'completed')
    expect(world.modelsOf(TASK)).toEqual([world.modelName, LARGE, OTHER])
  })

  it('on an idle session outlasts a kill', async ({ world }) => {
    const first = await world.hostWith(withFallback())
    const id = await movedJob(world, first)
    await pick(first, id, gateway(OTHER))
    await journalled(first, /for gateway\/gateway-other: it was picked/)
    await first.kill()
    expect(await modelOfNextTurn(world, await world.boot(), id)).toBe(OTHER)
  })
})

it('a moved session stays once the plugin is removed, and its picker says so', async ({ world }) => {
  const first = await world.hostAlone(withFallback())
  const id = await movedJob(world, first, homeOf(world))
  await first.kill()
  await world.patch([{ id: 'dsh-autoresume', disabled: true }])
  const host = await world.boot()
  expect([(await host.open(id)).current.model, await modelOfNextTurn(world, host, id)]).toEqual([LARGE, LARGE])
})
