// What a save of the card does to other tabs, to a running test and to waiting jobs, and the card on a phone.
import { createServer } from 'node:http'
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest'
import { LARGE, OWN, quotaUsedUp } from '../fallback/two-providers.ts'
import { fail, say } from '../support/model.ts'
import { endedAs, restsAt } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { gone, hasFocus, leastContrast, photographPage, showing } from './browser.ts'
import { keptTab, openTab, save, showCard, storeCard } from './settings-card.ts'

const MODELS = 'fallback.models'
const GATEWAY = `gateway/${LARGE}`
const PHONE = { width: 380, height: 740 }

export function saving(ui) {
  beforeAll(() =>
    ui.configure({
      retryDelayMs: 50,
      neverProbe: ['deepseek-official'],
      probeIntervalMs: 100,
      fallback: { afterMs: 500 },
    }),
  )
  let answer
  const hook = createServer((_, response) => answer(response))
  const address = () => `http://127.0.0.1:${hook.address().port}/topic`
  const call = (method, args = {}) => ui.host.call(`autoresumeSettings/${method}`, { args })
  let finished

  async function cardWith(change, options = {}) {
    expect(await call('save', { change })).toMatchObject({ saved: true })
    const tab = await keptTab(ui, finished, options)
    await showCard(tab, options.locale)
    return tab
  }
  async function tabTo({ page }, target) {
    for (let presses = 0; presses < 40 && !(await hasFocus(target)); presses++) await page.keyboard.press('Tab')
    expect(await hasFocus(target)).toBe(true)
  }
  /** That it is the topmost thing at its own centre, so neither scrolled away nor under the footer. */
  const isInSight = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect()
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2))
  }

  beforeAll(async () => {
    await new Promise((resolve) => hook.listen(0, '127.0.0.1', resolve))
    await storeCard(ui)
    finished = await ui.task(say('Done.'))
  })
  beforeEach(async () => {
    answer = (response) => response.end()
    await storeCard(ui)
  })
  afterAll(() => void hook.close().closeAllConnections())

  it('keeps what another tab has saved, and says what that was', async () => {
    const one = await cardWith({ [MODELS]: [GATEWAY], notifier: { format: 'json', url: address() } })
    const other = await openTab(ui, finished)
    await showCard(other)
    await one.input('Add a model…').selectOption(`deepseek-official/${OWN}`)
    await one.input('Address').press('x')
    await one.input('Address').press('Backspace')
    await other.button(`Remove: ${GATEWAY}`).click()
    await other.input('Format').selectOption('ntfy')
    await save(other)

    await one.button('Save').press('Enter')
    await showing(one.card.getByRole('status'), 'Nothing was saved: a setting was changed elsewhere.')
    await expect.poll(() => hasFocus(one.field(MODELS).getByText('changed elsewhere to: none'))).toBe(true)
    await photographPage(one, 'settings-clash')
    await save(one)
    expect(one.changes).toEqual([{ [MODELS]: [`deepseek-official/${OWN}`] }])
    expect(await one.input('Format').inputValue()).toBe('ntfy')

    // A secret must not go, unasked, to an address that it was not typed for.
    await one.input('Secret').fill('for the old address')
    await other.input('Address').fill(`${address()}-2`)
    await save(other)
    await one.button('Save').click()
    await showing(one.field('notifier'), 'the notifier was changed elsewhere')
    expect([(await call('read')).notifier.hasSecret, one.errors]).toEqual([false, []])
  })

  it('marks every bad field at once', async () => {
    const tab = await cardWith({})
    for (const wait of ['5 ms', '12']) {
      const wrong = { Address: `${address()} two`, 'Longest wait': wait, 'Token cap': '0.5' }
      for (const [label, text] of Object.entries(wrong)) await tab.input(label).fill(text)
      await tab.page.keyboard.press('Enter')
      await showing(tab.card.getByRole('status'), 'Nothing was saved.')
      const marked = await tab.card.locator('[aria-invalid=true]').evaluateAll((all) => all.map(({ value }) => value))
      expect(marked).toEqual(Object.values(wrong))
    }
  })

  it('lets a test that is under way end by itself', async () => {
    const tab = await cardWith({ notifier: { format: 'json', url: address() } })
    await showing(tab.field('notifier'), 'The saved address gets: JSON.')
    const held = new Promise((resolve) => (answer = resolve))
    await tab.button('Send a test').click()
    const response = await held
    await tab.input('Token cap').fill('2M')
    await save(tab)
    response.end()
    const outcome = tab.field('notifier').getByRole('status')
    await showing(outcome, 'The test reached')
    expect(await outcome.textContent()).toContain('1 of 1')
  })

  it('shows a notifier that failed, in Chinese too, until a test works', async () => {
    const tab = await cardWith({ notifier: { format: 'json', url: address() } }, { locale: 'zh' })
    answer = (response) => response.destroy()
    await tab.button('发送测试消息').click()
    const failing = tab.card.locator('[data-autoresume=failing]')
    await showing(failing, /#1 json.*失败/)
    const outcome = tab.field('notifier').getByRole('status')
    for (const text of [await failing.textContent(), await outcome.textContent()])
      expect(text.replace('/autoresume notify', '')).not.toMatch(/[a-z]+ [a-z]+/)
    expect(await leastContrast(failing)).toBeGreaterThanOrEqual(4.5)

    const english = await cardWith({ maxWaitMs: '2h' })
    await showing(english.card.locator('[data-autoresume=failing]'), /#1 json/)
    answer = (response) => response.end()
    await tab.button('发送测试消息').click()
    await gone(failing)
  })

  it('shows and takes limits in Chinese', async () => {
    const tab = await cardWith({ maxTokensPerPrompt: '2M' }, { locale: 'zh' })
    expect(await tab.input('最长等待时间').inputValue()).toBe('24 小时')
    await showing(tab.field('maxTokensPerPrompt'), '默认值是：不限')
    await tab.input('最长等待时间').fill('30 分钟')
    await tab.input('Token 上限').fill('不限')
    await tab.button('保存').click()
    await showing(tab.card.getByRole('status'), '已保存，并已生效。')
    expect(tab.changes).toEqual([{ maxWaitMs: '30 分钟', maxTokensPerPrompt: null }])
  })

  it('works by keyboard alone, with the focus always in sight', async () => {
    const tab = await cardWith({}, { viewport: PHONE })
    const { keyboard } = tab.page
    const switchOf = (name) => tab.field(name).getByRole('switch')
    for (const control of [tab.input('Prompt text'), tab.input('Format'), tab.input('Secret')]) {
      await tabTo(tab, control)
      expect(await control.evaluate(isInSight)).toBe(true)
    }
    for (const name of ['nudge.announcedStep', 'loopBrake']) {
      await tabTo(tab, switchOf(name))
      expect(await switchOf(name).evaluate(isInSight)).toBe(true)
      await keyboard.press('Space')
    }
    await tabTo(tab, tab.button('Save'))
    await keyboard.press('Enter')
    await showing(tab.card.getByRole('status'), 'Saved, and in use now.')
    expect(await hasFocus(tab.button('Save'))).toBe(true)
    expect((await ui.host.command(finished, '/autoresume config')).text).toContain(
      'From the settings card:\n- nudge.announcedStep: true\n- loopBrake: false\n',
    )

    await tab.page.route(/autoresumeSettings\/read/, (route) => route.abort(), { times: 1 })
    await tab.page.evaluate(() => window.dispatchEvent(new Event('focus')))
    await tab.button('Try again').press('Enter')
    await gone(tab.button('Try again'))
    await keyboard.press('Tab')
    expect(await hasFocus(switchOf('enabled'))).toBe(true)
  })

  describe('with jobs that waited before there was a fallback', () => {
    const jobs = {}
    const moved = () => ui.world.model.turns().filter(({ body }) => body.model === LARGE)
    const offerIn = (tab) => tab.card.locator('[data-autoresume=offer]')

    beforeAll(async () => {
      await storeCard(ui)
      for (const name of ['first', 'second', 'private', 'cancelled']) {
        jobs[name] = await ui.task(quotaUsedUp())
        await endedAs(ui.world, jobs[name], 'error')
      }
      await ui.host.command(jobs.private, '/autoresume fallback off')
      await ui.host.command(jobs.cancelled, '/autoresume cancel')
      // A fallback that had been on would take this one.
      jobs.givenUp = await ui.task(
        fail(429, `Your usage limit is reached. It resets at ${new Date(Date.now() + 72 * 3_600_000).toISOString()}`),
      )
      await restsAt(ui.host, jobs.givenUp, 'too-far')
    })

    it.each(['en', 'zh'])('fits a phone: %s', async (locale) => {
      const change = { [MODELS]: [GATEWAY, 'old/model'], notifier: { format: 'json', url: address(), secret: 's' } }
      const tab = await cardWith(change, { locale, viewport: PHONE })
      await offerIn(tab).waitFor()
      const form = tab.card.locator('form')
      const { x, width } = await form.boundingBox()
      expect([width > 260, x + width < PHONE.width]).toEqual([true, true])
      expect(await form.evaluate(({ scrollWidth, clientWidth }) => scrollWidth <= clientWidth)).toBe(true)
      for (const name of ['enabled', 'notifier', 'maxTokensPerPrompt']) {
        await tab.field(name).evaluate((field) => field.scrollIntoView())
        await photographPage(tab, `settings-phone-${locale}-${name}`)
      }
      for (const button of await form.locator('footer button').all())
        expect(await button.evaluate(isInSight)).toBe(true)
    })

    it('offers to move them, moves no other, and keeps to that after a restart', async () => {
      const tab = await cardWith({})
      await tab.input('Add a model…').selectOption(GATEWAY)
      await save(tab)
      await showing(offerIn(tab), '2 jobs were already waiting')
      expect(await tab.button('Move 2 jobs').evaluate(isInSight)).toBe(true)
      await photographPage(tab, 'settings-offer')
      await ui.restart()
      await until('the offer', async () => (await call('waiting').catch(() => [])).length === 2)
      await call('move', { sessionIds: [jobs.private, jobs.cancelled, jobs.givenUp, finished] })
      expect([(await call('waiting')).sort(), moved()]).toEqual([[jobs.first, jobs.second].sort(), []])

      // The fallback is down as well, so only what was stored can move them after the restart.
      const { probeScript } = ui.world.model
      ui.world.model.probeScript = () => fail(503, 'Down')
      await tab.button('Move 2 jobs').press('Enter')
      const outcome = tab.card.locator('footer').getByRole('status')
      await showing(outcome, 'The waiting work moves')
      expect([await hasFocus(outcome), await offerIn(tab).count()]).toEqual([true, 0])
      await ui.host.kill()
      expect(moved()).toEqual([])
      ui.world.model.probeScript = probeScript
      await ui.restart()
      for (const id of [jobs.first, jobs.second]) await endedAs(ui.world, id, 'error', 'completed')
      await restsAt(ui.host, jobs.givenUp, 'too-far')
      await restsAt(ui.host, jobs.cancelled, 'cancelled')
      expect([moved().length, ui.world.endings(jobs.private), tab.errors]).toEqual([2, ['error'], []])
    })
  })
}
