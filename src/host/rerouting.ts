/** Sends a session's requests to another model, on a host without `agent.model`. One that has it would throw. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { isSameRoute, type Selection } from '../log/events.ts'
import {
  expectedSelection,
  isSameSelection,
  learnStandingPick,
  mayBePick,
  newPick,
  selectorOf,
  toSelection,
} from './selection.ts'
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
  chosen: Selection
  /** What was proposed the first time. From then on the host proposes what it has logged. */
  own: Selection
  /** The host has yet to log the switch. */
  pending: boolean
}

type OnWaterfall = (name: string, listener: (...args: never[]) => Promise<unknown>, options: object) => void

/** The host's own listeners set the picker's model, so ours must be around them. */
const OUTERMOST = { prepend: true }

/** A subagent has to find its way back after a config reload too. */
const REROUTED = Symbol.for('dsh-autoresume.rerouted')
const rerouted = ((globalThis as { [REROUTED]?: WeakMap<Agent, Rerouted> })[REROUTED] ??= new WeakMap<
  Agent,
  Rerouted
>())

const GIVEN = Symbol.for('dsh-autoresume.givenModels')
const given = ((globalThis as { [GIVEN]?: WeakMap<Agent, Selection> })[GIVEN] ??= new WeakMap<Agent, Selection>())

/** The model that a session would be on, had we never rerouted it. For a subagent only: a person can pick for any other. */
export const ownModelOf = (agent: Agent): Selection | undefined => given.get(agent) ?? rerouted.get(agent)?.own

/** From 0.1.5 a subagent begins on its parent's model, which may be a fallback. This replaces it for good. */
export const giveOwnModel = (agent: Agent, selection: Selection): void => void given.set(agent, selection)

export function withModel<T extends Selection>(config: T, selection: Selection): T {
  const rest = { ...config }
  delete rest.reasoningEffort
  return { ...rest, ...selection }
}

export function rerouteRequests(
  ctx: Context,
  sessionOf: (agent: Agent) => LiveSession,
  steering: Steering,
  onError: (error: unknown) => void,
): void {
  function forSubagent(agent: Agent, proposed: Selection): Selection | undefined {
    const own = ownModelOf(agent)
    return steering.modelFor(sessionOf(agent), own ?? proposed) ?? own
  }

  async function forTopLevel(agent: Agent, proposed: Selection): Promise<Selection | undefined> {
    const session = sessionOf(agent)
    if (!steering.modelFor(session, proposed)) return undefined
    if (mayBePick(ctx, agent, proposed)) {
      const isAsBefore = isSameSelection(proposed, rerouted.get(agent)?.proposed)
      const pick = await newPick(ctx, agent, isAsBefore ? undefined : proposed)
      if (pick) steering.picked(session, pick)
    }
    return steering.modelFor(session, proposed)
  }

  /** A fault of ours must not fail the request here. `gate.ts` has the last word. */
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
    const tried = last?.step === `${turn}.${step}` ? last : undefined
    const isRetry = !!tried && isSameSelection(proposed, tried.proposed)
    // Between two tries of one step, only another plugin comes up with a third model. It has its turn before we have ours.
    if (tried && !isRetry && !isSameRoute(proposed, tried.chosen)) return config
    let chosen = await wanted(agent, proposed)
    // A retry proposes the model that the step began with. By now nothing may say that this was a fallback.
    if (isRetry) chosen ??= (await wanted(agent, tried.chosen)) ?? tried.chosen
    if (!chosen) return config
    const pending = !isSameSelection(chosen, proposed)
    rerouted.set(agent, { step: `${turn}.${step}`, proposed, chosen, own: last?.own ?? proposed, pending })
    return withModel(config, chosen)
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
