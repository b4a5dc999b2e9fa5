// `dsh --profile headless TASK`, as cron or CI runs it.
import { execFileSync } from 'node:child_process'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, it } from 'vitest'
import writeFileAtomic from 'write-file-atomic'
import { LARGE, OWN, quotaUsedUp, twoProviders, withFallback } from '../fallback/two-providers.ts'
import { dshPlugin, removeFolder, scratchFolder } from '../support/install-plugin.ts'
import { callTool, fail, hang, inOrder, say } from '../support/model.ts'
import { restsAt } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'
import { until } from '../support/world.ts'
import { cutShort, delegate, onlyThinks, startPhone } from './jobs.ts'

const TASK = 'Do the long task.'
const down = fail(503, 'Down')
const answer = say('The final answer.')
const template = scratchFolder()

beforeAll(() => void dshPlugin(template, ['add', process.env.AUTORESUME_TARBALL], 'headless'))
afterAll(() => removeFolder(template))

const configure = ({ home }, config) =>
  writeFileAtomic.sync(
    join(home, 'profiles', 'headless', 'cordis.patch.yml'),
    JSON.stringify([{ id: 'dsh-autoresume', config }]),
  )

function addProfile(world, config) {
  const profile = join('profiles', 'headless')
  cpSync(join(template, profile), join(world.home, profile), { recursive: true, verbatimSymlinks: true })
  configure(world, config)
  return Object.assign(world, { run: () => world.spawn({ args: ['--profile', 'headless', TASK] }) })
}

async function headlessWorld(script, config = {}) {
  const phone = await startPhone()
  const whole = { retryDelayMs: 50, probeIntervalMs: 100, notify: { to: [{ url: phone.url }] }, ...config }
  return Object.assign(addProfile(await testWorld({ script }), whole), { phone })
}

const outcomeOf = async (run) => ({ code: await run.closed, stdout: run.stdout })
const eventsOf = ({ phone }) => phone.messages().map(({ event }) => event)
const cli = (world, ...args) =>
  execFileSync(
    process.execPath,
    [join(template, 'profiles/headless/node_modules/dsh-autoresume/lib/cli.js'), ...args],
    {
      env: { ...process.env, DSH_HOME: world.home },
    },
  ).toString()

it.each([
  [
    'a rate limit and then a stall',
    [fail(429, 'Too Many Requests', {}, { 'retry-after': '1' }), hang(), answer],
    { stallTimeoutMs: 1500 },
  ],
  ['a truncated answer and then a missing one', [cutShort, onlyThinks, answer]],
])('%s end in the final answer and exit code 0, and the owner is told before the exit', async (_, replies, config?) => {
  const world = await headlessWorld(inOrder(...replies), config)
  const { model } = world
  model.probeScript = inOrder(down, down, say('.'))
  const run = world.run()
  expect(await outcomeOf(run)).toEqual({ code: 0, stdout: 'The final answer.\n' })
  expect(model.turns()).toHaveLength(replies.length)
  expect(run.journal().join()).toContain('continuing')
  expect(eventsOf(world)).toEqual(['finished'])
})

it('a run that goes well is left as it is', async () => {
  const world = await headlessWorld(() => answer)
  const run = world.run()
  expect(await outcomeOf(run)).toEqual({ code: 0, stdout: 'The final answer.\n' })
  expect([run.stderr, world.model.turns().length, eventsOf(world)]).toEqual(['', 1, []])
  expect(cli(world, 'check', '--profile', 'headless')).toMatch(/found all that the plugin needs[^]*Ready/)
})

it("past headless.maxWaitMs it exits with the host's own failure, and nothing revives it", async () => {
  const world = await headlessWorld(() => down, { headless: { maxWaitMs: 2000 } })
  world.model.probeScript = () => down
  const run = world.run()
  expect(await outcomeOf(run)).toEqual({ code: 1, stdout: '\n' })
  expect(run.stderr).toMatch(/^dsh: SERVER: .*Down/m)
  const [message, ...more] = world.phone.messages()
  expect([message.event, more]).toEqual(['needs-you', []])
  expect(message.text).toContain('run its task again')
  const requests = world.model.turns().length
  expect(requests).toBeLessThanOrEqual(3)

  for (const profile of ['web', 'headless']) {
    const report = cli(world, 'report', '--profile', profile)
    expect(report).toMatch(/Needs you[^]*run its task again[^]*503: Down/)
    expect(report).not.toMatch(/Press Continue|Start DSH/)
  }
  await restsAt(await world.boot(), message.sessions[0].id, 'other-profile')
  expect(world.model.turns()).toHaveLength(requests)
})

