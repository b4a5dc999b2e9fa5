// Another plugin's `llm/stream` listener, which takes the front again before each request. It is copied into a profile.
export async function apply(ctx) {
  const { isAgentLoopRequest } = await ctx.get('loader').import('@deepseek-ai/dsh-llm')
  function observe(request, next) {
    if (request.tools?.length) console.error(`observed ${request.sessionId} marked=${isAgentLoopRequest(request)}`)
    return next()
  }
  let stop = ctx.on('llm/stream', observe, { prepend: true })
  ctx.on('agent/request', (_, next) => {
    stop()
    stop = ctx.on('llm/stream', observe, { prepend: true })
    return next()
  })
}
