/** The moment before each step of a turn, at which a message can be added or the turn ended. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { HostMessage, LiveSession, StepGate } from './types.ts'

interface Step {
  agent: Agent
  messages?: HostMessage[]
  step: number
}

type Decision = { kind: 'enter'; messages: HostMessage[] } | { kind: 'reject' }
type OnStep = (name: string, listener: (step: Step, next: () => Promise<Decision>) => unknown, options: object) => void

export function gateSteps(
  ctx: Context,
  sessionOf: (agent: Agent) => LiveSession,
  gate: StepGate,
  onError: (error: unknown) => void,
): void {
  /** A fault of ours must not fail the step. */
  function ask({ agent, messages = [], step }: Step): ReturnType<StepGate> {
    try {
      const session = sessionOf(agent)
      const verdict = gate(session, { number: step, messages })
      // The step's messages have left the queue, and the host would drop them.
      if (verdict === 'end') for (const message of messages.toReversed()) session.park('next-step', message, 'first')
      return verdict
    } catch (error) {
      onError(error)
      return []
    }
  }

  async function onStep(step: Step, next: () => Promise<Decision>): Promise<Decision> {
    const verdict = ask(step)
    if (verdict === 'end') return { kind: 'reject' }
    const decision = await next()
    return verdict.length > 0 && decision.kind === 'enter'
      ? { ...decision, messages: [...decision.messages, ...verdict] }
      : decision
  }
  ;(ctx.on as OnStep)('agent/pre-step', onStep, { prepend: true })
}
