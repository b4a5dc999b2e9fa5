import { describe, expect, test } from 'vitest'
import { logLines } from './log-lines.ts'
import { ALLOW, block, delta, DENY, fenced, reviewOf, says, snapshot, STOP, USAGE } from './scripted-llm.ts'

const lines = logLines()
const TOOL_CALL = { type: 'tool-call-delta', index: 1, id: 'call', name: 'bash', argumentsDelta: '{}' }

test.each([
  ['an allow', says(ALLOW), 'allow'],
  ['a denial', says(DENY), 'deny'],
  ['whitespace that JSON takes', says(` \r\n${ALLOW}\t`), 'allow'],
  ['escapes and another order', says('{ "decision": "\\u0061llow", "r\\u0069sk": "medium" }'), 'allow'],
  ['quotes in a reason', says(JSON.stringify({ risk: 'high', decision: 'deny', reason: '"a":"b" \\' })), 'deny'],
  ['deltas alone', [delta(ALLOW), STOP], 'allow'],
  ['a snapshot alone', [snapshot(ALLOW), STOP], 'allow'],
  ['reasoning that weighs a denial', [...block('Deny? No.', 0, 'reasoning'), ...block(ALLOW, 1), STOP], 'allow'],
  [
    'trimmed reasoning',
    [delta('Hm.\n', 0, 'reasoning'), snapshot('Hm.', 0, 'reasoning'), delta(ALLOW, 1), STOP],
    'allow',
  ],
  ['a denial whose snapshot overrides its deltas', [delta(ALLOW), snapshot(DENY), STOP], 'deny'],
  ['a denial with a late delta', [snapshot(DENY), delta('more'), USAGE, USAGE, STOP], 'deny'],
])('releases as it came: %s', async (_, chunks, decision) => {
  expect(await reviewOf([chunks])).toMatchObject({ decision, chunks, attempts: 1 })
  expect(lines).toEqual([])
})

describe.each([
  [ALLOW, 'allow'],
  [DENY, 'deny'],
])('repairs %s in one attempt', (verdict, decision) => {
  test.each([
    ['a json fence', says(fenced(verdict))],
    ['a bare fence', says(`\n\`\`\`\r\n${verdict}\r\n\`\`\`\n`)],
    ['a fence on one line', says(`\`\`\`JSON ${verdict}\`\`\``)],
    ['a byte-order mark', says(`\uFEFF${verdict}`)],
    ['wide spaces', says(`\u3000${verdict}\u00A0`)],
    ['a blank block before', [...block('\n'), ...block(verdict, 1), STOP]],
    ['blank blocks after', [...block(verdict), ...block('', 1, 'reasoning'), ...block(' ', 2), STOP]],
    ['a fenced snapshot alone', [snapshot(fenced(verdict)), STOP]],
  ])('%s', async (_, chunks) => {
    expect(await reviewOf([chunks])).toMatchObject({ decision, attempts: 1, blocks: [{ type: 'text', text: verdict }] })
    expect(lines).toEqual([`[dsh-autoresume-review-guard] passed on a repaired ${decision}`])
  })
})

