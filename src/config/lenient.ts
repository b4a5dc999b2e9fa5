/**
 * Reads a config so that no mistake in it can stop the host: each bad key is named, and its default applies. A
 * mistake that may have been meant for a `cautiousSwitch` puts that switch on its cautious side instead.
 */
import type { z } from 'zod'
import { fieldsOf, flag, keysOf } from './fields.ts'
import { MOST_ENTRIES } from './limits.ts'
import { mayMean, sameName } from './names.ts'
import { isRecord, type Mistake, namesIn, sift } from './sift.ts'

interface Caution {
  cautious: boolean
  /** Whether a mistake may have been meant for this switch. By default, any that resembles its name may. */
  mayBeMeant?: (mistake: Mistake) => boolean
}

type Switch = [key: string, cautious: boolean]

interface Doubt {
  mistake: Mistake
  switches: Switch[]
}

const cautions = new WeakMap<object, Caution>()

/** A top-level flag whose default could do what its writer meant to forbid. */
export function cautiousSwitch<Field extends z.ZodType>(field: Field, caution: Caution): Field {
  cautions.set(field, caution)
  return field
}

/** Keys under a refused one count, as after a wrong indent. A config that is no map may have meant anything. */
function resembles(mistake: Mistake, key: string): boolean {
  const names = namesIn(mistake)
  const inner = isRecord(mistake.value) ? Object.keys(mistake.value).slice(0, MOST_ENTRIES) : []
  return names.length === 0 || [...names, ...inner].some((name) => mayMean(name, key))
}

const switchesInDoubt = (schema: z.ZodObject, mistake: Mistake): Switch[] =>
  Object.entries<object>(schema.shape).flatMap(([key, field]): Switch[] => {
    const caution = cautions.get(field)
    return caution && (caution.mayBeMeant?.(mistake) ?? resembles(mistake, key)) ? [[key, caution.cautious]] : []
  })

function inForce(switches: Switch[], mistake: Mistake): string {
  const sides = switches.map(([key, cautious]) => `${key} is ${cautious}`).join(', ')
  if (namesIn(mistake).length === 0) return `${sides} until you write one "key: value" on each line under config`
  const forms = switches.map(([key]) => `${key}: true or ${key}: false`).join(', and ')
  return `${sides} until you write ${forms} instead, directly under config`
}

/** The top-level key that `written` stands for, in any spelling that a config may use. */
export const ownKey = (schema: z.ZodObject, written: string): string | undefined =>
  sameName(written.split('.')[0] ?? '', Object.keys(fieldsOf(schema) ?? {}))

const cautionOf = (schema: z.ZodObject, written: string): Caution | undefined =>
  cautions.get(schema.shape[ownKey(schema, written) ?? ''] as object)

export const namesSwitch = (schema: z.ZodObject, written: string): boolean => !!cautionOf(schema, written)

/** A switch that is only in the wrong place, and plainly forbids nothing, leaves no doubt. */
function doubtBeside(schema: z.ZodObject, [key, value]: [string, unknown]): Doubt {
  const path = [sameName(key, keysOf(schema)) ?? ownKey(schema, key) ?? '']
  const mistake = { path, value, steps: [key], why: 'it is not under config, so indent it below a line "config:"' }
  const caution = cautionOf(schema, key)
  const allows = caution && flag.safeParse(value).data === !caution.cautious
  return { mistake, switches: allows ? [] : switchesInDoubt(schema, mistake) }
}

/**
 * Every key of `schema` must have a default or be optional. `beside` holds the keys that were written next to
 * `config:` instead of under it. They are not taken, but they too can put a switch in doubt.
 */
export function readLeniently<Schema extends z.ZodObject>(
  schema: Schema,
  input: unknown,
  beside: Record<string, unknown> = {},
): { value: z.output<Schema>; mistakes: Mistake[] } {
  const { kept, mistakes } = sift(schema, input)
  const doubts = [
    ...mistakes.map((mistake) => ({ mistake, switches: switchesInDoubt(schema, mistake) })),
    ...Object.entries(beside).map((entry) => doubtBeside(schema, entry)),
  ]
  return {
    value: schema.parse({ ...kept, ...Object.fromEntries(doubts.flatMap(({ switches }) => switches)) }),
    mistakes: doubts.map(({ mistake, switches }) =>
      switches.length > 0 ? { ...mistake, outcome: inForce(switches, mistake) } : mistake,
    ),
  }
}
