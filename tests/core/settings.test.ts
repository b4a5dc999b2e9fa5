import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { parseLeniently } from '../../src/core/lenient-config.ts'
import { REASONS } from '../../src/core/reasons.ts'
import { DEFAULT_SETTINGS, settingsSchema } from '../../src/core/settings.ts'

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

it.each([undefined, null, {}, { restart: null, bootGraceMs: Infinity }])('gives the defaults for %j', (config) => {
  expect(parse(config)).toEqual({ value: DEFAULT_SETTINGS, problems: [] })
})

it.each([
  ['fast', /^config = "fast" is ignored: expected a map/],
  [{ retryDelayMs: -1 }, /^config retryDelayMs = -1 is ignored: expected a number of milliseconds, at least 0/],
  [{ maxWaitMs: NaN }, /maxWaitMs = NaN .*expected a number of milliseconds/],
  [{ maxResumeAttempts: 1.5 }, /maxResumeAttempts = 1.5 .*expected a whole number/],
  [{ dryRun: 'true' }, /dryRun = "true" .*expected true or false/],
  [{ promptText: ' ' }, /promptText = " " .*not blank/],
  [{ failureRules: [{ match: 'x', class: 'soon' }] }, /failureRules = .*expected one of transient, .* at 0\.class/],
  [{ restart: 3 }, /restart = 3 .*expected a map/],
  [{ constructor: 1 }, /constructor = 1 .*unknown key/],
])('names the mistake in %j, and uses the default', (config, line) => {
  expect(parse(config)).toEqual({ value: DEFAULT_SETTINGS, problems: [expect.stringMatching(line)] })
})

it.each(['README.md', 'README.zh.md'])('%s lists every config key', (path) => {
  const keys = [...Object.keys(settingsSchema.shape), ...Object.keys(DEFAULT_SETTINGS.restart)]
  expect(keys.filter((key) => !new RegExp(`[\`.]${key}[\`.]`).test(page(path)))).toEqual([])
})

it('the docs explain every reason that the journal can print', () => {
  const text = page('docs/why-not-resumed.md')
  expect(
    Object.entries(REASONS).filter(([code, words]) => !text.includes(words) || !text.includes(`\`${code}\``)),
  ).toEqual([])
})
