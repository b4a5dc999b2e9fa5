/**
 * A mistake as one line: the key, where it is, and what to write. What we could not read may be a credential, so the
 * line is made of our own words alone.
 */
import type { z } from 'zod'
import { keysOf } from '../../config/fields.ts'
import { readLeniently } from '../../config/lenient.ts'
import { firstMistakes, MORE_MISTAKES } from '../../config/limits.ts'
import { nearestName } from '../../config/names.ts'
import type { Mistake } from '../../config/sift.ts'

/** The nearest key may be in another section, as after a wrong indent. Those of its own section come first. */
function nearestKey(schema: z.ZodObject, [section]: string[], written: string): string | undefined {
  const isOwn = (key: string): number => Number(section ? key.startsWith(`${section}.`) : !key.includes('.'))
  const keys = [...new Set([...keysOf(schema), ...Object.keys(schema.shape)])].sort((a, b) => isOwn(b) - isOwn(a))
  const lastParts = keys.map((key) => key.slice(key.indexOf('.') + 1))
  const near = nearestName(written, [...lastParts, ...keys])
  return near && (keys[lastParts.indexOf(near)] ?? near)
}

function adviceOnUnknown(schema: z.ZodObject, path: string[], written: string): string {
  if (/\S[:：]/.test(written)) return 'unknown key, so put a space after the colon, and make that a plain ":"'
  const near = nearestKey(schema, path, written)
  if (!near) return 'unknown key, so remove it'
  return `unknown key, did you mean ${near}${path.length > 0 && !near.includes('.') ? ', directly under config' : ''}?`
}

/** To follow what it is about. A file that only the host has read has no lines for us. */
export const onLine = (line: number | undefined): string => (line === undefined ? '' : ` on line ${line}`)

export function lineOf(schema: z.ZodObject, mistake: Mistake, line?: number): string {
  const { path, unknownKey, outcome } = mistake
  const key = `config ${path.join('.')}`.trim()
  const [what, why] =
    unknownKey === undefined
      ? [key + onLine(line), mistake.why]
      : [`${key} has a key${onLine(line)} that`, adviceOnUnknown(schema, path, unknownKey)]
  const then = outcome ? `${why.endsWith('?') ? ' For now' : ';'} ${outcome}` : ''
  return `${what} is ignored: ${why}${then}`
}

/** For a reader that does not know the config's file. */
export function parseLeniently<Schema extends z.ZodObject>(
  schema: Schema,
  input: unknown,
  beside?: Record<string, unknown>,
): { value: z.output<Schema>; problems: string[] } {
  const { value, mistakes } = readLeniently(schema, input, beside)
  const tell = (mistake: Mistake): string => lineOf(schema, mistake)
  return { value, problems: firstMistakes(mistakes, tell, () => MORE_MISTAKES) }
}
