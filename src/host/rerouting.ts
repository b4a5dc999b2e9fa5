/** Sends a session's requests to another model, on a host without `agent.model`. One that has it would throw. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type * as Llm from '@deepseek-ai/dsh-llm'
import { isSameRoute, type Selection } from '../log/events.ts'
import { expectedSelection, isSameSelection, learnStandingPick, newPick, selectorOf, toSelection } from './selection.ts'
import { listen, service } from './services.ts'
import type { LiveSession, Steering } from './types.ts'

interface Request {
  agent: Agent
  turn: number
  step: number
}

interface Assembly {
  variables: Partial<Selection>
}

/** The last request whose model we chose. */
interface Rerouted {
  step: string
  proposed: Selection
  /** What was proposed the first time. From then on the host proposes what it has logged. */
  own: Selection
  /** The host has yet to log the switch. */
  pending: boolean
}

type Stream = AsyncIterable<Llm.StreamChunk>
type OnWaterfall = (name: string, listener: (...args: never[]) => Promise<unknown>, options: object) => void

/** The host's own listeners set the picker's model, so ours must be around them. */
const OUTERMOST = { prepend: true }

/** A subagent has to find its way back after a config reload too. */
const REROUTED = Symbol.for('dsh-autoresume.rerouted')
const rerouted = ((globalThis as { [REROUTED]?: WeakMap<Agent, Rerouted> })[REROUTED] ??= new WeakMap<
  Agent,
  Rerouted
>())

export function rerouteRequests(
  ctx: Context,
  sessionOf: (agent: Agent) => LiveSession,
  steering: Steering,
  onError: (error: unknown) => void,
): void {
  function forSubagent(agent: Agent, proposed: Selection): Selection | undefined {
    const own = rerouted.get(agent)?.own
    return steering.modelFor(sessionOf(agent), own ?? proposed) ?? own
  }

  async function forTopLevel(agent: Agent, proposed: Selection): Promise<Selection | undefined> {
    const session = sessionOf(agent)
    if (!steering.modelFor(session, proposed)) return undefined
    if (!isSameSelection(proposed, expectedSelection(agent))) {
      const isAsBefore = isSameSelection(proposed, rerouted.get(agent)?.proposed)
      const pick = await newPick(ctx, agent, isAsBefore ? undefined : proposed)
      if (pick) steering.picked(session, pick)
    }
    return steering.modelFor(session, proposed)
  }

  /** A fault of ours must not fail the request. */
  async function wanted(agent: Agent | undefined, proposed: Selection): Promise<Selection | undefined> {
    try {
      if (!agent || selectorOf(agent)) return undefined
      return sessionOf(agent).header.subagent ? forSubagent(agent, proposed) : await forTopLevel(agent, proposed)
    } catch (error) {
      onError(error)
      return undefined
    }
  }

  async function onRequest({ agent, turn, step }: Request, next: () => Promise<Selection>): Promise<Selection> {
    const config = await next()
    const [proposed, last] = [toSelection(config), rerouted.get(agent)]
    // Only another plugin changes the model between two tries of one step. It has its turn before we have ours.
    if (last?.step === `${turn}.${step}` && !isSameSelection(proposed, last.proposed)) return config
    const selection = await wanted(agent, proposed)
    if (!selection) return config
    const pending = !isSameSelection(selection, proposed)
    rerouted.set(agent, { step: `${turn}.${step}`, proposed, own: last?.own ?? proposed, pending })
    const rest = { ...config }
    delete rest.reasoningEffort
    return { ...rest, ...selection }
  }

  /** The system prompt names the model. */
  async function onAssemble(
    _: unknown,
    { agent }: { agent?: Agent },
    next: () => Promise<Assembly>,
  ): Promise<Assembly> {
    const assembly = await next()
    const { provider, model } = assembly.variables
    if (!agent || provider === undefined || model === undefined) return assembly
    const selection = await wanted(agent, { ...expectedSelection(agent), provider, model })
    if (!selection) return assembly
    return { ...assembly, variables: { ...assembly.variables, provider: selection.provider, model: selection.model } }
  }

  /** A summary goes to the last request's model, which the session may just have left. */
  function onStream(this: Llm.LlmRuntime, request: Llm.GenerateOptions, next: () => Stream): Stream {
    const { purpose, sessionId } = request
    const agent =
      purpose === 'compaction' && sessionId !== undefined ? service(ctx, 'agents')?.get(sessionId) : undefined
    const route = agent && forSummary(agent, request)
    if (!route || isSameRoute(route, request)) return next()
    const rest = { ...request }
    delete rest.reasoningEffort
    return this.stream({ ...rest, provider: route.provider, model: route.model })
  }

  function forSummary(agent: Agent, request: Selection): Selection | undefined {
    try {
      // A model that was set for summaries is the person's choice.
      const isSessions = !selectorOf(agent) && isSameRoute(request, agent.session.requestHeader()?.config)
      return isSessions ? steering.modelFor(sessionOf(agent), request) : undefined
    } catch (error) {
      onError(error)
      return undefined
    }
  }

  ctx.on('llm/stream', onStream)
  const on = ctx.on.bind(ctx) as OnWaterfall
  on('agent/request', onRequest, OUTERMOST)
  on('system-prompt/assemble', onAssemble, OUTERMOST)
  listen(ctx, 'session/event', (session: { id: string }, { type }: { type: string }) => {
    const agent = type === 'request/header' ? service(ctx, 'agents')?.get(session.id) : undefined
    const last = agent && rerouted.get(agent)
    if (!agent || !last?.pending || sessionOf(agent).header.subagent) return
    last.pending = false
    learnStandingPick(ctx, agent, last.proposed)
  })
}
