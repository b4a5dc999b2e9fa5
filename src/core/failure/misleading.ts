/** Takes out of a failure what would lead the rules astray: a wrong code, and words that are not about the failure. */
import { all, type Clues, either, not, says, status, toWords } from './clues.ts'
import * as wording from './wordings.ts'

const DOUBTFUL =
  'UNKNOWN_MODEL|MODEL_NOT_FOUND|MISSING_CREDENTIAL|NO_ADAPTER|INVALID_MODEL_INFO|CONTEXT_(?:WINDOW|LENGTH)_EXCEEDED'
const DOUBTFUL_CODE = new RegExp(`^(?:${DOUBTFUL})$`, 'i')
const DOUBTFUL_LINES = new RegExp(`^(?:code|type): (?:${DOUBTFUL})$`, 'gim')
/** Providers put these on rejections of every kind. */
const GENERIC_TYPE = /^(?:code|type|status): (?:invalid (?:argument|param(?:eter)?)|validation exception)(?: error)?$/gm

const saysWindow = says(wording.LONG_WINDOW, wording.ALLOWANCE)
const saysRateLimit = says(wording.SHORT_WINDOW, wording.RATE_LIMITED)

const contradictsCode = all(
  status(/429|5\d\d/),
  either(saysRateLimit, saysWindow, says(wording.NO_ROOM, wording.NEEDS_PAYMENT)),
  not(says(wording.CONTEXT_OVERFLOW, wording.NO_SUCH_MODEL, wording.BAD_KEY)),
)

function withoutWrongCode(clues: Clues): Clues {
  const codes = clues.codes.filter((code) => !DOUBTFUL_CODE.test(code))
  if (codes.length === clues.codes.length) return clues
  const rest = { ...clues, codes, words: toWords(clues.text.replace(DOUBTFUL_LINES, '')) }
  return contradictsCode(rest) ? rest : clues
}

/** A passage that names no window stays, since it may be the demand for payment that decides. */
function withoutWindowsIn(passages: RegExp, clues: Clues): Clues {
  const drop = (words: string): string => (saysWindow({ ...clues, words }) ? '\n' : words)
  return { ...clues, words: clues.words.replace(new RegExp(passages, 'g'), drop) }
}

/** Where no other limit is in sight, the advice is all that says which one was hit. */
function withoutAdvice(clues: Clues): Clues {
  const rest = withoutWindowsIn(wording.UPSELL, clues)
  return either(saysRateLimit, status(/429/))(rest) ? rest : clues
}

export function withoutMisleading(clues: Clues): Clues {
  const rest = withoutWrongCode(clues)
  const unquoted = rest.words.replace(wording.QUOTED_ANSWER, '')
  const words = status(/4\d\d/)(rest) ? unquoted.replace(GENERIC_TYPE, '') : unquoted
  return withoutAdvice(withoutWindowsIn(wording.NEGATED_LIMIT, { ...rest, words }))
}
