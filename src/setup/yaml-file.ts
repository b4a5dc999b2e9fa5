/** Reads one YAML file, and says what is wrong with it without quoting it. */
import { readFileSync } from 'node:fs'
import { isMissing } from '../log/errors.ts'
import { bootFault, type Fault, unreadFault } from './fault.ts'
import { type Locate, locator } from './lines.ts'

export type YamlFile = { value: unknown; locate: Locate; fault?: undefined } | { fault: Fault }

/** The host has two parsers. `js-yaml` gives the first two fields, and `yaml` the others. */
interface ParseError extends Error {
  reason?: string
  mark?: { line: number }
  linePos?: { line: number }[]
}

type Advice = [sign: RegExp, fix: string]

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

/** Gives nothing where there is no such file. */
export function readYaml(file: string, parse: (text: string) => unknown): YamlFile | undefined {
  let text: string | undefined
  try {
    text = readFileSync(file, 'utf8')
    const value = parse(text)
    return { value, locate: locator(text, value) }
  } catch (error) {
    if (text !== undefined) return { fault: syntaxFault(file, text, error as ParseError) }
    if (isMissing(error)) return undefined
    const { code } = error as NodeJS.ErrnoException
    return { fault: unreadFault(file, code, 'Make it a YAML file that you may read') }
  }
}
