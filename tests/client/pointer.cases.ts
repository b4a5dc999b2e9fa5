// A click that was meant for one of our controls must never reach another.
import { beforeAll, expect, it, onTestFinished } from 'vitest'
import { fail, hang } from '../support/model.ts'
import { endedAs } from '../support/steps.ts'
import { gone, goneOnceLeft, hasFocus, photograph, showing } from './browser.ts'

const PHONE = { viewport: { width: 380, height: 700 } }
const TOUCH = { ...PHONE, hasTouch: true }
const WAITING = { retryDelayMs: 200_000 }

/** A point in the right half of a control, which is where the goal bar has "Clear goal". */
async function rightHalfOf(control) {
  await control.click({ trial: true })
  const { x, y, width, height } = await control.boundingBox()
  return [x + width * 0.75, y + height / 2]
}

const controlAt = ({ page }, point) =>
  page.evaluate(([x, y]) => {
    const control = document.elementFromPoint(x, y).closest('button, textarea, [data-autoresume]')
    return control?.dataset.autoresume ?? control?.outerHTML
  }, point)

export function pointer(ui) {
  beforeAll(() => ui.configure(WAITING))

  /** `strays` gives the host's controls that have been pressed. */
  async function open(id, options = {}) {
    const tab = await ui.show(id, options)
    await tab.continue.waitFor()
    await tab.page.evaluate(() => {
      window.strays = []
      window.noteStray ??= ({ target }) => {
        const control = target.closest('button:not([data-autoresume]), textarea')
        if (control) window.strays.push(control.ariaLabel ?? control.tagName)
      }
      for (const type of ['pointerdown', 'click']) document.body.addEventListener(type, window.noteStray, true)
    })
    return Object.assign(tab, { strays: () => tab.page.evaluate(() => window.strays) })
  }

  /** A finger gives no sign that it is near, so a place is guarded for a time. This keeps that time from passing. */
  const stopTheClock = ({ page }) => page.clock.setFixedTime(Date.now())
  const notCounting = (tab) => gone(tab.strip.filter({ hasText: 'Continuing in' }))
  const goalStays = (tab) => showing(tab.page.locator('[data-goal-bar]'), 'Move every billing test')

  it.each([
    ['wide', {}],
    ['narrow', PHONE],
  ])('keeps the goal through a double click on Cancel: %s', async (size, options) => {
    const id = await ui.failedGoal()
    const tab = await open(id, options)
    const point = await rightHalfOf(tab.cancel)
    await tab.page.mouse.click(...point)
    await notCounting(tab)
    await tab.page.clock.runFor(60_000)
    expect(await controlAt(tab, point)).toBe('cancel')
    await tab.page.mouse.down({ clickCount: 2 })
    await tab.page.mouse.up({ clickCount: 2 })
    await showing(tab.strip, 'No resume is planned.')
    await photograph(tab, `cancelled-${size}`, { keepMouse: true })
    await goneOnceLeft(tab.strip)
    await goalStays(tab)
    expect([await tab.strays(), await ui.commandsRun(id)]).toEqual([[], ['cancel']])
  })

  it('keeps the goal from a tap on a Cancel that another tab took away, and then lets taps through', async () => {
    const id = await ui.failedGoal()
    const tab = await open(id, TOUCH)
    await stopTheClock(tab)
    const point = await rightHalfOf(tab.cancel)
    await ui.host.command(id, '/autoresume cancel')
    await goneOnceLeft(tab.strip)
    await tab.page.touchscreen.tap(...point)
    expect(await tab.strays()).toEqual([])
    await goalStays(tab)

    await tab.page.clock.setFixedTime(Date.now() + 60_000)
    await tab.page.touchscreen.tap(...point)
    await gone(tab.page.locator('[data-goal-bar]'))
  })

  it('takes one Cancel from the keyboard, and passes the focus to the composer', async () => {
    const id = await ui.failedGoal()
    const tab = await open(id)
    await tab.cancel.press('Enter')
    await notCounting(tab)
    await tab.page.keyboard.press('Enter')
    await gone(tab.strip)
    await tab.page.keyboard.press('Enter')
    await goalStays(tab)
    expect([await tab.strays(), await ui.commandsRun(id), await hasFocus(tab.composer)]).toEqual([[], ['cancel'], true])
  })

  it('opens no menu at a second click on Continue at 380 px', async () => {
    const id = await ui.stoppedTask(hang('Back at work.'))
    const tab = await open(id, PHONE)
    const point = await rightHalfOf(tab.continue)
    await tab.page.mouse.click(...point)
    await tab.page.getByText('Back at work.').waitFor()
    expect(await controlAt(tab, point)).toBe('continue')
    await tab.page.mouse.click(...point)
    await goneOnceLeft(tab.continue)
    expect([await tab.strays(), await ui.commandsRun(id)]).toEqual([[], ['now']])
  })

  it('opens no menu at a second tap on Continue', async () => {
    const id = await ui.stoppedTask(hang('Back at work.'))
    const tab = await open(id, TOUCH)
    await stopTheClock(tab)
    const point = await rightHalfOf(tab.continue)
    await tab.page.touchscreen.tap(...point)
    await goneOnceLeft(tab.continue)
    await tab.page.touchscreen.tap(...point)
    expect([await tab.strays(), await ui.commandsRun(id)]).toEqual([[], ['now']])
  })

  it('moves no button for a refusal, and leaves the place of Dismiss empty', async () => {
    const tab = await open(await ui.failedGoal())
    await tab.page.route(/commands\/execute/, (route) => route.abort())
    const cancel = await rightHalfOf(tab.cancel)
    await tab.page.mouse.click(...cancel)
    await tab.refusal.waitFor()
    expect(await controlAt(tab, cancel)).toBe('cancel')
    await photograph(tab, 'refusal')

    const dismiss = await rightHalfOf(tab.dismiss)
    await tab.page.mouse.click(...dismiss)
    await gone(tab.dismiss)
    expect(await controlAt(tab, dismiss)).toBe('refusal')
    await tab.page.mouse.click(...dismiss)
    await goneOnceLeft(tab.refusal)
    await goalStays(tab)
    expect(await tab.strays()).toEqual([])
  })

  it('lets no click through when the host pushes the strip aside', async () => {
    const id = await ui.task(fail(503, 'Service unavailable'), hang('Back at work.'))
    const tab = await open(id)
    await stopTheClock(tab)
    const point = await rightHalfOf(tab.cancel)
    await tab.page.mouse.move(...point)
    for (const text of ['Go on.', 'And then this.']) await ui.host.prompt(id, text)
    await showing(tab.page.locator('[data-queue-dock]'), 'And then this.')
    await tab.page.mouse.down()
    await tab.page.mouse.up()
    expect(await tab.strays()).toEqual([])
  })

  it('says of a typed cancel that the running turn goes on, and does not resume that turn', async () => {
    const reply = Promise.withResolvers()
    const id = await ui.task(reply.promise)
    expect((await ui.host.command(id, '/autoresume cancel')).text).toMatch(
      /^Too late to cancel.*Press Stop.*will not be resumed/s,
    )
    reply.resolve(fail(503, 'Service unavailable'))
    await endedAs(ui.world, id, 'error')
    expect((await ui.host.command(id, '/autoresume')).text).toContain('You cancelled the resume.')
  })

  it.each([
    ['en', /Too late to cancel.*Press Stop/, 'Stop generating'],
    ['zh', /来不及取消.*停止/, '停止生成'],
  ])('says that a Cancel at the end of the countdown was too late: %s', async (locale, tooLate, stop) => {
    const id = await ui.failedGoal(hang('Back at work.'))
    const tab = await open(id, { locale })
    const point = await rightHalfOf(tab.cancel)
    await tab.page.mouse.move(...point)
    // A shorter delay ends the countdown, at a moment that the test chooses.
    onTestFinished(() => ui.configure(WAITING))
    ui.world.configure({ retryDelayMs: 1000 })
    await tab.page.getByText('Back at work.').waitFor()
    expect(await controlAt(tab, point)).toBe('cancel')
    await tab.page.mouse.click(...point)

    await showing(tab.page.getByRole('alert'), tooLate)
    await photograph(tab, `too-late-${locale}`, { keepMouse: true })
    await goneOnceLeft(tab.strip)
    await showing(tab.refusal, tooLate)
    await goalStays(tab)
    expect(await tab.strays()).toEqual([])
    expect(await ui.commandsRun(id)).toEqual([])
    await tab.page.getByRole('button', { name: stop }).click()
    await gone(tab.refusal)
  })
}
