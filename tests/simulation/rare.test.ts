// Shrunk histories that take thousands of random ones to meet. The referee judges each, as in any other run.
import { expect, it } from 'vitest'
import { play } from './histories.ts'

const FUSES = Array.from({ length: 40 }, (_, index) => index + 1)

const lastCodes = async (history) => (await play(history)).map(({ code }) => code)

/** Where a kill falls shifts with the code, so each kill of a history is tried at every point, one kill at a time. */
async function lastWords(format, config, happenings) {
  const variants = happenings.flatMap(([name, [slot], pause], index) =>
    ['killTwice', 'fuse'].includes(name)
      ? FUSES.map((fuse) => happenings.with(index, [name, [slot, fuse], pause]))
      : [],
  )
  const outcomes = []
  for (const played of [happenings, ...variants]) {
    outcomes.push(
      (await play({ format, config, happenings: played })).map(({ state, code }) =>
        state === 'running' ? `live ${code}` : code,
      ),
    )
  }
  return outcomes
}

it('a restored message that is deleted after a failed flush stays deleted', async () => {
  const happenings = [
    ['type', ['a', ['plan']], 60000],
    ['type', ['a', []], 0],
    ['flushFault', [1], 1450],
    ['restart', ['a', false], 60000],
    ['dequeue', ['a'], 0],
    ['type', ['a', []], 0],
    ['jump', [600000], 0],
  ]
  expect(await lastWords(0, {}, happenings)).toContainEqual(['completed'])
})

it('a restored message that is deleted after a kill stays deleted', async () => {
  const happenings = [
    ['goal', ['a', 2, []], 0],
    ['type', ['a', []], 0],
    ['exit', [0, 'disposed'], 0],
    ['killTwice', [0, 24], 0],
    ['kill', [0], 10],
    ['dequeue', ['a'], 0],
    ['goal', ['a', 1, []], 0],
  ]
  expect(await lastWords(0, {}, happenings)).toContainEqual(['out-of-rounds'])
})

it('a swallowed message is kept when a new goal starts the queue', async () => {
  const happenings = [
    ['type', ['a', ['question']], 60000],
    ['type', ['a', []], 0],
    ['type', ['b', []], 0],
    ['stop', ['a'], 1253],
    ['killTwice', [0, 18], 0],
    ['type', ['a', []], 0],
    ['killTwice', [1, 23], 0],
    ['exit', [0, 'disposed'], 60000],
    ['goal', ['a', 1, []], 0],
    ['exit', [0, 'disposed'], 0],
  ]
  expect(await lastWords(0, { skipWhenInputPending: false }, happenings)).toContainEqual(['out-of-rounds', 'answered'])
})

it("an exit's pause is known as such after the clock is set back", async () => {
  const happenings = [
    ['goal', ['a', 1, []], 2],
    ['killTwice', [0, 1], 17],
    ['jump', [-3600000], 2],
    ['exit', [0, 'disposed'], 0],
  ]
  expect(await lastWords(3, {}, happenings)).toContainEqual(['out-of-rounds'])
})

it("an exit's pause is still known when a kill loses the re-arm", async () => {
  const happenings = [
    ['goal', ['a', 2, ['question']], 0],
    ['exit', [1, 'disposed'], 0],
    ['exit', [0, 'disposed'], 0],
    ['kill', [0], 10],
    ['type', ['a', ['tool']], 0],
    ['fuse', [1, 1], 3606],
    ['illness', ['outage', 2000], 898],
    ['pauseGoal', ['a'], 0],
    ['open', ['a'], 3],
    ['kill', [0], 0],
  ]
  // The second round has begun, and waits on its question.
  expect(await lastWords(3, {}, happenings)).toContainEqual(['live question'])
})

it('a second host takes a goal over after the clock is set back', async () => {
  const happenings = [
    ['type', ['a', []], 0],
    ['type', ['b', []], 1253],
    ['killTwice', [0, 1], 0],
    ['exit', [1, 'disposed'], 0],
    ['illness', ['outage', 3600000], 0],
    ['killTwice', [0, 1], 0],
    ['goal', ['a', 1, []], 0],
    ['reply', ['a'], 60000],
    ['jump', [-3600000], 0],
    ['exit', [1, 'disposed'], 0],
  ]
  expect(await lastWords(0, {}, happenings)).toContainEqual(['out-of-rounds', 'completed'])
})

it.each(['disposed', 'error'])(
  "the re-arm of an exit's pause (%s) counts, after a completed turn too",
  async (ending) => {
    const happenings = [
      ['goal', ['a', 2, ['approval']], 0],
      ['reload', [0], 60000],
      ['exit', [0, ending], 0],
      ['reload', [0], 60000],
      ['fuse', [0, 23], 0],
      ['type', ['a', []], 1254],
      ['stop', ['a'], 0],
    ]
    // The second round has begun, once the host has stayed up, and waits on its approval.
    expect(await lastWords(3, {}, happenings)).toContainEqual(['live approval'])
  },
)

it('a cancel outlasts a message that is queued and deleted', async () => {
  const happenings = [
    ['type', ['a', []], 0],
    ['command', ['a', 'cancel'], 0],
    ['type', ['a', []], 0],
    ['illness', ['outage', 2000], 0],
    ['dequeue', ['a'], 60000],
  ]
  expect(await lastWords(0, {}, happenings)).toContainEqual(['cancelled'])
})

it('a goal behind a question is re-armed when a kill leaves the reply answered but not closed', async () => {
  const happenings = [
    ['goal', ['a', 2, ['approval']], 0],
    ['killTwice', [1, 24], 0],
    ['kill', [0], 13],
    ['killTwice', [0, 19], 0],
    ['reload', [0], 60000],
    ['type', ['a', []], 0],
    ['open', ['a'], 0],
    ['command', ['a', 'now'], 60000],
  ]
  // The second round has begun, and waits on its approval.
  expect(await lastWords(0, {}, happenings)).toContainEqual(['live approval'])
})

it.each([-5000, -3_600_000])('a clock that is set by %i ms makes no news of an earlier recovery', async (ms) => {
  const happenings = [
    ['illness', ['bad-key', 18000000], 60000],
    ['type', ['a', ['tool']], 27],
    ['kill', [0], 4960],
    ['type', ['a', ['tool']], 8],
    ['illness', ['strange-work', 3600000], 3458],
    ['jump', [ms], 60000],
  ]
  let journal
  await play({ format: 3, config: { skipWhenInputPending: true }, happenings }, (world) => ({ journal } = world))
  expect(journal.filter((line) => line.includes('answers again'))).toHaveLength(1)
})

it('a recovery from before the stop does not keep the probes going once the clock is set back', async () => {
  const happenings = [
    ['illness', ['outage', 60000], 0],
    ['type', ['b', []], 0],
    ['overflow', ['b', 1, 1, 'outage'], 0],
    ['kill', [1], 660000],
    ['jump', [-5000], 0],
    ['goal', ['a', 1, []], 60000],
  ]
  expect(await lastWords(0, {}, happenings)).toEqual([['out-of-rounds', 'completed']])
})

it('a project that is deleted while the log is checked gets nothing', async () => {
  for (let gap = 0; gap < 20; gap++) {
    const happenings = [
      ['goal', ['a', 2, ['tool', 'tool']], 3299],
      ['exit', [0, 'parent'], gap],
      ['loseProject', ['a', 3600000], 210],
    ]
    expect(await play({ format: 3, store: 'files', config: {}, happenings })).toHaveLength(1)
  }
})

it('a Stop that a kill kept out of the log is still known days later', async () => {
  const happenings = [
    ['type', ['b', ['approval']], 5000],
    ['stop', ['b'], 0],
    ['kill', [0], 0],
    ['jump', [216_000_000], 0],
  ]
  expect(await lastWords(0, {}, happenings)).toEqual([['stopped']])
})

it('an answer counts for the model that gave it, and not for one that was picked meanwhile', async () => {
  const happenings = [
    ['illness', ['rate-limit', 18000000], 0],
    ['pick', ['a', { provider: 'p', model: 'spare' }], 0],
    ['type', ['b', []], 70000],
    ['type', ['a', []], 500],
    ['pick', ['a', { provider: 'p', model: 'm' }], 5000],
  ]
  expect(await lastWords(4, {}, happenings)).toEqual([['completed', 'completed']])
})

it('an overflow is still mended after a message was typed and deleted during its compaction', async () => {
  const happenings = [
    ['overflow', ['a', 3, 2, 'outage'], 0],
    ['type', ['a', ['tool']], 3356],
    ['type', ['a', []], 0],
    ['dequeue', ['a'], 0],
  ]
  expect(await lastWords(3, {}, happenings)).toEqual([['completed']])
})

