import { globSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { bash, callTool, hang, inOrder, say } from '../support/model.ts'
import {
  CONTINUE,
  decided,
  endedAs,
  restsAt,
  runsAnotherTask,
  scanned,
  spoken,
  startStreaming,
} from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'
import { until } from '../support/world.ts'

const QUESTION = 'Shall I delete <b>everything</b>? 你确定吗？'
const questions = [{ id: 'q', question: QUESTION, options: [{ label: 'Yes' }, { label: 'No' }] }]
const ask = callTool('ask_user_question', { questions })
const askFromCode = callTool('run_code', {
  code: `return await tools.ask_user_question(${JSON.stringify({ questions })})`,
  description: 'Ask the user',
})
const needApproval = bash('touch granted', { sandbox_permissions: 'danger-full-access', justification: 'It must.' })

const ownFiles = (world) => globSync(join(world.home, 'dsh-autoresume', '**', '*.json'))

describe('what waits for a person', () => {
  it.each(['SIGKILL', 'SIGTERM'])('still waits after %s', async (signal) => {
    const world = await testWorld()
    const first = await world.boot()
    async function waitingAt(reply, type, options?) {
      world.model.script = () => reply
      const id = await first.startTask('Do the long task.', options)
      await until(type, () => world.rows(id, type).length)
      return id
    }
    const question = await waitingAt(ask, 'tool/call')
    const nested = await waitingAt(askFromCode, 'tool/code-dispatch-start', { agentPreset: 'code' })
    const approval = await waitingAt(needApproval, 'approval/asked')
    await first.prompt(question, 'Queued behind the question.')
    await until('the queue on disk', () => JSON.stringify(world.rows(question)).includes('Queued behind'))
    await first.kill(signal)

    world.model.script = () => say('Done.')
    const host = await world.boot()
    for (const id of [question, nested]) {
      await decided(host, id, /state=pending-input reason=a question is waiting/)
      expect((await host.command(id, '/autoresume')).text).toContain(`\n${QUESTION}\n- Yes\n- No`)
    }
    await decided(host, approval, /state=pending-input reason=a tool call is waiting for approval/)
    for (const id of [question, approval]) expect((await host.command(id, '/autoresume now')).kind).toBe('error')
    for (const id of [question, nested]) await restsAt(host, id, 'question')
    await restsAt(host, approval, 'approval')
    expect(world.model.turns()).toHaveLength(3)
    expect(host.stderr).not.toContain('everything')

    await host.prompt(question, 'No.')
    await endedAs(world, question, 'interrupted', 'completed', 'completed')
    const texts = ['No.', 'Queued behind the question.']
    expect(spoken(world.model.turns(question).at(-1), ...texts)).toEqual(texts)
  })
})

describe('messages queued at a graceful exit', () => {
  const TEXTS = ['Second.', 'Third.']

  async function queueAndExit(world, signal, exitCode) {
    const host = await world.boot()
    const id = await startStreaming(world, host)
    for (const text of TEXTS) await host.prompt(id, text)
    expect(await host.kill(signal)).toBe(exitCode)
    return id
  }

  it.each([
    ['SIGTERM', 0],
    ['SIGINT', 130],
  ])('come back once and in order after %s, behind the continue', async (signal, exitCode) => {
    const world = await testWorld()
    const id = await queueAndExit(world, signal, exitCode)
    expect(new Set(ownFiles(world).map((file) => statSync(file).mode & 0o777))).toEqual(new Set([0o600]))
    world.model.script = () => say('Done.')
    const host = await world.boot()
    await endedAs(world, id, 'interrupted', 'completed', 'completed', 'completed')
    expect(spoken(world.model.turns(id).at(-1), ...TEXTS)).toEqual([CONTINUE, ...TEXTS])

    await host.kill('SIGTERM')
    const third = await world.boot()
    await scanned(third)
    await restsAt(third, id, 'completed')
    expect(world.model.turns(id)).toHaveLength(4)
    expect(
      ownFiles(world)
        .map((file) => readFileSync(file, 'utf8'))
        .join(),
    ).not.toMatch(/Second|exit/)
  })

  it.each(['SIGKILL', 'SIGTERM'])('are neither lost nor doubled by a %s during recovery', async (signal) => {
    const world = await testWorld()
    const id = await queueAndExit(world, 'SIGTERM', 0)
    world.model.script = () => hang('Resumed')
    const second = await world.boot()
    await until('the continue to speak', () => JSON.stringify(world.rows(id)).includes('"Resumed"'))
    await second.kill(signal)
    world.model.script = () => say('Done.')
    await world.boot()
    await expect.poll(() => spoken(world.model.turns(id).at(-1), ...TEXTS)).toEqual([CONTINUE, CONTINUE, ...TEXTS])
  })

  it('are restored behind a Stop, and nothing is woken', async () => {
    const world = await testWorld()
    const first = await world.boot()
    const id = await startStreaming(world, first)
    await first.prompt(id, 'Second.')
    await first.stop(id)
    await endedAs(world, id, 'aborted')
    await first.kill('SIGTERM')
    world.model.script = () => say('Done.')
    const host = await world.boot()
    await decided(host, id, /restored 1 queued message/)
    await restsAt(host, id, 'queued')
    expect(world.model.turns(id)).toHaveLength(1)
    await host.prompt(id, 'Third.')
    await endedAs(world, id, 'aborted', 'completed', 'completed')
    expect(spoken(world.model.turns(id).at(-1), ...TEXTS)).toEqual(TEXTS)
  })

  it('keep their attachments', async () => {
    const world = await testWorld()
    const first = await world.boot()
    const sessionId = await first.createSession()
    await first.call('session.selectModel', { sessionId, provider: 'gateway', model: 'gateway-large' })
    await startStreaming(world, first, { start: () => first.prompt(sessionId, 'Go.').then(() => sessionId) })
    const data = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='
    const content = [
      { type: 'text', text: 'Look.' },
      { type: 'image', mediaType: 'image/png', data },
    ]
    await first.call('session.prompt', { sessionId, mode: 'queue', content })
    await first.kill('SIGTERM')
    world.model.script = () => say('Done.')
    await world.boot()
    await endedAs(world, sessionId, 'interrupted', 'completed', 'completed')
    expect(JSON.stringify(world.model.turns().at(-1).body.messages.at(-1))).toMatch(/Look\..*data:image\//)
  })
})

describe('/restart', () => {
  it('lets a running turn finish, exits 75, and resumes nothing that had finished', async () => {
    const reply = Promise.withResolvers()
    const world = await testWorld({ script: inOrder(reply.promise, ask, say('Done.')) })
    const first = await world.boot()
    const busy = await first.startTask()
    await until('the turn', () => world.model.turns(busy).length)
    const asking = await first.startTask()
    await until('the question', () => world.rows(asking, 'tool/call').length)
    const idle = await first.createSession()

    expect((await first.command(idle, '/restart')).kind).toBe('success')
    expect(await first.command(busy, '/restart')).toMatchObject({
      kind: 'error',
      text: expect.stringMatching(/^A restart is already on its way\.\n/),
    })
    expect((await first.command(busy, '/cancel-restart')).kind).toBe('success')
    expect((await first.command(busy, '/cancel-restart')).kind).toBe('error')
    await first.command(idle, '/restart')
    world.configure({ pollIntervalMs: 1000 })
    await until('the reload', () => first.journal().filter((line) => line.includes('host seams')).length === 2)
    expect((await first.command(idle, '/autoresume')).text).toMatch(/^It waits for: (Do the long task|A title)/m)
    await first.prompt(idle, 'Nothing is frozen meanwhile.')
    await endedAs(world, idle, 'completed')

    reply.resolve(say('Finished.'))
    expect(await first.exited).toBe(75)
    expect(world.endings(busy)).toEqual(['completed'])
    const second = await world.boot()
    await decided(second, idle, /restart done/)
    await decided(second, asking, /a question is waiting/)
    await restsAt(second, asking, 'question')
    for (const id of [busy, idle]) await restsAt(second, id, 'completed')
    expect(world.model.turns()).toHaveLength(3)
  })

  it('says that it will end a background job', async () => {
    const world = await testWorld({ script: inOrder(bash('sleep 20', { run_in_background: true }), hang('Waiting')) })
    const host = await world.boot()
    const id = await host.startTask()
    await until('the second step', () => world.model.turns(id).length === 2)
    expect((await host.command(id, '/restart')).text).toMatch(
      /^DSH exits once work is quiet, and comes back only if a supervisor starts it\.\n[^]*\nBackground jobs that it will end: 1\./,
    )
    await host.kill('SIGTERM')
  })

  it('cuts work off only by force, and that work resumes', async () => {
    const world = await testWorld({ config: { restart: { drainTimeoutMs: 200, exitCode: 42 } } })
    const first = await world.boot()
    const id = await startStreaming(world, first)
    await first.command(id, '/restart')
    await decided(first, id, /\/restart force cuts them off/)
    await first.prompt(id, 'Second.')
    await first.command(id, '/restart force')
    expect(await first.exited).toBe(42)
    world.model.script = () => say('Done.')
    await world.boot()
    await endedAs(world, id, 'interrupted', 'completed', 'completed')
    expect(spoken(world.model.turns(id).at(-1), 'Second.')).toEqual([CONTINUE, 'Second.'])
  })

  it('slips in between two rounds of a goal, which then goes on', async () => {
    const reply = Promise.withResolvers()
    const world = await testWorld({ script: inOrder(reply.promise, say('Done.')) })
    const first = await world.boot()
    const sessionId = await first.createSession()
    await first.call('goal.create', { sessionId, objective: 'Tidy the project.', maxGoalRounds: 2 })
    await until('round 1', () => world.model.turns().length)
    await first.command(sessionId, '/restart')
    reply.resolve(say('Round 1 done.'))
    expect(await first.exited).toBe(75)
    expect(world.model.turns()).toHaveLength(1)
    await world.boot()
    await endedAs(world, sessionId, 'completed', 'completed')
    expect(world.notices(sessionId)).toEqual([])
  })

  it("offers the tool only when allowed, carries the model's conversation on, and stops at three", async () => {
    const restart = callTool('restart_harness', {})
    const script = ({ body }) => (body.messages.at(-1).role === 'tool' ? say('Waiting.') : restart)
    const world = await testWorld()
    let host = await world.boot()
    await endedAs(world, await host.startTask(), 'completed')
    expect(JSON.stringify(world.model.turns()[0].body.tools)).not.toContain('restart_harness')
    await host.kill()

    world.configure({ restart: { allowTool: true } })
    world.model.script = script
    host = await world.boot()
    const id = await host.startTask()
    for (let restarts = 0; restarts < 3; restarts++) {
      expect(await host.exited).toBe(75)
      host = world.spawn()
    }
    await endedAs(world, id, 'completed', 'completed', 'completed', 'completed')
    await host.ready()
    await restsAt(host, id, 'completed')
    await runsAnotherTask(world, host)
    expect(host.alive()).toBe(true)
    expect(world.notices(id).map(({ content }) => content[0].text)).toEqual(
      Array(3).fill(expect.stringContaining('has restarted')),
    )
    expect(JSON.stringify(world.model.turns(id).at(-1).body.messages.at(-1))).toContain('3 restarts already')
  })
})
