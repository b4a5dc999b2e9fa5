/** The ways in which an attempt can fail, and what follows from each. */
import type { Finish } from './chunks.ts'

interface Rule {
  /** How many attempts a review may have in all, once this fault has occurred. */
  attempts: number
  /** The review's failure code when this fault is its last. */
  code: string
  /** The model may not have seen the policy. */
  repeatPolicy?: true
  /** The review ends `aborted`, not in `error`. */
  aborts?: true
}

const FORMAT: Rule = { attempts: 3, code: 'REVIEW_INVALID_RESPONSE', repeatPolicy: true }
const DEADLINE: Rule = { attempts: 3, code: 'REVIEW_TIMEOUT' }
const PROVIDER: Rule = { attempts: 3, code: 'REVIEW_PROVIDER_UNAVAILABLE' }
const CANCELLED: Rule = { attempts: 1, code: 'REVIEW_CANCELLED', aborts: true }

const RULES = {
  'invalid-verdict': FORMAT,
  'invalid-blocks': FORMAT,
  'invalid-stream': FORMAT,
  'max-tokens': FORMAT,
  'tool-calls': FORMAT,
  'attempt-timeout': DEADLINE,
  'first-content-timeout': DEADLINE,
  'idle-timeout': DEADLINE,
  'cut-stream': PROVIDER,
  'transient-failure': PROVIDER,
  'long-wait': { ...PROVIDER, attempts: 1 },
  'too-large': { attempts: 2, code: 'REVIEW_TOO_LARGE' },
  'permanent-failure': { attempts: 1, code: 'REVIEW_PROVIDER_FAILED' },
  'allow-after-refusal': { attempts: 1, code: 'REVIEW_ALLOW_AFTER_REFUSAL' },
  cancelled: CANCELLED,
  unloaded: CANCELLED,
} satisfies Record<string, Rule>

export interface Fault {
  class: keyof typeof RULES
  /** The main model reads this, so it is a word from a fixed list and never text from a response. */
  detail?: string
  retryAfterMs?: number
}

export const ruleFor = (fault: Fault): Rule => RULES[fault.class]

export const describeFaults = (faults: readonly Fault[]): string =>
  faults.map((fault) => (fault.detail ? `${fault.class} (${fault.detail})` : fault.class)).join(', ')

/** A review that gives up fails. Even a made-up denial would be wrong: it can open an approval prompt. */
export function failureChunk(earlier: readonly Fault[], last: Fault): Finish {
  const { code, aborts } = ruleFor(last)
  const failure = { code, message: `The review guard got no usable verdict: ${describeFaults([...earlier, last])}` }
  return { type: 'finish', reason: { kind: aborts ? 'aborted' : 'error', failure } }
}
