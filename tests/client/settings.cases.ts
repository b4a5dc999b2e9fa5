// The settings card on the real host.
import { createServer } from 'node:http'
import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest'
import { fail, hang, say } from '../support/model.ts'
import { endedAs, restsAt } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { goneOnceLeft, hasFocus, leastContrast, photographPage, showing } from './browser.ts'
import { keptTab, openTab, save, showCard, storeCard } from './settings-card.ts'

const PROMPT = 'Go on <b>now</b>, $& {name}.'
const [TOPIC, SECRET] = ['a-topic-nobody-can-guess', 'a-token-nobody-can-guess']
const PATCH = { promptText: 'Please continue.', retryDelayMs: 600_000 }

function skin(card) {
  const { backgroundColor, borderTopColor, borderRadius } = getComputedStyle(card)
  return [backgroundColor, borderTopColor, borderRadius, card.offsetWidth].join()
}

export function settings(ui) {
  const posts = []
  const hook = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString()
    posts.push({ path: request.url, authorization: request.headers.authorization, body })
    response.writeHead(request.url.includes('broken') ? 403 : 200).end()
  })
  const addressOf = (path) => `http://127.0.0.1:${hook.address().port}/${path}`
  beforeAll(() => new Promise((resolve) => hook.listen(0, '127.0.0.1', resolve)))
  afterAll(() => void hook.close().closeAllConnections())

  const onDisk = (id) => until('output on disk', () => ui.world.rows(id, 'assistant/chunk').length)
  /** The call fails while the host reloads the plugin for a new patch. */
  const read = () => ui.host.call('autoresumeSettings/read', { args: {} }).catch(String)
  const finishedTask = () => ui.task(say('Done.'))
  beforeEach(async () => {
    await ui.configure(PATCH)
    await storeCard(ui)
  })

  it('applies a change at once, cuts off no turn, shows no address, and leaves the other controls working', async () => {
    const failed = await ui.task(fail(503, 'Service unavailable'), say('All done.'), fail(503, 'Down again'))
    let stream
    const streaming = await ui.task((response) => hang('Reading.')((stream = response)))
    const tab = await openTab(ui, failed)
    await showing(tab.strip, 'Continuing in')
    await showCard(tab)
    await showing(tab.field('promptText'), 'Set in cordis.patch.yml.')
    await tab.input('Prompt text').fill(PROMPT)
    await tab.input('Format').selectOption('json')
    await tab.input('Address').fill(addressOf(TOPIC))
    await tab.input('Secret').fill(SECRET)
    expect(await tab.button('Send a test').isDisabled()).toBe(true)
    await save(tab)
    expect(tab.changes).toEqual([
      { promptText: PROMPT, notifier: { format: 'json', url: addressOf(TOPIC), secret: SECRET } },
    ])
    for (const label of ['Address', 'Secret']) {
      expect(await tab.input(label).evaluate(({ value, placeholder }) => value || placeholder)).toMatch(/^Saved/)
    }
    await tab.button('Send a test').click()
    await showing(tab.field('notifier').getByRole('status'), '1 of 1')
    expect(posts).toMatchObject([{ path: `/${TOPIC}`, authorization: `Bearer ${SECRET}` }])

    stream.end(
      `data: ${JSON.stringify({ choices: [{ index: 0, delta: {}, finish_reason: 'stop' }] })}\n\ndata: [DONE]\n\n`,
    )
    await endedAs(ui.world, streaming, 'completed')
    expect(ui.world.model.turns(streaming)).toHaveLength(1)

    await tab.page.keyboard.press('Escape')
    await showing(tab.strip, 'Continuing in')
    await tab.overview.click()
    await showing(tab.panel.locator(`[data-session="${failed}"]`), 'The provider failed.')
    await tab.page.keyboard.press('Escape')
    await tab.continue.click()
    await endedAs(ui.world, failed, 'error', 'completed')
    await goneOnceLeft(tab.now)
    expect(ui.world.model.turns(failed)[1].userTexts.join()).toContain(PROMPT)

    // Only a live projection and a live status can tell the page of a stop that comes after the save.
    await ui.host.prompt(failed, 'One more thing.')
    await showing(tab.strip, /Continuing in.*Down again/)
    await tab.continue.waitFor()

    const heard = await tab.heard()
    expect(heard).toContain('"hasSecret":true')
    expect([heard.includes(TOPIC), heard.includes(SECRET), tab.errors]).toEqual([false, false, []])
  })

  it("keeps it through a kill, shows the patch's value beside it, and resets", async () => {
    await storeCard(ui, { promptText: PROMPT, notifier: { format: 'json', url: addressOf(TOPIC), secret: SECRET } })
    const id = await ui.task(hang('Reading.'), say('All done.'))
    await onDisk(id)
    await ui.restart()
    await endedAs(ui.world, id, 'interrupted', 'completed')
    expect(ui.world.model.turns(id)[1].userTexts.join()).toContain(PROMPT)

    const tab = await openTab(ui, id)
    await showCard(tab)
    expect(await tab.input('Prompt text').inputValue()).toBe(PROMPT)
    await showing(tab.field('promptText'), 'The value saved here applies. cordis.patch.yml has: Please continue.')
    await tab.button('Reset: Prompt text').press('Enter')
    expect(await hasFocus(tab.input('Prompt text'))).toBe(true)
    await tab.button('Remove secret').click()
    await save(tab)
    expect(tab.changes).toEqual([{ promptText: null, notifier: { format: 'json', secret: '' } }])
    expect(await tab.input('Prompt text').inputValue()).toBe(PATCH.promptText)
    await showing(tab.field('promptText'), 'Set in cordis.patch.yml.')
    await tab.button('Send a test').click()
    await showing(tab.field('notifier').getByRole('status'), '1 of 1')
    const lastTest = posts.findLast(({ body }) => JSON.parse(body).event === 'test')
    expect(lastTest).toMatchObject({ path: `/${TOPIC}`, authorization: undefined })
    expect(await tab.heard()).not.toContain(TOPIC)
  })

  it('resumes nothing while it is off, and can be switched on again', async () => {
    const id = await ui.task(hang('Reading.'), say('All done.'))
    await onDisk(id)
    const tab = await keptTab(ui, id)
    await showCard(tab)
    const power = tab.card.getByRole('switch', { name: 'Resume stopped work' })
    await power.press('Space')
    const [dialog, button] = [await tab.page.getByRole('dialog').boundingBox(), await tab.button('Save').boundingBox()]
    expect(button.y + button.height).toBeLessThan(dialog.y + dialog.height)
    await save(tab)
    await ui.restart()
    await restsAt(ui.host, id, 'disabled')
    expect(ui.world.model.turns(id)).toHaveLength(1)

    await showing(tab.field('enabled'), 'The default is: on')
    await power.click()
    await save(tab)
    expect(tab.changes).toEqual([{ enabled: false }, { enabled: null }])
    await endedAs(ui.world, id, 'interrupted', 'completed')
    expect(ui.world.model.turns(id)[1].userTexts.join()).toContain(PATCH.promptText)
  })

  it('says what to type in a refused field, loses nothing, orders the models, and follows the patch', async () => {
    const [dropped, listed] = ['old/<i>model</i>', 'gateway/gateway-large']
    await storeCard(ui, { notifier: { format: 'json', url: addressOf(TOPIC) } })
    const notify = { to: [{ url: addressOf('broken') }] }
    ui.world.configure({ ...PATCH, fallback: { models: [dropped] }, notify })
    await until('the new patch', async () => (await read()).patchNotifiers === 1)
    const tab = await openTab(ui, await finishedTask())
    await showCard(tab)
    await showing(tab.input('Fallback model 1'), `${dropped} (not in DSH's list)`)
    await showing(tab.field('notifier'), 'cordis.patch.yml sets 1 more')
    await tab.button('Send a test').click()
    await showing(tab.field('notifier').getByRole('status'), /1 of 2[^]*403/)
    expect(await tab.heard()).not.toMatch(new RegExp(`${TOPIC}|/broken`))

    await tab.input('Add a model…').selectOption(listed)
    await tab.button(`Move up: ${listed}`).press('Enter')
    await tab.card.getByRole('switch', { name: 'Continue when todos are left open' }).click()
    const wrong = { 'Prompt text': ' ', Address: 'ntfy.example/topic', 'Token cap': 'lots', 'Longest wait': 'soon' }
    for (const [label, text] of Object.entries(wrong)) await tab.input(label).fill(text)
    await tab.page.keyboard.press('Enter')
    await showing(tab.card.getByRole('status'), 'Nothing was saved.')
    await expect.poll(() => hasFocus(tab.input('Prompt text'))).toBe(true)
    await photographPage(tab, 'settings-refused')
    await tab.page.keyboard.press('Escape')
    await showCard(tab)
    for (const [label, text] of Object.entries(wrong)) {
      const notes = tab.page.locator(`[id="${await tab.input(label).getAttribute('aria-describedby')}"]`)
      expect([await tab.input(label).inputValue(), await notes.textContent()]).toEqual([
        text,
        expect.stringMatching(/^Type /),
      ])
    }
    expect(await leastContrast(tab.field('maxWaitMs'))).toBeGreaterThanOrEqual(4.5)

    const right = { 'Prompt text': 'Carry on where you stopped.', 'Token cap': '500k', 'Longest wait': 'unlimited' }
    for (const [label, text] of Object.entries(right)) await tab.input(label).fill(text)
    await tab.button('Remove notifier').click()
    await save(tab)
    expect(await read()).toMatchObject({
      notifier: null,
      fields: {
        'fallback.models': { value: [listed, dropped] },
        'nudge.openTodos': { value: true },
        maxWaitMs: { value: 'unlimited' },
        maxTokensPerPrompt: { value: '500k' },
      },
    })
    await showing(tab.field('fallback.models'), `cordis.patch.yml has: ${dropped}`)
    await tab.button(`Remove: ${dropped}`).click()
    expect(await hasFocus(tab.input('Add a model…'))).toBe(true)
    await tab.button('Discard').click()
    expect([await tab.input('Fallback model 2').inputValue(), tab.errors]).toEqual([dropped, []])

    ui.world.configure({ ...PATCH, dryRun: true })
    await until('the next patch', async () => (await read()).dryRun)
    await tab.page.route(/autoresumeSettings\/read/, (route) => route.abort(), { times: 1 })
    await tab.page.evaluate(() => window.dispatchEvent(new Event('focus')))
    await showing(tab.card.getByRole('alert'), 'could not be read')
    await tab.button('Try again').click()
    await showing(tab.card, 'dryRun is on')
    expect(await tab.card.getByRole('alert').count()).toBe(0)
  })

  it.each(['en', 'zh'])("fits in beside the host's cards, light and dark: %s", async (locale) => {
    const change = {
      promptText: { en: 'Carry on where you stopped.', zh: '从中断的地方继续。' }[locale],
      'fallback.models': ['gateway/gateway-large'],
      notifier: { format: 'ntfy', url: addressOf(TOPIC) },
    }
    await storeCard(ui, change)
    const tab = await keptTab(ui, await finishedTask(), { locale, viewport: { width: 1100, height: 1600 } })
    await showCard(tab, locale)
    const cards = tab.card.locator('xpath=ancestor::ul').locator('li')
    expect(await cards.last().getAttribute('data-autoresume')).toBe('card')
    const theirs = cards.first()
    await theirs.getByRole('button').first().click()
    // For the picture: the dialog's own height would cut the card off.
    await tab.page.getByRole('dialog').evaluate((dialog) => (dialog.style.height = '100vh'))
    await tab.card.scrollIntoViewIfNeeded()
    for (const colorScheme of ['light', 'dark']) {
      await ui.paint(tab, colorScheme)
      await expect.poll(async () => new Set([await tab.card.evaluate(skin), await theirs.evaluate(skin)]).size).toBe(1)
      expect(await leastContrast(tab.card.locator('form'))).toBeGreaterThanOrEqual(4.5)
      await photographPage(tab, `settings-${locale}-${colorScheme}`, { only: tab.card })
    }
  })
}
