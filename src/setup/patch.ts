/** One patch file, taken or refused as the host would. */
import { JSON_SCHEMA, load } from 'js-yaml'
import { onLine } from '../config/mistake-line.ts'
import { isRecord } from '../config/sift.ts'
import { expressionType } from './expression.ts'
import { bootFault, type Fault } from './fault.ts'
import type { Locate } from './lines.ts'
import { readYaml } from './yaml-file.ts'

export const PATCH_NAME = 'cordis.patch.yml'

export type Row = Record<string, unknown>

/** One that has a fault has no rows. */
export interface Patch {
  file: string
  rows: Row[]
  locate: Locate
  fault?: Fault
}

const SCHEMA = JSON_SCHEMA.extend(expressionType)
const ROW_FORM = 'Start each row with "- id: NAME", with a space after the dash and after the colon'

const isRowList = (value: unknown): value is Row[] => Array.isArray(value) && value.every(isRecord)

function shapeFault(file: string, value: unknown, locate: Locate): Fault | undefined {
  if (value === undefined || value === null) return bootFault(file, 'it is empty', 'Write [] in it, or delete it')
  if (!Array.isArray(value)) return bootFault(file, 'it is not a list of rows', ROW_FORM)
  const stray = value.findIndex((row) => !isRecord(row))
  if (stray >= 0) return bootFault(file, `the row${onLine(locate(value, stray))} has no keys`, ROW_FORM)
  const insert = (value as Row[]).findIndex((row) => !row.id && row.insert && !isRowList(row.insert))
  if (insert >= 0)
    return bootFault(file, `insert${onLine(locate(value, insert, 'insert'))} is not a list of rows`, ROW_FORM)
}

export function readPatch(file: string): Patch | undefined {
  const read = readYaml(file, (text) => load(text, { schema: SCHEMA }))
  if (!read) return undefined
  if (read.fault) return { file, rows: [], locate: () => undefined, fault: read.fault }
  const { value, locate } = read
  const fault = shapeFault(file, value, locate)
  return { file, rows: fault ? [] : (value as Row[]), locate, fault }
}

/** The plugins that a row adds, those inside groups included. */
export function insertedBy({ insert }: Row): Row[] {
  const rowsIn = (list: unknown): Row[] => (Array.isArray(list) ? list.filter(isRecord) : [])
  const found = new Set(rowsIn(insert))
  for (const row of found) if (row.group) rowsIn(row.config).forEach((inner) => found.add(inner))
  return [...found]
}
