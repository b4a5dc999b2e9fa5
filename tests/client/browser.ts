// Chromium on the real host's web UI. The tests of one file share a browser, a host and its loaded page, and each has its
// own session. So that many can share them, a test file gathers its tests from `*.cases.ts`.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { chromium } from 'playwright-core'
import { afterAll, beforeAll, beforeEach, onTestFinished } from 'vitest'
import { findChromium } from '../../scripts/chromium.ts'
import { fail, hang, inOrder, say } from '../support/model.ts'
import { endedAs, reconfigure } from '../support/steps.ts'
import { createWorld, until } from '../support/world.ts'
import { introduced, move, newTab, putBack, resize } from './tabs.ts'

const executablePath = findChromium()

export const noChromium = !executablePath && !process.env.CI

/** The version of the host's first-run dialog. Once it is acknowledged, the dialog stays away. */
const WELCOME = { ns: 'ui-onboarding', patch: { welcomeNoticeVersion: '2026-08-13.1' } }

/** Chromium reads only the last list, so this one repeats what we need of Playwright's. */
const FEATURES_OFF = [
  ...'AimEnabled MediaRouter NetworkTimeServiceQuerying OptimizationHints PreconnectToSearch Translate'.split(' '),
  ...'AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades PaintHolding'.split(' '),
  ...'AvoidCorsURLLoaderRestartOnRedirect LensOverlay'.split(' '),
  // The browser's own toolbar is a web page too, which costs each window over a second of CPU.
  ...'InitialWebUI PreloadTopChromeWebUI SpareRendererForSitePerProcess WebUIReloadButton'.split(' '),
  ...'WebUIOmniboxAimPopup WebUIOmniboxFullPopup WebUIOmniboxPopup'.split(' '),
]
const FLAGS = ['--disable-gpu', '--disable-software-rasterizer', `--disable-features=${FEATURES_OFF}`]

const TASK = 'Move the billing tests'
const DESK = { width: 1100, height: 640 }
/** The zone of a tab that `show` gives. No server is likely to be in it. */
export const ZONE = 'Asia/Kathmandu'
export const PHONE = { width: 380, height: 800 }

export function webUi(config = {}, bootOptions = {}) {
  const scripts = new Map()
  const keptTabs = new Map()
  let [tasks, borrowed] = [[], new Set()]

  async function newWindow({ locale = 'en', ...options }) {
    const usual = { locale: locale === 'en' ? 'en-US' : locale, viewport: DESK, reducedMotion: 'reduce' }
    const window = await ui.browser.newContext({ ...usual, ...options })
    window.setDefaultTimeout(60_000)
    return window
  }
  async function quietSession() {
    const id = await ui.host.startTask('Nothing to do.')
    await endedAs(ui.world, id, 'completed')
    return id
  }
  /** Leaves nothing of a test that could run, count or speak in the next. */
  async function tidyUp({ task }) {
    if (!ui.host.alive()) await ui.restart()
    // A picture must show nothing of an earlier test.
    const isSpoilt = task.result.state === 'fail' || process.env.SCREENSHOTS
    for (const tab of borrowed) {
      if (isSpoilt || tab.page.isClosed()) await tab.page.context().close()
      else await putBack(tab, (ui.restsOn ??= await quietSession()))
    }
    for (const sessionId of tasks) {
      // Each is refused where there is nothing to end.
      await ui.host.stop(sessionId).catch(String)
      await ui.host.call('autoresume/dismiss', { args: { sessionId } }).catch(String)
    }
    await until('English', () => ui.host.call('autoresume/overview', { args: { language: 'en' } }).catch(() => null))
  }

  const ui = {
    world: undefined,
    host: undefined,
    browser: undefined,
    /** The finished session that tabs show between tests. Tests that count sessions name one of their own. */
    restsOn: undefined,

    /** Starts a task in a new session, whose requests get these replies and then the last one again. It ends with its test. */
    async task(...replies) {
      const id = await ui.host.createSession()
      tasks.push(id)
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
      const window = await newWindow(options)
      onTestFinished(() => window.close())
      return window
    },
    /** Loads the page in a new tab, and gives that once it shows `landmark`. Where the load is not the point, use `show`. */
    async open(sessionId, window?, landmark = TASK) {
      const tab = await newTab(window ?? (await ui.window()), sessionId)
      onTestFinished(() => tab.page.close())
      await introduced(tab, () => tab.page.goto(ui.host.url))
      await tab.page.getByText(landmark).first().waitFor()
      return tab
    },
    /**
     * Shows a session in the one tab that is kept for this language and kind of device. Its clock is under `page.clock`.
     * `prepare` gets the page before that has seen the session.
     */
    async show(sessionId, { viewport = DESK, locale = 'en', prepare = undefined, ...device } = {}) {
      const kind = JSON.stringify({ locale, ...device })
      let tab = keptTabs.get(kind)
      if (tab && !tab.page.isClosed()) {
        borrowed.add(tab)
        await resize(tab, viewport)
        await prepare?.(tab.page)
        await move(tab, sessionId)
      } else {
        const window = await newWindow({ viewport, locale, timezoneId: ZONE, ...device })
        await window.clock.install()
        tab = await newTab(window, sessionId)
        keptTabs.set(kind, tab)
        borrowed.add(tab)
        await prepare?.(tab.page)
        await introduced(tab, () => tab.page.goto(ui.host.url))
      }
      await tab.page.getByText(TASK).first().waitFor()
      return tab
    },
    /** Gives the running host this config, unless it has it. */
    async configure(config) {
      const patch = readFileSync(join(ui.world.home, 'profiles', 'web', 'cordis.patch.yml'), 'utf8')
      if (JSON.stringify(JSON.parse(patch)[0].config) !== JSON.stringify(config))
        await reconfigure(ui.world, ui.host, config)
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
      ui.host = await ui.world.boot({ ...bootOptions, args: ['web', '--port', new URL(ui.host.url).port, '--no-open'] })
    },
  }
  beforeAll(async () => {
    if (!executablePath) throw new Error('No Chromium was found.')
    ui.world = await createWorld({ config, script: ({ sessionId }) => scripts.get(sessionId)?.() ?? say('All done.') })
    ui.browser = await chromium.launch({ executablePath, args: FLAGS })
    ui.host = await ui.world.boot(bootOptions)
    await ui.host.call('settings.update', WELCOME)
  })
  beforeEach(() => {
    tasks = []
    borrowed = new Set()
    // The first to be registered is the last to run.
    onTestFinished(tidyUp)
    const { script, probeScript } = ui.world.model
    onTestFinished(() => void Object.assign(ui.world.model, { script, probeScript }))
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

/** Runs the page's timers, in a tab that `show` gave, for longer than the slowest poll. */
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
