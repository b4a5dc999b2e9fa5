// Sessions that the host may not survive loading.
import { appendFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { makeStore } from '../../bench/make-store.ts'
import { toFrame } from '../../bench/session-writer.ts'
import { sharingHosts } from '../support/shared-world.ts'
import {
  cutOff,
  cutOffSession,
  decided,
  endedAs,
  heldBackBy,
  reconfigure,
  restsAt,
  runsAnotherTask,
} from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'

const SMALL_HEAP = { env: { NODE_OPTIONS: '--max-old-space-size=256' } }

/** A frame with no last block, whose blocks each repeat one byte 128 Ki times. */
function tornFrame(blocks) {
  const block = Buffer.from([0, 0, 0, 0x61])
  block.writeUIntLE(((128 * 1024) << 3) | 2, 0, 3)
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x58]), ...Array(blocks).fill(block)])
}

describe('on a small heap', () => {
  const it = sharingHosts()

  it('a log that is too large for the heap is left to the person, with the limit, and the host stays up', async ({
    world,
  }) => {
    // The other test needs this host.
    await (await world.hostWith()).kill()
    const options = { sessions: 1, cutOffShare: 1, cwd: world.cwd }
    const [{ id, path, events }] = await makeStore(join(world.home, 'sessions'), options)
    const [texts, dt] = [Array(1000).fill(' token'), Array(999).fill(0)]
    for (let seq0 = events; seq0 < 2_000_000; seq0 += texts.length) {
      const row = {
        type: 'text-chunks',
        seq0,
        time0: Date.now() - 50_000,
        data: { turn: 1, step: 1, index: 0, dt, texts },
      }
      appendFileSync(path, await toFrame(`${JSON.stringify(row)}\n`))
    }
    const before = readFileSync(path)
    const host = await world.boot(SMALL_HEAP)
    await decided(host, id, /reason=the session is too large to load safely \(\d+ MiB, and the limit is \d+ MiB\)$/)
    await runsAnotherTask(world, host)
    expect(readFileSync(path).equals(before)).toBe(true)
  })

  it('a small torn frame counts for all that it would expand to', async ({ world }) => {
    const id = await cutOff(world, await world.hostWith())
    appendFileSync(world.logFile(id), tornFrame(8000))
    const host = await world.boot(SMALL_HEAP)
    await decided(host, id, /too large to load safely \(10\d\d MiB, and the limit is \d+ MiB\)$/)
    await restsAt(host, id, 'too-large')
  })
})

test('a wake that kills the host is tried once more when the host has stayed up, and then left to the person', async () => {
  const world = await testWorld()
  const id = await cutOffSession(world)
  const deadly = (config) => world.patch([{ id: 'dsh-autoresume', config }, world.testPlugin('dies-on-load.js')])
  deadly({})
  expect(await world.spawn().exited).toBe('SIGKILL')
  const waiting = await world.boot()
  await heldBackBy(waiting, id, 'silent-kill')
  await waiting.kill()

  deadly({ restartLoopDecayMs: 500 })
  expect(await world.spawn().exited).toBe('SIGKILL')
  const resting = await world.boot()
  await decided(resting, id, /killed before any output \(DSH stopped while it was loading this session\)$/)
  await restsAt(resting, id, 'silent-kill')

  await reconfigure(world, resting, {})
  await resting.open(id)
  await endedAs(world, id, 'interrupted', 'completed')
})
