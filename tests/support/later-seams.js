// Mounts the installed plugin on the real 0.1.0 host, showing it the seams of later hosts in place of that host's own.
// It is copied into a profile, from where the plugin resolves.
import * as plugin from 'dsh-autoresume'

export const inject = plugin.inject

export function apply(ctx, { wakeErrors = [], keepFiles = true, hideEvents = false, config = {} } = {}) {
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
  })
  plugin.apply(ctx.extend({ get: (name) => (name in later ? later[name] : real(name)) }), config)
}
