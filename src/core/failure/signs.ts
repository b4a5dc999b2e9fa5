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
export const waitsHours: Test = (clues) =>
  (clues.delayMs ?? 0) >= LONG_WAIT_MS && !says(wording.NO_ACCESS, wording.MALFORMED)(clues)

/** A longer wait that is stated beside the zero is the one to believe. */
export const resetsAtOnce: Test = all(
  says(wording.ZERO_RESET),
  (clues) => (clues.delayMs === undefined ? !clues.statesTime : clues.delayMs <= MINUTE_MS),
  says(wording.LONG_WINDOW, wording.ALLOWANCE),
  not(status(/401|404|405|413/)),
)

/** For words that providers also use as a `type` for failures of every kind. */
function messageSays(...patterns: RegExp[]): Test {
  return (clues) => says(...patterns)({ ...clues, words: toWords(clues.message) })
}

const offersMore = says(/(?:for|unlock|get) (?:more|higher|faster)|to (?:raise|increase|lift)|解锁|提[升高]|更[高多]/)
/** Beside a limit, a plea for money is only an offer. */
const asksForMoney = all(
  says(wording.ASKS_FOR_MONEY),
  not(either(says(wording.SHORT_WINDOW), statesTime, linksToLimits, all(status(/429/), offersMore))),
  not(messageSays(wording.RATE_LIMITED, wording.BAD_KEY)),
)
export const demandsPayment: Test = all(either(says(wording.CREDIT_SPENT), asksForMoney), not(says(wording.ALLOWANCE)))

const quota = either(code(/^(?:ACCOUNT_)?QUOTA$/), ({ message }) => message === 'QUOTA')
export const quotaAsLimit: Test = either(says(/insufficient quota|quota exceeded error/), all(quota, statesTime))
const spentQuota = either(all(status(/403/), says(wording.QUOTA)), all(quota, not(quotaAsLimit)))
export const pointsToBilling: Test = either(says(wording.BILLING), spentQuota)
export const hintsAtMoney: Test = either(says(wording.HINTS_AT_MONEY), status(/402/), quota)

/** A link in the request that is down is not the provider's outage. */
const blamesServer = all(messageSays(wording.OUTAGE), not(messageSays(/image|\burl\b|download|图片|下载/)))
/** Gateways answer 400 when their upstream failed, or gave them nothing to pass on. */
export const falseRejection: Test = either(
  all(status(/400/), says(/status code \(no body\)|\boverloaded\b/)),
  all(status(/400|409|42[2-5]/), blamesServer, not(says(wording.MAY_BE_REFUSED))),
)

/** A gateway's 500 may pass on a rejection without its status. */
export const falseFault: Test = all(status(/500/), messageSays(wording.BLAMES_REQUEST), not(says(wording.NO_ROOM)))

/** A gateway complains of its upstream's answer in the same words as of a request. */
const ofAnswer = messageSays(/(?:pars|decod|serializ)(?:e|ing) (?:the |upstream )?response|解析响应|响应中?缺少/)
export const malformed: Test = all(says(wording.MALFORMED), not(ofAnswer))

export const challengePage: Test = all(
  either(status(/403/), not(status(/\d/))),
  ({ sources }) => /<(?:!doctype html|html|title)/i.test(sources.join('\n')),
  either(says(wording.CHALLENGE), ({ sources }) => /cf[-_]chl|enable javascript and cookies/i.test(sources.join('\n'))),
)

/** `UNKNOWN` is the host's code for a fault outside the adapters, where JSON is a file and no frame. */
export const brokenStream: Test = all(
  either(says(wording.BROKEN_STREAM), all(says(wording.NOT_JSON), not(code(/^UNKNOWN$/)))),
  not(says(wording.BLAMES_REQUEST, wording.MAY_BE_REFUSED)),
)
