import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { offersContinue, stripAnswer } from '../../src/client/outlook.ts'
import { Watch } from '../../src/client/watch.ts'
import { autoresumeCommand } from '../../src/surfaces/command.ts'

const CUT_OFF = { offer: true, ask: 'repeatedly', revision: '1' }
const counting = (inMs) => ({ code: 'transient', action: 'continue', now: Date.now(), dueAt: Date.now() + inMs })
const pass = (ms) => vi.advanceTimersByTimeAsync(ms)

function watching(status, view = CUT_OFF) {
  const server = { status: vi.fn(status), command: vi.fn(async () => undefined) }
  const watch = new Watch(server, 'id')
  return { server, watch, release: watch.follow(view) }
}

function setHidden(hidden) {
  document.hidden = hidden
  document.dispatchEvent(new Event('visibilitychange'))
}

beforeEach(() => {
  vi.useFakeTimers({ now: 0 })
  vi.stubGlobal('document', new EventTarget())
})
afterEach(() => {
  vi.useRealTimers()
  vi.unstubAllGlobals()
})

describe('the poll', () => {
  it('is shared by both controls, and ends with the last', async () => {
    const { server, watch, release } = watching(async () => counting(9000))
    const releaseOther = watch.follow(CUT_OFF)
    await pass(1000)
    release()
    await pass(2000)
    releaseOther()
    await pass(60_000)
    expect(server.status).toHaveBeenCalledTimes(2)
  })

  it('rests while the tab is hidden, and looks at once when it is shown', async () => {
    const { server } = watching(async () => counting(9000))
    await pass(1000)
    setHidden(true)
    await pass(60_000)
    expect(server.status).toHaveBeenCalledTimes(1)
    setHidden(false)
    expect(server.status).toHaveBeenCalledTimes(2)
  })

  it.each([
    ['never', 'transient', 0],
    ['once', 'transient', 1],
    ['repeatedly', 'no-turn', 1],
    ['repeatedly', 'cancelled', 1],
    ['repeatedly', 'permanent', 6],
    ['repeatedly', 'running', 30],
  ])('told to ask %s, and answered %s, asks %i times in a minute', async (ask, code, times) => {
    const { server } = watching(async () => ({ code, action: 'none' }), { ...CUT_OFF, ask })
    await pass(60_000)
    expect(server.status).toHaveBeenCalledTimes(times)
  })

  it('slows down while the host is away, and takes up again', async () => {
    const { server, watch } = watching(() => Promise.reject(new Error('Failed to fetch')))
    await pass(60_000)
    expect([server.status.mock.calls.length, watch.snapshot().answer]).toEqual([8, null])
    server.status.mockResolvedValue(counting(9000))
    await pass(10_000)
    expect(watch.snapshot().answer.code).toBe('transient')
  })

  it('keeps the last answer while the host is away, and says so until it is back', async () => {
    const { server, watch } = watching(async () => counting(90_000))
    await pass(1000)
    server.status.mockRejectedValue(new Error('Failed to fetch'))
    await pass(2000)
    await watch.run('now')
    expect(watch.snapshot()).toMatchObject({
      answer: { code: 'transient' },
      unreachable: true,
      refusal: { kind: 'unchecked' },
    })
    server.status.mockResolvedValue(counting(9000))
    await pass(10_000)
    expect(watch.snapshot()).toMatchObject({ unreachable: false, refusal: undefined })
  })

  it('drops a late answer about an earlier view', async () => {
    const late = Promise.withResolvers()
    const { watch } = watching(() => late.promise)
    await pass(1000)
    watch.follow({ ask: 'never', revision: '2' })
    late.resolve(counting(9000))
    await pass(1000)
    expect(watch.snapshot()).toEqual({ revision: '2' })
  })

  it('holds the deadline through latency and another clock, and follows one that moves', async () => {
    const [ahead, latencies, deadlines] = [3_600_000, [0, 400, 100], [30_000, 30_000, 90_000]]
    const { watch } = watching(async () => ({
      ...counting(0),
      now: ahead + Date.now() - latencies.shift(),
      dueAt: ahead + deadlines.shift(),
    }))
    const seen = []
    while (deadlines.length > 0) seen.push((await pass(2000), watch.snapshot().answer.dueAt))
    expect(seen).toEqual([30_000, 30_000, 90_000])
  })
})

it.each([
  [{ standing: 'left-alone', code: 'cancelled' }, undefined],
  [{ standing: 'needs-you', code: 'question', state: 'running' }, { kind: 'too-late' }],
  [
    { standing: 'needs-you', code: 'own-state' },
    { kind: 'barred', code: 'own-state' },
  ],
])('says what became of a dismissal that gave %j', async (status, refusal) => {
  expect(await new Watch({ dismiss: async () => status }, 'id').takeOffList()).toEqual(refusal)
})

it('runs one command at a time', async () => {
  const { server, watch } = watching(async () => counting(9000))
  await Promise.all([watch.run('now'), watch.run('now')])
  expect(server.command.mock.calls).toEqual([['id', 'now']])
})

it.each(['en', 'zh'])(
  'keeps word of a late Cancel through the change of view, until the turn has ended: %s',
  async (language) => {
    const { server, watch } = watching(async () => counting(0))
    const recovery = { index: new Map(), status: async () => ({ code: 'goal-armed', state: 'settled' }) }
    const command = autoresumeCommand(
      { host: { live: () => undefined }, notes: { language: () => language } },
      recovery,
      {},
    )
    server.command.mockImplementation(async (id, word) => (await command.run(id, word)).text)
    await watch.run('cancel')
    watch.follow({ ...CUT_OFF, revision: '2' })
    expect(watch.snapshot().refusal).toEqual({ kind: 'too-late' })
    watch.turnEnded()
    expect(watch.snapshot().refusal).toBeUndefined()
  },
)

it.each([
  ['an abort that an exit record shows to be a shutdown', { offer: false }, { code: 'restart-loop' }, true, true],
  ['an abort with no exit record', { offer: false }, { code: 'aborted' }, false, false],
  ['a failure that an exit record shows to be a waiting question', {}, { code: 'question' }, false, true],
  ['a Stop with a message queued', { ask: 'once' }, { code: 'queued' }, true, false],
  ['a live question, which the host draws', {}, { code: 'question', state: 'running' }, false, false],
  ['no answer yet', {}, undefined, false, false],
  ['no answer', {}, null, true, false],
])('draws the right controls for %s', (_, changes, answer, button, strip) => {
  const view = { ...CUT_OFF, ...changes }
  expect([offersContinue(view, answer), !!stripAnswer(view, answer)]).toEqual([button, strip])
})
