// The host's real `llm` service under a fake clock. The test plays the agent loop.
import * as llmModule from '@deepseek-ai/dsh-llm'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { HOUR, MINUTE, SECOND, settingsSchema } from '../../src/core/settings.ts'
import { importLlm, watchRequests } from '../../src/host/streams.ts'
import { StallWatch, watchesRequests } from '../../src/recovery/observe/stall-watch.ts'
import { Sessions } from '../../src/recovery/sessions.ts'
import { createJournal } from '../../src/runtime/journal.ts'
import { createRuntime, drain } from '../../src/runtime/tasks.ts'
import { ALLOW, delta, failure, fenced, says, scriptedLlm, stallsAfter, STOP } from '../review/scripted-llm.ts'
import { Time } from '../simulation/time.ts'

const TIMEOUT_MS = MINUTE
/** The watch looks every five seconds. */
const MARGIN_MS = 10 * SECOND
const HEADERS = {
  top: { subagent: false },
  other: { subagent: false },
  child: { subagent: true, parent: 'top' },
  grandchild: { subagent: true, parent: 'child' },
  orphan: { subagent: true, parent: 'unloaded' },
  fork: { subagent: false, parent: 'top' },
}

async function watched(replies, config = {}, module = llmModule) {
  const llm = await scriptedLlm(replies)
  const time = new Time()
  const journal = []
  const off = new Set()
  const sessions = new Map(Object.entries(HEADERS).map(([id, header]) => [id, { id, header }]))
  const view = { ifKnown: vi.fn() }

  async function mount(config) {
    const lifetime = new AbortController()
    const lines = createJournal((line) => journal.push(line))
    const runtime = createRuntime(time.forPlugin, lines, lifetime.signal)
    const settings = settingsSchema.parse({ stallTimeoutMs: TIMEOUT_MS, ...config })
    view.ifKnown.mockImplementation(({ id }) => ({
      history: { header: { id }, off: off.has(id) },
      settings,
      note: {},
      access: {},
      now: time.elapsed,
      host: { readyAt: 0 },
    }))
    const host = { live: (id) => sessions.get(id), isArchived: () => false }
    const watch = new StallWatch({ ...runtime, settings, host, sessions: new Sessions(time.now) }, view)
    const plugin = await llm.ctx.plugin((ctx) => watchRequests(ctx, module, watch))
    return () => {
      lifetime.abort()
      return Promise.all([drain(runtime), plugin.dispose()])
    }
  }

  function stream(sessionId = 'top', more = {}, mark = llmModule.markAgentLoopRequest) {
    const request = { provider: 'scripted', model: 'm', messages: [], signal: new AbortController().signal, sessionId }
    return llm.ctx.llm.stream(mark(Object.freeze({ ...request, ...more })))
  }

  function read(...args) {
    const reading = { chunks: [], done: false, code: () => reading.chunks.at(-1)?.reason?.failure?.code }
    reading.ended = (async () => {
      for await (const chunk of stream(...args)) reading.chunks.push(chunk)
      reading.done = true
    })()
    return reading
  }

  /** Asserts that a new request is ended after `ms` and no sooner. Gives its code. */
  async function stallsIn(ms, sessionId?) {
    const reading = read(sessionId)
    await time.run(ms)
    expect(reading.done).toBe(false)
    await time.run(MARGIN_MS)
    expect(reading.done).toBe(true)
    return reading.code()
  }

  const beginStep = (id = 'top') => llm.ctx.waterfall('agent/pre-step', { agent: { id } }, () => 'entered')
  const unload = await mount(config)
  // Open requests are shared by the whole process, and a step forgets its session's.
  onTestFinished(async () => {
    await mount({})
    sessions.forEach(({ id }) => beginStep(id))
  })
  return { llm, time, journal, off, view, mount, unload, stream, read, stallsIn, beginStep }
}

/** Says nothing until `released`, and fails when aborted. */
const heldUntil = (released) =>
  async function* ({ signal }) {
    const aborted = new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)))
    await Promise.race([released, aborted])
    yield* says('Done.')
  }
