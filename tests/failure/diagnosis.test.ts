import { describe, expect, it } from 'vitest'
import { classifyFailure, diagnoseFailure, explainFailure } from '../../src/core/failure/classify.ts'
import type { Diagnosis, FailureRule } from '../../src/core/failure/types.ts'
import type { Failure } from '../../src/log/events.ts'

const OVERFLOW = 'CONTEXT_WINDOW_EXCEEDED'
const CHALLENGE = '403 <html><title>Just a moment…</title></html>'

describe('cause', () => {
  it.each<[Diagnosis['cause'], Failure]>([
    ['credential', { code: 'MISSING_CREDENTIAL', message: 'no' }],
    ['credential', { code: 'INVALID_CREDENTIAL', message: 'no' }],
    ['credential', { code: 'ACCOUNT_SIGN_IN_REQUIRED', message: 'no' }],
    ['credential', { code: 'ACCOUNT_TOKEN_INVALID', message: 'no' }],
    ['credential', { code: 'AUTH', message: 'no' }],
    ['credential', { code: 'AUTH', status: 401, message: 'no' }],
    ['credential', { code: 'AUTH', message: '403 Forbidden' }],
    ['credential', { code: 'INVALID_REQUEST', message: '400 The API key has expired' }],
    ['credential', { code: 'PI_AI_ERROR', message: 'No API key for acme' }],
    ['credential', { code: 'SERVER', message: '500 令牌已过期' }],
    ['context', { code: OVERFLOW, message: 'no' }],
    ['context', { code: 'INVALID_REQUEST', message: '400 The prompt is too long' }],
    ['context', { code: 'SERVER', message: '500 This would exceed the context length' }],
    ['context', { code: 'SERVER', message: '500 输入内容过长' }],
    ['context', { code: OVERFLOW, message: '429: {"message":"no","code":"context_length_exceeded"}' }],
    ['credential', { code: 'AUTH', status: 401, message: 'DeepSeek API error (HTTP 401)' }],
    ['unrecognised', { code: 'AUTH', status: 403, message: 'DeepSeek API error (HTTP 403)' }],
    ['unrecognised', { code: 'AUTH', message: '403 status code (no body)' }],
    ['unrecognised', { code: 'UNKNOWN', message: 'x is not a function' }],
    ['unrecognised', { code: 'INVALID_REQUEST', status: 400, message: 'The hamsters are asleep' }],
    ['unrecognised', { code: 'INVALID_REQUEST', message: '400 Invalid request' }],
    ['unrecognised', { code: 'INVALID_REQUEST', message: '400: {"message":"no","type":"invalid_request_error"}' }],
    ['unrecognised', { code: 'INVALID_REQUEST', message: '400: {"message":"no","status":"INVALID_ARGUMENT"}' }],
    ['unrecognised', { code: 'HTTP_422', status: 422, message: 'no' }],
    ['unrecognised', { code: 'HTTP_409', status: 409, message: 'no' }],
    ['unrecognised', { code: 'SERVER', message: '500 Bad request' }],
    ['unrecognised', { code: 'AUTH', message: '400 At most 401 stop words' }],
    [undefined, { code: 'INVALID_REQUEST', status: 400, message: 'Invalid request: bad role' }],
    [undefined, { code: 'INVALID_REQUEST', status: 400, message: 'Invalid request: messages must not be empty' }],
    [undefined, { code: 'INVALID_REQUEST', status: 400, message: 'max_tokens must be at least 16' }],
    [undefined, { code: 'INVALID_REQUEST', status: 400, message: 'Violated guardrail policy' }],
    [undefined, { code: 'INVALID_REQUEST', status: 400, message: 'This request was blocked' }],
    [undefined, { code: 'PI_AI_ERROR', message: 'The model refused to complete the request' }],
    [undefined, { code: 'HTTP_404', status: 404, message: 'no' }],
    [undefined, { code: 'HTTP_415', status: 415, message: 'no' }],
    [undefined, { code: 'AUTH', message: '403 Refused under our content policy' }],
    [undefined, { code: 'AUTH', message: '403 Not offered in your region' }],
    [undefined, { code: 'AUTH', message: '403 This request was blocked' }],
    [undefined, { code: 'AUTH', message: '403 Unknown model acme-9' }],
    [undefined, { code: 'INVALID_REQUEST', message: '400 The image is too large' }],
    [undefined, { code: OVERFLOW, message: '413 The file is too large' }],
    [undefined, { code: OVERFLOW, status: 429, message: 'tokens per minute: Limit 8000, Requested 9100' }],
    [undefined, { code: 'UNKNOWN_MODEL', message: 'no' }],
    [undefined, { code: 'MODEL_SWITCH_COMPACTION_FAILED', status: 401, message: 'The prompt is too long' }],
  ])('is %s for %j', (cause, failure) => {
    const diagnosis = diagnoseFailure(failure)
    expect([diagnosis.class, diagnosis.cause]).toEqual(['permanent', cause])
  })

  it.each<Failure>([
    { code: 'AUTH', message: '403 Insufficient balance' },
    { code: 'AUTH', message: CHALLENGE },
    { code: OVERFLOW, message: '429 Too many tokens per minute' },
    { code: OVERFLOW, message: '429: {"message":"Too many tokens per minute","code":"context_length_exceeded"}' },
  ])('is not given for %j, which may pass', (failure) => {
    expect(diagnoseFailure(failure)).not.toHaveProperty('cause')
  })
})

