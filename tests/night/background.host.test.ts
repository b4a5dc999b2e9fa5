// What a restart takes from a job whose last turn has completed: commands, reports and reminders.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { zstdCompressSync } from 'node:zlib'
import { expect } from 'vitest'
import { callTool, hang, inOrder, say } from '../support/model.ts'
import { endedAs, heldBackBy, restsAt } from '../support/steps.ts'
import { rowsOf, until } from '../support/world.ts'
import { build, delegate, done, onlyThinks, sharingJobs, statusOf } from './jobs.ts'

const willCommit = say('I will commit when it ends.')

function buildOf(world, onTestFinished) {
  const command = build(world, 'built')
  // It outlives a kill.
  onTestFinished(async () => (command.end(), sleep(300)))
  return command
}

/** The tests that end their host with one signal run together. */
const hostFor = (world, signal) =>
  world.hostWith(
    [
      { id: 'dsh-autoresume', config: world.watched() },
      { insert: [{ id: 'schedule', name: '@deepseek-ai/dsh-schedule' }] },
    ],
    signal,
  )

const it = sharingJobs()

it.for(['SIGTERM', 'SIGKILL'])(
  'after %s, only the job that waits for a lost command is continued, once',
  async (signal, { world, expect, onTestFinished }) => {
    const first = await hostFor(world, signal)
    const { start, command } = buildOf(world, onTestFinished)
    const waiting = await world.job(first, [start, willCommit, say('Committed.')])
    const earlier = await world.job(first, [start, done])
    const stopped = await world.job(first, [start, hang('Waiting')])
    const asking = await world.job(first, [start, say('Shall I deploy it once it is built?')])
    for (const id of [waiting, earlier, asking]) await restsAt(first, id, 'in-background')
    await first.prompt(earlier, 'Something else.')
    await endedAs(world, earlier, 'completed', 'completed')
    await until('the second request', () => world.model.turns(stopped)[1])
    await first.stop(stopped)
    await restsAt(first, stopped, 'stopped')
    await first.kill(signal)

    const second = await world.boot()
    await endedAs(world, waiting, 'completed', 'completed')
    await expect.poll(() => world.told(waiting)).toEqual(['finished'])
    await expect.poll(() => world.told(asking)).toEqual(['needs-you'])
    await second.kill(signal)

    const host = await world.boot()
    for (const [id, code] of [
      [waiting, 'completed'],
      [earlier, 'completed'],
      [stopped, 'stopped'],
      [asking, 'ends-in-question'],
    ])
      await restsAt(host, id, code)
    expect(world.noticeTexts(waiting)).toEqual([expect.stringContaining(JSON.stringify(command))])
    expect(world.noticeTexts(waiting)[0]).toMatch(/results are lost.*still be running.*nothing is needed/)
    expect(world.rows(waiting, 'tool/call')).toHaveLength(1)
    expect([earlier, stopped, asking].flatMap(world.notices)).toEqual([])
  },
)

it('a job that starts its command again after each restart meets the restart guard', async ({
  world,
  onTestFinished,
}) => {
  let host = await hostFor(world, 'SIGTERM')
  const { start } = buildOf(world, onTestFinished)
  const id = await world.job(host, ({ body }) => (body.messages.at(-1).role === 'tool' ? willCommit : start))
  for (let turns = 1; turns <= 4; turns++) {
    await until('the answer', () => world.endings(id).length === turns)
    await host.kill('SIGTERM')
    host = await world.boot()
  }
  await heldBackBy(host, id, 'restart-loop')
  expect(world.notices(id)).toHaveLength(3)
})

it("a goal's next round hears of the lost command", async ({ world, onTestFinished }) => {
  const first = await hostFor(world, 'SIGKILL')
  const { start, command } = buildOf(world, onTestFinished)
  const id = await world.goal(first, 9, [start, willCommit, hang('Waiting')])
  await until('the second round', () => world.model.turns(id)[2])
  await first.kill()
  world.script(id, world.completion(id), done)
  await restsAt(await world.boot(), id, 'completed')
  expect(world.noticeTexts(id)).toEqual([expect.stringContaining(JSON.stringify(command))])
  expect(world.goalOf(id).phase).toBe('complete')
})

/** As if the kill had come before the rows from there on were written. */
function loseRowsFrom(file, isFirstLost) {
  const [header, ...rows] = rowsOf(file)
  const lines = (some) => zstdCompressSync(some.map((row) => `${JSON.stringify(row)}\n`).join(''))
  writeFileSync(file, Buffer.concat([lines([header]), lines(rows.slice(0, rows.findIndex(isFirstLost)))]))
}