const silent = heldUntil(new Promise(() => {}))

describe('a stall', () => {
  it('gets one timeout, then two, then two and ends the turn; each is aborted and has one journal line', async () => {
    const { llm, journal, stallsIn } = await watched([silent])
    expect(await stallsIn(TIMEOUT_MS)).toBe('TIMEOUT')
    expect(await stallsIn(2 * TIMEOUT_MS)).toBe('TIMEOUT')
    expect(await stallsIn(2 * TIMEOUT_MS)).toBe('STALLED')
    expect(llm.calls.map(({ signal }) => signal.aborted)).toEqual([true, true, true])
    expect(journal).toEqual([
      expect.stringMatching(/top stalled: the model gave no output for 1 min, so its request is ended/),
      expect.stringMatching(/top stalled: the model gave no output for 2 min, so its request is ended/),
      expect.stringMatching(/top stalled: the model gave no output for 2 min, so its turn is ended/),
    ])
  })

  it("ends a compaction's request too, which stays unmarked", async () => {
    const { llm, read, time } = await watched([silent])
    const reading = read('top', { purpose: 'compaction' }, (request) => request)
    await time.run(TIMEOUT_MS + MARGIN_MS)
    expect([reading.code(), llmModule.isAgentLoopRequest(llm.calls[0])]).toEqual(['TIMEOUT', false])
  })

  it('is left once bootGraceMs has passed', async () => {
    const { read, time } = await watched([silent], { bootGraceMs: SECOND })
    const reading = read()
    await time.run(HOUR)
    expect(reading.done).toBe(false)
  })

  it('is counted by session and step, and through other failures', async () => {
    const { read, stallsIn, beginStep } = await watched([silent, silent, [failure('SERVER')], silent])
    await stallsIn(TIMEOUT_MS)
    await stallsIn(TIMEOUT_MS, 'other')
    await read().ended
    await stallsIn(2 * TIMEOUT_MS)
    expect(beginStep()).toBe('entered')
    expect(await stallsIn(TIMEOUT_MS)).toBe('TIMEOUT')
  })

  it('is ended though the adapter ignores its signal', async () => {
    const { stallsIn } = await watched([stallsAfter(delta('Half'))])
    expect(await stallsIn(TIMEOUT_MS)).toBe('TIMEOUT')
  })

  it('after the last chunk keeps the answer', async () => {
    const { read, time } = await watched([stallsAfter(...says('Done.'))])
    const reading = read()
    await time.run(TIMEOUT_MS + MARGIN_MS)
    expect([reading.done, reading.chunks]).toEqual([true, says('Done.')])
  })

  it('lets no late failure of the stream escape', async () => {
    const { llm, time, stallsIn } = await watched([silent])
    const late = Promise.withResolvers()
    const broken = { next: () => late.promise, return: () => Promise.reject(new Error('cannot close')) }
    llm.ctx.on('llm/stream', () => ({ [Symbol.asyncIterator]: () => broken }))
    const unhandled = vi.fn()
    process.on('unhandledRejection', unhandled)
    onTestFinished(() => void process.off('unhandledRejection', unhandled))
    await stallsIn(TIMEOUT_MS)
    late.reject(new Error('too late'))
    await time.run(0)
    expect(unhandled).not.toHaveBeenCalled()
  })
})

