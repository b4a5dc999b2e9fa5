// A plugin that times each step inside the host, from its first chunk to its answer, and writes that to stderr.
export function apply(ctx) {
  let stream
  ctx.on('session/event', (session, { type }) => {
    if (type === 'assistant/chunk') {
      // Where the stall watch keeps the requests that it relays.
      stream ??= {
        start: performance.now(),
        chunks: 0,
        watched: !!globalThis[Symbol.for('dsh-autoresume.openRequests')]?.has(session.id),
      }
      stream.chunks++
    } else if (type === 'assistant/message') {
      console.error(`stream: ${JSON.stringify({ ...stream, ms: performance.now() - stream.start })}`)
      stream = undefined
    }
  })
}