it("a continue that an exit dropped does not count as a new goal's failed round", async () => {
  const happenings = [
    ['shortfall', ['printed-call', 2], 0],
    ['kill', [1], 0],
    ['type', ['a', []], 3],
    ['restart', ['b', false], 1199],
    ['command', ['b', 'now'], 0],
    ['illness', ['drops', 2000], 0],
    ['goal', ['b', 5, []], 3728],
  ]
  expect(await play({ format: 3, store: 'host', config: {}, happenings })).toHaveLength(2)
})

it('two hosts share the one further read of a log that has killed a host', async () => {
  const happenings = [
    ['command', ['a', 'on'], 3441],
    ['deadly', ['a', 'read'], 4822],
    ['boot', [1], 60000],
    ['exit', [0, 'parent'], 9],
    ['reload', [1], 7200000],
  ]
  expect(await play({ format: 4, store: 'host', config: {}, happenings })).toMatchObject([{ code: 'unreadable' }])
})

it("an approval that an unrecorded exit closed is not taken for the fallback's failure", async () => {
  const happenings = [
    ['type', ['b', ['delegate', 'tool', 'approval', 'tool']], 6],
    ['illness', ['rate-limit', 2000], 4046],
    ['exit', [0, 'parent'], 4420],
    ['exit', [1, 'parent'], 7],
    ['illness', ['quota', 3600000], 12],
    ['kill', [0], 60000],
    ['diskFault', [1, 'full', 1200000], 3881],
    ['exit', [1, 'error'], 750],
  ]
  const config = { fallback: { models: ['q/second'] } }
  expect(await play({ format: 4, store: 'host', config, happenings })).toMatchObject([{ code: 'permanent' }])
})

it('a goal that is out of rounds stays on the list, however long its owner is away', async () => {
  const happenings = [
    ['goal', ['a', 1, ['tool', 'tool']], 4206],
    ['kill', [0], 60000],
    ['jump', [108000000], 0],
  ]
  expect(await play({ format: 4, store: 'host', config: {}, happenings })).toMatchObject([
    { standing: 'needs-you', ending: 'out-of-rounds' },
  ])
})

it('work does not go home in the middle of a compaction', async () => {
  const happenings = [
    ['illness', ['large-only', 18000000], 10],
    ['goal', ['a', 4, ['tool', 'tool']], 381],
    ['overflow', ['a', 2, 1, 'outage'], 60000],
  ]
  const config = { fallback: { models: ['q/second'], afterMs: 0 } }
  let rows
  await play({ format: 3, store: 'host', config, happenings }, (world) => (rows = world.rows('a')))
  const start = rows.findIndex(({ type, data }) => type === 'compaction/start' && data.turn === null)
  expect(rows.slice(start + 1, start + 3).map(({ type }) => type)).toEqual(['compaction/summary', 'compaction/end'])
})

it('an unknown failure is probed though a clock that was set back has passed an older answer', async () => {
  const happenings = [
    ['illness', ['strange-work', 18000000], 60000],
    ['type', ['a', []], 60000],
    ['loseProject', ['a', 3600000], 60000],
    ['type', ['a', []], 0],
    ['jump', [-3600000], 0],
    ['shortfall', ['truncated', 1], 60000],
  ]
  expect(await play({ format: 0, store: 'files', config: {}, happenings })).toMatchObject([{ code: 'completed' }])
})

it.each([
  ['bad-key', 'waited-out'],
  ['strange', 'too-old'],
])('a %s that the machine slept through stays %s when another session gets an answer', async (kind, code) => {
  const happenings = [
    ['illness', [kind, 3_600_000], 0],
    ['type', ['a', []], 1000],
    ['jump', [108_000_000], 0],
    ['type', ['b', []], 1000],
    ['kill', [0], 0],
  ]
  const statuses = await play({ format: 0, store: 'files', config: {}, happenings })
  expect(statuses.map(({ code }) => code)).toEqual([code, 'completed'])
})

it('a message that was queued has its own returns from a fallback, once it gets its turn', async () => {
  const config = { fallback: { models: ['q/second', 'r/third'], afterMs: 0 } }
  const happenings = [
    ['onePlace', [], 0],
    ['type', ['a', ['delegate', 'delegate']], 0],
    ['illnessOfAny', ['large-only', 3_600_000, { provider: 'r', model: 'third' }], 0],
    ['goal', ['a', 3, ['delegate']], 0],
    ['type', ['a', ['delegate']], 0],
    ['illness', ['outage', 2000], 7_260_000],
  ]
  expect(await play({ format: 0, store: 'files', config, happenings })).toMatchObject([{ code: 'out-of-rounds' }])
})

it('a session that killed the host as it loaded leaves the list once it is too old', async () => {
  const happenings = [
    ['killTwice', [0, 6], 0],
    ['type', ['a', []], 60000],
    ['deadly', ['a', 'read'], 0],
    ['boot', [0], 7200000],
    ['boot', [0], 2000],
    ['jump', [108000000], 0],
  ]
  expect(await play({ format: 0, store: 'files', config: {}, happenings })).toMatchObject([{ code: 'too-old' }])
})

it('two hosts with the plugin do not hold each other up over a log that ends with a load', async () => {
  const happenings = [
    ['type', ['a', []], 0],
    ['exit', [0, 'disposed'], 0],
    ['killTwice', [0, 21], 0],
    ['boot', [1], 0],
  ]
  expect(await lastWords(0, {}, happenings)).not.toContain('maybe-elsewhere')
})

it("a pick outlasts the host's own retries of the step that it was made in", async () => {
  const happenings = [
    ['type', ['a', []], 0],
    ['pick', ['a', { provider: 'p', model: 'spare' }], 0],
    ['illness', ['outage', 2000], 60000],
  ]
  const statuses = await play({ format: 3, store: 'files', hostRetries: 2, config: {}, happenings })
  expect(statuses).toMatchObject([{ code: 'completed' }])
})

it('a turn that ran while own state was read-only is not listed as finished unread', async () => {
  const happenings = [
    ['illness', ['outage', 2000], 0],
    ['shortfall', ['same-todos', 1], 0],
    ['type', ['a', []], 0],
    ['diskFault', [0, 'read-only', 5000], 4460],
    ['exit', [0, 'disposed'], 0],
  ]
  expect(await play({ format: 0, store: 'files', config: {}, happenings })).toMatchObject([{ standing: 'needs-you' }])
})

it('a move that only an unreadable log knows of has its way back once the session is opened', async () => {
  const config = { fallback: { models: ['q/second', 'r/third'], afterMs: 0 } }
  const happenings = [
    ['type', ['a', []], 0],
    ['diskFault', [0, 'full', 5000], 0],
    ['illness', ['outage', 2000], 353],
    ['deadly', ['a', 'read'], 0],
  ]
  expect(await play({ format: 0, config, happenings })).toMatchObject([{ state: 'unreadable' }])
})

it('a probe during which the clock jumps ahead earns no try before a stated reset', async () => {
  const happenings = [
    ['illnessOfAny', ['large-quota', 18000000, { provider: 'p', model: 'm' }], 0],
    ['type', ['a', []], 303],
    ['jump', [600000], 0],
    ['killTwice', [0, 1], 0],
  ]
  expect(await play({ format: 0, config: {}, happenings })).toMatchObject([{ code: 'completed' }])
})

it('the list and the status agree after the clock has gone back and then ahead', async () => {
  const happenings = [
    ['type', ['a', []], 0],
    ['illnessOfAny', ['strange-work', 60000, { provider: 'p', model: 'm' }], 0],
    ['illnessOfAny', ['outage', 60000, { provider: 'q', model: 'second' }], 60000],
    ['jump', [-3600000], 0],
    ['reload', [0], 60000],
    ['jump', [600000], 0],
    ['overflow', ['a', 1, 0, 'outage'], 0],
  ]
  const config = { fallback: { models: ['q/second'] } }
  expect(await play({ format: 0, config, happenings })).toMatchObject([{ code: 'completed' }])
})

it('a host does not call a job finished whose command runs in another host', async () => {
  const happenings = [
    ['killTwice', [0, 11], 202],
    ['type', ['b', ['delegate', 'tool', 'server']], 7200000],
    ['kill', [1], 2188],
  ]
  expect(await play({ phone: true, happenings })).toMatchObject([{ code: 'in-background' }])
})

it('probes thin out again after the clock has been set back', async () => {
  const happenings = [
    ['illness', ['large-only', 3600000], 0],
    ['quirk', ['broken'], 0],
    ['type', ['b', []], 660000],
    ['jump', [-3600000], 0],
  ]
  expect(await play({ happenings })).toMatchObject([{ code: 'completed' }])
})

