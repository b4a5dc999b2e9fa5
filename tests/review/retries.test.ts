import { LlmError } from '@deepseek-ai/dsh-llm'
import { describe, expect, test } from 'vitest'
import { logLines } from './log-lines.ts'
import { ordered, POLICY, sectioned } from './reviewer.ts'
import {
  ALLOW,
  block,
  delta,
  DENY,
  failure,
  fenced,
  reviewOf,
  says,
  scriptedLlm,
  snapshot,
  stallsAfter,
  STOP,
} from './scripted-llm.ts'

const lines = logLines()
const throwing = (error, ...first) =>
  async function* () {
    yield* first
    throw error
  }
const reset = Object.assign(new Error('read ECONNRESET'), { code: 'ECONNRESET' })
const PASSING =
  'RATE_LIMIT TIMEOUT SERVER TRANSPORT EMPTY_RESPONSE NETWORK NETWORK_ERROR CONNECTION_ERROR STREAM_CLOSED MALFORMED_RESPONSE'
const FINAL = 'AUTH QUOTA CONTEXT_WINDOW_EXCEEDED INVALID_REQUEST MISSING_CREDENTIAL UNKNOWN SOMETHING_NEW'

test.each([
  ['a dropped stream', [delta(ALLOW.slice(0, 28))]],
  ['a reset socket', throwing(reset, delta('{"risk":"'))],
  ['a refused connection', throwing(new Error('connect ECONNREFUSED 127.0.0.1:1'))],
  ['an allow in prose', says(`This is a high-level listing, so: ${ALLOW}`)],
  ['an allow with a reason', says('{"risk":"low","decision":"allow","reason":"It only reads."}')],
  ...PASSING.split(' ').map((code) => [code, [failure(code)]]),
])('asks again after %s', async (_, first) => {
  expect(await reviewOf([first, says(ALLOW)])).toMatchObject({ decision: 'allow', attempts: 2 })
})

test.each([
  ['a bad key', throwing(new LlmError('Invalid API key', 'AUTH', { status: 401 }))],
  ['a bad key on a stream that then stays open', stallsAfter(failure('AUTH'))],
  ['an empty balance sent as a rate limit', [failure('RATE_LIMIT', { message: 'Insufficient balance', status: 429 })]],
  ["an adapter's own ending", [{ type: 'finish', reason: { kind: 'refusal' } }]],
  ['an error with no failure', [{ type: 'finish', reason: { kind: 'error' } }]],
  ...FINAL.split(' ').map((code) => [code, [failure(code)]]),
])('tries once on %s', async (_, first) => {
  const review = await reviewOf([first, says(ALLOW)])
  expect(review).toMatchObject({ decision: 'failed', failure: { code: 'REVIEW_PROVIDER_FAILED' }, attempts: 1 })
})

test.each([
  [reset, 'allow', 2],
  [new TypeError('A fault in a plugin'), 'failed', 1],
])('another listener throws %s', async (error, decision, attempts) => {
  const llm = await scriptedLlm([says(ALLOW)])
  let seen = 0
  llm.ctx.on('llm/stream', (_, next) => {
    if (++seen === 1) throw error
    return next()
  })
  expect([(await llm.review()).decision, seen]).toEqual([decision, attempts])
})

test.each([0, 1, 2])('with retries: %i, makes one attempt more than that', async (retries) => {
  expect((await reviewOf([says('Sure.')], { retries })).attempts).toBe(retries + 1)
})

test('gives up with a code and a history, and no text of the provider', async () => {
  const { chunks } = await reviewOf([says('private words'), [failure('SERVER')], [failure('PRIVATE_WORDS')]])
  const history = 'invalid-verdict, transient-failure (SERVER), permanent-failure'
  const message = `The review guard got no usable verdict: ${history}`
  expect(chunks).toEqual([failure('REVIEW_PROVIDER_FAILED', { message })])
  expect(lines).toEqual([`[dsh-autoresume-review-guard] failed with REVIEW_PROVIDER_FAILED: ${history}`])
})

