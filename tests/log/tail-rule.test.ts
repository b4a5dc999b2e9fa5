// The boot scan rules sessions out from their tails. It must never drop one that a whole read would act on.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { foldEvent, startHistory } from '../../src/core/history/fold.ts'
import { plan } from '../../src/core/plan.ts'
import { DEFAULT_SETTINGS as settings } from '../../src/core/settings.ts'
import { isMendable } from '../../src/core/remedies/table.ts'
import { quickLook } from '../../src/core/quick-look.ts'
import { listLogs } from '../../src/log/layout.ts'
import { readLog } from '../../src/log/read.ts'
import { readBackwards } from '../../src/log/tail.ts'
import { FIXTURES, scratch, SHARED, skipWithoutShared, smallSession } from './support.ts'

const { save } = scratch()

/** Checks every prefix of a plain log, and counts what the whole read acted on and what the tail ruled out. */
async function checkPrefixes(text, tally) {
  const lines = text.split(/(?<=\n)/)
  for (let count = 1; count <= lines.length; count++) {
    const path = save('prefix.jsonl', lines.slice(0, count).join(''))
    const history = await readLog(path, startHistory, (state, event) => foldEvent(state, event, settings))
    const now = history.turn?.activeAt ?? 0
    const host = { process: 'test', profile: 'web', readyAt: now }
    const note = { session: history.header.id, ran: { profile: 'web', turn: Infinity } }
    const planned = plan({ history, settings, now, host, note, session: {}, access: {}, routing: {} })
    const { visit, found } = quickLook(settings)
    await readBackwards(path, visit)
    const candidate = !!found.stop && isMendable({ ...found.stop, note })
    if (planned.action !== 'none') {
      expect(candidate, `${count} lines of ${history.header.id}: ${planned.code}`).toBe(true)
      tally.acted++
    }
    tally.ruledOut += Number(!candidate)
  }
}

async function expectSound(check) {
  const tally = { acted: 0, ruledOut: 0 }
  await check(tally)
  expect(Math.min(tally.acted, tally.ruledOut)).toBeGreaterThan(50)
}

const checkFolder = (folder) =>
  expectSound(async (tally) => {
    for (const { path } of listLogs(folder)) {
      if (path.endsWith('.jsonl')) await checkPrefixes(readFileSync(path, 'utf8'), tally)
    }
  })

test('in every prefix of the fixtures', () => checkFolder(FIXTURES))

test('in every prefix of the shared plain logs', (context) => {
  skipWithoutShared(context)
  return checkFolder(join(SHARED, 'logs'))
})

const STARTS = {
  person: (log) => log.prompt(),
  us: (log) => log.resume(),
  schedule: (log) => log.prompt({ kind: 'schedule' }),
  goal: (log) => log.prompt({ kind: 'goal', goalId: 'g', round: 1 }),
}
const WORK = {
  nothing: (log) => log,
  tool: (log) => log.toolStep(),
  'open call': (log) => log.call(),
  question: (log) => log.call('ask_user_question'),
  answer: (log) => log.answer(),
  'continue queued': (log) => log.queue({ kind: 'plugin:dsh-autoresume' }),
}
const ENDINGS = [
  { kind: 'completed' },
  { kind: 'interrupted' },
  { kind: 'max-tokens' },
  { kind: 'aborted', reason: { kind: 'user' } },
  { kind: 'aborted', reason: { kind: 'disposed' } },
  ...[503, 429, 402, 401].map((status) => ({ kind: 'error', error: { message: 'refused', status } })),
]
const goal = (operation, phase) => (log) => log.add('goal/change', { operation, goal: { id: 'g', phase } })
const command = (args) => (log) => log.add('command/run', { name: 'autoresume', args })
const BETWEEN = {
  load: (log) => log.add('session/end-seed', {}),
  title: (log) => log.add('session/title', {}),
  'empty turn': (log) =>
    log.add('turn/start', { turn: ++log.turn }).add('turn/end', { turn: log.turn, reason: { kind: 'completed' } }),
  fork: (log) => log.add('session/end-seed', { inherited: true }),
  'goal made': goal('create', 'active'),
  'goal paused': goal('pause', 'paused'),
  'goal resumed': goal('resume', 'active'),
  'continue queued': (log) => log.queue({ kind: 'plugin', plugin: 'dsh-autoresume' }),
  'message queued': (log) => log.queue(),
  'queued one removed': (log) =>
    log.add('agent/inbox/spliced', { target: 'next-turn', start: 0, removedCount: 1, outcome: 'canceled' }),
  now: command('now'),
  cancel: command('cancel'),
}
const nameFrom = (moves) => fc.constantFrom(...Object.keys(moves))
const turn = fc.tuple(
  nameFrom(STARTS),
  nameFrom(WORK),
  fc.constantFrom(...ENDINGS),
  fc.array(nameFrom(BETWEEN), { maxLength: 3 }),
)

const CONTINUE_IN_GOAL = [
  ['goal', 'nothing', { kind: 'completed' }, ['goal resumed']],
  ['us', 'nothing', { kind: 'completed' }, []],
]

test('in every prefix of a random session', () =>
  expectSound((tally) =>
    fc.assert(
      fc.asyncProperty(fc.constantFrom(0, 3, 4), fc.array(turn, { minLength: 1, maxLength: 4 }), (format, turns) => {
        const log = smallSession({ format, scale: 0.01 })
        for (const [start, work, ending, between] of turns) {
          WORK[work](STARTS[start](log)).end(ending)
          for (const name of between) BETWEEN[name](log)
        }
        return checkPrefixes(log.plain(), tally)
      }),
      { numRuns: 300, examples: [[0, CONTINUE_IN_GOAL]] },
    ),
  ))