it('no nudge follows the pause of a goal', async () => {
  const happenings = [
    ['nudgeOffAndOn', ['b'], 1943],
    ['shortfall', ['same-todos', 1], 7200000],
    ['goal', ['a', 5, ['delegate', 'block']], 8],
    ['exit', [0, 'disposed'], 232],
    ['illness', ['large-quota', 2000], 126],
    ['reload', [1], 4125],
    ['boot', [0], 3569],
    ['pauseGoal', ['a'], 7200000],
  ]
  expect(await lastCodes({ phone: true, happenings })).toEqual(['goal-inactive', 'completed'])
})

it('an exit during the boot scan does not drop old work from the list', async () => {
  const happenings = [
    ['goal', ['a', 5, ['server', 'approval', 'delegate', 'delegate']], 60000],
    ['type', ['b', ['delegate', 'tool']], 180],
    ['kill', [0], 12],
    ['stayDown', [216000000], 12],
    ['exit', [0, 'disposed'], 660000],
    ['crashingJob', ['a', ['crash']], 10],
    ['jump', [108000000], 1],
  ]
  expect(await lastCodes({ happenings })).toEqual(['restart-loop', 'too-old'])
})

it('old work stays listed though its log could not be read at first', async () => {
  const happenings = [
    ['fuse', [0, 9], 4526],
    ['type', ['b', []], 660000],
    ['killTwice', [0, 3], 544],
    ['stayDown', [216000000], 977],
  ]
  expect(await lastCodes({ happenings })).toEqual(['too-old'])
})

it('probes for a bad key thin out when they meet a quota', async () => {
  const happenings = [
    ['illnessOfAny', ['bad-key', 18000000, { provider: 'p', model: 'm' }], 2248],
    ['type', ['a', ['plan', 'server', 'background']], 660000],
    ['illnessOfAny', ['early-quota', 18000000, { provider: 'p', model: 'm' }], 3490],
    ['killTwice', [0, 5], 7200000],
  ]
  expect(await lastCodes({ store: 'files', happenings })).toEqual(['plan-review'])
})

it('a message that is typed behind a failing turn answers a cut-off question', async () => {
  const happenings = [
    ['goPrivate', ['b', ['plan']], 1337],
    ['overflow', ['b', 3, 1, 'outage'], 660000],
    ['fallbackCommand', ['a', 'back'], 6],
    ['killTwice', [0, 13], 3925],
    ['fallbackCommand', ['b', 'fallback off'], 562],
    ['remind', ['b', []], 243],
    ['type', ['b', []], 2685],
  ]
  expect(await lastCodes({ phone: true, happenings })).toEqual(['no-turn', 'completed'])
})

it('a nudge is a rescue though Continue was pressed while the turn ran', async () => {
  const happenings = [
    ['illnessOfAny', ['rate-limit', 18000000, { provider: 'p', model: 'm' }], 1751],
    ['haltBuild', ['b', 'cancel', 0], 2363],
    ['shortfall', ['reasoning', 1], 4],
    ['type', ['b', []], 6],
    ['command', ['b', 'now'], 3455],
  ]
  expect(await lastCodes({ phone: true, happenings })).toEqual(['completed'])
})

it('a message that a kill swallowed is no round of the goal that was stopped before it', async () => {
  const happenings = [
    ['goal', ['a', 5, ['tool', 'tool']], 3],
    ['stop', ['a'], 4],
    ['overflow', ['a', 2, 1, 'outage'], 11],
    ['killTwice', [0, 19], 495],
    ['goPrivate', ['a', ['approval', 'server', 'background']], 399],
  ]
  expect(await lastCodes({ format: 3, phone: true, store: 'files', happenings })).toEqual(['approval'])
})

it('a goal that is set after a cut-off question does not wait for its answer', async () => {
  const happenings = [
    ['type', ['a', ['question']], 4420],
    ['remind', ['a', ['background']], 4846],
    ['restart', ['a', false], 60000],
    ['killTwice', [0, 31], 369],
    ['goal', ['a', 1, ['tool', 'delegate', 'plan', 'complete']], 352],
    ['diskFault', [0, 'read-only', 1200000], 4820],
    ['nudgeOffAndOn', ['b'], 7200000],
    ['reply', ['a'], 1],
  ]
  expect(await lastCodes({ format: 0, phone: true, store: 'files', happenings })).toEqual(['plan-review', 'completed'])
})

it("a schedule's turn is no round of a goal that was paused", async () => {
  const happenings = [
    ['overflow', ['a', 2, 1, 'outage'], 344],
    ['goal', ['a', 2, ['complete']], 260],
    ['deadly', ['a', 'read'], 97],
    ['pauseGoal', ['a'], 2819],
    ['remind', ['a', ['background']], 133],
    ['nudgeOffAndOn', ['a'], 5],
  ]
  expect(await lastCodes({ phone: true, happenings })).toEqual(['completed'])
})

it('a message lifts a Stop though a reminder takes the next turn', async () => {
  const happenings = [
    ['illness', ['outage', 60000], 7200000],
    ['type', ['a', ['background', 'background', 'question', 'tool']], 60000],
    ['remind', ['a', []], 1],
    ['stop', ['a'], 4096],
    ['type', ['a', ['tool']], 85],
    ['exit', [0, 'parent'], 8],
  ]
  expect(await lastCodes({ store: 'files', phone: true, happenings })).toEqual(['completed'])
})

it('a goal whose round failed is kept through a reload on a full disk', async () => {
  const happenings = [
    ['diskFault', [0, 'full', 1200000], 318],
    ['goal', ['a', 3, ['tool', 'tool', 'tool', 'approval', 'complete']], 82],
    ['quirk', ['forbidden'], 67],
    ['illness', ['early-quota', 60000], 908],
    ['nudgeOffAndOn', ['b'], 4963],
    ['haltBuild', ['a', 'stop', 60000], 7200000],
    ['type', ['a', ['tool', 'question', 'plan', 'background']], 3179],
    ['nudgeOffAndOn', ['a'], 7200000],
  ]
  expect(await lastCodes({ store: 'files', phone: true, happenings })).toEqual(['approval', 'completed'])
})

it('a job that is rescued again just after it finished is told again', async () => {
  const happenings = [
    ['type', ['b', []], 332],
    ['exit', [0, 'parent'], 40],
    ['illness', ['early-quota', 60000], 60000],
    ['remind', ['b', ['tool']], 10],
    ['exit', [0, 'error'], 3422],
  ]
  expect(
    await lastCodes({ store: 'files', phone: true, config: { fallback: { models: ['q/second'] } }, happenings }),
  ).toEqual(['completed'])
})

it('a job that is taken up and given up again is told again', async () => {
  const happenings = [
    ['overflow', ['a', 1000, 4, 'outage'], 1663],
    ['goPrivate', ['a', ['background', 'background', 'delegate']], 7200000],
    ['fuse', [0, 15], 1024],
    ['remind', ['a', ['background']], 4],
    ['fallbackCommand', ['b', 'fallback off'], 736],
  ]
  expect(await lastCodes({ phone: true, happenings })).toEqual(['keeps-overflowing', 'no-turn'])
})

it('a job is rescued though an earlier Continue was refused', async () => {
  const happenings = [
    ['loseProject', ['a', 3600000], 660000],
    ['type', ['a', ['tool', 'tool']], 140],
    ['kill', [0], 3328],
    ['command', ['a', 'now'], 9],
  ]
  expect(await lastCodes({ store: 'files', phone: true, happenings })).toEqual(['completed'])
})

it('a message after a stopped goal is not taken for its round', async () => {
  const happenings = [
    ['goal', ['a', 1, ['question', 'tool', 'background', 'complete']], 1903],
    ['remind', ['a', ['background']], 74],
    ['stop', ['a'], 3630],
    ['stayDown', [216000000], 60000],
    ['fuse', [0, 11], 60000],
    ['type', ['a', ['tool', 'plan', 'tool', 'question']], 4957],
  ]
  expect(await lastCodes({ store: 'files', phone: true, happenings })).toEqual(['question'])
})

it('a note of a turn that a kill lost does not make a job a finished one', async () => {
  const happenings = [
    ['goal', ['b', 1, []], 7200000],
    ['type', ['b', ['plan']], 0],
    ['killTwice', [0, 5], 4225],
  ]
  expect(await lastCodes({ store: 'files', happenings })).toEqual(['out-of-rounds'])
})

