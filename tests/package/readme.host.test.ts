// The README's set-up, word for word, in an empty home.
import { execFile } from 'node:child_process'
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { expect, it } from 'vitest'
import writeFileAtomic from 'write-file-atomic'
import { HOST_MODULES, ROOT } from '../support/install-plugin.ts'
import { callTool, say } from '../support/model.ts'
import { testPm2 } from '../support/pm2.ts'
import { CONTINUE, endedAs, startStreaming } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'

/** The code blocks of a README's numbered steps. */
function stepsOf(page) {
  const text = readFileSync(join(ROOT, page), 'utf8')
  const steps = text.slice(text.indexOf('### 1.'), text.indexOf('\n## ', text.indexOf('### 1.')))
  return [...steps.matchAll(/```\w+\n([^]*?)```/g)].map(([, block]) => block)
}

it('both READMEs give the same commands', () => {
  const commands = (page) => stepsOf(page).map((block) => block.replace(/ +# .*/g, ''))
  expect(commands('README.zh.md')).toEqual(commands('README.md'))
})

it('leads from the tarball to a job that survives a kill under pm2', async () => {
  const world = await testWorld({ installed: false, homeName: '.dsh' })
  rmSync(world.home, { recursive: true })
  const pm2 = testPm2(world)
  const [install, forHeadless, supervise, config, check, morning, ...more] = stepsOf('README.md')
  expect(more).toEqual([])
  const clone = join(world.folder, 'clone')
  cpSync(dirname(process.env.AUTORESUME_TARBALL), clone, { recursive: true, filter: (file) => !file.endsWith('.tgz') })
  const env = {
    ...process.env,
    ...pm2.env,
    HOME: world.folder,
    npm_config_userconfig: join(homedir(), '.npmrc'),
    PATH: [join(HOST_MODULES, '.bin'), join(ROOT, 'node_modules', '.bin'), process.env.PATH].join(delimiter),
    DSH_HOME: world.home,
    DSH_TELEMETRY_DISABLED: '1',
    DEEPSEEK_BASE_URL: world.model.url,
    DEEPSEEK_API_KEY: undefined,
  }
  /** Rejects when any line fails. */
  const type = async (lines) => (await promisify(execFile)('sh', ['-ec', lines], { cwd: clone, env })).stdout

  await type(install)
  await type(forHeadless)
  // The one thing that the README does not say: DSH's own port may be taken on this machine.
  const freePort = [{ id: 'webserver', config: { host: '127.0.0.1', port: 0 } }]
  writeFileSync(join(world.home, 'cordis.patch.yml'), JSON.stringify(freePort))
  expect(await type(check)).toMatch(/no notifier[^]*\nNot ready until DSH is started/i)
  await type(supervise)
  const first = await pm2.nextHost()
  await first.call('credentials.set', { ref: 'DEEPSEEK_API_KEY', value: 'sk-saved' })
  const patch = join(world.home, 'profiles', 'web', 'cordis.patch.yml')
  writeFileAtomic.sync(patch, readFileSync(patch, 'utf8').replace(/^\[]\n/m, config))
  await expect.poll(() => type(check)).toContain('\nReady')

  const goal = await first.createSession()
  await expect.poll(async () => (await first.command(goal, '/autoresume config'))?.text).toMatch(/: 2\. Mistakes: 0\./)
  await startStreaming(world, first, { start: () => first.command(goal, '/goal Tidy the project.').then(() => goal) })
  const task = await startStreaming(world, first)
  const goalNow = () => world.rows(goal, 'goal/change').at(-1).data.goal
  world.model.script = ({ sessionId }) =>
    sessionId === goal && goalNow().phase === 'active'
      ? callTool('update_goal', { goal_id: goalNow().id, revision: goalNow().revision, action: 'complete' })
      : say('Done.')
  first.kill()

  await endedAs(world, task, 'interrupted', 'completed')
  await endedAs(world, goal, 'interrupted', 'completed')
  expect(goalNow().phase).toBe('complete')
  expect(world.model.turns(task).at(-1).userTexts).toContain(CONTINUE)
  expect(pm2.exits()).toEqual(['SIGKILL'])
  expect(await type(morning)).toMatch(/^2 jobs .*Finished: 2\.[^]*> Done\./)
})
