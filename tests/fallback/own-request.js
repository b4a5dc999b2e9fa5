// `/ask PURPOSE TEXT` makes a request in the session's name, as a plugin that writes titles does. It is copied into a profile.
export const inject = ['commands', 'llm']

export function apply(ctx, route) {
  async function handler({ agent, rawInput }) {
    const [, purpose, text] = /(\S+) (.*)/.exec(rawInput)
    const messages = [{ id: 'asked', role: 'user', content: [{ type: 'text', text }], source: { kind: 'user' } }]
    const request = { ...route, messages, sessionId: agent.id, ...(purpose !== 'none' && { purpose }) }
    const chunks = await Array.fromAsync(ctx.llm.stream(request))
    return { kind: 'success', text: chunks.at(-1).reason.kind }
  }
  ctx.effect(() => ctx.commands.register({ name: 'ask', description: 'Ask', input: { hint: 'Text' }, handler }))
}
