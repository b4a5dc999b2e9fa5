// A settings card that is damaged while DSH runs, as the page shows it.
import { beforeAll, expect, it } from 'vitest'
import { CARD } from '../setup/damaged-cards.ts'
import { writeFiles } from '../setup/homes.ts'
import { say } from '../support/model.ts'
import { gone, leastContrast, photographPage, showing } from './browser.ts'

const WORDS = {
  en: { path: ['Settings', 'Plugins', 'Automatic resume', 'Save'], notice: /is damaged.*nothing is resumed/ },
  zh: { path: ['设置', '插件', '自动继续', '保存'], notice: /已损坏.*不会自动继续/ },
}

export function damagedCard(ui) {
  beforeAll(() => ui.configure({ fallback: { models: ['gateway/gateway-large'] } }))

  it.each(['en', 'zh'])('is told in the panel and the card, until Save is pressed: %s', async (locale) => {
    const { path, notice } = WORDS[locale]
    const [settings, plugins, title, save] = path
    const id = await ui.task(say('Done.'))
    writeFiles(ui.world.home, { [CARD]: '{"version":1,"enab' })
    const tab = await ui.show(id, { locale, viewport: { width: 1100, height: 800 } })
    await showing(tab.overview, '!')
    await tab.overview.click()
    await showing(tab.panel.getByRole('alert'), notice)
    expect(await leastContrast(tab.panel.getByRole('alert'))).toBeGreaterThanOrEqual(4.5)
    await tab.panel.getByRole('listitem').first().waitFor()
    expect(await tab.panel.locator('[data-autoresume=calm]').count()).toBe(0)
    await photographPage(tab, `damaged-panel-${locale}`)
    await tab.page.keyboard.press('Escape')

    await tab.page.getByRole('button', { name: settings, exact: true }).click()
    await tab.page.getByRole('dialog').getByText(plugins, { exact: true }).click()
    await tab.card.getByRole('button', { name: title }).click()
    await showing(tab.card.getByRole('alert'), notice)
    await tab.card.getByRole('switch').first().scrollIntoViewIfNeeded()
    await photographPage(tab, `damaged-card-${locale}`)
    await tab.card.getByRole('button', { name: save, exact: true }).click()
    await gone(tab.card.getByRole('alert'))
    await gone(tab.overview.getByText('!'))
    expect([await tab.card.getByRole('switch').first().isChecked(), tab.errors]).toEqual([false, []])
  })
}
