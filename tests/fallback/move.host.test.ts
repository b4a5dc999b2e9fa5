// Leaving the person's own model, on the real host with two providers.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { keepAlives } from '../stall/replies.ts'
import { bash, callTool, fail, inOrder, reply } from '../support/model.ts'
import { decided, endedAs, restsAt } from '../support/steps.ts'
import { until } from '../support/world.ts'
import {
  done,
  journalled,
  LARGE,
  nextTurn,
  OTHER,
  OWN,
  quotaUsedUp,
  sharingProviders,
  statusOf,
  twoProviders,
  unavailable,
  withFallback,
} from './two-providers.ts'

const TASK = 'Do the long task.'
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='
const finished = (world, id) => until('the job to finish', () => world.endings(id).at(-1) === 'completed')

/** Fallbacks that fail or go away, each for one test. */
const [FLAKY, LATE, FIRST, SECOND, REMOVED] = ['flaky', 'late', 'first', 'second', 'removed'].map(
  (name) => `spare-${name}`,
)
function addSpares(settings) {
  const { models } = settings['llm-pi-ai'].providers.gateway
  models.push(...[FLAKY, LATE, FIRST, SECOND, REMOVED].map((id) => ({ ...models[0], id })))
}

const setHostRetries = (host, maxRetries) =>
  host.call('settings.update', {
    ns: 'llm-deepseek',
    patch: { retryPolicy: { mode: 'normal', maxRetries, backoff: { initialDelayMs: 10, maxDelayMs: 10 } } },
  })

const it = sharingProviders({ settings: addSpares })

