import { expect, it } from 'vitest'
import { fail, hang, reply, say } from '../support/model.ts'
import { endedAs } from '../support/steps.ts'
import { gone, goneOnceLeft, outwaitPolls, showing } from './browser.ts'

const COUNTDOWN = /The provider failed\. Continuing in \d+ min \d+ s/
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='

function pasteImage(composer, base64) {
  const clipboardData = new DataTransfer()
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))
  clipboardData.items.add(new File([bytes], 'pixel.png', { type: 'image/png' }))
  composer.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }))
}

export function controls(ui) {
  it('shows Continue and a countdown after a truncated answer', async () => {
    const id = await ui.task(reply({ content: 'The first half' }, 'length'), say('All done.'))
    const tab = await ui.show(id)
    await showing(tab.strip, /The answer hit the output limit\. Continuing in \d+ min/)
    await tab.continue.click()
    await endedAs(ui.world, id, 'max-tokens', 'completed')
  })

  it('shows Continue after a Stop, hides it over a draft, and finishes the task with one notice', async () => {
    const id = await ui.task(hang('Reading the fixtures first.'), say('All done.'))
    const tab = await ui.show(id)
    const stop = tab.page.getByRole('button', { name: 'Stop generating' })
    await stop.waitFor()
    expect(await tab.continue.count()).toBe(0)
    await stop.click()
    await tab.continue.waitFor()
    const { polls } = tab

    await tab.composer.fill('Actually')
    await gone(tab.continue)
    await tab.composer.fill(' ')
    await tab.continue.waitFor()
    await tab.composer.evaluate(pasteImage, PIXEL)
    await gone(tab.continue)
    await tab.page.getByRole('button', { name: /^Remove/ }).dispatchEvent('click')
    await outwaitPolls(tab)
    expect([await tab.strip.count(), tab.polls]).toEqual([0, polls])

    await tab.page.getByRole('button', { name: 'Continue the last turn' }).dblclick()
    await endedAs(ui.world, id, 'aborted', 'completed')
    await tab.page.getByText('All done.').waitFor()
    await gone(stop)
    await goneOnceLeft(tab.continue)
    expect(ui.world.notices(id).map(({ content }) => content[0].text)).toEqual([
      expect.stringMatching(/may still be running.*Do not repeat/s),
    ])
    expect(ui.world.rows(id, 'command/run')).toHaveLength(1)
    expect([await tab.continue.count(), await tab.strip.count(), tab.errors]).toEqual([0, 0, []])
  })

  it('counts down after a 503, shows HTML as text, and stays cancelled after a reload', async () => {
    const html = '<img src=x onerror="document.title=1"><b>upstream</b> is down'
    const id = await ui.task(fail(503, html))
    const tab = await ui.show(id)
    await showing(tab.strip, COUNTDOWN)
    const [shown, spoken] = [await tab.strip.innerText(), await tab.spoken.textContent()]
    expect(shown).toContain(html)
    expect(await tab.strip.locator('img').count()).toBe(0)
    await expect.poll(() => tab.polls).toBeGreaterThan(1)
    expect(await tab.strip.innerText()).not.toBe(shown)
    expect(spoken).toMatch(/^The provider failed\. Continuing at .*\d:\d\d/)
    expect(await tab.spoken.textContent()).toBe(spoken)

    await tab.composer.focus()
    await tab.page.keyboard.press('Shift+Tab')
    await tab.page.keyboard.press('Enter')
    await gone(tab.strip)
    await tab.page.reload()
    await tab.continue.waitFor()
    const { polls } = tab
    await outwaitPolls(tab)
    expect([await tab.strip.count(), tab.polls]).toEqual([0, polls])
    expect((await ui.host.command(id, '/autoresume')).text).toContain('You cancelled the resume.')
    expect(ui.world.model.turns(id)).toHaveLength(1)
  })

  it('keeps five tabs responsive, and sends one continue for a click in two of them', async () => {
    const id = await ui.task(fail(503, 'Service unavailable'), hang('Back at work.'))
    const tabs = [await ui.show(id)]
    const window = tabs[0].page.context()
    while (tabs.length < 5) tabs.push(await ui.open(id, window))
    for (const tab of tabs) await showing(tab.strip, COUNTDOWN)
    const answered = ({ page }) =>
      page.waitForResponse((reply) => reply.url().endsWith('/autoresume/status') && reply.ok())
    await Promise.all(tabs.map(answered))

    // Both clicks must land before either tab hears of the other's, so each waits for the same moment.
    const clickAt = (button, at) => void setTimeout(() => button.click(), at - Date.now())
    const at = Date.now() + 1000
    await Promise.all([tabs[0].now.evaluate(clickAt, at), tabs[4].continue.evaluate(clickAt, at)])
    for (const tab of tabs) {
      await tab.page.getByText('Back at work.').waitFor()
      await Promise.all([gone(tab.strip), gone(tab.continue)])
      expect([await tab.continue.count(), await tab.strip.count(), tab.errors]).toEqual([0, 0, []])
    }
    await tabs[2].page.getByRole('button', { name: 'Stop generating' }).click()
    for (const tab of tabs) await tab.continue.waitFor()
    expect(ui.world.notices(id)).toHaveLength(1)
    expect(ui.world.model.turns(id)).toHaveLength(2)
  })

  it('offers nothing for the turn that a fork inherited', async () => {
    const id = await ui.task(fail(503, 'Service unavailable'))
    await endedAs(ui.world, id, 'error')
    let answered
    const prepare = (page) => {
      answered = page.waitForEvent('requestfinished', (request) => request.url().endsWith('/autoresume/status'))
    }
    const tab = await ui.show((await ui.host.call('session.fork', { sessionId: id })).sessionId, { prepare })
    await tab.page.getByText('This turn failed').waitFor()
    await answered
    await outwaitPolls(tab)
    expect([await tab.continue.count(), await tab.strip.count()]).toEqual([0, 0])
    expect(tab.polls).toBeLessThanOrEqual(1)
  })

  it('keeps the button when the status cannot be had, and says when a click did not go through', async () => {
    const id = await ui.task(fail(503, 'Service unavailable'))
    const prepare = (page) =>
      page.route(/autoresume\/status|commands\/execute/, (route) => route.fulfill({ status: 404 }))
    const tab = await ui.show(id, { prepare })
    await tab.continue.click()
    await showing(tab.page.getByRole('alert'), /The request did not go through: .*404/)
    await tab.page.getByRole('button', { name: 'Dismiss' }).click()
    await goneOnceLeft(tab.refusal)
    expect([await tab.strip.count(), tab.errors]).toEqual([0, []])
  })
}
