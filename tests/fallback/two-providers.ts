// A host with the DeepSeek adapter as the person's own provider, and a gateway on the other adapter.
import { fail, say } from '../support/model.ts'
import { sharingHosts } from '../support/shared-world.ts'
import { testWorld } from '../support/test-world.ts'
import { until } from '../support/world.ts'

export const OWN = 'deepseek-v4-flash'
export const LARGE = 'gateway-large'
export const OTHER = 'gateway-other'
export const done = say('Done.')
export const unavailable = fail(503, 'Service Unavailable')
export const quotaUsedUp = () =>
  fail(429, `Your usage limit is reached. It resets at ${new Date(Date.now() + 9 * 3_600_000).toISOString()}`)

export const withFallback = (models = [`gateway/${LARGE}`], more = {}) => ({
  retryDelayMs: 50,
  probeIntervalMs: 100,
  ...more,
  fallback: { models, afterMs: 500, ...more.fallback },
})

function addModels(settings) {
  const { providers } = settings['llm-pi-ai']
  const { gateway } = providers
  gateway.retryPolicy = { mode: 'normal', maxRetries: 0 }
  gateway.models.push(
    { id: OTHER, contextWindow: 262144, maxTokens: 8192, input: ['text', 'image'] },
    { id: 'gateway-small', contextWindow: 4096, maxTokens: 1024, input: ['text', 'image'] },
    { id: 'gateway-medium', contextWindow: 65536, maxTokens: 1024, input: ['text'] },
    { id: 'gateway-text', contextWindow: 262144, maxTokens: 8192, input: ['text'] },
    { id: 'gateway-huge', contextWindow: 4_000_000, maxTokens: 8192, input: ['text'] },
  )
  providers.keyless = { ...gateway, apiKeyEnv: 'NO_SUCH_KEY' }
}

export async function twoProviders(config = withFallback()) {
  const world = await testWorld({ config })
  world.editSettings(addModels)
  return withOutages(world)
}

/** An `it` whose tests share hosts. Each has an own model, `world.modelName`. The gateway's are shared, so they stay up. */
export const sharingProviders = ({ settings = () => {}, ...options } = {}) =>
  sharingHosts({
    ownModels: true,
    prepare: (world) => [addModels, settings].forEach(world.editSettings),
    extend: withOutages,
    ...options,
  })

/** `down` holds each model's answer to turns and probes alike, and `script` answers the turns of the others. */
function withOutages(world) {
  const { model } = world
  model.script = (request) => world.down[request.body.model] ?? world.script(request)
  model.probeScript = ({ body }) => world.down[body.model] ?? say('.')
  /** The gateway's adapter names no session, so a job is known by its text. */
  const requestsOf = (task) => model.turns().filter(({ userTexts }) => userTexts.includes(task))
  return Object.assign(world, {
    down: {},
    script: () => done,
    requestsOf,
    modelsOf: (task) => requestsOf(task).map(({ body }) => body.model),
  })
}

export const statusOf = (host, sessionId) => host.call('autoresume/status', { args: { sessionId } }).catch(() => null)

export const journalled = (host, pattern) =>
  until(`a line ${pattern}`, () => host.journal().find((line) => pattern.test(line)))

/** Sends a message, waits for its turn to complete, and gives the last request of that turn. */
export async function nextTurn(world, host, id, text = 'And now this.') {
  const completed = () => world.endings(id).filter((kind) => kind === 'completed').length
  const before = completed()
  await host.prompt(id, text)
  await until('the turn', () => completed() > before)
  return world.requestsOf(text).at(-1)
}
