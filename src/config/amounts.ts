/** Lengths of time and numbers, from and to the text that people type. */
import parse from 'parse-duration'
import chineseUnits from 'parse-duration/locale/zh.js'
import { inPlainForm } from './chinese-durations.ts'

const AMOUNT = /(\d+(?:\.\d+)?|\.\d+)\s*(\p{L}+)/gu
const NUMBER = /^-?(?:\d+|\d{1,3}(?:[,_]\d{3})+)(?:\.\d+)?$/
const MULTIPLES: Record<string, number> = { k: 1e3, m: 1e6, 万: 1e4, 亿: 1e8 }
const NO_LIMIT = /^(?:unlimited|infinity|\.?inf|不限)$/i
const UNITS_SHOWN = ['h', 'min', 's'] as const

export const UNLIMITED = 'unlimited'

/** The library's own table of units is shared with every other plugin in the host, so it is not replaced. */
function unitMs(name: string): number {
  const chinese: unknown = chineseUnits[name]
  return typeof chinese === 'number' ? chinese : (parse(`1 ${name}`) ?? NaN)
}

/** In ms. The library alone skips what it does not know, and would read `12` as 12 ms and `1,5h` as 15 hours. */
export function readDuration(typed: string): number | undefined {
  const text = inPlainForm(typed)
  const amounts = [...text.matchAll(AMOUNT)].map(([, count, unit = '']) => Number(count) * unitMs(unit))
  const ms = amounts.reduce((sum, amount) => sum + amount, 0)
  return amounts.length > 0 && ms >= 0 && text.replace(AMOUNT, '').trim() === '' ? Math.round(ms) : undefined
}

export const readNumber = (text: string): number | undefined =>
  NUMBER.test(text) ? Number(text.replace(/[,_]/g, '')) : undefined

/** Also takes `500k`, `1.5M` and `200万`. */
export function readLargeNumber(text: string): number | undefined {
  const multiple = MULTIPLES[text.slice(-1).toLowerCase()]
  const count = readNumber(multiple ? text.slice(0, -1).trim() : text)
  return multiple && count !== undefined ? Math.round(count * multiple) : count
}

export const readNoLimit = (text: string): number | undefined => (NO_LIMIT.test(text) ? Infinity : undefined)

/** Exact, in the largest unit that divides it, so that it can be copied back into a config. */
export function writeDuration(ms: number): string {
  if (ms === Infinity) return UNLIMITED
  if (ms === 0 || !Number.isSafeInteger(ms)) return String(ms)
  const unit = UNITS_SHOWN.find((name) => ms % unitMs(name) === 0) ?? 'ms'
  return `${ms / unitMs(unit)} ${unit}`
}

export const writeLimit = (limit: number): string => (limit === Infinity ? UNLIMITED : String(limit))
