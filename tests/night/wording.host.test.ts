// Passing failures that look permanent, as each adapter hands them on.
import { it } from 'vitest'
import { fail, reply } from '../support/model.ts'
import { CONTINUE, endedAs } from '../support/steps.ts'
import { done, GATEWAY, jobsWorld } from './jobs.ts'

const raw = (status, type, body) => (response) => response.writeHead(status, { 'content-type': type }).end(body)

const PASSING = [
  reply({ content: 'So' }, 'error'),
  raw(200, 'text/event-stream', 'data: {"choices": [{"delta": {"content": "So\n\n'),
  fail(429, 'Too many tokens per minute. Try again in 1s', { code: 'context_length_exceeded' }),
  fail(503, 'There is no free channel for this model', { code: 'model_not_found' }),
  fail(403, 'This model needs a paid plan'),
  raw(403, 'text/html', '<html><title>Just a moment...</title></html>'),
]

it.each(['DeepSeek', 'gateway'])('finishes a job after each of them on the %s adapter', async (adapter) => {
  const world = await jobsWorld({ retryDelayMs: 50, probeIntervalMs: 100 })
  const host = await world.boot()
  // A pick also sets the default model.
  if (adapter === 'gateway')
    await host.call('session.selectModel', { sessionId: await host.createSession(), ...GATEWAY })
  for (const failure of PASSING) {
    // It lasts through any retries of the host's own, until our continue.
    world.model.script = ({ userTexts }) => (userTexts.some((text) => text.includes(CONTINUE)) ? done : failure)
    await endedAs(world, await world.job(host, []), 'error', 'completed')
  }
})
