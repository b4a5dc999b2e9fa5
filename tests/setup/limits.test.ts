import { expect, test } from 'vitest'
import { changeCard } from '../../src/config/card.ts'
import { LONGEST_NAME, LONGEST_TEXT, MORE_MISTAKES, MOST_ENTRIES, MOST_MISTAKES } from '../../src/config/limits.ts'
import { readCardText } from '../../src/own-state/card-text.ts'
import { configProblems } from '../../src/setup/diagnosis/config-problems.ts'
import { parseLeniently } from '../../src/setup/diagnosis/mistake-line.ts'
import { GUARD, PLUGIN } from '../../src/setup/diagnosis/parts.ts'
import { readSetup } from '../../src/setup/diagnosis/read-setup.ts'
import { textOf } from './damaged-cards.ts'
import { homeOf, PATCH, row } from './homes.ts'

const many = (count, entry) => Array.from({ length: count }, (_, place) => entry(place))
const keys = (count) => Object.fromEntries(many(count, (place) => [`key${place}`, 1]))
const models = (count) => many(count, (place) => `gateway/m${place}`)
const url = 'https://ntfy.example/topic'

test.each([
  ['fallback.models', PLUGIN, MOST_ENTRIES, models],
  ['notify.to', PLUGIN, MOST_ENTRIES, (count) => many(count, () => ({ url }))],
  ['notify.to', PLUGIN, MOST_ENTRIES, (count) => ({ url, events: many(count, () => 'finished') })],
  ['failureRules', PLUGIN, MOST_ENTRIES, (count) => many(count, () => ({ match: 'x', class: 'transient' }))],
  ['providerIds', GUARD, MOST_ENTRIES, models],
  ['promptText', PLUGIN, LONGEST_TEXT, (length) => 'x'.repeat(length)],
  ['failureRules', PLUGIN, LONGEST_TEXT, (length) => ({ match: 'x'.repeat(length), class: 'transient' })],
  ['fallback.models', PLUGIN, LONGEST_NAME, (length) => 'a/'.padEnd(length, 'x')],
  ['targetSessionId', PLUGIN, LONGEST_NAME, (length) => 'x'.repeat(length)],
  ['providerIds', GUARD, LONGEST_NAME, (length) => 'x'.repeat(length)],
])('%s is taken at its limit, and refused past it in one line, case %#', (key, { schema }, limit, make) => {
  expect(parseLeniently(schema, { [key]: make(limit) }).problems).toEqual([])
  for (const size of [limit + 1, limit * 100]) {
    expect(parseLeniently(schema, { [key]: make(size) }).problems).toEqual([
      expect.stringMatching(new RegExp(`^config ${key}.{0,30} is ignored: .{0,9}expected at most ${limit} .{0,40}$`)),
    ])
  }
})

test('no entry of a list that is too long is looked at', () => {
  const entry = {
    get url() {
      return expect.unreachable()
    },
  }
  const { value } = parseLeniently(PLUGIN.schema, { notify: { to: many(10_000, () => entry) } })
  expect(value.notify.to).toEqual([])
})

test.each([{ maxWaitMs: '1'.repeat(1e6) }, { ['x'.repeat(1e6)]: 1 }, { notify: keys(10_000) }, keys(10_000)])(
  'a huge time, key or map gets one short line, case %#',
  (config) => expect(parseLeniently(PLUGIN.schema, config).problems).toEqual([expect.stringMatching(/^.{1,300}$/)]),
)

test('a switch behind the mistakes that are named still takes its cautious side', () => {
  const { value, problems } = parseLeniently(PLUGIN.schema, { ...keys(50), dryRun: 'ture' })
  expect([value.dryRun, problems.length, problems.at(-1)]).toEqual([true, MOST_MISTAKES + 1, MORE_MISTAKES])
})

test.each([
  ['keys', [{ id: PLUGIN.id, config: keys(MOST_ENTRIES) }]],
  ['keys beside config', [{ id: PLUGIN.id, ...keys(2000) }]],
  ['rows', many(2000, () => ({ id: 'autoresume' }))],
])('only the first mistakes are named of many %s', (_, rows) => {
  const setup = readSetup(homeOf({ [PATCH]: JSON.stringify(rows) }), 'web')
  const lines = [...setup.warnings, ...configProblems(PLUGIN.schema, setup).map(({ text }) => text)]
  expect([lines.length, lines.at(-1)]).toEqual([MOST_MISTAKES + 1, expect.stringContaining(MORE_MISTAKES)])
})

test('a fault that stops the boot is named before the others', () => {
  const patch = `${row('{}', 'autoresume').repeat(50)}- insert: [{ id: dsh-autoresume, name: dsh-autoresume }]`
  expect(readSetup(homeOf({ [PATCH]: patch }), 'web').faults[0].stopsBoot).toBe(true)
})

test.each([
  ['promptText', 'x'.repeat(LONGEST_TEXT + 1)],
  ['fallback.models', models(MOST_ENTRIES + 1)],
  ['fallback.models', ['x'.repeat(LONGEST_NAME + 1)]],
  ['maxWaitMs', '1'.repeat(1e6)],
])('the card refuses too large a %s, from the page and from its file', (key, value) => {
  expect(changeCard({}, { [key]: value })).toEqual({ refused: [key] })
  expect(readCardText(textOf({ enabled: false, [key]: value }))).toEqual({
    card: { enabled: false },
    cause: 'damaged',
    unknown: [key],
  })
})

test('the card refuses a change of too many keys as a whole', () => {
  expect(changeCard({}, keys(10_000))).toEqual({ refused: ['change'] })
})
