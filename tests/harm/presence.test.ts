// Claims between real processes: on one machine, across containers, and where only the lease can tell.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished } from 'vitest'
import { Owners } from '../../src/own-state/owners.ts'
import { joinProcesses, watchProcesses } from '../../src/own-state/presence/index.ts'
import { recordsOnDisk } from '../../src/own-state/records.ts'
import { removeFolder, ROOT, scratchFolder } from '../support/install-plugin.ts'
import { CONTAINER, hasNamespaces } from '../support/namespaces.ts'
import { until } from '../support/world.ts'

const CLAIMANT = `
  import { Owners } from './src/own-state/owners.ts'
  import { joinProcesses } from './src/own-state/presence/index.ts'
  import { recordsOnDisk } from './src/own-state/records.ts'
  const root = process.argv[1]
  process.stdin.resume()
  const owners = new Owners(recordsOnDisk(root, console.error), joinProcesses(root), Date.now)
  console.log(JSON.stringify({ won: await owners.acquire('a'), name: owners.process }))`

function ownState(name = 'state') {
  const folder = scratchFolder()
  onTestFinished(() => removeFolder(folder))
  const root = join(folder, name)
  const ownersOf = (processes) => new Owners(recordsOnDisk(root, expect.unreachable), processes, Date.now)
  async function claimant(within = []) {
    const [program, ...args] = [...within, process.execPath, '--input-type=module', '-e', CLAIMANT, root]
    const child = spawn(program, args, { cwd: ROOT })
    onTestFinished(() => void child.kill('SIGKILL'))
    const kill = () => child.kill('SIGKILL') && once(child, 'close')
    return { child, kill, ...JSON.parse((await once(child.stdout, 'data'))[0]) }
  }
  return { root, claimant, ours: () => ownersOf(joinProcesses(root)), reader: () => ownersOf(watchProcesses(root)) }
}

describe('a claim', () => {
  it.skipIf(process.platform === 'win32').each([
    ['short', 'state'],
    ['long', 'long'.repeat(30)],
  ])('stands while its process is frozen, and lapses when it dies, under a %s path', async (_, folder) => {
    const state = ownState(folder)
    const { child, kill, name } = await state.claimant()
    child.kill('SIGSTOP')
    const ours = state.ours()
    expect([await ours.acquire('a'), await ours.acquire('b'), ours.lapsedAt('a')]).toEqual([false, true, 0])
    await kill()
    await until('the lapse', () => ours.acquire('a'))
    expect(ours.lapsedAt('a')).toBeGreaterThan(0)
    expect(readdirSync(join(state.root, 'alive')).join()).not.toContain(name)
  })

  it.skipIf(!hasNamespaces)('stands against a process with the same id in another container', async () => {
    const state = ownState()
    const [first, second] = [await state.claimant(CONTAINER), await state.claimant(CONTAINER)]
    expect([first, second].map(({ name, won }) => [name.split('.')[0], won])).toEqual([
      ['1', true],
      ['1', false],
    ])
    await first.kill()
    expect((await state.claimant(CONTAINER)).won).toBe(true)
  })

  it('is never won by two that race', async () => {
    const state = ownState()
    const racers = await Promise.all([state.claimant(), state.claimant(), state.claimant()])
    expect(racers.filter(({ won }) => won).length).toBeLessThan(2)
  })

  it('has a lease that its process renews', async () => {
    const state = ownState()
    const { name } = await state.claimant()
    const lease = () => JSON.parse(readFileSync(join(state.root, 'alive', `${name}.json`), 'utf8'))
    const { at } = lease()
    await until('a renewal', () => lease().at > at)
    expect(await state.reader().isHeldElsewhere('a')).toBe(true)
  })

  it('from another machine stands while its lease is renewed, though its socket is dead here and its clock is wrong', async () => {
    const state = ownState()
    const { kill, name } = await state.claimant()
    await kill()
    let at = 1000
    const renew = () =>
      writeFileSync(join(state.root, 'alive', `${name}.json`), JSON.stringify({ version: 1, place: 'far', at: at++ }))
    const renewing = setInterval(renew, 1000)
    onTestFinished(() => clearInterval(renewing))
    renew()
    expect((await state.claimant()).won).toBe(false)
    clearInterval(renewing)
    expect((await state.claimant()).won).toBe(true)
  })
})

it('a process that ends cleanly leaves no sign', async () => {
  const state = ownState()
  const { child } = await state.claimant()
  child.stdin.end()
  await once(child, 'close')
  expect([readdirSync(join(state.root, 'alive')), await state.reader().isHeldElsewhere('a')]).toEqual([[], false])
})
