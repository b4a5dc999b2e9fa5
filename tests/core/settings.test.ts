import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { keysOf } from '../../src/config/fields.ts'
import { REASONS } from '../../src/core/reasons.ts'
import { DEFAULT_SETTINGS, settingsSchema } from '../../src/core/settings.ts'
import { parseLeniently } from '../../src/setup/diagnosis/mistake-line.ts'

const parse = (config) => parseLeniently(settingsSchema, config)
const page = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8')

it("takes the earlier plugin's config as it stands, with its placeholder for no target", () => {
  const earlier = {
    targetSessionId: 'session-00000000-0000-0000-0000-000000000000',
    scanMode: true,
    scanWindowMs: 3_600_000,
    bootGraceMs: 1_800_000,
    initialDelayMs: 3000,
    pollIntervalMs: 5000,
    promptText: '继续',
    liveWatch: false,
    maxResumeAttempts: 5,
    skipWhenInputPending: false,
  }
  expect(parse(earlier)).toEqual({
    value: { ...DEFAULT_SETTINGS, ...earlier, targetSessionId: undefined },
    problems: [],
  })
})

it.each([undefined, null, {}, { restart: null, liveWatch: null, bootGraceMs: Infinity }])(
  'gives the defaults for %j',
  (config) => {
    expect(parse(config)).toEqual({ value: DEFAULT_SETTINGS, problems: [] })
  },
)

it.each([
  [{ retryDelayMs: -1 }, /^config retryDelayMs is ignored: expected a length of time such as 30s/],
  [{ maxWaitMs: NaN }, /maxWaitMs .*expected a length of time/],
  [{ maxResumeAttempts: 1.5 }, /maxResumeAttempts .*expected a whole number/],
  [{ restart: { allowTool: 'sure' } }, /allowTool .*expected true or false/],
  [{ scanWindow: 5 }, /^config has a key that is ignored: unknown key, did you mean scanWindowMs/],
  [{ promptText: ' ' }, /promptText .*not blank/],
  [{ failureRules: [{ match: 'x', class: 'soon' }] }, /failureRules.#1 .*class: expected one of transient, /],
  [{ restart: 3 }, /restart .*expected a map/],
  [{ constructor: 1 }, /^config has a key that is ignored: unknown key/],
])('names the mistake in %j, and uses the default', (config, line) => {
  expect(parse(config)).toEqual({ value: DEFAULT_SETTINGS, problems: [expect.stringMatching(line)] })
})

describe('a switch that cannot be read', () => {
  const CAUTIOUS = { dryRun: true, liveWatch: false, scanMode: false, skipWhenInputPending: true }
  const advice = (key) => `${key} is ${CAUTIOUS[key]} until you write ${key}: true or ${key}: false`
  const cautiousIn = (key) => ({
    value: { ...DEFAULT_SETTINGS, [key]: CAUTIOUS[key] },
    problems: [expect.stringContaining(advice(key))],
  })

  describe.each(Object.keys(CAUTIOUS))('%s', (key) => {
    it.each(['ture', 'maybe', 0, 1, '', [true], {}].map((value) => [value]))(
      'takes the cautious side for %j',
      (value) => {
        expect(parse({ [key]: value })).toEqual(cautiousIn(key))
        expect(parse({ [key]: value }).problems[0]).toContain(`${key} is ignored: expected true or false`)
      },
    )

    const spellings = ['_$&', '-$&', ' $&'].map((gap) => key.replace(/[A-Z]/g, gap).toLowerCase())
    const slips = [key.slice(0, -1), `${key}s`, key[1] + key[0] + key.slice(2), `x${key.slice(1)}`, `${key}:true`]
    it.each([key.toLowerCase(), key.toUpperCase(), ...spellings])('is not one when spelt %s', (written) => {
      for (const value of [true, false]) expect(parse({ [written]: value })).toEqual(parse({ [key]: value }))
    })

    it.each(slips)('takes it when spelt %s', (written) => {
      for (const value of [true, false]) expect(parse({ [written]: value })).toEqual(cautiousIn(key))
    })

    it('takes it when a second spelling stands before or after the right one', () => {
      const [right, wrong] = [{ [key]: !CAUTIOUS[key] }, { [key.toLowerCase()]: CAUTIOUS[key] }]
      expect(parse({ ...right, ...wrong })).toEqual(cautiousIn(key))
      expect(parse({ ...wrong, ...right })).toEqual(cautiousIn(key))
    })

    it.each(['restart', 'config'])('takes it when indented under %s', (parent) => {
      expect(parse({ [parent]: { [key]: CAUTIOUS[key] } })).toEqual(cautiousIn(key))
    })

    it.each([true, false])('is %j when written so', (value) => {
      expect(parse({ [key]: value })).toEqual({ value: { ...DEFAULT_SETTINGS, [key]: value }, problems: [] })
    })
  })

  it.each([['dryRun:true'], [[{ dryRun: true }]], [false], [7]])('is every switch, when the config is %j', (config) => {
    const { value, problems } = parse(config)
    expect(value).toEqual({ ...DEFAULT_SETTINGS, ...CAUTIOUS })
    expect(problems).toEqual([expect.stringContaining('config is ignored: expected a map')])
    for (const [key, side] of Object.entries(CAUTIOUS)) expect(problems[0]).toContain(`${key} is ${side}`)
  })
})

it('the manual lists every config key', () => {
  expect(keysOf(settingsSchema).filter((key) => !page('docs/config.md').includes(`| \`${key}\` |`))).toEqual([])
})

it('the docs explain every reason that the journal can print', () => {
  const text = page('docs/why-not-resumed.md')
  expect(
    Object.entries(REASONS).filter(([code, { words }]) => !text.includes(words) || !text.includes(`\`${code}\``)),
  ).toEqual([])
})

it.each([
  { notify: { 'url:https://ntfy.example/plumtree': null } },
  { 'https://ntfy.example/plumtree': null },
  { notify: { 'secret:plumtree': null } },
  { notify: 'ntfy.example/plumtree' },
  { notify: { to: { urll: 'https://ntfy.example/plumtree' } } },
  { notify: { to: [{ 'url:https://ntfy.example/plumtree': null }] } },
  { 'notify.to': 'ntfy.example/plumtree' },
  { NOTIFY: { TO: ['ntfy.example/plumtree'] } },
  { apiKey: 'plumtree' },
  { 'apiKey:sk-plumtree': null },
  { notify: { 'to:ntfy.example/plumtree': null } },
  { 'ntfy.example/plumtree': null },
  { token: 'plumtree' },
  { webhook: 'hooks.example/plumtree' },
  { too: 'ntfy.example/plumtree' },
  { notfy: { to: [{ command: ['tell', 'plumtree'] }] } },
  { to: ['ntfy.example/plumtree'] },
])('a mistake in %j is named without its secret', (config) => {
  expect(parseLeniently(settingsSchema, config).problems).toEqual([expect.not.stringContaining('plumtree')])
})

it('a bad target costs only itself', () => {
  const url = 'https://ntfy.example/plumtree'
  const { value, problems } = parseLeniently(settingsSchema, { notify: { to: [{ url, format: 'pigeon' }, { url }] } })
  expect([value.notify.to, problems]).toMatchObject([
    [{ url }],
    [expect.stringMatching(/^config notify\.to\.#1 is ignored: format: expected one of json, /)],
  ])
})
