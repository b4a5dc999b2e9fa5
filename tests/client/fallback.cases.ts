import { beforeAll, expect, it } from 'vitest'
import { LARGE, OWN, quotaUsedUp, withFallback } from '../fallback/two-providers.ts'
import { bash, say } from '../support/model.ts'
import { endedAs } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { goneOnceLeft, PHONE, photograph, photographPage, showing, ZONE } from './browser.ts'

export function fallback(ui) {
  beforeAll(() => ui.configure(withFallback()))

  const picker = ({ page }, model = '') =>
    page.getByRole('button', { name: new RegExp(`^Select model, current ${model}`, 'i') })

  async function movedTask() {
    ui.world.model.probeScript = ({ body }) => (body.model === OWN ? quotaUsedUp() : say('.'))
    const id = await ui.task(quotaUsedUp(), say('All done.'))
    await endedAs(ui.world, id, 'error', 'completed')
    return id
  }

  it('a strip says which model works, since when, why and at what cost, and Switch back ends that', async () => {
    const id = await movedTask()
    const tab = await ui.show(id)
    await showing(
      tab.fallback,
      /On gateway\/gateway-large since .*\d:\d\d.*deepseek-v4-flash used up its quota\. Tokens used here: 2\. Going back by /,
    )
    await tab.page.getByText(`Moved from deepseek-official/${OWN} to gateway/${LARGE}`).first().waitFor()
    expect([await tab.strip.count(), await tab.continue.count()]).toEqual([0, 0])
    await photograph(tab, 'fallback-en')
    await picker(tab, LARGE).waitFor()

    await tab.back.click()
    await showing(tab.fallback, 'Going back with the next request.')
    await ui.host.prompt(id, 'And now this.')
    await endedAs(ui.world, id, 'error', 'completed', 'completed')
    await goneOnceLeft(tab.fallback)
    await picker(tab, OWN).waitFor()
    expect([ui.world.model.turns().at(-1).body.model, await ui.commandsRun(id), tab.errors]).toEqual([
      OWN,
      ['back'],
      [],
    ])
  })

  it('while a turn runs there, the line and the picker say so, and Switch back ends that within the turn', async () => {
    ui.world.model.probeScript = ({ body }) => (body.model === OWN ? quotaUsedUp() : say('.'))
    const [first, onFallback] = [Promise.withResolvers(), Promise.withResolvers()]
    const { model } = ui.world
    const { script } = model
    model.script = (request) => (request.body.model === LARGE ? onFallback.promise : script(request))
    const id = await ui.task(first.promise, say('All done.'))
    const tab = await ui.show(id, { viewport: PHONE })
    await picker(tab, OWN).waitFor()
    first.resolve(quotaUsedUp())
    await until('the request', () => model.turns().at(-1).body.model === LARGE)
    const { fallback, state } = await ui.host.call('autoresume/status', { args: { sessionId: id } })
    const since = new Date(fallback.since).toLocaleTimeString('en', { timeZone: ZONE, timeStyle: 'short' })
    await showing(tab.fallback, new RegExp(`On gateway/gateway-large since ${since.replace(/\s/, '\\s')}\\.`))
    await picker(tab, LARGE).waitFor()
    expect([state, await tab.strip.count(), await tab.continue.count()]).toEqual(['running', 0, 0])
    await photographPage(tab, 'fallback-running')

    await tab.back.press('Enter')
    await showing(tab.fallback, 'Going back with the next request.')
    onFallback.resolve(bash('true'))
    await endedAs(ui.world, id, 'error', 'completed')
    await picker(tab, OWN).waitFor()
    await goneOnceLeft(tab.fallback)
    expect([model.turns().at(-1).body.model, tab.errors]).toEqual([OWN, []])
  })

  it('after a pick, the line under a resting pointer no longer names the fallback', async () => {
    const tab = await ui.show(await movedTask())
    await showing(tab.fallback, 'On gateway/gateway-large')
    await picker(tab).click()
    await tab.page.getByRole('menuitem', { name: /^Model/ }).click()
    await tab.page
      .getByRole('menuitemradio', { name: new RegExp(OWN, 'i') })
      .first()
      .click()
    await tab.back.hover()
    await showing(tab.fallback, /^No longer on a fallback model\.Switch back$/)
    expect(await tab.back.isDisabled()).toBe(true)
    await goneOnceLeft(tab.fallback)
  })

  it('it is there after a restart, in Chinese, and fits a phone', async () => {
    const id = await movedTask()
    await ui.restart()
    const tab = await ui.show(id, { locale: 'zh', viewport: { width: 390, height: 800 } })
    await showing(tab.fallback, /起使用 gateway\/gateway-large。.*的配额已用完。/)
    await tab.back.click({ trial: true })
    expect(await tab.fallback.evaluate((strip) => strip.scrollWidth <= strip.clientWidth)).toBe(true)
    await photograph(tab, 'fallback-zh-phone')
  })
}
