/** Rows that were meant for us, and that the host skips or never reads. */
import { join } from 'node:path'
import { insertedBy, type Patch, PATCH_NAME, readPatch, type Row } from '../patch.ts'
import type { Fault } from './fault.ts'
import { locate } from './lines.ts'
import { onLine } from './mistake-line.ts'
import { type Part, partConfiguredBy, partNamed, PARTS } from './parts.ts'

/** Notepad adds `.txt`. The host empties `cordis.yml` at each boot. */
const WRONG_NAMES = ['cordis.patch.yaml', `${PATCH_NAME}.txt`, 'cordis.yml']

function partMeantBy(row: Row): Part | undefined {
  const { id, name, config, ...rest } = row
  // With no id, the name may have been written as a key, or under one such as `ID` or `plugin`.
  const names = id ? [id, name] : [name, ...Object.entries(rest).flat()]
  return names.map(partNamed).find(Boolean) ?? partConfiguredBy(config) ?? partConfiguredBy(rest)
}

/** `takenIds` are those of the rows that are known to exist, which are no mistake whatever they look like. */
export function strayRows(patch: Patch, takenIds: unknown[]): Fault[] {
  const { file, rows } = patch
  return rows.flatMap((row, place) => {
    if (row.insert || (row.id && takenIds.includes(row.id))) return []
    const skipped = (what: string): string => `the row${onLine(locate(patch, row))} has ${what}, so DSH skips it`
    const followsOurs = !row.id && PARTS.find(({ id }) => id === rows[place - 1]?.id && !('config' in rows[place - 1]!))
    if (followsOurs && !row.name) {
      const fix = `Replace its dash with a space, which joins it to the row "${followsOurs.id}" above`
      return { file, problem: skipped('no id'), fix }
    }
    const part = partMeantBy(row)
    if (!part) return []
    const problem = skipped(row.id ? 'an id that no plugin has' : 'no id')
    return { file, problem, fix: `Start it with "- id: ${part.id}"` }
  })
}

export function strayFiles(folder: string): Fault[] {
  return WRONG_NAMES.flatMap((name) => {
    const file = join(folder, name)
    const rows = readPatch(file)?.rows ?? []
    const part = [...rows, ...rows.flatMap(insertedBy)].map(({ id }) => partNamed(id)).find(Boolean)
    if (!part || isHostsCopy(name, rows)) return []
    const problem = `it has a row for ${part.id}, but DSH takes no settings from a file of this name`
    return { file, problem, fix: `Move the row to ${join(folder, PATCH_NAME)}` }
  })
}

/** The host may write its whole tree of plugins into `cordis.yml`, ours among them. */
const isHostsCopy = (name: string, rows: Row[]): boolean =>
  name === 'cordis.yml' && rows.some((row) => typeof row.name === 'string' && row.name.startsWith('@deepseek-ai/'))
