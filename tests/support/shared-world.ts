// Tests that run side by side in one DSH home, so that one boot serves them all.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'vitest'
import { pageCalls } from './host-process.ts'
import { lockstep } from './lockstep.ts'
import { scriptedModel } from './model.ts'
import { createWorld, until } from './world.ts'

/**
 * Makes `model` the default while a session is made and while it sends its first request, which is when the host reads
 * the default. A pick would be simpler, but the plugin treats a picked model differently.
 */
function callsOnModel({ world, inTurn }, call, model) {
  const begun = new Set()
  return function callOnModel(method, payload) {
    const { sessionId } = payload
    const begins = ['session.prompt', 'goal.create'].includes(method) && !begun.has(sessionId)
    if (begins || method === 'session.selectModel') begun.add(sessionId)
    else if (method !== 'session.create') return call(method, payload)
    return inTurn(async () => {
      await call('settings.replace', { ns: 'agent-default-model', section: { provider: 'deepseek-official', model } })
      const result = await call(method, payload)
      if (begins && !world.rows(sessionId, 'request/header')[0])
        await until('the first request', () => world.model.turns(sessionId)[0])
      return result
    })
  }
}

/** One test's part of the world: a project folder, a scripted model, and hosts that make their sessions there. */
function partOf(group, together, ownModels) {
  const { world, parts } = group
  const cwd = join(world.cwd, `part-${parts.length + 1}-`)
  const modelName = ownModels ? `deepseek-own-${parts.length + 1}` : 'deepseek-v4-flash'
  const shared =
    (name, action) =>
    (...args) =>
      together(`${name} ${JSON.stringify(args)}`, () => action(...args))
  function seenFromHere(host) {
    const calls = pageCalls(() => host.url, cwd)
    if (ownModels) calls.call = callsOnModel(group, calls.call, modelName)
    const kill = (signal = 'SIGKILL') => shared('kill', host.kill)(signal)
    return Object.assign(Object.create(host), calls, { kill })
  }
  mkdirSync(cwd)
  parts.push({
    ...world,
    cwd,
    modelName,
    model: Object.assign(scriptedModel(), { url: world.model.url }),
    together,
    patch: shared('patch', world.patch),
    configure: shared('configure', world.configure),
    boot: (options = {}) => shared('boot', world.boot)(options).then(seenFromHere),
    spawn: undefined,
    close: undefined,
  })
  return parts.at(-1)
}

async function openGroup({ prepare, ownModels, ...options }) {
  const world = await createWorld(options)
  const closers = []
  Object.assign(world, await prepare?.(world, (close) => closers.push(close)))
  const parts = []
  const owners = new Map()
  // A turn names its folder. A summary may only name its session, and a probe only its model.
  function ownerOf({ body, sessionId }) {
    const text = JSON.stringify(body.messages)
    const owner =
      owners.get(sessionId) ??
      parts.find(({ cwd }) => text.includes(JSON.stringify(cwd).slice(1, -1))) ??
      parts.find(({ modelName }) => ownModels && modelName === body.model)
    if (sessionId) owners.set(sessionId, owner)
    return owner
  }
  const { answer, requests } = world.model
  world.model.answer = (request) => {
    const owner = ownerOf(request)
    return owner ? (requests.push(request), owner.model.answer(request)) : answer(request)
  }
  let last = Promise.resolve()
  const inTurn = (action) => (last = last.then(action, action))
  const close = () => Promise.all([world.close(), ...closers.map((close) => close())])
  return { world, parts, inTurn, close }
}

/**
 * Gives an `it` for all the tests of one `describe`, or of a file that has none. They run at the same time, and each
 * reads as if it had the world to itself: `it('…', async ({ world, expect }) => { const host = await world.boot() … })`.
 *
 * - A test has its own `world.cwd` and `world.model`. With `ownModels` its sessions are also on a model of their own,
 *   `world.modelName`, which a test needs if its model fails, since the plugin keeps one record for each model.
 * - `boot` and `kill` wait for the other tests, and happen once. So all must ask for the same ones in the same order,
 *   though a test may end early.
 * - `configure`, `patch` and `world.together(name, action)` wait until the other tests wait too, or have ended.
 * - The home, the config and the journal are shared.
 * - Vitest's own `expect.poll` and `onTestFinished` mix up tests that run together: take them from the test's context.
 *
 * `prepare(world, onClose)` runs once, and what it returns is added to every test's world. `extend(world, context)`
 * runs for each test, and returns its world. The other options are those of `createWorld`.
 */
export function sharingHosts({ extend = (world) => world, ...options } = {}) {
  let steps, opening
  return test.extend({
    async world({ task, onTestFinished }, use) {
      const neighbours = (task.suite ?? task.file).tasks.filter(({ concurrent, mode }) => concurrent && mode === 'run')
      const { together, leave } = (steps ??= lockstep(neighbours.length)).join()
      const group = await (opening ??= openGroup(options))
      onTestFinished(async () => {
        if (task.result.state === 'fail')
          group.world.hosts.forEach((host, index) => console.error(`--- host ${index + 1}\n${host.stderr}`))
        leave()
        if (steps.isOver()) await group.close()
      })
      await use(await extend(partOf(group, together, options.ownModels), { onTestFinished }))
    },
  }).concurrent
}
