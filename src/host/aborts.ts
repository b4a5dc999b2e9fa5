/** Who aborted a turn, from the turn's own signal. The log can lack the ending, and then only the signal tells. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { SessionNote } from '../core/note.ts'
import { service } from './services.ts'

interface Step {
  agent: Agent
  turn: number
  signal: AbortSignal
}

/** A config reload runs the plugin again, perhaps in the middle of the very request that a person then stops. */
const LAST_STEPS = Symbol.for('dsh-autoresume.lastSteps')
const lastSteps = ((globalThis as { [LAST_STEPS]?: WeakMap<Agent, Step> })[LAST_STEPS] ??= new WeakMap<Agent, Step>())

export function abortOf(agent: Agent): SessionNote['aborted'] {
  const step = lastSteps.get(agent)
  if (!step?.signal.aborted) return undefined
  const { kind = 'legacy' } = (step.signal.reason ?? {}) as { kind?: string }
  return { turn: step.turn, by: kind }
}

type OnStep = (name: string, listener: (step: Step, next: () => unknown) => unknown, options: object) => void

/** `listener` runs inside the abort itself, and must not throw. */
export function watchAborts(ctx: Context, listener: (agent: Agent) => void): void {
  const followed = new WeakSet<AbortSignal>()
  function follow({ agent, turn, signal }: Step): void {
    if (followed.has(signal)) return
    followed.add(signal)
    lastSteps.set(agent, { agent, turn, signal })
    signal.addEventListener('abort', () => listener(agent), { once: true })
  }
  for (const agent of service(ctx, 'agents')?.list() ?? []) {
    const step = lastSteps.get(agent)
    if (step) follow(step)
  }
  // Ahead of the other listeners, since compaction sends its request from this event.
  ;(ctx.on as OnStep)('agent/pre-step', (step, next) => (follow(step), next()), { prepend: true })
}
