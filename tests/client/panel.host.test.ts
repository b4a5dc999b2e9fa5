// A person comes back to a dozen sessions.
import { beforeAll, describe, expect, it } from 'vitest'
import { bash, callTool, fail, hang, say } from '../support/model.ts'
import { endedAs, restsAt } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { gone, hasFocus, leastContrast, noChromium, photographPage, showing, webUi } from './browser.ts'
import { resize } from './tabs.ts'

const question = (text) => callTool('ask_user_question', { questions: [{ id: 'q', question: text }] })
const refused = fail(400, 'The model v3-legacy has been retired')
const down = fail(503, 'Service unavailable')
const approval = bash('./deploy.sh --stage', { sandbox_permissions: 'danger-full-access', justification: 'It must.' })

/** The title, the row of the log that shows it to be under way, and the model's replies. */
const DOZEN = {
  stopped: ['Try a new logo', 'assistant/chunk', hang('Sketching.')],
  done: ['Update the changelog', 'turn/end', say('All done.')],
  alsoDone: ['Sort the imports', 'turn/end', say('All done.')],
  markup: ['<img src=x> Escape the titles', 'turn/end', say('All done.')],
  working: ['Profile the importer', 'assistant/chunk', hang('Measuring.')],
  down: ['Translate the manual', 'turn/end', down, say('All done.')],
  alsoDown: ['Bump the dependencies', 'turn/end', fail(503, '<img src=x> is down')],
  broken: ['Port the CSV export', 'turn/end', refused, say('All done.')],
  alsoBroken: ['Index the old mail', 'turn/end', refused],
  unpaid: ['Write the API reference', 'turn/end', fail(402, 'Insufficient Balance')],
  approval: ['Deploy to staging', 'approval/asked', approval],
  question: ['Clean up the fixtures', 'tool/call', question('Keep the old fixtures?'), say('All done.')],
}

