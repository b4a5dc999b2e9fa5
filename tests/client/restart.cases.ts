import { beforeAll, expect, it } from 'vitest'
import { callTool, fail, say } from '../support/model.ts'
import { endedAs } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { gone, goneOnceLeft, photograph, showing } from './browser.ts'

export function restart(ui) {
  beforeAll(() => ui.configure({ maxResumeAttempts: 0, probeIntervalMs: 500 }))

  it('shows the question that a restart left waiting, and no Continue', async () => {
    const options = [{ label: 'Keep them', description: 'Slower, <i>but</i> safe' }, { label: 'Delete them' }]
    const questions = [{ id: 'old', question: 'What should happen to the old fixtures?', options }]
    const id = await ui.task(callTool('ask_user_question', { questions }), say('All done.'))
    const tab = await ui.show(id)
    await until('the question on disk', () => ui.world.rows(id, 'tool/call').length)
    await ui.restart()

    await showing(tab.strip, 'A question is waiting for you.')
    expect(await tab.strip.getByRole('region').innerText()).toBe(
      'What should happen to the old fixtures?\n- Keep them: Slower, <i>but</i> safe\n- Delete them',
    )
    expect([await tab.continue.count(), await tab.now.count()]).toEqual([0, 0])
    await tab.composer.fill('Keep them.')
    await tab.composer.press('Enter')
    await endedAs(ui.world, id, 'interrupted', 'completed')
    await gone(tab.strip)
  })

  it('shows a message that is still queued after each kill, writes nothing for it, and lets it be deleted', async () => {
    const questions = [{ id: 'old', question: 'Keep the old fixtures?' }]
    const id = await ui.task(callTool('ask_user_question', { questions }), say('All done.'))
    const tab = await ui.show(id)
    const queued = 'Then delete the build folder.'
    await until('the question on disk', () => ui.world.rows(id, 'tool/call').length)
    await ui.host.prompt(id, queued)
    await until('the queue on disk', () => JSON.stringify(ui.world.rows(id)).includes(queued))
    const splices = ui.world.rows(id, 'agent/inbox/spliced')
    const dockOf = ({ page }) => page.locator('[data-queue-dock]')

    for (let kills = 0; kills < 2; kills++) {
      await ui.restart()
      await tab.page.waitForResponse(async (reply) => {
        return reply.url().endsWith('/autoresume/status') && reply.ok() && (await reply.text()).includes('question')
      })
      await showing(tab.strip, 'A question is waiting for you.')
      await showing(dockOf(tab), queued)
    }
    await photograph(tab, 'queued')
    await tab.page.close()
    await ui.restart()
    const fresh = await ui.show(id)
    await showing(dockOf(fresh), queued)
    await ui.host.command(id, '/autoresume')
    expect(ui.world.rows(id, 'agent/inbox/spliced')).toEqual(splices)

    await dockOf(fresh)
      .getByRole('button', { name: /^(Remove|Delete)/ })
      .click()
    await gone(dockOf(fresh))
    await fresh.composer.fill('Keep them.')
    await fresh.composer.press('Enter')
    await endedAs(ui.world, id, 'interrupted', 'completed')
    expect(JSON.stringify(ui.world.model.turns(id))).not.toContain(queued)
    expect([tab.errors, fresh.errors]).toEqual([[], []])
  })

  it('answers its commands on the New Session screen, /restart before the exit and after it', async () => {
    const tab = await ui.open(await ui.host.createSession(), undefined, 'New Session')
    async function type(line) {
      await tab.composer.fill(line)
      await tab.composer.press('Enter')
    }
    await type('/autoresume ')
    await showing(tab.refusal, 'Nothing has run here yet.')
    await type('/autoresume all')
    await showing(tab.refusal, /Needs you: 0\..*Finished lately:/s)
    await photograph(tab, 'new-session-all')
    await type('/restart soon')
    await tab.page.getByText('Usage: /restart [force]').waitFor()
    await type('/restart ')
    await tab.page.getByText('DSH exits now, and comes back only if a supervisor').waitFor()
    expect(await ui.host.exited).toBe(75)
    await photograph(tab, 'new-session')
    expect(await tab.page.getByText('DSH exits now, and comes back only if a supervisor').isVisible()).toBe(true)
    await ui.restart()
    await showing(tab.refusal, /^DSH restarted at .*\d:\d\d/)
    await photograph(tab, 'restarted')
    await tab.dismiss.click()
    await goneOnceLeft(tab.refusal)
    await tab.page.reload()
    await tab.overview.click()
    await showing(tab.panel, 'DSH restarted at')
    expect(await tab.refusal.count()).toBe(0)
  })

  it('waits for the provider, follows a new config, and words a refusal', async () => {
    ui.world.model.probeScript = () => fail(503, 'Service unavailable')
    const id = await ui.task(fail(503, 'Service unavailable'))
    const tab = await ui.show(id, { locale: 'zh' })
    await showing(tab.strip, /提供方出错。恢复后任务会自动继续。.*检查/)

    ui.world.configure({ dryRun: true, failureRules: [{ match: 'unavailable', class: 'permanent' }] })
    await showing(tab.strip, '任务失败，且无法靠等待解决。')
    await tab.continue.click()
    await showing(tab.page.getByRole('alert'), '未能继续。dryRun 已开启')
    await tab.cancel.click()
    await goneOnceLeft(tab.strip)
    expect([ui.world.notices(id), tab.errors]).toEqual([[], []])
    expect(ui.host.journal().filter((line) => line.includes('web UI'))).toEqual([])
  })
}
