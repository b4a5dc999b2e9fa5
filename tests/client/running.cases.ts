// The strip of a job whose last turn does not tell what it waits for, and what a retry does to the controls.
import { beforeAll, expect, it, onTestFinished } from 'vitest'
import { build } from '../night/jobs.ts'
import { bash, callTool, fail, hang, say } from '../support/model.ts'
import { endedAs, restsAt } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { gone, goneOnceLeft, hasFocus, isWhole, PHONE, photographPage, showing } from './browser.ts'

const down = fail(503, 'Service unavailable')
export const LATER_CLOCK = { NODE_OPTIONS: `--import=${new URL('../support/later-clock.js', import.meta.url).href}` }

export function running(ui) {
  beforeAll(() => ui.configure({ retryDelayMs: 200_000 }))
  const onPhone = (id, locale = 'en') => ui.show(id, { locale, viewport: PHONE })

  it.each([
    ['en', false, /Subagents are waiting for the provider\. Subagents: “Port the parser”\..*503/, 'no longer wait'],
    ['zh', true, /子代理正在等待提供方恢复。.*503/, '子代理不再等待'],
  ])('shows held subagents, and its buttons act on them: %s', async (locale, run_in_background, held, letGo) => {
    const prompt = `Port it, ${locale}.`
    const { model } = ui.world
    const { script } = model
    model.script = (request) => (request.userTexts.includes(prompt) ? down : script(request))
    const tries = () => model.turns().filter(({ userTexts }) => userTexts.includes(prompt)).length
    const delegate = callTool('subagent', { description: 'Port the parser', prompt, run_in_background })
    const id = await ui.task(delegate, say('All done.'))
    await restsAt(ui.host, id, 'subagents-held')
    const tab = await onPhone(id, locale)
    await showing(tab.strip, held)
    await photographPage(tab, `held-${locale}`)

    await tab.now.press('Enter')
    await until('another try', () => tries() === 2)
    await restsAt(ui.host, id, 'subagents-held')
    await tab.cancel.click()
    await showing(tab.answer, letGo)
    await goneOnceLeft(tab.strip)
    expect([ui.world.notices(id), await tab.refusal.count(), tab.errors]).toEqual([[], 0, []])
  })

  it("shows a background subagent's question, with no buttons, until that subagent is stopped", async () => {
    const { model } = ui.world
    const [{ script }, prompt] = [model, 'Ask about the table.']
    const ask = callTool('ask_user_question', { questions: [{ id: 'q', question: 'Shall I drop the old table?' }] })
    model.script = (request) => (request.userTexts.includes(prompt) ? ask : script(request))
    const id = await ui.task(callTool('subagent', { description: 'Table', prompt }), say('All done.'))
    await restsAt(ui.host, id, 'subagent-asks')
    const tab = await onPhone(id)
    await showing(tab.strip, /A subagent has a question for you\..*Shall I drop the old table\?/s)
    expect(await tab.strip.getByRole('button').count()).toBe(0)
    await photographPage(tab, 'subagent-asks')
    const childSessionId = model.turns().find(({ userTexts }) => userTexts.includes(prompt)).sessionId
    await ui.host.call('subagent.interrupt', { parentSessionId: id, childSessionId, mode: 'continuable' })
    await restsAt(ui.host, id, 'completed')
    await gone(tab.strip)
  })

  it("shows a command's end that DSH has kept from the model, and Continue has it heard", async () => {
    const builds = ['a', 'b', 'c', 'd'].map((name) => build(ui.world, name))
    const id = await ui.task(...builds.map(({ start }) => start), say('All done.'))
    for (const [place, { end }] of builds.entries()) {
      await until('an idle session', () => ui.world.endings(id).length === place + 1)
      end()
    }
    await restsAt(ui.host, id, 'unheard')
    const tab = await onPhone(id)
    await showing(tab.strip, 'Background work has ended, and the model has not heard of it.')
    await tab.now.press('Enter')
    await restsAt(ui.host, id, 'completed')
    expect(
      ui.world.model
        .turns(id)
        .at(-1)
        .userTexts.join()
        .match(/background job bash-\d/g),
    ).toHaveLength(4)
  })

  it('shows a goal that waits for a restart', async () => {
    const round = Promise.withResolvers()
    const id = await ui.task(say('Started.'), round.promise, hang('Back at work.'))
    const busy = await ui.task(hang('Still at work.'))
    await endedAs(ui.world, id, 'completed')
    await ui.host.command(id, '/goal Move every billing test')
    await until('the round', () => ui.world.model.turns(id).length === 2)
    const tab = await onPhone(id)
    await ui.host.command(busy, '/restart')
    onTestFinished(() => ui.host.command(busy, '/cancel-restart'))
    round.resolve(say('One is moved.'))
    await showing(tab.strip, 'The goal waits for the restart. It goes on after the restart')
    await photographPage(tab, 'goal-restart')
    await ui.host.command(busy, '/cancel-restart')
    await tab.page.getByText('Back at work.').waitFor()
    await gone(tab.strip)
  })

  it.each([
    [down, /The provider failed\. Resuming is off in this session\..*Service unavailable/],
    [fail(404, 'No such model'), /It failed, and waiting will not fix that\..*No such model/],
  ])('shows the failure while resuming is off: %#', async (failure, words) => {
    const id = await ui.task(failure)
    await endedAs(ui.world, id, 'error')
    await ui.host.command(id, '/autoresume off')
    const tab = await onPhone(id)
    await showing(tab.strip, words)
    await photographPage(tab, 'off')
    await tab.cancel.click()
    await goneOnceLeft(tab.strip)
  })

  it("keeps the keyboard's place through a retry, and a Cancel during it cancels nothing", async () => {
    const retry = Promise.withResolvers()
    const id = await ui.task(down, retry.promise)
    const tab = await ui.show(id)
    await tab.now.press('Tab')
    await ui.host.command(id, '/autoresume now')
    await showing(tab.strip, 'A turn is running.')
    await tab.page.clock.runFor(60_000)
    expect(await tab.page.evaluate(() => document.activeElement.dataset.autoresume)).toBe('cancel')

    await tab.page.keyboard.press('Enter')
    await showing(tab.refusal, 'Too late to cancel')
    expect(await hasFocus(tab.composer)).toBe(true)
    expect(await ui.host.call('autoresume/dismiss', { args: { sessionId: id } })).toMatchObject({ state: 'running' })
    retry.resolve(down)
    await showing(tab.strip, /The provider failed\. Continuing in/)
    expect(await ui.commandsRun(id)).toEqual(['now'])
  })

  it.each([
    ['en', /The provider failed\. Continuing at .*\d:\d\d.*(UTC|GMT|[A-Z]T).*Service unavailable/s, 'Cancelled: '],
    ['zh', /提供方出错。将于 .*(UTC|GMT).*Service unavailable/s, '已取消：'],
  ])('shows the whole answer to a command at 380 px: %s', async (locale, status, cancelled) => {
    const id = await ui.task(down)
    const tab = await onPhone(id, locale)
    await tab.composer.fill('/autoresume ')
    await tab.composer.press('Enter')
    await showing(tab.answer, status)
    await tab.cancel.click()
    await showing(tab.answer, cancelled)
    for (const answer of await tab.answer.all()) expect(await isWhole(answer)).toBe(true)
    await photographPage(tab, `answers-${locale}`)
  })

  // Last, since it moves the host's clock.
  it('shows that running work has had nothing new for an hour, with no buttons', async () => {
    const id = await ui.task(bash('sleep 600', { timeoutMs: 600_000 }))
    await until('the call', () => ui.world.rows(id, 'tool/call').length)
    const tab = await onPhone(id)
    process.kill(ui.host.pid, 'SIGUSR2')
    // Any event has the loop look again. Its timers do not follow the wall clock.
    await ui.host.command(id, '/autoresume on')
    await showing(tab.strip, 'The work is running, but has shown nothing new for an hour. If it is stuck, stop it')
    expect([await tab.strip.getByRole('button').count(), await tab.continue.count()]).toEqual([0, 0])
    await photographPage(tab, 'no-progress')
  })
}
