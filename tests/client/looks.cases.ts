// Both themes, both languages and a phone. With SCREENSHOTS set to a folder, it also takes the pictures for assets/.
import { isDeepStrictEqual } from 'node:util'
import { beforeAll, expect, it } from 'vitest'
import { fail, say } from '../support/model.ts'
import { until } from '../support/world.ts'
import { photograph, showing } from './browser.ts'

const alike = ([ours, theirs]) => isDeepStrictEqual(ours, theirs)

const skin = (element) => {
  const { backgroundColor, borderTopColor, borderRadius } = getComputedStyle(element)
  const { left, width } = element.getBoundingClientRect()
  return { backgroundColor, borderTopColor, borderRadius, left, width }
}

export function looks(ui) {
  beforeAll(() => ui.configure({}))

  it.each([
    ['en', 'Move every billing test to the new fixtures', /Rate limited\. Continuing in \d+ s, at /, 'Continue now'],
    ['zh', '把计费模块的测试全部迁移到新的夹具', /请求被限流。\d+ 秒后（.*）继续/, '立即继续'],
  ])('fits in, light and dark, wide and narrow: %s', async (locale, goal, countdown, now) => {
    const id = await ui.task(say('Started.'), fail(429, 'Too many requests. Try again in 50s.'))
    await ui.host.command(id, `/goal ${goal}`)
    await until('the failure', () => ui.world.endings(id).includes('error'))
    const tab = await ui.show(id, { locale, ...(process.env.SCREENSHOTS && { deviceScaleFactor: 2 }) })
    const goalBar = tab.page.locator('[data-goal-bar] > div')
    await showing(tab.strip, countdown)

    const backgrounds = new Set()
    for (const [size, width] of Object.entries({ '': 1100, '-phone': 390, '-small-phone': 320 })) {
      await tab.page.setViewportSize({ width, height: 800 })
      for (const colorScheme of ['light', 'dark']) {
        await tab.page.emulateMedia({ colorScheme })
        for (const control of [tab.continue, tab.page.getByRole('button', { name: now }), tab.cancel]) {
          await control.click({ trial: true })
        }
        await expect.poll(async () => [await tab.strip.evaluate(skin), await goalBar.evaluate(skin)]).toSatisfy(alike)
        expect(await tab.strip.evaluate((strip) => strip.scrollWidth <= strip.clientWidth)).toBe(true)
        backgrounds.add((await tab.strip.evaluate(skin)).backgroundColor)
        await photograph(tab, `${locale}-${colorScheme}${size}`)
      }
    }
    expect(backgrounds.size).toBe(2)
    expect(await tab.continue.evaluate((button) => getComputedStyle(button).transitionDuration)).toBe('0s')
  })
}
