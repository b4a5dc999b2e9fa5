/** Parts a written config into what its schema takes, under the schema's own names, and the mistakes. */
import type { z } from 'zod'
import { entryOf, fieldsOf, TOO_MANY_ENTRIES } from './fields.ts'
import { atMost, MOST_ENTRIES } from './limits.ts'
import { nearestName, sameName } from './names.ts'

/** A value, and the keys and list positions that lead to it, as they were written. Neither may be shown. */
interface Written {
  value: unknown
  steps: (string | number)[]
}

export interface Mistake extends Written {
  /** In the schema's own spelling. */
  path: string[]
  why: string
  /** A key that does not belong under `path`, as it was written. It may not be shown. */
  unknownKey?: string
  /** What applies instead. */
  outcome?: string
}

type Fields = Record<string, z.ZodType>
type Keyed = Written & { name: string }

const DEFAULT_APPLIES = 'the default applies'

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** `key` is as the manual names it, such as `notify.afterMs`. */
export const valueAt = (settings: unknown, key: string): unknown =>
  key.split('.').reduce((map, name) => (isRecord(map) ? map[name] : undefined), settings)

/** The keys down to a mistake, an unknown one included. */
export const namesIn = ({ path, unknownKey }: Mistake): string[] => path.concat(unknownKey ?? [])

/** YAML gives null for a key with nothing after it, which means unset. */
const isUnset = (value: unknown): boolean => value === undefined || value === null

const keysIn = ({ value, steps }: Written): Keyed[] =>
  Object.entries(value as object).map(([name, inner]: [string, unknown]) => ({
    name,
    value: inner,
    steps: [...steps, name],
  }))

/** The manual writes `notify.afterMs`, and so may a user. */
function undotted(written: Keyed, fields: Fields): Keyed {
  const [first = '', ...rest] = written.name.split('.')
  const section = sameName(first, Object.keys(fields))
  const isDotted = rest.length > 0 && section !== undefined && fieldsOf(fields[section]!)
  return isDotted ? { ...written, name: first, value: { [rest.join('.')]: written.value } } : written
}

function taken(field: z.ZodType, value: unknown, at: Omit<Mistake, 'why'>, mistakes: Mistake[]): unknown {
  const [issue] = field.safeParse(value).error?.issues ?? []
  if (!issue) return value
  const [key] = issue.path
  const written = isRecord(at.value) && sameName(String(key), Object.keys(at.value))
  const why = (key === undefined ? '' : `${issue.path.join('.')}: `) + issue.message
  mistakes.push({ ...at, steps: written ? [...at.steps, written] : at.steps, why })
}

/** An entry is taken whole or not at all: a notifier without its misspelt `format` would send the wrong thing. */
function siftEntry(entry: z.ZodType, written: Written, path: string[], mistakes: Mistake[]): unknown {
  const at = { ...written, path, outcome: 'the other entries apply' }
  const fields = fieldsOf(entry)
  if (!fields || !isRecord(written.value)) return taken(entry, written.value, at, mistakes)
  const names = Object.keys(fields)
  const tidy: Record<string, unknown> = {}
  for (const given of keysIn(written)) {
    const key = sameName(given.name, names)
    if (key === undefined || key in tidy) {
      const near = nearestName(given.name, names)
      const unknown = near ? `unknown key, did you mean ${near}?` : `unknown key, expected only ${names.join(', ')}`
      return void mistakes.push({ ...at, steps: given.steps, why: key ? `${key} is written twice` : unknown })
    }
    const isList = entryOf(fields[key]!) && !isUnset(given.value)
    tidy[key] = isList ? siftValue(fields[key]!, given, [...path, key], mistakes) : (given.value ?? undefined)
  }
  return taken(entry, tidy, at, mistakes)
}

function siftValue(field: z.ZodType, { value, steps }: Written, path: string[], mistakes: Mistake[]): unknown {
  const at = { path, value, steps, outcome: DEFAULT_APPLIES }
  const entry = entryOf(field)
  if (!entry) return taken(field, value, at, mistakes)
  const entries: unknown[] = Array.isArray(value) ? value : [value]
  if (entries.length > MOST_ENTRIES) return void mistakes.push({ ...at, why: TOO_MANY_ENTRIES })
  const kept = entries.flatMap(
    (each, place) =>
      siftEntry(entry, { value: each, steps: [...steps, place] }, [...path, `#${place + 1}`], mistakes) ?? [],
  )
  // An empty list is a choice, such as no events at all, which nobody made here.
  return kept.length === 0 && entries.length > 0 ? undefined : kept
}

/** A section may be written in several places. Of two spellings of any other key, the manual's is taken. */
function siftKey(field: z.ZodType, spellings: Keyed[], path: string[], mistakes: Mistake[]): unknown {
  const section = fieldsOf(field)
  if (section) return siftSection(section, spellings, path, mistakes)
  const chosen = spellings.find(({ name }) => name === path.at(-1)) ?? spellings[0]
  for (const { value, steps } of spellings.filter((spelling) => spelling !== chosen)) {
    mistakes.push({ path, value, steps, why: `${path.join('.')} is written twice, so remove one` })
  }
  return chosen && siftValue(field, chosen, path, mistakes)
}

function faultOfMap(value: unknown): string | undefined {
  if (!isRecord(value)) return 'expected a map of keys'
  return Object.keys(value).length > MOST_ENTRIES ? atMost(MOST_ENTRIES, 'keys').error : undefined
}

function siftSection(fields: Fields, maps: Written[], parent: string[], mistakes: Mistake[]): Record<string, unknown> {
  const written = maps.flatMap(({ value, steps }) => {
    if (isUnset(value)) return []
    const why = faultOfMap(value)
    if (why) mistakes.push({ path: parent, value, steps, why, outcome: 'the defaults apply' })
    return why ? [] : keysIn({ value, steps }).map((each) => undotted(each, fields))
  })
  const kept: Record<string, unknown> = {}
  for (const { name, value, steps } of written) {
    const key = sameName(name, Object.keys(fields))
    if (!key) {
      mistakes.push({ path: parent, value, steps, why: 'unknown key', unknownKey: name })
    } else if (!(key in kept)) {
      const spellings = written.filter((other) => sameName(other.name, [key]) && !isUnset(other.value))
      kept[key] = siftKey(fields[key]!, spellings, [...parent, key], mistakes)
    }
  }
  return kept
}

export function sift(schema: z.ZodObject, input: unknown): { kept: Record<string, unknown>; mistakes: Mistake[] } {
  const mistakes: Mistake[] = []
  return { kept: siftSection(schema.shape, [{ value: input, steps: [] }], [], mistakes), mistakes }
}
