// Failures whose words mislead, as each adapter hands them on.
import { describe, expect } from 'vitest'
import { fail, reply } from '../support/model.ts'
import { CONTINUE, endedAs, heldBackBy, restsAt } from '../support/steps.ts'
import { done, GATEWAY, sharingJobs } from './jobs.ts'

const raw = (status, type, body) => (response) => response.writeHead(status, { 'content-type': type }).end(body)

const PASSING = [
  reply({ content: 'So' }, 'error'),
  raw(200, 'text/event-stream', 'data: {"choices": [{"delta": {"content": "So\n\n'),
  raw(200, 'text/event-stream', 'data: {"error": {"message": "The operation was aborted"}}\n\n'),
  fail(429, 'Daily limit reached. Try again in 0s'),
  fail(429, 'Too many tokens per minute. Try again in 1s', { code: 'context_length_exceeded' }),
  fail(503, 'There is no free channel for this model', { code: 'model_not_found' }),
  fail(403, 'This model needs a paid plan'),
  raw(403, 'text/html', '<html><title>Just a moment...</title></html>'),
]

const WAITED_FOR = [
  ['rate-limit', 'Too many requests. This is not your daily limit'],
  ['rate-limit', 'Rate limit reached. Upgrade your plan to raise your daily limit'],
  ['quota-window', 'Too many requests. Try again in 9 hours'],
]

function withQuickRetries(settings) {
  const backoff = { initialDelayMs: 10, maxDelayMs: 10 }
  settings['llm-pi-ai'].providers.gateway.retryPolicy = { mode: 'normal', backoff }
}

const it = sharingJobs({ ownModels: false, prepare: (world) => world.editSettings(withQuickRetries) })

describe.concurrent.each([{ provider: 'deepseek-official', model: 'deepseek-v4-flash' }, GATEWAY])(
  'on $provider',
  (route) => {
    async function started(world) {
      const host = await world.hostAlone({ retryDelayMs: 50, probeIntervalMs: 100 })
      // A pick also sets the default model.
      await host.call('session.selectModel', { sessionId: await host.createSession(), ...route })
      function jobThatMeets(failure) {
        // It lasts through any retries of the host's own, until our continue.
        world.model.script = ({ userTexts }) => (userTexts.some((text) => text.includes(CONTINUE)) ? done : failure)
        return world.job(host, [])
      }
      return { host, jobThatMeets }
    }

    it('finishes a job after each passing one', async ({ world }) => {
      const { jobThatMeets } = await started(world)
      for (const failure of PASSING) await endedAs(world, await jobThatMeets(failure), 'error', 'completed')
    })

    it('sends nothing after a 5xx that will repeat', async ({ world }) => {
      const { host, jobThatMeets } = await started(world)
      const ids = []
      for (const message of [
        'The chat template raised an exception: roles must alternate',
        'Could not load the model',
      ]) {
        ids.push(await jobThatMeets(fail(500, message)))
        await restsAt(host, ids.at(-1), 'permanent')
      }
      expect(ids.flatMap((id) => world.notices(id))).toEqual([])
    })

    it('tells a rate limit from a window, whatever either is called', async ({ world }) => {
      const { host, jobThatMeets } = await started(world)
      for (const [code, message] of WAITED_FOR) await heldBackBy(host, await jobThatMeets(fail(429, message)), code)
    })
  },
)
