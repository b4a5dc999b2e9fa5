/** The mistakes in a row's config, each with its file and its line. */
import type { z } from 'zod'
import { readLeniently } from '../../config/lenient.ts'
import { firstMistakes, MORE_MISTAKES } from '../../config/limits.ts'
import { sameName } from '../../config/names.ts'
import { isRecord, type Mistake } from '../../config/sift.ts'
import { Expression, holdsExpression } from '../expression.ts'
import type { OwnRow } from '../own-row.ts'
import { locate } from './lines.ts'
import { lineOf, onLine } from './mistake-line.ts'
import { GUARD } from './parts.ts'

export interface Problem {
  /** Missing where the text names it, or where no file that we read is the config's origin. */
  file?: string
  text: string
  /** The key, where the only trouble is a `!!js` value. The host will have a real one there. */
  expressionAt?: string
}

export type WrittenConfig = Pick<OwnRow, 'config' | 'configFile' | 'configPlace' | 'beside' | 'besidePlaces'>

interface Found {
  mistake: Mistake
  file?: string
  line?: number
}

export const problemLine = ({ file, text }: Problem): string => (file ? `${file}: ${text}` : text)

function isExpression({ value, why, unknownKey }: Mistake): boolean {
  // In place of a section, an expression is taken for a map with one unknown key.
  if (unknownKey !== undefined) return unknownKey === '!!js'
  if (!isRecord(value) || value instanceof Expression) return holdsExpression(value)
  // The reason for refusing a list's entry starts with the key at fault.
  const key = sameName(/^\w+(?=[.:])/.exec(why)?.[0] ?? '', Object.keys(value))
  return key !== undefined && holdsExpression(value[key])
}

function expressionProblem({ mistake, file, line }: Found): Problem {
  const expressionAt = mistake.path.join('.') || 'config'
  return { file, text: `${expressionAt}${onLine(line)} has a !!js value, which only DSH can evaluate`, expressionAt }
}

export function configProblems(schema: z.ZodObject, row: WrittenConfig): Problem[] {
  const { configFile: file, configPlace: place } = row
  const inConfig = readLeniently(schema, row.config).mistakes.map((mistake): Found => {
    return { mistake, file, line: place && locate(place.patch, place.row, 'config', ...mistake.steps) }
  })
  const beside = readLeniently(schema, undefined, row.beside).mistakes.map((mistake): Found => {
    const at = row.besidePlaces[String(mistake.steps[0])]
    return { mistake, file: at?.patch.file, line: at && locate(at.patch, at.row, ...mistake.steps) }
  })
  const problems = firstMistakes<Found, Problem>(
    [...inConfig.filter(({ mistake }) => !isExpression(mistake)), ...beside],
    ({ mistake, file, line }) => ({ file, text: lineOf(schema, mistake, line) }),
    ({ file }) => ({ file, text: MORE_MISTAKES }),
  )
  return [...problems, ...inConfig.filter(({ mistake }) => isExpression(mistake)).map(expressionProblem)]
}

/** Its keys with no `config:` level are among the setup's faults. */
export const guardProblems = (guard: OwnRow): Problem[] => configProblems(GUARD.schema, { ...guard, beside: {} })
