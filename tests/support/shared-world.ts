// Tests that share one DSH home and its hosts, so that one boot serves many.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { test } from 'vitest'
import { pageCalls } from './host-process.ts'
import { lockstep } from './lockstep.ts'
import { say, scriptedModel } from './model.ts'
import { reloaded } from './steps.ts'
import { createWorld, until } from './world.ts'

const DEFAULT_MODEL = 'deepseek-v4-flash'
const ownModel = (number) => `deepseek-own-${String(number).padStart(2, '0')}`

/**
 * Makes `model` the default while a session is made and while it sends its first request, which is when the host reads
 * the default. A pick would be simpler, but the plugin treats a picked model differently.
 */
function callsOnModel(group, call, model) {
  const hasBegun = (id) => group.picked.has(id) || group.world.rows(id, 'request/header').length > 0
  return function callOnModel(method, payload) {
    const { sessionId } = payload
    const begins = ['session.prompt', 'goal.create'].includes(method) && !hasBegun(sessionId)
    const picks = method === 'session.selectModel'
    if (!begins && !picks && method !== 'session.create') return call(method, payload)
    async function act() {
      const section = { provider: 'deepseek-official', model }
      if (!picks && group.defaultModel !== model) await call('settings.replace', { ns: 'agent-default-model', section })
      group.defaultModel = picks ? undefined : model
      if (picks) group.picked.add(sessionId)
      return call(method, payload)
    }
    const result = group.lastCall.then(act)
    const firstRequest = () => begins && until('the first request', () => group.world.model.turns(sessionId)[0])
    group.lastCall = result.then(firstRequest).catch(() => undefined)
    return result
  }
}

/** The host as one test sees it: it makes sessions in that test's folder, and its journal omits the other tests'. */
function viewOfHost(group, part, host) {
  const calls = pageCalls(() => host.url, part.cwd)
  const call = group.ownModels ? callsOnModel(group, calls.call, part.modelName) : calls.call
  calls.call = async (method, payload) => {
    const result = await call(method, payload)
    if (['session.create', 'session.fork'].includes(method)) group.owners.set(result.sessionId, part)
    return result
  }
  function journal() {
    const others = [...group.owners].flatMap(([name, owner]) => (owner === part ? [] : name))
    return host.journal().filter((line) => !others.some((name) => line.includes(name)))
  }
  const kill = (signal = 'SIGKILL') => group.steps.ask(part, 'boot or kill', `kill ${signal}`, () => host.kill(signal))
  return Object.assign(Object.create(host), calls, { journal, kill })
}

async function bootFor(group, options = {}) {
  const host = await group.world.boot({ ...group.bootOptions?.(group.world), ...options })
  group.usualHost = Object.keys(options).length === 0 ? host : undefined
  return host
}

const isOurs = ({ id }) => id === 'dsh-autoresume'

/** Not where the plugin is off, since no line would tell of the reload, or where a stand-in and the plugin would meet. */
function canReload(from, to) {
  const [wasOff, isOff] = [from, to].map((rows) => Boolean(rows.find(isOurs)?.disabled))
  return wasOff === isOff && !(isOff && Math.min(from.length, to.length) === 1)
}

/** Only the plugin's own start shows that a reload is over. So other plugins come and go in a reload before that one. */
async function repatch(world, host, rows) {
  const [others, othersNow] = [rows, world.patchRows].map((some) => some.filter((row) => !isOurs(row)))
  if (!isDeepStrictEqual(others, othersNow) && !rows.find(isOurs)?.disabled) {
    await reloaded(host, () => world.patch([{ id: 'dsh-autoresume', config: { initialDelayMs: 1 } }, ...others]))
    // The host's watcher ignores a second change within 50 ms.
    await sleep(100)
  }
  if (!isDeepStrictEqual(rows, world.patchRows)) await reloaded(host, () => world.patch(rows))
}

/** The host that earlier tests left, with these rows as its patch, or else a new one. */
async function hostWithPatch(group, rows) {
  const { world, usualHost } = group
  if (usualHost?.alive() && canReload(world.patchRows, rows)) {
    await repatch(world, usualHost, rows)
    return usualHost
  }
  await Promise.all(world.hosts.map((host) => host.kill()))
  world.patch(rows)
  return bootFor(group)
}

function addPart(group) {
  const { world, parts, steps } = group
  const number = parts.length + 1
  const together = (name, action = () => {}) => steps.ask(part, 'aside', name, action)
  async function hostWith(config = {}, company = '') {
    const rows = Array.isArray(config) ? config : [{ id: 'dsh-autoresume', config }]
    const host = await steps.ask(part, 'start', JSON.stringify([rows, company]), (askers) => {
      group.alone = askers.length === 1 ? part : undefined
      return hostWithPatch(group, rows)
    })
    return viewOfHost(group, part, host)
  }
  const part = {
    ...world,
    whole: world,
    cwd: join(world.cwd, `part-${number}-`),
    modelName: group.ownModels ? ownModel(number) : DEFAULT_MODEL,
    model: Object.assign(scriptedModel(), { url: world.model.url }),
    together,
    hostWith,
    hostAlone: (config) => hostWith(config, number),
    patch: (rows) => together(`patch ${JSON.stringify(rows)}`, () => world.patch(rows)),
    configure: (config) => part.patch([{ id: 'dsh-autoresume', config }]),
    async boot(options = {}) {
      const host = await steps.ask(part, 'boot or kill', `boot ${JSON.stringify(options)}`, () =>
        bootFor(group, options),
      )
      return viewOfHost(group, part, host)
    },
    spawn: undefined,
    close: undefined,
  }
  mkdirSync(part.cwd)
  if (group.ownModels) group.owners.set(part.modelName, part)
  parts.push(part)
  steps.join(part)
  return part
}

