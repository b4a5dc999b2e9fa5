/** What `parseLeniently` says of a row's config, with the file that each line is about. */
import type { z } from 'zod'
import { parseLeniently } from '../core/config/lenient.ts'
import { sameName } from '../core/config/names.ts'
import { isRecord, type Mistake, sift } from '../core/config/sift.ts'
import { Expression, holdsExpression } from './expression.ts'
import type { OwnRow } from './own-row.ts'

export interface ConfigProblem {
  file: string
  text: string
  /** The key, where the only trouble is a `!!js` value. The host will have a real one there. */
  expressionAt?: string
}

function isExpression({ path, value, why, isUnknown }: Mistake): boolean {
  // In place of a section, an expression is taken for a map with one unknown key.
  if (isUnknown) return path.at(-1) === '!!js'
  if (!isRecord(value) || value instanceof Expression) return holdsExpression(value)
  // The reason for refusing a list's entry starts with the key at fault.
  const key = sameName(/^\w+(?=[.:])/.exec(why)?.[0] ?? '', Object.keys(value))
  return key !== undefined && holdsExpression(value[key])
}

function problemsInConfig(schema: z.ZodObject, config: unknown, file: string): ConfigProblem[] {
  const { mistakes } = sift(schema, config)
  return parseLeniently(schema, config).problems.map((text, place) => {
    const mistake = mistakes[place]
    const key = mistake && isExpression(mistake) ? mistake.path.filter((part) => part !== '!!js') : undefined
    return { file, text, expressionAt: key && (key.join('.') || 'config') }
  })
}

export const configProblems = (schema: z.ZodObject, row: OwnRow): ConfigProblem[] => [
  ...(row.configFile ? problemsInConfig(schema, row.config, row.configFile) : []),
  ...Object.entries(row.besideFiles).flatMap(([key, file]) =>
    parseLeniently(schema, undefined, { [key]: row.beside[key] }).problems.map((text) => ({ file, text })),
  ),
]
