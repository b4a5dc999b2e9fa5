import { expect, it } from 'vitest'
import { fail, hang } from '../support/model.ts'
import { showing } from './browser.ts'

export function laterHosts(ui) {
  it('shows ours only while the host shows none', async () => {
    const ours = { id: 'dsh-autoresume', config: { retryDelayMs: 200_000 } }
    await ui.host.kill()
    ui.world.patch([ours, ui.world.testPlugin('host-continue.js')])
    await ui.restart()
    const id = await ui.task(fail(503, 'Service unavailable'), hang('Back at work.'))
    const tab = await ui.show(id)
    await showing(tab.strip, 'Continuing in')
    expect(await tab.continue.count()).toBe(0)

    await tab.now.click()
    await tab.page.getByText('Back at work.').waitFor()
    await ui.host.stop(id)
    await tab.continue.waitFor()
  })
}
