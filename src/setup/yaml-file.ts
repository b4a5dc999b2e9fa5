/** Reads one YAML file, and says what is wrong with it without quoting it. */
import { readFileSync } from 'node:fs'
import { load, type Schema, YAMLException } from 'js-yaml'
import { isMissing } from '../log/errors.ts'
import { bootFault, type Fault } from './fault.ts'

export type YamlFile = { value: unknown; fault?: undefined } | { fault: Fault }

const EMPTY_LIST = /^\uFEFF?\[ *\]/

/** The parser's own words can quote the file, so they only choose among ours. */
const ADVICE: [reason: RegExp, fix: string][] = [
  [/null byte/, 'Save the file as UTF-8'],
  [/non-printable|valid JSON character/, 'Remove the control character there'],
  [/tab char/, 'Indent with spaces, not tabs'],
  [/duplicated mapping key/, 'A key is written twice there, so remove one'],
  [/single document/, 'Remove the "---" or "..." between its parts'],
  [/escape sequence|hexadecimal/, 'Put a value with a backslash in single quotes'],
  [/quoted scalar/, 'Close the quote that was opened on or before that line'],
  [/flow collection/, 'Look for a missing comma, quote or closing bracket on or before that line'],
  [/\btag\b|alias|anchor/, 'Put a value that starts with !, * or & in quotes'],
]

const GENERAL_ADVICE =
  'Check the indent and the quotes there and on the line before, and that a space follows each colon'

function syntaxFault(file: string, text: string, error: YAMLException): Fault {
  const lines = text.split(/\r\n?|\n/)
  const emptyList = lines.findIndex((line) => EMPTY_LIST.test(line))
  if (emptyList >= 0 && lines.some((line) => /^(?:\[ *\])?\s*-(?!--)/.test(line))) {
    return bootFault(file, `it has rows as well as the empty list "[]" on line ${emptyList + 1}`, 'Delete that "[]"')
  }
  const advice = ADVICE.find(([reason]) => reason.test(error.reason))?.[1] ?? GENERAL_ADVICE
  // The parser gives no place for a second document, and one past the end for what was never closed.
  const mark = error.mark as YAMLException['mark'] | undefined
  if (!mark) return bootFault(file, 'it is not one YAML document', advice)
  const line = Math.min(
    mark.line,
    lines.findLastIndex((each) => each.trim() !== ''),
  )
  const hasWideColon = lines.slice(Math.max(line - 1, 0), line + 1).some((each) => /^[\s-]*[\w.]+：/.test(each))
  const fix = hasWideColon ? 'Write ": " in place of "：" there or on the line before' : advice
  return bootFault(file, `it is not valid YAML at line ${line + 1}`, fix)
}

/** Gives nothing where there is no such file. */
export function readYaml(file: string, schema: Schema): YamlFile | undefined {
  let text = ''
  try {
    text = readFileSync(file, 'utf8')
    return { value: load(text, { schema }) }
  } catch (error) {
    if (error instanceof YAMLException) return { fault: syntaxFault(file, text, error) }
    if (isMissing(error)) return undefined
    const { name, code = name } = error as NodeJS.ErrnoException
    return { fault: bootFault(file, `it cannot be read (${code})`, 'Make it a YAML file that you may read') }
  }
}
