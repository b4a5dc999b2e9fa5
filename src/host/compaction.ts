import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { service } from './services.ts'
import type { Compacted } from './types.ts'

/** Compaction belongs to the session's preset, and some presets have none. */
export async function compact(ctx: Context, agent: Agent, signal: AbortSignal): Promise<Compacted> {
  const engine = service(ctx, 'agentPresets')?.serviceFor(agent, 'compaction') ?? service(ctx, 'compaction')
  try {
    return (await engine?.compactNow(agent, signal)) ? 'logged' : 'impossible'
  } catch (error) {
    const { code } = error as { code?: string }
    if (code === 'cancelled') return 'stopped'
    if (code === 'summary' || code === 'changed' || signal.aborted) return 'logged'
    throw error
  }
}
