/** A mistake as one line: the key, the value, and what to write. It may be shown anywhere, so it holds no credential. */
import type { z } from 'zod'
import { keysOf } from './fields.ts'
import { nearestName } from './names.ts'
import type { Mistake } from './sift.ts'

const SHOWN_CHARACTERS = 80
/** A notifier's address, secret or command, also under a wrong indent or a misspelt key. */
const MAY_BE_SECRET =
  /^(?!notify\.(?:afterMs|includeText|language) )not\w*(?:\.|\s)|^to |url|secret|command|api.?key|password|:\/\//i
/** With no space after its colon, YAML takes a value for a part of the key. */
const BEYOND_NAME = /(?<=url|secret|command)\w* .*|[^\p{L}\p{N}#._ -].*/isu

/** The nearest key may be in another section, as after a wrong indent. Those of its own section come first. */
function nearestKey(schema: z.ZodObject, path: string[]): string | undefined {
  const [written = '', section] = path.toReversed()
  const isOwn = (key: string): number => Number(section ? key.startsWith(`${section}.`) : !key.includes('.'))
  const keys = [...new Set([...keysOf(schema), ...Object.keys(schema.shape)])].sort((a, b) => isOwn(b) - isOwn(a))
  const lastParts = keys.map((key) => key.slice(key.indexOf('.') + 1))
  const near = nearestName(written, [...lastParts, ...keys])
  return near && (keys[lastParts.indexOf(near)] ?? near)
}

function adviceOnUnknown(path: string[], near: string | undefined): string {
  if (/\S[:：]/.test(path.at(-1) ?? '')) return 'unknown key, so put a space after the colon, and make that a plain ":"'
  if (!near) return 'unknown key, so remove it'
  return `unknown key, did you mean ${near}${path.length > 1 && !near.includes('.') ? ', directly under config' : ''}?`
}

function textOf(value: unknown): string {
  try {
    return typeof value === 'object' || typeof value === 'string' ? JSON.stringify(value) : `${value as number}`
  } catch {
    // A YAML alias can make a value contain itself.
    return '(a value that contains itself)'
  }
}

/** A value is shown only where we know what it was meant for. */
function show({ path, value, isUnknown }: Mistake, near: string | undefined): string {
  const text = textOf(value)
  const isUnheardOf = isUnknown && typeof value !== 'boolean' && (!near || near.startsWith('notify'))
  if (isUnheardOf || MAY_BE_SECRET.test(`${path.join('.')} ${text}`)) return '(hidden)'
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text
}

export function lineOf(schema: z.ZodObject, mistake: Mistake): string {
  const { path, isUnknown, outcome } = mistake
  const near = isUnknown && nearestKey(schema, path)
  const why = isUnknown ? adviceOnUnknown(path, near) : mistake.why
  const key = `config ${path.join('.').replace(BEYOND_NAME, '…')}`.trim()
  const then = outcome ? `${why.endsWith('?') ? ' For now' : ';'} ${outcome}` : ''
  return `${key} = ${show(mistake, near)} is ignored: ${why}${then}`
}
