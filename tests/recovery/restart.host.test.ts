import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { dshPlugin } from '../support/install-plugin.ts'
import { bash, callTool, inOrder, say } from '../support/model.ts'
import { sharingHosts } from '../support/shared-world.ts'
import {
  CONTINUE,
  cutOff,
  cutOffSession,
  decided,
  endedAs,
  PROMPT,
  reconfigure,
  restsAt,
  scanned,
  startStreaming,
} from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'
import { until } from '../support/world.ts'

const MANY = { pollIntervalMs: 100, skipWhenInputPending: false }
const MISTAKES = { queueGraceMs: 'often', promptTxt: 'x', restart: { exitCode: 999 } }
const ODD = { ...MISTAKES, promptText: 'Carry on.', liveWatch: false, retryDelayMs: 10, pollIntervalMs: 50 }

const it = sharingHosts({ ownModels: true })

describe.concurrent('after the host is killed', () => {
  it('runs a cut-off command once, and warns the model', async ({ world }) => {
    world.model.script = inOrder(bash('echo ran >> runs.txt; sleep 3'), say('Done.'))
    const first = await world.hostWith(MANY)
    await world.together('the others wait for the kill')
    const id = await first.startTask()
    const runs = () => readFileSync(join(world.cwd, 'runs.txt'), { encoding: 'utf8', flag: 'a+' })
    await until('the command', runs)
    await first.kill()
    await world.boot()
    await endedAs(world, id, 'interrupted', 'completed')

    expect(runs()).toBe('ran\n')
    expect(world.notices(id)[0].content[0].text).toMatch(
      /^继续（自动）\nContinue, in the language[^\n]*\n\n.*may still be running.*Do not repeat/s,
    )
  })

  it('keeps each session on its own provider, model, effort and preset', async ({ world }) => {
    const first = await world.hostWith(MANY)
    const startOn = (agentPreset, selection) => async () => {
      const sessionId = await first.createSession({ agentPreset })
      await first.call('session.selectModel', { sessionId, ...selection })
      // The minimal preset does not name the folder, by which a request is known as this test's.
      await first.prompt(sessionId, `Do the long task in ${world.cwd}.`)
      return sessionId
    }
    const gateway = await startStreaming(world, first, {
      start: startOn('minimal', { provider: 'gateway', model: 'gateway-large' }),
    })
    const pro = await startStreaming(world, first, {
      start: startOn('standard', { provider: 'deepseek-official', model: 'deepseek-v4-pro', reasoningEffort: 'max' }),
    })
    const other = { sessionId: await first.createSession(), provider: 'deepseek-official', model: 'deepseek-v4-flash' }
    await first.call('session.selectModel', other)
    await first.kill()
    world.model.script = () => say('Done.')
    await world.boot()
    for (const id of [gateway, pro]) await endedAs(world, id, 'interrupted', 'completed')

    const shapes = world.model.turns().map(({ body }) => `${body.model} ${body.reasoning_effort} ${body.tools.length}`)
    expect(shapes.slice(0, 2)).toEqual([
      'gateway-large undefined 2',
      expect.stringMatching(/^deepseek-v4-pro max \d\d$/),
    ])
    expect(shapes.slice(2).sort()).toEqual(shapes.slice(0, 2).sort())
  })

  it('resumes twelve sessions, one continue each, beside a corrupt log that it names once', async ({ world }) => {
    const first = await world.hostWith(MANY)
    const ids = []
    for (let count = 0; count < 13; count++) ids.push(await startStreaming(world, first))
    await first.kill()
    const corrupt = ids.pop()
    const damaged = readFileSync(world.logFile(corrupt))
    damaged.fill(0x55, damaged.length >> 1, (damaged.length >> 1) + 8)
    writeFileSync(world.logFile(corrupt), damaged)

    world.model.script = () => say('Done.')
    const host = await world.boot()
    for (const id of ids) await endedAs(world, id, 'interrupted', 'completed')
    expect(ids.map((id) => world.notices(id).length)).toEqual(Array(12).fill(1))
    expect(host.journal().filter((line) => line.includes(corrupt))).toEqual([
      expect.stringMatching(/state=unreadable reason=the log cannot be read \(.+\)$/),
    ])
    expect(readFileSync(world.logFile(corrupt)).equals(damaged)).toBe(true)
  })

  it('leaves alone a Stop, a finished turn, queued input, a repaired question, a fork and an archived session', async ({
    world,
  }) => {
    const first = await world.hostAlone({ dryRun: true })
    const completed = await first.startTask()
    await endedAs(world, completed, 'completed')
    const stopped = await startStreaming(world, first)
    await first.stop(stopped)
    await endedAs(world, stopped, 'aborted')
    const queued = await startStreaming(world, first)
    await first.prompt(queued, 'Then do this.')
    const archived = await startStreaming(world, first)
    const parent = await startStreaming(world, first)
    world.model.script = () => callTool('ask_user_question', { questions: [{ id: 'q', question: 'Which one?' }] })
    const question = await first.startTask()
    await until('the question', () => world.rows(question, 'tool/call').length)
    await first.kill()

    const second = await world.boot()
    await decided(second, parent, /continuing now \(dryRun: nothing is done\)/)
    await second.open(question)
    await second.open(parent)
    await second.call('workspace.archiveSession', { sessionId: archived })
    const { sessionId: fork } = await second.call('session.fork', { sessionId: parent })
    await endedAs(world, question, 'interrupted')
    await endedAs(world, fork, 'interrupted')
    await second.kill()
    expect(world.model.turns()).toHaveLength(6)

    await world.configure({ skipWhenInputPending: true })
    world.model.script = () => say('Done.')
    const untouched = [completed, stopped, queued, question, fork, archived]
    const bytes = () => untouched.map((id) => readFileSync(world.logFile(id)).toString('base64'))
    const before = bytes()
    const host = await world.boot()
    await endedAs(world, parent, 'interrupted', 'completed')
    await decided(host, stopped, /state=settled reason=a person stopped/)
    await decided(host, queued, /state=pending-input reason=a person's message is queued/)
    await decided(host, question, /state=pending-input reason=a question is waiting/)
    await decided(host, archived, /reason=the session is archived/)
    const codes = ['completed', 'stopped', 'queued', 'question', 'no-turn', 'archived']
    for (const [index, id] of untouched.entries()) await restsAt(host, id, codes[index])
    expect(world.model.turns()).toHaveLength(7)
    expect(bytes()).toEqual(before)
  })

  it('goes on ahead of queued input, in order, when skipWhenInputPending is off', async ({ world }) => {
    const first = await world.hostWith(MANY)
    const id = await startStreaming(world, first)
    await first.prompt(id, 'Second.')
    await first.prompt(id, 'Third.')
    await until('the queue on disk', () => JSON.stringify(world.rows(id)).includes('Third.'))
    await first.kill()
    world.model.script = () => say('Done.')
    await world.boot()
    await endedAs(world, id, 'interrupted', 'completed', 'completed', 'completed')
    const texts = world.model.turns(id).at(-1).userTexts
    expect(texts.filter((text) => [CONTINUE, 'Second.', 'Third.'].includes(text))).toEqual([
      CONTINUE,
      'Second.',
      'Third.',
    ])
  })

  it('neither cuts a resumed turn off nor continues it again when the config is reloaded', async ({ world }) => {
    const id = await cutOff(world, await world.hostWith(MANY))
    const reply = Promise.withResolvers()
    world.model.script = () => reply.promise
    const host = await world.boot()
    await until('the continue', () => world.model.turns(id).length === 2)
    await reconfigure(world, host, { pollIntervalMs: 200 })
    await until('its scan', () => host.journal().filter((line) => line.includes('scanned')).length === 2)
    await restsAt(host, id, 'running')
    reply.resolve(say('Done.'))
    await endedAs(world, id, 'interrupted', 'completed')
    await restsAt(host, id, 'completed')
    expect(world.model.turns(id)).toHaveLength(2)
    expect(world.notices(id)).toHaveLength(1)
  })

  it('boots and resumes with a bad config, naming each mistake once', async ({ world, expect }) => {
    const id = await cutOff(world, await world.hostWith(ODD))
    const host = await world.boot()
    await endedAs(world, id, 'interrupted', 'completed')
    expect(world.model.turns(id)[1].userTexts).toContain('Carry on.')
    await expect
      .poll(() => host.journal().filter((line) => line.includes('is ignored')))
      .toEqual([
        expect.stringMatching(/queueGraceMs on line 1 .*expected a length of time/),
        expect.stringMatching(/a key on line 1 .*unknown key, did you mean promptText/),
        expect.stringMatching(/restart\.exitCode on line 1 .*from 0 to 255/),
      ])
  })

  it('with liveWatch off, recovers at boot and then starts nothing', async ({ world }) => {
    const id = await cutOff(world, await world.hostWith(ODD))
    const host = await world.boot()
    await scanned(host)
    await endedAs(world, id, 'interrupted', 'completed')
    world.model.script = () => (response) => response.writeHead(503).end()
    await host.prompt(id, 'Again.')
    await endedAs(world, id, 'interrupted', 'completed', 'error')
    await restsAt(host, id, 'not-watching')
    expect(world.notices(id)).toHaveLength(1)
    expect((await host.command(id, '/autoresume')).text).toContain('liveWatch or scanMode is off')
  })
})

test('a stream that a kill cut off is continued once, with five lines in the journal, and its log loads without the plugin', async () => {
  const world = await testWorld()
  const id = await cutOffSession(world)
  const host = await world.boot()
  await endedAs(world, id, 'interrupted', 'completed')
  await restsAt(host, id, 'completed')

  expect(world.model.turns(id)).toHaveLength(2)
  expect(world.model.turns(id)[1].userTexts).toContain(CONTINUE)
  const [notice, ...others] = world.notices(id)
  expect(others).toEqual([])
  expect(notice.source).toEqual({
    kind: 'plugin',
    plugin: 'dsh-autoresume',
    form: 'notice',
    summary: expect.any(String),
  })
  await decided(host, id, /state=completed/)
  expect(host.journal()).toEqual([
    expect.stringMatching(/^\[dsh-autoresume] host seams: read=readFrom, wake=typert agent lookup, [^;]*$/),
    expect.stringContaining('scanned 1 stored sessions'),
    `[dsh-autoresume] ${id} state=interrupted reason=the last turn was cut off; continuing now`,
    `[dsh-autoresume] injected「${PROMPT}」inject#${notice.id} session=${id}`,
    `[dsh-autoresume] ${id} state=completed reason=the last turn completed`,
  ])

  await host.kill('SIGTERM')
  dshPlugin(world.home, ['remove', 'dsh-autoresume'])
  const bare = await world.boot()
  await bare.prompt(id, 'And now?')
  await endedAs(world, id, 'interrupted', 'completed', 'completed')
  expect(bare.journal()).toEqual([])
  expect(world.model.turns(id).at(-1).userTexts.join()).toContain(CONTINUE)
})
