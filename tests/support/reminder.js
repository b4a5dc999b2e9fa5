// `/remind` starts a turn that no person asked for, with the source that the host's scheduler gives its own.
import { randomUUID } from 'node:crypto'

export const inject = ['commands']

export function apply(ctx) {
  function handler({ agent }) {
    const source = { kind: 'plugin', plugin: 'schedule' }
    agent.followup({ id: randomUUID(), role: 'user', content: [{ type: 'text', text: 'Check the build.' }], source })
    return { kind: 'success', text: 'Reminded.' }
  }
  ctx.effect(() => ctx.commands.register({ name: 'remind', description: 'Start a turn', handler }))
}
