import { expect, it } from 'vitest'
import { outlookOf } from '../../src/client/outlook.ts'
import { describeAnswer, describeRefusal } from '../../src/client/sentences.ts'
import { en } from '../../src/client/words/en.ts'
import { zh } from '../../src/client/words/zh.ts'
import { REASONS } from '../../src/core/reasons.ts'

const PLACEHOLDER = /\{(\w+)\}/g
const translator = (words) => (key, values) => words[key].replace(PLACEHOLDER, (_, name) => values[name])
const NOON = new Date(2026, 2, 3, 12).getTime()
const HOUR = 3_600_000

it.each([
  [{ code: 'rate-limit', action: 'continue', dueAt: NOON + 41_200 }, 'Rate limited. Continuing in 42 s'],
  [{ code: 'rate-limit', action: 'rearm-goal', dueAt: NOON + 59_500 }, 'Rate limited. Continuing in 1 min 0 s'],
  [{ code: 'cut-off', action: 'continue', dueAt: NOON - 1 }, 'The last turn was cut off. Continuing…'],
  [{ code: 'quota-window', action: 'continue', dueAt: NOON + 3 * HOUR }, 'Quota used up. Continuing at 3:00 PM'],
  [
    { code: 'quota-window', action: 'continue', dueAt: NOON + 20 * HOUR },
    'Quota used up. Continuing at Mar 4, 8:00 AM',
  ],
  [{ code: 'funds', failureClass: 'balance', action: 'probe' }, 'The balance is empty. Waiting for the provider…'],
  [{ code: 'attempts', failureClass: 'transient', action: 'none' }, 'Stopped trying: every continue failed.'],
  [{ code: 'restart-loop', action: 'none' }, 'DSH keeps stopping during this work. Not trying again.'],
  [
    { code: 'restart-loop', action: 'continue', dueAt: NOON + 9000 },
    'DSH keeps stopping during this work. Continuing in 9 s',
  ],
  [{ code: 'brand-new', action: 'none' }, 'The work has stopped (brand-new).'],
])('%j', (answer, expected) => {
  const { cause, next = '' } = describeAnswer(translator(en), answer, NOON)
  expect(`${cause} ${next}`.trim().replace(/\s/g, ' ')).toBe(expected)
})

it('has words for every reason that the strip can show', () => {
  // `asked` is only ever the answer to a command.
  const shown = Object.keys(REASONS).filter((code) => code !== 'asked' && outlookOf(code).strip)
  expect(shown.filter((code) => !(`cause.${code}` in en))).toEqual([])
})

it('has the same placeholders in both languages', () => {
  const placeholders = (words) => Object.entries(words).map(([key, text]) => [key, text.match(PLACEHOLDER)?.sort()])
  expect(placeholders(zh)).toEqual(placeholders(en))
})

it('translates a refusal that it knows, and passes on any other', () => {
  const refusal = (text) => describeRefusal(translator(zh), { kind: 'refused', text })
  expect(refusal(`Not continued: ${REASONS.archived}.`)).toBe('未能继续。此会话已归档。')
  expect(refusal('/autoresume failed: disk full')).toBe('/autoresume failed: disk full')
})

it.each([
  ['log-gone', 'the log was deleted, moved or replaced'],
  ['no-project', 'the project folder is missing'],
  ['too-large', 'the session is too large to load safely'],
  ['own-state', 'own state cannot be read or saved'],
])('words %s, with advice, as a status and as a refusal', (code, reason) => {
  for (const words of [en, zh]) {
    const t = translator(words)
    const { cause, next } = describeAnswer(t, { code, action: 'none' }, NOON)
    expect([cause, next]).toEqual([t(`cause.${code}`), t(`advice.${code}`)])
    expect(describeRefusal(t, { kind: 'refused', text: `Not continued: ${reason}.` })).toBe(t('refused', { cause }))
  }
})

it('advises Stop after a late Cancel only while there is a turn to stop', () => {
  const said = (running) => describeRefusal(translator(en), { kind: 'too-late' }, running)
  expect([said(true), said(false)]).toEqual([expect.stringContaining('Stop'), expect.not.stringContaining('Stop')])
})
