/** The plugin's config, found where the host finds it. */
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseLeniently } from '../core/config/lenient.ts'
import { type Settings, settingsSchema } from '../core/settings.ts'
import { PLUGIN_NAME } from '../log/events.ts'
import { UserError, warn } from './terminal.ts'

export const DEFAULT_PROFILE = 'web'
const PATCH = 'cordis.patch.yml'

interface Row {
  id?: unknown
  config?: unknown
  disabled?: unknown
  insert?: unknown
}

/** Only the host can evaluate `!!js`. No setting takes this shape, so the key is named as one that cannot be read. */
const expression = { tag: 'tag:yaml.org,2002:js', resolve: () => ({ '!!js': 'only DSH can evaluate this' }) }

function ownRows(rows: unknown): Row[] {
  if (!Array.isArray(rows)) return []
  return (rows as (Row | null)[]).flatMap((row) => (row?.id === PLUGIN_NAME ? row : ownRows(row?.insert)))
}

async function rowsIn(path: string): Promise<Row[]> {
  if (!existsSync(path)) return []
  const { parse } = await import('yaml')
  try {
    return ownRows(parse(readFileSync(path, 'utf8'), { customTags: [expression], logLevel: 'error' }))
  } catch (error) {
    // The message itself quotes the file, which may hold keys.
    const { name, code = name, linePos } = error as { name: string; code?: string; linePos?: { line: number }[] }
    warn(`${path} cannot be read (${code}${linePos?.[0] ? ` at line ${linePos[0].line}` : ''}), and is ignored`)
    return []
  }
}

export async function readConfig(home: string, profile: string): Promise<{ settings: Settings; disabled: boolean }> {
  const folder = join(home, 'profiles', profile)
  if (profile !== DEFAULT_PROFILE && !existsSync(folder)) {
    throw new UserError(`there is no profile "${profile}": ${folder} does not exist`)
  }
  // A later row replaces an earlier one's config whole, and the home's own patch comes last.
  const rows = [...(await rowsIn(join(folder, PATCH))), ...(await rowsIn(join(home, PATCH)))]
  const { config, disabled } = Object.assign({}, ...rows) as Row
  const { value, problems } = parseLeniently(settingsSchema, config)
  problems.forEach(warn)
  return { settings: value, disabled: disabled === true }
}
