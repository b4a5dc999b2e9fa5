import { describe, expect, it } from 'vitest'
import { LARGE, OWN, quotaUsedUp, withFallback } from '../fallback/two-providers.ts'
import { say } from '../support/model.ts'
import { endedAs } from '../support/steps.ts'
import { goneOnceLeft, noChromium, photograph, showing, webUi } from './browser.ts'

describe.skipIf(noChromium)('on a fallback model', () => {
  const ui = webUi(withFallback())

  async function movedTask() {
    ui.world.model.probeScript = ({ body }) => (body.model === OWN ? quotaUsedUp() : say('.'))
    const id = await ui.task(quotaUsedUp(), say('All done.'))
    await endedAs(ui.world, id, 'error', 'completed')
    return id
  }

  it('a strip says which model works, since when, why and at what cost, and Switch back ends that', async () => {
    const id = await movedTask()
    const tab = await ui.open(id)
    await showing(
      tab.fallback,
      /On gateway\/gateway-large since .*\d:\d\d.*deepseek-v4-flash used up its quota\. Tokens used here: 2\. Going back by /,
    )
    await tab.page.getByText(`Moved from deepseek-official/${OWN} to gateway/${LARGE}`).first().waitFor()
    expect([await tab.strip.count(), await tab.continue.count()]).toEqual([0, 0])
    await photograph(tab, 'fallback-en')

    await tab.back.click()
    await showing(tab.fallback, 'Going back with the next request.')
    await ui.host.prompt(id, 'And now this.')
    await endedAs(ui.world, id, 'error', 'completed', 'completed')
    await goneOnceLeft(tab.fallback)
    expect([ui.world.model.turns().at(-1).body.model, await ui.commandsRun(id), tab.errors]).toEqual([
      OWN,
      ['back'],
      [],
    ])
  })

  it('it is there after a restart, in Chinese, and fits a phone', async () => {
    const id = await movedTask()
    await ui.restart()
    const tab = await ui.open(id, await ui.window({ locale: 'zh', viewport: { width: 390, height: 800 } }))
    await showing(tab.fallback, /起使用 gateway\/gateway-large。.*的配额已用完。/)
    await tab.back.click({ trial: true })
    expect(await tab.fallback.evaluate((strip) => strip.scrollWidth <= strip.clientWidth)).toBe(true)
    await photograph(tab, 'fallback-zh-phone')
  })
})
