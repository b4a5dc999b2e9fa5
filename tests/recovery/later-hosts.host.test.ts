import { describe, expect, test } from 'vitest'
import { startService } from '../notify/services.ts'
import { callTool, say } from '../support/model.ts'
import { noteOf } from '../support/notes.ts'
import { sharingHosts } from '../support/shared-world.ts'
import { cutOff, decided, endedAs, restsAt, scanned, startStreaming } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'
import { until } from '../support/world.ts'

const presenting = (world, options) => [
  { id: 'dsh-autoresume', disabled: true },
  world.testPlugin('later-seams.js', options),
]

const it = sharingHosts()

describe.concurrent("with later hosts' seams in place of 0.1.0's", () => {
  it('tries a failed wake again, and sends one continue', async ({ world }) => {
    const id = await cutOff(world, await world.hostAlone(presenting(world, {})))
    await world.patch(
      presenting(world, { wakeErrors: [{ code: 'gateway/internal', message: 'the preset is not loaded yet' }] }),
    )
    const host = await world.boot()
    await endedAs(world, id, 'interrupted', 'completed')

    expect(world.notices(id)).toHaveLength(1)
    expect(host.journal()[0]).toContain(
      'read=open/read, wake=sessionController.resolveAgent, scan=files, ready=appReady',
    )
    expect(host.journal()).toContain(
      `[dsh-autoresume] ${id} will be tried again: gateway/internal: the preset is not loaded yet`,
    )
    expect(host.stderr.match(/later-seams: \w+/g)).toEqual(
      Array(2).fill(['later-seams: open', 'later-seams: close']).flat(),
    )
  })

  it('takes a held lock as a reason to skip, not as a failure', async ({ world }) => {
    const id = await cutOff(world, await world.hostAlone(presenting(world, {})))
    const held = [
      { code: 'session/writer-held', message: 'held' },
      { code: 'gateway/internal', message: 'resume failed: SessionAlreadyOwnedError' },
    ]
    await world.patch(presenting(world, { wakeErrors: held }))
    const host = await world.boot()
    await decided(host, id, /another DSH process has the session loaded/)
    await endedAs(world, id, 'interrupted', 'completed')
    expect(host.journal().join()).not.toContain('tried again')
    expect(world.notices(id)).toHaveLength(1)
  })

  it('reads a store that is not JSONL through the host alone, and still knows a fork', async ({ world }) => {
    const first = await world.hostAlone(presenting(world, { config: { dryRun: true } }))
    const id = await startStreaming(world, first)
    await first.kill()
    const second = await world.boot()
    await second.open(id)
    const { sessionId: fork } = await second.call('session.fork', { sessionId: id })
    await endedAs(world, fork, 'interrupted')
    await second.kill()

    world.model.script = () => say('Done.')
    await world.patch(presenting(world, { keepFiles: false }))
    const host = await world.boot()
    await endedAs(world, id, 'interrupted', 'completed')
    await restsAt(host, fork, 'no-turn')
    expect(world.model.turns(fork)).toEqual([])
  })

  it('tells of a tool that waits for consent, and goes on after a kill only where that was given', async ({
    world,
    onTestFinished,
  }) => {
    const hook = await startService('ntfy')
    onTestFinished(() => hook.close())
    const notify = { afterMs: 0, includeText: true, to: [{ url: hook.url, format: 'ntfy' }] }
    world.model.script = () => callTool('use_app', { intent: { kind: 'approval', approve: 'Allow', reject: 'Deny' } })
    const first = await world.hostAlone(presenting(world, { askingTool: true, config: { notify } }))
    async function asking() {
      const id = await first.startTask('Read my mail.')
      await decided(first, id, /notified #1 ntfy: needs-you/)
      return id
    }
    const [waiting, allowed] = [await asking(), await asking()]
    expect(String(hook.calls[0].body)).toContain('May I open Mail?')
    await first.command(allowed, '/allow')
    await until('the consent to be noted', () => !noteOf(world, allowed).asking)
    await first.kill()

    world.model.script = () => say('Done.')
    const host = await world.boot()
    await endedAs(world, allowed, 'interrupted', 'completed')
    await restsAt(host, waiting, 'question')
    expect(world.notices(waiting)).toEqual([])
  })
})

test('a later host whose sessions offer no way to their events is named at boot', async () => {
  const world = await testWorld()
  world.patch(presenting(world, { hideEvents: true }))
  const host = await world.boot()
  await scanned(host)
  expect(host.journal()[0]).toContain('missing live: sessions have neither snapshotEvents nor events')
})
