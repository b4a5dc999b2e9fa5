import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { dump, load } from 'js-yaml'
import { describe, expect, test } from 'vitest'
import { keysOf } from '../../src/config/fields.ts'
import { PARTS } from '../../src/setup/diagnosis/parts.ts'
import { readSetup } from '../../src/setup/diagnosis/read-setup.ts'
import { ROOT } from '../support/install-plugin.ts'
import { HOME_PATCH, homeOf, PATCH, profileWith, row, SETTINGS, TEMPLATE, writeFiles } from './homes.ts'

const GUARD = 'dsh-autoresume-review-guard'

function setupOf(files) {
  const home = homeOf(files)
  const setup = readSetup(home, 'web')
  const local = (text) => text?.replaceAll(join(home, '/'), '').replaceAll('\\', '/')
  return { ...setup, configFile: local(setup.configFile), warnings: setup.warnings.map(local) }
}

test('the parts are the rows of our own bundle, and their common keys exist', () => {
  const [{ insert }] = load(readFileSync(join(ROOT, 'cordis.patch.yml'), 'utf8')) as [{ insert }]
  expect(PARTS.map(({ id, name, shipsDisabled }) => ({ id, name, disabled: shipsDisabled || undefined }))).toEqual(
    insert,
  )
  for (const { schema, commonKeys } of PARTS) {
    expect([...keysOf(schema), ...Object.keys(schema.shape)]).toEqual(expect.arrayContaining(commonKeys))
  }
})

describe('the config', () => {
  test.each([
    ['a plain row', row('{ maxWaitMs: 2h }')],
    ['a byte-order mark', `\uFEFF${row('{ maxWaitMs: 2h }')}`],
    ['Windows line ends', row('\n    maxWaitMs: 2h').replaceAll('\n', '\r\n')],
    ['JSON', '[{"id":"dsh-autoresume","name":"dsh-autoresume","config":{"maxWaitMs":"2h"}}]'],
    ['a later row with no config', `${row('{ maxWaitMs: 2h }')}- { id: dsh-autoresume, disabled: false }`],
    ['an earlier row that loses nothing', row('{ max_wait_ms: 120 min, dryRun: false }') + row('{ maxWaitMs: 2h }')],
  ])('is read with %s', (_, patch) => {
    expect(setupOf({ [PATCH]: patch })).toMatchObject({
      config: { maxWaitMs: '2h' },
      configFile: PATCH,
      disabled: false,
      warnings: [],
    })
  })

  test('is unset in a new profile, and where there is no home', () => {
    const unset = { config: undefined, beside: {}, disabled: false, warnings: [], guard: { disabled: true } }
    expect(setupOf({})).toMatchObject({ ...unset, mounted: true })
    expect(readSetup(join(homeOf(), 'absent'), 'web')).toMatchObject({ ...unset, mounted: false })
  })

  test("in the home's patch replaces the profile's, and the lost keys are named", () => {
    const profiles = row('{ maxWaitMs: 2h, dryRun: true, notify: { to: [{ url: "https://example.com/SECRET" }] } }')
    const { config, configFile, warnings } = setupOf({ [PATCH]: profiles, [HOME_PATCH]: row('{ dryRun: true }') })
    expect([config, configFile]).toEqual([{ dryRun: true }, HOME_PATCH])
    expect(warnings).toEqual([
      `${PATCH}: the config of dsh-autoresume on line 2 is replaced whole by the one in ${HOME_PATCH}, which loses maxWaitMs, notify.to. Keep the whole config in one of the two files`,
    ])
  })

  test("of another bundle applies, and is the user's to replace", () => {
    const files = {
      ...profileWith(['dsh-autoresume', 'team']),
      'profiles/web/node_modules/team/cordis.patch.yml': row('{ maxWaitMs: 2h }'),
    }
    expect(setupOf(files).config).toEqual({ maxWaitMs: '2h' })
    const { config, warnings } = setupOf({ ...files, [PATCH]: row('{ dryRun: true }') })
    expect([config, warnings]).toEqual([{ dryRun: true }, []])
  })

  test('follows a row that was inserted by hand, under any id', () => {
    const patch = `- insert: [{ id: mine, name: dsh-autoresume }]\n${row('{ scanMode: false }', 'mine')}`
    const setup = setupOf({ ...profileWith([]), [PATCH]: patch })
    expect(setup).toMatchObject({ mounted: true, config: { scanMode: false }, warnings: [] })
  })

  test('has the switches under a misspelt config beside it', () => {
    const { beside } = setupOf({ [PATCH]: '- { id: dsh-autoresume, confg: { dryRun: true, maxWaitMs: 2h } }' })
    expect(beside).toEqual({ dryRun: true })
  })

  test('has the keys with no config level beside it', () => {
    const { config, beside, warnings } = setupOf({
      [PATCH]: '- id: dsh-autoresume\n  dry_run: true\n  notify.afterMs: 1s',
    })
    expect([config, beside, warnings]).toEqual([undefined, { dry_run: true, 'notify.afterMs': '1s' }, []])
  })
})

