// Opens the settings card in a tab, and finds its parts.
import { showing } from './browser.ts'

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
  if ((await header.getAttribute('aria-expanded')) === 'false') await header.press('Enter')
  await tab.field('enabled').waitFor()
}

/** `heard` is all that the server says to the page, and `changes` what the card sends. */
export async function openTab(ui, id, options = {}) {
  const window = await ui.window({ viewport: { width: 1100, height: 900 }, ...options })
  const [heard, changes] = [[], []]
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
  window.on('request', (request) => {
    if (request.url().endsWith('autoresumeSettings/save')) changes.push(request.postDataJSON().payload.args.change)
  })
  const tab = await ui.open(id, window)
  return Object.assign(tab, {
    heard: async () => (await Promise.all(heard)).join('\n'),
    changes,
    field: (name) => tab.card.locator(`[data-field="${name}"]`),
    input: (label) => tab.card.getByLabel(label, { exact: true }),
    button: (name) => tab.card.getByRole('button', { name, exact: true }),
  })
}

export async function save(tab) {
  await tab.button('Save').click()
  await showing(tab.card.getByRole('status'), 'Saved, and in use now.')
}
