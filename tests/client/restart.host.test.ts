import { describe, expect, it } from 'vitest'
import { callTool, fail, say } from '../support/model.ts'
import { endedAs } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { gone, noChromium, showing, webUi } from './browser.ts'

describe.skipIf(noChromium)('an open tab, while the host changes under it', () => {
  const ui = webUi({ maxResumeAttempts: 0, probeIntervalMs: 500 })

  it('shows the question that a restart left waiting, and no Continue', async () => {
    const options = [{ label: 'Keep them', description: 'Slower, <i>but</i> safe' }, { label: 'Delete them' }]
    const questions = [{ id: 'old', question: 'What should happen to the old fixtures?', options }]
    const id = await ui.task(callTool('ask_user_question', { questions }), say('All done.'))
    const tab = await ui.open(id)
    await until('the question on disk', () => ui.world.rows(id, 'tool/call').length)
    await ui.restart()

    await showing(tab.strip, 'A question is still waiting.')
    expect(await tab.strip.getByRole('region').innerText()).toBe(
      'What should happen to the old fixtures?\n- Keep them: Slower, <i>but</i> safe\n- Delete them',
    )
    expect([await tab.continue.count(), await tab.now.count()]).toEqual([0, 0])
    await tab.composer.fill('Keep them.')
    await tab.composer.press('Enter')
    await endedAs(ui.world, id, 'interrupted', 'completed')
    await gone(tab.strip)
  })

  it('waits for the provider, follows a new config, and words a refusal', async () => {
    ui.world.model.probeScript = () => fail(503, 'Service unavailable')
    const id = await ui.task(fail(503, 'Service unavailable'))
    const tab = await ui.open(id, await ui.window({ locale: 'zh-CN' }))
    await showing(tab.strip, '提供方出错。正在等待提供方恢复…')

    ui.world.configure({ dryRun: true, failureRules: [{ match: 'unavailable', class: 'permanent' }] })
    await showing(tab.strip, '不再重试：此错误无法靠等待解决。')
    await tab.continue.click()
    await showing(tab.page.getByRole('alert'), '未能继续。dryRun 已开启')
    await tab.cancel.click()
    await gone(tab.strip)
    expect([ui.world.notices(id), tab.errors]).toEqual([[], []])
    expect(ui.host.journal().filter((line) => line.includes('web UI'))).toEqual([])
  })
})
