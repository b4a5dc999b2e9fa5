/** An outage or a rate limit. The work goes on after a wait that grows while continues finish no step. */
import { continuesSince } from '../job/counts.ts'
import { stableHash } from '../message-id.ts'
import { MINUTE } from '../settings.ts'
import type { Case } from '../situation.ts'
import { ATTEMPTS, retryAt, statedTime } from '../route/wait.ts'
import type { Remedy } from './remedy.ts'

const BACKOFF_FACTOR = 5
const LONGEST_BACKOFF_MS = 10 * MINUTE
const JITTER = 0.1
const UNSTATED_RATE_LIMIT_MS = MINUTE

function backoffMs({ history, turn, settings: { retryDelayMs } }: Case): number {
  const failures = continuesSince(history.counts, 'step').filter(({ failed }) => failed).length
  // The jitter is fixed, so that every reader of one log works out the same time.
  const spread = 1 + JITTER * ((stableHash(`${turn.number}:${history.header.id}`) % 2001) / 1000 - 1)
  const longest = Math.max(retryDelayMs, LONGEST_BACKOFF_MS)
  // The bound on the power keeps a first delay of 0 from meeting Infinity.
  const plain = Math.min(retryDelayMs * BACKOFF_FACTOR ** Math.min(failures, 64), longest)
  return Math.round(Math.min(plain * spread, longest))
}

export const retry: Remedy = {
  name: 'retry',
  matches: ({ failure }) => failure?.class === 'transient' || failure?.class === 'rate-limit',
  guards: [ATTEMPTS],
  due(at) {
    const unstatedLimit = at.stop.failure?.class === 'rate-limit' && statedTime(at.stop) === undefined
    return retryAt(at, at.stop.at + Math.max(backoffMs(at), unstatedLimit ? UNSTATED_RATE_LIMIT_MS : 0))
  },
}
