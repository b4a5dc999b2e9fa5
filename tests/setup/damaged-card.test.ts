import { mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { check } from '../../src/cli/check/check.ts'
import { marksOnDisk } from '../../src/own-state/marks.ts'
import { Notes } from '../../src/own-state/notes.ts'
import { OwnStateFault, recordsOnDisk } from '../../src/own-state/records.ts'
import { Configuration } from '../../src/setup/configuration.ts'
import { ROOT } from '../support/install-plugin.ts'
import { asWindowsSavesIt, CARD, cardWith, DAMAGE, textOf } from './damaged-cards.ts'
import { homeOf, PATCH, row, writeFiles } from './homes.ts'

const URL = 'https://ntfy.example/topic'
const SAVED = cardWith(URL)
const CONFIG = { fallback: { models: ['gateway/large'] }, nudge: { openTodos: true }, maxTokensPerPrompt: 1000 }

/** A home whose card was once read whole, if one is given, and then became `files`. */
function homeWith(card, files = {}) {
  const home = homeOf({ [PATCH]: row(JSON.stringify(CONFIG)), [CARD]: card && textOf(card) })
  const folder = join(home, 'dsh-autoresume', 'cards')
  const start = () => {
    const records = recordsOnDisk(join(home, 'dsh-autoresume'), expect.unreachable)
    return new Configuration({ config: CONFIG, home, profile: 'web', records })
  }
  start().takeUp()
  rmSync(join(home, CARD), { force: true })
  writeFiles(home, files)
  const contents = () =>
    Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]))
  return { home, folder, start, boot: () => start().takeUp(), contents }
}

const addressesOf = ({ settings }) => settings.notify.to.map(({ url }) => url)

describe.each(Object.entries(DAMAGE))('a card with %s', (_, damage) => {
  const files = damage(textOf(SAVED))

  test.each([SAVED, undefined])('keeps resuming and the fallback off at every boot, copy %#', (copy) => {
    const { boot, contents } = homeWith(copy, files)
    const before = contents()
    for (const { settings, trouble } of [boot(), boot()]) {
      expect([settings.enabled, settings.fallback.models]).toEqual([false, []])
      expect(trouble.file).toContain('web.json')
    }
    expect(contents()).toEqual(before)
  })

  test('keeps its notifier and its text', () => {
    const inForce = homeWith(SAVED, files).boot()
    expect([addressesOf(inForce), inForce.settings.promptText]).toEqual([[URL], SAVED.promptText])
  })

  test('fails check, which writes nothing', () => {
    const { home, contents } = homeWith(SAVED, files)
    const before = contents()
    const { ok, checks } = check(home, 'web')
    expect([ok, contents()]).toEqual([false, before])
    expect(checks.filter((each) => each.check === 'card')).toMatchObject([
      { status: 'fail', text: expect.stringContaining('web.json'), fix: expect.stringContaining('press Save') },
    ])
    expect(JSON.stringify(checks)).not.toContain(URL)
  })

  test('is mended by a save, which turns nothing on and loses no file', () => {
    const { start, boot, contents, folder } = homeWith(SAVED, files)
    const configuration = start()
    const held = configuration.takeUp()
    configuration.cardFile.save(held.card)
    expect(boot()).toEqual({ ...held, trouble: undefined })
    const kept = Object.keys(contents()).filter((name) => !/^web\.json(\.last-good)?$/.test(name))
    expect(kept.map((name) => contents()[name])).toEqual(Object.values(files))
    expect(readdirSync(folder).map((name) => statSync(join(folder, name)).mode & 0o777)).toEqual([0o600, 0o600, 0o600])
  })
})

test('a byte-order mark and CRLF make no difference, to any record', () => {
  const { home, boot } = homeWith(undefined, {
    [CARD]: asWindowsSavesIt(textOf(SAVED)),
    'dsh-autoresume/install.json': asWindowsSavesIt('{"version":1,"firstRunAt":5}'),
  })
  expect(boot()).toMatchObject({ card: SAVED, trouble: undefined })
  expect(new Notes(recordsOnDisk(join(home, 'dsh-autoresume'), expect.unreachable)).firstRunAt(9)).toBe(5)
})

test('a card of release 1.5 opens whole, and gets its copy', () => {
  const text = readFileSync(join(ROOT, 'fixtures', 'own-state', 'v1.5', 'cards', 'web.json'), 'utf8')
  const { home, boot, contents } = homeWith(undefined, { [CARD]: text })
  const { card, trouble } = boot()
  expect([{ version: 1, ...card }, trouble]).toEqual([JSON.parse(text), undefined])
  expect(contents()).toEqual({ 'web.json': text, 'web.json.last-good': text })
  expect(check(home, 'web').checks.at(-1).text).toBe('fallback.models has #2, #3, which DSH does not have')
})

