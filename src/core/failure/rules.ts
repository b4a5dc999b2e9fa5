import { all, code, either, not, says, status, type Test } from './clues.ts'
import * as sign from './signs.ts'
import type { FailureClass } from './types.ts'
import * as wording from './wordings.ts'

/** `unrecognised` is `permanent` for want of anything better. */
export type Rule = [FailureClass | 'unrecognised', name: string, fits: Test]

const FINAL_CODES =
  /^(?:UNKNOWN_MODEL|MODEL_(?:NOT_FOUND|UNSUPPORTED)|(?:MISSING|INVALID)_CREDENTIAL|NO_(?:ADAPTER|CREDENTIAL_STORE)|INVALID_(?:MODEL_\w{1,30}|REPLAY_STATE|CONFIG)|UNSUPPORTED_\w{1,30}|CONTEXT_WINDOW_EXCEEDED|CONTENT_(?:FILTER|REFUSED)|ACCOUNT_(?:SIGN_IN_REQUIRED|TOKEN_INVALID)|CLIENT_UPGRADE_REQUIRED|IMAGE_OFFLOAD_REQUIRED|TOOL_ACTIVATION_FAILED)$/i
const TRANSPORT_CODES = /^(?:TRANSPORT|TIMEOUT|STREAM_CLOSED|(?:EMPTY|MALFORMED|INVALID)_RESPONSE)$/

/** The first that fits decides. A named cause outranks a status, which outranks vague words and the host's guess. */
export const RULES: readonly Rule[] = [
  ['transient', 'the turn stalled', ({ codes }) => codes[0] === 'STALLED'],
  ['permanent', 'a code that no wait can mend', code(FINAL_CODES)],
  ['transient', "a CDN's challenge page", sign.challengePage],
  ['permanent', 'the request is too large', either(says(wording.TOO_LARGE), sign.exceedsWholeLimit)],
  ['balance', 'the balance or plan has run out', says(wording.NEEDS_PAYMENT)],
  ['permanent', 'refused by policy', says(wording.REFUSED)],
  ['permanent', 'the model is not offered', says(wording.NO_SUCH_MODEL)],
  ['permanent', 'a fault in the setup', says(wording.BROKEN_SETUP)],
  ['rate-limit', 'a limit that resets at once', sign.resetsAtOnce],
  ['quota-window', 'a limit by the hour, day, week or month', says(wording.LONG_WINDOW)],
  ['balance', 'a demand for payment', sign.demandsPayment],
  ['permanent', 'a status that rejects the key, address or size', status(/401|404|405|413/)],
  ['quota-window', 'a stated wait of hours', sign.waitsHours],
  ['rate-limit', 'a limit by the second or minute, or on concurrency', says(wording.SHORT_WINDOW)],
  ['quota-window', 'an allowance that resets', says(wording.ALLOWANCE)],
  ['balance', 'status 402', status(/402/)],
  ['rate-limit', 'a rate limit', either(says(wording.RATE_LIMITED), all(status(/429/), sign.linksToLimits))],
  ['balance', 'billing or a quota, with no sign of a limit', sign.pointsToBilling],
  ['permanent', 'access was denied', says(wording.NO_ACCESS)],
  ['rate-limit', 'status 429, or a quota with no sign of payment', either(status(/429/), sign.quotaAsLimit)],
  ['permanent', 'the request is malformed or not supported', sign.malformed],
  ['permanent', 'the model or its template is broken', all(says(wording.BROKEN_MODEL), not(says(wording.NOT_YET)))],
  ['transient', "a server's fault sent as a 4xx", sign.falseRejection],
  ['transient', 'a status for a timeout or server fault', all(status(/408|499|5(?!01|05)\d\d/), not(sign.falseFault))],
  ['permanent', 'a status that says what is wrong', status(/40[367]|41[0145]|431|451|50[15]/)],
  ['permanent', 'the request was blocked', all(status(/4\d\d/), says(wording.BLOCKED))],
  ['unrecognised', 'a rejection in words that no rule recognises', status(/\d/)],
  ['rate-limit', "the host's code for a rate limit", sign.guessed('RATE_LIMIT', /\b429\b/)],
  ['transient', 'the provider is down or busy', either(says(wording.OUTAGE), sign.guessed('SERVER', /\b5\d\d\b/))],
  [
    'transient',
    'a network fault or a cut stream',
    either(says(wording.NETWORK), code(TRANSPORT_CODES), sign.brokenStream),
  ],
  ['transient', 'advice to try again', all(says(wording.RETRY_ADVICE), not(says(wording.INVALID)))],
]
