// A program written against release 1.0.0 mounts the plugin itself, with a config of that time, on the real host.
import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { typedPlugin } from '../package/typed-plugin.ts'
import { callTool, fail, hang, say } from '../support/model.ts'
import { endedAs, scanned } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'
import { until } from '../support/world.ts'
import { PROGRAM } from './release.ts'

const text = expect.any(String)
const [success, refusal] = ['success', 'error'].map((kind) => ({ kind, text }))

it('a program written against 1.0.0 runs, and the service, the commands and the route answer as they did', async () => {
  // Only the program's own failure rule makes this one worth a retry.
  const world = await testWorld({ script: () => fail(400, 'The pool is draining') })
  world.patch([{ id: 'dsh-autoresume', disabled: true }, typedPlugin(world, 'program', readFileSync(PROGRAM, 'utf8'))])
  const host = await world.boot()
  await scanned(host)
  const desk = await host.createSession()
  const service = async (method, id) => JSON.parse((await host.command(desk, `/service ${method} ${id}`)).text)
  const route = (sessionId) => host.call('autoresume/status', { args: { sessionId } })
  const decisions = () => [...host.stderr.matchAll(/^decision: (.*)$/gm)].map(([, json]) => JSON.parse(json))
  const [first, second] = [await host.startTask(), await host.startTask()]
  for (const id of [first, second]) await endedAs(world, id, 'error')
  world.model.script = () => say('Done.')
  expect(host.stderr).toContain('the review guard is mounted')
  expect(host.journal().filter((line) => line.includes('is ignored'))).toEqual([])
  expect(JSON.stringify(world.model.turns(first)[0].body.tools)).toContain('"restart_harness"')

  const detail = expect.stringContaining('The pool is draining')
  const plan = { code: 'transient', detail, action: 'continue', failureClass: 'transient' }
  const waiting = { ...plan, sessionId: first, state: 'network-stopped', reason: text, dueAt: expect.any(Number) }
  expect(await service('status', first)).toEqual(waiting)
  await expect.poll(() => route(first)).toMatchObject({ ...plan, inMs: expect.any(Number) })
  await expect.poll(decisions).toContainEqual({ ...waiting, sent: false })
  expect(await service('cancel', first)).toMatchObject({ state: 'settled', code: 'cancelled', action: 'none' })
  expect(await service('resumeNow', first)).toMatchObject({ code: 'asked', action: 'continue', sent: true })
  await endedAs(world, first, 'error', 'completed')
  expect(world.model.turns(first)[1].userTexts.at(-1)).toMatch(/^Go on\./)
  await expect.poll(decisions).toContainEqual(expect.objectContaining({ sessionId: first, code: 'asked', sent: true }))

  const codeAfter = { '': 'transient', off: 'off', on: 'transient', cancel: 'cancelled' }
  for (const [word, code] of Object.entries(codeAfter)) {
    expect(await host.command(second, `/autoresume ${word}`.trim())).toEqual(success)
    expect(await service('status', second)).toMatchObject({ code })
  }
  expect(await host.command(second, '/autoresume now')).toEqual(success)
  await endedAs(world, second, 'error', 'completed')

  world.model.script = () => callTool('ask_user_question', { questions: [{ id: 'which', question: 'Which one?' }] })
  const asking = await host.startTask()
  const question = { action: 'none', waitingFor: expect.stringContaining('Which one?') }
  await expect.poll(() => service('status', asking)).toMatchObject({ ...question, state: 'running' })
  await expect.poll(() => route(asking)).toMatchObject(question)
  expect(await service('resumeNow', asking)).toMatchObject({ sent: false })
  expect(await host.command(asking, '/autoresume now')).toEqual(refusal)

  world.model.script = () => hang('Working on it')
  const running = await host.startTask()
  await until('the request', () => world.model.turns(running)[0])
  expect(await host.command(desk, '/restart')).toEqual(success)
  expect(await host.command(desk, '/cancel-restart')).toEqual(success)
  expect(await host.command(desk, '/cancel-restart')).toEqual(refusal)
  expect(await host.command(desk, '/restart force')).toEqual(success)
  expect(await host.exited).toBe(42)
})
