// The host logs a command before the plugin sees it, so a button must know that the log is still there.
import { existsSync, rmSync } from 'node:fs'
import { expect, it, onTestFinished } from 'vitest'
import { fail, say } from '../support/model.ts'
import { endedAs } from '../support/steps.ts'
import { gone, goneOnceLeft, photograph, showing } from './browser.ts'

const STATUS = /autoresume\/status/
const LOG_GONE = /log was deleted, moved or replaced/

const answering = (result) => (route) =>
  route.fulfill({ json: { type: 'server-response', rpcId: route.request().postDataJSON().rpcId, result } })

export function checks(ui) {
  /** A tab that shows the countdown and polls no more, so that only a click can learn of a change. */
  async function unaware(tab) {
    await tab.cancel.waitFor()
    onTestFinished(() => tab.page.evaluate(() => void (delete document.hidden, delete document.addEventListener)))
    await tab.page.evaluate(() => {
      Object.defineProperty(document, 'hidden', { value: true, configurable: true })
      const listen = document.addEventListener
      return new Promise((resting) => {
        document.addEventListener = (type, ...rest) => {
          if (type === 'visibilitychange') resting(true)
          listen.call(document, type, ...rest)
        }
      })
    })
    return tab
  }
  const failedTask = () => ui.task(fail(503, 'Service unavailable'), say('All done.'))

  it.each(['now', 'cancel', 'continue'])('%s runs none when the log is gone, and says why', async (button) => {
    const id = await failedTask()
    const tab = await unaware(await ui.show(id))
    await tab.page.route(STATUS, answering({ ok: true, value: { code: 'log-gone', action: 'none' } }))
    await tab[button].click()
    await showing(tab.strip, LOG_GONE)
    await goneOnceLeft(tab.continue)
    await photograph(tab, 'log-gone')
    expect([await tab.strip.getByRole('button').count(), await ui.commandsRun(id)]).toEqual([0, []])
  })

  it('says why after a Stop too, where there is no strip', async () => {
    const id = await ui.stoppedTask()
    const tab = await ui.show(id)
    await tab.page.route(STATUS, answering({ ok: true, value: { code: 'log-gone', action: 'none' } }))
    await tab.continue.click()
    await showing(tab.page.getByRole('alert'), LOG_GONE)
    await goneOnceLeft(tab.continue)
    expect(await ui.commandsRun(id)).toEqual([])
  })

  it.each([
    ['the server cannot tell', answering({ ok: true, value: null })],
    ['the server fails', answering({ ok: false, error: { code: 'internal', message: 'No.', details: {} } })],
    ['the call is lost', (route) => route.abort()],
    ['a Remote that has answered is away', (route) => route.fulfill({ status: 404 })],
  ])('asks for another try when %s', async (_, reply) => {
    const id = await failedTask()
    const tab = await unaware(await ui.show(id))
    await tab.page.route(STATUS, reply)
    await tab.cancel.click()
    await showing(tab.page.getByRole('alert'), /Nothing was done.*Try again/)
    expect(await ui.commandsRun(id)).toEqual([])

    await tab.page.unroute(STATUS)
    await tab.cancel.click()
    await goneOnceLeft(tab.strip)
    await gone(tab.refusal)
    expect(await ui.commandsRun(id)).toEqual(['cancel'])
  })

  it('goes on unchecked on a host that has no such Remote', async () => {
    const id = await failedTask()
    const prepare = (page) =>
      page.route(STATUS, (route) => route.continue({ url: `${ui.host.url}/api/autoresume/absent` }))
    await (await ui.show(id, { prepare })).continue.click()
    await endedAs(ui.world, id, 'error', 'completed')
  })

  it('does not bring a deleted log back, by Cancel or by Continue', async () => {
    const id = await failedTask()
    await endedAs(ui.world, id, 'error')
    const tabs = {
      cancel: await unaware(await ui.show(id)),
      continue: await unaware(await ui.show(id, { locale: 'zh' })),
    }
    const file = ui.world.logFile(id)
    rmSync(file)
    for (const [button, tab] of Object.entries(tabs)) {
      await tab[button].click()
      await showing(tab.strip, button === 'cancel' ? LOG_GONE : /日志.*删除/)
    }
    // A graceful exit writes whatever the host still holds.
    await ui.host.kill('SIGTERM')
    expect(existsSync(file)).toBe(false)
  })
}
