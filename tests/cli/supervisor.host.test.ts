// The printed file, run by a real pm2 with the real host.
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, test } from 'vitest'
import { HOST_MODULES } from '../support/install-plugin.ts'
import { bash, callTool, say } from '../support/model.ts'
import { testPm2 } from '../support/pm2.ts'
import { endedAs, startStreaming } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'
import { until } from '../support/world.ts'
import { AWKWARD, testMachine, write } from './supervisor-machine.ts'

const CLI = join(process.env.AUTORESUME_HOME_TEMPLATE, 'profiles', 'web', 'node_modules', '.bin', 'dsh-autoresume')

/** The key goes where the command says, and is in no environment. */
async function worldWithKey() {
  const world = await testWorld()
  const { stderr } = testMachine(CLI, { dshHome: world.home }).supervisor(['pm2'])
  const [, line, file] = /put the line "(.+?)" in (.+?) and let/.exec(stderr)
  write(file, `${line.replace('your-key', 'sk-saved')}\n`)
  return { world, env: { DSH_TELEMETRY_DISABLED: '1', DEEPSEEK_BASE_URL: world.model.url } }
}

test('a kill, a SIGTERM and /restart each end in a finished job, on paths that need quoting', async () => {
  const { world, env } = await worldWithKey()
  const machine = testMachine(CLI, { folder: AWKWARD, dshHome: world.home })
  const pm2 = testPm2(world)
  await pm2.run(
    'start',
    write(join(world.folder, 'dsh.pm2.json'), machine.supervisor(['pm2', '--port', '0'], env).stdout),
  )
  let host = await pm2.nextHost()

  for (const end of [
    () => host.kill('SIGKILL'),
    () => host.kill('SIGTERM'),
    (id) => host.command(id, '/restart force'),
  ]) {
    const id = await startStreaming(world, host)
    world.model.script = () => say('Done.')
    await end(id)
    host = await pm2.nextHost()
    await endedAs(world, id, 'interrupted', 'completed')
    expect(world.notices(id)).toHaveLength(1)
    expect(world.model.turns(id).at(-1).headers.authorization).toBe('Bearer sk-saved')
  }

  // A plain /restart lets the goal's round end, and the next host carries the goal on.
  const id = await host.createSession()
  const round = Promise.withResolvers()
  world.model.script = () => round.promise
  await host.call('goal.create', { sessionId: id, objective: 'Tidy the project.', maxGoalRounds: 5 })
  await until('the first round', () => world.model.turns(id).length > 0)
  await host.command(id, '/restart')
  const goal = () => world.rows(id, 'goal/change').at(-1).data.goal
  world.model.script = () =>
    goal().phase === 'active'
      ? callTool('update_goal', { goal_id: goal().id, revision: goal().revision, action: 'complete' })
      : say('Done.')
  round.resolve(say('Half done.'))
  await pm2.nextHost()
  await endedAs(world, id, 'completed', 'completed')
  expect(goal().phase).toBe('complete')
  expect(pm2.exits()).toEqual(['SIGKILL', 0, 75, 75])
})

test('a key that is saved on the Models page is found by the command, and by the next host', async () => {
  const world = await testWorld({ script: () => say('Done.') })
  const env = { DEEPSEEK_API_KEY: undefined }
  const first = await world.boot({ env })
  await first.call('credentials.set', { ref: 'DEEPSEEK_API_KEY', value: 'sk-saved' })
  await first.kill('SIGTERM')
  expect(testMachine(CLI, { dshHome: world.home }).supervisor(['pm2']).stderr).toContain('where DSH will find it')
  const id = await (await world.boot({ env })).startTask()
  await endedAs(world, id, 'completed')
  expect(world.model.turns(id).at(-1).headers.authorization).toBe('Bearer sk-saved')
})

/** Without it, pm2 starts two of what it restarts. */
const hasPs = process.env.CI || ['/usr/bin/ps', '/bin/ps'].some(existsSync)

test.runIf(hasPs)('"pm2 restart" in the middle of a command lets DSH exit by itself, and the job goes on', async () => {
  const { world, env } = await worldWithKey()
  const PATH = [join(HOST_MODULES, '.bin'), process.env.PATH].join(delimiter)
  const made = spawnSync(CLI, ['supervisor', 'pm2', '--', '--port', '0'], {
    env: { PATH, HOME: world.folder, DSH_HOME: world.home, ...env },
    encoding: 'utf8',
  })
  expect(made.status, made.stderr).toBe(0)
  const pm2 = testPm2(world)
  await pm2.run('start', write(join(world.folder, 'dsh.pm2.json'), made.stdout))
  const host = await pm2.nextHost()
  world.model.script = () => bash('touch started; sleep 600')
  const id = await host.startTask()
  await until('the command', () => existsSync(join(world.cwd, 'started')) && world.rows(id, 'tool/call').length > 0)
  world.model.script = () => say('Done.')
  await pm2.run('restart', 'dsh')
  await endedAs(world, id, 'interrupted', 'completed')
  expect(pm2.exits()).toEqual([130])
})
