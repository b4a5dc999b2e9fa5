// The three signs that are read from the model's own words and calls.
import { describe, expect, it } from 'vitest'
import { announcesStep } from '../../src/core/progress/announced.ts'
import { afterCall, afterCallsResult, NO_CALLS, repeatsOf } from '../../src/core/progress/cycles.ts'
import { PassageWatch } from '../../src/core/progress/passages.ts'
import { toEvent } from '../../src/log/to-event.ts'

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n))
const text = (words) => [{ type: 'text', text: words }]

describe('a cycle of calls', () => {
  /** Each call is `[name, arguments, result]`. */
  function repeatsIn(made, gapMs = 1000) {
    const calls = made.reduce((known, [name, args, result], n) => {
      const [callId, time] = [`call-${n}`, typeof gapMs === 'number' ? n * gapMs : gapMs(n)]
      const content = [
        { type: 'tool-result', toolCallId: callId, content: Array.isArray(result) ? result : text(result) },
      ]
      const called = afterCall(
        known,
        toEvent({ type: 'tool/call', time, data: { callId, name, arguments: JSON.stringify(args) } }),
      )
      return afterCallsResult(
        called,
        toEvent({ type: 'tool/result', time, data: { message: { source: { callId }, content } } }),
      )
    }, NO_CALLS)
    return repeatsOf(calls)
  }
  const test = (result, more = {}) => ['bash', { command: 'npm test', ...more }, result]
  const read = (path) => ['read', { path }, 'text']

  it.each([
    ['one call', () => [test('1 failed')]],
    ['two', () => [read('a'), test('1 failed')]],
    ['four, of which two are alike', () => [read('a'), test('1 failed'), read('b'), test('1 failed')]],
    ['another label each time', (n) => [test('1 failed', { description: `Try "${n}"` })]],
    [
      'another duration',
      (n) => [test(`1 failed in ${n}.5s\nDuration  ${n}ms (1m ${n}s)\n# duration_ms ${n}.25\n耗时 ${n} 秒`)],
    ],
    ['another time', (n) => [test(`Start at 10:${10 + n}:07\n[2026-05-${10 + n}T10:00:${10 + n}.123Z] failed`)]],
    ['another file for its long output', (n) => [test(`failed\n[output truncated; full output: /tmp/out-${n}.log]`)]],
  ])('is seen with %s', (_, round) => expect(repeatsIn(times(12, round).flat())).toBe(12))

  it.each([
    ['a count that changes', (n) => [test(`${n} tests failed`)]],
    ['a line that changes', (n) => [test(`at a.ts:${10 + n}:12`)]],
    ['a size that changes', (n) => [test(`${n} MB copied`)]],
    ['a size in short', (n) => [test(`${n}M\tdist\nimported 0.${n}M rows`)]],
    ['a key that only begins like a time', (n) => [test(`timesteps: ${n}`)]],
    ['edits that differ', (n) => [['edit', { text: `${n}` }, 'ok'], test('1 failed')]],
    ['edits that differ only far in', (n) => [['write', { text: 'x'.repeat(5000) + n }, 'ok']]],
    [
      'a picture that changes',
      (n) => [['screenshot', {}, [...text('Taken'), { type: 'image', attachment: { id: n } }]]],
    ],
    ['five calls', () => times(5, (n) => read(n))],
    ['a question in between', () => [test('1 failed'), ['ask_user_question', {}, 'Again']]],
  ])('is not seen with %s', (_, round) => expect(repeatsIn(times(30, round).flat())).toBeLessThan(2))

  it('is seen across a long pause, and not in a poll with a quick look now and then', () => {
    const made = times(300, () => read('a'))
    expect(repeatsIn(made.slice(0, 30), (n) => n * 1000 + (n > 5 ? 7_200_000 : 0))).toBe(28)
    expect(repeatsIn(made, (n) => (n - Math.floor(n / 5)) * 60_000)).toBeLessThan(3)
  })

  it('is a poll if it takes over 30 s', () => {
    const two = times(30, () => [read('a'), read('b')]).flat()
    expect([14_000, 16_000].map((gapMs) => repeatsIn(two, gapMs))).toEqual([30, 1])
    expect(
      [29_000, 31_000].map((gapMs) =>
        repeatsIn(
          times(30, () => read('a')),
          gapMs,
        ),
      ),
    ).toEqual([30, 1])
  })
})

