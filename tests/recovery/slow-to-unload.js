// Uses the plugin's service, and holds up its unload until the host is told to exit.
import { once } from 'node:events'

export const inject = ['autoresume']

export function apply(ctx) {
  ctx.effect(() => async () => {
    console.error('unloading slowly')
    await once(process, 'SIGTERM')
  })
}
