// Chromium on the real host's web UI. The tests of one file share a browser and a host, and each has its own session.
import { join } from 'node:path'
import { chromium } from 'playwright-core'
import { afterAll, beforeAll, onTestFinished } from 'vitest'
import { findChromium } from '../../scripts/chromium.ts'
import { fail, hang, inOrder, say } from '../support/model.ts'
import { endedAs } from '../support/steps.ts'
import { createWorld, until } from '../support/world.ts'

const executablePath = findChromium()

export const noChromium = !executablePath && !process.env.CI

/** The version of the host's first-run dialog. Once it is acknowledged, the dialog stays away. */
const WELCOME = { ns: 'ui-onboarding', patch: { welcomeNoticeVersion: '2026-08-13.1' } }

const PARTS = [
  ...'continue strip now cancel detail refusal dismiss spoken fallback back answer'.split(' '),
  ...'overview count panel card'.split(' '),
]

export const PHONE = { width: 380, height: 800 }

export function webUi(config = {}, bootOptions = {}) {
  const scripts = new Map()
  const ui = {
    world: undefined,
    host: undefined,
    browser: undefined,

    /** Starts a task in a new session, whose requests get these replies and then the last one again. */
    async task(...replies) {
      const id = await ui.host.createSession()
      scripts.set(id, inOrder(...replies))
      await ui.host.prompt(id, 'Move the billing tests to the new fixtures.')
      await until('the first request', () => ui.world.model.turns(id).length)
      return id
    },
    async stoppedTask(...replies) {
      const id = await ui.task(hang('Reading the fixtures first.'), ...replies, say('All done.'))
      await ui.host.stop(id)
      await until('the Stop', () => ui.world.endings(id).length)
      return id
    },
    /** A goal whose first round got a 503. */
    async failedGoal(...replies) {
      const id = await ui.task(say('Started.'), fail(503, 'Service unavailable'), ...replies)
      await endedAs(ui.world, id, 'completed')
      await ui.host.command(id, '/goal Move every billing test')
      await endedAs(ui.world, id, 'completed', 'error')
      return id
    },
    /** The arguments of each `/autoresume` that the host has run. The last one flushes the others to the log. */
    async commandsRun(id) {
      await ui.host.command(id, '/autoresume')
      const runs = ui.world.rows(id, 'command/run').filter(({ data }) => data.name === 'autoresume')
      return runs.map(({ data }) => data.args.trim()).filter(Boolean)
    },
    /** A browser window, whose tabs share its six connections to the host. */
    async window(options = {}) {
      const context = await ui.browser.newContext({
        locale: 'en-US',
        viewport: { width: 1100, height: 640 },
        ...options,
      })
      context.setDefaultTimeout(30_000)
      onTestFinished(() => context.close())
      return context
    },
    /** Gives a tab once it shows `landmark`. */
    async open(sessionId, context?, landmark = 'Move the billing tests') {
      const page = await (context ?? (await ui.window())).newPage()
      const tab = { page, polls: 0, errors: [], composer: page.locator('textarea') }
      for (const part of PARTS) tab[part] = page.locator(`[data-autoresume=${part}]`)
      page.on('request', (request) => (tab.polls += Number(request.url().endsWith('/autoresume/status'))))
      page.on('pageerror', (error) => tab.errors.push(error.message))
      await page.addInitScript((id) => localStorage.setItem('dsh.sessions.current', `{"sessionId":"${id}"}`), sessionId)
      // This tells the server which language to answer commands in.
      const introduced = page.waitForResponse(/autoresume\/overview/)
      await Promise.all([introduced, page.goto(ui.host.url)])
      await page.getByText(landmark).first().waitFor()
      return tab
    },
    /** Sets the theme, and waits until the page has taken it. */
    async paint({ page }, colorScheme) {
      await page.emulateMedia({ colorScheme })
      await page.waitForFunction(
        (dark) => document.body.hasAttribute('data-ds-dark-theme') === dark,
        colorScheme === 'dark',
      )
    },
    /** Kills the host and boots another at the same address, so that open tabs reconnect. */
    async restart() {
      await ui.host.kill()
      ui.host = await ui.world.boot({ args: ['web', '--port', new URL(ui.host.url).port, '--no-open'] })
    },
  }
  beforeAll(async () => {
    if (!executablePath) throw new Error('No Chromium was found.')
    ui.world = await createWorld({ config, script: ({ sessionId }) => scripts.get(sessionId)?.() ?? say('All done.') })
    ui.browser = await chromium.launch({ executablePath })
    ui.host = await ui.world.boot(bootOptions)
    await ui.host.call('settings.update', WELCOME)
  })
  afterAll(async () => {
    await ui.browser?.close()
    await ui.world?.close()
  })
  return ui
}

export const gone = (locator) => locator.waitFor({ state: 'hidden' })
export const showing = (locator, text) => locator.filter({ hasText: text }).waitFor()

/** A control that has gone keeps its place while the mouse is on it. */
export async function goneOnceLeft(locator) {
  await locator.page().mouse.move(0, 0)
  await gone(locator)
}

/** Runs the page's timers, on a window with `clock.install()`, for longer than the slowest poll. */
export async function outwaitPolls({ page }) {
  await page.clock.runFor(15_000)
  // Requests are reported in order, so every poll made so far has been counted after this one.
  await page.evaluate(() => fetch('/').then(() => undefined))
}

export const isWhole = (locator) =>
  locator.evaluate((one) => one.scrollWidth <= one.clientWidth && one.scrollHeight <= one.clientHeight)

export const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement)

/** The lowest WCAG contrast of any text in an element. A canvas blends the colours, whatever their notation. */
export const leastContrast = (locator) =>
  locator.evaluate((root) => {
    const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })
    function luminance(colours) {
      for (const colour of ['white', ...colours]) Object.assign(canvas, { fillStyle: colour }).fillRect(0, 0, 1, 1)
      const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data]
        .map((byte) => byte / 255)
        .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    }
    const behind = (one) => (one ? [...behind(one.parentElement), getComputedStyle(one).backgroundColor] : [])
    const ratios = [root, ...root.querySelectorAll('*')]
      .filter(({ childNodes }) => [...childNodes].some((node) => node instanceof Text && node.data.trim()))
      .map((one) => luminance(behind(one)) / luminance([...behind(one), getComputedStyle(one).color]))
    return ratios.length > 0 ? Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio))) : 0
  })

/** Saves a picture of the page, or of `only` one part, if SCREENSHOTS names a folder. */
export async function photographPage({ page }, name, { keepMouse = false, only = undefined } = {}) {
  if (!process.env.SCREENSHOTS) return
  if (!keepMouse) await page.mouse.move(page.viewportSize().width - 1, 0)
  const clip = await only?.boundingBox()
  await page.screenshot({ path: join(process.env.SCREENSHOTS, `screenshot-${name}.png`), clip, animations: 'disabled' })
}

/** Saves a picture of the composer and what stands above it, if SCREENSHOTS names a folder. */
export async function photograph({ page }, name, { keepMouse = false } = {}) {
  if (!process.env.SCREENSHOTS) return
  if (!keepMouse) await page.mouse.move(0, 0)
  const path = join(process.env.SCREENSHOTS, `screenshot-${name}.png`)
  const { x, y, width, height } = await page.locator('[data-composer-seat]').boundingBox()
  await page.screenshot({ path, clip: { x, y: y - 12, width, height: height - 16 }, animations: 'disabled' })
}
