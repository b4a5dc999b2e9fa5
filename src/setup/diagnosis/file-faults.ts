/** What is wrong with a file as a whole, said without quoting it. */
import { join } from 'node:path'
import { isRecord } from '../../config/sift.ts'
import { codeOf } from '../../log/errors.ts'
import { hasBadInsert, type Patch, type Row } from '../patch.ts'
import type { Profile } from '../profile.ts'
import type { YamlFile } from '../yaml-file.ts'
import { bootFault, type Fault, unreadFault } from './fault.ts'
import { locate } from './lines.ts'
import { onLine } from './mistake-line.ts'

/** The host has two parsers. `js-yaml` gives the first two fields, and `yaml` the others. */
interface ParseError extends Error {
  reason?: string
  mark?: { line: number }
  linePos?: { line: number }[]
}

type Advice = [sign: RegExp, fix: string]

const ROW_FORM = 'Start each row with "- id: NAME", with a space after the dash and after the colon'
const EMPTY_LIST = /^\uFEFF?\[ *\]/
const ROW = /^(?:\[ *\])?\s*-(?!--)/

/** What comes along from a web page, a chat or an input method, and is hard to see. */
const ADVICE_BY_LINE: Advice[] = [
  [/\0/, 'Save the file as UTF-8'],
  [/^\s*```/, 'Delete the lines that start with ```'],
  [/^[\s-]*[\w.]+：/, 'Write ": " in place of "：" there or on the line before'],
  [
    /^[ -]*(?:[\w.]+:?)?[\u00A0\u3000]/,
    'Type the spaces there and on the line before again: one only looks like a space',
  ],
]

/** A parser's own words can quote the file, so they only choose among ours. */
const ADVICE_BY_REASON: Advice[] = [
  [/non-printable|valid JSON character/, 'Remove the control character there'],
  [/tab char|Tabs are/, 'Indent with spaces, not tabs'],
  [/duplicated mapping key|must be unique/, 'A key is written twice there, so remove one'],
  [/single document|multiple documents/, 'Remove the "---" or "..." between its parts'],
  [/escape sequence|hexadecimal/, 'Put a value with a backslash in single quotes'],
  [/quoted scalar|closing .quote/, 'Close the quote that was opened on or before that line'],
  [/flow (?:collection|map|sequence)/i, 'Look for a missing comma, quote, bracket or indent on or before that line'],
  [/\btag\b|alias|anchor/, 'Put a value that starts with !, * or & in quotes'],
]

const GENERAL_ADVICE =
  'Check the indent and the quotes there and on the line before, and that a space follows each colon'

const adviceOn = (texts: string[], table: Advice[]): string | undefined =>
  table.find(([sign]) => texts.some((text) => sign.test(text)))?.[1]

function syntaxFault(file: string, text: string, { reason, message, mark, linePos }: ParseError): Fault {
  const lines = text.trimEnd().split(/\r\n?|\n/)
  const emptyList = lines.findIndex((line) => EMPTY_LIST.test(line))
  if (emptyList >= 0 && lines.some((line) => ROW.test(line))) {
    return bootFault(file, `it has rows as well as the empty list "[]" on line ${emptyList + 1}`, 'Delete that "[]"')
  }
  const fix = adviceOn([reason ?? message.replace(/\n.*/s, '')], ADVICE_BY_REASON) ?? GENERAL_ADVICE
  const stated = mark ? mark.line + 1 : linePos?.[0]?.line
  if (stated === undefined) return bootFault(file, 'it is not one valid YAML document', fix)
  // What was never closed is found past the end.
  const line = Math.min(stated, lines.length)
  const near = lines.slice(Math.max(line - 2, 0), line)
  return bootFault(file, `it is not valid YAML at line ${line}`, adviceOn(near, ADVICE_BY_LINE) ?? fix)
}

export function yamlFault({ file, text, error }: YamlFile): Fault | undefined {
  if (!error) return undefined
  if (text !== undefined) return syntaxFault(file, text, error)
  return unreadFault(file, codeOf(error), 'Make it a YAML file that you may read')
}

export function patchFault(patch: Patch): Fault | undefined {
  const { file, value, error } = patch
  if (error) return yamlFault(patch)
  if (value === undefined || value === null) return bootFault(file, 'it is empty', 'Write [] in it, or delete it')
  if (!Array.isArray(value)) return bootFault(file, 'it is not a list of rows', ROW_FORM)
  const stray = value.findIndex((row) => !isRecord(row))
  if (stray >= 0) return bootFault(file, `the row${onLine(locate(patch, value, stray))} has no keys`, ROW_FORM)
  const insert = (value as Row[]).findIndex(hasBadInsert)
  if (insert >= 0)
    return bootFault(file, `insert${onLine(locate(patch, value, insert, 'insert'))} is not a list of rows`, ROW_FORM)
}

export function profileFault({ folder, error }: Profile): Fault | undefined {
  if (!error) return undefined
  const [file, code] = [join(folder, 'package.json'), codeOf(error)]
  if (code) return unreadFault(file, code, 'Make it a file that you may read')
  return bootFault(file, 'it is not a valid manifest', 'Mend its JSON, and save it as UTF-8 with no byte-order mark')
}
