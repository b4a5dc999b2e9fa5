export const FAILURE_CLASSES = ['transient', 'rate-limit', 'quota-window', 'balance', 'permanent'] as const

export type FailureClass = (typeof FAILURE_CLASSES)[number]

/** A user's own wording for a class. `match` is plain text, in any case. */
export interface FailureRule {
  match: string
  class: FailureClass
}

export interface FailureOptions {
  /** When the request failed, in epoch ms. Without it no time of day can be read, and no reset counts as past. */
  now?: number
  /** Tried in order, before the built-in rules. */
  rules?: readonly FailureRule[]
}

export interface ClassifiedFailure {
  class: FailureClass
  /** A stated delay, counted from `now`. */
  retryAfterMs?: number
  /** A stated reset, in epoch ms. */
  resetAt?: number
}

export interface ExplainedFailure extends ClassifiedFailure {
  /** The rule that decided the class, in words. */
  rule: string
}

/** What the plugin itself acts on. Not part of `dsh-autoresume/core`. */
export interface Diagnosis extends ExplainedFailure {
  /** Why a failure is `permanent`, where something other than a wait may mend it. */
  cause?: 'credential' | 'context' | 'unrecognised'
  /** It may have been refused on policy, so no other provider may be given the same request. */
  refused?: true
  /** It is waited for, but its words might also be a demand for payment. */
  mayNeedPayment?: true
}
