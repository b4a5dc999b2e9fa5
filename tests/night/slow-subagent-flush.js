// Holds the last write of each subagent's log until `file` exists, as a busy disk does. It is copied into a profile.
import { existsSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'

export const inject = ['agents']

export function apply(ctx, { file }) {
  ctx.on('session/flush', async (session) => {
    const hasEnded = session.events.some(({ type }) => type === 'turn/end')
    if (session.header.origin !== 'subagent' || !hasEnded || ctx.agents.get(session.id)?.status !== 'idle') return
    console.error('the flush is held')
    while (!existsSync(file)) await setTimeout(50)
  })
}
