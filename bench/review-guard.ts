// The time that the guard adds to a review that needs no repair, on the host's real `llm` service.
import { ordered, sectioned } from '../tests/review/reviewer.ts'
import { ALLOW, block, scriptedLlm, STOP, USAGE } from '../tests/review/scripted-llm.ts'
import { median } from './median.ts'

const WARM_UP = 200
const ROUNDS = 1000
const GOAL_MS = 1
const EARLIER_CALLS = 200

const verdict = [...block(ALLOW.match(/.{1,3}/g), 1), USAGE, STOP]
const reasoned = [...block(Array(300).fill(' word'), 0, 'reasoning'), ...verdict]
const CASES = [
  ['sectioned request, verdict only', sectioned({}, EARLIER_CALLS), verdict],
  ['ordered request, verdict only', ordered({}, EARLIER_CALLS), verdict],
  ['ordered request, 300 reasoning fragments', ordered({}, EARLIER_CALLS), reasoned],
]

async function timeReview(llm, request, reply) {
  const start = performance.now()
  const stream = llm.play([reply]).ctx.llm.stream({ ...request, signal: new AbortController().signal })
  let ending
  for await (const chunk of stream) ending = chunk.reason?.kind
  const ms = performance.now() - start
  if (ending !== 'stop' || llm.calls.length !== 1) throw new Error('The review under measurement was not clean')
  return ms
}

/** Each round times one review with the guard and one without, so that load on the machine falls on both. */
export async function benchReviewGuard() {
  const bare = await scriptedLlm([], false)
  const guarded = await scriptedLlm([], {})
  const rows = []
  for (const [name, request, reply] of CASES) {
    const gains = []
    for (let round = 0; round < WARM_UP + ROUNDS; round++) {
      gains.push((await timeReview(guarded, request, reply)) - (await timeReview(bare, request, reply)))
    }
    const gain = median(gains.slice(WARM_UP))
    rows.push({
      name: `Review guard, median time added to a clean review (${name})`,
      goal: `under ${GOAL_MS} ms`,
      measured: `${gain.toFixed(2)} ms`,
      met: gain < GOAL_MS,
    })
  }
  return rows
}
