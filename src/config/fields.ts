/** The kinds of value that a config key takes. Each also takes the text that a person would type for it. */
import { z } from 'zod'
import { readDuration, readLargeNumber, readNoLimit, readNumber, UNLIMITED } from './amounts.ts'
import { atMost, LONGEST_NAME, LONGEST_TEXT, MOST_ENTRIES } from './limits.ts'
import { nearestName, sameName } from './names.ts'

type Reader = (text: string) => unknown

const readFlag: Reader = (text) =>
  /^(?:true|yes|on)$/i.test(text) ? true : /^(?:false|no|off)$/i.test(text) ? false : undefined

/** Programs that build a config keep the plain type. Text that no reader takes is left for `schema` to refuse. */
function alsoAsText<T>(schema: z.ZodType<T>, ...readers: Reader[]): z.ZodType<T, T> {
  const read = (text: string): unknown =>
    readers.map((reader) => reader(text.trim())).find((value) => value !== undefined) ?? text
  return z.preprocess(
    (value) => (typeof value === 'string' && value.length <= LONGEST_NAME ? read(value) : value),
    schema,
  )
}

/** Unlike `z.number()`, this takes Infinity, which YAML writes as `.inf`. */
const atLeast = (least: number, error: string): z.ZodType<number> =>
  z.custom<number>((value) => typeof value === 'number' && value >= least, error)

const A_DURATION = 'expected a length of time such as 30s, 10 min or 2h'

export const flag = alsoAsText(z.boolean('expected true or false'), readFlag)

const textOf = (expected: string, longest: number): z.ZodString =>
  z.string(expected).max(longest, atMost(longest, 'characters'))

export const words = textOf('expected text that is not blank', LONGEST_TEXT).regex(/\S/)

export const identifier = (expected: string): z.ZodString => textOf(expected, LONGEST_NAME)

export const TOO_MANY_ENTRIES = atMost(MOST_ENTRIES, 'entries').error

export function duration(least = 0): z.ZodType<number, number> {
  const error = `${A_DURATION}, or ${UNLIMITED}${least > 0 ? `, and at least ${least} ms` : ''}`
  return alsoAsText(atLeast(least, error), readNumber, readDuration, readNoLimit)
}

export function durationBetween(least: number, most: number): z.ZodType<number, number> {
  const error = `${A_DURATION}, from ${least} to ${most} ms`
  return alsoAsText(z.int(error).min(least).max(most), readNumber, readDuration)
}

/** It takes no `unlimited`: the counts are what keeps a job from looping. */
export function count(least: number, most?: number): z.ZodType<number, number> {
  const whole = z.int(`expected a whole number${most ? ` from ${least} to ${most}` : `, at least ${least}`}`).min(least)
  return alsoAsText(most ? whole.max(most) : whole, readNumber)
}

export const tokens = alsoAsText(
  atLeast(0, `expected a number of tokens such as 500000, 500k or 2M, or ${UNLIMITED}`),
  readLargeNumber,
  readNoLimit,
)

export function oneOf<const Name extends string>(names: readonly Name[]): z.ZodType<Name, Name> {
  function error({ input }: { input?: unknown }): string {
    const near = typeof input === 'string' && nearestName(input, names)
    return near ? `did you mean ${near}?` : `expected one of ${names.join(', ')}`
  }
  return alsoAsText(z.enum(names, { error }), (text) => sameName(text, names))
}

const siftedLists = new WeakSet<object>()

/** A list in which a bad entry costs only itself, and for which one entry may stand alone. */
export function listOf<Entry extends z.ZodType>(entry: Entry): z.ZodArray<Entry> {
  const list = z.array(entry).max(MOST_ENTRIES, TOO_MANY_ENTRIES)
  siftedLists.add(list)
  return list
}

/** A field without its default. */
export function bare(field: z.ZodType): z.ZodType {
  const isWrapped = field instanceof z.ZodDefault || field instanceof z.ZodPrefault || field instanceof z.ZodOptional
  return isWrapped ? bare(field.unwrap() as z.ZodType) : field
}

/** What each entry must be, if `field` came from `listOf`. */
export function entryOf(field: z.ZodType): z.ZodType | undefined {
  const list = bare(field)
  return siftedLists.has(list) ? (list as z.ZodArray<z.ZodType>).element : undefined
}

export function fieldsOf(field: z.ZodType): Record<string, z.ZodType> | undefined {
  const map = bare(field)
  return map instanceof z.ZodObject ? map.shape : undefined
}

/** Every key as the manual names it, such as `notify.afterMs`. */
export const keysOf = (schema: z.ZodType): string[] =>
  Object.entries(fieldsOf(schema) ?? {}).flatMap(([key, field]) =>
    fieldsOf(field) ? keysOf(field).map((inner) => `${key}.${inner}`) : key,
  )
