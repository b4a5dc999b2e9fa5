import { rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { runCli } from '../cli/run.ts'
import { journalled, twoProviders, withFallback } from '../fallback/two-providers.ts'
import { say } from '../support/model.ts'
import { endedAs, restsAt, startStreaming } from '../support/steps.ts'
import { asWindowsSavesIt, CARD, cardWith, DAMAGE, textOf } from './damaged-cards.ts'
import { writeFiles } from './homes.ts'

const save = (host, change) => host.call('autoresumeSettings/save', { args: { change } })
const read = (host) => host.call('autoresumeSettings/read', { args: {} })
const overview = (host) => host.call('autoresume/overview', { args: { language: null } }).catch(() => null)
const cli = ({ home }, ...args) => runCli(join(home, 'profiles/web/node_modules/dsh-autoresume/lib/cli.js'), home, args)

/** A session that was cut off after the card was saved, whose file then became what `change` makes of it. */
async function afterChange(change) {
  const hook = createServer((_, response) => response.end())
  await new Promise((resolve) => hook.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => void hook.close().closeAllConnections())
  const card = cardWith(`http://127.0.0.1:${hook.address().port}/topic`)
  const world = await twoProviders(withFallback())
  const first = await world.boot()
  await journalled(first, /scanned/)
  expect(await save(first, card)).toMatchObject({ saved: true })
  const id = await startStreaming(world, first)
  await first.kill()
  world.model.script = () => say('Done.')
  rmSync(join(world.home, CARD))
  writeFiles(world.home, change(textOf(card)))
  return { world, id }
}

async function goesByTheCard(world, host, id) {
  await restsAt(host, id, 'disabled')
  const { text } = await host.command(id, '/autoresume config')
  expect(text).toContain('- fallback.models: [] (the patch says ["gateway/gateway-large"])')
  expect((await host.command(id, '/autoresume notify')).text).toContain('The test reached 1 of 1.')
  expect(world.model.turns(id)).toHaveLength(1)
  return text
}

it.each(Object.entries(DAMAGE))('a card with %s holds the work and says so, until a save', async (_, damage) => {
  const { world, id } = await afterChange(damage)
  const first = await world.boot()
  await restsAt(first, id, 'disabled')
  await first.kill()

  const host = await world.boot()
  const text = await goesByTheCard(world, host, id)
  const { trouble } = await read(host)
  expect(trouble).toEqual({ en: expect.stringMatching(/web\.json.*press Save/), zh: expect.stringContaining('保存') })
  await expect.poll(() => overview(host)).toMatchObject({ trouble })
  for (const told of [text, host.stderr, cli(world, 'scan').stderr]) expect(told).toContain(trouble.en)
  expect(cli(world, 'check').stdout).toMatch(/\nFAIL +card [^]*\nNot ready/)

  expect((await save(host, {})).view.trouble).toBeUndefined()
  expect(await goesByTheCard(world, host, id)).toContain('Mistakes: 0.')
  expect(cli(world, 'check').stdout).not.toMatch(/\nFAIL +card/)
  await save(host, { enabled: null })
  await endedAs(world, id, 'interrupted', 'completed')
})

it('a card with a byte-order mark and CRLF is a good one', async () => {
  const { world, id } = await afterChange((text) => ({ [CARD]: asWindowsSavesIt(text) }))
  expect(await goesByTheCard(world, await world.boot(), id)).toContain('Mistakes: 0.')
})
