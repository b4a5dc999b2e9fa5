import { expect, test } from 'vitest'
import { configSchema } from '../../src/review-guard/config.ts'
import { logLines } from './log-lines.ts'
import { ordered } from './reviewer.ts'
import { ALLOW, block, delta, reviewOf, says, scriptedLlm, STOP, USAGE } from './scripted-llm.ts'

logLines()
const thinks = (pieces) => [...block(pieces, 0, 'reasoning'), ...block(ALLOW, 1), STOP]
const withReplay = (bytes) => [...block(ALLOW), { ...STOP, replayState: { response: 'x'.repeat(bytes) } }]

test('the defaults', () => {
  expect(configSchema.parse({})).toEqual({
    enabled: true,
    providerIds: [],
    retries: 2,
    retryDelayMs: 500,
    timeoutMs: 180000,
    firstContentTimeoutMs: 120000,
    idleTimeoutMs: 30000,
    maxBytes: 262144,
    maxContentBytes: 262144,
    maxReplayBytes: 262144,
    maxChunks: 65536,
    maxBufferedChunks: 8192,
    maxMemoryBytes: 4194304,
  })
})

test.each([
  ['maxChunks', 8, thinks(['a', 'b']), thinks(['a', 'b', 'c'])],
  ['maxBufferedChunks', 8, [USAGE, ...thinks([...'many fragments'])], [USAGE, USAGE, ...thinks('a')]],
  ['maxContentBytes', 1024, thinks('x'.repeat(1024 - ALLOW.length)), thinks('想'.repeat(331))],
  ['maxBytes', 1024, withReplay(5000), [{ ...USAGE, note: 'x'.repeat(1024) }, ...says(ALLOW)]],
  ['maxReplayBytes', 1024, withReplay(1000), withReplay(1024)],
  ['maxMemoryBytes', 4096, thinks('x'.repeat(200)), thinks([...'x'.repeat(200)])],
])('%s is a budget of its own', async (key, limit, within, beyond) => {
  expect((await reviewOf([within], { [key]: limit })).decision).toBe('allow')
  expect(await reviewOf([beyond], { [key]: limit })).toMatchObject({
    failure: { code: 'REVIEW_TOO_LARGE', message: expect.stringContaining(`(${key})`) },
    attempts: 2,
  })
})

test.each([
  ['first', [withReplay(300_000), [], says(ALLOW)]],
  ['second', [[], withReplay(300_000), says(ALLOW)]],
])('an overrun in the %s attempt leaves two in all', async (_, replies) => {
  expect(await reviewOf(replies)).toMatchObject({ decision: 'failed', attempts: 2 })
})

test('long reasoning in small fragments fits the defaults', async () => {
  const review = await reviewOf([thinks(Array(30_000).fill('hm, '))])
  expect(review).toMatchObject({ decision: 'allow', attempts: 1 })
  expect(review.chunks).toHaveLength(7)
})

test.each([
  ['empty deltas', () => delta(''), 65_537],
  ['text', () => delta('x'.repeat(1024)), 256],
  ['blocks', (count) => delta('x', count), 8193],
  ['usage', () => USAGE, 8193],
  ['finishes', () => STOP, 8193],
  ['non-chunks', () => null, 8193],
])('an endless stream of %s is refused and closed', async (_, chunkAt, most) => {
  const counts = []
  async function* endless() {
    let count = 0
    try {
      for (;;) yield chunkAt(count++)
    } finally {
      counts.push(count)
    }
  }
  expect((await reviewOf([endless])).failure.code).toBe('REVIEW_TOO_LARGE')
  await expect.poll(() => counts).toHaveLength(2)
  expect(Math.max(...counts)).toBeLessThanOrEqual(most)
})

test('a stream that never waits can still be cancelled', async () => {
  const controller = new AbortController()
  async function* busy() {
    setImmediate(() => controller.abort())
    for (;;) yield delta('')
  }
  const llm = await scriptedLlm([busy], { maxChunks: 131_072, maxMemoryBytes: 16 << 20, retries: 0 })
  expect((await llm.review(ordered({ signal: controller.signal }))).kind).toBe('aborted')
})