it('a goal that was set on a read-only disk shows in the list', async () => {
  const happenings = [
    ['goPrivate', ['b', []], 3901],
    ['exit', [0, 'error'], 2806],
    ['goal', ['a', 2, ['server', 'plan', 'tool', 'complete']], 139],
    ['fuse', [0, 19], 11],
    ['diskFault', [0, 'read-only', 1200000], 2133],
    ['remind', ['b', ['background']], 1740],
    ['goal', ['b', 4, ['plan', 'tool']], 11],
  ]
  expect(await lastCodes({ phone: true, happenings })).toEqual(['plan-review', 'goal-owed'])
})

it('a turn that streamed on after a long sleep is not too old', async () => {
  const happenings = [
    ['exit', [0, 'open'], 239],
    ['goPrivate', ['b', ['server', 'delegate', 'delegate']], 1370],
    ['jump', [108000000], 539],
    ['killTwice', [0, 35], 4778],
  ]
  expect(await lastCodes({ phone: true, happenings })).toEqual(['completed'])
})

it('a schedule gives no new tokens to a job whose command still runs', async () => {
  const happenings = [
    ['type', ['a', ['server', 'tool', 'tool']], 150],
    ['killTwice', [0, 12], 3435],
    ['shortfall', ['reasoning', 1], 7200000],
    ['remind', ['a', ['tool']], 1693],
    ['killTwice', [0, 1], 0],
  ]
  expect(await lastCodes({ phone: true, config: { maxTokensPerPrompt: 450 }, happenings })).toEqual(['token-budget'])
})

it('a session on its fallback sits out a short stated wait', async () => {
  const happenings = [
    ['goal', ['a', 6, ['complete']], 12],
    ['illness', ['bad-key', 18000000], 7200000],
    ['type', ['b', ['delegate', 'tool', 'plan']], 269],
    ['illness', ['large-quota', 60000], 0],
    ['reload', [0], 6],
    ['diskFault', [0, 'read-only', 1200000], 2636],
  ]
  expect(
    await lastCodes({ phone: true, config: { fallback: { models: ['q/second', 'r/third'], afterMs: 0 } }, happenings }),
  ).toEqual(['completed', 'plan-review'])
})

it('a try on news uses up none of the slow tries', async () => {
  const happenings = [
    ['illnessOfAny', ['strange', 18000000, { provider: 'p', model: 'm' }], 3124],
    ['crashingJob', ['b', ['crash']], 7200000],
    ['illness', ['strange-work', 3600000], 2948],
    ['goal', ['a', 3, ['background', 'delegate', 'tool', 'plan']], 2343],
  ]
  expect(await lastCodes({ store: 'files', happenings })).toEqual(['plan-review', 'restart-loop'])
})

it('a pick on a read-only disk outlasts a reload', async () => {
  const happenings = [
    ['illness', ['bad-key', 18000000], 12],
    ['type', ['b', []], 60000],
    ['diskFault', [0, 'read-only', 1200000], 11],
    ['pick', ['b', { provider: 'p', model: 'spare' }], 113],
    ['setNudge', [true], 1452],
    ['goPrivate', ['b', ['tool', 'question']], 288],
  ]
  expect(
    await lastCodes({
      store: 'files',
      config: { fallback: { models: ['q/second', 'r/third'], afterMs: 0 } },
      happenings,
    }),
  ).toEqual(['question'])
})

it('a goal that is set in an old session is resumed after a kill', async () => {
  const happenings = [
    ['command', ['b', 'now'], 2467],
    ['stayDown', [216000000], 2328],
    ['killTwice', [0, 7], 334],
    ['goal', ['b', 1, ['tool', 'plan', 'tool', 'tool', 'complete']], 60000],
  ]
  expect(await lastWords(0, {}, happenings)).toContainEqual(['live plan-review'])
})

it('a /restart does not excuse the crash before it', async () => {
  const happenings = [
    ['illnessOfAny', ['strange-work', 18000000, { provider: 'p', model: 'm' }], 347],
    ['crashingJob', ['a', ['delegate', 'answer', 'crash']], 60000],
    ['illness', ['bad-key', 2000], 236],
    ['kill', [1], 660000],
    ['restart', ['a', true], 2039],
  ]
  expect(await lastCodes({ store: 'files', phone: true, happenings })).toEqual(['restart-loop'])
})

it('an old ending is told though the boot that found it was killed', async () => {
  const happenings = [
    ['crashingJob', ['b', ['delegate', 'answer', 'crash']], 213],
    ['kill', [0], 3088],
    ['stayDown', [216000000], 282],
    ['kill', [0], 3361],
  ]
  expect(await lastCodes({ store: 'files', phone: true, happenings })).toEqual(['too-old'])
})

it('a host does not clear the note of old work that another has taken up', async () => {
  const happenings = [
    ['goal', ['b', 1, ['tool', 'tool', 'tool', 'delegate', 'block']], 3610],
    ['stayDown', [216000000], 147],
    ['kill', [1], 3],
    ['command', ['b', 'now'], 660000],
    ['restart', ['a', false], 2],
    ['kill', [1], 3437],
  ]
  expect(await lastCodes({ phone: true, happenings })).toEqual(['out-of-rounds'])
})

it('an outage that another job meets does not revive work that is too old', async () => {
  const happenings = [
    ['pick', ['a', { provider: 'q', model: 'second' }], 1004],
    ['crashingJob', ['a', ['background', 'answer', 'background', 'answer', 'crash']], 2536],
    ['overflow', ['a', 3, 4, 'outage'], 60000],
    ['stayDown', [90000000], 399],
    ['illnessOfAny', ['rate-limit', 18000000, { provider: 'q', model: 'second' }], 7200000],
    ['illness', ['early-quota', 18000000], 3977],
    ['type', ['b', ['question']], 420],
    ['setNudge', [true], 1063],
  ]
  expect(
    await lastCodes({
      store: 'files',
      phone: true,
      config: { maxResumesPerPrompt: 3, fallback: { models: ['q/second'] } },
      happenings,
    }),
  ).toEqual(['too-old', 'question'])
})

it('a write that proves to be from a host of ours no longer keeps the session waiting', async () => {
  const happenings = [
    ['killTwice', [0, 31], 60000],
    ['illness', ['rate-limit', 18000000], 660000],
    ['haltBuild', ['a', 'stop', 0], 4997],
    ['fuse', [1, 2], 2011],
    ['crashingJob', ['a', ['tool', 'crash']], 4603],
    ['jump', [-5000], 24],
    ['exit', [0, 'disposed'], 660000],
  ]
  expect(await lastCodes({ store: 'files', phone: true, happenings })).toEqual(['restart-loop'])
})

it('a clock that is set back does not make work young again whose reset is long past', async () => {
  const happenings = [
    ['illnessOfAny', ['large-quota', 3600000, { provider: 'p', model: 'm' }], 4480],
    ['type', ['b', ['tool', 'tool']], 60000],
    ['stayDown', [90000000], 12],
    ['jump', [-3600000], 6],
  ]
  expect(await lastCodes({ store: 'files', happenings })).toEqual(['too-old'])
})

it('a fallback that has answered is not probed again and again once the clock is set back', async () => {
  const happenings = [
    ['illnessOfAny', ['form', 3600000, { provider: 'q', model: 'second' }], 2410],
    ['illness', ['rate-limit', 18000000], 1450],
    ['illnessOfAny', ['form', 60000, { provider: 'r', model: 'third' }], 11],
    ['nudgeOffAndOn', ['a'], 3956],
    ['jump', [-3600000], 660000],
  ]
  expect(
    await lastCodes({
      store: 'files',
      phone: true,
      config: { fallback: { models: ['q/second', 'r/third'], afterMs: 0 } },
      happenings,
    }),
  ).toEqual(['completed'])
})

it('a wait ends when the clock is set back and then forward past it', async () => {
  const happenings = [
    ['goPrivate', ['a', ['tool', 'tool', 'question', 'plan']], 769],
    ['killTwice', [0, 13], 8],
    ['command', ['a', 'now'], 312],
    ['jump', [-3600000], 4],
    ['jump', [600000], 60000],
  ]
  expect(await lastCodes({ store: 'files', phone: true, happenings })).toEqual(['question'])
})

it('a subagent whose log was not yet scanned is named once', async () => {
  const happenings = [
    ['diskFault', [1, 'read-only', 200], 335],
    ['killTwice', [0, 40], 7200000],
    ['type', ['b', ['delegate', 'tool', 'plan']], 4100],
    ['quirk', ['forbidden'], 2431],
    ['failSubagents', ['b', 'workflow', 'balance', 3600000], 7200000],
  ]
  expect(await lastCodes({ store: 'files', phone: true, happenings })).toEqual(['plan-review'])
})

