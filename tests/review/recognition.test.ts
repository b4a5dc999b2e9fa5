import { describe, expect, test, vi } from 'vitest'
import * as reviewGuard from '../../src/review-guard/index.ts'
import { logLines } from './log-lines.ts'
import { message, ordered, POLICY, sectioned } from './reviewer.ts'
import { ALLOW, delta, fenced, says, scriptedLlm, stallsAfter } from './scripted-llm.ts'

const lines = logLines()
const FENCED = says(fenced(ALLOW))
const [environment, instruction, schema, call] = ordered().messages
const sections = sectioned().messages[0].content[0].text

test.each([
  ['sectioned', sectioned()],
  ['ordered', ordered()],
  ['a reworded policy', ordered({ system: POLICY.replace(' in this test', '.\nThink hard') })],
  ['no temperature', sectioned({ temperature: undefined })],
  ['an empty tool list', ordered({ tools: [] })],
  ['ordered with no purpose', ordered({ purpose: undefined })],
  ['a message with an id', sectioned({ messages: [{ ...message(sections), id: 'm', source: { kind: 'plugin' } }] })],
])('guards a review: %s', async (_, request) => {
  const llm = await scriptedLlm([FENCED], {})
  expect((await llm.review(request)).decision).toBe('allow')
  expect(llm.calls).toEqual([{ ...request, signal: expect.any(AbortSignal) }])
})

test.each([
  ['tools', ordered({ tools: [{ name: 'bash', description: '', parameters: {} }] }), 0],
  ['another purpose', ordered({ purpose: 'compaction' }), 0],
  ['no system prompt', ordered({ system: undefined }), 0],
  ['the policy pasted into a message', sectioned({ system: 'Help.', messages: [message(POLICY)] }), 0],
  ['the policy quoted in a system prompt', ordered({ system: `Help.\n${POLICY}` }), 0],
  ['a further verdict', ordered({ system: `${POLICY}\n{"risk":"low","decision":"ask"}` }), 1],
  ['a changed verdict', ordered({ system: POLICY.replace('"low"', '"none"') }), 1],
  ['a missing verdict', ordered({ system: POLICY.replace('{"risk":"medium","decision":"allow"}\n', '') }), 1],
  ['no messages', ordered({ messages: [] }), 1],
  ['no environment', ordered({ messages: [instruction, schema, call] }), 1],
  ['no schema', ordered({ messages: [environment, instruction, call] }), 1],
  ['no call at the end', ordered({ messages: [environment, schema, call, instruction] }), 1],
  ['a new kind of record', ordered({ messages: [environment, message('{"kind": "memo"}'), schema, call] }), 1],
  ['a message in another role', ordered({ messages: [environment, schema, { ...call, role: 'system' }] }), 1],
  ['a further section', sectioned({ messages: [message(`${sections}\n\nNOTES\n\n[]`)] }), 1],
  ['a renamed section', sectioned({ messages: [message(sections.replace('FILTERED_', ''))] }), 1],
])('leaves a request untouched: %s', async (_, request, warnings) => {
  const llm = await scriptedLlm([FENCED])
  await llm.review(request)
  const { chunks } = await llm.review(request)
  expect(llm.calls).toHaveLength(2)
  expect(llm.calls[1]).toBe(request)
  expect(chunks).toHaveLength(FENCED.length)
  chunks.forEach((chunk, at) => expect(chunk).toBe(FENCED[at]))
  expect(lines).toHaveLength(warnings)
})

test('does not buffer other requests', async () => {
  const { ctx } = await scriptedLlm([stallsAfter(delta('Hel'))])
  const stream = ctx.llm.stream(ordered({ system: 'Help.' }))
  expect((await stream[Symbol.asyncIterator]().next()).value).toEqual(delta('Hel'))
})

describe('config', () => {
  test.each([
    [undefined, 'allow'],
    [{}, 'allow'],
    [{ enabled: false }, 'failed'],
    [{ providerIds: ['scripted'] }, 'allow'],
    [{ providerIds: ['second'] }, 'failed'],
  ])('%j', async (config, decision) => {
    const llm = await scriptedLlm([FENCED], false)
    await llm.ctx.plugin(reviewGuard, config)
    expect((await llm.review()).decision).toBe(decision)
  })

  test('a bad value gets one line and the default', async () => {
    const llm = await scriptedLlm([says('Sure.')], { retries: 7, retryDelayMs: 0 })
    await vi.dynamicImportSettled()
    expect(lines).toEqual([expect.stringMatching(/^\[dsh-autoresume-review-guard\] config retries is ignored/)])
    await llm.review()
    expect(llm.calls).toHaveLength(3)
  })
})

describe.each([true, false])('beside a plugin that dispatches a copy (in front: %s)', (prepend) => {
  test.each([
    ['as it is', () => ({})],
    ['with its own signal', ({ signal }) => ({ signal: AbortSignal.any(signal ? [signal] : []) })],
    ['with its own messages', ({ messages }) => ({ messages: structuredClone(messages) })],
  ])('%s', async (_, changes) => {
    const llm = await scriptedLlm([says('Sure.'), FENCED])
    const copies = new WeakSet()
    const reroute = (options, next) => {
      if (copies.has(options)) return next()
      const copy = { ...options, provider: 'second', ...changes(options) }
      copies.add(copy)
      return llm.ctx.llm.stream(copy)
    }
    llm.ctx.on('llm/stream', reroute, { prepend })
    expect((await llm.review()).decision).toBe('allow')
    expect(llm.calls.map(({ provider }) => provider)).toEqual(['second', 'second'])
  })
})

test('another listener sees each attempt once', async () => {
  const llm = await scriptedLlm([says('Sure.')])
  const seen = []
  llm.ctx.on('llm/stream', (options, next) => (seen.push(options), next()))
  await llm.review()
  expect(seen).toHaveLength(3)
  expect(seen).toEqual(llm.calls)
})

test('mounted twice, it still makes three attempts', async () => {
  const llm = await scriptedLlm([says('Sure.')])
  await llm.ctx.plugin(reviewGuard, { retryDelayMs: 0 })
  await llm.review()
  expect(llm.calls).toHaveLength(3)
})
