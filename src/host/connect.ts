import { stat } from 'node:fs/promises'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { isMissing } from '../log/errors.ts'
import { guardRequests } from './gate.ts'
import { holdRequests } from './holds.ts'
import { homeOf, isHeadless, profileOf, remindsLoaded, stayAlive } from './lifecycle.ts'
import { liveSession } from './live-session.ts'
import { describeModel, listModels } from './models.ts'
import { findOtherHosts } from './other-hosts.ts'
import { probeRoute } from './probe.ts'
import { rerouteRequests } from './rerouting.ts'
import { findResolver, resolveAgent } from './resolver.ts'
import { service } from './services.ts'
import { watchHost } from './signals.ts'
import { gateSteps } from './steps.ts'
import { listStored, locksSessions, readStored, storedRevision } from './stored.ts'
import type { Host, LiveSession } from './types.ts'

function hasFolder(path: string): Promise<boolean> {
  // Not synchronous: a network disk that is away can hang the call.
  return stat(path).then(
    (stats) => stats.isDirectory(),
    (error: Error) => (isMissing(error) ? false : Promise.reject(error)),
  )
}

/** Services are looked up at each use, since any of them can come late or be reloaded. */
export function connectHost(ctx: Context, onError: (error: unknown) => void): Host {
  const sessions = new WeakMap<Agent, LiveSession>()
  function sessionOf(agent: Agent): LiveSession {
    const session = sessions.get(agent) ?? liveSession(ctx, agent)
    sessions.set(agent, session)
    return session
  }
  return {
    profile: profileOf(ctx),
    isHeadless: () => isHeadless(ctx),
    stayAlive: () => stayAlive(ctx),
    remindsLoaded: () => remindsLoaded(ctx),
    canServeStored: () => !!service(ctx, 'sessionPersistence') && !!findResolver(ctx),
    locksSessions: () => locksSessions(ctx),
    otherHosts: () => findOtherHosts(homeOf(ctx)),
    live(id) {
      const agent = service(ctx, 'agents')?.get(id)
      return agent && sessionOf(agent)
    },
    liveSessions: () => (service(ctx, 'agents')?.list() ?? []).map(sessionOf),
    wake: async (id) => sessionOf(await resolveAgent(ctx, id)),
    list: (signal) => listStored(ctx, signal),
    revision: (id, signal) => storedRevision(ctx, id, signal),
    read: (id, signal) => readStored(ctx, id, signal),
    hasFolder,
    isArchived: (id) => [...(service(ctx, 'workspaceRegistry')?.archivedSessionIds ?? [])].includes(id),
    hasProvider: (provider) =>
      !!service(ctx, 'llm')
        ?.listProviders()
        .some(({ id }) => id === provider),
    models: () => listModels(ctx),
    describeModel: (route, signal) => describeModel(ctx, route, signal),
    steer(steering) {
      rerouteRequests(ctx, sessionOf, steering, onError)
      guardRequests(ctx, sessionOf, steering, onError)
    },
    hold: (holding) => holdRequests(ctx, sessionOf, holding),
    gateSteps: (gate) => gateSteps(ctx, sessionOf, gate, onError),
    probe: (route, signal) => probeRoute(ctx, route, signal),
    watch: (listener) => watchHost(ctx, sessionOf, listener, onError),
  }
}
