/** One patch file, taken or refused as the host would. */
import { JSON_SCHEMA, load } from 'js-yaml'
import { isRecord } from '../config/sift.ts'
import { expressionType } from './expression.ts'
import { readYaml, type YamlFile } from './yaml-file.ts'

export const PATCH_NAME = 'cordis.patch.yml'

export type Row = Record<string, unknown>

/** One that the host refuses has no rows. */
export interface Patch extends YamlFile {
  rows: Row[]
  isRefused: boolean
}

const SCHEMA = JSON_SCHEMA.extend(expressionType)

const isRowList = (value: unknown): value is Row[] => Array.isArray(value) && value.every(isRecord)

export const hasBadInsert = ({ id, insert }: Row): boolean => !id && !!insert && !isRowList(insert)

export function readPatch(file: string): Patch | undefined {
  const read = readYaml(file, (text) => load(text, { schema: SCHEMA }))
  const rows = isRowList(read?.value) && !read.value.some(hasBadInsert) ? read.value : undefined
  return read && { ...read, rows: rows ?? [], isRefused: !rows }
}

/** The plugins that a row adds, those inside groups included. */
export function insertedBy({ insert }: Row): Row[] {
  const rowsIn = (list: unknown): Row[] => (Array.isArray(list) ? list.filter(isRecord) : [])
  const found = new Set(rowsIn(insert))
  for (const row of found) if (row.group) rowsIn(row.config).forEach((inner) => found.add(inner))
  return [...found]
}
