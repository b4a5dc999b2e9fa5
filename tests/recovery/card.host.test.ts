// The settings card's server half, through the calls that the page makes.
import { mkdirSync, rmdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { fail, inOrder, reply, say } from '../support/model.ts'
import { sharingHosts } from '../support/shared-world.ts'
import { cutOff, endedAs, restsAt, scanned, startStreaming } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'
import { until } from '../support/world.ts'

const save = (host, change) => host.call('autoresumeSettings/save', { args: { change } })

function withCardReset(world, { onTestFinished }) {
  onTestFinished(async () => {
    const host = world.hosts.at(-1)
    if (host.alive()) await save(host, { enabled: null, promptText: null })
  })
  return world
}

const it = sharingHosts({ extend: withCardReset })

it('off holds through a kill, on resumes at once, and /autoresume config says where each value is from', async ({
  world,
}) => {
  const url = 'http://127.0.0.1:9/plumtree'
  const notify = { to: [{ url, events: [] }] }
  const first = await world.hostAlone({ promptText: 'From the patch.', maxWait: '2h', notify })
  await scanned(first)
  const id = await startStreaming(world, first)
  const answers = await Promise.all([save(first, { enabled: false }), save(first, { promptText: 'From the card.' })])
  expect(answers).toMatchObject([{ saved: true }, { saved: true }])
  expect(answers[1].view.models).toContain('gateway/gateway-large')
  expect(await save(first, { notifier: { format: 'json', command: ['true'] } })).toMatchObject({ saved: false })

  const { text } = await first.command(id, '/autoresume config')
  expect(text.split('\n').slice(0, 9)).toEqual([
    'Settings changed from their defaults: 3. Mistakes: 1.',
    'Mistakes:',
    expect.stringMatching(
      /cordis\.patch\.yml: config has a key on line 1 that is ignored: .*did you mean maxWaitMs\?$/,
    ),
    'From the settings card:',
    '- enabled: false',
    '- promptText: "From the card." (the patch says "From the patch.")',
    'From the patch:',
    '- notify.to: [json]',
    'Defaults:',
  ])
  expect(text).toContain('- maxWaitMs: 24 h')
  expect(JSON.stringify([text, answers])).not.toContain('plumtree')
  expect(world.endings(id)).toEqual([])
  await first.kill()

  world.model.script = () => say('Done.')
  const host = await world.boot()
  await restsAt(host, id, 'disabled')
  expect(world.model.turns(id)).toHaveLength(1)
  await save(host, { enabled: null })
  await endedAs(world, id, 'interrupted', 'completed')
  expect(world.model.turns(id)[1].userTexts).toContain('From the card.')
})

it('resumes nothing while the card cannot be read, and then goes by it', async ({ world }) => {
  const id = await cutOff(world, await world.hostAlone())
  const card = join(world.home, 'dsh-autoresume', 'cards', 'web.json')
  rmSync(card, { force: true })
  mkdirSync(card, { recursive: true })
  const host = await world.boot()
  await restsAt(host, id, 'own-state')
  expect(world.model.turns(id)).toHaveLength(1)
  // Held still, so that the plugin never sees the moment with no card.
  process.kill(host.pid, 'SIGSTOP')
  rmdirSync(card)
  writeFileSync(card, JSON.stringify({ version: 1, promptText: 'From the card.' }))
  process.kill(host.pid, 'SIGCONT')
  await endedAs(world, id, 'interrupted', 'completed')
  expect(world.model.turns(id)[1].userTexts).toContain('From the card.')
})

it('off does not lift the token cap from a goal that the plugin re-armed', async ({ world }) => {
  const round = reply({ content: 'Some of it.' }, 'stop', { prompt_tokens: 1000, completion_tokens: 1 })
  const held = Promise.withResolvers()
  const script = inOrder(fail(503, 'Down'), (response) => void held.promise.then(() => round(response)), round)
  world.model.script = script
  const host = await world.hostAlone({ retryDelayMs: 50, maxTokensPerPrompt: 2500 })
  const sessionId = await host.createSession()
  await host.call('goal.create', { sessionId, objective: 'Tidy the project.', maxGoalRounds: 12 })
  await until('the second round', () => world.model.turns(sessionId).length === 2)
  await save(host, { enabled: false })
  held.resolve()
  await restsAt(host, sessionId, 'token-budget')
  expect(world.model.turns(sessionId)).toHaveLength(4)
})

test('loses no queued message to an exit in the middle of a save', async () => {
  const world = await testWorld()
  world.patch([world.testPlugin('../recovery/slow-to-unload.js')])
  const first = await world.boot()
  const id = await startStreaming(world, first)
  await first.prompt(id, 'And then this.')
  save(first, { promptText: 'Go on.' }).catch(() => undefined)
  await until('the unload', () => first.stderr.includes('unloading slowly'))
  await first.kill('SIGTERM')
  world.model.script = () => say('Done.')
  await world.boot()
  await endedAs(world, id, 'interrupted', 'completed', 'completed')
  expect(world.model.turns(id).at(-1).userTexts).toContain('And then this.')
})
