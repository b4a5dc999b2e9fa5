// Another fallback plugin, which tries one more model inside the step that failed. It is copied into a profile.
export function apply(ctx, route) {
  const failedSteps = new Set()
  const keyOf = ({ agent, turn, step }) => [agent.id, turn, step].join()
  ctx.on('agent/request-error', (payload, next) => {
    if (failedSteps.has(keyOf(payload))) return next()
    failedSteps.add(keyOf(payload))
    return Promise.resolve({ kind: 'retry' })
  })
  ctx.on('agent/request', async (payload, next) => (failedSteps.has(keyOf(payload)) ? (await next(), route) : next()), {
    prepend: true,
  })
}
