/** Parts a written config into what its schema takes, under the schema's own names, and the mistakes. */
import type { z } from 'zod'
import { entryOf, fieldsOf } from './fields.ts'
import { nearestName, sameName } from './names.ts'

export interface Mistake {
  path: string[]
  value: unknown
  why: string
  /** The key is not one that belongs here. */
  isUnknown?: true
  /** What applies instead. */
  outcome?: string
}

type Fields = Record<string, z.ZodType>
type Written = [key: string, value: unknown]

const DEFAULT_APPLIES = 'the default applies'

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** `key` is as the manual names it, such as `notify.afterMs`. */
export const valueAt = (settings: unknown, key: string): unknown =>
  key.split('.').reduce((map, name) => (isRecord(map) ? map[name] : undefined), settings)

/** YAML gives null for a key with nothing after it, which means unset. */
const isUnset = (value: unknown): boolean => value === undefined || value === null

/** The manual writes `notify.afterMs`, and so may a user. */
function undotted([key, value]: Written, fields: Fields): Written {
  const [first = '', ...rest] = key.split('.')
  const section = sameName(first, Object.keys(fields))
  const isDotted = rest.length > 0 && section !== undefined && fieldsOf(fields[section]!)
  return isDotted ? [first, { [rest.join('.')]: value }] : [key, value]
}

function taken(field: z.ZodType, value: unknown, at: Omit<Mistake, 'why'>, mistakes: Mistake[]): unknown {
  const [issue] = field.safeParse(value).error?.issues ?? []
  if (!issue) return value
  mistakes.push({ ...at, why: (issue.path.length > 0 ? `${issue.path.join('.')}: ` : '') + issue.message })
}

/** An entry is taken whole or not at all: a notifier without its misspelt `format` would send the wrong thing. */
function siftEntry(entry: z.ZodType, value: unknown, path: string[], mistakes: Mistake[]): unknown {
  const at = { path, value, outcome: 'the other entries apply' }
  const fields = fieldsOf(entry)
  if (!fields || !isRecord(value)) return taken(entry, value, at, mistakes)
  const names = Object.keys(fields)
  const tidy: Record<string, unknown> = {}
  for (const [written, given] of Object.entries(value)) {
    const key = sameName(written, names)
    if (key === undefined || key in tidy) {
      // The key is not repeated: with no space after the colon, YAML makes an address a part of it.
      const near = nearestName(written, names)
      const unknown = near ? `unknown key, did you mean ${near}?` : `unknown key, expected only ${names.join(', ')}`
      return void mistakes.push({ ...at, why: key ? `${key} is written twice` : unknown })
    }
    const isList = entryOf(fields[key]!) && !isUnset(given)
    tidy[key] = isList ? siftValue(fields[key]!, given, [...path, key], mistakes) : (given ?? undefined)
  }
  return taken(entry, tidy, at, mistakes)
}

function siftValue(field: z.ZodType, value: unknown, path: string[], mistakes: Mistake[]): unknown {
  const entry = entryOf(field)
  if (!entry) return taken(field, value, { path, value, outcome: DEFAULT_APPLIES }, mistakes)
  const entries: unknown[] = Array.isArray(value) ? value : [value]
  const kept = entries.flatMap((each, place) => siftEntry(entry, each, [...path, `#${place + 1}`], mistakes) ?? [])
  // An empty list is a choice, such as no events at all, which nobody made here.
  return kept.length === 0 && entries.length > 0 ? undefined : kept
}

/** A section may be written in several places. Of two spellings of any other key, the manual's is taken. */
function siftKey(field: z.ZodType, spellings: Written[], path: string[], mistakes: Mistake[]): unknown {
  const section = fieldsOf(field)
  const values = spellings.map(([, value]) => value)
  if (section) return siftSection(section, values, path, mistakes)
  const chosen = spellings.find(([name]) => name === path.at(-1)) ?? spellings[0]
  for (const [name, value] of spellings.filter((spelling) => spelling !== chosen)) {
    mistakes.push({ path: path.with(-1, name), value, why: `${path.join('.')} is written twice, so remove one` })
  }
  return chosen && siftValue(field, chosen[1], path, mistakes)
}

function siftSection(fields: Fields, maps: unknown[], parent: string[], mistakes: Mistake[]): Record<string, unknown> {
  for (const value of maps.filter((map) => !isRecord(map) && !isUnset(map))) {
    mistakes.push({ path: parent, value, why: 'expected a map of keys', outcome: 'the defaults apply' })
  }
  const written = maps.filter(isRecord).flatMap((map) => Object.entries(map).map((each) => undotted(each, fields)))
  const kept: Record<string, unknown> = {}
  for (const [name, value] of written) {
    const key = sameName(name, Object.keys(fields))
    if (!key) {
      mistakes.push({ path: [...parent, name], value, why: 'unknown key', isUnknown: true })
    } else if (!(key in kept)) {
      const spellings = written.filter(([other, given]) => sameName(other, [key]) && !isUnset(given))
      kept[key] = siftKey(fields[key]!, spellings, [...parent, key], mistakes)
    }
  }
  return kept
}

export function sift(schema: z.ZodObject, input: unknown): { kept: Record<string, unknown>; mistakes: Mistake[] } {
  const mistakes: Mistake[] = []
  return { kept: siftSection(schema.shape, [input], [], mistakes), mistakes }
}
