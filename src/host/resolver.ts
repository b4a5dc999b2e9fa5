/**
 * Loads a stored session through the web app's own resolver, which restores its provider, model and preset.
 * `agents.resume` would restore none of them, and would tie the agent's life to this plugin's.
 */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { service } from './services.ts'
import { withShortListing } from './short-listing.ts'
import { readsByHandle } from './stored.ts'
import { SessionHeld } from './types.ts'

export interface Resolver {
  name: string
  resolve(id: string): Promise<Agent | undefined>
}

/** 0.2 has a code for a held lock. 0.1.5 names it only in the message. */
const HELD = /writer-held|SessionAlreadyOwned|already owned/i

export function findResolver(ctx: Context): Resolver | undefined {
  const controller = service(ctx, 'sessionController')
  if (controller?.resolveAgent) {
    return {
      name: 'sessionController.resolveAgent',
      async resolve(id) {
        const { agent, error } = (await controller.resolveAgent?.(id)) ?? {}
        if (error) throw new Error(`${error.code}: ${error.message}`)
        return agent
      },
    }
  }
  // Until `apiProxy` has loaded, this lookup finds live agents only.
  const lookup = service(ctx, 'apiProxy') ? service(ctx, 'typert')?.lookups.get('agent') : undefined
  if (!lookup) return undefined
  return {
    name: 'typert agent lookup',
    resolve(id) {
      const store = service(ctx, 'sessionPersistence')
      return store && !readsByHandle(store) ? withShortListing(store, id, () => lookup.resolve(id)) : lookup.resolve(id)
    },
  }
}

export async function resolveAgent(ctx: Context, id: string): Promise<Agent> {
  const resolver = findResolver(ctx)
  if (!resolver) throw new Error('the host has no session resolver')
  try {
    const agent = await resolver.resolve(id)
    if (!agent) throw new Error('the host does not know this session')
    return agent
  } catch (error) {
    // 0.1.0 wraps the cause in a `failure`.
    const { failure } = error as { failure?: { code: string; message: string } }
    const cause = failure ? `${failure.code}: ${failure.message}` : String(error).replace(/^Error: /, '')
    throw new (HELD.test(cause) ? SessionHeld : Error)(cause, { cause: error })
  }
}
