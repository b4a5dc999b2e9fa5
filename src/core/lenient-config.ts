/**
 * Reads a config so that no mistake in it can stop the host: each bad key is named, and its default applies. A
 * mistake that may have been meant for a `cautiousSwitch` puts that switch on its cautious side instead.
 */
import { z } from 'zod'

export interface Lenient<T> {
  value: T
  /** One line for each key that was not taken. */
  problems: string[]
}

interface Mistake {
  path: string[]
  value: unknown
  why: string
  /** What happens when no switch is in doubt. */
  outcome?: string
}

type Switch = [key: string, cautious: boolean]

const SHOWN_CHARACTERS = 80
/** A notifier's address, secret or command, also under a wrong indent or a misspelt key. */
const MAY_BE_SECRET = /^(?!notify\.(?:afterMs|includeText|language) )not\w*(?:\.|\s)|^to |url|secret|command|:\/\//i
/** With no space after its colon, YAML takes a value for a part of the key. */
const SECRET_IN_KEY = /(?<=url|secret|command)\w*[:= ].*|:\/\/.*/is
const cautiousSides = new WeakMap<object, boolean>()

export const flag = z.boolean('expected true or false')

const siftedLists = new WeakMap<object, z.ZodType>()

/** A list in which a bad entry costs only itself. */
export function listOf<Entry extends z.ZodType>(entry: Entry, error: string): z.ZodDefault<z.ZodArray<Entry>> {
  const list = z.array(entry, error).default([])
  siftedLists.set(list, entry)
  return list
}

/** A top-level flag whose default could do what its writer meant to forbid. */
export function cautiousSwitch<Field extends z.ZodType>(field: Field, { cautious }: { cautious: boolean }): Field {
  cautiousSides.set(field, cautious)
  return field
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

function show({ path, value }: Mistake): string {
  const text = typeof value === 'object' || typeof value === 'string' ? JSON.stringify(value) : `${value as number}`
  if (MAY_BE_SECRET.test(`${path.join('.')} ${text}`)) return '(hidden)'
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text
}

function isTaken(field: z.ZodType, written: Omit<Mistake, 'why'>, mistakes: Mistake[]): boolean {
  const [issue] = field.safeParse(written.value).error?.issues ?? []
  const where = issue?.path.length ? ` at ${issue.path.join('.')}` : ''
  if (issue) mistakes.push({ ...written, why: issue.message + where })
  return !issue
}

function sift(schema: z.ZodObject, input: unknown, parent: string[], mistakes: Mistake[]): Record<string, unknown> {
  if (!isRecord(input)) {
    if (input !== undefined && input !== null) {
      mistakes.push({ path: parent, value: input, why: 'expected a map of keys', outcome: 'the defaults apply' })
    }
    return {}
  }
  const kept: Record<string, unknown> = {}
  for (const [key, value] of Object.entries(input)) {
    const path = [...parent, key]
    const field = Object.hasOwn(schema.shape, key) ? (schema.shape[key] as z.ZodType) : undefined
    const inner = field instanceof z.ZodPrefault ? field.unwrap() : field
    const entry = field && siftedLists.get(field)
    if (!field) {
      mistakes.push({ path, value, why: `unknown key, expected one of ${Object.keys(schema.shape).join(', ')}` })
    } else if (inner instanceof z.ZodObject) {
      kept[key] = sift(inner, value, path, mistakes)
    } else if (entry && Array.isArray(value)) {
      kept[key] = value.filter((each, place) =>
        isTaken(entry, { path: [...path, `#${place + 1}`], value: each }, mistakes),
      )
    } else if (value !== null) {
      // YAML gives null for a key with nothing after it, which means unset.
      if (isTaken(field, { path, value, outcome: 'the default applies' }, mistakes)) kept[key] = value
    }
  }
  return kept
}

/** Whether one letter added, dropped, changed or swapped with the next makes the two the same. */
function isOneSlipApart(a: string, b: string): boolean {
  let at = 0
  while (at < a.length && a[at] === b[at]) at++
  const restAgrees = (inA: number, inB: number): boolean => a.slice(at + inA) === b.slice(at + inB)
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at] && restAgrees(2, 2)
  return swapped || restAgrees(1, 1) || restAgrees(1, 0) || restAgrees(0, 1)
}

function mayMean(written: string, key: string): boolean {
  const lettersOf = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '')
  return lettersOf(written).includes(lettersOf(key)) || isOneSlipApart(lettersOf(written), lettersOf(key))
}

/** Keys under a refused one count, as after a wrong indent. A config that is no map may have meant anything. */
function switchesInDoubt(schema: z.ZodObject, { path, value }: Mistake): Switch[] {
  const written = [...path, ...(isRecord(value) ? Object.keys(value) : [])]
  return Object.entries<object>(schema.shape).flatMap(([key, field]): Switch[] => {
    const cautious = cautiousSides.get(field)
    const inDoubt = path.length === 0 || written.some((name) => mayMean(name, key))
    return cautious !== undefined && inDoubt ? [[key, cautious]] : []
  })
}

function inForce(switches: Switch[], { path }: Mistake): string {
  const sides = switches.map(([key, cautious]) => `${key} is ${cautious}`).join(', ')
  if (path.length === 0) return `${sides} until you write one "key: value" on each line under config`
  const forms = switches.map(([key]) => `${key}: true or ${key}: false`).join(', and ')
  return `${sides} until you write ${forms} instead, with no quotes, directly under config`
}

function describe(mistake: Mistake, switches: Switch[]): string {
  const { path, why } = mistake
  const outcome = switches.length > 0 ? inForce(switches, mistake) : mistake.outcome
  return `${`config ${path.join('.').replace(SECRET_IN_KEY, '…')}`.trim()} = ${show(mistake)} is ignored: ${why}${outcome ? `; ${outcome}` : ''}`
}

/** Every key of `schema` must have a default or be optional. */
export function parseLeniently<Schema extends z.ZodObject>(schema: Schema, input: unknown): Lenient<z.output<Schema>> {
  const mistakes: Mistake[] = []
  const kept = sift(schema, input, [], mistakes)
  const doubts = mistakes.map((mistake) => ({ mistake, switches: switchesInDoubt(schema, mistake) }))
  return {
    value: schema.parse({ ...kept, ...Object.fromEntries(doubts.flatMap(({ switches }) => switches)) }),
    problems: doubts.map(({ mistake, switches }) => describe(mistake, switches)),
  }
}