test.each([
  ['true', true, 0],
  ['false', false, 0],
  ['', false, 0],
  ['yes', true, 0],
  ['"false"', true, 1],
  ['no', true, 1],
  ['!!js process.env.OFF', false, 0],
])('disabled: %s', (value, disabled, warnings) => {
  const setup = setupOf({ [PATCH]: `- id: dsh-autoresume\n  disabled: ${value}` })
  expect([setup.disabled, setup.warnings.length]).toEqual([disabled, warnings])
})

describe('a mistake is named with its file and its fix, and no value', () => {
  test.each([
    [TEMPLATE + row('{ a: SECRET }'), /empty list "\[\]" on line 2, so DSH will not start. Delete that "\[\]"$/],
    [row('{ a: SECRET }') + TEMPLATE, /empty list "\[\]" on line 4/],
    [`[]${row('{ a: SECRET }')}`, /empty list "\[\]" on line 1/],
    ['', /it is empty, so DSH will not start. Write \[\] in it/],
    ['# SECRET\n', /it is empty/],
    ['id: dsh-autoresume\nconfig: { a: SECRET }', /not a list of rows.*"- id: NAME"/],
    ['- id:SECRET', /row on line 1 has no keys.*after the colon/],
    ['- insert: { id: SECRET }', /insert on line 1 is not a list of rows/],
    ['- id: a\n  key: "SECRET\n', /at line 2, .*Close the quote/],
    ['- id: a\n\tkey: SECRET\n', /at line 2, .*not tabs/],
    ['- id: a\n  key: *SECRET\n', /at line 2, .*in quotes/],
    ['- id: a\n  key: !SECRET\n', /at line 2, .*in quotes/],
    ['- id: a\n  key: "C:\\SECRET"\n', /at line 2, .*single quotes/],
    ['- id: a\n  key: 1\n  key: SECRET\n', /at line 3, .*written twice/],
    ['- id: a\n  config：\n    key: SECRET\n', /at line 3, .*in place of "："/],
    ['- id: a\n---\n- id: SECRET\n', /not one valid YAML document.*Remove the "---"/],
    ['```yaml\n- id: SECRET\n```\n', /at line 1, .*Delete the lines that start with ```/],
    ['- id: a\n  config:\n    b:\u00A0SECRET\n    c: 1\n', /at line 4, .*only looks like a space/],
    ['- id: a\n\u00A0\u00A0config: SECRET\n', /at line 2, .*only looks like a space/],
    [Buffer.from(`\uFEFF${row('SECRET')}`, 'utf16le'), /Save the file as UTF-8/],
    ['- insert: [{ id: dsh-autoresume, name: dsh-autoresume }]', /there already, so DSH will not start. Remove/],
    [`- insert: [{ id: ${GUARD}, name: dsh-autoresume/review-guard }]`, /-guard on line 1, which is there already/],
    ['- insert: [{ id: again, name: dsh-autoresume }]', /a second time on line 1/],
    [
      row('{ a: SECRET }', 'autoresume'),
      /row on line 1 has an id that no plugin has, .* Start it with "- id: dsh-autoresume"$/,
    ],
    [row('{}', 'DSH_AutoResmue'), /line 1 has an id that/],
    [row('{}', '"dsh-autoresume\\e[2J"'), /line 1 has an id that/],
    [row('{ notify: { to: SECRET } }', 'overnight'), /line 1 has an id that.*"- id: dsh-autoresume"$/],
    [row('{}', 'dsh-autoresume/review-guard'), /"- id: dsh-autoresume-review-guard"$/],
    [row('{}', 'dsh-review-format-guard'), /"- id: dsh-autoresume-review-guard"$/],
    ['- { name: dsh-autoresume, config: {} }', /line 1 has no id.*"- id: dsh-autoresume"$/],
    ['- dsh-autoresume: { dryRun: true }', /line 1 has no id/],
    ['- { ID: dsh-autoresume }', /line 1 has no id/],
    ['- id: dsh-autoresume\n- config: { dryRun: true }', /line 2 has no id.*Replace its dash/],
    [
      '- { id: dsh-autoresume, name: Overnight, config: { dryRun: true } }',
      /line 1 has a name that is not dsh-autoresume.*Remove its name/,
    ],
    ['- { id: dsh-autoresume, insert: [], config: { dryRun: true } }', /has an insert, so DSH skips/],
    [
      '- { id: dsh-autoresume, confg: { a: SECRET } }',
      /a key on line 1 that DSH ignores. Write "config:" in its place/,
    ],
    ['- { id: dsh-autoresume, options: { dryRun: true } }', /a key on line 1 .*Write "config:"/],
    ['- { id: dsh-autoresume, disable: true }', /a key on line 1 .*Write "disabled:"/],
    ['- { id: dsh-autoresume, url:https://example.com/SECRET }', /a key on line 1 that DSH ignores/],
    [`- { id: ${GUARD}, retries: 1 }`, /review guard's retries on line 1 is not under config/],
    [`- { id: ${GUARD}, disabled: "false" }`, /disabled on line 1 is text.*no quotes/],
    [row('{ dryRun: true }') + row(''), /by a later row with the same id, which loses dryRun. Join/],
  ])('in the patch %j', (patch, message) => {
    const { warnings, config } = setupOf({ [PATCH]: patch })
    expect(warnings).toEqual([expect.stringMatching(message)])
    expect(warnings[0]).toMatch(/^profiles\/web\/cordis.patch.yml: \P{Cc}+$/u)
    expect(warnings[0]).not.toContain('SECRET')
    expect(config ?? undefined).toBeUndefined()
  })

  test.each([
    ['dsh-autoresume: { dryRun: true, notify: { to: SECRET } }', /ignores dryRun, notify.to on line 1. Move/],
    ['autoresume: { config: { maxWaitMs: 2h } }', /ignores maxWaitMs on line 1/],
    ['plugins:\n  dsh-autoresume: { dryRun: true }', /ignores dryRun on line 2/],
    ['resume: { scanWindowMs: 2h }', /ignores scanWindowMs on line 1/],
    [
      'dryRun: true',
      /ignores dryRun on line 1. Move that under "config:" in the row "- id: dsh-autoresume" of profiles\/web/,
    ],
    ['fallback: { models: [SECRET] }', /ignores fallback.models/],
    [`${GUARD}: { retries: 1 }`, /ignores retries on line 1.*"- id: dsh-autoresume-review-guard"/],
    [row('{ a: SECRET }'), /not a map of sections, so DSH will not start/],
    ['a:\n  key: "SECRET\n', /not valid YAML at line 2.*Close the quote/],
    ['a:\n  key: "one\n  SECRET"\n', /not valid YAML at line 2/],
    ['a:\n  key: { b: 1,\n  c: SECRET }\n', /not valid YAML at line 3.*indent/],
    ['a:\n\tkey: SECRET\n', /at line 2, .*not tabs/],
    ['a: 1\na: SECRET\n', /at line 2, .*written twice/],
    ['a: *SECRET\n', /not one valid YAML document.*in quotes/],
    ['```yaml\na: SECRET\n```\n', /Delete the lines that start with ```/],
  ])('in the settings %j', (settings, message) => {
    const { warnings } = setupOf({ [SETTINGS]: settings })
    expect(warnings).toEqual([expect.stringMatching(message)])
    expect(warnings[0]).toMatch(/^settings.yaml: /)
    expect(warnings[0]).not.toContain('SECRET')
  })

  test.each([
    [
      { 'profiles/web/cordis.patch.yaml': row('{}') },
      /^profiles\/web\/cordis.patch.yaml: .*Move the row to .*patch.yml$/,
    ],
    [{ 'profiles/web/cordis.yml': row('{}') }, /^profiles\/web\/cordis.yml: /],
    [{ 'profiles/web/package.json': '{ SECRET' }, /^profiles\/web\/package.json: it is not a valid manifest/],
    [{ [`${HOME_PATCH}/file`]: '' }, /^cordis.patch.yml: it cannot be read \(EISDIR\)/],
  ])('in %j', (files, message) => expect(setupOf(files).warnings).toEqual([expect.stringMatching(message)]))
})