test('no cut turns anything on, though the copy has it all on', () => {
  const older = { enabled: true, 'fallback.models': ['a/b'], 'nudge.openTodos': true, maxTokensPerPrompt: 'unlimited' }
  const text = textOf({ ...SAVED, 'nudge.openTodos': false })
  const { home, boot } = homeWith(older)
  for (let length = 0; length < text.trimEnd().length; length++) {
    writeFiles(home, { [CARD]: text.slice(0, length) })
    expect(boot().settings, text.slice(0, length)).toMatchObject({
      enabled: false,
      fallback: { models: [] },
      nudge: { openTodos: false },
      maxTokensPerPrompt: 1000,
    })
  }
})

test.each([
  ['a bad notifier costs only itself', '{"version":1,"notifier":7}', [], true],
  ['a bad list holds the fallback', '{"version":1,"fallback.models":"none"}', ['fallback.models'], true],
  ['a bad limit holds resuming', '{"version":1,"enabled":true,"maxTokensPerPrompt":"lots"}', ['enabled'], false],
  [
    'a misspelt key may be any',
    '{"version":1,"enabeld":false}',
    ['enabled', 'fallback.models', 'nudge.openTodos'],
    false,
  ],
])('%s', (_, text, heldOff, enabled) => {
  expect(homeWith(undefined, { [CARD]: text }).boot()).toMatchObject({ settings: { enabled }, trouble: { heldOff } })
})

test('the keys on both sides of the damage are kept, and half a list is not', () => {
  const text = '{"version":1,"promptText":"Go, on","enabled":fal#se,"maxWaitMs":"2h","fallback.models":["a/b","c/d"'
  expect(homeWith(undefined, { [CARD]: text }).boot().card).toEqual({
    ...{ promptText: 'Go, on', maxWaitMs: '2h' },
    ...{ enabled: false, 'fallback.models': [], 'nudge.openTodos': false },
  })
})

test('a limit in the copy holds where it is the lower one', () => {
  expect(homeWith({ maxTokensPerPrompt: '10' }, { [CARD]: '' }).boot().settings.maxTokensPerPrompt).toBe(10)
})

test.each([
  ['removed by a newer release', '{"version":2}'],
  ['moved by a newer release', textOf({ version: 2, notifier: { url: `${URL}2`, format: 'pigeon' } })],
  ['moved, in a file that was then cut', textOf(cardWith(`${URL}2`)).slice(0, -8)],
])("the copy's notifier is not used once it was %s", (_, text) => {
  const inForce = homeWith(SAVED, { [CARD]: text }).boot()
  expect([addressesOf(inForce), inForce.trouble.lacksNotifier]).toEqual([[], true])
})

test('a card that was deleted is no fault, and its copy is emptied', () => {
  const { boot, contents } = homeWith(SAVED)
  expect(boot()).toMatchObject({ settings: { enabled: true }, trouble: undefined })
  expect(contents()).toEqual({ 'web.json.last-good': '{"version":1}\n' })
})

test('a card that turns unreadable holds all work and fails check, until it can be read', () => {
  const { home, start } = homeWith(undefined)
  const configuration = start()
  const notes = new Notes(configuration.records, marksOnDisk(join(home, 'dsh-autoresume'), { readOnly: true }))
  const told = []
  const look = () => configuration.isOutdated(({ trouble }) => told.push(trouble?.cause))
  configuration.takeUp()
  mkdirSync(join(home, CARD), { recursive: true })
  expect([look(), look(), told, check(home, 'web').ok]).toEqual([false, false, ['unreadable', undefined], false])
  expect(() => notes.session('a')).toThrow(OwnStateFault)
  rmdirSync(join(home, CARD))
  expect([look(), notes.session('a')]).toEqual([false, { session: 'a' }])
})

test('no change of its bytes makes a reader throw, or turns resuming on', () => {
  const text = textOf(SAVED)
  const { home, boot } = homeWith(SAVED)
  const junk = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom(...'{}[]":,#&*!|>\\\0'))
  const property = fc.property(fc.nat(text.length), fc.nat(20), junk, (at, length, put) => {
    const changed = text.slice(0, at) + put + text.slice(at + length)
    // With the whole key taken out, it is a good card that does not set it.
    fc.pre(changed !== text.replace('"enabled":false,', ''))
    writeFiles(home, { [CARD]: changed })
    expect(boot().settings.enabled, changed).toBe(false)
  })
  fc.assert(property, { seed: 1, numRuns: 500, examples: [[0, 0, '['.repeat(200_000)]] })
})