it("a goal's last round is not kept for an own model whose key is refused", async () => {
  const happenings = [
    ['quirk', ['forbidden'], 1266],
    ['overflow', ['a', 3, 4, 'outage'], 60000],
    ['type', ['a', ['approval', 'tool', 'tool']], 1162],
    ['diskFault', [1, 'read-only', 5000], 2275],
    ['failSubagents', ['a', 'delegate', 'quota', 30000], 58],
    ['illness', ['bad-key', 2000], 60000],
    ['goal', ['a', 3, ['plan', 'tool', 'tool', 'tool']], 1887],
  ]
  expect(
    await lastCodes({ config: { fallback: { models: ['q/second', 'r/third'], afterMs: 0 } }, happenings }),
  ).toEqual(['plan-review'])
})

it('a held subagent that fails on the own model, just after the return, moves its job anew', async () => {
  const happenings = [
    ['illnessOfAny', ['early-quota', 60000, { provider: 'p', model: 'm' }], 3610],
    ['goPrivate', ['b', ['tool', 'delegate', 'tool']], 325],
    ['type', ['a', ['plan', 'approval', 'approval']], 267],
    ['onePlace', [], 169],
    ['type', ['a', ['workflow', 'question', 'workflow', 'question']], 11],
    ['nudgeOffAndOn', ['b'], 5],
    ['killTwice', [0, 21], 60000],
    ['killTwice', [0, 33], 708],
    ['illnessOfAny', ['rate-limit', 3600000, { provider: 'p', model: 'm' }], 2975],
    ['illnessOfAny', ['bad-key', 18000000, { provider: 'r', model: 'third' }], 7200000],
  ]
  expect(
    await lastCodes({ phone: true, config: { fallback: { models: ['q/second', 'r/third'], afterMs: 0 } }, happenings }),
  ).toEqual(['question', 'completed'])
})

it('a subagent whose log could not be read at first is named once', async () => {
  const happenings = [
    ['failSubagents', ['a', 'delegate', 'bad-key', 3600000], 53],
    ['killTwice', [0, 25], 60000],
  ]
  expect(await lastCodes({ phone: true, happenings })).toEqual(['completed'])
})

it('a held subagent that is back on the own model is not sent back there again', async () => {
  const happenings = [
    ['onePlace', [], 60000],
    ['failSubagents', ['b', 'delegate', 'rate-limit', 108000000], 4],
    ['failSubagents', ['b', 'delegate', 'large-only', 3600000], 5],
    ['open', ['a'], 7200000],
  ]
  expect(
    await lastCodes({
      store: 'files',
      phone: true,
      config: { fallback: { models: ['q/second', 'r/third'], afterMs: 0 } },
      happenings,
    }),
  ).toEqual(['completed'])
})

it('a truncated answer is continued though a report has brought a further step', async () => {
  const happenings = [
    ['failSubagents', ['a', 'delegate', 'balance', 30000], 2225],
    ['overflow', ['b', 1000, 0, 'overflow'], 4405],
    ['shortfall', ['truncated', 1000], 120],
    ['setNudge', [true], 8],
    ['remind', ['a', ['background']], 10],
  ]
  expect(await lastCodes({ store: 'files', phone: true, happenings })).toEqual(['keeps-truncating'])
})

it('a goal that an exit paused in its last round is out of rounds', async () => {
  const happenings = [
    ['goal', ['b', 2, ['delegate', 'schedule', 'workflow', 'complete']], 1121],
    ['kill', [0], 3469],
    ['exit', [0, 'disposed'], 7],
    ['stayDown', [90000000], 174],
    ['failSubagents', ['b', 'delegate', 'outage', 3600000], 2986],
    ['kill', [0], 60000],
  ]
  expect(await lastCodes({ format: 3, store: 'files', phone: true, happenings })).toEqual(['out-of-rounds'])
})

it("a dead host's writes stay its own through a full disk and a config reload", async () => {
  const happenings = [
    ['flushFault', [1], 7200000],
    ['fuse', [0, 15], 3958],
    ['diskFault', [0, 'read-only', 5000], 1],
    ['loseProject', ['a', 3600000], 4629],
    ['goal', ['b', 2, ['plan', 'complete']], 3229],
    ['goal', ['a', 3, ['approval', 'delegate', 'tool', 'workflow', 'block']], 4566],
    ['diskFault', [1, 'full', 1200000], 60000],
    ['setNudge', [true], 211],
    ['stop', ['a'], 60000],
  ]
  expect(await lastCodes({ happenings })).toEqual(['approval'])
})

it("a queued message that gets its turn does not cut a held request's stated wait short", async () => {
  const happenings = [
    ['crashingJob', ['a', ['delegate', 'answer', 'crash']], 1],
    ['type', ['a', ['background', 'delegate', 'plan']], 6],
    ['failSubagents', ['a', 'delegate', 'rate-limit', 30000], 660000],
  ]
  expect(await lastCodes({ store: 'files', phone: true, happenings })).toEqual(['completed'])
})

it('starts a goal whose rounds a deleted message has blocked', async () => {
  const happenings = [
    ['goPrivate', ['a', ['tool', 'tool', 'delegate', 'tool']], 1604],
    ['haltBuild', ['a', 'stop', 0], 1572],
    ['illness', ['bad-key', 60000], 293],
    ['restart', ['b', true], 3547],
    ['killTwice', [0, 20], 3267],
    ['crashingJob', ['a', ['background', 'answer', 'background', 'answer', 'crash']], 7],
    ['type', ['b', ['delegate', 'question', 'tool', 'plan']], 660000],
    ['type', ['a', []], 4954],
    ['illness', ['outage', 18000000], 7],
    ['type', ['a', ['tool']], 4312],
    ['flushFault', [0], 4926],
    ['goal', ['a', 4, ['tool', 'complete']], 3922],
    ['haltBuild', ['a', 'stop', 0], 132],
    ['exit', [0, 'open'], 6],
    ['loseProject', ['a', 5000], 2516],
    ['dequeue', ['a'], 310],
  ]
  expect(
    await lastCodes({
      hostRetries: 2,
      phone: true,
      config: { maxResumesPerPrompt: 3, maxTokensPerPrompt: 450 },
      happenings,
    }),
  ).toEqual(['token-budget', 'question'])
})

it("keeps a held subagent's wait when a pick undoes its job's move", async () => {
  const happenings = [
    ['onePlace', [], 7200000],
    ['failSubagents', ['b', 'delegate', 'large-only', 108000000], 16],
    ['pick', ['b', { provider: 'p', model: 'm' }], 60000],
  ]
  expect(
    await lastCodes({
      format: 3,
      store: 'files',
      phone: true,
      config: { fallback: { models: ['q/second', 'r/third'], afterMs: 0 } },
      happenings,
    }),
  ).toEqual(['completed'])
})

it('tells of a message that was heard after its goal was paused', async () => {
  const happenings = [
    ['spinningJob', ['a', 'goal'], 91],
    ['pauseGoal', ['a'], 10],
    ['type', ['a', ['workflow', 'tool', 'tool', 'tool']], 988],
    ['type', ['b', ['approval']], 7200000],
    ['remind', ['a', ['background']], 4249],
    ['fuse', [0, 10], 2248],
  ]
  expect(await lastCodes({ phone: true, happenings })).toEqual(['completed', 'approval'])
})

it("keeps a question that only the exit's record has, when a reminder comes days later", async () => {
  const happenings = [
    ['type', ['b', ['approval']], 7200000],
    ['exit', [0, 'error'], 906],
    ['stayDown', [216000000], 205],
    ['failSubagents', ['a', 'workflow', 'balance', 3600000], 756],
    ['command', ['b', 'on'], 1372],
    ['remind', ['b', []], 334],
  ]
  expect(await lastCodes({ format: 3, store: 'files', phone: true, happenings })).toEqual(['completed', 'approval'])
})

it('lists old work that it had continued, though a full disk took no note', async () => {
  const happenings = [
    ['killTwice', [0, 35], 355],
    ['diskFault', [0, 'full', 1200000], 939],
    ['illness', ['rate-limit', 60000], 53],
    ['goPrivate', ['a', ['approval', 'server']], 254],
    ['jump', [600000], 60000],
    ['stayDown', [90000000], 4629],
  ]
  expect(await lastCodes({ store: 'files', phone: true, happenings })).toEqual(['too-old'])
})

it('goes on with a goal that a kill cut off after its answer, with a message queued', async () => {
  const happenings = [
    ['killTwice', [1, 21], 7200000],
    ['type', ['a', ['background']], 3340],
    ['command', ['a', 'now'], 64],
    ['fuse', [0, 9], 1],
    ['type', ['a', ['tool', 'tool']], 162],
    ['goal', ['a', 5, ['tool', 'tool', 'plan', 'server']], 1728],
  ]
  expect(await lastCodes({ phone: true, happenings })).toEqual(['plan-review'])
})