test.each([
  { [PATCH]: row('{ enabled: true, retryDelayMs: 5, maxWaitMs: 9, dryRun: true, notify: true }', 'llm-retry') },
  { [PATCH]: row('{ timeoutMs: 5, retries: 1 }', 'auto-review') + row('{ root: !!js dshHomePath("x") }', 'store') },
  { [PATCH]: row('{ scanMode: fast, depth: 2, paths: [] }', 'indexer') },
  { [PATCH]: row('{ maxReplayBytes: 2048 }', 'dsh-review-format-guard'), ...profileWith(['dsh-review-format-guard']) },
  { [PATCH]: `- insert: [{ id: auto-resume, name: ./mine.mjs }]\n${row('{ liveWatch: true }', 'auto-resume')}` },
  { 'profiles/web/cordis.yml': '[{ id: llm, name: "@deepseek-ai/dsh-llm" }, { id: dsh-autoresume }]' },
  { [SETTINGS]: '' },
  { [SETTINGS]: 'a:\n  1: \u0001\n  "1": b' },
  { [SETTINGS]: 'dsh-autoresume: {}' },
  { [SETTINGS]: '\uFEFFdsh-autoresume:\n' },
  { [SETTINGS]: 'llm-deepseek: { retryPolicy: { initialDelayMs: 5 }, key: !secret x, list: !!set { a } }' },
  { [SETTINGS]: 'notify: { sound: true }\nauto-continue: { enabled: true, promptText: go, notify: true }' },
])('there is no alarm for %j', (files) => expect(setupOf(files).warnings).toEqual([]))

