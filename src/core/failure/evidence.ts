/** Unwraps a failure's envelopes, whether objects or JSON inside a string, into what the rules look at. */
import { statusesIn } from './status.ts'
import { cutBetweenRuns } from './tokens.ts'

/** Characters examined, over all of a failure's fields. */
export const MAX_TEXT_LENGTH = 16_384
/** Levels of objects and arrays that are opened, those inside JSON strings included. */
export const MAX_DEPTH = 32
const MAX_TITLE_LENGTH = 200

export interface Evidence {
  /** Every field as a `key: value` line, with JSON decoded and an HTML page cut down to its title. */
  text: string
  /** Every string as it was written, for a user's rules. */
  sources: string[]
  /** Values of `code` and `type` fields, outermost first. */
  codes: string[]
  status?: number
  /** The innermost text that was written for a person. */
  message: string
  /** A limit was reached, and the rest was not read. */
  cut: boolean
}

interface Field {
  key: string
  value: string
  depth: number
}

const MESSAGE_KEY = /^(?:|message|msg|errors?|failure|detail|raw|body|error_?(?:message|msg)|status_msg)$/i
const CODE_KEY = /^(?:code|type)$/
/** Ids and echoes of the request may hold any words, and say nothing about the failure. */
const IGNORED_KEY = /(?:request|trace)[-_]?id$|^(?:input|prompt|messages|failed_generation|flagged_input)$/i

const isProse = (value: unknown): boolean => typeof value === 'string' && value.includes(' ')
const isLong = (value: unknown): boolean => typeof value === 'string' && value.length > 100
const toLine = ({ key, value }: Field): string => (key ? `${key}: ${value}` : value)

/** A body may follow a prefix, as in `429: {...}`. One that was cut short is no JSON, and is read as text. */
function splitJson(text: string): { around: string; body: unknown } | undefined {
  const start = text.indexOf('{')
  const end = text.lastIndexOf('}') + 1
  if (start < 0) return undefined
  try {
    return { around: `${text.slice(0, start)}{}${text.slice(end)}`, body: JSON.parse(text.slice(start, end)) }
  } catch {
    return undefined
  }
}

/** An error page's body is advice and markup that would match any rule. */
function withoutPage(text: string): string {
  const start = text.search(/<!doctype html|<html/i)
  if (start < 0) return text
  return text.slice(0, start) + cutBetweenRuns(/<(?:title|h1)>([^<]+)/i.exec(text)?.[1] ?? '', MAX_TITLE_LENGTH)
}

function unwrap(failure: unknown): { fields: Field[]; sources: string[]; cut: boolean } {
  const result = { fields: [] as Field[], sources: [] as string[], cut: false }
  let room = MAX_TEXT_LENGTH

  function visitObject(key: string, object: Record<string, unknown>, depth: number): void {
    const names = Object.keys(object).filter((name) => !IGNORED_KEY.test(name))
    // Long texts go last, so that a huge message cannot crowd out the code beside it.
    const holdsLong = (name: string): boolean => isLong(object[name])
    for (const name of [...names.filter((name) => !holdsLong(name)), ...names.filter(holdsLong)]) {
      if (room <= 0 || depth > MAX_DEPTH) {
        result.cut = true
        return
      }
      room -= 1
      visit(Array.isArray(object) ? key : name.slice(0, 64), object[name], depth)
    }
  }

  function visitText(key: string, text: string, depth: number): void {
    const source = text.slice(0, room)
    const whole = cutBetweenRuns(text, room)
    const json = splitJson(whole)
    const value = json?.around ?? whole
    room -= key.length + value.length + source.length - whole.length
    result.cut ||= source.length < text.length
    result.sources.push(source)
    result.fields.push({ key, value: withoutPage(value).trim(), depth })
    if (json) visit(key, json.body, depth)
  }

  function visit(key: string, value: unknown, depth: number): void {
    if (typeof value === 'string' || typeof value === 'number') visitText(key, String(value), depth)
    else if (typeof value === 'object' && value !== null) visitObject(key, value as Record<string, unknown>, depth + 1)
  }

  visit('', failure, 0)
  return result
}

/**
 * The innermost status wins, since a gateway's own says less than the one that it passes on. But a refusal that merely
 * mentions a server fault, as when an image could not be fetched, stays a refusal.
 */
function innermostStatus(inward: Field[]): number | undefined {
  let status: number | undefined
  for (const field of inward) {
    for (const next of statusesIn(toLine(field))) {
      const mentionedInRefusal = isProse(field.value) && next >= 500 && status !== undefined && status < 500
      if (!mentionedInRefusal) status = next
    }
  }
  return status
}

export function readEvidence(failure: unknown): Evidence {
  const { fields, sources, cut } = unwrap(failure)
  const inward = fields.toSorted((a, b) => a.depth - b.depth || Number(isProse(a.value)) - Number(isProse(b.value)))
  return {
    text: fields.map(toLine).join('\n'),
    sources,
    codes: inward.filter(({ key }) => CODE_KEY.test(key)).map(({ value }) => value),
    status: innermostStatus(inward),
    message: inward.findLast(({ key, value }) => MESSAGE_KEY.test(key) && /\p{L}/u.test(value))?.value ?? '',
    cut,
  }
}