it('goes back from a second fallback that a read-only disk kept from the note', async () => {
  const happenings = [
    ['illness', ['strange', 3600000], 660000],
    ['nudgeOffAndOn', ['a'], 259],
    ['diskFault', [0, 'read-only', 1200000], 5],
    ['illnessOfAny', ['drops', 18000000, { provider: 'q', model: 'second' }], 3062],
    ['crashingJob', ['a', ['background', 'answer', 'background', 'answer', 'crash']], 60000],
    ['goPrivate', ['a', ['question', 'background', 'tool', 'plan']], 251],
  ]
  expect(
    await lastCodes({
      store: 'files',
      phone: true,
      config: { fallback: { models: ['q/second', 'r/third'], afterMs: 0 } },
      happenings,
    }),
  ).toEqual(['question'])
})

it('a message after a cancel is run, though a notice goes first and the host is killed', async () => {
  const happenings = [
    ['kill', [0], 4844],
    ['haltBuild', ['a', 'cancel', 60000], 4663],
    ['type', ['a', ['tool', 'plan', 'tool']], 8],
    ['failSubagents', ['a', 'workflow', 'rate-limit', 108000000], 7200000],
    ['command', ['a', 'cancel'], 12],
    ['type', ['a', []], 7],
    ['kill', [0], 8],
  ]
  const world = {
    store: 'host',
    hostRetries: 2,
    phone: true,
    config: { maxResumesPerPrompt: 20, nudge: { openTodos: false }, maxTokensPerPrompt: 450 },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['token-budget'])
})

it('a goal that is paused just after Continue stands as stopped', async () => {
  const happenings = [
    ['failSubagents', ['a', 'workflow', 'outage', 108000000], 660000],
    ['goPrivate', ['b', ['tool']], 31],
    ['spinningJob', ['a', 'goal'], 1650],
    ['goal', ['b', 6, ['workflow', 'plan', 'delegate', 'background', 'block']], 660000],
    ['illness', ['quota', 18000000], 45],
    ['command', ['b', 'now'], 7],
    ['pauseGoal', ['b'], 660000],
  ]
  const world = {
    format: 4,
    store: 'host',
    hostRetries: 2,
    inContainers: true,
    phone: true,
    config: {
      maxResumesPerPrompt: 20,
      skipWhenInputPending: false,
      nudge: { openTodos: false },
      maxTokensPerPrompt: 450,
      fallback: { models: ['q/second', 'r/third'], afterMs: 0 },
    },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['in-circles', 'goal-inactive'])
})

it('an approval that a kill cut off outlasts a pause of its goal and a reminder', async () => {
  const happenings = [
    ['kill', [0], 1044],
    ['spinningJob', ['a', 'goal'], 7200000],
    ['goal', ['b', 3, ['tool', 'approval', 'block']], 2325],
    ['pauseGoal', ['b'], 1],
    ['failSubagents', ['a', 'workflow', 'strange', 108000000], 229],
    ['kill', [0], 90],
    ['stop', ['b'], 1244],
    ['remind', ['b', ['background']], 4654],
  ]
  const world = {
    store: 'files',
    hostRetries: 2,
    config: { maxResumesPerPrompt: 20, nudge: { openTodos: true }, fallback: { models: ['q/second'] } },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['in-circles', 'approval'])
})

it('work that is too old is told once, though its swallowed message is put back', async () => {
  const happenings = [
    ['killTwice', [1, 10], 1079],
    ['type', ['a', ['question', 'server', 'daily']], 60000],
    ['illness', ['bad-key', 2000], 660000],
    ['kill', [0], 5],
    ['type', ['b', ['tool']], 60000],
    ['stayDown', [216000000], 2384],
  ]
  const world = {
    store: 'files',
    phone: true,
    config: {
      maxResumesPerPrompt: 3,
      nudge: { openTodos: true },
      maxTokensPerPrompt: 450,
      fallback: { models: ['q/second', 'r/third'], afterMs: 0 },
    },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['question', 'too-old'])
})

it('a goal that is paused after a load was paused by a person, so later work has an end of its own', async () => {
  const happenings = [
    ['goal', ['b', 5, ['approval', 'approval', 'tool', 'question', 'block']], 108],
    ['shortfall', ['reasoning', 1], 4914],
    ['failSubagents', ['b', 'delegate', 'large-only', 108000000], 7200000],
    ['deadly', ['b', 'wake'], 0],
    ['pauseGoal', ['b'], 1078],
    ['fallbackCommand', ['b', 'fallback off'], 186],
    ['remind', ['b', ['tool']], 2373],
  ]
  const world = {
    format: 4,
    store: 'files',
    hostRetries: 2,
    inContainers: true,
    phone: true,
    config: {
      maxResumesPerPrompt: 20,
      nudge: { openTodos: false },
      fallback: { models: ['q/second', 'r/third'], afterMs: 0 },
    },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['completed'])
})

it('a host does not tell of a session that another has taken since', async () => {
  const happenings = [
    ['exit', [0, 'disposed'], 7200000],
    ['failSubagents', ['a', 'workflow', 'strange', 108000000], 382],
    ['type', ['a', []], 1806],
    ['kill', [0], 720],
    ['killTwice', [1, 10], 204],
    ['type', ['a', ['schedule', 'question', 'question', 'plan']], 2757],
  ]
  const world = {
    format: 4,
    store: 'files',
    phone: true,
    config: {
      maxResumesPerPrompt: 20,
      skipWhenInputPending: true,
      nudge: { openTodos: false },
      maxTokensPerPrompt: 450,
    },
  }
  let notes
  const statuses = await play({ ...world, happenings }, (played) => (notes = played.ownState('sessions')))
  expect([statuses, notes]).toMatchObject([[{ code: 'queued' }], [{ needsPerson: true }]])
})

it('a held subagent is told of once, though the clock is set back', async () => {
  const happenings = [
    ['exit', [0, 'disposed'], 1103],
    ['failSubagents', ['b', 'delegate', 'balance', 108000000], 11],
    ['kill', [1], 7200000],
    ['jump', [-3600000], 1835],
    ['type', ['a', ['approval', 'tool', 'tool', 'plan']], 7200000],
  ]
  const world = {
    format: 4,
    store: 'host',
    phone: true,
    config: {
      maxResumesPerPrompt: 3,
      nudge: { openTodos: true },
      fallback: { models: ['q/second', 'r/third'], afterMs: 0 },
    },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['approval', 'completed'])
})

it('a turn that the host summarised after a long sleep is not too old', async () => {
  const happenings = [
    ['illness', ['quota', 3600000], 3023],
    ['goPrivate', ['a', ['tool', 'delegate', 'background', 'tool']], 4210],
    ['overflow', ['a', 2, 0, 'outage'], 1953],
    ['stayDown', [216000000], 810],
    ['type', ['a', []], 69],
    ['jump', [108000000], 1],
    ['pauseGoal', ['a'], 390],
    ['kill', [0], 97],
  ]
  const world = {
    format: 3,
    store: 'host',
    inContainers: true,
    phone: true,
    config: {
      maxResumesPerPrompt: 3,
      skipWhenInputPending: true,
      nudge: { openTodos: false },
      fallback: { models: ['q/second', 'r/third'], afterMs: 0 },
    },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['completed'])
})

it('a session that waits for its one more load is not told as needing a payment', async () => {
  const happenings = [
    ['killTwice', [0, 37], 2740],
    ['failSubagents', ['a', 'delegate', 'balance', 108000000], 660000],
    ['boot', [0], 2692],
    ['deadly', ['a', 'read'], 268],
  ]
  const world = {
    format: 3,
    store: 'files',
    inContainers: true,
    phone: true,
    config: {
      maxResumesPerPrompt: 20,
      skipWhenInputPending: false,
      nudge: { openTodos: true },
      maxTokensPerPrompt: 450,
    },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['silent-kill'])
})

it('work in circles is told once, though its swallowed message is put back', async () => {
  const happenings = [
    ['spinningJob', ['a', 'type'], 3169],
    ['type', ['a', ['approval', 'plan']], 660000],
    ['remind', ['a', ['tool']], 1],
    ['deadly', ['a', 'wake'], 660000],
  ]
  const world = {
    format: 4,
    store: 'files',
    hostRetries: 2,
    phone: true,
    config: { maxResumesPerPrompt: 20, skipWhenInputPending: false, nudge: { openTodos: true } },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['in-circles'])
})

