/** What the patches make of one of our rows, by the host's rules. */
import type { z } from 'zod'
import { namesSwitch, ownKey } from '../config/lenient.ts'
import { isRecord } from '../config/sift.ts'
import { settingsSchema } from '../core/settings.ts'
import { PLUGIN_NAME } from '../log/events.ts'
import { Expression } from './expression.ts'
import { insertedBy, type Patch, type Row } from './patch.ts'
import type { Layers } from './profile.ts'

/** A row as our bundle adds it. */
export interface ShippedRow {
  id: string
  name: string
  schema: z.ZodObject
  shipsDisabled: boolean
}

export interface Place {
  patch: Patch
  row: Row
}

/** A row that names ours, and what the host does with it. */
export interface Mention extends Place {
  outcome: 'taken' | 'same-id' | 'second-copy' | 'has-insert' | 'other-name'
}

export interface OwnRow {
  /** It is the part's own, unless a patch inserts the part under another. */
  id: string
  /** Our bundle or a patch adds the row. Without that, the rest says what would apply once it is installed. */
  mounted: boolean
  /** What the host would hand to the row, with an `Expression` for each `!!js`. */
  config: unknown
  configFile?: string
  configPlace?: Place
  /** Its keys that were written next to `config:` instead of under it, and where each is. */
  beside: Record<string, unknown>
  besidePlaces: Record<string, Place>
  disabled: boolean
  disabledFile?: string
  /** `disabled` is a `!!js` value, so the row may be off after all. */
  mayBeDisabled: boolean
  mentions: Mention[]
}

export const PLUGIN_ROW = { id: PLUGIN_NAME, name: PLUGIN_NAME, schema: settingsSchema, shipsDisabled: false }

/** What the host's loader takes on a row. */
const ROW_KEYS = ['config', 'disabled', 'id', 'name', 'insert', 'group', 'inject', 'isolate', 'intercept']

export const ignoredKeys = (row: Row): string[] => Object.keys(row).filter((key) => !ROW_KEYS.includes(key))

function takeOverrides({ schema }: ShippedRow, own: OwnRow, { patch, row }: Place): void {
  function takeBeside(holder: Row, key: string): void {
    own.beside[key] = holder[key]
    own.besidePlaces[key] = { patch, row: holder }
  }
  if ('config' in row) {
    own.config = row.config
    own.configFile = patch.file
    own.configPlace = { patch, row }
  }
  if ('disabled' in row) {
    own.mayBeDisabled = row.disabled instanceof Expression
    own.disabled = !own.mayBeDisabled && Boolean(row.disabled)
    own.disabledFile = patch.file
  }
  for (const key of ignoredKeys(row)) {
    const value = row[key]
    if (ownKey(schema, key)) {
      takeBeside(row, key)
    } else if (isRecord(value)) {
      // A dryRun under a misspelt `config:` must still hold the plugin back.
      for (const name of Object.keys(value)) if (namesSwitch(schema, name)) takeBeside(value, name)
    }
  }
}

export function readOwnRow(shipped: ShippedRow, { profile, bundled, users }: Layers): OwnRow {
  const own: OwnRow = {
    id: shipped.id,
    mounted: profile.bundles.some(({ name }) => name === PLUGIN_NAME),
    config: undefined,
    beside: {},
    besidePlaces: {},
    disabled: shipped.shipsDisabled,
    mayBeDisabled: false,
    mentions: [],
  }

  function meet(patch: Patch, row: Row, outcome: Mention['outcome']): void {
    own.mentions.push({ patch, row, outcome })
    if (outcome === 'taken') takeOverrides(shipped, own, { patch, row })
  }

  function takeInsert(patch: Patch, row: Row): void {
    if (row.id !== own.id && row.name !== shipped.name) return
    if (own.mounted) return meet(patch, row, row.id === own.id ? 'same-id' : 'second-copy')
    Object.assign(own, { id: typeof row.id === 'string' ? row.id : own.id, mounted: true, disabled: false })
    meet(patch, row, 'taken')
  }

  for (const patch of [...bundled, ...users]) {
    for (const row of patch.rows) {
      if (row.id !== own.id) insertedBy(row).forEach((inserted) => takeInsert(patch, inserted))
      else if (row.insert) meet(patch, row, 'has-insert')
      else meet(patch, row, row.name && row.name !== shipped.name ? 'other-name' : 'taken')
    }
  }
  return own
}
