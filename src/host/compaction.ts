import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Conversation } from '../core/situation.ts'
import { isSameRoute } from '../log/events.ts'
import { selectorOf } from './selection.ts'
import { type Compaction, service } from './services.ts'
import type { Compacted } from './types.ts'

/** Compaction belongs to the session's preset, and some presets have none. */
const engineOf = (ctx: Context, agent: Agent): Compaction | undefined =>
  service(ctx, 'agentPresets')?.serviceFor(agent, 'compaction') ?? service(ctx, 'compaction')

/**
 * A host with `agent.model` has its engine check each switch. At the new model's threshold it asks the old one for a
 * summary, and it fails the turn if the new model's window leaves no threshold above what a summary would keep.
 */
export function switchLimitOf(ctx: Context, agent: Agent): Conversation['switchLimit'] {
  const config = selectorOf(agent) && engineOf(ctx, agent)?.config
  if (!config?.auto) return undefined
  return (route, { window = 0, outputCap = 0 }) => {
    const own = config.modelPolicies?.find((policy) => isSameRoute(policy, route))
    const { thresholdRatio = config.thresholdRatio, headroomTokens = config.headroomTokens } = own ?? {}
    const { retainTokens, retainRatio = 0 } = own && (own.retainTokens ?? own.retainRatio) !== undefined ? own : config
    const threshold = Math.floor(Math.min(window * thresholdRatio, window - outputCap - headroomTokens))
    return threshold > Math.max(0, retainTokens ?? (window - outputCap) * retainRatio) ? threshold : 0
  }
}

export async function compact(ctx: Context, agent: Agent, signal: AbortSignal): Promise<Compacted> {
  try {
    return (await engineOf(ctx, agent)?.compactNow(agent, signal)) ? 'logged' : 'impossible'
  } catch (error) {
    const { code } = error as { code?: string }
    if (code === 'cancelled') return 'stopped'
    if (code === 'summary' || code === 'changed' || signal.aborted) return 'logged'
    throw error
  }
}