it('a goal that was killed before its first round keeps a stated wait', async () => {
  const happenings = [
    ['crashingJob', ['b', ['tool', 'crash']], 287],
    ['stayDown', [216000000], 1],
    ['stop', ['b'], 7200000],
    ['illness', ['early-quota', 18000000], 377],
    ['nudgeOffAndOn', ['a'], 179],
    ['fuse', [0, 19], 337],
    ['remind', ['b', ['tool']], 5],
    ['goal', ['a', 5, ['tool', 'complete']], 2805],
  ]
  const world = {
    format: 4,
    store: 'files',
    hostRetries: 2,
    phone: true,
    config: { maxResumesPerPrompt: 20, nudge: { openTodos: true } },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['completed', 'completed'])
})

it('a goal that was killed before its first round waits for a summary', async () => {
  const happenings = [
    ['overflow', ['a', 2, 1, 'overflow'], 2693],
    ['type', ['a', ['plan']], 1777],
    ['type', ['b', []], 4429],
    ['type', ['a', []], 4012],
    ['goal', ['a', 6, ['tool', 'server', 'schedule', 'workflow', 'complete']], 99],
    ['exit', [0, 'disposed'], 368],
  ]
  const world = {
    store: 'files',
    hostRetries: 2,
    inContainers: true,
    phone: true,
    config: { maxResumesPerPrompt: 20, nudge: { openTodos: true }, fallback: { models: ['q/second'] } },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['in-background', 'completed'])
})

it('a host does not tell of a stop that another has gone past and left', async () => {
  const happenings = [
    ['type', ['a', ['tool', 'tool', 'delegate', 'schedule']], 25],
    ['deadly', ['a', 'wake'], 1023],
    ['kill', [0], 11],
    ['illnessOfAny', ['outage', 18000000, { provider: 'q', model: 'second' }], 660000],
    ['exit', [0, 'open'], 244],
    ['kill', [1], 3869],
    ['restart', ['a', true], 2946],
  ]
  const world = {
    store: 'files',
    hostRetries: 2,
    inContainers: true,
    phone: true,
    config: {
      maxResumesPerPrompt: 3,
      skipWhenInputPending: false,
      nudge: { openTodos: false },
      fallback: { models: ['q/second', 'r/third'], afterMs: 0 },
    },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['silent-kill'])
})

it('a subagent that is held behind a goal that has ended is let go in time', async () => {
  const happenings = [
    ['quirk', ['forbidden'], 11],
    ['dequeue', ['a'], 1845],
    ['remind', ['a', []], 4400],
    ['failSubagents', ['a', 'delegate', 'large-quota', 108000000], 514],
    ['goal', ['a', 1, ['tool', 'plan']], 660000],
  ]
  const world = { store: 'files', inContainers: true, config: { maxResumesPerPrompt: 20, nudge: { openTodos: false } } }
  expect(await lastCodes({ ...world, happenings })).toEqual(['plan-review'])
})

it('a goal that a person sets has its own returns from a fallback', async () => {
  const happenings = [
    ['illnessOfAny', ['large-only', 18000000, { provider: 'p', model: 'm' }], 190],
    ['command', ['b', 'now'], 7200000],
    ['crashingJob', ['b', ['tool', 'crash']], 2067],
    ['reload', [0], 660000],
    ['goal', ['b', 5, ['tool', 'delegate', 'approval', 'plan']], 114],
    ['overflow', ['a', 1, 4, 'outage'], 2221],
    ['fuse', [0, 9], 6],
    ['fallbackCommand', ['b', 'fallback on'], 660000],
  ]
  const world = {
    format: 4,
    store: 'host',
    phone: true,
    config: {
      maxResumesPerPrompt: 3,
      nudge: { openTodos: true },
      fallback: { models: ['q/second', 'r/third'], afterMs: 0 },
    },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['approval'])
})

it('a kill between a letter and its note does not double the news', async () => {
  const happenings = [
    ['exit', [1, 'open'], 10],
    ['illness', ['quota', 18000000], 4935],
    ['restart', ['b', false], 862],
    ['kill', [0], 660000],
    ['goPrivate', ['a', ['tool']], 4707],
    ['killTwice', [0, 11], 2],
    ['fuse', [1, 23], 2],
    ['type', ['a', ['workflow', 'delegate', 'delegate']], 7],
    ['setNudge', [false], 37],
    ['spinningJob', ['b', 'type'], 4941],
    ['exit', [0, 'parent'], 60000],
  ]
  const world = {
    format: 3,
    store: 'files',
    hostRetries: 2,
    phone: true,
    config: { maxResumesPerPrompt: 20, skipWhenInputPending: true, nudge: { openTodos: true } },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['completed', 'in-circles'])
})

it('a job with a server is told of, though the machine then sleeps for over a day', async () => {
  const happenings = [
    ['kill', [0], 3917],
    ['illness', ['drops', 3600000], 11],
    ['type', ['b', ['server']], 131],
    ['failSubagents', ['a', 'delegate', 'large-quota', 30000], 3735],
    ['goPrivate', ['a', ['workflow', 'tool']], 60000],
    ['jump', [108000000], 4729],
  ]
  const world = {
    format: 3,
    store: 'host',
    phone: true,
    config: { maxResumesPerPrompt: 3, nudge: { openTodos: true } },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['completed', 'in-background'])
})

it("a cancel outlasts a message that was deleted again, and a command's notice", async () => {
  const happenings = [
    ['haltBuild', ['a', 'cancel', 60000], 59],
    ['type', ['a', ['tool', 'tool', 'background', 'background']], 703],
    ['dequeue', ['a'], 60000],
  ]
  const world = {
    store: 'host',
    inContainers: true,
    phone: true,
    config: { maxResumesPerPrompt: 20, skipWhenInputPending: false, nudge: { openTodos: true } },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['cancelled'])
})

it('a sleep counts towards a stated delay, though the clock was set back before it', async () => {
  const happenings = [
    ['illness', ['rate-limit', 18000000], 3282],
    ['type', ['a', ['delegate', 'background', 'tool', 'question']], 2],
    ['exit', [1, 'open'], 189],
    ['jump', [-3600000], 2052],
    ['jump', [600000], 3770],
  ]
  const world = {
    store: 'files',
    hostRetries: 2,
    inContainers: true,
    config: { maxResumesPerPrompt: 3, nudge: { openTodos: false }, maxTokensPerPrompt: 450 },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['question'])
})

it('the way back outlasts a lost note, when a kill came before a second move took effect', async () => {
  const happenings = [
    ['diskFault', [0, 'full', 1200000], 60000],
    ['spinningJob', ['a', 'goal'], 3617],
    ['failSubagents', ['a', 'workflow', 'large-only', 30000], 7],
    ['command', ['a', 'on'], 1857],
    ['illnessOfAny', ['quota', 18000000, { provider: 'q', model: 'second' }], 2448],
    ['exit', [0, 'disposed'], 12],
  ]
  const world = {
    store: 'files',
    hostRetries: 2,
    phone: true,
    config: {
      maxResumesPerPrompt: 20,
      skipWhenInputPending: false,
      nudge: { openTodos: false },
      fallback: { models: ['q/second', 'r/third'], afterMs: 0 },
    },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['goal-owed'])
})

const WORLD_OF_PAUSES = {
  store: 'host',
  hostRetries: 2,
  inContainers: true,
  phone: true,
  config: {
    maxResumesPerPrompt: 20,
    skipWhenInputPending: false,
    nudge: { openTodos: true },
    maxTokensPerPrompt: 450,
    fallback: { models: ['q/second'] },
  },
}

it('a message that waits behind the failed turn of a paused goal needs its owner', async () => {
  const happenings = [
    ['spinningJob', ['a', 'goal'], 9],
    ['failSubagents', ['a', 'delegate', 'early-quota', 30000], 7200000],
    ['remind', ['a', ['background']], 3],
    ['crashingJob', ['a', ['background', 'answer', 'background', 'answer', 'crash']], 3],
    ['illness', ['large-only', 18000000], 12],
    ['pauseGoal', ['a'], 865],
  ]
  expect(await lastCodes({ ...WORLD_OF_PAUSES, happenings })).toEqual(['queued'])
})

it("a dead host's letter, which its note lacks, is not doubled once its session is let go", async () => {
  const happenings = [
    ['shortfall', ['printed-call', 1000], 3840],
    ['spinningJob', ['b', 'type'], 295],
    ['haltBuild', ['a', 'stop', 0], 5],
    ['quirk', ['forbidden'], 3296],
    ['kill', [1], 1257],
    ['killTwice', [0, 8], 2151],
    ['pick', ['a', { provider: 'p', model: 'm' }], 7200000],
  ]
  const world = {
    format: 4,
    store: 'files',
    phone: true,
    config: { maxResumesPerPrompt: 3, skipWhenInputPending: true, nudge: { openTodos: false } },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['never-answers', 'never-answers'])
})

