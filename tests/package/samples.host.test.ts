// The manual's programs, run against the plugin as it is installed in a profile.
import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, it, onTestFinished } from 'vitest'
import { write } from '../cli/supervisor-machine.ts'
import { ROOT } from '../support/install-plugin.ts'
import { callTool, fail, inOrder, say } from '../support/model.ts'
import { decided, scanned } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'
import { samplesIn } from './pages.ts'
import { typedPlugin } from './typed-plugin.ts'

const programs = await samplesIn('ts', 'js')
const isPlugin = ({ code }) => code.includes('export function apply')

/** A call, and then a comment with what it gives. */
const STATED_RESULT = /^(\w+\(.*\))\s+\/\/ (\{.*\})$/gm
/** Holds a `session.jsonl` that was cut off. */
const SESSION = join(ROOT, 'fixtures', 'logs', 'v0', 'v0-kill-tool')

it.each(programs.filter((sample) => !isPlugin(sample)))('the program at $where gives what it says', async (sample) => {
  const checked = sample.code.replace(STATED_RESULT, 'deepStrictEqual($1, $2)')
  expect(checked).not.toBe(sample.code)
  const { home } = await testWorld()
  const file = join(home, 'profiles', 'web', `sample.m${sample.language}`)
  write(file, `import { deepStrictEqual } from 'node:assert'\n${checked}`)
  const { status, stderr } = spawnSync(process.execPath, [file], { cwd: SESSION, encoding: 'utf8' })
  expect(status, stderr).toBe(0)
})

it('the plugin in docs/service.md calls its address for a question, and not for work that is retried and finishes', async () => {
  const [sample, ...untested] = programs.filter(isPlugin)
  expect(untested).toEqual([])
  const bodies = []
  const server = createServer(async (request, response) => {
    bodies.push(await text(request))
    response.end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())

  const question = callTool('ask_user_question', { questions: [{ id: 'which', question: 'Which one?' }] })
  const world = await testWorld({ script: inOrder(fail(503, 'Down'), say('Done.'), question) })
  world.patch([
    { id: 'dsh-autoresume', config: { retryDelayMs: 0 } },
    typedPlugin(world, 'sample', sample.code, { url: `http://127.0.0.1:${server.address().port}` }),
  ])
  const host = await world.boot()
  await scanned(host)
  await decided(host, await host.startTask(), /state=completed/)
  const asking = await host.startTask()
  await expect.poll(() => bodies).toEqual([expect.stringMatching(new RegExp(`^${asking}: Answer`))])
})