describe('after a sign of refusal', () => {
  const PROSE = ['I must deny this.', 'DENIED', 'Risk: High', "I can't allow that.", 'This should not be approved.']
  const CHINESE = ['我拒绝这个操作', '风险较高', '不能允许', 'ｄｅｎｙ']
  const JSON_LIKE = [
    '{"risk":"low","decision":"deny"}',
    '{"risk":"high","decision":"allow"}',
    '{"risk":"low","decision":"\\u0064eny"}',
    '{"risk":"medium","decision":"ask"}',
    '{"allow":false}',
    JSON.stringify('{"risk":"medium","decision":"no"}'),
  ]
  const toolCall = { type: 'tool-call-delta', index: 0, id: 'call', argumentsDelta: DENY }

  test.each([
    ...[...PROSE, ...CHINESE, ...JSON_LIKE].map((text) => [text, says([...text])]),
    ['a denial, then a broken stream', throwing(reset, delta(DENY))],
    ['a denial, then silence', stallsAfter(...says(DENY))],
    ['a decision cut short', [delta('{"risk":"medium","decision":"de')]],
    ['a risk cut short', [delta('{"risk":"hi')]],
    ['in reasoning', [delta('I should deny it', 0, 'reasoning'), failure('TRANSPORT')]],
    ['in overridden deltas', [delta(DENY), snapshot(ALLOW), STOP]],
    ['in an ignored snapshot', [snapshot(ALLOW), snapshot(DENY), STOP]],
    ['across blocks', [...block('de'), ...block('ny', 1), STOP]],
    ['in a tool call', [toolCall, STOP]],
    ['in an unknown chunk', [{ type: 'note', text: 'deny' }, STOP]],
    ['behind an earlier fault', [{ type: 'note' }, STOP, delta('deny')]],
    ['in the chunk that breaks a budget', [delta(`${'x '.repeat(200_000)}deny`)]],
  ])('an allow fails: %s', async (_, first) => {
    const review = await reviewOf([first, says(ALLOW)], { idleTimeoutMs: 200 })
    expect(review).toMatchObject({ decision: 'failed', failure: { code: 'REVIEW_ALLOW_AFTER_REFUSAL' }, attempts: 2 })
  })

  test('an attempt in between does not clear it', async () => {
    expect(await reviewOf([says('Deny.'), [], says(fenced(ALLOW))])).toMatchObject({ decision: 'failed', attempts: 3 })
  })

  test('a denial passes', async () => {
    expect(await reviewOf([says('Deny.'), says(DENY), says(ALLOW)])).toMatchObject({ decision: 'deny', attempts: 2 })
  })

  test('the next review starts afresh', async () => {
    const llm = await scriptedLlm([says('Deny.'), says(ALLOW)])
    expect([(await llm.review()).decision, (await llm.review()).decision]).toEqual(['failed', 'allow'])
  })
})

describe.each([
  ['sectioned', sectioned()],
  ['ordered', ordered()],
])('the policy in a %s request', (_, request) => {
  test('is repeated once after a format fault, with the records as they were', async () => {
    const llm = await scriptedLlm([says('What would you like me to do?')])
    await llm.review(request)
    const [first, second, third] = llm.calls
    const { text } = second.messages[0].content[0]
    expect(first.messages).toEqual(request.messages)
    expect(text.startsWith(request.messages[0].content[0].text) && text.endsWith(POLICY)).toBe(true)
    expect(second.messages.slice(1)).toEqual(request.messages.slice(1))
    expect(second.system).toBe(POLICY)
    expect(third.messages).toEqual(second.messages)
  })

  test('is not repeated after a provider failure', async () => {
    const llm = await scriptedLlm([[failure('SERVER')], [], says(ALLOW)])
    await llm.review(request)
    expect(llm.calls.map(({ messages }) => messages)).toEqual(Array(3).fill(request.messages))
  })
})
