import { expect, it } from 'vitest'
import { changeCard, viewOf, withCard } from '../../src/config/card.ts'
import { shownSettings } from '../../src/config/shown.ts'
import { settingsSchema } from '../../src/core/settings.ts'
import { readCardText } from '../../src/own-state/card-text.ts'
import { SAY } from '../../src/words/server.ts'

const url = 'https://ntfy.example/plumtree'
const notifier = { url, format: 'ntfy', secret: 'quince' }
const patch = settingsSchema.parse({
  maxWaitMs: '2h',
  promptText: 'Go',
  notify: { to: [{ command: ['tell', 'pear'] }] },
})

it('lies over the patch key by key, and null gives a key back', () => {
  const { card } = changeCard({ promptText: 'On' }, { maxWaitMs: 'unlimited', promptText: null, notifier })
  expect(withCard(patch, JSON.parse(JSON.stringify(card)))).toMatchObject({
    maxWaitMs: Infinity,
    promptText: 'Go',
    notify: { to: [{ command: ['tell', 'pear'] }, notifier] },
  })
  expect(viewOf(patch, card, []).fields).toMatchObject({
    maxWaitMs: { value: 'unlimited', source: 'card', beneath: { value: '2 h', source: 'patch' } },
    promptText: { value: 'Go', source: 'patch' },
    enabled: { value: true, source: 'default' },
  })
})

it('shows no address, secret or command', () => {
  const told = JSON.stringify([viewOf(patch, { notifier }, []), shownSettings(patch, { notifier }, [], SAY.en)])
  expect(told).toContain('ntfy')
  expect(told).not.toMatch(/plumtree|quince|pear/)
})

it.each([
  [{ notifier: { format: 'json', command: ['touch', 'x'] } }, 'notifier'],
  [{ notifier: { ...notifier, secretEnv: 'DEEPSEEK_API_KEY' } }, 'notifier'],
  [{ notifier: { format: 'json', urlEnv: 'HOME' } }, 'notifier'],
  [{ 'notify.to': [{ command: ['touch', 'x'] }] }, 'notify.to'],
  [{ notify: { to: [{ command: ['touch', 'x'] }] } }, 'notify'],
  [{ notifier: { url: 'file:///x', format: 'json' } }, 'notifier.url'],
  [{ notifier: { ...notifier, format: 'slack' } }, 'notifier.secret'],
  [{ notifier: { ...notifier, secret: ' ' } }, 'notifier.secret'],
  [{ notifier: 'x' }, 'notifier'],
  [{ maxWaitMs: 'soon', promptText: 'Fine' }, 'maxWaitMs'],
  [{ maxTokensPerPrompt: '-1' }, 'maxTokensPerPrompt'],
  [{ maxTokensPerPrompt: '0.5' }, 'maxTokensPerPrompt'],
  [{ maxTokensPerPrompt: '0' }, 'maxTokensPerPrompt'],
  [{ maxTokensPerPrompt: '5000.5' }, 'maxTokensPerPrompt'],
  [{ maxWaitMs: '5 ms' }, 'maxWaitMs'],
  [{ notifier: { ...notifier, url: `${url} two` } }, 'notifier.url'],
  [{ promptText: ' ' }, 'promptText'],
  ['x', 'change'],
])('refuses %j', (change, key) => expect(changeCard({ notifier }, change)).toEqual({ refused: [key] }))

it('opens, and keeps, what was stored before the card refused it', () => {
  const stored = { maxWaitMs: '5 ms', maxTokensPerPrompt: '0.5', notifier: { ...notifier, url: `${url} two` } }
  expect(readCardText(JSON.stringify({ version: 1, ...stored }))).toEqual({ card: stored, unknown: [] })
  expect(changeCard(stored, { notifier: { format: 'ntfy' } })).toEqual({ card: stored })
})

it.each([
  [{ format: 'json' }, { ...notifier, format: 'json' }],
  [{ format: 'slack' }, { url, format: 'slack' }],
  [
    { format: 'ntfy', secret: '' },
    { url, format: 'ntfy' },
  ],
  [
    { format: 'ntfy', url: `${url}2` },
    { url: `${url}2`, format: 'ntfy' },
  ],
  [null, undefined],
])('the notifier changed by %j is %j', (change, after) => {
  expect(changeCard({ notifier }, { notifier: change })).toEqual({ card: { notifier: after } })
})
