/** What the patches make of one of our rows, by the host's rules, and the mistakes in the rows that name it. */
import { isDeepStrictEqual } from 'node:util'
import { flag } from '../config/fields.ts'
import { namesSwitch, ownKey, readLeniently } from '../config/lenient.ts'
import { onLine } from '../config/mistake-line.ts'
import { nearestName } from '../config/names.ts'
import { isRecord, valueAt } from '../config/sift.ts'
import { Expression } from './expression.ts'
import { bootFault, type Fault } from './fault.ts'
import type { Step } from './lines.ts'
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
  /** The line of what `steps` lead to in the config. */
  configLine?: (...steps: Step[]) => number | undefined
  /** Its keys that were written next to `config:` instead of under it, and where each is. */
  beside: Record<string, unknown>
  besidePlaces: Record<string, { file: string; line?: number }>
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
  replaced: Pick<OwnRow, 'config' | 'configFile' | 'configLine'>[]
}

/** What the host's loader takes on a row. */
const ROW_KEYS = ['config', 'disabled', 'id', 'name', 'insert', 'group', 'inject', 'isolate', 'intercept']

function takeDisabled({ own, faults }: Reading, { file, locate }: Patch, row: Row): void {
  const value = row.disabled
  own.mayBeDisabled = value instanceof Expression
  own.disabled = !own.mayBeDisabled && Boolean(value)
  own.disabledFile = file
  if (own.disabled && flag.safeParse(value).data === false) {
    const problem = `disabled${onLine(locate(row, 'disabled'))} is text, and any text turns the row off`
    faults.push({ file, problem, fix: 'Write disabled: false, with no quotes' })
  }
}

function adviceOnRowKey(part: Part, key: string, value: unknown): string {
  const meant = keysIn(part, value).length > 0 ? 'config' : nearestName(key, ['config', 'disabled'])
  if (meant) return `Write "${meant}:" in its place`
  return 'Remove it, or if it is a setting, indent it below a line "config:"'
}

function takeOverrides(reading: Reading, patch: Patch, row: Row): void {
  const { file, locate } = patch
  const { part, own, faults, replaced } = reading
  function takeBeside(holder: Row, key: string): void {
    own.beside[key] = holder[key]
    own.besidePlaces[key] = { file, line: locate(holder, key) }
  }
  if ('config' in row) {
    if (own.configFile) replaced.push({ ...own })
    own.config = row.config
    own.configFile = file
    own.configLine = (...steps) => locate(row, 'config', ...steps)
  }
  if ('disabled' in row) takeDisabled(reading, patch, row)
  for (const [key, value] of Object.entries(row).filter(([name]) => !ROW_KEYS.includes(name))) {
    if (ownKey(part.schema, key)) {
      takeBeside(row, key)
    } else {
      const problem = `the row of ${part.id} has a key${onLine(locate(row, key))} that DSH ignores`
      faults.push({ file, problem, fix: adviceOnRowKey(part, key, value) })
      // A dryRun under a misspelt `config:` must still hold the plugin back.
      const inner = isRecord(value) ? value : {}
      for (const name of Object.keys(inner)) if (namesSwitch(part.schema, name)) takeBeside(inner, name)
    }
  }
}

function takeInsert(reading: Reading, patch: Patch, row: Row): void {
  const { file, locate } = patch
  const { part, own, faults } = reading
  const fix = `Remove that insert, and put its config in a row of its own that starts with "- id: ${part.id}"`
  if (own.mounted && row.id === own.id) {
    faults.push(bootFault(file, `it inserts the row of ${part.id}${onLine(locate(row))}, which is there already`, fix))
  } else if (own.mounted && row.name === part.name) {
    faults.push({ file, problem: `it inserts ${part.name} a second time${onLine(locate(row))}`, fix })
  } else if (!own.mounted && (row.name === part.name || row.id === own.id)) {
    Object.assign(own, { id: typeof row.id === 'string' ? row.id : own.id, mounted: true, disabled: false })
    takeOverrides(reading, patch, row)
  }
}

function takeRow(reading: Reading, patch: Patch, row: Row): void {
  const { file, locate } = patch
  const { part, own, faults } = reading
  const skipped = (what: string, fix: string): void =>
    void faults.push({ file, problem: `the row${onLine(locate(row))} has ${what}, so DSH skips the whole row`, fix })
  if (row.id !== own.id) insertedBy(row).forEach((inserted) => takeInsert(reading, patch, inserted))
  else if (row.insert) skipped('an insert', 'Start a new row with "- insert:"')
  else if (row.name && row.name !== part.name) skipped(`a name that is not ${part.name}`, 'Remove its name')
  else takeOverrides(reading, patch, row)
}

/** A key whose value comes out the same either way is not lost. */
function lostKeys(part: Part, earlier: unknown, last: unknown): string[] {
  const [before, after] = [earlier, last].map((config) => readLeniently(part.schema, config).value)
  return keysIn(part, earlier).filter((key) => !isDeepStrictEqual(valueAt(before, key), valueAt(after, key)))
}

function losses({ part, own, replaced }: Reading, usersFiles: string[]): Fault[] {
  return replaced.flatMap(({ config, configFile: file = '', configLine }) => {
    const lost = usersFiles.includes(file) ? lostKeys(part, config, own.config).join(', ') : ''
    if (!lost) return []
    const [winner, fix] =
      file === own.configFile
        ? ['a later row with the same id', 'Join the rows into one']
        : [`the one in ${own.configFile}`, 'Keep the whole config in one of the two files']
    return {
      file,
      problem: `the config of ${part.id}${onLine(configLine?.())} is replaced whole by ${winner}, which loses ${lost}`,
      fix,
    }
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
    besidePlaces: {},
    disabled: part.shipsDisabled,
    mayBeDisabled: false,
  }
  const reading: Reading = { part, own, faults: [], replaced: [] }
  for (const patch of [...bundled, ...users]) patch.rows.forEach((row) => takeRow(reading, patch, row))
  const usersFiles = users.map(({ file }) => file)
  return { own, faults: [...reading.faults, ...losses(reading, usersFiles)] }
}
