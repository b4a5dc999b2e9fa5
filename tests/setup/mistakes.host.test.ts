// Secrets in the wrong place, names that look like secrets, and configs past the limits, on the real host.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { stringify } from 'yaml'
import { runCli } from '../cli/run.ts'
import { journalled, quotaUsedUp, twoProviders, withFallback } from '../fallback/two-providers.ts'
import { LARGE, OWN } from '../fallback/two-providers.ts'
import { CONTINUE, cutOffSession, endedAs } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'
import { CARD, textOf } from './damaged-cards.ts'
import { PATCH, SETTINGS, writeFiles } from './homes.ts'

const SECRET = 'SECa1b2c3d4e5f6'
const ADDRESS = `hooks.example/robot/send?access_token=${SECRET}`
const TASK = 'Do the long task.'

const save = (host, change) => host.call('autoresumeSettings/save', { args: { change } })
const check = ({ home }) => runCli(join(home, 'profiles/web/node_modules/dsh-autoresume/lib/cli.js'), home, ['check'])
const journalFile = ({ home }) => readFileSync(join(home, 'dsh-autoresume', 'journal.log'), 'utf8')

it('names each mistake by its line, and repeats no secret, also as the work moves past it', async () => {
  const world = await twoProviders()
  const config = {
    ...withFallback([SECRET, ADDRESS, `gateway/${LARGE}`], { fallback: { afterMs: ADDRESS } }),
    maxWaitMs: SECRET,
    nudge: [{ token: SECRET }],
    notify: { to: [{ url: ADDRESS }], [SECRET]: 1 },
    [SECRET]: SECRET,
  }
  const rows = [
    { id: 'dsh-autoresume', config, [SECRET]: 1 },
    { id: SECRET, config: { scanWindowMs: SECRET } },
    { id: 'dsh-autoresume-review-guard', disabled: false, config: { retries: SECRET } },
  ]
  writeFiles(world.home, { [PATCH]: stringify(rows) })
  world.down[OWN] = quotaUsedUp()
  const host = await world.boot()
  const id = await host.startTask(TASK)
  await endedAs(world, id, 'error', 'completed')
  await journalled(host, /fallback\.models: #1 is not set up in DSH/)
  await journalled(host, /the fallback model #1 is not set up in DSH/)
  const { text } = await host.command(id, '/autoresume config')
  expect(text).toContain(`fallback.models: [(not in DSH's list), "gateway/${LARGE}"]`)
  for (const told of [journalFile(world), text, check(world).stdout]) {
    const lines = told.match(/(?<=cordis\.patch\.yml: .* on line )\d+/g).map(Number)
    expect(lines.toSorted((a, b) => a - b)).toEqual([7, 10, 11, 12, 16, 17, 18, 19, 20, 26])
    expect(told).not.toContain(SECRET)
  }
  expect(host.stderr).not.toContain(SECRET)
})

it('offers, saves and moves to a model whose name looks like a key, and tells of one that was saved masked', async () => {
  const model = 'tngtech/DeepSeek-TNG-R1T2-Chimera'
  const name = `xai-official/${model}`
  const world = await twoProviders(withFallback([]))
  const settings = JSON.parse(readFileSync(join(world.home, SETTINGS), 'utf8'))
  const { providers } = settings['llm-pi-ai']
  providers['xai-official'] = { ...providers.gateway, models: [{ ...providers.gateway.models[0], id: model }] }
  writeFiles(world.home, { [SETTINGS]: JSON.stringify(settings), [CARD]: textOf({ 'fallback.models': ['xai-***'] }) })
  const host = await world.boot()
  expect(await journalled(host, /fallback\.models: #1 is not set up in DSH/)).toContain(name)
  expect(check(world).stdout).toContain('fallback.models has #1, which DSH does not have')

  const { models } = await host.call('autoresumeSettings/read', { args: {} })
  await save(host, { 'fallback.models': models.filter((each) => each.startsWith('xai')) })
  expect(JSON.parse(readFileSync(join(world.home, CARD), 'utf8'))['fallback.models']).toEqual([name])
  world.down[OWN] = quotaUsedUp()
  const id = await host.startTask(TASK)
  await endedAs(world, id, 'error', 'completed')
  expect(world.modelsOf(TASK)).toEqual([OWN, model])
  expect((await host.command(id, '/autoresume')).text).toContain(name)
})

it('refuses a list of 10,000 and a text of 1 MB with a line each, and resumes without them', async () => {
  const [promptText, models] = ['x'.repeat(1e6), Array.from({ length: 10_000 }, (_, place) => `gateway/m${place}`)]
  const world = await testWorld({ config: { promptText, fallback: { models } } })
  const id = await cutOffSession(world)
  const host = await world.boot()
  await endedAs(world, id, 'interrupted', 'completed')
  expect(world.model.turns(id)[1].userTexts).toContain(CONTINUE)
  await expect
    .poll(() => host.journal().filter((line) => /is ignored|fallback\.models/.test(line)))
    .toEqual([
      expect.stringContaining('promptText on line 1 is ignored: expected at most 10000 characters'),
      expect.stringContaining('fallback.models on line 1 is ignored: expected at most 100 entries'),
    ])
  expect(journalFile(world).length).toBeLessThan(10_000)
  const refused = ['promptText', 'fallback.models']
  expect(await save(host, { promptText, 'fallback.models': models })).toEqual({ saved: false, refused })
})
