/** Tells apart the permanent failures that a new key or a shorter conversation may mend. */
import { all, type Clues, code, either, not, says, status } from './clues.ts'
import type { Diagnosis } from './types.ts'
import * as wording from './wordings.ts'

const tooLong = either(code(/^CONTEXT_WINDOW_EXCEEDED$/i), says(wording.CONTEXT_OVERFLOW))
const overflow = all(tooLong, not(says(wording.ATTACHMENT_TOO_LARGE)))

const { TOO_LARGE, NO_SUCH_MODEL, BROKEN_SETUP, MALFORMED, BLOCKED } = wording
const namesSomethingElse = says(TOO_LARGE, NO_SUCH_MODEL, BROKEN_SETUP, MALFORMED, BLOCKED)
/** The host guesses `AUTH` from any 401 or 403 in the text, so another status overrules it. */
const denied = either(status(/403/), all(code(/^AUTH$/), not(status(/\d/))))

/** An adapter can drop a CDN's challenge page, and what is left says nothing of the key. */
const deniedWithoutWords = all(status(/403/), says(/status code \(no body\)|api error \(http \d{3}\)/))

const badCredential = either(
  code(/^(?:(?:MISSING|INVALID)_CREDENTIAL|ACCOUNT_(?:SIGN_IN_REQUIRED|TOKEN_INVALID))$/i),
  all(not(says(wording.REFUSED)), either(status(/401/), says(wording.BAD_KEY), all(denied, not(namesSomethingElse)))),
)

const codedAsRefusal = either(code(/^CONTENT_(?:FILTER|REFUSED)$/i), status(/451/))
export const refusedOnPolicy = either(says(wording.REFUSED, wording.MAY_BE_REFUSED), codedAsRefusal)

/** For a failure that the built-in rules call `permanent`. `recognised` says whether one of them knows why. */
export function causeOf(clues: Clues, recognised: boolean): Diagnosis['cause'] {
  if (overflow(clues)) return 'context'
  if (deniedWithoutWords(clues)) return 'unrecognised'
  if (badCredential(clues)) return 'credential'
  return recognised || refusedOnPolicy(clues) ? undefined : 'unrecognised'
}
