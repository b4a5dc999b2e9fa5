// Mounts the installed plugin on the real 0.1.0 host, showing it the seams of later hosts in place of that host's own.
// It is copied into a profile, from where the plugin resolves. The paths name the later hosts' files, under `packages/`.
import * as plugin from 'dsh-autoresume'

export const inject = plugin.inject

const OUTERMOST = { prepend: true }
const routeOf = ({ provider, model }) => ({ provider, model })
const sameRoute = (a, b) => a.provider === b.provider && a.model === b.model

function withSelection(config, selection) {
  const rest = { ...config }
  delete rest.reasoningEffort
  return selection ? { ...rest, ...selection } : config
}

function command(ctx, name, run) {
  const handler = (call) => (run(call), { kind: 'success', text: '' })
  ctx.inject(['commands'], (child) => {
    child.effect(() => child.commands.register({ name, description: name, input: { hint: 'JSON' }, handler }))
  })
}

/** A subagent starts on the model of its parent's last request. 0.2.0, `subagent/subagent/src/child-agent.ts`. */
function presentInheritedModel(ctx) {
  ctx.on('agent/created', ({ agent }) => {
    const { origin, parentSession } = agent.session.header
    const parents = origin && ctx.get('agents').get(parentSession).session.requestHeader().config
    if (parents) agent.options = { ...agent.options, ...routeOf(parents) }
  })
}

/**
 * 0.1.5 to 0.2.0, `api/session-controller/src/agent.ts` and `core/agent/src/model-selection.ts`. A pick is logged, and is
 * proposed until a request is logged with it. Otherwise the last request's model is, less an effort that its adapter added.
 */
function presentLoggedPicks(ctx) {
  const [picked, assembled] = [new WeakMap(), new WeakMap()]
  function current(agent) {
    const { config, adapterDefaults } = agent.session.requestHeader() ?? {}
    if (picked.has(agent) || !config) return picked.get(agent)
    const reasoningEffort = adapterDefaults?.reasoningEffort ? undefined : config.reasoningEffort
    return { ...routeOf(config), ...(reasoningEffort && { reasoningEffort }) }
  }
  async function assemble(_, { agent }, next) {
    const selection = agent && current(agent)
    const assembly = await next()
    if (!selection) return assembly
    assembled.set(agent, selection)
    return { ...assembly, variables: { ...assembly.variables, ...routeOf(selection) } }
  }
  ctx.on('system-prompt/assemble', assemble, OUTERMOST)
  ctx.on('agent/request', async ({ agent }, next) => withSelection(await next(), assembled.get(agent)), OUTERMOST)
  ctx.on('session/event', ({ id }, { type, data }) => {
    const agent = type === 'request/header' && ctx.get('agents').get(id)
    const pick = agent && picked.get(agent)
    if (pick && sameRoute(pick, data.header.config) && pick.reasoningEffort === data.header.config.reasoningEffort)
      picked.delete(agent)
  })
  command(ctx, 'pick', ({ agent, rawInput }) => {
    picked.set(agent, JSON.parse(rawInput))
    agent.session.append('model/selection', picked.get(agent))
  })
}

/** 0.2.3, `compaction/compaction-basic/src/config.ts`. */
const compactionConfig = (modelPolicies) => ({
  auto: true,
  thresholdRatio: 0.8,
  headroomTokens: 65_536,
  retainRatio: 0.16,
  modelPolicies,
})

/** The same package's `index.ts` fails a switch to a model that leaves it no budget, however short the history. */
async function checkSwitch(llm, config, { provider, model }) {
  const { context, defaultMaxTokens = 0 } = await llm.resolveModelInfo(provider, model)
  const policy = { ...config, ...config.modelPolicies.find((entry) => sameRoute(entry, { provider, model })) }
  const forMessages = (context?.contextWindow ?? 0) - defaultMaxTokens
  const threshold = Math.min(context?.contextWindow * policy.thresholdRatio, forMessages - policy.headroomTokens)
  if (!(threshold > Math.max(0, forMessages * policy.retainRatio))) throw new Error(`Cannot switch to ${model}`)
}

/** The same file has a summary written by the model that last answered, whichever has been asked since. */
function presentSummaryRoute(ctx) {
  const routed = new WeakSet()
  ctx.on('llm/stream', function (request, next) {
    if (request.purpose !== 'compaction' || routed.has(request.messages)) return next()
    routed.add(request.messages)
    const { events } = ctx.get('agents').get(request.sessionId).session
    const { source } = events.findLast(({ type }) => type === 'assistant/message').data.message
    return this.stream(withSelection(request, routeOf(source)))
  })
}

/**
 * 0.2.3, `core/agent-loop/src/agent.ts`: `agent.model`, which logs each choice. Gives an `on` under which a listener that
 * reroutes a request throws.
 */
