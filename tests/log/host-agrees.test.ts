// Sets the reader, and the stores that we make up, against the real host's own persistence package.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { makeStore } from '../../bench/make-store.ts'
import { toEvent } from '../../src/log/to-event.ts'
import { listLogs } from '../../src/log/layout.ts'
import { HOST_MODULES } from '../support/install-plugin.ts'
import { FIXTURES, nodeReader, scratch } from './support.ts'

const { folder, save } = scratch()
const hostRequire = createRequire(join(HOST_MODULES, '.pnpm', 'node_modules', 'index.js'))
const fromHost = (name) => hostRequire(`@deepseek-ai/${name}`)

async function hostPersistence(root, compression = 'zstd') {
  const ctx = new (fromHost('cordis').Context)()
  await ctx.plugin(fromHost('dsh-session').default)
  const plugin = await ctx.plugin(fromHost('dsh-session-persistence-jsonl').default, { root, compression })
  onTestFinished(() => plugin.dispose())
  return ctx.sessionPersistence
}

test('the host loads a made-up store', async () => {
  const root = join(folder, 'made')
  const made = await makeStore(root, { sessions: 4, eventsPerSession: 2500, cutOffShare: 0.5, cwd: '/我的 project' })
  const host = await hostPersistence(root)
  expect(made.map(({ state }) => state)).toEqual(['interrupted', 'completed', 'interrupted', 'completed'])
  for (const { id, state, events } of made) {
    const loaded = (await host.inspect(id)).events
    expect(loaded.at(-1).data.reason.kind).toBe(state)
    // Crash repair adds a result, a step's end and the turn's end.
    expect(loaded).toHaveLength(events + (state === 'interrupted' ? 3 : 0))
  }
})

test.each(listLogs(join(FIXTURES, 'v0')))('the host and the reader find the same events in $id', async (log) => {
  const compressed = log.path.endsWith('.zstd')
  const name = `session.jsonl${compressed ? '.zstd' : ''}`
  const path = save(join(log.id, '--work-folder--', log.id, name), readFileSync(log.path))
  const host = await hostPersistence(join(folder, log.id), compressed ? 'zstd' : 'none')
  const ours = await nodeReader.forwards(path).catch(nodeReader.orUnreadable)
  expect(ours === 'unreadable').toBe(log.id === 'v0-corrupt')
  if (ours === 'unreadable') return expect(host.loadStored(log.id)).rejects.toThrow('corrupt')
  // The host unpacks a run of chunks, of which we keep the first.
  const theirs = (await host.loadStored(log.id)).events.map((row) => toEvent(row))
  const kept = new Set(ours.map(({ seq }) => seq))
  expect(ours).toEqual(theirs.filter(({ type, seq }) => type !== 'output' || kept.has(seq)))
})