test('no shape of file makes it throw', () => {
  const home = homeOf()
  const word = fc.constantFrom(
    ...['id', 'name', 'config', 'insert', 'group', 'disabled', 'notify', 'to', 'dryRun', 'plugins', 'toString'],
    ...['__proto__', 'constructor', 'dsh-autoresume', GUARD],
  )
  const { map } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      word,
      fc.constantFrom(null, true, 0),
      fc.array(tie('value'), { maxLength: 2 }),
      tie('map'),
    ),
    map: fc.dictionary(word, tie('value'), { maxKeys: 4 }),
  }))
  const rows = fc.array(
    fc.oneof(
      map,
      map.map((keys) => ({ ...(keys as object), id: 'dsh-autoresume' })),
    ),
    { maxLength: 4 },
  )
  const circular = '- &a { id: dsh-autoresume, config: *a }\n- insert: &b [{ group: true, config: *b }]\n- *a'
  const property = fc.property(
    rows.map((each) => dump(each)),
    map,
    (patch, settings) => {
      writeFiles(home, { [PATCH]: patch, [SETTINGS]: dump(settings) })
      expect(() => readSetup(home, 'web')).not.toThrow()
    },
  )
  fc.assert(property, { seed: 1, numRuns: 400, examples: [[circular, {}]] })
})
