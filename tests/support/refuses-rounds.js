// Another plugin that turns down every step in a session whose goal has this objective.
export const inject = ['goals']

export function apply(ctx, { objective, prepend }) {
  const isMeant = (agent) => ctx.goals.get(agent)?.objective === objective
  ctx.on('agent/pre-step', ({ agent }, next) => (isMeant(agent) ? { kind: 'reject' } : next()), { prepend })
}
