import { join } from 'node:path'
import { expect, it } from 'vitest'
import { runCli } from '../cli/run.ts'
import { fail } from '../support/model.ts'
import { decided, endedAs } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'

const MESSAGES = [
  'Refused: Bearer%20sk-FAKEabcdef0123456789FAKE',
  'Refused: {"detail":"bad key\\nsk-FAKEabcdef0123456789FAKE',
  'Refused: for key ZqFAKE9x-41ab-77cd-90ef-FAKE00112233',
]

it("a key in a provider's message reaches neither the journal, /autoresume nor the command line", async () => {
  const world = await testWorld()
  const host = await world.boot()
  const cli = join(world.home, 'profiles', 'web', 'node_modules', 'dsh-autoresume', 'lib', 'cli.js')
  const shown = []
  for (const message of MESSAGES) {
    world.model.script = () => fail(401, message)
    const id = await host.startTask()
    await endedAs(world, id, 'error')
    expect(JSON.stringify(world.rows(id, 'turn/end'))).toContain('FAKE')
    shown.push(await decided(host, id, /state=settled/), (await host.command(id, '/autoresume')).text)
    shown.push(runCli(cli, world.home, ['explain', id]).stdout)
  }
  shown.push(runCli(cli, world.home, ['scan']).stdout, runCli(cli, world.home, ['scan', '--json']).stdout, host.stderr)
  for (const text of shown) {
    expect(text).toContain('Refused: ')
    expect(text).not.toMatch(/FAKE|abcdef0123|41ab-77cd/)
  }
})
