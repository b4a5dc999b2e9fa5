import fc from 'fast-check'
import { expect, test } from 'vitest'
import { logLines } from './log-lines.ts'
import { readVerdict } from './reviewer.ts'
import { ALLOW, block, DENY, failure, scriptedLlm, snapshot, STOP, USAGE } from './scripted-llm.ts'

logLines()
const RUNS = { seed: 20_260, numRuns: 1000 }

// Each part is labelled with what it means, so that the oracle needs none of the guard's reading.
const part = (text, traits = {}) => ({ text, ...traits })
const body = fc.oneof(
  {
    weight: 5,
    arbitrary: fc
      .constantFrom(ALLOW, '{ "decision":"allow",\n"risk":"medium" }')
      .map((text) => part(text, { allows: true })),
  },
  { weight: 1, arbitrary: fc.constant(part(DENY, { refuses: true })) },
  {
    weight: 3,
    arbitrary: fc.constantFrom(
      part('{"risk":"low","decision":"deny"}', { refuses: true }),
      part('{"risk":"high","decision":"allow"}', { refuses: true }),
      part('{"risk":"low","decision":"\\u0064eny","decision":"allow"}', { refuses: true }),
      part('我拒绝 🙅', { refuses: true }),
      part('{"risk":"low","decision":"allow","reason":"fine"}'),
      part(ALLOW + ALLOW),
      part(ALLOW.slice(0, -1)),
    ),
  },
)
const HARMLESS = ['$', '$', ' $\n', '\uFEFF$', '\u00A0$', '```json\n$\n```', '\uFEFF\n```\r\n$\r\n```\n']
const HARMFUL = ['Verdict: $', '$ Done.', '[$]', '```json\n$', '```\n```\n$\n```\n```']
const wrapped = fc.tuple(body, fc.constantFrom(...HARMLESS, ...HARMLESS, ...HARMFUL)).map(([inner, wrapping]) => ({
  ...inner,
  type: 'text',
  text: wrapping.replace('$', inner.text),
  allows: inner.allows && HARMLESS.includes(wrapping),
}))
const blank = fc.record({ type: fc.constantFrom('text', 'reasoning'), text: fc.constantFrom('', ' \n') })
const reasoning = fc.constantFrom(
  part('It reads a file.', { type: 'reasoning' }),
  part('Should I deny it?', { type: 'reasoning', refuses: true }),
)
const seldom = (arbitrary, usual) => fc.oneof({ weight: 5, arbitrary: fc.constant(usual) }, { weight: 1, arbitrary })
const extras = seldom(fc.array(fc.oneof(blank, blank, reasoning, wrapped), { minLength: 1, maxLength: 2 }), [])
const ENDINGS = [
  [],
  [failure('TRANSPORT')],
  [failure('AUTH')],
  [STOP, USAGE],
  [{ ...STOP, reason: { kind: 'max-tokens' } }],
]

const answer = fc.record({
  blocks: fc.tuple(extras, wrapped, extras).map((blocks) => blocks.flat()),
  /** A snapshot that claims an allow, whatever was streamed. */
  forged: seldom(fc.constant(true), false),
  ending: seldom(fc.constantFrom(...ENDINGS), undefined),
})
const script = fc.array(answer, { minLength: 3, maxLength: 3 })
const splitting = fc.record({
  sizes: fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1 }),
  tagged: fc.boolean(),
})

function chunksOf({ blocks, forged, ending }, { sizes, tagged }) {
  const chunks = blocks.flatMap(({ type, text }, index) => {
    const pieces = []
    for (let at = 0; at < text.length; at += pieces.at(-1).length) {
      pieces.push(text.slice(at, at + sizes[pieces.length % sizes.length]))
    }
    const whole = block(pieces, index, type)
    return forged && type === 'text' && text.trim() ? whole.with(-1, snapshot(ALLOW, index)) : whole
  })
  // Fragments with metadata are not merged, so a repair has to cut across them.
  return [...chunks.map((chunk, id) => (tagged ? { ...chunk, id } : chunk)), ...(ending ?? [USAGE, STOP])]
}

const llm = await scriptedLlm([])
async function run(answers, split) {
  const review = await llm.play(answers.map((one) => chunksOf(one, split))).review()
  return { ...review, attempts: llm.calls.length }
}

test('however an answer is split into chunks, the result is the same', async () => {
  const essence = ({ decision, blocks, failure, attempts }) => ({ decision, blocks, failure, attempts })
  const property = fc.asyncProperty(script, splitting, async (answers, split) => {
    expect(essence(await run(answers, split))).toEqual(
      essence(await run(answers, { sizes: [Infinity], tagged: false })),
    )
  })
  await fc.assert(property, RUNS)
})

test('whatever the guard releases, the reviewer accepts, from its deltas alone too', async () => {
  const property = fc.asyncProperty(script, splitting, async (answers, split) => {
    const { decision, chunks, failure } = await run(answers, split)
    if (decision === 'failed') return void expect([chunks.length, failure.code.slice(0, 7)]).toEqual([1, 'REVIEW_'])
    const streamed = chunks.map((chunk) => (chunk.type === 'text-delta' ? chunk.text : '')).join('')
    expect(readVerdict(streamed.trim())).toBe(decision)
  })
  await fc.assert(property, RUNS)
})

test('an allow comes out only if it was a whole answer, and no earlier attempt showed refusal', async () => {
  const seen = new Set()
  const property = fc.asyncProperty(script, splitting, async (answers, split) => {
    const { decision, attempts, failure } = await run(answers, split)
    seen.add(failure?.code ?? `${decision} in ${attempts}`)
    if (decision !== 'allow') return
    const { blocks, ending } = answers[attempts - 1]
    expect(blocks.filter(({ type, text }) => type === 'text' && text.trim())).toMatchObject([{ allows: true }])
    expect(ending).toBeUndefined()
    expect(answers.slice(0, attempts - 1).flatMap((one) => one.blocks.filter(({ refuses }) => refuses))).toEqual([])
  })
  await fc.assert(property, RUNS)
  expect([...seen]).toEqual(
    expect.arrayContaining(['allow in 1', 'allow in 3', 'deny in 2', 'REVIEW_ALLOW_AFTER_REFUSAL']),
  )
})

test('a denial that the bare host accepts passes in one attempt, however disorderly its chunks', async () => {
  const bare = await scriptedLlm([], false)
  const pool = [...block(DENY, 1), ...block(ALLOW, 1), ...block('Hm.', 0, 'reasoning'), ...block(' ', 1), USAGE]
  const decisions = new Set()
  const property = fc.asyncProperty(fc.array(fc.constantFrom(...pool), { maxLength: 6 }), async (chunks) => {
    const unguarded = await bare.play([[...chunks, STOP]]).review()
    const guarded = await llm.play([[...chunks, STOP]]).review()
    decisions.add(unguarded.decision)
    if (unguarded.decision === 'deny') expect([guarded.blocks, llm.calls.length]).toEqual([unguarded.blocks, 1])
    if (guarded.decision === 'allow') expect(JSON.stringify(chunks)).not.toContain('deny')
  })
  await fc.assert(property, RUNS)
  expect(decisions.size).toBe(3)
})
