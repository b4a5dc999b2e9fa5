/** Reads a stated delay: "try again in 6m30s", "请在 30 秒后重试", `retry_after: 60`, `providerRetryAfterMs`. */

const UNITS: [names: string, ms: number][] = [
  ['milliseconds?|msecs?|ms|毫秒', 1],
  ['seconds?|secs?|s|秒钟?', 1000],
  ['minutes?|mins?|m|分钟?', 60_000],
  ['hours?|hrs?|h|个?小时', 3_600_000],
  ['days?|d|天', 86_400_000],
  ['weeks?|周', 604_800_000],
]

const NUMBER = String.raw`\d{1,12}(?:\.\d{1,20})?`
const UNIT = UNITS.map(([names]) => `(${names})`).join('|')
const PART = String.raw`(${NUMBER}|\b(?:an?|one)(?= )|一) ?(?:${UNIT})(?![a-z])(?:\(s\))?`
const PARTS = new RegExp(PART, 'gi')
const DURATION = String.raw`(?<duration>(?:${PART}(?:,? and |,? ?)){1,5})`
const ROUGHLY = '(?:about |approximately |around |at least |another |~ ?)?'
const SEPARATOR = `["']?[:= ]{1,3}["']?`

/** A duration counts only after one of these: errors also say how long a window is and how long a request took. */
const CUES = [
  '(?:again|retry(?: (?:your|the) request| it)?|reset(?:s|ting)?|refresh(?:es|ed)?|renews?|resumes?)[ _-]?(?:in|after)',
  '(?:available|(?:come|check) back) in',
  'wait(?: for)?',
  'cool(?:ing)? ?down(?: for| of)?',
  '(?:retry|reset)[ _-]?delay',
  String.raw`ratelimit-reset(?:-\w{1,10})?`,
]

const PHRASES = [
  `(?:${CUES.join('|')})${SEPARATOR}${ROUGHLY}${DURATION}`,
  String.raw`(?<![\d.:月点时十])${DURATION}[之以]?后[^，。,\n]{0,6}(?:试|重置|恢复|刷新|解除|再)`,
  `(?:请等待|需等待|稍等|稍候|(?:重置|恢复)还[有需])约? ?${DURATION}`,
].map((source) => new RegExp(source, 'i'))

/** A bare number: seconds, unless its name says otherwise. A vendor's own headers also time windows that are not spent. */
const COUNTS = new RegExp(
  String.raw`(?:retry[ _-]?after|(?<!\bx-(?!rate)[\w-]{1,40})resets?[_-]?(?:in|after|(?=[_-]seconds))|ratelimit-reset)(?:[ _-]?(?<ms>ms|millis)|[_-]?s(?:ec(?:ond)?s?)?)?${SEPARATOR}(?<count>${NUMBER})(?![\w:/-]|[.,]\d| [a-z]{1,12}\b(?![:-]))`,
  'gi',
)
/** So many seconds are an instant since 1970, and no delay. */
const EPOCH_SECONDS = 1e9

function durationMs(duration: string): number {
  let total = 0
  for (const [, amount, ...units] of duration.matchAll(PARTS)) {
    const count = Number.isNaN(Number(amount)) ? 1 : Number(amount)
    total += count * (UNITS[units.findIndex(Boolean)]?.[1] ?? 0)
  }
  return total
}

function countMs({ groups }: RegExpExecArray): number {
  const count = Number(groups?.count)
  if (groups?.ms) return count
  return count < EPOCH_SECONDS ? count * 1000 : 0
}

/** The longest of the delays that phrases and fields state, so that nothing is sent before any of them. */
export function readDelay(text: string): number | undefined {
  const phrases = PHRASES.map((phrase) => durationMs(phrase.exec(text)?.groups?.duration ?? ''))
  return Math.round(Math.max(...phrases, ...Array.from(text.matchAll(COUNTS), countMs))) || undefined
}
