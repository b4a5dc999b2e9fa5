/** The page's calls to the plugin, through the host's gateway. */
import type { QueueItem } from '../host/browser.ts'
import type { PolledStatus } from '../surfaces/browser.ts'
import type { Overview, PageStatus } from '../surfaces/overview.ts'
import type { AskQueue } from './hidden-queue.ts'
import { type ClientContext, NAME, type Result } from './host.ts'
import type { AskOverview } from './panel/feed.ts'
import { type SettingsServer, settingsServer } from './settings/server.ts'
import type { Server } from './watch.ts'

const CALL_TIMEOUT_MS = 5000
/** A save waits for the plugin to start again, and a test for the slowest notifier. */
const SETTINGS_TIMEOUT_MS = 60_000

async function call<Value>(
  ctx: ClientContext,
  method: string,
  args: object,
  { namespace = NAME, timeoutMs = CALL_TIMEOUT_MS } = {},
): Promise<Result<Value> | 'no-remote'> {
  const rpc = ctx.get('connection')?.rpc
  if (!rpc) return 'no-remote'
  try {
    const signal = AbortSignal.timeout(timeoutMs)
    return await rpc.call<Value>('/api', `${namespace}/${method}`, { args }, signal)
  } catch (error) {
    // The host gives the status of the response only in its message.
    if (/\bHTTP 404\b/.test(String(error))) return 'no-remote'
    throw error
  }
}

async function ask<Value>(ctx: ClientContext, method: string, args: object): Promise<Value | null | 'no-remote'> {
  const answer = await call<Value>(ctx, method, args)
  return answer === 'no-remote' ? answer : (answer.ok && answer.value) || null
}

export function connectServer(ctx: ClientContext): Server & { overview: AskOverview; queue: AskQueue } {
  return {
    status: (sessionId) => ask<PolledStatus>(ctx, 'status', { sessionId }),
    overview: (language, pages) => ask<Overview>(ctx, 'overview', { language, pages }),
    queue: (sessionId) => ask<QueueItem[]>(ctx, 'queue', { sessionId }),
    async dismiss(sessionId) {
      const answer = await call<PageStatus>(ctx, 'dismiss', { sessionId })
      if (answer !== 'no-remote' && !answer.ok) throw new Error(answer.error.message)
      if (answer === 'no-remote' || !answer.value) throw new Error('HTTP 404')
      return answer.value
    },
    async command(sessionId, word) {
      const answer = await ctx.remote.commands.execute(sessionId, `/${NAME} ${word}`, [])
      if (!answer.ok) throw new Error(answer.error.message)
      if (!answer.value) throw new Error(`the host has no /${NAME} command`)
      const { kind, text = '' } = answer.value.result
      return kind === 'success' ? undefined : text
    },
  }
}

export function connectSettings(ctx: ClientContext): SettingsServer {
  return settingsServer(async <Value>(method: string, args: object): Promise<Value> => {
    const answer = await call<Value>(ctx, method, args, {
      namespace: `${NAME}Settings`,
      timeoutMs: SETTINGS_TIMEOUT_MS,
    })
    if (answer === 'no-remote' || !answer.ok || !answer.value) throw new Error(`no answer to ${method}`)
    return answer.value
  })
}
