// What is left of sessions that have come and gone.
import { describe, expect, it } from 'vitest'
import { Pruner } from '../../src/recovery/scan/pruner.ts'
import { comeAndGo, FATES } from './come-and-go.ts'
import { MINUTE, testWorld } from './test-world.ts'

const config = { pollIntervalMs: MINUTE }

function heldOf(world) {
  const { env, recovery, store } = world.slots[0]
  const listed = Object.values(recovery.index.groups()).flat().length
  return { memory: env.sessions.size, listed, logs: store.known().size, notes: world.ownState('sessions').length }
}

describe.each(['files', 'host'])('in the %s store', (store) => {
  it.each(FATES)('nothing is kept of a session (%s) whose log came and went between two polls', async (fate) => {
    const world = await testWorld({ store, config })
    await comeAndGo(world, { sessions: 3, fate, keptMs: 0 })
    expect(heldOf(world)).toMatchObject({ memory: 3, listed: 3 })
    await world.run(2 * MINUTE)
    expect(heldOf(world)).toEqual({ memory: 0, listed: 0, logs: 0, notes: 0 })
  })

  it('a session stays listed whose log the last listing came too early for', async () => {
    const world = await testWorld({ store, config })
    const [process] = world.running()
    Object.assign(process.store, { changes: async () => ({ changed: [], gone: [] }), known: () => new Map() })
    await world.type('a', [])
    await world.run(MINUTE)
    process.unload(process.agents.get('a'))
    await world.run(2 * MINUTE)
    expect(heldOf(world)).toMatchObject({ memory: 1, listed: 1 })
  })
})

describe('a new session whose log the host has yet to write keeps its dropped messages', () => {
  const dropped = { at: 0, awake: true, messages: [{ list: 'next-turn', message: { id: 'follow-up' } }] }

  it.each([
    ['through the exit of its host', (env) => ({ ...env, signal: AbortSignal.abort() }), 2],
    ['just after another host has let go of it', (env) => (env.owners.leave('new'), env), 2],
    ['unlike one whose log is gone', (env) => env, 1],
  ])('%s', async (_, situate, notes) => {
    const world = await testWorld({ config })
    await world.type('a', [])
    await world.run(2 * MINUTE)
    const { env, store, recovery } = world.slots[0]
    env.notes.update('new', { ran: { profile: 'web', turn: 1 }, dropped })
    const pruning = new Pruner(situate(env), store, recovery.index, () => false).pruneIfDue({ listed: true })
    await Promise.allSettled([pruning, world.run(100)])
    expect(world.ownState('sessions')).toHaveLength(notes)
  })
})
