import { LONGEST_NAME } from '../../config/limits.ts'
import { MAX_TEXT_LENGTH } from './evidence.ts'
import { cutBetweenRuns, type Span, tokensIn } from './tokens.ts'

export const MASK = '***'

/** Each pattern keeps its first group, which says what was there, and loses the rest. */
const SECRETS = [
  /(:\/\/)[^\s/]{1,512}(?=@)/g,
  /([?&](?:key|sig|signature|auth|[\w-]{0,20}(?:token|secret|password|credential|signature))=)[^\s&"']+/gi,
  /\b(bearer |authorization["']?: ?["']?basic )[\w.~+/=-]{6,}/gi,
  /((?:(?:api|access|secret)[ _-]?key|\btoken|(?:access|auth|api|refresh|session)[ _-]?token|secret|password|authorization|密钥|令牌)(?: provided| is)?[\\"' :=：[(<]{1,7})(?=[\w.~+/=-]{0,64}[\d*]|[\w.~+/=-]{20})(?!\d{1,9}\b(?!-))[\w.~+/=*-]{6,}/gi,
  /(password[\\"']{0,2} ?[:=] ?[\\"']{0,2})[^\s"'&]+/gi,
  /(?<=^|[^a-z\d]|%[\da-f]{2}|\\[a-z]|\\[ux][\da-f]{2,4})((?:sk|ak|pk|gsk|csk|xai|hf|nvapi|pplx|gh[opsu]|github_pat)[-_])[\w*.-]{6,}/gi,
  /\b(AIza|AKIA|ASIA|eyJ|ya29\.)[\w.-]{12,}/g,
  // At this length even words are taken for a key.
  /()(?<![a-z\d])[a-z\d]{32,}(?:\.[a-z\d]{8,})?/gi,
]

// eslint-disable-next-line no-control-regex -- a terminal's colour and cursor sequences
const ESCAPE_SEQUENCES = /\u001b\[[\d;?]{0,32}[a-z]/gi
/** Removed before keys are looked for, so that none can split a key in two. */
const INVISIBLE = /(?!\s)\p{Cc}|[\p{Cf}\p{Cs}]/gu

function secretsIn(line: string): Span[] {
  const matches = SECRETS.flatMap((secret) => [...line.matchAll(secret)])
  return matches.map(({ 0: whole, 1: kept = '', index }) => [index + kept.length, index + whole.length])
}

/** Every rule sees the whole line: one that masked part of a key first would hide the rest from the others. */
function masked(line: string): string {
  let result = ''
  let shownFrom = 0
  for (const [start, end] of [...secretsIn(line), ...tokensIn(line)].sort(([a], [b]) => a - b)) {
    if (start > shownFrom || result === '') result += line.slice(shownFrom, start) + MASK
    shownFrom = Math.max(shownFrom, end)
  }
  return result + line.slice(shownFrom)
}

const visibleLine = (text: string): string =>
  cutBetweenRuns(text, MAX_TEXT_LENGTH).replace(ESCAPE_SEQUENCES, '').replace(INVISIBLE, '').replace(/\s+/g, ' ').trim()

function shortened(line: string, maxLength: number): string {
  const characters = [...line]
  if (characters.length <= maxLength) return line
  return maxLength < 1 ? '' : `${characters.slice(0, maxLength - 1).join('')}…`
}

/** Makes a provider's text safe for a log line, a terminal or a bug report. Never for a value that is used again. */
export const oneLine = (text: string, maxLength = 160): string => shortened(masked(visibleLine(text)), maxLength)

/** Makes a name harmless in a log line or a terminal. Nothing is masked: many a model's name looks like a key. */
export const plainName = (name: string): string => shortened(visibleLine(name), LONGEST_NAME)
