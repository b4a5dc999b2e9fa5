// The projection by which later hosts show a Continue button of their own: the position of a failed turn's end.
export const inject = ['sessionProjections']

export function apply(ctx) {
  ctx.sessionProjections.register({
    key: 'conversationContinuation',
    stateVersion: 1,
    schema: { parse: (value) => value },
    init: () => null,
    apply(state, { type, seq, data }) {
      if (type === 'turn/start') return null
      return type === 'turn/end' && data.reason.kind === 'error' ? seq : state
    },
    view: (state) => state,
  })
}
