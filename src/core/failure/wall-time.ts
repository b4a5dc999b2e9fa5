/** Reads a time as people write it: a clock time and its zone, on a stated day or the next one that fits. */
import { DateTime, type Zone } from 'luxon'
import { readZone } from './zone.ts'

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec']
const MONTH = String.raw`\b(?<month>${MONTHS.join('|')})[a-z]{0,6}\.?`
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`
const YEAR = String.raw`(?:,? (?<year>\d{4}))?(?![\d:])`
const DATES = [
  String.raw`(?<year>\d{4}) ?[-/年] ?(?<month>\d\d?) ?[-/月] ?(?<day>\d\d?)`,
  String.raw`(?<month>\d\d?) ?月 ?(?<day>\d\d?) ?[日号]`,
  String.raw`(?<![\d:])${DAY} ${MONTH}${YEAR}`,
  String.raw`${MONTH} ${DAY}${YEAR}`,
  String.raw`(?<![\d-])(?<month>\d\d)-(?<day>\d\d)(?= \d\d:)`,
].map((source) => new RegExp(source, 'i'))

const HALF = '(?<half>凌晨|上午|下午|晚上)? ?'
const HOUR = String.raw`(?<![\d:.+-]|[a-su-z])(?<hour>\d\d?)`
const MINUTES = String.raw`[:点](?<minute>\d\d)分?(?::(?<second>\d\d)(?<fraction>\.\d{1,9})?)?(?!\d)`
const MERIDIEM = String.raw`(?: ?(?<meridiem>[ap])\.?m\b\.?)?`
const CLOCK = new RegExp(
  String.raw`${HALF}${HOUR}(?:${MINUTES}|(?= ?[ap]\.?m\b)| ?点(?! ?[半数\d]))${MERIDIEM}|midnight|零点`,
  'i',
)

/** Monday first, as luxon counts. */
const WEEKDAYS = [
  /\bmon(?:day)?\b|周一/i,
  /\btue(?:sday)?\b|周二/i,
  /\bwed(?:nesday)?\b|周三/i,
  /\bthu(?:rsday)?\b|周四/i,
  /\bfri(?:day)?\b|周五/i,
  /\bsat(?:urday)?\b|周六/i,
  /\bsun(?:day)?\b|周日/i,
]
/** A day that is named in a way that is not read here. The time of day alone would be the wrong instant. */
const OTHER_DAY =
  /\d\/\d|\d[.-]\d\d?[.-]\d|week|month|\d(?:st|nd|rd|th)|\d ?(?:days|[号日天])|周(?![一二三四五六日])|月|星期|后天/i
/** A time of day this recently past is a late reset or a fast clock, and does not mean tomorrow. */
const JUST_PAST_MS = 2 * 3_600_000

function timeOfDay(clock: RegExpExecArray): Record<'hour' | 'minute' | 'second' | 'millisecond', number> {
  const { hour = 0, minute = 0, second = 0, fraction = 0, meridiem, half = meridiem } = clock.groups ?? {}
  const hourOfHalf = half === '晚上' && hour === '12' ? 12 : Number(hour) % 12
  return {
    hour: half ? hourOfHalf + (/p|下午|晚上/i.test(half) ? 12 : 0) : Number(hour),
    minute: Number(minute),
    second: Number(second),
    millisecond: Math.min(999, Math.round(Number(fraction) * 1000)),
  }
}

/** The days, counted from today, that a passage with no date may mean. */
function possibleDays(passage: string, today: DateTime): number[] {
  if (OTHER_DAY.test(passage)) return []
  if (/tomorrow|明[天日]|次日/i.test(passage)) return [1]
  if (/today|今[天日]/i.test(passage)) return [0]
  const weekday = WEEKDAYS.findIndex((names) => names.test(passage)) + 1
  if (weekday === 0) return [-1, 0, 1]
  const ahead = (weekday - today.weekday + 7) % 7
  return [ahead, ahead + 7]
}

export function readWallTime(passage: string, now: number | undefined, implied?: Zone): DateTime | undefined {
  const clock = CLOCK.exec(passage)
  const zone = clock && readZone(passage, clock.index + clock[0].length, implied)
  if (!clock || !zone) return undefined
  const options = { zone, locale: 'en-US' }
  const on = ({ year, month, day }: Record<'year' | 'month' | 'day', number>): DateTime =>
    DateTime.fromObject({ year, month, day, ...timeOfDay(clock) }, options)

  const date = DATES.map((pattern) => pattern.exec(passage)?.groups).find(Boolean)
  const month = Number(date?.month) || MONTHS.indexOf(date?.month?.toLowerCase() ?? '') + 1
  if (date?.year) return on({ year: Number(date.year), month, day: Number(date.day) })
  if (now === undefined) return undefined

  const today = DateTime.fromMillis(now, options)
  if (!today.isValid) return undefined
  if (date) {
    // With no year, the date is the nearest one: January is ahead in December, and December is behind in January.
    const year = today.year + Math.round((today.month - month) / 12)
    return on({ year, month, day: Number(date.day) })
  }
  return possibleDays(passage, today)
    .map((days) => today.plus({ days }))
    .filter((day) => day.isValid)
    .map(on)
    .find((candidate) => candidate.toMillis() > now - JUST_PAST_MS)
}