describe.skipIf(noChromium)('the overview', () => {
  const ui = webUi({ retryDelayMs: 600_000 })
  const ids = {}

  const titles = (...names) => names.map((name) => DOZEN[name][0])
  const rowOf = (tab, name) => tab.panel.locator(`[data-session="${ids[name]}"]`)
  const buttonOf = (tab, name, label) => rowOf(tab, name).getByRole('button', { name: new RegExp(`^${label}:`) })
  const listed = (tab, standing) => tab.panel.locator(`[data-standing=${standing}] .autoresume-title`).allTextContents()
  const counts = (tab, count) => showing(tab.count, new RegExp(`^${count}$`))
  const isLoaded = async (name) => !!(await ui.host.call('autoresume/queue', { args: { sessionId: ids[name] } }))
  /** The host loads the session that is on show when it likes. */
  async function loaded() {
    const all = await Promise.all(Object.keys(DOZEN).map(async (name) => (await isLoaded(name)) && name))
    return all.filter((name) => name && name !== 'done')
  }
  async function openPanel(options?) {
    const tab = await ui.show(ids.done, { viewport: { width: 1280, height: 800 }, ...options })
    await tab.overview[options?.hasTouch ? 'tap' : 'click']()
    await rowOf(tab, 'done').waitFor()
    return tab
  }

  beforeAll(() => void (ui.world.model.probeScript = () => fail(402, 'Insufficient Balance')))

  it('says so when there is nothing to list, and opens and closes by the keyboard', async () => {
    const window = await ui.window({ viewport: { width: 1280, height: 800 } })
    const tab = await ui.open(await ui.host.createSession(), window, 'New Session')
    await tab.overview.press('Enter')
    await showing(tab.panel, 'Nothing needs you.')
    await photographPage(tab, 'panel-empty')
    expect(await tab.panel.evaluate((panel) => panel.contains(document.activeElement))).toBe(true)
    await tab.page.keyboard.press('Escape')
    await gone(tab.panel)
    expect(await hasFocus(tab.overview)).toBe(true)
    expect([await tab.count.count(), tab.errors]).toEqual([0, []])
  })

  describe('of a dozen sessions', () => {
    let killed
    /** Most tests are of the morning after a kill, and the first that is run brings it about. */
    const afterTheKill = () =>
      (killed ??= ui
        .restart()
        .then(() => until('the resumed turn', () => ui.world.model.turns(ids.working).length === 2)))

    beforeAll(async () => {
      for (const [name, [title, row, ...replies]] of Object.entries(DOZEN)) {
        ids[name] = await ui.task(...replies)
        await until(`${row} of ${name}`, () => ui.world.rows(ids[name], row).length)
        await ui.host.call('session.rename', { sessionId: ids[name], title })
        await until(`the title of ${name}`, () => JSON.stringify(ui.world.rows(ids[name])).includes(title))
      }
      await ui.host.stop(ids.stopped)
      await endedAs(ui.world, ids.stopped, 'aborted')
      ui.restsOn = ids.done
    })

    it('counts live questions and failures, and still does after a kill', async () => {
      const tab = await openPanel()
      await counts(tab, 5)
      // The host is asking these itself.
      for (const name of ['question', 'approval']) expect(await rowOf(tab, name).getByRole('button').count()).toBe(1)

      await ui.host.kill()
      await showing(tab.panel.getByRole('alert'), 'DSH cannot be reached')
      await afterTheKill()
      await buttonOf(tab, 'question', 'Dismiss').waitFor()
      await gone(tab.panel.getByText('DSH cannot be reached'))
      await counts(tab, 5)
      await showing(rowOf(tab, 'working'), 'A turn is running. Continued once.')
      expect(await listed(tab, 'needs-you')).toEqual(titles('question', 'approval', 'unpaid', 'alsoBroken', 'broken'))
      expect(await listed(tab, 'waiting')).toEqual(titles('alsoDown', 'down'))
      expect(await listed(tab, 'running')).toEqual(titles('working'))
      expect(await listed(tab, 'finished')).toEqual(titles('markup', 'alsoDone', 'done'))
      await showing(
        rowOf(tab, 'approval'),
        /needs your approval.*\.\/deploy\.sh --stage.*full access.*It must\..*project/,
      )
      await showing(rowOf(tab, 'unpaid'), 'Top up, and the work goes on by itself. Next check')
      await showing(rowOf(tab, 'down'), /The provider failed\. Continuing at .*\d:\d\d/)
      await showing(rowOf(tab, 'alsoDown'), '<img src=x> is down')
      expect([await tab.panel.locator('img').count(), tab.errors]).toEqual([0, []])
      expect(await loaded()).toEqual(['working'])
    })

    it.each([
      ['en', 'Overview: 5 sessions need you', 'Needs you'],
      ['zh', '概览：5 个会话需要你处理', '需要你处理'],
    ])('fits and can be read, light and dark, wide and narrow: %s', async (locale, name, heading) => {
      await afterTheKill()
      const tab = await openPanel({ locale })
      for (const width of [1280, 380]) {
        await tab.page.keyboard.press('Escape')
        await resize(tab, { width, height: 800 })
        await counts(tab, 5)
        await photographPage(tab, `sidebar-${locale}-${width}`)
        await tab.page.getByRole('button', { name }).click()
        await tab.panel.getByRole('heading', { name: heading }).waitFor()
        for (const colorScheme of ['light', 'dark']) {
          await ui.paint(tab, colorScheme)
          const { x, width: panelWidth } = await tab.panel.boundingBox()
          expect([x >= 0, x + panelWidth <= width]).toEqual([true, true])
          expect(await tab.panel.locator('.autoresume-list').evaluate((l) => l.scrollWidth <= l.clientWidth)).toBe(true)
          for (const part of [tab.panel, tab.count]) expect(await leastContrast(part)).toBeGreaterThanOrEqual(4.5)
          await photographPage(tab, `page-${locale}-${colorScheme}-${width}`)
          if (width === 1280) await photographPage(tab, `panel-${locale}-${colorScheme}`, { only: tab.panel })
        }
      }
    })

    it('lets those that need the person be cleared, moves no row under the mouse, and loads no other', async () => {
      await afterTheKill()
      const tab = await openPanel()
      const places = () =>
        tab.panel
          .locator('li, li button')
          .evaluateAll((all) => all.map((one) => one.offsetTop + ':' + one.offsetLeft + ':' + one.offsetHeight))
      await buttonOf(tab, 'alsoBroken', 'Dismiss').hover()
      const before = await places()
      await buttonOf(tab, 'alsoBroken', 'Dismiss').dblclick()
      await showing(rowOf(tab, 'alsoBroken'), 'No longer on the list.')
      await buttonOf(tab, 'broken', 'Continue').click()
      await showing(rowOf(tab, 'broken'), /Finished.*All done\./)
      await buttonOf(tab, 'unpaid', 'Cancel').click()
      await counts(tab, 2)
      expect(await places()).toEqual(before)
      await photographPage(tab, 'panel-held', { keepMouse: true })
      await tab.page.mouse.move(1200, 10)
      await expect.poll(() => listed(tab, 'needs-you')).toEqual(titles('question', 'approval'))

      await tab.page.keyboard.press('Tab')
      await buttonOf(tab, 'approval', 'Dismiss').press('Enter')
      await counts(tab, 1)
      expect(await hasFocus(buttonOf(tab, 'approval', 'Dismiss'))).toBe(true)
      await rowOf(tab, 'question').getByRole('button', { name: DOZEN.question[0], exact: true }).press('Enter')
      await gone(tab.panel)
      await showing(tab.strip, 'Keep the old fixtures?')
      await tab.page.keyboard.type('Keep them.')
      await tab.page.keyboard.press('Enter')
      await endedAs(ui.world, ids.question, 'interrupted', 'completed')
      await gone(tab.count)

      await restsAt(ui.host, ids.unpaid, 'cancelled')
      expect([await loaded(), tab.errors]).toEqual([['working', 'broken', 'question'], []])
      expect(await ui.commandsRun(ids.broken)).toEqual(['now'])
    })

    it('keeps rows still for a finger, and says why a press did nothing', async () => {
      await afterTheKill()
      const tab = await openPanel({ viewport: { width: 380, height: 800 }, hasTouch: true })
      await tab.page.route(/autoresume\/status/, (route) => route.abort())
      await buttonOf(tab, 'down', 'Continue').tap()
      await showing(tab.panel.getByRole('alert'), 'Translate the manual: Nothing was done')
      await ui.host.call('autoresume/dismiss', { args: { sessionId: ids.alsoDown } })
      await showing(rowOf(tab, 'alsoDown'), 'No longer on the list.')
      expect([await listed(tab, 'waiting'), await isLoaded('down')]).toEqual([titles('alsoDown', 'down'), false])
      expect(await rowOf(tab, 'down').evaluate((row) => row.scrollHeight <= row.offsetHeight)).toBe(true)
      await photographPage(tab, 'panel-problem')
    })

    it('says how many more there are than it shows', async () => {
      const tab = await openPanel()
      await tab.page.route(/autoresume\/overview/, async (route) => {
        const json = await (await route.fetch()).json()
        json.result.value.groups[0] = { ...json.result.value.groups[1], standing: 'needs-you', count: 1500 }
        json.result.value.groups[1] = { standing: 'waiting', count: 0, rows: [] }
        await route.fulfill({ json })
      })
      await showing(tab.panel, /Show more \(149\d left\)/)
      await counts(tab, '99\\+')
      await photographPage(tab, 'panel-more')
    })

    it('shows no strip in a session that was dismissed from the panel', async () => {
      await ui.host.call('autoresume/dismiss', { args: { sessionId: ids.alsoBroken } })
      const tab = await ui.show(ids.alsoBroken)
      // The button is drawn only once the status has come.
      await tab.continue.waitFor()
      expect(await tab.strip.count()).toBe(0)
    })

    it('notifies once for a new stop, only when asked to, from a hidden tab and across tabs and reloads', async () => {
      const window = await ui.window({ permissions: ['notifications'] })
      const [raised, asked] = [[], []]
      await window.clock.install()
      await window.exposeFunction('noteRaised', (...words) => raised.push(words))
      await window.exposeFunction('noteAsked', () => asked.push(true))
      await window.addInitScript(() => {
        globalThis.Notification = class extends Notification {
          static requestPermission = () => (globalThis.noteAsked(), super.requestPermission())
          constructor(title, options) {
            super(title, options)
            globalThis.lastRaised = this
            globalThis.noteRaised(title, options.body)
          }
        }
      })
      async function newStop(title) {
        const id = await ui.task(say('Started.'), question('Is the secret in here?'))
        await endedAs(ui.world, id, 'completed')
        await ui.host.call('session.rename', { sessionId: id, title })
        await ui.host.prompt(id, 'Go on.')
      }
      const afterPolls = (read) => expect.poll(async () => (await window.clock.runFor(2000), read()))
      const titlesRaised = () => raised.map(([title]) => title)

      const first = await ui.open(ids.done, window)
      const { groups } = await ui.host.call('autoresume/overview', { args: { language: null } })
      const before = groups.find(({ standing }) => standing === 'needs-you')?.count ?? 0
      await newStop('Before')
      await afterPolls(() => first.count.allTextContents()).toEqual([String(before + 1)])
      expect([raised, asked]).toEqual([[], []])
      await first.overview.click()
      await first.panel.getByRole('switch').click()
      await first.panel.getByRole('switch', { checked: true }).waitFor()
      await first.page.keyboard.press('Escape')
      const second = await ui.open(ids.done, window)
      await first.page.evaluate(() => Object.defineProperty(document, 'hidden', { value: true }))

      await newStop('While away')
      await afterPolls(() => raised).toEqual([
        ['While away needs you', 'A question is waiting for you. Answer it in the session.'],
      ])
      await first.page.evaluate(() => globalThis.lastRaised.dispatchEvent(new Event('click')))
      await first.page.getByText('Is the secret in here?').first().waitFor()

      await first.page.close()
      await second.page.reload()
      await newStop('After a reload')
      await afterPolls(titlesRaised).toContain('After a reload needs you')
      expect([titlesRaised(), asked]).toEqual([['While away needs you', 'After a reload needs you'], [true]])
    })
  })
})