it('a wait that a person has begun anew is not told again after a reload', async () => {
  const happenings = [
    ['nudgeOffAndOn', ['b'], 7200000],
    ['illness', ['large-only', 2000], 388],
    ['exit', [0, 'open'], 60000],
    ['failSubagents', ['a', 'workflow', 'balance', 108000000], 352],
    ['onePlace', [], 60000],
    ['goPrivate', ['a', ['tool', 'tool', 'background']], 104],
    ['killTwice', [1, 15], 72],
    ['reload', [0], 2155],
  ]
  const world = {
    format: 4,
    store: 'host',
    inContainers: true,
    phone: true,
    config: { maxResumesPerPrompt: 3, nudge: { openTodos: true }, fallback: { models: ['q/second'] } },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['completed', 'completed'])
})

it('a passing fault in reading its parent does not cost a held subagent', async () => {
  const happenings = [
    ['failSubagents', ['a', 'delegate', 'outage', 3600000], 63],
    ['removeLog', ['a', 'older'], 172],
    ['flushFault', [0], 1581],
    ['nudgeOffAndOn', ['a'], 7200000],
  ]
  const world = {
    format: 3,
    store: 'files',
    config: { maxResumesPerPrompt: 3, skipWhenInputPending: true, nudge: { openTodos: false } },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual([])
})

it('probes under a quota stay far apart when the clock is set back', async () => {
  const happenings = [
    ['dequeue', ['a'], 81],
    ['remind', ['a', ['background']], 660000],
    ['kill', [1], 118],
    ['failSubagents', ['a', 'workflow', 'quota', 108000000], 3527],
    ['stop', ['a'], 7200000],
    ['type', ['b', ['schedule', 'tool', 'tool']], 140],
    ['goPrivate', ['a', ['approval', 'tool']], 280],
    ['jump', [-3600000], 660000],
  ]
  const world = { store: 'files', config: { maxResumesPerPrompt: 20, nudge: { openTodos: true } } }
  expect(await lastCodes({ ...world, happenings })).toEqual(['approval', 'completed'])
})

it('a model that went in circles while the plugin was off is warned before its turn is ended', async () => {
  const happenings = [
    ['command', ['a', 'off'], 0],
    ['spinningJob', ['a', 'goal'], 3902],
    ['haltBuild', ['a', 'cancel', 0], 660000],
    ['command', ['a', 'on'], 5],
  ]
  const world = {
    format: 4,
    store: 'files',
    hostRetries: 2,
    phone: true,
    config: {
      maxResumesPerPrompt: 20,
      nudge: { openTodos: false },
      maxTokensPerPrompt: 450,
      fallback: { models: ['q/second'] },
    },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['in-circles'])
})

it('a letter that a dead host had sent comes again only under its own id', async () => {
  const happenings = [
    ['shortfall', ['reasoning', 1000], 660000],
    ['stayDown', [90000000], 660000],
    ['type', ['b', ['question', 'approval', 'workflow']], 2987],
    ['type', ['a', ['approval', 'tool', 'plan', 'tool']], 4010],
    ['kill', [1], 10],
    ['fuse', [0, 3], 60000],
    ['illness', ['bad-key', 3600000], 660000],
  ]
  const world = {
    store: 'host',
    phone: true,
    config: {
      maxResumesPerPrompt: 3,
      skipWhenInputPending: false,
      nudge: { openTodos: true },
      maxTokensPerPrompt: 450,
    },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['never-answers', 'never-answers'])
})

it('a goal that is paused stays so, though a message was queued and deleted in its round', async () => {
  const happenings = [
    ['spinningJob', ['a', 'goal'], 9],
    ['remind', ['a', ['background']], 3],
    ['crashingJob', ['a', ['background', 'answer', 'background', 'answer', 'crash']], 3],
    ['illness', ['large-only', 18000000], 12],
    ['dequeue', ['a'], 60000],
    ['pauseGoal', ['a'], 865],
  ]
  expect(await lastCodes({ ...WORLD_OF_PAUSES, happenings })).toEqual(['goal-inactive'])
})

it('a job whose last try takes the host down is held, and not tried without end', async () => {
  const happenings = [
    ['failSubagents', ['a', 'delegate', 'strange-work', 3600000], 151],
    ['quirk', ['broken'], 2],
    ['killTwice', [0, 28], 660000],
    ['deadly', ['a', 'wake'], 310],
  ]
  const config = { maxResumesPerPrompt: 3, skipWhenInputPending: true, nudge: { openTodos: true } }
  expect(await lastCodes({ format: 3, store: 'files', hostRetries: 2, phone: true, config, happenings })).toEqual([
    'silent-kill',
  ])
})

it("a question stays open, though a later reminder's turn was stopped", async () => {
  const happenings = [
    ['failSubagents', ['a', 'workflow', 'strange', 108000000], 3028],
    ['flushFault', [1], 262],
    ['illnessOfAny', ['early-quota', 60000, { provider: 'p', model: 'm' }], 2286],
    ['goal', ['a', 5, ['schedule', 'plan', 'question', 'complete']], 4349],
    ['nudgeOffAndOn', ['a'], 9],
    ['restart', ['a', true], 7200000],
    ['stop', ['a'], 4],
    ['illness', ['strange', 18000000], 660000],
  ]
  const world = {
    hostRetries: 2,
    config: {
      maxResumesPerPrompt: 20,
      skipWhenInputPending: false,
      nudge: { openTodos: false },
      fallback: { models: ['q/second', 'r/third'], afterMs: 0 },
    },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['stopped'])
})

it('a retry stays off the first fallback after back, though the job was moving to a second', async () => {
  const happenings = [
    ['illnessOfAny', ['early-quota', 60000, { provider: 'p', model: 'm' }], 2],
    ['nudgeOffAndOn', ['a'], 5],
    ['type', ['a', ['tool', 'schedule', 'delegate', 'tool']], 463],
    ['illness', ['early-quota', 2000], 3769],
    ['illness', ['outage', 60000], 2496],
    ['illnessOfAny', ['large-only', 3600000, { provider: 'q', model: 'second' }], 190],
    ['jump', [108000000], 328],
    ['overflow', ['b', 1000, 1, 'overflow'], 3365],
    ['goPrivate', ['a', ['approval', 'tool']], 2493],
  ]
  const world = {
    format: 3,
    store: 'files',
    hostRetries: 2,
    config: {
      maxResumesPerPrompt: 3,
      nudge: { openTodos: true },
      maxTokensPerPrompt: 450,
      fallback: { models: ['q/second', 'r/third'], afterMs: 0 },
    },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['approval'])
})

it('a message that is repeated ahead of another counts as a try', async () => {
  const happenings = [
    ['crashingJob', ['a', ['crash']], 2],
    ['type', ['a', ['server', 'tool', 'tool']], 8],
    ['stop', ['a'], 40],
    ['killTwice', [0, 14], 11],
    ['type', ['a', ['schedule', 'approval', 'plan']], 592],
    ['failSubagents', ['b', 'delegate', 'drops', 108000000], 4],
    ['diskFault', [0, 'read-only', 1200000], 7200000],
  ]
  const world = {
    format: 4,
    store: 'files',
    hostRetries: 2,
    inContainers: true,
    phone: true,
    config: {
      maxResumesPerPrompt: 3,
      skipWhenInputPending: false,
      nudge: { openTodos: false },
      maxTokensPerPrompt: 450,
    },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['budget'])
})

it('a job that needs its owner is told, though a reminder comes just after their minute', async () => {
  const happenings = [
    ['fallbackCommand', ['b', 'back'], 8],
    ['deadly', ['b', 'read'], 60000],
    ['shortfall', ['reasoning', 2], 1970],
    ['failSubagents', ['b', 'workflow', 'quota', 30000], 289],
    ['kill', [0], 399],
    ['exit', [1, 'disposed'], 132],
    ['goal', ['a', 1, ['plan', 'plan', 'complete']], 660000],
    ['remind', ['b', ['tool']], 4252],
  ]
  const world = {
    format: 3,
    phone: true,
    config: {
      maxResumesPerPrompt: 3,
      skipWhenInputPending: true,
      nudge: { openTodos: false },
      fallback: { models: ['q/second', 'r/third'], afterMs: 0 },
    },
  }
  expect(await lastCodes({ ...world, happenings })).toEqual(['out-of-rounds', 'completed'])
})

it("a job is not finished while the notice of its subagent's end, dropped by an exit days ago, is owed", async () => {
  const happenings = [
    ['type', ['b', ['delegate']], 1132],
    ['restart', ['a', false], 60000],
    ['stayDown', [216000000], 7200000],
  ]
  expect(await lastCodes({ format: 0, store: 'host', phone: true, happenings })).toEqual(['unheard'])
})
