// Mounts the installed plugin on the real 0.1.0 host, showing it the seams of later hosts in place of that host's own.
// It is copied into a profile, from where the plugin resolves.
import * as plugin from 'dsh-autoresume'

export const inject = plugin.inject

/** `agent.model`, which logs each choice. Gives an `on` under which a listener that reroutes a request throws. */
function presentAgentModel(ctx) {
  const selected = new WeakMap()
  function routeOf(agent, proposed) {
    const rest = { ...proposed }
    delete rest.reasoningEffort
    return selected.has(agent) ? { ...rest, ...selected.get(agent) } : proposed
  }
  ctx.on('agent/created', ({ agent }) => {
    agent.model = {
      current: () => selected.get(agent) ?? agent.session.requestHeader()?.config,
      select(selection) {
        selected.set(agent, selection)
        agent.session.append('model/selection', selection)
      },
    }
  })
  ctx.on('agent/request', async ({ agent }, next) => routeOf(agent, await next()), { prepend: true })
  ctx.inject(['commands'], (child) => {
    const handler = ({ agent, rawInput }) => (agent.model.select(JSON.parse(rawInput)), { kind: 'success', text: '' })
    child.effect(() => child.commands.register({ name: 'pick', description: 'Pick', input: { hint: 'JSON' }, handler }))
  })
  const forbidding = (listener) => async (payload, next) => {
    const proposed = await next()
    const { provider, model } = await listener(payload, async () => proposed)
    if (provider !== proposed.provider || model !== proposed.model) throw new Error('a request was rerouted')
    return proposed
  }
  return (name, listener, options) => ctx.on(name, name === 'agent/request' ? forbidding(listener) : listener, options)
}

export function apply(ctx, options = {}) {
  const {
    wakeErrors = [],
    keepFiles = true,
    hideEvents = false,
    agentModel = false,
    subagentModels,
    config = {},
  } = options
  const real = (name) => ctx.get(name)
  const errors = [...wakeErrors]
  const later = {
    apiProxy: undefined,
    typert: undefined,
    loader: {
      import: async (name) =>
        hideEvents && name.endsWith('/dsh-session') ? { Session: class {} } : real('loader').import(name),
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
  const seams = {
    get: (name) => (name in later ? later[name] : real(name)),
    ...(agentModel && { on: presentAgentModel(ctx) }),
  }
  plugin.apply(ctx.extend(seams), config)
}
