/** Keeps a failed request waiting inside its turn, once the host's own retries have given up on it. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { type Failure, REPEATING } from '../log/events.ts'
import { service } from './services.ts'
import type { HeldRequest, Holding, LiveSession } from './types.ts'

interface FailedRequest {
  agent: Agent
  failure?: Failure
  signal?: AbortSignal
}

type Action = { kind: 'retry' } | undefined
type OnFailure = (
  name: string,
  listener: (failed: FailedRequest, next: () => Promise<Action>) => unknown,
  options: object,
) => void

interface Kept {
  /** `keeper` is the run of the plugin that answers for it. */
  request?: HeldRequest & { keeper: object }
  lasting: LiveSession['lasting']
}

const OUR_CODES: unknown[] = ['STALLED', REPEATING]
const RETRY: Action = { kind: 'retry' }
/** A config reload unloads the plugin too. The next run has this long to take over. */
export const TAKE_OVER_MS = 2000

const KEPT = Symbol.for('dsh-autoresume.holds')
const kept = ((globalThis as { [KEPT]?: WeakMap<Agent, Kept> })[KEPT] ??= new WeakMap<Agent, Kept>())

export function keptOf(agent: Agent): Kept {
  const known = kept.get(agent) ?? { lasting: {} }
  kept.set(agent, known)
  return known
}

/** Gives what to call as the plugin unloads, unless the host is exiting: that aborts the turns, and fails none. */
export function holdRequests(ctx: Context, sessionOf: (agent: Agent) => LiveSession, holding: Holding): () => void {
  const keeper = { agents: new Set<Agent>(), isGone: false }

  function takeOn(agent: Agent): void {
    const { request } = keptOf(agent)
    if (!request) return
    request.keeper = keeper
    keeper.agents.add(agent)
    void request.over.then(() => keeper.agents.delete(agent))
    holding.held(sessionOf(agent))
  }

  function hold({ agent, failure = {}, signal }: FailedRequest): Promise<Action> {
    let resolve: (action: Action) => void
    const over = new Promise<Action>((settle) => (resolve = settle))
    const abandon = (): void => end(false)
    function end(again: boolean): void {
      signal?.removeEventListener('abort', abandon)
      if (keptOf(agent).request?.over === over) keptOf(agent).request = undefined
      resolve(again ? RETRY : undefined)
    }
    signal?.addEventListener('abort', abandon)
    keptOf(agent).request = { failure, over, end, keeper }
    takeOn(agent)
    return over
  }

  async function onFailure(failed: FailedRequest, next: () => Promise<Action>): Promise<Action> {
    // Under `mode: always` the host retries any code, even those with which we end a step for good.
    const byHost = OUR_CODES.includes(failed.failure?.code) ? undefined : await next()
    if (byHost || failed.signal?.aborted || !holding.wants(sessionOf(failed.agent))) return byHost
    // If a later run of the plugin has started meanwhile, it sees the next failure.
    return keeper.isGone ? RETRY : hold(failed)
  }

  ;(ctx.on as OnFailure)('agent/request-error', onFailure, { prepend: true })
  for (const agent of service(ctx, 'agents')?.list() ?? []) takeOn(agent)

  function endUntaken(): void {
    for (const { request } of [...keeper.agents].map(keptOf)) if (request?.keeper === keeper) request.end(false)
  }
  return () => {
    keeper.isGone = true
    if (keeper.agents.size > 0) setTimeout(endUntaken, TAKE_OVER_MS)
  }
}
