import { MAX_TEXT_LENGTH } from './evidence.ts'

const MASK = '***'

/** Each pattern keeps its first group, which says what was there, and loses the rest. */
const SECRETS = [
  /(:\/\/)[^\s/]{1,512}(?=@)/g,
  /([?&](?:key|sig|signature|auth|[\w-]{0,20}(?:token|secret|password|credential|signature))=)[^\s&"']+/gi,
  /\b(bearer |authorization["']?: ?["']?basic )[\w.~+/=-]{6,}/gi,
  /((?:(?:api|access|secret)[ _-]?key|\btoken|(?:access|auth|api|refresh|session)[ _-]?token|secret|password|authorization|密钥|令牌)(?: provided| is)?[\\"' :=：[(<]{1,7})(?=[\w.~+/=-]{0,64}[\d*]|[\w.~+/=-]{20})(?!\d{1,9}\b(?!-))[\w.~+/=*-]{6,}/gi,
  /(password[\\"']{0,2} ?[:=] ?[\\"']{0,2})[^\s"'&]+/gi,
  /(?<![a-z\d])((?:sk|ak|pk|gsk|csk|xai|hf|nvapi|pplx|gh[opsu]|github_pat)[-_])[\w*.-]{6,}/gi,
  /\b(AIza|AKIA|ASIA|eyJ|ya29\.)[\w.-]{12,}/g,
  // A key with no known prefix looks like any long run of letters and digits.
  /()(?<![a-z\d])[a-z\d]{32,}(?:\.[a-z\d]{8,})?/gi,
]

// eslint-disable-next-line no-control-regex -- a terminal's colour and cursor sequences
const ESCAPE_SEQUENCES = /\u001b\[[\d;?]{0,32}[a-z]/gi
/** Removed before keys are looked for, so that none can split a key in two. */
const INVISIBLE = /(?!\s)\p{Cc}|[\p{Cf}\p{Cs}]/gu

/** Makes a provider's text safe for a log line, a terminal or a bug report. */
export function oneLine(text: string, maxLength = 160): string {
  const visible = text.slice(0, MAX_TEXT_LENGTH).replace(ESCAPE_SEQUENCES, '').replace(INVISIBLE, '')
  const line = visible.replace(/\s+/g, ' ').trim()
  const characters = [...SECRETS.reduce((masked, secret) => masked.replace(secret, `$1${MASK}`), line)]
  if (characters.length <= maxLength) return characters.join('')
  return maxLength < 1 ? '' : `${characters.slice(0, maxLength - 1).join('')}…`
}
