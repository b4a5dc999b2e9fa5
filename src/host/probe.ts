import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import { type Failure, PLUGIN_NAME, type Route } from '../log/events.ts'
import { required } from './services.ts'

/** The request names no session and is written to no log, so its source needs no log format. */
export async function probeRoute(ctx: Context, route: Route, signal: AbortSignal): Promise<Failure | undefined> {
  const source = { kind: `plugin:${PLUGIN_NAME}` }
  const messages = [{ id: randomUUID(), role: 'user', content: [{ type: 'text', text: 'ping' }], source }]
  try {
    for await (const { type, reason } of required(ctx, 'llm').stream({ ...route, messages, maxTokens: 1, signal })) {
      if (type !== 'finish') continue
      // The host takes an answer with no text for a failure, and one token may well be none.
      if (reason?.failure?.code === 'EMPTY_RESPONSE') return undefined
      return reason?.kind === 'error' || reason?.kind === 'aborted' ? (reason.failure ?? {}) : undefined
    }
    return { code: 'STREAM_CLOSED' }
  } catch (error) {
    const { failure, code } = error as { failure?: Failure; code?: string }
    return failure ?? { code, message: String(error) }
  }
}
