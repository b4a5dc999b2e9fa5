import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { keysOf } from '../../src/config/fields.ts'
import { shownSettings } from '../../src/config/shown.ts'
import { DEFAULT_SETTINGS, settingsSchema } from '../../src/core/settings.ts'
import { configSchema as guardSchema } from '../../src/review-guard/config.ts'
import { parseLeniently } from '../../src/setup/diagnosis/mistake-line.ts'
import { SAY } from '../../src/words/server.ts'

const parse = (config, beside?) => parseLeniently(settingsSchema, config, beside)
const at = (map, key) => key.split('.').reduce((inner, name) => inner[name], map)
const url = 'https://ntfy.example/plumtree'

function taken(key, written, schema = settingsSchema) {
  const { value, problems } = parseLeniently(schema, { [key]: written })
  expect(problems).toEqual([])
  return at(value, key)
}

describe.each(keysOf(settingsSchema).filter((key) => key.endsWith('Ms')))('%s', (key) => {
  it.each([
    ['30s', 30_000],
    ['2h', 7_200_000],
    ['24 h', 86_400_000],
    ['10 min', 600_000],
    ['1h 30m', 5_400_000],
    ['1.1 Seconds', 1100],
    ['2 days', 172_800_000],
    ['10 分钟', 600_000],
    ['1小时30分', 5_400_000],
    ['5000', 5000],
    [' 60,000 ', 60_000],
    ['unlimited', Infinity],
    ['Unlimited', Infinity],
  ])('takes %j', (written, ms) => expect(taken(key, written)).toBe(ms))

  it.each(['soon', '-5s', '1,5h', '1h30', '5 parsecs', '5 group', '2h or so', '', '1:30'])('refuses %j', (written) => {
    expect(parse({ [key]: written })).toEqual({
      value: DEFAULT_SETTINGS,
      problems: [expect.stringContaining(`config ${key} is ignored: expected a length`)],
    })
  })
})

describe.each([
  ['the plugin', settingsSchema],
  ['the review guard', guardSchema],
])('every key of %s', (_, schema) => {
  const defaults = schema.parse({})
  const plain = keysOf(schema).filter((key) => ['number', 'boolean'].includes(typeof at(defaults, key)))

  it.each(plain)('%s takes its value in quotes, and its name in any case', (key) => {
    const byDefault = at(defaults, key)
    const value = typeof byDefault === 'boolean' ? !byDefault : Math.min(byDefault, 1e6) - Math.sign(byDefault - 0.5)
    expect(taken(key, String(value), schema)).toBe(value)
    for (const name of [key.toLowerCase(), key.toUpperCase(), key.replace(/[A-Z]/g, '_$&')]) {
      expect(parseLeniently(schema, { [name]: value })).toEqual(parseLeniently(schema, { [key]: value }))
    }
  })
})

it("the review guard's times take a unit, inside their range", () => {
  expect(taken('timeoutMs', '2 min', guardSchema)).toBe(120_000)
  expect(parseLeniently(guardSchema, { timeoutMs: '2h', idleTimeoutMs: 'unlimited' }).problems).toEqual([
    expect.stringMatching(/timeoutMs is ignored: .*from 1 to 600000 ms/),
    expect.stringMatching(/idleTimeoutMs is ignored/),
  ])
})

it.each([
  ['maxTokensPerPrompt', '500k', 500_000],
  ['maxTokensPerPrompt', '1.5M', 1_500_000],
  ['maxTokensPerPrompt', '200万', 2_000_000],
  ['maxTokensPerPrompt', '2,000,000', 2_000_000],
  ['maxTokensPerPrompt', 'unlimited', Infinity],
  ['nudge.openTodos', 'Yes', true],
  ['nudge.emptyAnswer', 'off', false],
  ['notify.language', 'ZH', 'zh'],
  ['promptText', 'unlimited', 'unlimited'],
  ['fallback.models', 'gateway/large', ['gateway/large']],
  ['failureRules', [{ Match: 'x', CLASS: 'Rate_Limit' }], [{ match: 'x', class: 'rate-limit' }]],
  ['notify.to', { URL: url, format: 'Ntfy', events: 'Finished' }, [{ url, format: 'ntfy', events: ['finished'] }]],
])('%s takes %j', (key, written, value) => expect(taken(key, written)).toEqual(value))

it.each(['maxResumeAttempts', 'maxResumesPerPrompt', 'maxTruncationResumes'])('%s cannot be lifted', (key) => {
  expect(parse({ [key]: 'unlimited' })).toEqual({
    value: DEFAULT_SETTINGS,
    problems: [expect.stringContaining('expected a whole number')],
  })
})

it('takes a section that is written both with dots and as a map', () => {
  const { value, problems } = parse({ 'fallback.afterMs': '1s', fallback: { models: ['a/b'] } })
  expect([value.fallback, problems]).toEqual([{ models: ['a/b'], afterMs: 1000 }, []])
})

