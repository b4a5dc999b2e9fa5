import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest'
import { bash, callTool, inOrder, say } from '../support/model.ts'
import { CONTINUE, endedAs } from '../support/steps.ts'
import { createWorld, until } from '../support/world.ts'
import { keepAlives, slowly } from './replies.ts'

const TIMEOUT_MS = 2000
const CONFIG = { stallTimeoutMs: TIMEOUT_MS, retryDelayMs: 50 }
const GATEWAY = { provider: 'gateway', model: 'gateway-large' }
const BACKOFF = { initialDelayMs: 10, maxDelayMs: 10 }

let world
let host
/** By a task's text, so that tasks can run side by side. */
const scripts = new Map()

function configure(config) {
  world.patch([
    { id: 'dsh-autoresume', config },
    { id: 'dsh-autoresume-review-guard', disabled: false },
    world.testPlugin('../stall/stream-observer.js'),
  ])
}

async function reload(config) {
  const starts = () => host.journal().filter((line) => line.includes('host seams')).length
  const before = starts()
  configure(config)
  await until('the reload', () => starts() > before)
}

const requestsOf = (task) => world.model.turns().filter(({ userTexts }) => userTexts.includes(task))
const stallLines = (id) => host.journal().filter((line) => line.includes(`${id} stalled:`))
const retriedCodes = (id) => world.rows(id, 'llm/retry').map(({ data }) => data.failure.code)
const firstEnding = (id) => world.rows(id, 'turn/end')[0].data.reason

async function start(task, replies, route?) {
  scripts.set(task, inOrder(...replies))
  const sessionId = await host.createSession()
  if (route) await host.call('session.selectModel', { sessionId, ...route })
  await host.prompt(sessionId, task)
  return sessionId
}

beforeAll(async () => {
  world = await createWorld({
    script({ userTexts }) {
      const [, script] = [...scripts].find(([task]) => userTexts.some((text) => text.includes(task)))
      return script()
    },
  })
  const file = join(world.home, 'settings.yaml')
  const settings = JSON.parse(readFileSync(file, 'utf8'))
  settings['llm-deepseek'].retryPolicy = { mode: 'always', backoff: BACKOFF }
  settings['llm-pi-ai'].providers.gateway.retryPolicy = { mode: 'normal', backoff: BACKOFF }
  writeFileSync(file, JSON.stringify(settings))
  configure(CONFIG)
  host = await world.boot()
})
beforeEach(({ onTestFailed }) => onTestFailed(() => console.error(host.stderr)))
afterAll(() => world.close())

