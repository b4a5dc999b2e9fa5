import { getEventListeners } from 'node:events'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { logLines } from './log-lines.ts'
import { ordered, readReview } from './reviewer.ts'
import { ALLOW, delta, failure, says, scriptedLlm, snapshot, stallsAfter, USAGE } from './scripted-llm.ts'

logLines()
beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

const everyTenSeconds = (chunk, ...first) =>
  async function* () {
    yield* first
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, 10_000))
      yield chunk
    }
  }

/** Runs a review on the fake clock, and gives the time that it took on that clock. */
async function timed(llm) {
  const start = Date.now()
  let result
  void llm.review().then((review) => (result = { ...review, ms: Date.now() - start }))
  for (await nextTurn(); !result; await nextTurn()) await vi.advanceTimersByTimeAsync(100)
  return result
}

test.each([
  ['silence', stallsAfter(), 'first-content-timeout', 120_000],
  ['only usage', everyTenSeconds(USAGE), 'first-content-timeout', 120_000],
  ['only blanks', everyTenSeconds(delta(' \n')), 'first-content-timeout', 120_000],
  ['silence after content', stallsAfter(delta('{')), 'idle-timeout', 30_000],
  ['a repeated snapshot', everyTenSeconds(snapshot('{'), delta('{')), 'idle-timeout', 30_000],
  ['a stream left open after its finish', stallsAfter(...says(ALLOW)), 'idle-timeout', 30_000],
  ['endless reasoning', everyTenSeconds(delta('hm', 0, 'reasoning')), 'attempt-timeout', 180_000],
])('%s meets a default deadline', async (_, reply, fault, ms) => {
  const llm = await scriptedLlm([reply], { retries: 0 })
  const message = expect.stringContaining(`: ${fault}`)
  expect(await timed(llm)).toMatchObject({ kind: 'error', failure: { code: 'REVIEW_TIMEOUT', message }, ms })
  expect(llm.calls[0].signal.aborted).toBe(true)
})

test.each([
  ['each attempt has its own deadlines', [stallsAfter(), stallsAfter()], 120_000 + 500 + 120_000 + 1000],
  ["the provider's delay is honoured", [[failure('RATE_LIMIT', { providerRetryAfterMs: 7000 })]], 7000],
  ['so is one in its message', [[failure('RATE_LIMIT', { message: 'Rate limit. Try again in 4s.' })]], 4000],
])('%s', async (_, failing, ms) => {
  expect(await timed(await scriptedLlm([...failing, says(ALLOW)], {}))).toMatchObject({ decision: 'allow', ms })
})

test('a delay of over a minute fails the review now', async () => {
  const llm = await scriptedLlm([[failure('RATE_LIMIT', { providerRetryAfterMs: 61_000 })], says(ALLOW)], {})
  expect(await timed(llm)).toMatchObject({ failure: { code: 'REVIEW_PROVIDER_UNAVAILABLE' }, ms: 0 })
})

describe.each(['cancelled', 'unloaded'])('%s', (how) => {
  const start = async (reply) => {
    const llm = await scriptedLlm([reply], {})
    const controller = new AbortController()
    const stream = llm.ctx.llm.stream(ordered({ signal: controller.signal }))
    const interrupt = () => (how === 'cancelled' ? controller.abort() : llm.guard.dispose())
    return { llm, stream, interrupt, signal: controller.signal }
  }
  const aborted = { decision: 'failed', kind: 'aborted', failure: { message: expect.stringContaining(how) } }

  test.each([
    ['while an adapter ignores its signal', stallsAfter(delta(ALLOW))],
    ['between attempts', [failure('SERVER')]],
  ])('%s, a review ends with no time passing', async (_, reply) => {
    const { llm, stream, interrupt, signal } = await start(reply)
    const review = readReview(stream)
    await nextTurn()
    await interrupt()
    expect(await review).toMatchObject(aborted)
    expect(llm.calls.map((call) => call.signal.aborted)).toEqual([true])
    expect([vi.getTimerCount(), getEventListeners(signal, 'abort')]).toEqual([0, []])
  })

  test('before the first read, nothing is sent', async () => {
    const { llm, stream, interrupt } = await start(says(ALLOW))
    await interrupt()
    expect(await readReview(stream)).toMatchObject(aborted)
    expect(llm.calls).toEqual([])
  })

  test('while an allow is being released, its finish is withheld', async () => {
    const { stream, interrupt } = await start(says(ALLOW))
    await stream.next()
    await interrupt()
    expect(await readReview(stream)).toMatchObject(aborted)
  })
})

test('an abort by the adapter is not retried', async () => {
  const finish = { type: 'finish', reason: { kind: 'aborted', failure: { code: 'ABORTED', message: '' } } }
  expect(await timed(await scriptedLlm([[finish], says(ALLOW)], {}))).toMatchObject({ kind: 'aborted', ms: 0 })
})

test('reads add no listeners or timers, and a review leaves none', async () => {
  const { signal } = new AbortController()
  const held = () => getEventListeners(signal, 'abort').length + vi.getTimerCount()
  const counts = new Set()
  const llm = await scriptedLlm([
    async function* () {
      for (const chunk of says([...ALLOW])) {
        yield chunk
        counts.add(held())
      }
    },
  ])
  expect((await llm.review(ordered({ signal }))).decision).toBe('allow')
  expect([[...counts], held()]).toEqual([[3], 0])
})

test.each([
  ['throws', () => Promise.reject(new Error('read ECONNRESET'))],
  ['hangs', () => new Promise(() => {})],
])('a close that %s does not replace the first failure', async (_, close) => {
  const iterator = { next: async () => ({ value: failure('AUTH') }), return: vi.fn(close) }
  const llm = await scriptedLlm([() => ({ [Symbol.asyncIterator]: () => iterator })], {})
  expect((await timed(llm)).failure.message).toMatch(/: permanent-failure \(AUTH\)$/)
  expect(iterator.return).toHaveBeenCalledOnce()
})