function presentAgentModel(ctx, check) {
  const selected = new WeakMap()
  ctx.on('agent/created', ({ agent }) => {
    agent.model = {
      current: () => selected.get(agent) ?? agent.session.requestHeader()?.config,
      select(selection) {
        selected.set(agent, selection)
        agent.session.append('model/selection', selection)
      },
    }
  })
  async function request({ agent }, next) {
    const [config, last] = [withSelection(await next(), selected.get(agent)), agent.session.requestHeader()?.config]
    if (last && !sameRoute(last, config)) await check(config)
    return config
  }
  ctx.on('agent/request', request, OUTERMOST)
  command(ctx, 'pick', ({ agent, rawInput }) => agent.model.select(JSON.parse(rawInput)))
  const forbidding = (listener) => async (payload, next) => {
    const proposed = await next()
    if (!sameRoute(await listener(payload, async () => proposed), proposed)) throw new Error('a request was rerouted')
    return proposed
  }
  return (name, listener, options) => ctx.on(name, name === 'agent/request' ? forbidding(listener) : listener, options)
}

/**
 * A tool that asks through the waterfall of 0.2.3's `interaction/user-questions/src/index.ts`, which logs nothing. `/allow`
 * answers it, and the tool then works on until its turn is aborted.
 */
function presentAskingTool(ctx) {
  const allowed = new WeakMap()
  async function execute({ intent }, { agent, signal }) {
    const options = [{ label: 'Allow' }, { label: 'Deny' }]
    const questions = [{ id: 'mail', question: 'May I open Mail?', detail: 'Mail', options, intent }]
    const aborted = new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)))
    const answerer = () => Promise.race([aborted, new Promise((resolve) => allowed.set(agent, resolve))])
    await ctx.waterfall('user-questions/request', { agent, questions, signal }, answerer)
    return aborted
  }
  const output = { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] }
  const tool = { name: 'use_app', description: 'Use an app', parameters: { type: 'object' }, output, execute }
  ctx.inject(['tools'], (child) => void child.effect(() => child.tools.register(tool)))
  command(ctx, 'allow', ({ agent }) => allowed.get(agent)({ answers: [{ id: 'mail', selected: ['Allow'] }] }))
}

/** `llm`, with the facts in `models` laid over those that it gives of each model. */
const withModelInfo = (llm, models) => ({
  listProviders: () => llm.listProviders(),
  listModels: (provider) => llm.listModels(provider),
  stream: (request) => llm.stream(request),
  resolveModelInfo: async (provider, model) => ({ ...(await llm.resolveModelInfo(provider, model)), ...models[model] }),
})

export function apply(ctx, options = {}) {
  const {
    wakeErrors = [],
    keepFiles = true,
    hideEvents = false,
    agentModel = false,
    loggedPicks = false,
    askingTool = false,
    modelInfo = {},
    modelPolicies = [],
    subagentModels,
    config = {},
  } = options
  const real = (name) => ctx.get(name)
  const errors = [...wakeErrors]
  const later = {
    apiProxy: undefined,
    typert: undefined,
    loader: {
      await: () => real('loader').await(),
      import: async (name) =>
        hideEvents && name.endsWith('/dsh-session') ? { Session: class {} } : real('loader').import(name),
    },
    get llm() {
      return withModelInfo(real('llm'), modelInfo)
    },
    profileContext: { name: 'web' },
    appReady: {
      onReady(listener) {
        void real('loader').await().then(listener)
        return () => {}
      },
    },
    sessionPersistence: {
      get root() {
        return keepFiles ? real('sessionPersistence').root : undefined
      },
      list: ({ signal }) => real('sessionPersistence').listSnapshots(signal),
      async open(id, access, { signal }) {
        if (access !== 'read') throw new Error('The plugin opened a log for writing')
        const { meta, events } = await real('sessionPersistence').readFrom(id, 0, signal)
        const { seedLength = 0, ...header } = meta
        console.error('later-seams: open')
        return {
          header: { ...header, isSeeded: seedLength > 0 },
          inheritedEventCount: seedLength,
          read: async () => ({ events }),
          close: () => console.error('later-seams: close'),
        }
      },
    },
    sessionController: {
      async resolveAgent(id) {
        if (errors.length > 0) return { error: errors.shift() }
        const agent = await real('typert').lookups.get('agent').resolve(id)
        return { agent }
      },
    },
  }
  ctx.on('agent/created', ({ agent: { session } }) => {
    session.snapshotEvents = (from) => session.events.slice(from)
    session.inheritedEventCount = session.header.seedLength ?? 0
    if (subagentModels && !session.header.origin) {
      session.append('subagent/model-selection-policy', { allowedModels: subagentModels })
    }
  })
  const compaction = compactionConfig(modelPolicies)
  if (agentModel) {
    presentSummaryRoute(ctx)
    later.agentPresets = {
      serviceFor(agent, name) {
        const engine = real('agentPresets').serviceFor(agent, name)
        return { config: compaction, compactNow: (...given) => engine.compactNow(...given) }
      },
    }
  }
  if (loggedPicks) presentLoggedPicks(ctx)
  if (loggedPicks) presentInheritedModel(ctx)
  if (askingTool) presentAskingTool(ctx)
  const seams = {
    get: (name) => (name in later ? later[name] : real(name)),
    ...(agentModel && { on: presentAgentModel(ctx, (route) => checkSwitch(later.llm, compaction, route)) }),
  }
  plugin.apply(ctx.extend(seams), config)
}
