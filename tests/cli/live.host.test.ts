// What the command line knows of a real host from its files.
import { execFile } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import writeFileAtomic from 'write-file-atomic'
import { callTool } from '../support/model.ts'
import { scanned, startStreaming } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'
import { until } from '../support/world.ts'
import { SYSTEM_NODE } from './run.ts'

test('it tells a host that runs from one that is down or outdated, a running turn, and an archived session', async () => {
  const world = await testWorld()
  const plugin = join(world.home, 'profiles', 'web', 'node_modules', 'dsh-autoresume')
  const env = { ...process.env, DSH_HOME: world.home }
  // Not synchronous: the host would close its idle connection unseen meanwhile.
  const run = async (...args) =>
    (await promisify(execFile)(SYSTEM_NODE, [join(plugin, 'lib', 'cli.js'), ...args], { env })).stdout
  const row = async (id) => JSON.parse(await run('scan', '--json')).find((each) => each.id === id)
  const host = await world.boot()
  await scanned(host)
  expect(await run('check')).toContain('\nReady')

  const busy = await startStreaming(world, host)
  world.model.script = () => callTool('ask_user_question', { questions: [{ id: 'q', question: 'Which one?' }] })
  const asks = await host.startTask()
  await until('the question', () => world.rows(asks, 'tool/call').length > 0)
  expect((await row(busy)).state).toBe('running')

  // A new file, since the old one may be a link into the installer's store.
  const manifest = join(plugin, 'package.json')
  writeFileAtomic.sync(manifest, JSON.stringify({ ...JSON.parse(readFileSync(manifest, 'utf8')), version: '9.0.0' }))
  expect(await run('check')).toMatch(/DSH still runs version [^]*\nNot ready/)

  const standing = async () => JSON.parse(await run('report', '--json')).jobs.find(({ id }) => id === asks).standing
  expect(await standing()).toBe('needs-you')
  await host.call('workspace.archiveSession', { sessionId: asks })
  expect(await standing()).toBe('left-alone')

  await host.kill()
  expect(await run('check')).toMatch(/DSH is not running[^]*\nNot ready/)
  expect([(await row(busy)).state, (await row(asks)).remarks]).toEqual([
    'interrupted',
    ['not resumed: the session is archived'],
  ])
})