describe('no stall', () => {
  it('is a stream that trickles for far longer than the timeout, and no log is folded for it', async () => {
    const { read, time, view } = await watched([
      async function* () {
        for (const chunk of says([...'Slowly'])) yield await time.sleep(TIMEOUT_MS - SECOND).then(() => chunk)
      },
    ])
    const reading = read()
    await time.run(HOUR)
    expect(reading.chunks).toEqual(says([...'Slowly']))
    expect([view.ifKnown.mock.calls, time.pluginTimers]).toEqual([[], 0])
  })

  it('is time in which the turn asks for nothing', async () => {
    const { stream, time } = await watched([says('Done.')])
    const chunks = []
    for await (const chunk of stream()) {
      chunks.push(chunk)
      await time.run(3 * TIMEOUT_MS)
    }
    expect(chunks).toEqual(says('Done.'))
  })

  it.each([
    ['a sleep, or a clock set forwards', (time) => time.jump(HOUR)],
    ['a clock set back', (time) => time.jump(-HOUR)],
    ['a process that stood still', (time) => (time.elapsed += HOUR)],
  ])('is %s', async (_, disturb) => {
    const { read, time } = await watched([silent])
    const reading = read()
    await time.run(TIMEOUT_MS / 4)
    disturb(time)
    await time.run(TIMEOUT_MS / 4)
    expect(reading.done).toBe(false)
    await time.run(TIMEOUT_MS)
    expect(reading.code()).toBe('TIMEOUT')
  })

  it('is a Stop, whose reason reaches the adapter', async () => {
    const { llm, read, time, journal } = await watched([silent])
    const turn = new AbortController()
    const reading = read('top', { signal: turn.signal })
    await time.run(SECOND)
    turn.abort({ kind: 'user' })
    await time.run(HOUR)
    expect([reading.chunks[0].reason.kind, llm.calls[0].signal.reason, journal]).toEqual([
      'aborted',
      { kind: 'user' },
      [],
    ])
  })
})

describe('what is left alone', () => {
  it.each([
    { stallTimeoutMs: 0, loopBrake: false },
    { stallTimeoutMs: Infinity, loopBrake: false },
    { dryRun: true },
    { liveWatch: false },
  ])('everything, under %o', (config) =>
    expect([{}, config].map((each) => watchesRequests(settingsSchema.parse(each)))).toEqual([true, false]),
  )

  it("a title's request, one with no session, and a tool's own", async () => {
    const { llm, read, time } = await watched([silent])
    const { signal } = new AbortController()
    read('top', { signal, purpose: 'session-title' })
    read('top', { signal, sessionId: undefined })
    read('top', { signal }, (request) => request)
    await time.run(HOUR)
    expect(llm.calls.map((request) => request.signal === signal)).toEqual([true, true, true])
  })

  async function endedSessions({ read, time }, meanwhile = () => {}) {
    const readings = Object.keys(HEADERS).map((id) => [id, read(id)])
    await time.run(TIMEOUT_MS / 2)
    meanwhile()
    await time.run(HOUR)
    return readings.filter(([, { done }]) => done).map(([id]) => id)
  }

  it('a session turned off during the stall, its subagents, and a subagent whose creator is unknown', async () => {
    const world = await watched([silent])
    expect(await endedSessions(world, () => world.off.add('top'))).toEqual(['other', 'fork'])
    world.off.clear()
    await world.time.run(TIMEOUT_MS + MARGIN_MS)
    expect(world.journal.map((line) => line.split(' ')[1]).slice(2)).toEqual(['top', 'child', 'grandchild'])
  })

  it('all but the target and its subagents', async () => {
    const world = await watched([silent], { targetSessionId: 'top' })
    expect(await endedSessions(world)).toEqual(['top', 'child', 'grandchild'])
  })

  it('a session whose log cannot be read', async () => {
    const { read, time, view, journal } = await watched([silent])
    view.ifKnown.mockImplementation(() => {
      throw new Error('no events')
    })
    const reading = read()
    await time.run(TIMEOUT_MS + MARGIN_MS)
    expect([reading.done, journal]).toEqual([false, [expect.stringContaining('no events')]])
  })

  it("everything, with one line that says so, where the host's marks are out of reach", async () => {
    const otherCopy = { ...llmModule, LlmRuntime: class {}, isAgentLoopRequest: () => false }
    const world = await watched([silent], {}, otherCopy)
    expect([await endedSessions(world), world.journal]).toEqual([[], [expect.stringContaining('its own copy')]])
    await expect(importLlm({ get: () => ({ import: async () => ({}) }) })).rejects.toThrow('does not say')
  })
})