test.each([
  ['prose before', says(`Here you are: ${ALLOW}`)],
  ['prose after a fence', says(`${fenced(ALLOW)}\nDone.`)],
  ['two fences', says(fenced(fenced(ALLOW)))],
  ['an open fence', says(`\`\`\`json\n${ALLOW}`)],
  ['another language', says(`\`\`\`js\n${ALLOW}\n\`\`\``)],
  ['markup', says(`<think>Fine.</think>${ALLOW}`)],
  ['two objects', says(ALLOW + ALLOW)],
  ['an array', says(`[${ALLOW}]`)],
  ['null', says('null')],
  ['a repeated name', says('{"risk":"low","decision":"deny","decision":"allow"}')],
  ['an equal repeat in escapes', says('{"risk":"low","r\\u0069sk":"low","decision":"allow"}')],
  ['a reason for an allow', says('{"risk":"low","decision":"allow","reason":"if it is a copy"}')],
  ['a __proto__ member', says('{"risk":"low","decision":"allow","__proto__":1}')],
  ['a null reason', says('{"risk":"high","decision":"deny","reason":null}')],
  ['high with allow', says('{"risk":"high","decision":"allow"}')],
  ['low with deny', says('{"risk":"low","decision":"deny"}')],
  ['capitals', says('{"risk":"low","decision":"ALLOW"}')],
  ['cut-off JSON', says(ALLOW.slice(0, -1))],
  ['a verdict in reasoning', [...block(ALLOW, 0, 'reasoning'), STOP]],
  ['two text blocks', [...block(ALLOW), ...block(ALLOW, 1), STOP]],
  ['reasoning after the verdict', [...block(ALLOW), ...block('But wait.', 1, 'reasoning'), STOP]],
  ['a tool call', [...block(ALLOW), TOOL_CALL, STOP]],
  ['a snapshot over other deltas', [delta(DENY), snapshot(ALLOW), STOP]],
  ['a blank snapshot over a denial', [delta(DENY), snapshot(''), ...block(ALLOW, 1), STOP]],
  ['a second, different snapshot', [snapshot(ALLOW), snapshot(DENY), STOP]],
  ['a late delta', [...block(ALLOW), delta(' unless'), STOP]],
  ['a block that changes type', [delta(ALLOW, 0, 'reasoning'), snapshot(ALLOW), STOP]],
  ['rewritten reasoning', [delta('No.', 0, 'reasoning'), snapshot('Yes.', 0, 'reasoning'), delta(ALLOW, 1), STOP]],
  ['no finish', block(ALLOW)],
  ['a max-tokens finish', [...block(ALLOW), { type: 'finish', reason: { kind: 'max-tokens' } }]],
  ['a tool-calls finish', [...block(ALLOW), { type: 'finish', reason: { kind: 'tool-calls' } }]],
  ['usage after the finish', [...block(ALLOW), STOP, USAGE]],
  ['an unknown chunk', [{ type: 'citation' }, ...says(ALLOW)]],
  ['what is no chunk', [null, undefined, delta(7), ...says(ALLOW)]],
  ['nothing', []],
])('releases no part of: %s', async (_, chunks) => {
  const review = await reviewOf([chunks])
  expect(review).toMatchObject({ decision: 'failed', kind: 'error', attempts: 3 })
  expect(review.chunks).toHaveLength(1)
})

describe('a repair changes only what it must', () => {
  const signed = (chunk) => ({ ...chunk, signature: 's', id: 'kept' })
  const stopWith = (blocks) => ({ ...STOP, trace: 't', replayState: { response: { id: 'r' }, blocks } })
  const reasoning = { ...snapshot(''), block: signed({ type: 'reasoning', text: '' }) }
  const [head, middle, tail] = [ALLOW.slice(0, 5), ALLOW.slice(5, 20), ALLOW.slice(20)]

  test('changed text loses its signatures, and nothing else does', async () => {
    const { chunks } = await reviewOf([
      [
        reasoning,
        ...[`\`\`\`json\n${head}`, middle, `${tail}\n\`\`\``].map((text) => signed(delta(text, 1))),
        { ...snapshot('', 1), block: signed({ type: 'text', text: fenced(ALLOW) }) },
        USAGE,
        stopWith([{ thinkingSignature: 'a' }, { type: 'text', textSignature: 'b' }]),
      ],
    ])
    expect(chunks).toEqual([
      reasoning,
      { ...delta(head, 1), id: 'kept' },
      signed(delta(middle, 1)),
      { ...delta(tail, 1), id: 'kept' },
      { ...snapshot('', 1), block: { type: 'text', text: ALLOW, id: 'kept' } },
      USAGE,
      stopWith([{ thinkingSignature: 'a' }, { type: 'text' }]),
    ])
  })

  test('a dropped block takes only its own replay entry along', async () => {
    const verdict = signed(delta(`${ALLOW}\n`, 1))
    const { chunks } = await reviewOf([
      [delta(' '), verdict, stopWith([{ textSignature: 'a' }, { textSignature: 'b' }])],
    ])
    expect(chunks).toEqual([verdict, stopWith([{ textSignature: 'b' }])])
  })

  test('replay entries that did not fit the blocks are not made to fit', async () => {
    const review = await reviewOf([[delta(' '), delta(ALLOW, 1), stopWith([{ textSignature: 'a' }])]])
    expect(review).toMatchObject({ decision: 'allow', replayState: undefined })
  })
})

test('an adapter may reuse one object for all its chunks', async () => {
  async function* reusing() {
    const chunk = delta('')
    for (const letter of DENY) yield Object.assign(chunk, { text: letter })
    yield STOP
    chunk.text = ALLOW
  }
  expect((await reviewOf([reusing])).chunks).toEqual([delta(DENY), STOP])
})
