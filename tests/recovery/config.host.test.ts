import { sharingHosts } from '../support/shared-world.ts'
import { cutOff, decided } from '../support/steps.ts'

const it = sharingHosts()

it.for([{ dryRun: 'ture' }, { dryRn: true }])(
  '%j sends nothing, and says how to fix it',
  async (config, { world, expect }) => {
    const id = await cutOff(world, await world.hostAlone(config))
    const host = await world.boot()
    expect(await decided(host, id, /state=interrupted/)).toContain('(dryRun: nothing is done)')
    expect((await host.command(id, '/autoresume now')).text).toBe('Not continued: dryRun is on.')
    expect([world.model.turns(id).length, world.notices(id)]).toEqual([1, []])
    await expect
      .poll(() => host.journal().filter((line) => line.includes('is ignored')))
      .toEqual([expect.stringMatching(/dryRun is true until you write dryRun: true or dryRun: false/)])
  },
)

it('names the mistakes that the host passes over, also those made while it runs', async ({ world, expect }) => {
  const host = await world.hostAlone({ targetSessionId: 'session-of-last-year' })
  const says = (line) => expect.poll(() => host.journal().join('\n')).toMatch(line)
  await says(/cordis\.patch\.yml: config targetSessionId is set, so no other session is resumed/)
  await says(/host seams/)

  const row = { id: 'dsh-autoresume', config: { targetSessionId: 'session-of-last-year' } }
  await world.patch([row, { id: 'autoresume', config: { maxWaitMs: '2h' } }])
  await says(/cordis\.patch\.yml: the row on line 1 has an id that no plugin has/)
  await world.patch([{ ...row, dryRun: true }])
  await says(/config dryRun on line 1 is ignored: it is not under config.*dryRun is true/)
  const id = await host.createSession()
  await expect.poll(async () => (await host.command(id, '/autoresume config'))?.text).toContain('- dryRun: true')
})