it.each([
  ['a bad key', fail(401, 'Invalid API key'), {}],
  ['any failure, with headless.maxWaitMs at 0,', down, { headless: { maxWaitMs: 0 } }],
])('%s is not waited for', async (_, failure, config) => {
  const world = await headlessWorld(() => failure, config)
  expect((await outcomeOf(world.run())).code).toBe(1)
  expect([world.model.turns().length, eventsOf(world)]).toEqual([1, ['needs-you']])
})

it('answers that keep hitting the limit end the run with exit code 1', async () => {
  const world = await headlessWorld(() => cutShort)
  expect((await outcomeOf(world.run())).code).toBe(1)
  expect([world.model.turns().length, eventsOf(world)]).toEqual([4, ['needs-you']])
})

it.each([
  ['its own turn', () => down],
  ['a subagent', ({ userTexts }) => (userTexts.includes(TASK) ? delegate('Help', 'Help.', false) : down)],
])('Ctrl-C ends a run that waits for %s', async (_, script) => {
  const world = await headlessWorld(script)
  world.model.probeScript = () => down
  const run = world.run()
  await until('the wait', () => world.model.probes().length > 1)
  const requests = world.model.turns().length
  expect(await run.kill('SIGINT')).toBe(130)
  expect([world.model.turns().length, eventsOf(world)]).toEqual([requests, []])
})

it('a run waits out an outage, through a change of its settings, and the owner is told before the exit', async () => {
  const world = await headlessWorld(inOrder(down, down, down, answer))
  world.model.probeScript = () => down
  const run = world.run()
  await until('the wait', () => world.model.probes().length > 1)
  configure(world, { probeIntervalMs: 100, promptText: 'Go on.', notify: { to: [{ url: world.phone.url }] } })
  const changedAt = Date.now()
  await until('probes from well after the change', () => world.model.probes().at(-1).at > changedAt + 3000)
  world.model.probeScript = () => say('.')
  expect(await outcomeOf(run)).toEqual({ code: 0, stdout: 'The final answer.\n' })
  expect(world.model.turns().at(-1).userTexts.at(-1)).toBe('Go on.')
  expect(run.journal().join()).toContain('continuing')
  expect([world.model.turns().length, eventsOf(world)]).toEqual([4, ['finished']])
})

it('a run that goes in circles ends with exit code 1', async () => {
  const world = await headlessWorld(() => callTool('bash', { command: 'exit 1', description: 'Test' }))
  expect((await outcomeOf(world.run())).code).toBe(1)
  expect([world.model.turns().length, eventsOf(world)]).toEqual([25, ['needs-you']])
})

it('a subagent of the run is held', async () => {
  const [parent, child] = [inOrder(delegate('Help', 'Help.', false), answer), inOrder(down, down, down, say('Helped.'))]
  const world = await headlessWorld(({ userTexts }) => (userTexts.includes(TASK) ? parent() : child()))
  world.model.probeScript = inOrder(down, down, say('.'))
  expect(await outcomeOf(world.run())).toEqual({ code: 0, stdout: 'The final answer.\n' })
  expect(JSON.stringify(world.model.turns().at(-1).body.messages)).toContain('Helped.')
  expect(eventsOf(world)).toEqual(['finished'])
})

it('a run moves to a fallback', async () => {
  const world = addProfile(await twoProviders(), withFallback())
  world.down[OWN] = quotaUsedUp()
  expect(await outcomeOf(world.run())).toEqual({ code: 0, stdout: 'Done.\n' })
  expect(world.modelsOf(TASK)).toEqual([OWN, LARGE])
})

it('a goal gets no more rounds than the host alone would give it, and its owner hears that it is not done', async () => {
  const goal = callTool('create_goal', { objective: 'Tidy the project.', max_goal_rounds: 3 })
  const healthy = await headlessWorld(inOrder(goal, answer))
  const rescued = await headlessWorld(inOrder(goal, down, answer))
  for (const world of [healthy, rescued])
    expect(await outcomeOf(world.run())).toEqual({ code: 0, stdout: 'The final answer.\n' })
  expect([healthy, rescued].map(({ model }) => model.turns().length)).toEqual([2, 3])
  expect(eventsOf(rescued)).toEqual(['needs-you'])
})
