/** The last point before a request leaves. Every request that names a session passes here, whoever makes it and on any host. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type * as Llm from '@deepseek-ai/dsh-llm'
import { isSameRoute, type Selection } from '../log/events.ts'
import { ownModelOf, withModel } from './rerouting.ts'
import { selectorOf } from './selection.ts'
import { service } from './services.ts'
import type { LiveSession, Steering } from './types.ts'

type Stream = AsyncIterable<Llm.StreamChunk>

interface FailedRequest {
  agent: Agent
  turn: number
  step: number
  failure?: { code?: string }
}

type OnFailure = (
  name: string,
  listener: (failed: FailedRequest, next: () => unknown) => unknown,
  options: object,
) => void

const REFUSAL = { code: 'MODEL_LEFT', message: 'The session has left this fallback model, so the request was not sent' }

// eslint-disable-next-line @typescript-eslint/require-await -- the host takes only an asynchronous stream
async function* refused(): Stream {
  yield { type: 'finish', reason: { kind: 'error', failure: REFUSAL } }
}

export function guardRequests(
  ctx: Context,
  sessionOf: (agent: Agent) => LiveSession,
  steering: Steering,
  onError: (error: unknown) => void,
): void {
  /** A summary or a title goes to the last request's model, and should follow the session. Any other was set for it. */
  function following(agent: Agent, request: Llm.GenerateOptions): Selection | undefined {
    const isSessions = !selectorOf(agent) && isSameRoute(request, agent.session.requestHeader()?.config)
    if (request.purpose === undefined || !isSessions) return undefined
    const session = sessionOf(agent)
    const own = session.header.subagent ? ownModelOf(agent) : undefined
    return steering.modelFor(session, own ?? request) ?? own
  }

  function otherModel(request: Llm.GenerateOptions): Selection | undefined {
    try {
      const agent = request.sessionId === undefined ? undefined : service(ctx, 'agents')?.get(request.sessionId)
      return agent && (following(agent, request) ?? steering.insteadOf(sessionOf(agent), request))
    } catch (error) {
      onError(error)
      return undefined
    }
  }

  ctx.on('llm/stream', function (this: Llm.LlmRuntime, request: Llm.GenerateOptions, next: () => Stream): Stream {
    const other = otherModel(request)
    if (!other || isSameRoute(other, request)) return next()
    // A step's model is in the log by now, so its request cannot go elsewhere. It fails, and is made anew.
    if (request.purpose === undefined) return refused()
    return this.stream(withModel(request, { provider: other.provider, model: other.model }))
  })

  // Ahead of the host's retries, which may never end. A second try can differ only where we reroute it.
  const retried = new WeakMap<Agent, string>()
  function onFailure({ agent, turn, step, failure }: FailedRequest, next: () => unknown): unknown {
    if (failure?.code !== REFUSAL.code) return next()
    const mayRetry = !selectorOf(agent) && retried.get(agent) !== `${turn}.${step}`
    retried.set(agent, `${turn}.${step}`)
    return Promise.resolve(mayRetry ? { kind: 'retry' } : undefined)
  }
  ;(ctx.on as OnFailure)('agent/request-error', onFailure, { prepend: true })
}
