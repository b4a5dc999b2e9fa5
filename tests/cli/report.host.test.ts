// The report on logs that the real host wrote, against what the model saw.
import { expect, test } from 'vitest'
import { LARGE, OWN, twoProviders, unavailable } from '../fallback/two-providers.ts'
import { done, jobsWorld } from '../night/jobs.ts'
import { bash, callTool, fail, hang, inOrder, reply, say } from '../support/model.ts'
import { endedAs, restsAt } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { runCli, testCli } from './run.ts'

const cli = await testCli()
const QUICK = { retryDelayMs: 50, probeIntervalMs: 100 }
const NONE = { continues: 0, compactions: 0, moves: 0 }

const usage = (tokens) => ({ prompt_tokens: tokens - 1, completion_tokens: 1 })
const costs = (tokens) => reply({ content: 'Done.' }, 'stop', usage(tokens))

function reportOf(world) {
  const report = runCli(cli, world.home, ['report', '--json']).json()
  return { ...report, ...Object.fromEntries(report.jobs.map((job) => [job.id, job])) }
}

test('a night with an outage, a kill, a refusal, a question and a pressed Continue', async () => {
  const world = await jobsWorld(QUICK)
  const { model } = world
  const { script } = model
  model.script = (request) => (request.userTexts.includes('Do a part.') ? costs(4000) : script(request))
  const delegates = callTool(
    'subagent',
    { description: 'A part', prompt: 'Do a part.', run_in_background: false },
    usage(300),
  )
  const refusal = fail(400, 'Content Exists Risk')
  const first = await world.boot()
  const outage = await world.job(first, [bash('true'), unavailable, unavailable, delegates, costs(20), costs(90_000)])
  const killed = await world.job(first, [hang('Working on it'), costs(500)])
  const refused = await world.job(first, [refusal])
  const pressed = await world.job(first, [refusal, costs(90_000)])
  const asked = await world.job(first, [
    callTool('ask_user_question', { questions: [{ id: 'q', question: 'Shall I?' }] }),
  ])
  await endedAs(world, outage, 'error', 'error', 'completed')
  await first.prompt(outage, 'Thanks.')
  await endedAs(world, outage, 'error', 'error', 'completed', 'completed')
  await restsAt(first, pressed, 'permanent')
  await first.command(pressed, '/autoresume now')
  await endedAs(world, pressed, 'error', 'completed')
  await endedAs(world, refused, 'error')
  await until('the question', () => world.rows(asked, 'tool/call').length > 0)
  await until('output', () => world.rows(killed, 'assistant/chunk').length > 0)
  await until('the title', () => JSON.stringify(world.rows(outage, 'session/title')).includes('A title'))
  expect(reportOf(world)).toMatchObject({
    [killed]: { standing: 'running', stops: 0 },
    [asked]: { standing: 'needs-you', code: 'question' },
  })

  await first.kill()
  expect(reportOf(world)[killed]).toMatchObject({ standing: 'waiting', stopKinds: { restart: 1 }, rescues: NONE })
  const second = await world.boot()
  await endedAs(world, killed, 'interrupted', 'completed')
  await second.kill()

  const continuesSeen = (id) =>
    model
      .turns(id)
      .at(-1)
      .userTexts.filter((text) => text.startsWith('继续')).length
  expect([outage, killed, pressed, refused, asked].map(continuesSeen)).toEqual([2, 1, 1, 0, 0])
  const report = reportOf(world)
  const timeOf = (id, type, at) => world.rows(id, type).at(at).time
  expect(report).toMatchObject({
    [outage]: {
      title: 'A title',
      project: 'project',
      standing: 'finished',
      stopKinds: { transient: 1 },
      rescues: { ...NONE, continues: 2 },
      stoodStillMs: timeOf(outage, 'step/start', 3) - timeOf(outage, 'turn/end', 0),
      tokens: 4320,
    },
    [killed]: {
      standing: 'finished',
      stopKinds: { restart: 1 },
      rescues: { ...NONE, continues: 1 },
      stoodStillMs: timeOf(killed, 'step/start', 1) - timeOf(killed, 'turn/end', 0),
      tokens: 500,
    },
    [pressed]: { standing: 'finished', stopKinds: { permanent: 1 }, rescues: NONE, tokens: 0 },
    [refused]: {
      standing: 'needs-you',
      next: 'Fix the cause, then press Continue.',
      detail: expect.stringContaining('Content Exists Risk'),
      stoodStillMs: report.to - timeOf(refused, 'turn/end', 0),
    },
    [asked]: {
      standing: 'needs-you',
      stopKinds: { question: 1 },
      stoodStillMs: report.to - timeOf(asked, 'tool/call', 0),
    },
    unreadable: [],
    totals: { jobs: 5, rescued: 2, stops: 5, rescues: { ...NONE, continues: 3 }, tokens: 4820 },
  })
})

test('a compaction and a re-armed goal', async () => {
  const world = await jobsWorld(QUICK)
  const tooLong = fail(400, "This model's maximum context length is 1000 tokens. However, you requested 2000 tokens")
  // The host's own summary fails, so the one that works is ours.
  world.model.summaryScript = inOrder(unavailable, reply({ content: 'A summary.' }, 'stop', usage(600)))
  const host = await world.boot()
  const long = await world.job(host, [bash('seq 1 1500'), bash('true'), tooLong, costs(30)])
  const goal = await world.goal(host, 3, [unavailable, costs(100), say('More.')])
  await endedAs(world, long, 'error', 'completed')
  await endedAs(world, goal, 'error', 'completed', 'completed')
  expect(world.model.summaries()).toHaveLength(2)
  expect(reportOf(world)).toMatchObject({
    [long]: { stops: 1, stopKinds: { context: 1 }, rescues: { continues: 1, compactions: 1, moves: 0 }, tokens: 630 },
    [goal]: { stopKinds: { transient: 1 }, rescues: { ...NONE, continues: 1 }, tokens: 102 },
  })
})

test('a move to a fallback', async () => {
  const world = await twoProviders()
  world.down[OWN] = unavailable
  world.script = () => done
  const id = await (await world.boot()).startTask('Move.')
  await until('the job to finish', () => world.endings(id).at(-1) === 'completed')
  const models = world.modelsOf('Move.')
  expect(models.at(-1)).toBe(LARGE)
  expect(reportOf(world)[id]).toMatchObject({ stops: 1, rescues: { continues: models.length - 1, moves: 1 } })
})