it.each([
  [{ maxWait: '2h' }, 'did you mean maxWaitMs?'],
  [{ promtText: 'Go' }, 'did you mean promptText?'],
  [{ fallbacks: { models: [] } }, 'did you mean fallback?'],
  [{ fallback: { model: 'a/b' } }, 'did you mean fallback.models?'],
  [{ notify: { after: '1s' } }, 'did you mean notify.afterMs?'],
  [{ openTodos: true }, 'did you mean nudge.openTodos?'],
  [{ nudge: { maxWaitMs: 1 } }, 'did you mean maxWaitMs, directly under config?'],
  [{ 'maxWaitMs:2h': null }, 'put a space after the colon'],
  [{ failureRules: [{ match: 'x', class: 'transeint' }] }, 'class: did you mean transient?'],
  [{ notify: { to: [{ url, fromat: 'ntfy' }] } }, 'did you mean format?'],
  [{ colour: 'red' }, 'unknown key, so remove it'],
])('for %j it says: %s', (config, advice) => {
  expect(parse(config)).toEqual({ value: DEFAULT_SETTINGS, problems: [expect.stringContaining(advice)] })
  expect(parse(config).problems[0]).not.toContain('scanWindowMs')
})

it('drops only the bad entry of each list', () => {
  const rule = { match: 'busy', class: 'transient' }
  const { value, problems } = parse({
    failureRules: [{ match: 'x' }, rule, 'y'],
    fallback: { models: ['a/b', 7, null, 'c/d'] },
    notify: { to: [{ url, events: ['finsihed', 'needs-you'] }, { command: ['tell', 5] }] },
  })
  expect(value).toMatchObject({
    failureRules: [rule],
    fallback: { models: ['a/b', 'c/d'] },
    notify: { to: [{ url, events: ['needs-you'] }] },
  })
  expect(problems.map((line) => line.split(' ')[1])).toEqual([
    ...['failureRules.#1', 'failureRules.#3', 'fallback.models.#2', 'fallback.models.#3'],
    ...['notify.to.#1.events.#1', 'notify.to.#2'],
  ])
  expect(parseLeniently(guardSchema, { providerIds: ['a', 7] }).value.providerIds).toEqual(['a'])
})

it('a notifier whose only event is misspelt is not silenced', () => {
  expect(parse({ notify: { to: [{ url, events: ['needsyuo'] }] } }).value.notify.to[0].events).toContain('needs-you')
})

it.each([
  [{ enabled: 'maybe' }, false],
  [{ enable: false }, false],
  [{ disabled: true }, false],
  [{ 'enabled:false': null }, false],
  [{ 'enabled：false': null }, false],
  [{ config: { enabled: false } }, false],
  [{ 'enabled:true': null }, true],
  [{ enable: true }, true],
  [{ disabled: false }, true],
  [{ fallback: { enabled: false } }, true],
  [{ guard: { enabled: false } }, true],
])('with the mistake %j, enabled is %j', (config, enabled) => {
  expect(parse(config)).toEqual({ value: { ...DEFAULT_SETTINGS, enabled }, problems: [expect.any(String)] })
})

it('a key beside config is not taken, and a switch there goes to its cautious side', () => {
  expect(parse(undefined, { maxWaitMs: 1, dryRun: true })).toEqual({
    value: { ...DEFAULT_SETTINGS, dryRun: true },
    problems: [
      expect.stringMatching(/maxWaitMs is ignored.*not under config/),
      expect.stringContaining('dryRun is true'),
    ],
  })
})

it('a switch beside config that forbids nothing changes nothing', () => {
  const { value, problems } = parse(undefined, { dryRun: false, scanMode: 'true', liveWatch: true, enabled: true })
  expect([value, problems.length]).toEqual([DEFAULT_SETTINGS, 4])
})

it('no config makes it throw', () => {
  const keys = fc.constantFrom(...keysOf(settingsSchema).flatMap((key) => [key, ...key.split('.')]), 'url', '__proto__')
  fc.assert(
    fc.property(fc.anything({ key: fc.oneof(keys, fc.string()) }), (config) => {
      expect(parse(config).value.maxResumesPerPrompt).toBeLessThan(Infinity)
    }),
    { numRuns: 3000 },
  )
  const loop = { nudge: {} }
  loop.nudge.openTodos = loop
  expect(parse(loop).problems).toEqual([expect.stringContaining('nudge.openTodos is ignored')])
})

it('what is shown can be copied back into a config', () => {
  const { value } = parse({ maxWaitMs: '90 min', retryDelayMs: 1500, queueGraceMs: 0.5, maxTokensPerPrompt: '2M' })
  const shown = shownSettings(value, {}, [], SAY.en).filter(({ value: text }) => text !== undefined)
  const copied = shown.map(({ key, value: text }) => [key, /^["[]/.test(text) ? JSON.parse(text) : text])
  expect(parse(Object.fromEntries(copied))).toEqual({ value, problems: [] })
})