describe.concurrent('the work moves', () => {
  it('after an outage, a rate limit, an empty balance, a refused key and repeated stalls', async ({
    world,
    onTestFinished,
  }) => {
    const host = await world.hostAlone(withFallback(undefined, { stallTimeoutMs: 1500 }))
    const stops = [
      ['transient', unavailable],
      ['rate-limit', fail(429, 'Too Many Requests')],
      ['balance', fail(402, 'Insufficient Balance')],
      ['credential', fail(401, 'Invalid API key')],
    ]
    for (const [cause, failure] of stops) {
      world.down[world.modelName] = failure
      const id = await host.startTask(cause)
      await finished(world, id)
      expect([world.modelsOf(cause).at(-1), (await statusOf(host, id)).fallback.cause]).toEqual([LARGE, cause])
    }
    await setHostRetries(host, 2)
    onTestFinished(() => setHostRetries(host, 0))
    world.down = {}
    world.script = ({ body }) => (body.model === world.modelName ? keepAlives() : done)
    const id = await host.startTask(TASK)
    await endedAs(world, id, 'error', 'completed')
    expect([world.modelsOf(TASK), (await statusOf(host, id)).fallback]).toMatchObject([
      [world.modelName, world.modelName, world.modelName, LARGE],
      { cause: 'stalled', back: 'message' },
    ])
    world.script = () => done
    expect((await nextTurn(world, host, id)).body.model).toBe(world.modelName)
  })

  it('a second time, to a fallback that had failed as the work first reached it', async ({ world }) => {
    const own = inOrder(bash('true'), quotaUsedUp())
    const flaky = inOrder(unavailable, done)
    world.down[world.modelName] = quotaUsedUp()
    world.script = ({ body }) => {
      if (body.model === world.modelName) return own()
      delete world.down[world.modelName]
      return flaky()
    }
    const host = await world.hostAlone(withFallback([`gateway/${FLAKY}`], { retryDelayMs: 5000 }))
    await finished(world, await host.startTask(TASK))
    expect(world.modelsOf(TASK)).toEqual([world.modelName, FLAKY, world.modelName, world.modelName, FLAKY])
  })

  it('at a boot, for a job and for a goal', async ({ world }) => {
    world.down[world.modelName] = world.down[LATE] = quotaUsedUp()
    const first = await world.hostAlone(withFallback([`gateway/${LATE}`], { fallback: { afterMs: 600_000 } }))
    const [job, goal] = [await first.startTask(TASK), await first.createSession()]
    await first.call('goal.create', { sessionId: goal, objective: 'Tidy the project.', maxGoalRounds: 3 })
    for (const id of [job, goal]) {
      await decided(first, id, /the fallback gateway\/spare-late does not answer a probe/)
      await endedAs(world, id, 'error')
    }
    await first.kill()
    delete world.down[LATE]
    await world.boot()
    await endedAs(world, job, 'error', 'completed')
    await endedAs(world, goal, 'error', 'completed', 'completed')
    expect(world.model.turns().map(({ body }) => body.model)).toEqual([
      world.modelName,
      world.modelName,
      LATE,
      LATE,
      LATE,
    ])
    expect(world.notices(goal).map(({ source }) => source.summary)).toEqual([expect.stringContaining(LATE)])
  })

  it('with its subagents, whose tokens count, and which come home with it, after a reload too', async ({
    world,
    expect,
  }) => {
    world.down[world.modelName] = quotaUsedUp()
    const secondStep = Promise.withResolvers()
    const parent = inOrder(callTool('subagent', { description: 'A part', prompt: 'Do a part.' }), done)
    const child = inOrder(bash('true'), secondStep.promise, done)
    world.script = ({ userTexts }) => (userTexts.includes(TASK) ? parent() : child())
    const host = await world.hostAlone(withFallback())
    const id = await host.startTask(TASK)
    const ofChild = () => world.model.turns().filter(({ userTexts }) => !userTexts.includes(TASK))
    await until("the subagent's second request", () => ofChild().length === 2)
    const ownAnswers = () => world.rows(id, 'assistant/message').length
    await expect.poll(async () => (await statusOf(host, id)).fallback.tokens - 2 * ownAnswers()).toBe(2)

    await world.configure({})
    await journalled(host, /leaves gateway/)
    world.down = {}
    secondStep.resolve(bash('true'))
    await until("the subagent's last request", () => ofChild().length === 3)
    expect(ofChild().map(({ body }) => body.model)).toEqual([LARGE, LARGE, world.modelName])
  })

  it('to a larger window after an overflow that compaction cannot mend', async ({ world }) => {
    const tooLong = fail(400, "This model's maximum context length is 1000 tokens. However, you requested 2000 tokens")
    world.model.summaryScript = () => tooLong
    world.script = ({ body }) => (body.model === world.modelName ? tooLong : done)
    const host = await world.hostAlone(withFallback([`gateway/${LARGE}`, 'gateway/gateway-huge']))
    const id = await host.startTask(TASK)
    await endedAs(world, id, 'error', 'completed')
    expect(world.modelsOf(TASK).at(-1)).toBe('gateway-huge')
    await decided(host, id, /the fallback gateway\/gateway-large has no larger window/)
  })

  it('on to the next when a fallback fails too, and with none left to whichever answers first', async ({ world }) => {
    world.down[world.modelName] = quotaUsedUp()
    world.script = ({ body }) => (world.down[body.model] = quotaUsedUp())
    const host = await world.hostAlone(withFallback([`gateway/${FIRST}`, `gateway/${SECOND}`]))
    const id = await host.startTask(TASK)
    await endedAs(world, id, 'error', 'error', 'error')
    await journalled(host, /probe gateway\/spare-second: down/)
    await journalled(host, /probe gateway\/spare-first: down/)
    world.script = () => done
    delete world.down[FIRST]
    await finished(world, id)
    expect(world.modelsOf(TASK)).toEqual([world.modelName, FIRST, SECOND, FIRST])
  })

  it('on to the next when its fallback has been taken out of DSH', async ({ world }) => {
    world.down[world.modelName] = quotaUsedUp()
    const first = await world.hostAlone(withFallback([`gateway/${REMOVED}`, `gateway/${LARGE}`]))
    const id = await first.startTask(TASK)
    await endedAs(world, id, 'error', 'completed')
    await first.kill()
    const file = join(world.home, 'settings.yaml')
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll(REMOVED, 'renamed'))
    expect((await nextTurn(world, await world.boot(), id)).body.model).toBe(LARGE)
  })

  it('with its reasoning and tool calls, which each adapter takes from the other', async ({ world }) => {
    const thinksAndCalls = (id) =>
      reply(
        {
          reasoning_content: `Thinking before ${id}.`,
          tool_calls: [
            {
              index: 0,
              id,
              type: 'function',
              function: { name: 'bash', arguments: '{"command":"echo ran","description":"A step"}' },
            },
          ],
        },
        'tool_calls',
      )
    const replies = inOrder(
      thinksAndCalls('call_own'),
      (response) => (world.down[world.modelName] = quotaUsedUp())(response),
      async (response) => {
        world.down = {}
        await journalled(host, /leaves gateway/)
        thinksAndCalls('call_other')(response)
      },
      done,
    )
    world.script = replies
    const host = await world.hostAlone(withFallback())
    const id = await host.startTask(TASK)
    await endedAs(world, id, 'error', 'completed')
    expect(world.modelsOf(TASK)).toEqual([world.modelName, world.modelName, LARGE, world.modelName])
    const [, , onGateway, backHome] = world.requestsOf(TASK).map(({ body }) => body.messages)
    const pairs = (messages) =>
      messages.flatMap(({ tool_calls = [] }, index) =>
        tool_calls.map(({ id }) => [id, messages[index + 1].tool_call_id, messages[index + 1].content.trim()]),
      )
    const ran = (id) => [id, id, 'ran']
    expect([pairs(onGateway), pairs(backHome)]).toEqual([[ran('call_own')], [ran('call_own'), ran('call_other')]])
    expect(JSON.stringify(onGateway)).toContain('Thinking before call_own.')
    // DeepSeek refuses a tool call that comes without its reasoning.
    expect(backHome.filter(({ tool_calls }) => tool_calls).map(({ reasoning_content }) => reasoning_content)).toEqual([
      'Thinking before call_own.',
      'Thinking before call_other.',
    ])
  })
})

