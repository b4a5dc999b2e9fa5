// The manual's config examples, applied as its words say to the file that the host created.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { parse } from 'yaml'
import { ROOT } from '../support/install-plugin.ts'
import { fail, inOrder, say } from '../support/model.ts'
import { CONTINUE, endedAs, scanned } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'

/** A page that does not say to replace the `[]` leaves its reader to append. */
function follow(world, page) {
  const text = readFileSync(join(ROOT, page), 'utf8')
  const { 1: example, index } = /```yaml\n([^]*?)```/.exec(text)
  const words = text.slice(text.lastIndexOf('\n#', index), index).replaceAll('\n', ' ')
  const file = join(world.home, 'profiles', 'web', 'cordis.patch.yml')
  const created = readFileSync(file, 'utf8')
  expect(created).toMatch(/^\[]$/m)
  const saysToReplace = /replace the `\[]`|把 `\[]` 替换/i.test(words)
  writeFileSync(file, saysToReplace ? created.replace(/^\[]\n/m, example) : created + example)
  return parse(example)[0]
}

const complaints = (host) => host.journal().filter((line) => line.includes('is ignored'))

it.each(['README.zh.md', 'docs/config.md'])('the example in %s boots, and is in force', async (page) => {
  const world = await testWorld({ script: inOrder(fail(503, 'Down'), say('Done.')) })
  const { config } = follow(world, page)
  const host = await world.boot()
  const id = await host.startTask()
  await endedAs(world, id, 'error', 'completed')
  expect(world.model.turns(id)[1].userTexts.at(-1)).toBe(config.promptText ?? CONTINUE)
  const [, fromPatch] = /From the patch:([^]*)Defaults:/.exec((await host.command(id, '/autoresume config')).text)
  for (const key of Object.keys(config)) expect(fromPatch).toContain(`- ${key}`)
  expect(complaints(host)).toEqual([])
})

it.each(['docs/failures.md', 'docs/review-guard.md'])('the example in %s boots', async (page) => {
  const world = await testWorld()
  follow(world, page)
  const host = await world.boot()
  await scanned(host)
  expect(complaints(host)).toEqual([])
})
