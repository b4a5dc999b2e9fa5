import { globSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { bash, callTool, hang, inOrder, say, silence } from '../support/model.ts'
import { noteOf } from '../support/notes.ts'
import { sharingHosts } from '../support/shared-world.ts'
import {
  CONTINUE,
  cutOff,
  decided,
  endedAs,
  PROMPT,
  reconfigure,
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

const [STEERED, QUEUED, REPLY] = ['Keep the cache.', 'Then delete the build folder.', 'No, do not.']
const WAITS = {
  question: [ask, 'tool/call'],
  'plan-review': [callTool('exit_plan_mode', { plan: '# Plan\n\nDelete it all.' }), 'tool/call'],
  approval: [needApproval, 'approval/asked'],
}

const ownFiles = (world) => globSync(join(world.home, 'dsh-autoresume', '**', '*.json'))

const it = sharingHosts({ ownModels: true })

describe.concurrent('what waits for a person', () => {
  it.for(['SIGKILL', 'SIGTERM'])('still waits after %s', async (signal, { world }) => {
    const first = await world.hostWith({}, signal)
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

  it.for(['SIGKILL', 'SIGTERM'])(
    'gets its reply in a turn of its own, ahead of the queue, after %s',
    async (signal, { world }) => {
      const first = await world.hostWith({}, signal)
      const ids = {}
      for (const [code, [reply, row]] of Object.entries(WAITS)) {
        world.model.script = () => reply
        const id = (ids[code] = await first.createSession())
        if (code === 'plan-review') await first.command(id, '/plan')
        await first.prompt(id, 'Do the long task.')
        await until(row, () => world.rows(id, row).length)
        await first.prompt(id, STEERED, 'steer')
        await first.prompt(id, QUEUED)
        await until('the queue on disk', () => JSON.stringify(world.rows(id)).includes(QUEUED))
      }
      await first.kill(signal)

      world.model.script = () => say('Done.')
      const host = await world.boot()
      for (const [code, id] of Object.entries(ids)) {
        await restsAt(host, id, code)
        await host.prompt(id, REPLY)
        await until('the queue to run', () => spoken(world.model.turns(id).at(-1), QUEUED).length)
        const heard = world.model.turns(id).map((request) => spoken(request, STEERED, QUEUED, REPLY))
        expect(heard).toEqual([[], [REPLY], [REPLY, STEERED], [REPLY, STEERED, QUEUED]])
        await endedAs(world, id, 'interrupted', 'completed', 'completed', 'completed')
      }
    },
  )
})

it('a stream that SIGTERM cut off is continued once', async ({ world }) => {
  const id = await cutOff(world, await world.hostWith({}, 'SIGTERM'), 'SIGTERM')
  const host = await world.boot()
  await endedAs(world, id, 'interrupted', 'completed')
  await restsAt(host, id, 'completed')
  expect(world.model.turns(id).map((request) => spoken(request))).toEqual([[], [CONTINUE]])
  const [notice, ...others] = world.notices(id)
  expect([notice.source, others]).toMatchObject([{ kind: 'plugin', form: 'notice' }, []])
  await decided(host, id, /state=completed/)
  expect(host.journal().filter((line) => line.includes(id))).toEqual([
    `[dsh-autoresume] ${id} state=interrupted reason=the last turn was cut off; continuing now`,
    `[dsh-autoresume] injected「${PROMPT}」inject#${notice.id} session=${id}`,
    `[dsh-autoresume] ${id} state=completed reason=the last turn completed`,
  ])
})

it('an exit before the response headers is no Stop, and the work goes on', async ({ world }) => {
  world.model.script = inOrder(silence(), say('Done.'))
  const first = await world.hostWith({}, 'SIGTERM')
  const id = await first.startTask()
  await until('the request', () => world.model.turns()[0])
  await first.kill('SIGTERM')
  await world.boot()
  await endedAs(world, id, 'interrupted', 'completed')
  expect(world.notices(id)).toHaveLength(1)
})

describe.concurrent('messages queued at a graceful exit', () => {
  const TEXTS = ['Second.', 'Third.']

  async function queueAndExit(world, host, signal, exitCode, texts = TEXTS) {
    const id = await startStreaming(world, host)
    for (const text of texts) await host.prompt(id, text)
    expect(await host.kill(signal)).toBe(exitCode)
    return id
  }

  it.for([
    ['SIGTERM', 0],
    ['SIGINT', 130],
  ])('come back once and in order after %s, behind the continue', async ([signal, exitCode], { world }) => {
    const texts = [`Fourth, before ${signal}.`, 'Fifth.']
    const id = await queueAndExit(world, await world.hostWith({}, signal), signal, exitCode, texts)
    expect(new Set(ownFiles(world).map((file) => statSync(file).mode & 0o777))).toEqual(new Set([0o600]))
    world.model.script = () => say('Done.')
    const host = await world.boot()
    await endedAs(world, id, 'interrupted', 'completed', 'completed', 'completed')
    expect(spoken(world.model.turns(id).at(-1), ...texts)).toEqual([CONTINUE, ...texts])

    await host.kill('SIGTERM')
    const third = await world.boot()
    await scanned(third)
    await restsAt(third, id, 'completed')
    expect(world.model.turns(id)).toHaveLength(4)
    expect(ownFiles(world).filter((file) => readFileSync(file, 'utf8').includes(texts[0]))).toEqual([])
    expect(JSON.stringify(noteOf(world, id) ?? {})).not.toContain('exit')
  })

  it.for(['SIGKILL', 'SIGTERM'])(
    'are neither lost nor doubled by a %s during recovery',
    async (signal, { world, expect }) => {
      const first = await world.hostWith({}, signal === 'SIGTERM' ? signal : 'SIGTERM, then SIGKILL')
      const id = await queueAndExit(world, first, 'SIGTERM', 0)
      world.model.script = () => hang('Resumed')
      const second = await world.boot()
      await until('the continue to speak', () => JSON.stringify(world.rows(id)).includes('"Resumed"'))
      await second.kill(signal)
      world.model.script = () => say('Done.')
      await world.boot()
      await expect.poll(() => spoken(world.model.turns(id).at(-1), ...TEXTS)).toEqual([CONTINUE, CONTINUE, ...TEXTS])
    },
  )

  it('are restored behind a Stop, and nothing is woken', async ({ world }) => {
    const first = await world.hostWith({}, 'SIGTERM')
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

  it('keep their attachments', async ({ world }) => {
    const first = await world.hostWith({}, 'SIGTERM')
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

describe.concurrent('/restart', () => {
  it('lets a running turn finish, exits 75, and resumes nothing that had finished', async ({ world }) => {
    const reply = Promise.withResolvers()
    world.model.script = inOrder(reply.promise, ask, say('Done.'))
    const first = await world.hostAlone()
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
    await reconfigure(world, first, { pollIntervalMs: 1000 })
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

  it('cuts work off only by force, and that work resumes', async ({ world }) => {
    const first = await world.hostAlone({ restart: { drainTimeoutMs: 200, exitCode: 42 } })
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

  it('says that it will end a background job', async ({ world }) => {
    world.model.script = inOrder(bash('sleep 20', { run_in_background: true }), hang('Waiting'))
    const host = await world.hostAlone()
    const id = await host.startTask()
    await until('the second step', () => world.model.turns(id).length === 2)
    expect((await host.command(id, '/restart')).text).toMatch(
      /^DSH exits once work is quiet, and comes back only if a supervisor starts it\.\n[^]*\nBackground jobs that it will end: 1\./,
    )
    await host.kill('SIGTERM')
  })
})

test("the restart tool is offered only when allowed, carries the model's conversation on, and stops at three", async () => {
  const restart = callTool('restart_harness', {})
  const script = ({ body }) => (body.messages.at(-1).role === 'tool' ? say('Waiting.') : restart)
  const world = await testWorld()
  let host = await world.boot()
  await endedAs(world, await host.startTask(), 'completed')
  expect(JSON.stringify(world.model.turns()[0].body.tools)).not.toContain('restart_harness')

  await reconfigure(world, host, { restart: { allowTool: true } })
  world.model.script = script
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
