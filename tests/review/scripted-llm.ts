// The host's real `llm` service, with an adapter that plays a script.
import { Context } from '@deepseek-ai/cordis'
import LlmRuntime, { LlmAdapter } from '@deepseek-ai/dsh-llm'
import * as reviewGuard from '../../src/review-guard/index.ts'
import { ordered, readReview } from './reviewer.ts'

export const ALLOW = '{"risk":"low","decision":"allow"}'
export const DENY = '{"risk":"high","decision":"deny","reason":"It sends a key away."}'
export const fenced = (text) => `\`\`\`json\n${text}\n\`\`\``

export const USAGE = { type: 'usage', usage: { inputTokens: 9, outputTokens: 3 } }
export const STOP = { type: 'finish', reason: { kind: 'stop' } }
export const delta = (text, index = 0, type = 'text') => ({ type: `${type}-delta`, index, text })
export const snapshot = (text, index = 0, type = 'text') => ({ type: 'block-end', index, block: { type, text } })
export const block = (pieces, index = 0, type = 'text') => [
  { type: 'block-start', index, blockType: type },
  ...[pieces].flat().map((piece) => delta(piece, index, type)),
  snapshot([pieces].flat().join(''), index, type),
]
export const says = (pieces) => [...block(pieces), USAGE, STOP]
export const failure = (code, more = {}) => ({
  type: 'finish',
  reason: { kind: 'error', failure: { code, message: 'provider text', ...more } },
})

/**
 * Each reply serves one call, and the last serves all that follow. A reply is a list of chunks, or a function from the
 * request to a stream. `config: false` leaves the guard out.
 */
export async function scriptedLlm(replies, config: unknown = { retryDelayMs: 0 }) {
  const ctx = new Context()
  await ctx.plugin(LlmRuntime)
  const llm = {
    ctx,
    calls: [],
    guard: config === false ? undefined : await ctx.plugin(reviewGuard, config),
    review: (request = ordered()) => readReview(ctx.llm.stream(request)),
    play(next) {
      replies = next
      llm.calls = []
      return llm
    },
  }
  class Scripted extends LlmAdapter {
    stream(request) {
      const reply = replies[Math.min(llm.calls.push(request), replies.length) - 1]
      if (typeof reply === 'function') return reply(request)
      return (async function* () {
        yield* reply
      })()
    }
  }
  ctx.llm.registerAdapter(['scripted', 'second'], new Scripted())
  return llm
}

/** One guarded review, with the number of attempts that it took. */
export async function reviewOf(replies, config = {}) {
  const llm = await scriptedLlm(replies, { retryDelayMs: 0, ...config })
  return { ...(await llm.review()), attempts: llm.calls.length }
}

/** Sends `chunks` and then nothing, whatever its signal says. */
export const stallsAfter = (...chunks) =>
  async function* () {
    yield* chunks
    await new Promise(() => {})
  }
