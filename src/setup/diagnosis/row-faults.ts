/** The mistakes in the rows that name one of ours. */
import { isDeepStrictEqual } from 'node:util'
import { flag } from '../../config/fields.ts'
import { ownKey, readLeniently } from '../../config/lenient.ts'
import { nearestName } from '../../config/names.ts'
import { valueAt } from '../../config/sift.ts'
import { ignoredKeys, type Mention, type OwnRow } from '../own-row.ts'
import type { Patch } from '../patch.ts'
import { bootFault, type Fault } from './fault.ts'
import { locate } from './lines.ts'
import { onLine } from './mistake-line.ts'
import { keysIn, type Part } from './parts.ts'

function adviceOnRowKey(part: Part, key: string, value: unknown): string {
  const meant = keysIn(part, value).length > 0 ? 'config' : nearestName(key, ['config', 'disabled'])
  if (meant) return `Write "${meant}:" in its place`
  return 'Remove it, or if it is a setting, indent it below a line "config:"'
}

function faultsOf(part: Part, { patch, row, outcome }: Mention): Fault[] {
  const { file } = patch
  const at = (...steps: string[]): string => onLine(locate(patch, row, ...steps))
  const skipped = (what: string, fix: string): Fault[] => [
    { file, problem: `the row${at()} has ${what}, so DSH skips the whole row`, fix },
  ]
  const fix = `Remove that insert, and put its config in a row of its own that starts with "- id: ${part.id}"`
  if (outcome === 'same-id')
    return [bootFault(file, `it inserts the row of ${part.id}${at()}, which is there already`, fix)]
  if (outcome === 'second-copy') return [{ file, problem: `it inserts ${part.name} a second time${at()}`, fix }]
  if (outcome === 'has-insert') return skipped('an insert', 'Start a new row with "- insert:"')
  if (outcome === 'other-name') return skipped(`a name that is not ${part.name}`, 'Remove its name')
  const faults = ignoredKeys(row)
    .filter((key) => !ownKey(part.schema, key))
    .map((key) => ({
      file,
      problem: `the row of ${part.id} has a key${at(key)} that DSH ignores`,
      fix: adviceOnRowKey(part, key, row[key]),
    }))
  if (!row.disabled || flag.safeParse(row.disabled).data !== false) return faults
  const problem = `disabled${at('disabled')} is text, and any text turns the row off`
  return [{ file, problem, fix: 'Write disabled: false, with no quotes' }, ...faults]
}

/** A key whose value comes out the same either way is not lost. */
function lostKeys(part: Part, earlier: unknown, last: unknown): string[] {
  const [before, after] = [earlier, last].map((config) => readLeniently(part.schema, config).value)
  return keysIn(part, earlier).filter((key) => !isDeepStrictEqual(valueAt(before, key), valueAt(after, key)))
}

function losses(part: Part, own: OwnRow, users: Patch[]): Fault[] {
  const replaced = own.mentions.filter(({ row, outcome }) => outcome === 'taken' && 'config' in row).slice(0, -1)
  return replaced.flatMap(({ patch, row }) => {
    const { file } = patch
    const lost = users.includes(patch) ? lostKeys(part, row.config, own.config).join(', ') : ''
    if (!lost) return []
    const [winner, fix] =
      file === own.configFile
        ? ['a later row with the same id', 'Join the rows into one']
        : [`the one in ${own.configFile}`, 'Keep the whole config in one of the two files']
    return {
      file,
      problem: `the config of ${part.id}${onLine(locate(patch, row, 'config'))} is replaced whole by ${winner}, which loses ${lost}`,
      fix,
    }
  })
}

export const rowFaults = (part: Part, own: OwnRow, users: Patch[]): Fault[] => [
  ...own.mentions.flatMap((mention) => faultsOf(part, mention)),
  ...losses(part, own, users),
]
