/** Reads a config so that no mistake in it can stop the host: each bad key is named, and its default applies. */
import { z } from 'zod'

export interface Lenient<T> {
  value: T
  /** One line for each key that was not taken. */
  problems: string[]
}

const SHOWN_CHARACTERS = 80

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

function show(value: unknown): string {
  const text = typeof value === 'object' || typeof value === 'string' ? JSON.stringify(value) : `${value as number}`
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text
}

function sift(schema: z.ZodObject, input: unknown, path: string[], problems: string[]): Record<string, unknown> {
  const refuse = (keys: string[], value: unknown, why: string): void => {
    problems.push(`${['config', keys.join('.')].join(' ').trim()} = ${show(value)} is ignored: ${why}`)
  }
  if (!isRecord(input)) {
    if (input !== undefined && input !== null) refuse(path, input, 'expected a map of keys; the defaults apply')
    return {}
  }
  const kept: Record<string, unknown> = {}
  for (const [key, value] of Object.entries(input)) {
    const field = Object.hasOwn(schema.shape, key) ? (schema.shape[key] as z.ZodType) : undefined
    const inner = field instanceof z.ZodPrefault ? field.unwrap() : field
    if (!field) {
      refuse([...path, key], value, `unknown key, expected one of ${Object.keys(schema.shape).join(', ')}`)
    } else if (inner instanceof z.ZodObject) {
      kept[key] = sift(inner, value, [...path, key], problems)
    } else if (value !== null) {
      // YAML gives null for a key with nothing after it, which means unset.
      const [issue] = field.safeParse(value).error?.issues ?? []
      const where = issue?.path.length ? ` at ${issue.path.join('.')}` : ''
      if (issue) refuse([...path, key], value, `${issue.message}${where}; the default applies`)
      else kept[key] = value
    }
  }
  return kept
}

/** Every key of `schema` must have a default or be optional. */
export function parseLeniently<Schema extends z.ZodObject>(schema: Schema, input: unknown): Lenient<z.output<Schema>> {
  const problems: string[] = []
  return { value: schema.parse(sift(schema, input, [], problems)), problems }
}
