/** The tests that take more than one wording, code or status. */
import { all, code, either, not, says, status, type Test, toWords } from './clues.ts'
import * as wording from './wordings.ts'

/** The host guesses these codes from any digits in the text, so they mean nothing where the digits were no status. */
export function guessed(name: string, digits: RegExp): Test {
  return ({ codes, text }) => codes.includes(name) && !digits.test(text)
}

/** Waiting cannot help a request that asks for more than the limit itself. */
export const exceedsWholeLimit: Test = ({ words }) => {
  const [, limit, requested] = /limit:? (\d{1,12}),(?: used:? \d{1,12},)? requested:? ~?(\d{1,12})/.exec(words) ?? []
  return Number(requested) > Number(limit)
}

export const statesTime: Test = (clues) => clues.statesTime
export const linksToLimits: Test = ({ text }) => /[/#](?:rate|token)-limit/.test(text)

const MINUTE_MS = 60_000
/** No limit by the minute asks for so long a wait. */
const LONG_WAIT_MS = 120 * MINUTE_MS

export const waitsHours: Test = all(
  ({ delayMs = 0 }) => delayMs >= LONG_WAIT_MS,
  not(either(says(wording.NO_ACCESS), says(wording.MALFORMED))),
)

/** A longer wait that is stated beside the zero is the one to believe. */
export const resetsAtOnce: Test = all(
  says(wording.ZERO_RESET),
  (clues) => (clues.delayMs === undefined ? !clues.statesTime : clues.delayMs <= MINUTE_MS),
  either(says(wording.LONG_WINDOW), says(wording.ALLOWANCE)),
  not(status(/401|404|405|413/)),
)

/** For words that providers also use as a `type` for failures of every kind. */
function messageSays(pattern: RegExp): Test {
  return ({ message }) => pattern.test(toWords(message))
}

/** Beside a limit, a plea for money is only an offer. */
export const demandsPayment: Test = all(
  says(wording.DEMANDS_PAYMENT),
  not(either(says(wording.SHORT_WINDOW), says(wording.ALLOWANCE), statesTime, linksToLimits)),
  not(either(messageSays(wording.RATE_LIMITED), messageSays(wording.BAD_KEY))),
)

function source(pattern: RegExp): Test {
  return ({ sources }) => sources.some((text) => pattern.test(text))
}

export const challengePage: Test = all(
  either(status(/403/), not(status(/\d/))),
  source(/<(?:!doctype html|html|title)/i),
  either(says(wording.CHALLENGE), source(/cf[-_]chl|enable javascript and cookies/i)),
)

/** `UNKNOWN` is the host's code for a fault outside the adapters, where JSON is a file and no frame. */
export const brokenStream: Test = all(
  either(says(wording.BROKEN_STREAM), all(says(wording.NOT_JSON), not(code(/^UNKNOWN$/)))),
  not(says(/(?:invalid|bad) request/)),
)
