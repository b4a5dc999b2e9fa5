import type { SharedKey } from './en.ts'
import type { Translator } from './translate.ts'

export interface Reader {
  now: number
  /** For times of day. Without it they follow the language. */
  locale?: string
  /** The words are made on the reader's own device. Any other time of day names its zone. */
  inOwnZone?: boolean
  /** The words are drawn again each second, so they may count down. */
  ticking?: boolean
  /** The words are said once and must stay true, so they give no time that is left, and no next check. */
  lasting?: boolean
}

/** Making one costs far more than using it, and a list can show hundreds of times each second. */
const formats = new Map<string, Intl.DateTimeFormat>()

export function timeOfDay(t: Translator<SharedKey>, at: number, reader: Reader): string {
  const { now, locale = t('language'), inOwnZone } = reader
  const today = new Date(at).toDateString() === new Date(now).toDateString()
  const day = today ? {} : ({ month: 'short', day: 'numeric' } as const)
  const zone = inOwnZone ? {} : ({ timeZoneName: 'short' } as const)
  // A format keeps the zone that it was made in.
  const key = [locale, today, inOwnZone, new Date(at).getTimezoneOffset()].join()
  const format =
    formats.get(key) ?? new Intl.DateTimeFormat(locale, { ...day, ...zone, hour: 'numeric', minute: '2-digit' })
  formats.set(key, format)
  // Unlike `toLocaleString`, it throws for a time that no date can hold.
  return Number.isNaN(new Date(at).getTime()) ? '?' : format.format(at)
}

/** From 12 minutes on, which is longer than any backoff, it leaves the seconds out. */
export function duration(t: Translator<SharedKey>, ms: number, withSeconds = ms < 12 * 60_000): string {
  const seconds = Math.ceil(ms / 1000)
  const minutes = Math.floor(seconds / 60)
  if (seconds < 60) return t('seconds', { seconds })
  if (withSeconds) return t('minutes', { minutes, seconds: seconds % 60 })
  return minutes < 60
    ? t('whole-minutes', { minutes })
    : t('hours', { hours: Math.floor(minutes / 60), minutes: minutes % 60 })
}
