import { readdirSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { runCli } from '../cli/run.ts'
import { withFallback } from '../fallback/two-providers.ts'
import { say } from '../support/model.ts'
import { endedAs, reconfigure, restsAt, scanned, startStreaming } from '../support/steps.ts'
import { createWorld } from '../support/world.ts'
import { asWindowsSavesIt, CARD, cardWith, DAMAGE, textOf } from './damaged-cards.ts'
import { writeFiles } from './homes.ts'

const save = (host, change) => host.call('autoresumeSettings/save', { args: { change } })
const read = (host) => host.call('autoresumeSettings/read', { args: {} })
const overview = (host) => host.call('autoresume/overview', { args: { language: null } }).catch(() => null)
const cli = ({ home }, ...args) => runCli(join(home, 'profiles/web/node_modules/dsh-autoresume/lib/cli.js'), home, args)

const hook = createServer((_, response) => response.end())
let world

beforeAll(async () => {
  await new Promise((resolve) => hook.listen(0, '127.0.0.1', resolve))
  world = await createWorld({ config: withFallback() })
  await scanned(await world.boot())
})
afterAll(async () => {
  hook.close().closeAllConnections()
  await world.close()
})

/**
 * A session that was cut off after the card was saved, and a host that booted once the card's file had become what
 * `change` makes of it. The next test kills that host.
 */
async function afterChange(change) {
  const card = cardWith(`http://127.0.0.1:${hook.address().port}/topic`)
  const first = world.hosts.at(-1)
  expect(await save(first, card)).toMatchObject({ saved: true })
  const id = await startStreaming(world, first)
  await first.kill()
  world.model.script = () => say('Done.')
  const cards = dirname(join(world.home, CARD))
  for (const name of readdirSync(cards)) if (!name.endsWith('.last-good')) rmSync(join(cards, name))
  writeFiles(world.home, change(textOf(card)))
  world.configure(withFallback())
  return { id, host: await world.boot() }
}

async function goesByTheCard(host, id) {
  await restsAt(host, id, 'disabled')
  const { text } = await host.command(id, '/autoresume config')
  expect(text).toContain('- fallback.models: [] (the patch says ["gateway/gateway-large"])')
  expect((await host.command(id, '/autoresume notify')).text).toContain('The test reached 1 of 1.')
  expect(world.model.turns(id)).toHaveLength(1)
  return text
}

it.each(Object.entries(DAMAGE))('a card with %s holds the work and says so, until a save', async (_, damage) => {
  const { id, host } = await afterChange(damage)
  await restsAt(host, id, 'disabled')
  // The plugin starts again, and finds the files as its first start left them.
  await reconfigure(world, host, withFallback(undefined, { retryDelayMs: 60 }))
  const text = await goesByTheCard(host, id)
  const { trouble } = await read(host)
  expect(trouble).toEqual({ en: expect.stringMatching(/web\.json.*press Save/), zh: expect.stringContaining('保存') })
  await expect.poll(() => overview(host)).toMatchObject({ trouble })
  for (const told of [text, host.stderr, cli(world, 'scan').stderr]) expect(told).toContain(trouble.en)
  expect(cli(world, 'check').stdout).toMatch(/\nFAIL +card [^]*\nNot ready/)

  expect((await save(host, {})).view.trouble).toBeUndefined()
  expect(await goesByTheCard(host, id)).toContain('Mistakes: 0.')
  expect(cli(world, 'check').stdout).not.toMatch(/\nFAIL +card/)
  await save(host, { enabled: null })
  await endedAs(world, id, 'interrupted', 'completed')
})

it('a card with a byte-order mark and CRLF is a good one', async () => {
  const { id, host } = await afterChange((text) => ({ [CARD]: asWindowsSavesIt(text) }))
  expect(await goesByTheCard(host, id)).toContain('Mistakes: 0.')
})