/** What a test leaves running or waiting must not go on under the next. */
async function retire({ world, owners }, part) {
  part.model.script = () => say('Done.')
  const host = world.hosts.findLast((host) => host.alive())
  for (const [sessionId, owner] of owners) {
    if (owner !== part || !sessionId.startsWith('session-')) continue
    for (const method of ['session.cancel', 'workspace.archiveSession'])
      await host?.call(method, { sessionId }).catch(() => undefined)
  }
}

/** A turn names its folder. A summary may name only its session, and a probe only its model. */
function routeRequests(group) {
  const { world, parts, owners } = group
  const { answer, requests } = world.model
  world.model.answer = (request) => {
    const { body, sessionId } = request
    const text = JSON.stringify(body.messages)
    const isNamed = ({ cwd }) => text.includes(JSON.stringify(cwd).slice(1, -1))
    const isOnItsModel = ({ modelName }) => group.ownModels && body.model.startsWith(modelName)
    const owner = owners.get(sessionId) ?? parts.find(isNamed) ?? parts.find(isOnItsModel) ?? group.alone
    if (!owner) return answer(request)
    if (sessionId) owners.set(sessionId, owner)
    requests.push(request)
    return owner.model.answer(request)
  }
}

async function openGroup(count, { prepare, ownModels, bootOptions, ...options }) {
  const world = await createWorld(options)
  if (ownModels) {
    const ids = [DEFAULT_MODEL, 'deepseek-v4-pro', ...Array.from({ length: count }, (_, n) => ownModel(n + 1))]
    world.editSettings((settings) => (settings['llm-deepseek'].models = ids.map((id) => ({ id }))))
  }
  const closers = [world.close]
  Object.assign(world, await prepare?.(world, (close) => closers.push(close)))
  const group = {
    world,
    ownModels,
    bootOptions,
    steps: lockstep(count),
    parts: [],
    /** The part that each session, and each model of its own, belongs to. */
    owners: new Map(),
    picked: new Set(),
    lastCall: Promise.resolve(),
    close: () => Promise.all(closers.map((close) => close())),
  }
  routeRequests(group)
  return group
}

/** How many tests run at the same time as this one, itself included. */
function countBeside({ suite, file }) {
  const countIn = ({ tasks }) =>
    tasks
      .filter(({ concurrent, mode }) => concurrent && mode === 'run')
      .reduce((sum, task) => sum + (task.tasks ? countIn(task) : 1), 0)
  return suite?.concurrent ? countBeside(suite) : countIn(suite ?? file)
}

/**
 * Gives an `it` for the tests of one `describe`, or of a file whose suites are `describe.concurrent`. Each reads as if it
 * had the world to itself, and can be run alone: `it('…', async ({ world }) => { const host = await world.boot() … })`.
 *
 * - A test has its own `world.cwd`, `world.model` and view of the journal. With `ownModels` its sessions are also on a
 *   model of their own, `world.modelName`. It needs that if its model fails: the plugin keeps one record for each model.
 * - `boot` and `kill` wait for the other tests, and happen once. So tests that run together must ask for the same ones
 *   in the same order, though a test may end early.
 * - `configure`, `patch` and `world.together(name, action)` wait until the other tests wait too, or have ended.
 * - Tests that need different configs take turns on one host. Each begins with `world.hostWith(config, company?)`, and
 *   runs together with those that gave the same arguments, or with `world.hostAlone(config)`. An array is a whole patch.
 * - Vitest's own `expect.poll` and `onTestFinished` mix up tests that run together: take them from the test's context.
 *
 * `prepare(world, onClose)` runs once, and what it returns is added to every test's world. `extend(world, context)`
 * runs for each test, and returns its world. `bootOptions(world)` is for every boot. The rest go to `createWorld`.
 */
export function sharingHosts({ extend = (world) => world, ...options } = {}) {
  let opening
  return test.extend({
    async world({ task, onTestFinished }, use) {
      const group = await (opening ??= openGroup(countBeside(task), options))
      const part = addPart(group)
      onTestFinished(async () => {
        if (task.result.state === 'fail')
          for (const [index, host] of group.world.hosts.entries())
            console.error(`--- host ${index + 1}\n${viewOfHost(group, part, host).journal().join('\n')}`)
        await retire(group, part)
        group.steps.leave(part)
        if (group.steps.isOver()) await group.close()
      })
      await use(await extend(part, { onTestFinished }))
    },
  }).concurrent
}
