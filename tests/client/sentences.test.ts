import { expect, it } from 'vitest'
import { hasActions, stripAnswer } from '../../src/client/outlook.ts'
import { buttonsOf } from '../../src/client/panel/rows.ts'
import { describeInSession, describeRefusal, inOneLine } from '../../src/client/sentences.ts'
import { en } from '../../src/client/words/en.ts'
import { zh } from '../../src/client/words/zh.ts'
import { REASONS } from '../../src/core/reasons.ts'
import { adviceOf } from '../../src/words/sentences.ts'
import { translator } from '../../src/words/translate.ts'

const PLACEHOLDER = /\{(\w+)\}/g
const NOON = new Date(2026, 2, 3, 12).getTime()
const HOUR = 3_600_000
const CODES = Object.keys(REASONS)
const t = translator(en)

const said = (answer, manner = { ticking: true }) =>
  inOneLine(t, describeInSession(t, answer, { now: NOON, inOwnZone: true, ...manner })).replace(/\s/g, ' ')
const atRest = (code) => ({ code, action: 'none', standing: REASONS[code].standing })
const hasStrip = (answer) => !!stripAnswer({ ask: 'repeatedly' }, answer)

it.each([
  [{ code: 'rate-limit', action: 'continue', dueAt: NOON + 41_200 }, 'Rate limited. Continuing in 42 s.'],
  [{ code: 'rate-limit', action: 'rearm-goal', dueAt: NOON + 59_500 }, 'Rate limited. Continuing in 1 min 0 s.'],
  [{ code: 'cut-off', action: 'continue', dueAt: NOON - 1 }, 'The last turn was cut off. Continuing…'],
  [
    { code: 'quota-window', action: 'continue', dueAt: NOON + 3 * HOUR },
    'Quota used up. Continuing in 3 h 0 min, at 3:00 PM.',
  ],
  [
    { code: 'quota-window', action: 'continue', dueAt: NOON + 20 * HOUR },
    'Quota used up. Continuing in 20 h 0 min, at Mar 4, 8:00 AM.',
  ],
  [
    { code: 'funds', failureClass: 'balance', action: 'probe', checkAt: NOON + 9000 },
    'The balance is empty. Top up, and the work goes on by itself. Next check in 9 s.',
  ],
  [
    { code: 'balance', failureClass: 'balance', action: 'continue', dueAt: NOON + HOUR, checkAt: NOON + 9000 },
    'The balance is empty. Top up, and the work goes on by itself. Next check in 9 s.',
  ],
  [
    { code: 'attempts', failureClass: 'transient', action: 'none' },
    'Stopped trying: every continue failed. Check the provider, then press Continue.',
  ],
  [{ code: 'restart-loop', action: 'none' }, 'DSH keeps stopping during this work. Find out why, then press Continue.'],
  [
    { code: 'restart-loop', action: 'continue', dueAt: NOON + 9000 },
    'DSH keeps stopping during this work. Continuing in 9 s.',
  ],
  [{ code: 'question', action: 'none' }, 'A question is waiting for you. Type your answer below.'],
  [{ code: 'brand-new', action: 'none' }, 'The work has stopped (brand-new).'],
])('%j', (answer, expected) => {
  expect(said(answer)).toBe(expected)
})

it.each([
  [{ action: 'continue', dueAt: NOON + 61_000 }, 'The provider failed. Continuing at 12:01 PM.'],
  [{ action: 'probe', checkAt: NOON + 9000 }, 'The provider failed. The work goes on when it is back.'],
])('tells a screen reader what stays true of %j', (plan, expected) => {
  expect(said({ code: 'transient', ...plan }, { lasting: true })).toBe(expected)
})

it('has words for every reason', () => {
  expect(CODES.filter((code) => !(`cause.${code}` in en))).toEqual([])
})

it('has the same placeholders in both languages', () => {
  const placeholders = (words) => Object.entries(words).map(([key, text]) => [key, text.match(PLACEHOLDER)?.sort()])
  expect(placeholders(zh)).toEqual(placeholders(en))
})

it('advises Continue only where that button shows', () => {
  const advised = CODES.map(atRest).filter((status) => adviceOf(t, status)?.includes('Continue'))
  const listed = advised.filter(({ standing }) => standing !== 'left-alone')
  expect(listed.length).toBeGreaterThan(10)
  expect(listed.filter((status) => !buttonsOf(status).resume)).toEqual([])
  expect(advised.filter((status) => hasStrip(status) && !hasActions(status))).toEqual([])
})

it('tells a session that was dismissed from one that is left alone for a reason', () => {
  const withStrip = CODES.filter((code) => hasStrip({ code, action: 'none' }))
  const leftAlone = (ending) =>
    withStrip.filter((code) => hasStrip({ code, action: 'none', standing: 'left-alone', ending }))
  expect([leftAlone(undefined), leftAlone('stopped')]).toEqual([withStrip, ['goal-inactive']])
})

it.each(['log-gone', 'no-project', 'too-large', 'own-state'])('words %s with its advice', (code) => {
  for (const say of [t, translator(zh)]) {
    const { cause, next } = describeInSession(say, { code, action: 'none' }, { now: NOON })
    expect([cause, next]).toEqual([say(`cause.${code}`), say(`advice.${code}`)])
  }
})

it('advises Stop after a late Cancel only while there is a turn to stop', () => {
  const late = (running) => describeRefusal(t, { kind: 'too-late' }, running)
  expect([late(true), late(false)]).toEqual([expect.stringContaining('Stop'), expect.not.stringContaining('Stop')])
})
