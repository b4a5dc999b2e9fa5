/** Finds keys that have no label and no known prefix, by the one thing they share: they do not read as words. */

export type Span = readonly [start: number, end: number]

/** What keys are written with, and the escapes that providers leave in and around them. */
const RUN_CHARACTER = /[\w.+/=~%\\-]/
const SHORTEST_TOKEN = 16
const RUNS = new RegExp(`${RUN_CHARACTER.source}{${SHORTEST_TOKEN},}`, 'g')
/** Names hold a little noise too, such as `8x22B` or the suffix of a temporary folder. */
const LEAST_NOISE = 8

const HUMPS = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g
const SESSION_ID = /(?<![a-z\d])session-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?![\w-])/g
/** A backslash does not start one: there it is more likely an escape. A drive's `C:` stands outside the run. */
const PATH_START = /^(?:[.~]{0,2}\/|\\{1,2}[A-Z])/
/** What a folder's name usually looks like, and a stretch of base64 between two slashes rarely does. */
const USUAL_NAME = /^(?:[A-Z][a-z]{2,}|[^A-Z+]+)$/

const VOWELS = /[aeiouy]/gi
const RARE_LETTERS = /[jkqvwxz]/gi
const UNSPEAKABLE = /[^aeiouy]{6}/i

const shareOf = (letters: RegExp, text: string): number => (text.match(letters)?.length ?? 0) / text.length
const isWord = (hump: string): boolean =>
  hump.length >= 2 && hump.length <= 20 && shareOf(VOWELS, hump) >= 1 / 6 && !UNSPEAKABLE.test(hump)

/** A piece that could be a key by itself must also use its letters as English does. */
const hasEnglishLetters = (piece: string): boolean =>
  !/\d/.test(piece) &&
  !UNSPEAKABLE.test(piece) &&
  shareOf(VOWELS, piece) >= 0.28 &&
  shareOf(RARE_LETTERS, piece) <= 0.13

/** A word, a number, a short tag such as `A22B`, or words joined as in `APIConnectionError`. */
function isPlain(piece: string): boolean {
  const humps = piece.match(HUMPS) ?? []
  const numbers = humps.filter((hump) => /\d/.test(hump))
  if (numbers[0] === piece) return piece.length < SHORTEST_TOKEN
  if (piece.length <= 5) return humps.length <= 3
  if (piece.length < SHORTEST_TOKEN && humps.length <= 3 && humps.every(isWord)) return true
  const words = humps.filter((hump) => !/\d/.test(hump))
  const otherLetters = words.filter((word) => !isWord(word)).join('').length
  if (words.length > Math.max(2, piece.length / 4) || otherLetters > Math.min(4, piece.length / 3)) return false
  return piece.length < SHORTEST_TOKEN ? numbers.length <= 1 && numbers.join('').length <= 4 : hasEnglishLetters(piece)
}

/** A licence key or a UUID, whose groups may each be short enough to pass for a tag. */
function isEvenlyGrouped(part: string): boolean {
  const groups = part.split('-')
  // Names have even words too, as in `grok-code-fast-0825`.
  if (groups.every((group) => /^(?:[a-z]*|\d+)$/.test(group))) return false
  return groups.some(({ length }, at) => {
    const [before = 0, second, third, after = 0] = [-1, 1, 2, 3].map((step) => groups[at + step]?.length)
    const threeEven = length >= 4 && second === length && third === length
    return threeEven && (after === length || Math.min(before, after) >= length)
  })
}

/** How many characters do not read as words or numbers. */
function noiseIn(part: string): number {
  const pieces = part.match(/[a-z\d]+/gi) ?? []
  return (isEvenlyGrouped(part) ? pieces : pieces.filter((piece) => !isPlain(piece))).join('').length
}

/** A path or an address keeps the plain names at both its ends. Anything else goes whole, for a key may hold a slash. */
function tokenIn(run: string): Span | undefined {
  const parts = [...run.matchAll(/[^/\\.]+/g)]
  if (parts.reduce((sum, [part]) => sum + noiseIn(part), 0) < LEAST_NOISE) return undefined
  const suspect = parts.filter(([part]) => noiseIn(part) > 0 || !USUAL_NAME.test(part))
  const [first, last] = [suspect[0], suspect.at(-1)]
  if (first && last && PATH_START.test(run)) return [first.index, last.index + last[0].length]
  return [0, run.endsWith('.') ? run.length - 1 : run.length]
}

export function tokensIn(text: string): Span[] {
  // The host's own ids are no secret, and the errors that name one are useless without it.
  const withoutIds = text.replace(SESSION_ID, (id) => '-'.repeat(id.length))
  return [...withoutIds.matchAll(RUNS)].flatMap(({ 0: run, index }): Span[] => {
    const token = tokenIn(run)
    return token ? [[index + token[0], index + token[1]]] : []
  })
}

/** Cuts a text without leaving the start of a key, which would be too short to be known for one. */
export function cutBetweenRuns(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text
  const joins = (character: string): boolean => RUN_CHARACTER.test(character) || /(?!\s)\p{C}/u.test(character)
  let end = Math.max(0, maxLength)
  while (end > 0 && joins(text.charAt(end - 1))) end--
  return text.slice(0, end)
}
