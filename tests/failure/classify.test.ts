import { existsSync, readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { classifyFailure, explainFailure } from '../../src/core/failure/classify.ts'
import { describeFailure } from '../../src/core/failure/describe.ts'
import { MAX_DEPTH, MAX_TEXT_LENGTH } from '../../src/core/failure/evidence.ts'
import { FAILURE_CLASSES } from '../../src/core/failure/types.ts'
import * as wordings from '../../src/core/failure/wordings.ts'

const SHARED = new URL('../../../shared/failures/', import.meta.url)

const readRows = (url) =>
  readFileSync(url, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
const labelOf = (row) => ({
  class: row.class,
  retryAfterMs: row.retryAfterMs,
  resetAt: row.resetAt && Date.parse(row.resetAt),
})
const nest = (inner, levels) => (levels === 0 ? inner : { error: nest(inner, levels - 1) })

describe('labelled failures', () => {
  it.each(readRows(new URL('../../fixtures/failures.jsonl', import.meta.url)))('$id', (row) => {
    expect(classifyFailure(row.failure, { now: Date.parse('2026-03-10T12:00:00Z') })).toEqual(labelOf(row))
  })

  it.for(['failures.jsonl', 'more-failures.jsonl', 'fresh-failures.jsonl'])(
    'agrees with every label in ../shared/failures/%s',
    (name, { skip }) => {
      skip(!existsSync(SHARED), 'skipped: ../shared/failures is not there')
      for (const row of readRows(new URL(name, SHARED))) {
        // A time of day names the labelled instant only on the day before it.
        const timeOfDay = row.resetAt && /\d ?[ap]m\b/i.test(row.failure.message)
        const now = timeOfDay ? Date.parse(row.resetAt) - 3_600_000 : Date.parse('2025-01-01T00:00:00Z')
        const label = { ...labelOf(row), ...(row.arguable && { class: expect.any(String) }) }
        expect(classifyFailure(row.failure, { now }), row.id).toEqual(label)
      }
    },
  )
})

describe('a wording that stands alone', () => {
  const ALONE = {
    transient: [
      'service_unavailable',
      'Service Unavailable',
      'provider returned error',
      '400 status code (no body)',
      '模型服务暂时不可用',
      '请稍后重试',
      '当前繁忙',
    ],
    'rate-limit': [
      'Too Many Requests',
      'rpm exhausted',
      'tpm exhausted',
      'tpm/rpm limit',
      '429001',
      'rate_limit_error',
      'quota_exceeded_error',
      'insufficient_quota',
    ],
    balance: ['insufficient_balance', 'payment_required', 'QUOTA'],
  }

  it.each(Object.entries(ALONE).flatMap(([label, all]) => all.map((words) => [words, label])))(
    '%s is %s',
    (words, label) => {
      for (const key of ['code', 'type', 'message']) {
        const inner = { [key]: words }
        for (const failure of [inner, { failure: nest(inner, 3) }, { message: JSON.stringify(nest(inner, 2)) }]) {
          expect(classifyFailure(failure), JSON.stringify(failure)).toStrictEqual({ class: label })
        }
      }
    },
  )

  it('yields to a nested status or a window', () => {
    expect(classifyFailure({ message: 'provider returned error', error: { status: 400 } }).class).toBe('permanent')
    expect(classifyFailure({ message: 'too many requests', error: { status: 402 } }).class).toBe('balance')
    expect(classifyFailure({ code: 'rate_limit_error', message: 'daily limit' }).class).toBe('quota-window')
  })

  it.each([
    'UNKNOWN_MODEL',
    'MODEL_NOT_FOUND',
    'MISSING_CREDENTIAL',
    'NO_ADAPTER',
    'INVALID_MODEL_INFO',
    'CONTEXT_WINDOW_EXCEEDED',
  ])('never outweighs the code %s', (code) => {
    expect(classifyFailure({ code, status: 503, message: 'busy, retry in 5s' })).toStrictEqual({ class: 'permanent' })
  })
})

describe('a failed compaction at a switch of models', () => {
  const code = 'MODEL_SWITCH_COMPACTION_FAILED'

  it.each([
    { status: 503, message: 'Service Unavailable' },
    { status: 429, message: 'rate limit, retry in 5s' },
    { status: 402, message: 'Insufficient Balance' },
    { message: 'daily limit reached, resets at 2099-01-01T00:00:00Z' },
    { code: 'TRANSPORT', message: 'fetch failed' },
  ])('is left to the person when it wraps %j', (inner) => {
    expect(classifyFailure(inner).class).not.toBe('permanent')
    for (const wrapped of [inner, { cause: inner }, { message: JSON.stringify(inner) }]) {
      expect(classifyFailure({ ...wrapped, code })).toStrictEqual({ class: 'permanent' })
    }
  })

  it("is left to the person when a user's rule matches what it wraps", () => {
    const rules = [{ match: 'pool is draining', class: 'transient' }]
    expect(classifyFailure({ code, message: 'the pool is draining' }, { rules })).toStrictEqual({ class: 'permanent' })
  })
})

describe('failureRules', () => {
  const failure = { code: 'NO_ADAPTER', message: '403: {"code":"E7","message":"Pool (a+b) \\u7a7a, retry in 5s"}' }

  it.each(['POOL (A+B)', '"code":"e7"', '空', 'no_adapter'])(
    '%s matches as plain text, before all built-in rules',
    (match) => {
      const rules = [
        { match: 'p.*l', class: 'balance' },
        { match, class: 'transient' },
        { match: 'pool', class: 'balance' },
      ]
      expect(explainFailure(failure, { rules })).toStrictEqual({
        class: 'transient',
        retryAfterMs: 5000,
        rule: `failureRules: "${match}"`,
      })
    },
  )

  it('takes an empty match to match nothing', () => {
    expect(classifyFailure(failure, { rules: [{ match: '', class: 'transient' }] }).class).toBe('permanent')
  })
})

describe('bad input', () => {
  it('gives a class and a description for any JSON and any clock', () => {
    const message = fc.oneof(
      fc.jsonValue(),
      fc.json(),
      fc.constant('busy, resets Jan 5, 3pm UTC'),
      fc.constant('busy, resets 3pm PT'),
    )
    const failures = fc.oneof(
      fc.jsonValue(),
      fc.record({ message, code: fc.jsonValue(), status: fc.jsonValue(), providerRetryAfterMs: fc.jsonValue() }),
    )
    fc.assert(
      fc.property(failures, fc.double(), (failure, now) => {
        const { class: label, ...times } = classifyFailure(failure, { now })
        expect(FAILURE_CLASSES).toContain(label)
        expect(Object.values(times).every((time) => Number.isSafeInteger(time) && time > 0)).toBe(true)
        expect(describeFailure(failure)).not.toBe('')
      }),
      { numRuns: 1000 },
    )
  })

  it('opens envelopes up to the limit, and says when it stopped', () => {
    expect(classifyFailure(nest({ status: 503 }, MAX_DEPTH - 1)).class).toBe('transient')
    expect(explainFailure(nest({ status: 503 }, MAX_DEPTH))).toEqual({
      class: 'permanent',
      rule: expect.stringContaining('32 levels'),
    })
  })

  it('reads text up to the limit, and the fields beside it', () => {
    const message = `${'x'.repeat(MAX_TEXT_LENGTH)} insufficient balance`
    expect(explainFailure({ message, status: 503 })).toEqual({
      class: 'transient',
      rule: expect.stringContaining('16384 characters'),
    })
  })

  it('has no wording with an unbounded repeat', () => {
    for (const [name, pattern] of Object.entries(wordings)) expect(pattern.source, name).not.toMatch(/[*+]|\{\d+,\}/)
  })
})
