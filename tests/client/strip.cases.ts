// What the strip and the commands say, as a person reads it.
import { beforeAll, expect, it, onTestFinished } from 'vitest'
import { bash, fail, hang, say } from '../support/model.ts'
import { endedAs, restsAt } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { gone, goneOnceLeft, hasFocus, isWhole, leastContrast, PHONE } from './browser.ts'
import { photographPage, showing } from './browser.ts'
import { resize } from './tabs.ts'

const WIDE = { width: 1280, height: 800 }
const LONG = 'The request names a model that this account may not use. Ask its owner to grant access in the console.'

export function words(ui) {
  beforeAll(() => ui.configure({ retryDelayMs: 600_000 }))

  /** Leaves the page wide and light. */
  async function inEveryLook(tab, name, check?) {
    for (const size of [PHONE, WIDE]) {
      await resize(tab, size)
      for (const colorScheme of ['dark', 'light']) {
        await ui.paint(tab, colorScheme)
        await check?.()
        await photographPage(tab, `${name}-${colorScheme}-${size.width}`)
      }
    }
  }
  const open = (id, options?) => ui.show(id, { viewport: WIDE, ...options })
  const readable = (locator) => async () => expect(await leastContrast(locator)).toBeGreaterThanOrEqual(4.5)
  async function type({ composer }, line) {
    await composer.fill(line)
    await composer.press('Enter')
  }

  it('after a 402 says to top up, and when the next check is', async () => {
    ui.world.model.probeScript = () => fail(402, 'Insufficient Balance')
    const tab = await open(await ui.task(fail(402, 'Insufficient Balance')))
    await showing(tab.strip, /The balance is empty\. Top up, and the work goes on by itself\. Next check in \d/)
    await photographPage(tab, 'top-up')
  })

  it("gives a stated reset beside the countdown, in the browser's locale and zone", async () => {
    const id = await ui.task(fail(429, 'Rate limit reached. Try again in 25 minutes.'))
    const tab = await ui.open(id, await ui.window({ locale: 'en-GB', timezoneId: 'Asia/Kathmandu' }))
    const { dueAt } = await ui.host.call('autoresume/status', { args: { sessionId: id } })
    const time = new Date(dueAt).toLocaleString('en-GB', {
      timeZone: 'Asia/Kathmandu',
      hour: 'numeric',
      minute: '2-digit',
    })
    await showing(tab.strip, new RegExp(`Continuing in \\d+ min, at .*${time}\\.`))
  })

  it.each([
    [
      'en',
      'Fix the cause, then press Continue.',
      'Continue',
      'Dismiss',
      'Dismissed: this session no longer counts as needing you.',
    ],
    ['zh', '请解决原因后点击“继续”。', '继续', '忽略', '已忽略：此会话不再算作需要你处理。'],
  ])('shows a permanent failure whole, and lets it be dismissed: %s', async (locale, advice, resume, dismiss, done) => {
    const id = await ui.task(fail(404, LONG))
    const tab = await open(id, { locale })
    await showing(tab.strip, advice)
    await showing(tab.detail, LONG)
    expect(await tab.strip.getByRole('button').allTextContents()).toEqual([resume, dismiss])
    await inEveryLook(tab, `permanent-${locale}`, async () => {
      await readable(tab.strip)()
      await expect.poll(() => isWhole(tab.detail)).toBe(true)
    })
    await tab.now.press('Shift+Tab')
    expect(await hasFocus(tab.detail)).toBe(true)

    await tab.cancel.click()
    expect(await hasFocus(tab.composer)).toBe(true)
    await goneOnceLeft(tab.strip)
    await tab.page.getByText(done).waitFor()
  })

  it('does not send a draft with the Enter that pressed a button', async () => {
    const id = await ui.task(fail(503, 'Service unavailable'))
    const tab = await open(id)
    await tab.composer.fill('Half a thought')
    await tab.page.clock.setFixedTime(Date.now())
    await tab.cancel.press('Enter')
    await tab.page.keyboard.press('Enter')
    await restsAt(ui.host, id, 'cancelled')
    expect([await hasFocus(tab.composer), await tab.composer.inputValue()]).toEqual([true, 'Half a thought'])
  })

  it('says what a restart waits for, and since when in which zone', async () => {
    const tab = await open(await ui.task(fail(503, 'Service unavailable')))
    const busy = await ui.task(hang('Still at work.'))
    onTestFinished(() => ui.host.command(busy, '/cancel-restart'))
    await ui.host.call('session.rename', { sessionId: busy, title: 'The long job' })
    await type(tab, '/restart ')
    await showing(
      tab.answer,
      /DSH exits once work is quiet.*since .*\d:\d\d.*(UTC|GMT|[A-Z]T).*It waits for: The long job\./s,
    )
    await inEveryLook(tab, 'answer-restart', readable(tab.answer))
  })

  it('keeps the plan on show while DSH is away, and says so until it is back', async () => {
    const id = await ui.task(fail(503, 'Service unavailable'))
    await endedAs(ui.world, id, 'error')
    const [tab, chinese] = [await open(id), await open(id, { locale: 'zh' })]
    await Promise.all([showing(tab.strip, 'Continuing in'), showing(chinese.strip, '后继续')])
    await ui.host.kill()
    await showing(tab.strip, /The provider failed\. Continuing in .*DSH cannot be reached/)
    await showing(chinese.strip, '无法连接 DSH')
    await tab.cancel.click()
    await showing(tab.refusal, 'Nothing was done')
    await inEveryLook(tab, 'away-en', () => Promise.all([readable(tab.strip)(), readable(tab.refusal)()]))
    if (process.env.SCREENSHOTS) await inEveryLook(chinese, 'away-zh')

    await ui.restart()
    await gone(tab.page.getByText('DSH cannot be reached').first())
    await goneOnceLeft(tab.refusal)
    await showing(tab.strip, 'Continuing in')
  })

  it('after a kill shows the command of an approval, and the failure behind a queued message', async () => {
    const asks = bash('rm -r build', { sandbox_permissions: 'danger-full-access', justification: 'It must.' })
    const approval = await ui.task(asks)
    const reply = Promise.withResolvers()
    const queued = await ui.task(reply.promise, say('All done.'))
    await ui.host.prompt(queued, 'And then this.')
    const live = await open(approval)
    await until('the approval on disk', () => ui.world.rows(approval, 'approval/asked').length)
    reply.resolve(fail(400, 'No such model'))
    await endedAs(ui.world, queued, 'error')
    await ui.restart()

    await showing(
      live.strip,
      /needs your approval\. Say below whether it may run\..*rm -r build.*It asks for full access: It must\./,
    )
    await photographPage(live, 'approval')
    const chinese = await open(approval, { locale: 'zh', viewport: PHONE })
    await showing(chinese.strip, '它请求完全访问权限：It must.')
    await photographPage(chinese, 'approval-zh')
    expect((await ui.host.command(approval, '/autoresume')).text).toMatch(/rm -r build\n.*It must\.$/)
    expect(ui.host.journal().join()).not.toContain('It must.')
    const tab = await open(queued)
    await showing(
      tab.strip,
      /It failed, and waiting will not fix that\. Your message is queued\. Press Continue.*No such model/,
    )
    await photographPage(tab, 'behind')
  })
}
