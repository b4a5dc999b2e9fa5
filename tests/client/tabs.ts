// Tabs on the host's page. A load costs seconds of CPU, so tests borrow a tab that stays open and move it between sessions.
import { sessionLink } from '../../src/words/link.ts'
import { until } from '../support/world.ts'

const PARTS = [
  ...'continue strip now cancel detail refusal dismiss spoken fallback back answer'.split(' '),
  ...'overview count panel card'.split(' '),
]
/** The host folds its sidebar in a narrower window. */
const WIDE_FROM = 1024
/** Longer than the page guards the place of a button that has gone. */
const GUARD_OVER_MS = 1500

function beginAt(sessionId) {
  if (sessionStorage.begun) return
  sessionStorage.begun = true
  localStorage.setItem('dsh.sessions.current', JSON.stringify({ sessionId }))
}

/** The blur behind the host's dialog is drawn again, without a GPU, at every change in the dialog. */
function dropBlur() {
  const sheet = new CSSStyleSheet()
  sheet.replaceSync('*, ::before, ::after, ::backdrop { backdrop-filter: none !important }')
  document.adoptedStyleSheets.push(sheet)
}

/** `polls` counts the requests for the status of the session that the tab was given. */
export async function newTab(window, sessionId) {
  const page = await window.newPage()
  const tab = { page, sessionId, polls: 0, errors: [], isConnected: false, composer: page.locator('textarea') }
  for (const part of PARTS) tab[part] = page.locator(`[data-autoresume=${part}]`)
  page.on('request', (request) => {
    if (request.url().endsWith('/autoresume/status') && request.postData().includes(tab.sessionId)) tab.polls++
  })
  page.on('pageerror', (error) => tab.errors.push(error.message))
  page.on('websocket', (socket) => socket.on('close', () => (tab.isConnected = false)))
  page.on('response', (response) => (tab.isConnected ||= response.url().endsWith('/host.describe') && response.ok()))
  await page.addInitScript(beginAt, sessionId)
  if (!process.env.SCREENSHOTS) await page.addInitScript(dropBlur)
  return tab
}

/** Does `act`, and waits until the page has told the server which language to answer commands in. */
export const introduced = ({ page }, act) =>
  Promise.all([
    page.waitForResponse(
      (response) =>
        response.url().endsWith('/autoresume/overview') && response.request().postDataJSON().payload.args.language,
    ),
    act(),
  ])

export async function resize({ page, overview }, viewport) {
  await page.setViewportSize(viewport)
  await until('the sidebar', async () => (await overview.boundingBox()).width > 100 === viewport.width >= WIDE_FROM)
  await page.waitForFunction(() => !document.getAnimations().some((each) => each instanceof CSSTransition))
}

async function follow({ page }, sessionId) {
  await page.goto(sessionLink(new URL(page.url()).origin, sessionId))
  await page.waitForFunction(() => !location.hash)
}

/** Shows another session in a tab that is open, and has the page ask afresh for all that it knows. */
export async function move(tab, sessionId) {
  // The page waits ever longer between its tries to reach a host that has restarted.
  await until('the connection', async () => tab.isConnected || void (await tab.page.clock.runFor(250)))
  await tab.page.clock.setSystemTime(Date.now())
  Object.assign(tab, { sessionId, polls: 0, errors: [] })
  await follow(tab, sessionId)
  await introduced(tab, () => tab.page.evaluate(() => window.dispatchEvent(new Event('focus'))))
}

/** Undoes what a test did to a tab. It is left on a session that has none of our controls. */
export async function putBack(tab, quietSession) {
  const { page } = tab
  await page.unrouteAll({ behavior: 'ignoreErrors' })
  await page.emulateMedia({ colorScheme: 'light' })
  await page.clock.setSystemTime(Date.now())
  await page.mouse.move(0, 0)
  const covering = tab.panel.or(page.getByRole('dialog')).first()
  if (await covering.isVisible()) await page.keyboard.press('Escape')
  await covering.waitFor({ state: 'hidden' })
  await follow(tab, quietSession)
  await page.clock.runFor(GUARD_OVER_MS)
}