describe('a passage that repeats', () => {
  /** How many of the pieces had been read when it was noticed. */
  function noticedAt(pieces, chunkLength = 3) {
    const watch = new PassageWatch()
    return pieces.findIndex((piece) =>
      piece.match(new RegExp(`[^]{1,${chunkLength}}`, 'g')).some((chunk) => watch.add(chunk)),
    )
  }
  const animal = (n) => n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])

  it.each([
    ['word for word', () => 'Let me check the file again. '],
    ['with a count', (n) => `I will now run the tests again (attempt ${n}). `],
    [
      'with small changes',
      (n) => `${['Wait', 'Hmm', 'Actually'][n % 3]}, I should ${['check', 'read'][n % 2]} the config first.\n\n`,
    ],
    ['in Chinese', (n) => `我需要${['再', '重新'][n % 2]}检查一下这个文件。`],
    ['after a code block', (n) => (n === 0 ? '```js\nrun()\n```\n' : 'That should fix it.\n')],
  ])('is noticed after about a hundred times %s', (_, piece) => {
    for (const chunkLength of [1, 7, 1000])
      expect(noticedAt(times(300, piece), chunkLength)).toSatisfy((at) => at >= 99 && at < 110)
  })

  it.each([
    ['a table', (n) => `| ${n} | The test passed. | ok |\n`],
    ['a table whose rows are alike', () => '| none | The test passed. |\n'],
    ['a log', (n) => `2026-05-01 10:00:${n % 60} INFO The worker has finished its batch.\n`],
    ['a log with no times', () => 'WARN The connection was lost, so it is retried.\n'],
    ['a log that names its source', () => 'worker: The connection was lost.\n'],
    ['CSV', (n) => `north,${n % 3},open,The shop is open.\n`],
    ['JSON', () => '  { "state": "open", "note": "Nothing to add." },\n'],
    ['a list', (n) => `- This is the check of item number ${n} in the batch.\n`],
    ['a code block', (n) => (n === 0 ? '```\n' : 'I will not talk in class.\n')],
    ['a code block within one', (n) => ['````md\n', '```\n'][n] ?? 'I will not talk in class.\n'],
    ['a log in whole sentences', (n) => `Applied migration ${n} to the database successfully.\n`],
    ['a scan of a grid', (n) => `Row ${Math.floor(n / 55)}, column ${n % 55} is empty. Skip it.\n`],
    ['trial division', (n) => `Can I divide the number by ${2 * n + 1}? No.\n`],
    ['sums', (n) => `The square of the number ${n} is ${n * n}. `],
    ['sentences of one pattern', (n) => `The word ${animal(n)} is not in the dictionary. `],
    ['a refrain', (n) => `Then came the ${animal(n)}. And the river ran on. And the river ran on.\n`],
    ['one long line', () => 'A'.repeat(100)],
  ])('is not seen in %s', (_, piece) => expect(noticedAt(times(3000, piece))).toBe(-1))
})

describe('an announced step', () => {
  it.each([
    'That leaves the release note. I am writing it now.',
    "The tests pass. Now I'll update the changelog:",
    'Found it. Let me fix the import.',
    'The build is green, so I’ll tag the release.',
    "Let's run it again to see if it passes.",
    'Running the migration now.',
    '还剩发布说明。我现在就写。',
    '测试通过了。接下来我来更新文档：',
    '找到问题了，让我修复这个导入。',
    '现在修改配置文件：',
  ])('is seen in %s', (answer) => expect(announcesStep(answer)).toBe(true))

  it.each([
    "All done. If you like, I'll add tests too.",
    'I can write the release note next.',
    'Let me know what else to change.',
    "Shall I go on? I'll start with the tests.",
    'Next, run npm install and restart the server.',
    'You should now update the changelog.',
    "Here is the plan:\n1. Read the config\n2. Fix the import\n\nI'll start with the config.",
    "The steps:\n1. I'll read the config\n2. I'll fix the import",
    "I'll commit when the build ends.",
    "I'll leave it as it is.",
    'Everything is working now.',
    'Logging works now.',
    'Logging goes to stderr now.',
    'Nothing fails now.',
    'Now everything passes.',
    '已全部完成。如果需要，我可以继续补充测试。',
    '接下来你可以运行 npm install。',
    '要我继续写发布说明吗？',
    '计划如下：\n1. 读配置\n2. 修复导入\n\n我会先从配置开始。',
    '构建结束后我会提交。',
    '现在所有测试都通过了。',
  ])('is not seen in %s', (answer) => expect(announcesStep(answer)).toBe(false))
})