describe.concurrent('the work stays', () => {
  it('after a refusal on policy or of its form, in a short wait, and after /autoresume fallback off', async ({
    world,
  }) => {
    const scripts = {
      policy: () => fail(400, 'Your request was rejected by our content policy'),
      form: () => fail(400, 'Invalid request: messages must not be empty'),
      short: inOrder(unavailable, done),
      secret: quotaUsedUp,
    }
    world.script = ({ userTexts }) => scripts[userTexts.find((text) => text in scripts)]()
    const host = await world.hostAlone(withFallback(undefined, { fallback: { afterMs: 600_000 } }))
    for (const task of ['policy', 'form']) await restsAt(host, await host.startTask(task), 'permanent')
    await endedAs(world, await host.startTask('short'), 'error', 'completed')
    const secret = await host.createSession()
    await host.command(secret, '/autoresume  Fallback   OFF')
    await host.prompt(secret, 'secret')
    await decided(host, secret, /a quota is used up.*continuing at/)
    await host.kill()
    const second = await world.boot()
    await decided(second, secret, /a quota is used up.*continuing at/)
    expect(world.model.requests.filter(({ body }) => body.model !== world.modelName)).toEqual([])

    scripts.secret = () => done
    await second.command(secret, '/autoresume fallback on')
    await endedAs(world, secret, 'error', 'completed')
    expect(world.modelsOf('secret')).toEqual([world.modelName, LARGE])
  })

  it('in a fork that was cut from before /autoresume fallback off', async ({ world }) => {
    const host = await world.hostAlone(withFallback())
    const id = await host.startTask(TASK)
    await endedAs(world, id, 'completed')
    await nextTurn(world, host, id)
    await host.command(id, '/autoresume fallback off')
    const { sessionId: fork } = await host.call('session.fork', {
      sessionId: id,
      atSeq: world.rows(id, 'turn/end')[0].seq,
    })
    world.down[world.modelName] = quotaUsedUp()
    await host.prompt(fork, 'Go on here.')
    await decided(host, fork, /a quota is used up.*continuing at/)
    expect(world.model.requests.filter(({ body }) => body.model !== world.modelName)).toEqual([])
  })

  it.for([
    ['no fallback', { probeIntervalMs: 100 }, /a quota is used up.*continuing at/],
    ['dryRun', withFallback(undefined, { dryRun: true }), /waiting for another model.*dryRun: nothing is done/],
  ])('with %s', async ([, config, decision], { world }) => {
    world.down[world.modelName] = quotaUsedUp()
    const host = await world.hostAlone(config)
    const id = await host.startTask(TASK)
    await decided(host, id, decision)
    expect(world.model.requests.filter(({ body }) => body.model !== world.modelName)).toEqual([])
    expect([(await statusOf(host, id)).fallback, world.notices(id)]).toEqual([undefined, []])
  })
})

test('the work moves to the first model that is set up, has a key, answers, and can take the conversation', async () => {
  const unfit = ['gateway/nope', 'nobody/x', `keyless/${LARGE}`, 'gateway/gateway-small', 'gateway/gateway-text']
  const world = await twoProviders(
    withFallback([...unfit, 'deepseek-official/v5', `gateway/${LARGE}`, `gateway/${OTHER}`]),
  )
  const host = await world.boot()
  expect(await journalled(host, /fallback\.models: #1 is not set up/)).toMatch(
    new RegExp(`DSH has gateway/${LARGE}, .*deepseek-official/${OWN}`),
  )
  await journalled(host, /fallback\.models: #6 is not set up/)
  world.down[LARGE] = quotaUsedUp()
  const sessionId = await host.createSession()
  await host.call('session.selectModel', { sessionId, provider: 'gateway', model: LARGE })
  const content = [
    { type: 'text', text: 'A picture of a long night. '.repeat(1000) },
    { type: 'image', mediaType: 'image/png', data: PIXEL },
  ]
  await host.call('session.prompt', { sessionId, mode: 'queue', content })
  await endedAs(world, sessionId, 'error', 'completed')
  expect(world.model.turns().map(({ body }) => body.model)).toEqual([LARGE, OTHER])
  const line = await decided(host, sessionId, /moves to a fallback model/)
  expect(line.match(/(?<=the fallback )[^;]+/g)).toEqual([
    'model #1 is not set up in DSH',
    'model #2 is not set up in DSH',
    'keyless/gateway-large has no key, or a bad one',
    'gateway/gateway-small is too small for the conversation',
    'gateway/gateway-text cannot take images',
    'model #6 is not set up in DSH',
  ])
})
