// The morning after: a link from a notification, and the panel.
import { createServer } from 'node:http'
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest'
import { sessionLink } from '../../src/words/link.ts'
import { fail, reply, say } from '../support/model.ts'
import { endedAs, scanned } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { gone, hasFocus, leastContrast, noChromium, photographPage, showing, webUi } from './browser.ts'

const PHONE = { viewport: { width: 380, height: 800 }, hasTouch: true, isMobile: true }
const CONFIG = { retryDelayMs: 600_000 }
const LONG_TITLE = 'Move every billing test to the new fixtures, and then drop the old ones'
const ANSWER = 'Moved 212 tests.\n<img src=x> Three were flaky, and are marked.'
const refused = fail(400, 'The model v3-legacy has been retired')

describe.skipIf(noChromium)('the morning', () => {
  const ui = webUi(CONFIG)
  const ids = {}
  let hookStatus = 404
  const hook = createServer((_request, response) => response.writeHead(hookStatus).end())

  const linkTo = (id) => sessionLink(ui.host.url, id)
  const rowOf = (tab, id) => tab.panel.locator(`[data-session="${id}"]`)
  const titleOf = (tab, id) => rowOf(tab, id).locator('.autoresume-title')
  const overview = (pages?) => ui.host.call('autoresume/overview', { args: { language: null, pages } })
  const isLoaded = async (sessionId) => !!(await ui.host.call('autoresume/queue', { args: { sessionId } }))
  async function ended(answer, ending = 'completed') {
    const id = await ui.task(answer)
    await endedAs(ui.world, id, ending)
    return id
  }
  async function openPanel() {
    const tab = await ui.show(ids.shown, { viewport: { width: 1280, height: 800 } })
    await tab.overview.press('Enter')
    await rowOf(tab, ids.shown).waitFor()
    return tab
  }

  beforeAll(() => new Promise((resolve) => hook.listen(0, '127.0.0.1', resolve)))
  afterAll(() => void hook.close())

  beforeAll(async () => {
    ids.archived = await ended(say('Put away.'))
    await ui.host.call('workspace.archiveSession', { sessionId: ids.archived })
    ids.oldest = await ended(say('The oldest answer.'))
    await Promise.all(Array.from({ length: 20 }, () => ended(say('All done.'))))
    ids.stored = await ended(say('The stored answer.'))
    ui.restsOn = ids.shown = await ended(say('The answer on show.'))
    ids.long = await ended(reply({ content: ANSWER }, 'stop', { prompt_tokens: 12_000, completion_tokens: 345 }))
    await ui.host.call('session.rename', { sessionId: ids.long, title: LONG_TITLE })
    await until('the title', () => JSON.stringify(ui.world.rows(ids.long)).includes(LONG_TITLE))
    await ui.restart()
    await scanned(ui.host)
  })

  it('has a night of finished jobs, whose logs the badge does not have read', async () => {
    const { groups } = await until('the overview', () => overview().catch(() => null))
    const { count, rows } = groups.find(({ standing }) => standing === 'finished')
    expect([count, rows.length, rows.filter(({ job }) => job)]).toEqual([24, 20, []])
    await expect(overview({ finished: -1 })).rejects.toThrow(/finished/)
  })

  it('opens a stored session from its link on a phone that has never been here, though the list is late', async () => {
    const page = await (await ui.window(PHONE)).newPage()
    const { promise: released, resolve: release } = Promise.withResolvers()
    await page.route(/session\.list/, async (route) => (await released, route.continue()))
    expect(await isLoaded(ids.stored)).toBe(false)
    await page.goto(linkTo(ids.stored))
    await page.locator('[data-autoresume=overview]').waitFor()
    expect([await page.locator('[data-autoresume=panel]').count(), page.url()]).toEqual([0, linkTo(ids.stored)])
    release()
    await page.getByText('The stored answer.').waitFor()
    expect(new URL(page.url()).hash).toBe('')
    await photographPage({ page }, 'link-phone')
  })

  it('follows links in a tab that is open, the same one twice, and in a new tab that remembers another session', async () => {
    const { page, errors } = await ui.show(ids.shown)
    await page.evaluate(() => (globalThis.isSamePage = true))
    for (const [id, text] of [
      [ids.stored, 'The stored answer.'],
      [ids.shown, 'The answer on show.'],
      [ids.stored, 'The stored answer.'],
    ]) {
      await page.goto(linkTo(id))
      await page.getByText(text).waitFor()
    }
    expect([await page.evaluate(() => globalThis.isSamePage), errors]).toEqual([true, []])
    const second = await page.context().newPage()
    onTestFinished(() => second.close())
    await second.goto(sessionLink(`${ui.host.url}/tools/dsh/`, ids.shown))
    await second.getByText('The answer on show.').waitFor()
  })

  it('finds a session that began while the tab slept', async () => {
    const window = await ui.window()
    let isAsleep = false
    await window.routeWebSocket(/./, (socket) =>
      socket.connectToServer().onMessage((message) => isAsleep || socket.send(message)),
    )
    const { page, panel } = await ui.open(ids.shown, window)
    isAsleep = true
    const sessionId = await ended(say('Done while the tab slept.'))
    await page.goto(linkTo(sessionId))
    await page.getByText('Done while the tab slept.').waitFor()
    expect(await panel.count()).toBe(0)
    await ui.host.call('workspace.archiveSession', { sessionId })
  })

  it.each([
    ['en', 'is not here. It was deleted', 'is archived'],
    ['zh', '它已被删除', '已归档'],
  ])('says that the session of a link is gone, or archived: %s', async (locale, missing, archived) => {
    const { page, panel } = await ui.show(ids.shown, { ...PHONE, locale })
    await page.goto(linkTo('session-<b>gone</b>'))
    await showing(panel.getByRole('alert'), new RegExp(`${missing}.*session-<b>gone</b>`))
    await photographPage({ page }, `link-gone-${locale}`)
    await page.keyboard.press('Escape')
    await gone(panel)
    await expect.poll(() => new URL(page.url()).hash).toBe('')

    await page.goto(linkTo(ids.archived))
    await showing(panel.getByRole('alert'), archived)
    await panel.locator(`[data-session="${ids.stored}"] .autoresume-title`).tap()
    await gone(panel)
    await page.getByText('The stored answer.').waitFor()
  })

  it.each([
    ['is not here', () => 'session-gone'],
    ['is archived', () => ids.archived],
  ])('says that the session of a link %s when the page loads with that link', async (words, session) => {
    const { page, panel } = await ui.show(ids.shown, PHONE)
    await page.evaluate((link) => history.replaceState(null, '', link), linkTo(session()))
    await page.reload()
    await showing(panel.getByRole('alert'), words)
  })

  it.each([
    ['en', 'Finished', /Ran for \d+ s, and used 12,345 tokens\./],
    ['zh', '已完成', /运行了 .+，用了 12,345 个 token。/],
  ])("gives a stored job's ending, time, tokens, id and answer, whole on a phone: %s", async (locale, ending, took) => {
    const tab = await ui.show(ids.shown, { ...PHONE, locale })
    await tab.overview.tap()
    const row = rowOf(tab, ids.long)
    await showing(row, took)
    expect(await row.locator('[data-autoresume=ending]').textContent()).toBe(ending)
    expect(await row.locator('.autoresume-answer').innerText()).toBe(ANSWER)
    expect(await row.locator('code').textContent()).toBe(ids.long)
    expect(await titleOf(tab, ids.long).getAttribute('title')).toBe(LONG_TITLE)
    const isCut = (part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1
    for (const part of ['.autoresume-why', '.autoresume-answer', 'code'])
      expect(await row.locator(part).evaluate(isCut), part).toBe(false)
    expect([await isLoaded(ids.long), await tab.panel.locator('img').count(), tab.errors]).toEqual([false, 0, []])
    await photographPage(tab, `morning-${locale}`)
  })

  it('reaches the rows past the twentieth by keyboard, and goes on from the first of them', async () => {
    const tab = await openPanel()
    await tab.panel.getByRole('button', { name: 'Show more (4 left)' }).focus()
    await photographPage(tab, 'morning-more')
    await tab.page.keyboard.press('Enter')
    await showing(rowOf(tab, ids.oldest), 'The oldest answer.')
    const titles = tab.panel.locator('.autoresume-title')
    expect([await titles.count(), await tab.panel.locator('section').count()]).toEqual([24, 1])
    expect(await hasFocus(titles.nth(20))).toBe(true)
    await gone(tab.panel.getByText('Show more'))
  })

  it('is not calm beside a badge, and keeps the focus when its row goes', async () => {
    const tab = await openPanel()
    await showing(tab.panel, 'Nothing needs you.')
    await titleOf(tab, ids.shown).hover()
    const place = await rowOf(tab, ids.shown).boundingBox()
    const dismissed = await ended(refused, 'error')
    const broken = await ended(refused, 'error')
    await showing(tab.count, '2')
    expect(await tab.panel.getByText('Nothing needs you.').count()).toBe(0)
    expect((await rowOf(tab, ids.shown).boundingBox()).y).toBe(place.y)
    await showing(rowOf(tab, broken), 'Given up')

    await rowOf(tab, dismissed)
      .getByRole('button', { name: /^Dismiss/ })
      .click()
    await showing(rowOf(tab, dismissed), 'No longer on the list.')
    await tab.page.mouse.move(1200, 10)
    await gone(rowOf(tab, dismissed))
    expect(await tab.panel.locator('.autoresume-title:focus').count()).toBe(1)
  })

  it('takes back that a press failed once the host is back', async () => {
    const broken = await ended(refused, 'error')
    const tab = await openPanel()
    const alert = tab.panel.getByRole('alert')
    await showing(rowOf(tab, broken), 'Given up')
    await ui.host.kill()
    await rowOf(tab, broken)
      .getByRole('button', { name: /^Dismiss/ })
      .click()
    await showing(alert, /Failed to fetch.*DSH cannot be reached/)
    await ui.restart()
    await expect.poll(() => alert.textContent()).toBe('')
  })

  it('marks the button while a notifier fails, beside the count too, and is not calm until a send works', async () => {
    const to = [{ url: `http://127.0.0.1:${hook.address().port}/secret-path` }]
    await ui.configure({ ...CONFIG, notify: { to } })
    const broken = await ended(refused, 'error')
    await ui.host.command(ids.shown, '/autoresume notify')
    const phone = await ui.show(ids.shown, { ...PHONE, locale: 'zh' })
    await phone.page.getByRole('button', { name: '概览：1 个会话需要你处理，有警告' }).getByText('!').waitFor()
    await photographPage(phone, 'failing-rail')
    await phone.overview.tap()
    await showing(phone.panel.getByRole('alert'), /发送失败.*404/)
    await photographPage(phone, 'failing-zh')

    const tab = await ui.show(ids.shown)
    await showing(tab.overview, '1!')
    await photographPage(tab, 'failing-sidebar')
    await ui.host.call('autoresume/dismiss', { args: { sessionId: broken } })
    await tab.overview.press('Enter')
    await showing(tab.panel, 'See the warning below.')
    await showing(tab.panel.getByRole('alert'), /Notifier #1 .* failed to send.*404/)
    expect(await tab.panel.textContent()).not.toMatch(/secret-path|Nothing needs you/)
    expect(await leastContrast(tab.panel)).toBeGreaterThanOrEqual(4.5)
    await photographPage(tab, 'failing-en')

    hookStatus = 200
    await ui.host.command(ids.shown, '/autoresume notify')
    await showing(tab.panel, 'Nothing needs you.')
    await gone(tab.overview.getByText('!'))
  })

  it('drops the row of a failed session once the person has gone on in its fork', async () => {
    const source = await ended(refused, 'error')
    const tab = await ui.show(await ended(say('All done.')))
    await tab.overview.press('Enter')
    await showing(rowOf(tab, source), 'Given up')
    const { sessionId: fork } = await ui.host.call('session.fork', { sessionId: source })
    await ui.host.prompt(fork, 'Try it here.')
    await showing(rowOf(tab, fork), 'Finished')
    await gone(rowOf(tab, source))
    expect(await tab.count.count()).toBe(0)
  })
})