describe('mayNeedPayment', () => {
  const PLAN = { status: 429, message: 'Rate limit of your plan reached' }

  it.each<[true | undefined, Failure]>([
    [true, PLAN],
    [true, { code: 'insufficient_quota', message: 'no' }],
    [true, { status: 429, message: 'Monthly credits used up' }],
    [true, { status: 429, message: '今日额度已用完' }],
    [true, { status: 402, message: 'Daily limit reached' }],
    [true, { status: 400, message: 'Something is up with your plan' }],
    [undefined, { status: 429, message: 'Too many requests for this load balancer' }],
    [undefined, { status: 429, message: 'Daily quota used up. Try again in 9 hours.' }],
    [undefined, { status: 402, message: 'Insufficient balance' }],
    [undefined, { status: 503, message: 'The quota service is down' }],
    [undefined, { status: 404, message: 'Unknown model on your plan' }],
  ])('is %s for %j', (expected, failure) => {
    expect(diagnoseFailure(failure).mayNeedPayment).toBe(expected)
  })

  it("does not doubt a user's rule", () => {
    expect(diagnoseFailure(PLAN, { rules: [{ match: 'plan', class: 'rate-limit' }] }).mayNeedPayment).toBeUndefined()
  })

  it('is not in the public result', () => {
    expect(Object.keys(explainFailure(PLAN))).toEqual(['class', 'rule'])
  })
})

describe.each<Failure>([
  { code: 'AUTH', status: 401, message: 'no' },
  { code: 'ABORTED', message: 'no' },
])('%j', (failure) => {
  it.each<FailureRule['class']>(['permanent', 'transient'])("gets neither when a user's rule says %s", (label) => {
    expect(diagnoseFailure(failure, { rules: [{ match: 'no', class: label }] })).toStrictEqual({
      class: label,
      rule: 'failureRules: "no"',
      ...(label === 'permanent' && { refused: true }),
    })
  })

  it('shows neither in the public results', () => {
    expect(Object.keys(classifyFailure(failure))).toEqual(['class'])
    expect(Object.keys(explainFailure(failure))).toEqual(['class', 'rule'])
  })
})

it.each([
  [{ status: 403, message: 'This model requires moderation. Your input was flagged. No credits were charged.' }, true],
  [{ code: 'PI_AI_ERROR', message: 'The model refused to complete the request' }, true],
  [{ status: 400, message: 'Violated guardrail policy' }, true],
  [{ code: 'CONTENT_FILTER', message: '' }, true],
  [{ status: 451, message: 'no' }, true],
  [{ status: 503, message: 'Our own gateway says no' }, true],
  [{ code: 'TRANSPORT', message: 'connect ECONNREFUSED: connection refused' }, undefined],
  [{ status: 402, message: 'Insufficient Balance' }, undefined],
])('whatever its class, %j is kept from other providers: %s', (failure, refused) => {
  expect(diagnoseFailure(failure, { rules: [{ match: 'says no', class: 'permanent' }] }).refused).toBe(refused)
})