describe.concurrent('a request with no output', () => {
  it('is retried in the same turn and its connection is closed, at its start or in mid-stream', async () => {
    const [atStart, midStream] = [keepAlives(), keepAlives('Half an ans')]
    const id = await start('Stall twice.', [atStart, midStream, say('Done.')])
    await endedAs(world, id, 'completed')
    await until('both connections to close', () => atStart.open.size + midStream.open.size === 0)
    expect([retriedCodes(id), world.notices(id), stallLines(id).length]).toEqual([['TIMEOUT', 'TIMEOUT'], [], 2])
    const answers = world.rows(id, 'assistant/message').map(({ data }) => data.message.content)
    expect(answers).toEqual([[{ type: 'text', text: 'Done.' }]])
    expect(host.stderr.match(new RegExp(`(?<=observed ${id} ).*`, 'g'))).toEqual(Array(3).fill('marked=true'))
  })

  it('ends its turn the third time, though the host retries always, and the job is then continued', async () => {
    const id = await start('Stall thrice.', [keepAlives(), keepAlives(), keepAlives(), keepAlives(), say('Done.')])
    await endedAs(world, id, 'error', 'completed')
    expect(firstEnding(id).error).toEqual({ code: 'STALLED', message: expect.stringMatching(/no output.*three times/) })
    expect(stallLines(id).map((line) => /stall (\d) of/.exec(line)[1])).toEqual(['1', '2', '3', '1'])
    expect(requestsOf('Stall thrice.').at(-1).userTexts.at(-1)).toBe(CONTINUE)
  })

  it('does not end a goal', async () => {
    scripts.set('Tidy the project.', inOrder(keepAlives(), keepAlives(), keepAlives(), say('Done.')))
    const sessionId = await host.createSession()
    await host.call('goal.create', { sessionId, objective: 'Tidy the project.', maxGoalRounds: 2 })
    await endedAs(world, sessionId, 'error', 'completed')
    const rounds = world.rows(sessionId, 'user/message').flatMap(({ data }) => data.source.round || [])
    expect([firstEnding(sessionId).error.code, rounds]).toEqual(['STALLED', [1, 2]])
  })

  it('is ended in a subagent', async () => {
    scripts.set('Do a part.', inOrder(keepAlives(), say('Part done.')))
    await start('Delegate.', [callTool('subagent', { description: 'A part', prompt: 'Do a part.' }), say('Done.')])
    const { sessionId: child } = await until('the child', () => requestsOf('Do a part.')[0])
    await endedAs(world, child, 'completed')
    expect(retriedCodes(child)).toEqual(['TIMEOUT'])
  })

  it('is left alone after /autoresume off, and a Stop then closes it and is logged as a Stop', async () => {
    const stalled = keepAlives('Half an ans')
    scripts.set('Stay stalled.', () => stalled)
    const id = await host.createSession()
    await host.command(id, '/autoresume off')
    await host.prompt(id, 'Stay stalled.')
    await until('the output', () => world.rows(id, 'assistant/chunk').length)
    await endedAs(world, await start('Stall later.', [keepAlives(), keepAlives(), say('Done.')]), 'completed')
    expect([stalled.open.size, stallLines(id)]).toEqual([1, []])

    await host.stop(id)
    await endedAs(world, id, 'aborted')
    await until('the connection to close', () => stalled.open.size === 0)
    expect([firstEnding(id).reason, retriedCodes(id)]).toEqual([{ kind: 'user' }, []])
  })

  it('is not a command that runs long and says nothing', async () => {
    const id = await start('Run quietly.', [bash(`sleep ${(2 * TIMEOUT_MS) / 1000}; echo woke`), say('Done.')])
    await endedAs(world, id, 'completed')
    expect(requestsOf('Run quietly.').at(-1).body.messages.at(-1).content).toContain('woke')
    expect(stallLines(id)).toEqual([])
  })
})

// Picking a model changes the default, and a reload or an exit meets every session, so these run one at a time.
describe('the stall watch', () => {
  it('gives a slow model twice the time', async () => {
    const id = await start('Think long.', [keepAlives(), slowly(1.4 * TIMEOUT_MS, 'Done.')])
    await endedAs(world, id, 'completed')
    expect(retriedCodes(id)).toEqual(['TIMEOUT'])
  })

  it('lets a stream outlive a reload that turns it off, and changes neither a request nor its answer', async () => {
    await reload({ stallTimeoutMs: 600_000 })
    const reply = Promise.withResolvers()
    const watched = await start('Answer.', [reply.promise])
    await until('the request', () => requestsOf('Answer.').length)
    await reload({ stallTimeoutMs: 0 })
    reply.resolve(say('Done.'))
    const unwatched = await start('Answer.', [say('Done.')])
    for (const id of [watched, unwatched]) await endedAs(world, id, 'completed')

    const [first, second] = [watched, unwatched].map((id) => ({
      requests: world.model.turns(id).map(({ body, headers }) => JSON.stringify([body, headers]).replaceAll(id, '')),
      chunks: world.rows(id, 'assistant/chunk').map(({ data }) => data.chunk),
    }))
    expect(first.chunks.at(-1)).toMatchObject({ type: 'finish', reason: { kind: 'stop' } })
    expect(first).toEqual(second)
  })

  it('takes over a stall from before a reload, on the other adapter, so a pending /restart goes ahead', async () => {
    await reload({ stallTimeoutMs: 600_000 })
    const stalled = keepAlives()
    const answer = Promise.withResolvers()
    const id = await start('Hold up the restart.', [stalled, answer.promise], GATEWAY)
    await until('the request', () => stalled.open.size)
    expect((await host.command(id, '/restart')).text).toMatch(/^It waits for: (Hold up the restart|A title)/m)
    configure(CONFIG)
    await until('the connection to close', () => stalled.open.size === 0)
    answer.resolve(say('Done.'))
    expect(await host.exited).toBe(75)
    expect([world.endings(id), retriedCodes(id)]).toEqual([['completed'], ['TIMEOUT']])
    expect(requestsOf('Hold up the restart.').map(({ body }) => body.model)).toEqual([GATEWAY.model, GATEWAY.model])
  })
})
