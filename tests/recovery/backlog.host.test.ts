// Waking many stored sessions, without the listing of the whole store that the host would make for each.
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { makeStore } from '../../bench/make-store.ts'
import { withShortListing } from '../../src/host/short-listing.ts'
import { HOST_MODULES, removeFolder, scratchFolder } from '../support/install-plugin.ts'
import { endedAs } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'
import { until } from '../support/world.ts'

const hostRequire = createRequire(join(HOST_MODULES, '.pnpm', 'node_modules', 'index.js'))
const fromHost = (name) => hostRequire(`@deepseek-ai/${name}`)

it('wakes a backlog with no listing, and the web UI still lists the store as it is', async () => {
  const world = await testWorld()
  const config = { resumeSpacingMs: 0 }
  world.patch([{ id: 'dsh-autoresume', config }, world.testPlugin(join(import.meta.dirname, 'listing-log.js'))])
  const options = { sessions: 12, eventsPerSession: 100, cutOffShare: 0.5, cwd: world.cwd }
  const made = await makeStore(join(world.home, 'sessions'), options)
  const host = await world.boot()
  const due = made.filter(({ state }) => state === 'interrupted')
  for (const { id } of due) await endedAs(world, id, 'interrupted', 'completed')
  const listings = () => host.stderr.split('host seams')[1].split('the store is listed').length - 1
  expect([world.model.turns().length, listings()]).toEqual([6, 0])

  const [deleted] = made.splice(1, 1)
  removeFolder(dirname(deleted.path))
  const { items } = await host.call('session.list', {})
  expect(items.map(({ sessionId }) => sessionId).toSorted()).toEqual(made.map(({ id }) => id))
  await until("the web UI's own listing", listings)
  await expect(host.open(deleted.id)).rejects.toThrow('session-not-found')
})

/** The host's real store of three sessions, and the first step of its real wake. */
async function hostStore() {
  const root = scratchFolder()
  const made = await makeStore(root, { sessions: 3, eventsPerSession: 100 })
  const ctx = new (fromHost('cordis').Context)()
  await ctx.plugin(fromHost('dsh-session').default)
  const plugin = await ctx.plugin(fromHost('dsh-session-persistence-jsonl').default, { root })
  onTestFinished(async () => (await plugin.dispose(), removeFolder(root)))
  const store = ctx.get('sessionPersistence')
  const plain = (id) => fromHost('dsh-api-remotes').inspectApiRemoteSession(ctx, id)
  return { ...made[0], store, plain, short: (id) => withShortListing(store, id, () => plain(id)) }
}

it('gives the wake what it would have read, and any other caller the whole store', async () => {
  const { id, store, plain, short } = await hostStore()
  const [woken, listed] = await Promise.all([short(id), store.list()])
  expect(woken).toEqual(await plain(id))
  expect(listed).toHaveLength(3)
  const [, second] = await Promise.all(withShortListing(store, id, () => [store.list(), store.list()]))
  expect(second).toHaveLength(3)
  expect(await withShortListing(store, id, () => Promise.resolve().then(() => store.list()))).toHaveLength(3)
  expect(() => withShortListing(store, id, () => JSON.parse(''))).toThrow()
  expect(await store.list()).toHaveLength(3)
})

it('does not find a session that was deleted since the host last read it', async () => {
  const { id, path, short } = await hostStore()
  await short(id)
  removeFolder(dirname(path))
  await expect(short(id)).rejects.toBeInstanceOf(fromHost('dsh-api-remotes').ApiRemoteSessionNotFound)
})

it("leaves another plugin's listing in force", async () => {
  const { id, store, short } = await hostStore()
  store.list = async () => []
  await expect(short(id)).rejects.toThrow('not found')
  expect(await store.list()).toEqual([])
})