describe('beside other plugins', () => {
  it('each listener sees a request once, frozen and marked, whenever it was added', async () => {
    const { llm, read, beginStep } = await watched([says('Done.')])
    const seen = []
    for (const prepend of [false, true])
      llm.ctx.on('llm/stream', (each, next) => (seen.push(each), next()), { prepend })
    beginStep()
    const messages = []
    await read('top', { messages }).ended
    expect([...seen, ...llm.calls].map((request) => request === llm.calls[0])).toEqual([true, true, true])
    const [sent] = llm.calls
    expect([Object.isFrozen(sent), llmModule.isAgentLoopRequest(sent), sent.messages === messages]).not.toContain(false)
  })

  it('so does one that takes the front between two requests, in the tick of the second', async () => {
    const { llm, read } = await watched([says('Done.')])
    const seen = []
    for (const round of [1, 2]) {
      await read().ended
      const stop = llm.ctx.on('llm/stream', (each, next) => (seen.push(each), next()), { prepend: true })
      await read().ended
      stop()
      expect([seen.length, seen.at(-1) === llm.calls.at(-1)]).toEqual([round, true])
    }
  })

  it('a listener that also sends a copy does not start a loop', async () => {
    const { llm, stallsIn } = await watched([silent])
    const copies = new WeakSet()
    llm.ctx.on('llm/stream', (request, next) => {
      if (copies.has(request)) return next()
      const copy = llmModule.markAgentLoopRequest({ ...request, signal: AbortSignal.any([request.signal]) })
      copies.add(copy)
      return llm.ctx.llm.stream(copy)
    })
    expect([await stallsIn(TIMEOUT_MS), llm.calls.length]).toEqual(['TIMEOUT', 1])
  })

  it.each([
    ['at once', (error) => AbortSignal.abort(error).throwIfAborted()],
    ['when read', (error) => ({ [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(error) }) })],
  ])('what a listener throws %s reaches the turn, and the next request is watched', async (_, breaks) => {
    const { llm, read, stallsIn } = await watched([silent])
    const stop = llm.ctx.on('llm/stream', () => breaks(new Error('no checkpoint')))
    await expect(read().ended).rejects.toThrow('no checkpoint')
    stop()
    expect(await stallsIn(TIMEOUT_MS)).toBe('TIMEOUT')
  })

  it('a turn that stops reading closes the stream', async () => {
    const closed = vi.fn()
    const source = { next: async () => ({ value: STOP }), return: closed }
    const { stream, time } = await watched([() => ({ [Symbol.asyncIterator]: () => source })])
    const iterator = stream()[Symbol.asyncIterator]()
    await iterator.next()
    await iterator.return()
    await time.run(MARGIN_MS)
    expect([closed.mock.calls.length, time.pluginTimers]).toEqual([1, 0])
  })

  it('the review guard still mends a review', async () => {
    const { llm, beginStep } = await watched([says(fenced(ALLOW))])
    const without = await (await scriptedLlm([says(ALLOW)], false)).review()
    beginStep()
    expect(await llm.review()).toEqual(without)
  })
})

describe('an unload', () => {
  it('neither aborts nor waits for a stream', async () => {
    const release = Promise.withResolvers()
    const { read, time, unload } = await watched([heldUntil(release.promise)])
    const reading = read()
    await time.run(TIMEOUT_MS / 2)
    await unload()
    await time.run(HOUR)
    release.resolve()
    await reading.ended
    expect([reading.chunks, time.pluginTimers]).toEqual([says('Done.'), 0])
  })

  it('hands open requests to the next run, whose config decides', async () => {
    const { read, time, unload, mount } = await watched([silent], { stallTimeoutMs: HOUR })
    const readings = [read('top'), read('other')]
    await unload()
    await mount({ targetSessionId: 'top' })
    await time.run(TIMEOUT_MS + MARGIN_MS)
    expect(readings.map((reading) => reading.code())).toEqual(['TIMEOUT', undefined])
  })
})
