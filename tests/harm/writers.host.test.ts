// A second DSH on the home never writes to a log that the first may be writing.
import { globSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { hang, say } from '../support/model.ts'
import { CONTAINER, hasNamespaces } from '../support/namespaces.ts'
import { sharingHosts } from '../support/shared-world.ts'
import { cutOff, cutOffSession, decided, endedAs, restsAt, startStreaming } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'
import { createWorld, until } from '../support/world.ts'

const config = { pollIntervalMs: 200 }

function withoutPlugin(world) {
  const patch = join(world.folder, 'no-plugin.yml')
  writeFileSync(patch, JSON.stringify([{ id: 'dsh-autoresume', disabled: true }]))
  return { args: ['--profile', 'web', '--patch', patch, '--port', '0', '--no-open'] }
}

/** A turn that writes nothing more until it is told to `finish`. */
async function quietTurn(world, host) {
  const answer = Promise.withResolvers()
  world.model.script = () => answer.promise
  const id = await host.startTask()
  await until('the title', () => JSON.stringify(world.rows(id, 'session/title')).includes('A title'))
  world.model.script = () => say('Done.')
  const log = readFileSync(world.logFile(id))
  async function finish() {
    expect([readFileSync(world.logFile(id)).equals(log), world.model.turns().length]).toEqual([true, 1])
    answer.resolve(say('Done.'))
    await endedAs(world, id, 'completed')
  }
  return { id, finish }
}

describe.skipIf(!hasNamespaces)('a host in a container', () => {
  test("leaves another container's turn alone", async () => {
    const world = await testWorld({ config })
    const { id, finish } = await quietTurn(world, await world.boot({ within: CONTAINER }))
    await restsAt(await world.boot({ within: CONTAINER }), id, 'loaded-elsewhere')
    await finish()
  })

  test('leaves the turn of a frozen host alone', async () => {
    const world = await testWorld({ config })
    const first = await world.boot()
    const { id, finish } = await quietTurn(world, first)
    process.kill(first.pid, 'SIGSTOP')
    await restsAt(await world.boot({ within: CONTAINER }), id, 'loaded-elsewhere')
    process.kill(first.pid, 'SIGCONT')
    await finish()
  })

  test('resumes its own work each time that it is restarted', async () => {
    const world = await testWorld({ config })
    const id = await startStreaming(world, await world.boot({ within: CONTAINER }))
    await world.hosts[0].kill()
    await world.boot({ within: CONTAINER })
    await until('more output', () => world.rows(id, 'assistant/chunk').some(({ data }) => data.turn === 2))
    await world.hosts[1].kill()
    world.model.script = () => say('Done.')
    await world.boot({ within: CONTAINER })
    await endedAs(world, id, 'interrupted', 'interrupted', 'completed')
  })

  test('resumes a turn whose clean exit release 1.5.0 recorded', async () => {
    const world = await testWorld({ config })
    const id = await cutOffSession(world, 'SIGTERM')
    const [file] = globSync(join(world.home, 'dsh-autoresume', 'sessions', '*.json'))
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), witnessed: undefined }))
    await world.boot({ within: CONTAINER })
    await endedAs(world, id, 'interrupted', 'completed')
  })

  test('asks its owner about a turn that ran without the plugin, and goes on at their Continue', async () => {
    const world = await testWorld()
    const told = join(world.folder, 'told.json')
    world.configure({ ...config, notify: { afterMs: 0, to: [{ command: ['tee', told] }] } })
    // A notifier tells only of what stops after it was first on.
    await (await world.boot()).kill('SIGTERM')
    const first = await world.boot(withoutPlugin(world))
    const { id } = await quietTurn(world, first)
    const log = readFileSync(world.logFile(id))
    const second = await world.boot({ within: CONTAINER })
    await restsAt(second, id, 'maybe-elsewhere')
    await expect
      .poll(() => JSON.parse(readFileSync(told, 'utf8')))
      .toMatchObject({ event: 'needs-you', sessions: [{ id, code: 'maybe-elsewhere' }] })
    expect(readFileSync(world.logFile(id)).equals(log)).toBe(true)

    await first.kill()
    await second.open(id)
    await restsAt(second, id, 'maybe-elsewhere')
    expect((await second.command(id, '/autoresume now')).kind).toBe('success')
    await endedAs(world, id, 'interrupted', 'completed')
  })
})

describe('a turn that runs in a host without the plugin is left alone', () => {
  const it = sharingHosts({ config })

  it('while it writes', async ({ world }) => {
    world.model.script = () => (response) => {
      hang('Working')(response)
      const timer = setInterval(
        () => response.write('data: {"choices":[{"index":0,"delta":{"content":"."}}]}\n\n'),
        100,
      )
      response.once('close', () => clearInterval(timer))
    }
    const bare = await world.boot(withoutPlugin(world))
    const id = await bare.startTask()
    await until('the turn', () => world.model.turns(id).length)
    const host = await world.boot()
    await decided(host, id, /another process has written to the session/)
    await restsAt(host, id, 'written-elsewhere')
    expect([bare.journal(), world.model.turns(id).length]).toEqual([[], 1])
  })

  it.skipIf(process.platform !== 'linux')('while it is quiet', async ({ world }) => {
    const { id, finish } = await quietTurn(world, await world.boot(withoutPlugin(world)))
    await restsAt(await world.boot(), id, 'maybe-elsewhere')
    await finish()
  })
})

describe.skipIf(process.platform !== 'linux')('beside a host without the plugin', () => {
  test('what started this host is no other host', async () => {
    const world = await testWorld({ config })
    const { id } = await quietTurn(world, await world.boot(withoutPlugin(world)))
    await world.hosts[0].kill()
    // Like a package manager, with a shell between it and DSH. All three end when the launcher does.
    const launch = `child_process.spawn('sh', ['-c', 'exec 3<&0; "$@" & read _ <&3; kill -9 $!', 'sh', ...process.argv.slice(1)], { stdio: ['pipe', 1, 2] })`
    await world.boot({ within: [process.execPath, '-e', launch, '--'] })
    await endedAs(world, id, 'interrupted', 'completed')
  })
})

describe.skipIf(process.platform !== 'linux')('a turn of ours that a host without the plugin has opened', () => {
  /** A host on another home does not count. */
  async function bootElsewhere(_, onClose) {
    const elsewhere = await createWorld()
    onClose(elsewhere.close)
    await elsewhere.boot()
  }
  const it = sharingHosts({ prepare: bootElsewhere })

  it.for([
    ['with a trace', false],
    ['with no trace, since the log ended with a load already', true],
  ])('%s is left alone until that host has ended', async ([, wasLoaded], { world }) => {
    const id = await cutOff(world, await world.hostWith({ enabled: false }))
    async function openIn(host) {
      await host.open(id)
      await until('the load', () => world.rows(id).at(-1).type === 'session/end-seed')
    }
    const second = await world.boot()
    if (wasLoaded) await openIn(second)
    await second.kill()
    const bare = await world.boot(withoutPlugin(world))
    await openIn(bare)
    await world.configure(config)
    const ours = [await world.boot(), await world.boot()]
    for (const host of ours) await decided(host, id, /another DSH may have the session loaded/)
    expect(world.model.turns()).toHaveLength(1)
    await bare.kill()
    // Two hosts with the plugin do not hold each other up, unless the log shows a load that neither knows of.
    if (!wasLoaded) await ours[1].kill()
    await endedAs(world, id, 'interrupted', 'completed')
  })
})
