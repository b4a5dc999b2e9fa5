/** One of DSH's YAML files, parsed. */
import { readFileSync } from 'node:fs'
import { isMissing } from '../log/errors.ts'

export interface YamlFile {
  file: string
  /** Missing where the system would not hand the file over. */
  text?: string
  value?: unknown
  /** It may quote the file, so it is never shown. */
  error?: Error
}

/** Gives nothing where there is no such file. */
export function readYaml(file: string, parse: (text: string) => unknown): YamlFile | undefined {
  let text: string | undefined
  try {
    text = readFileSync(file, 'utf8')
    return { file, text, value: parse(text) }
  } catch (error) {
    return isMissing(error) ? undefined : { file, text, error: error as Error }
  }
}
