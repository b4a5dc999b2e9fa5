/**
 * Reads a config so that no mistake in it can stop the host: each bad key is named, and its default applies. A
 * mistake that may have been meant for a `cautiousSwitch` puts that switch on its cautious side instead.
 */
import type { z } from 'zod'
import { fieldsOf, keysOf } from './fields.ts'
import { mayMean, nearestName, sameName } from './names.ts'
import { isRecord, type Mistake, sift } from './sift.ts'

export interface Lenient<T> {
  value: T
  /** One line for each key that was not taken. */
  problems: string[]
}

interface Caution {
  cautious: boolean
  /** Whether a mistake may have been meant for this switch. By default, any that resembles its name may. */
  mayBeMeant?: (mistake: Mistake) => boolean
}

type Switch = [key: string, cautious: boolean]

const SHOWN_CHARACTERS = 80
/** A notifier's address, secret or command, also under a wrong indent or a misspelt key. */
const MAY_BE_SECRET =
  /^(?!notify\.(?:afterMs|includeText|language) )not\w*(?:\.|\s)|^to |url|secret|command|api.?key|password|:\/\//i
/** With no space after its colon, YAML takes a value for a part of the key. */
const SECRET_IN_KEY = /(?<=url|secret|command)\w*[:= ].*|:\/\/.*/is
const cautions = new WeakMap<object, Caution>()

/** A top-level flag whose default could do what its writer meant to forbid. */
export function cautiousSwitch<Field extends z.ZodType>(field: Field, caution: Caution): Field {
  cautions.set(field, caution)
  return field
}

function show({ path, value }: Mistake): string {
  let text: string
  try {
    text = typeof value === 'object' || typeof value === 'string' ? JSON.stringify(value) : `${value as number}`
  } catch {
    // A YAML alias can make a value contain itself.
    return '(a value that contains itself)'
  }
  if (MAY_BE_SECRET.test(`${path.join('.')} ${text}`)) return '(hidden)'
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text
}

/** Keys under a refused one count, as after a wrong indent. A config that is no map may have meant anything. */
function resembles({ path, value }: Mistake, key: string): boolean {
  const written = [...path, ...(isRecord(value) ? Object.keys(value) : [])]
  return path.length === 0 || written.some((name) => mayMean(name, key))
}

const switchesInDoubt = (schema: z.ZodObject, mistake: Mistake): Switch[] =>
  Object.entries<object>(schema.shape).flatMap(([key, field]): Switch[] => {
    const caution = cautions.get(field)
    return caution && (caution.mayBeMeant?.(mistake) ?? resembles(mistake, key)) ? [[key, caution.cautious]] : []
  })

function inForce(switches: Switch[], { path }: Mistake): string {
  const sides = switches.map(([key, cautious]) => `${key} is ${cautious}`).join(', ')
  if (path.length === 0) return `${sides} until you write one "key: value" on each line under config`
  const forms = switches.map(([key]) => `${key}: true or ${key}: false`).join(', and ')
  return `${sides} until you write ${forms} instead, directly under config`
}

/** The nearest key may be in another section, as after a wrong indent. Those of its own section come first. */
function adviceOnUnknown(schema: z.ZodObject, { path }: Mistake): string {
  const [written = '', section] = path.toReversed()
  if (/\S:/.test(written)) return 'unknown key, so put a space after the colon'
  const isOwn = (key: string): number => Number(section ? key.startsWith(`${section}.`) : !key.includes('.'))
  const keys = [...new Set([...keysOf(schema), ...Object.keys(schema.shape)])].sort((a, b) => isOwn(b) - isOwn(a))
  const lastParts = keys.map((key) => key.slice(key.indexOf('.') + 1))
  const near = nearestName(written, [...lastParts, ...keys])
  const key = near && (keys[lastParts.indexOf(near)] ?? near)
  if (!key) return 'unknown key, so remove it'
  return `unknown key, did you mean ${key}${section && !key.includes('.') ? ', directly under config' : ''}?`
}

function describe(schema: z.ZodObject, mistake: Mistake, switches: Switch[]): string {
  const why = mistake.isUnknown ? adviceOnUnknown(schema, mistake) : mistake.why
  const outcome = switches.length > 0 ? inForce(switches, mistake) : mistake.outcome
  const key = `config ${mistake.path.join('.').replace(SECRET_IN_KEY, '…')}`.trim()
  return `${key} = ${show(mistake)} is ignored: ${why}${outcome ? `${why.endsWith('?') ? ' For now' : ';'} ${outcome}` : ''}`
}

/** The top-level key that `written` stands for, in any spelling that a config may use. */
export const ownKey = (schema: z.ZodObject, written: string): string | undefined =>
  sameName(written.split('.')[0] ?? '', Object.keys(fieldsOf(schema) ?? {}))

export function namesSwitch(schema: z.ZodObject, written: string): boolean {
  const key = ownKey(schema, written)
  return key !== undefined && cautions.has(schema.shape[key] as object)
}

/**
 * Every key of `schema` must have a default or be optional. `beside` holds the keys that were written next to
 * `config:` instead of under it. They are not taken, but they too can put a switch in doubt.
 */
export function parseLeniently<Schema extends z.ZodObject>(
  schema: Schema,
  input: unknown,
  beside: Record<string, unknown> = {},
): Lenient<z.output<Schema>> {
  const { kept, mistakes } = sift(schema, input)
  for (const [key, value] of Object.entries(beside)) {
    mistakes.push({ path: [key], value, why: 'it is not under config, so indent it below a line "config:"' })
  }
  const doubts = mistakes.map((mistake) => ({ mistake, switches: switchesInDoubt(schema, mistake) }))
  return {
    value: schema.parse({ ...kept, ...Object.fromEntries(doubts.flatMap(({ switches }) => switches)) }),
    problems: doubts.map(({ mistake, switches }) => describe(schema, mistake, switches)),
  }
}
