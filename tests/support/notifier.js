// A plugin that uses the service as docs/service.md shows, and lets a test call it through a slash command.
export const inject = ['autoresume', 'commands']

export function apply(ctx) {
  ctx.on('autoresume/decision', (decision) => console.error(`notifier: ${JSON.stringify(decision)}`))
  ctx.on('autoresume/decision', () => Promise.reject(new Error('a careless listener')))
  ctx.commands.register({
    name: 'service',
    description: 'Calls ctx.autoresume',
    handler: async ({ rawInput }) => {
      const [method, id] = rawInput.trim().split(' ')
      return { kind: 'success', text: JSON.stringify(await ctx.autoresume[method](id)) }
    },
  })
}
