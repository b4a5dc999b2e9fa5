import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Context } from '@deepseek-ai/cordis'
import fc from 'fast-check'
import { describe, expect, it, vi } from 'vitest'
import { registerProjection } from '../../src/host/browser.ts'
import { polledStatus } from '../../src/surfaces/browser.ts'
import { turnProjection } from '../../src/surfaces/projection.ts'
import { systemClock } from '../../src/runtime/clock.ts'
import { ROOT } from '../support/install-plugin.ts'

const NOTHING = { offer: false, ask: 'never' }

/** The definition as the host gets it. */
async function definition(failed = vi.fn()) {
  const ctx = new Context()
  const registered = new Promise((register) => ctx.provide('sessionProjections', { register }))
  registerProjection(ctx, turnProjection(failed), failed)
  return registered
}
const projection = await definition()

function logOf(name, format = 'v0') {
  const [file] = globSync(join(ROOT, 'fixtures', 'logs', format, `${format}-${name}`, '*.jsonl'))
  const [header, ...rows] = readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  return { header, rows }
}
const fold = (rows, state = projection.init()) => rows.reduce((folded, row) => projection.apply(folded, row), state)
const viewAfter = (...rows) => projection.view(fold(rows))

const row = (type, data = {}) => ({ type, seq: 50, time: 1, data })
const BEGUN = [row('turn/start', { turn: 1 }), row('step/start')]
const ended = (reason) => [...BEGUN, row('turn/end', { turn: 1, reason })]
const abortedBy = (kind) => ended({ kind: 'aborted', reason: { kind } })
const FAILED = ended({ kind: 'error', error: { status: 503 } })
const command = (args) => row('command/run', { name: 'autoresume', args })
const LOAD = row('session/end-seed')

describe('the view of the last turn', () => {
  describe.each(['v0', 'v3', 'v4'])('of a %s log', (format) => {
    it.each([
      ['answered', false, 'never'],
      ['stopped', true, 'never'],
      ['kill-tool', true, 'repeatedly'],
      ['outage', true, 'repeatedly'],
      ['outage-lasts', true, 'repeatedly'],
      ['bad-key', true, 'repeatedly'],
      ['queued', true, 'repeatedly'],
      ['question', false, 'repeatedly'],
    ])('%s: offer %s, ask %s, with every state plain JSON', (name, offer, ask) => {
      const { header, rows } = logOf(name, format)
      let state = projection.init(header, 0)
      for (const next of rows) {
        state = projection.stateSchema.parse(projection.apply(state, next))
        expect(state).toStrictEqual(JSON.parse(JSON.stringify(state)))
      }
      expect(projection.wire.viewSchema.parse(projection.wire.view(state))).toMatchObject({ offer, ask })
      expect(projection.schema.parse(viewAfter(...rows))).toEqual(state.view)
    })
  })

  it.each([
    ['no turn', [], NOTHING],
    ['a completed turn', ended({ kind: 'completed' }), NOTHING],
    ["a hook's cancel", abortedBy('hook'), NOTHING],
    ['a blocked turn', ended({ kind: 'blocked' }), NOTHING],
    ['a waiting approval', [...BEGUN, row('approval/asked', { id: 'a' })], { offer: false, ask: 'repeatedly' }],
    ['an abort that may be a shutdown', abortedBy('disposed'), { offer: false, ask: 'repeatedly' }],
    ['the same, cancelled', [...abortedBy('parent'), command('cancel')], { offer: false, ask: 'once' }],
    ['a cancelled resume', [...FAILED, command('cancel')], { offer: true, ask: 'never' }],
    ['a Stop that a fork may have inherited', [...abortedBy('user'), LOAD], { offer: true, ask: 'once' }],
    ["a later host's fork", [...FAILED, row('session/end-seed', { inherited: true })], NOTHING],
  ])('%s', (_, rows, view) => expect(viewAfter(...rows)).toMatchObject(view))

  it('offers nothing in a fork or a subagent, where the host gives a header', () => {
    const { header, rows } = logOf('outage')
    expect(fold(rows, projection.init(header, 1000)).view).toMatchObject(NOTHING)
    expect(fold(rows, projection.init({ ...header, origin: 'subagent' }, 0)).view).toMatchObject(NOTHING)
  })

  it('gets a new revision from whatever changes the plan', () => {
    const changes = [[], [command('off')], [command('cancel')], [LOAD], [row('turn/start', { turn: 2 })]]
    expect(new Set(changes.map((rows) => viewAfter(...FAILED, ...rows).revision)).size).toBe(changes.length)
  })

  it('keeps its state through tokens, and its view through steps', () => {
    const token = row('assistant/chunk', { chunk: { type: 'text-delta' } })
    const state = fold([...BEGUN, token])
    expect(projection.apply(state, token)).toBe(state)
    expect(fold([row('step/end'), row('step/start')], state).view).toBe(state.view)
  })

  it('never throws at the host, says so once, and recovers with the next turn', async () => {
    const failed = vi.fn()
    const { init, apply, view } = await definition(failed)
    fc.assert(
      fc.property(fc.jsonValue(), fc.anything(), (cached, junk) => {
        view(cached)
        init(junk, junk)
        expect(view([junk, ...FAILED].reduce(apply, apply(cached, LOAD))).offer).toBe(true)
      }),
    )
    expect(failed).toHaveBeenCalledTimes(1)
  })
})

describe('the polled status', () => {
  const env = { clock: systemClock, signal: new AbortController().signal }

  it('holds no request open while recovery is still starting', async () => {
    expect(await polledStatus(env, { status: () => new Promise(() => undefined) }, 'id')).toBeNull()
  })

  it('gives no negative time for work that is overdue', async () => {
    const status = async () => ({ code: 'attempts', action: 'probe', dueAt: 1, reason: 'in English' })
    expect(await polledStatus(env, { status }, 'id')).toStrictEqual({
      code: 'attempts',
      action: 'probe',
      dueAt: 1,
      now: expect.any(Number),
      inMs: 0,
    })
  })
})
