/** What a rule sees of a failure, and the tests that rules are built from. */
import type { Evidence } from './evidence.ts'

export interface Clues extends Evidence {
  /** The text in the form that `wordings.ts` describes, less its links and the host's guess at a code. */
  words: string
  statesTime: boolean
  delayMs?: number
}

export type Test = (clues: Clues) => boolean

export function says(...patterns: RegExp[]): Test {
  return ({ words }) => patterns.some((pattern) => pattern.test(words))
}

export function code(pattern: RegExp): Test {
  return ({ codes }) => codes.some((value) => pattern.test(value))
}

export function status(pattern: RegExp): Test {
  return (clues) => pattern.test(String(clues.status))
}

export function not(test: Test): Test {
  return (clues) => !test(clues)
}

export function either(...tests: Test[]): Test {
  return (clues) => tests.some((test) => test(clues))
}

export function all(...tests: Test[]): Test {
  return (clues) => tests.every((test) => test(clues))
}

export function toWords(text: string): string {
  return text
    .replace(/^code: (?:RATE_LIMIT|QUOTA|TIMEOUT|INVALID_REQUEST)$|https?:\/\/[!#-~]+/gm, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/(?:[_ -]|\.(?=\w))+/g, ' ')
    .toLowerCase()
}
