/** What the patches make of one of our rows, by the host's rules, and the mistakes in the rows that name it. */
import { isDeepStrictEqual } from 'node:util'
import { flag } from '../core/config/fields.ts'
import { namesSwitch, ownKey, parseLeniently } from '../core/config/lenient.ts'
import { nearestName } from '../core/config/names.ts'
import { isRecord, valueAt } from '../core/config/sift.ts'
import { Expression } from './expression.ts'
import { bootFault, type Fault, quoted } from './fault.ts'
import { keysIn, type Part } from './parts.ts'
import { insertedBy, type Patch, type Row } from './patch.ts'

export interface OwnRow {
  /** It is the part's own, unless a patch inserts the part under another. */
  id: string
  /** Our bundle or a patch adds the row. Without that, the rest says what would apply once it is installed. */
  mounted: boolean
  /** What the host would hand to the row, with an `Expression` for each `!!js`. */
  config: unknown
  configFile?: string
  /** Its keys that were written next to `config:` instead of under it, and the file of each. */
  beside: Record<string, unknown>
  besideFiles: Record<string, string>
  disabled: boolean
  disabledFile?: string
  /** `disabled` is a `!!js` value, so the row may be off after all. */
  mayBeDisabled: boolean
}

interface Reading {
  part: Part
  own: OwnRow
  faults: Fault[]
  /** Each config that a later one replaced. */
  replaced: { file: string; config: unknown }[]
}

/** What the host's loader takes on a row. */
const ROW_KEYS = ['config', 'disabled', 'id', 'name', 'insert', 'group', 'inject', 'isolate', 'intercept']

function takeDisabled({ own, faults }: Reading, file: string, value: unknown): void {
  own.mayBeDisabled = value instanceof Expression
  own.disabled = !own.mayBeDisabled && Boolean(value)
  own.disabledFile = file
  if (own.disabled && flag.safeParse(value).data === false) {
    const problem = `disabled in the row ${quoted(own.id)} is text, and any text turns the row off`
    faults.push({ file, problem, fix: 'Write disabled: false, with no quotes' })
  }
}

function adviceOnRowKey(part: Part, key: string, value: unknown): string {
  const meant = keysIn(part, value).length > 0 ? 'config' : nearestName(key, ['config', 'disabled'])
  if (meant) return `Write "${meant}:" in its place`
  return 'Remove it, or if it is a setting, indent it below a line "config:"'
}

function takeOverrides(reading: Reading, file: string, row: Row): void {
  const { part, own, faults, replaced } = reading
  function takeBeside([key, value]: [string, unknown]): void {
    own.beside[key] = value
    own.besideFiles[key] = file
  }
  if ('config' in row) {
    if (own.configFile) replaced.push({ file: own.configFile, config: own.config })
    Object.assign(own, { config: row.config, configFile: file })
  }
  if ('disabled' in row) takeDisabled(reading, file, row.disabled)
  for (const [key, value] of Object.entries(row).filter(([name]) => !ROW_KEYS.includes(name))) {
    if (ownKey(part.schema, key)) {
      takeBeside([key, value])
    } else {
      const problem = `the row ${quoted(own.id)} has the key ${quoted(key)}, which DSH ignores`
      faults.push({ file, problem, fix: adviceOnRowKey(part, key, value) })
      // A dryRun under a misspelt `config:` must still hold the plugin back.
      const inner = Object.entries(isRecord(value) ? value : {})
      inner.filter(([name]) => namesSwitch(part.schema, name)).forEach(takeBeside)
    }
  }
}

function takeInsert(reading: Reading, file: string, row: Row): void {
  const { part, own, faults } = reading
  const fix = `Remove that insert, and put its config in a row of its own that starts with "- id: ${part.id}"`
  if (own.mounted && row.id === own.id) {
    faults.push(bootFault(file, `it inserts the row ${quoted(own.id)}, which is there already`, fix))
  } else if (own.mounted && row.name === part.name) {
    faults.push({ file, problem: `it inserts ${part.name} a second time, as ${quoted(row.id)}`, fix })
  } else if (!own.mounted && (row.name === part.name || row.id === own.id)) {
    Object.assign(own, { id: typeof row.id === 'string' ? row.id : own.id, mounted: true, disabled: false })
    takeOverrides(reading, file, row)
  }
}

function takeRow(reading: Reading, file: string, row: Row): void {
  const { part, own, faults } = reading
  const skipped = (what: string, fix: string): void =>
    void faults.push({ file, problem: `the row ${quoted(own.id)} has ${what}, so DSH skips the whole row`, fix })
  if (row.id !== own.id) insertedBy(row).forEach((inserted) => takeInsert(reading, file, inserted))
  else if (row.insert) skipped('an insert', 'Start a new row with "- insert:"')
  else if (row.name && row.name !== part.name) skipped(`the name ${quoted(row.name)}`, 'Remove its name')
  else takeOverrides(reading, file, row)
}

/** A key whose value comes out the same either way is not lost. */
function lostKeys(part: Part, earlier: unknown, last: unknown): string[] {
  const [before, after] = [earlier, last].map((config) => parseLeniently(part.schema, config).value)
  return keysIn(part, earlier).filter((key) => !isDeepStrictEqual(valueAt(before, key), valueAt(after, key)))
}

function losses({ part, own, replaced }: Reading, usersFiles: string[]): Fault[] {
  return replaced.flatMap(({ file, config }) => {
    const lost = usersFiles.includes(file) ? lostKeys(part, config, own.config).join(', ') : ''
    if (!lost) return []
    const [winner, fix] =
      file === own.configFile
        ? ['a later row with the same id', 'Join the rows into one']
        : [`the one in ${own.configFile}`, 'Keep the whole config in one of the two files']
    return { file, problem: `the config of ${quoted(own.id)} is replaced whole by ${winner}, which loses ${lost}`, fix }
  })
}

/** `bundled` are the patches of other bundles, whose config a user is meant to replace. */
export function readOwnRow(
  part: Part,
  mounted: boolean,
  bundled: Patch[],
  users: Patch[],
): { own: OwnRow; faults: Fault[] } {
  const own: OwnRow = {
    id: part.id,
    mounted,
    config: undefined,
    beside: {},
    besideFiles: {},
    disabled: part.shipsDisabled,
    mayBeDisabled: false,
  }
  const reading: Reading = { part, own, faults: [], replaced: [] }
  for (const { file, rows } of [...bundled, ...users]) rows.forEach((row) => takeRow(reading, file, row))
  const usersFiles = users.map(({ file }) => file)
  return { own, faults: [...reading.faults, ...losses(reading, usersFiles)] }
}