it('a report that a kill lost is told from the log of its subagent, which is named by its description', async ({
  world,
}) => {
  const first = await world.hostAlone()
  const { promise: mayEnd, resolve: letEnd } = Promise.withResolvers()
  const finding = 'Three tests fail.\nA restart cut off these subagents'
  world.scriptTask('Audit.', inOrder(mayEnd.then(() => say(finding))))
  world.scriptTask('Tidy.', () => hang('Tidying'))
  const id = await world.job(first, [delegate('Audit the tests', 'Audit.'), delegate('Tidy up', 'Tidy.'), done, hang()])
  await endedAs(world, id, 'completed')
  letEnd()
  await until('the turn for the report', () => world.model.turns(id)[3])
  await first.kill()
  loseRowsFrom(world.logFile(id), (row) => JSON.stringify(row).includes('subagent-settled'))

  await world.configure({ initialDelayMs: '1h' })
  const held = await world.boot()
  await heldBackBy(held, id, 'children-cut-off')
  expect((await statusOf(held, id)).subagents).toEqual(['Audit the tests', 'Tidy up'])
  await held.kill()

  await world.configure({})
  world.script(id, done)
  const second = await world.boot()
  await endedAs(world, id, 'completed', 'completed')
  await second.kill()
  await restsAt(await world.boot(), id, 'completed')
  const [text, ...more] = world.noticeTexts(id)
  expect(text).toMatch(/no longer running: "Tidy up" \([\w-]+\)\./)
  expect(text).toMatch(/subagent "Audit the tests" \([\w-]+\), which has finished/)
  expect(text).toContain(JSON.stringify(finding))
  expect(more).toEqual([])
})

it('a job is not finished between the end of its subagent and the notice of that', async ({ world, expect }) => {
  const file = join(world.cwd, 'written')
  const host = await world.hostAlone([
    { id: 'dsh-autoresume', config: world.watched() },
    world.testPlugin('../night/slow-subagent-flush.js', { file }),
  ])
  const { promise: mayEnd, resolve: letEnd } = Promise.withResolvers()
  world.scriptTask('Audit.', inOrder(mayEnd.then(() => done)))
  const id = await world.job(host, [delegate('Audit', 'Audit.'), done])
  await restsAt(host, id, 'in-background')
  letEnd()
  await expect.poll(() => host.stderr).toContain('the flush is held')
  expect(await statusOf(host, id)).toMatchObject({ code: 'in-background', standing: 'running' })
  writeFileSync(file, '')
  await restsAt(host, id, 'completed')
  expect(world.model.turns(id).at(-1).userTexts.join()).toContain('Its closing message')
})

it("reasoning alone after a report, a command's notice or a goal's end gets one continue", async ({
  world,
  onTestFinished,
}) => {
  const host = await hostFor(world, 'SIGKILL')
  const { promise: mayEnd, resolve: letEnd } = Promise.withResolvers()
  const command = buildOf(world, onTestFinished)
  world.scriptTask('Audit.', inOrder(mayEnd.then(() => done)))
  const reported = await world.job(host, [delegate('Audit', 'Audit.'), done, onlyThinks, done])
  const noticed = await world.job(host, [command.start, willCommit, onlyThinks])
  const closed = await world.goal(host, 9, [(response) => world.completion(closed)(response), onlyThinks, done])
  for (const id of [reported, noticed]) await endedAs(world, id, 'completed')
  letEnd()
  command.end()
  await endedAs(world, reported, 'completed', 'completed', 'completed')
  await endedAs(world, closed, 'completed', 'completed')
  await restsAt(host, noticed, 'never-answers')
  for (const id of [reported, closed]) await restsAt(host, id, 'completed')
  for (const id of [reported, noticed, closed])
    expect(world.noticeTexts(id)).toEqual([expect.stringContaining('only reasoning')])
})

it('a reminder that comes due after a restart is sent once, and a session with none that is due stays stored', async ({
  world,
}) => {
  const first = await hostFor(world, 'SIGKILL')
  await world.together('the others wait for the kill')
  const remind = (after_seconds) => [callTool('schedule_create', { prompt: 'Check the build.', after_seconds }), done]
  const [later, off] = [await world.job(first, remind(86_400)), await world.job(first, remind(15))]
  const due = await world.job(first, remind(15))
  for (const id of [later, off, due]) await endedAs(world, id, 'completed')
  await first.command(off, '/autoresume off')
  await first.kill()

  const second = await world.boot()
  await endedAs(world, due, 'completed', 'completed')
  expect(second.journal().filter((line) => line.includes('for a reminder'))).toEqual([expect.stringContaining(due)])
  await second.kill()

  const host = await world.boot()
  for (const id of [later, off, due]) await restsAt(host, id, 'completed')
  expect(world.model.turns(due).at(-1).userTexts.at(-1)).toContain('Check the build.')
  expect([due, later, off].map((id) => world.rows(id, 'session/end-seed').length)).toEqual([1, 0, 0])
  expect(world.endings(due)).toHaveLength(2)
})
