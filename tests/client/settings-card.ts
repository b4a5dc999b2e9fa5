// Opens the settings card in a tab, and finds its parts.
import { expect, onTestFinished } from 'vitest'
import { STORED_KEYS } from '../../src/config/card.ts'
import { until } from '../support/world.ts'
import { showing } from './browser.ts'

const TALL = { width: 1100, height: 900 }
const NAMES = {
  en: ['Plugins', 'Automatic resume'],
  zh: ['插件', '自动继续'],
}

export async function showCard(tab, locale = 'en') {
  const [plugins, title] = NAMES[locale]
  // On a phone it is an icon with no name.
  await tab.page.locator('button:has([data-slot="settings.trigger"])').click()
  await tab.page.getByRole('dialog').getByText(plugins, { exact: true }).click()
  const header = tab.card.getByRole('button', { name: title })
  if ((await header.getAttribute('aria-expanded')) === 'false') {
    // Until the answer is in, the card shows what it read the last time.
    const read = tab.page.waitForEvent('requestfinished', (request) =>
      request.url().endsWith('autoresumeSettings/read'),
    )
    await header.press('Enter')
    await read
    await tab.page.evaluate(() => fetch('/').then(() => undefined))
  }
  await tab.field('enabled').waitFor()
}

/** `changes` is what the card sends. */
function withParts(tab) {
  const changes = []
  function note(request) {
    if (request.url().endsWith('autoresumeSettings/save')) changes.push(request.postDataJSON().payload.args.change)
  }
  tab.page.on('request', note)
  onTestFinished(() => void tab.page.off('request', note))
  return Object.assign(tab, {
    changes,
    field: (name) => tab.card.locator(`[data-field="${name}"]`),
    input: (label) => tab.card.getByLabel(label, { exact: true }),
    button: (name) => tab.card.getByRole('button', { name, exact: true }),
  })
}

/** The tab that is kept. Its card would hold what was typed, and how the last save went, for the next test. */
export async function keptTab(ui, id, options = {}) {
  const tab = withParts(await ui.show(id, { viewport: TALL, ...options }))
  onTestFinished(async () => {
    if (!(await tab.field('maxWaitMs').isVisible())) return
    await tab.field('maxWaitMs').locator('input').fill('discarded')
    await tab.card.locator('footer > button').first().press('Enter')
  })
  return tab
}

/** Saves this as all that the card holds. */
export async function storeCard(ui, change = {}) {
  await until('a card', () => ui.host.call('autoresumeSettings/read', { args: {} }).catch(() => undefined))
  const nothing = Object.fromEntries(STORED_KEYS.map((key) => [key, null]))
  for (const each of [nothing, change])
    expect(await ui.host.call('autoresumeSettings/save', { args: { change: each } })).toMatchObject({ saved: true })
}

/** A new tab. `heard` is all that the server says to it, from its load on. */
export async function openTab(ui, id) {
  const window = await ui.window({ viewport: TALL })
  const heard = []
  window.on('page', (page) =>
    page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => heard.push(String(payload)))),
  )
  window.on('requestfinished', (request) => {
    if (request.url().includes('/api/'))
      heard.push(
        request
          .response()
          .then((response) => response.text())
          .catch(String),
      )
  })
  return Object.assign(withParts(await ui.open(id, window)), {
    heard: async () => (await Promise.all(heard)).join('\n'),
  })
}

export async function save(tab) {
  await tab.button('Save').click()
  await showing(tab.card.getByRole('status'), 'Saved, and in use now.')
}
