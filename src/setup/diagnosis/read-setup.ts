/** How a profile's files set this plugin up, read as the host reads them. Nothing is changed, and nothing throws. */
import { join } from 'node:path'
import { firstMistakes, FIX_FOR_MORE, MORE_MISTAKES } from '../../config/limits.ts'
import { PLUGIN_NAME } from '../../log/events.ts'
import { type OwnRow, readOwnRow } from '../own-row.ts'
import { insertedBy, type Patch, PATCH_NAME, type Row } from '../patch.ts'
import { type Layers, type Profile, readLayers } from '../profile.ts'
import { type Fault, sentenceOf } from './fault.ts'
import { patchFault, profileFault } from './file-faults.ts'
import { locate } from './lines.ts'
import { onLine } from './mistake-line.ts'
import { GUARD, keysIn, PLUGIN } from './parts.ts'
import { rowFaults } from './row-faults.ts'
import { settingsFaults } from './settings-file.ts'
import { strayFiles, strayRows } from './stray-rows.ts'

export interface Neighbour {
  /** With what later rows changed. */
  row: Row
  /** Where it is inserted. */
  file: string
  line: () => number | undefined
}

/** The plugin's own row, and all around it. A patch given to the host with `--patch` is not seen. */
export interface Setup extends OwnRow {
  guard: OwnRow
  profile: Profile
  /** Where the plugin's config is, or else where it belongs. */
  patchFile: string
  /** The rows that bundles and patches add for other plugins. The host's are not here. */
  neighbours: Neighbour[]
  /** The mistakes but for those in `config` and `beside`, which `configProblems` names. */
  faults: Fault[]
  /** The faults, as one line each. */
  warnings: string[]
}

function neighboursIn(patches: Patch[], ownIds: unknown[]): Neighbour[] {
  const rows = patches.flatMap((patch) => patch.rows)
  const changesOf = ({ id, name }: Row): Row[] =>
    rows.filter((row) => id && row.id === id && !row.insert && (!row.name || row.name === name))
  return patches.flatMap((patch) =>
    patch.rows
      .flatMap(insertedBy)
      .filter(({ id }) => !ownIds.includes(id))
      .map((row) => ({
        row: Object.assign({}, row, ...changesOf(row), { name: row.name }) as Row,
        file: patch.file,
        line: () => locate(patch, row),
      })),
  )
}

const besideFaults = ({ besidePlaces }: OwnRow): Fault[] =>
  Object.entries(besidePlaces).map(([key, { patch, row }]) => ({
    file: patch.file,
    problem: `the review guard's ${keysIn(GUARD, { [key]: null }).join()}${onLine(locate(patch, row, key))} is not under config, so it is ignored`,
    fix: 'Indent it below a line "config:"',
  }))

export function readSetup(home: string, profileName: string, layers: Layers = readLayers(home, profileName)): Setup {
  const { profile, bundled, users } = layers
  const others = profile.bundles.filter(({ name }) => name !== PLUGIN_NAME)
  const plugin = readOwnRow(PLUGIN, layers)
  const guard = readOwnRow(GUARD, layers)
  const ownIds = [plugin.id, guard.id]
  const neighbours = neighboursIn([...bundled, ...users], ownIds)
  const neighbourIds = neighbours.map(({ row }) => row.id)
  const patchFile = users.find(({ file }) => file === plugin.configFile)?.file ?? join(profile.folder, PATCH_NAME)

  const found = [
    ...[profileFault(profile), ...users.map(patchFault)].filter((fault) => !!fault),
    ...rowFaults(PLUGIN, plugin, users),
    ...rowFaults(GUARD, guard, users),
    ...besideFaults(guard),
    ...users.flatMap((patch) => strayRows(patch, [...ownIds, ...neighbourIds])),
    ...[profile.folder, home].flatMap(strayFiles),
    ...settingsFaults(home, patchFile, [...neighbourIds, ...others.map(({ name }) => name)]),
  ]
  const faults = firstMistakes(
    found.toSorted((a, b) => Number(!!b.stopsBoot) - Number(!!a.stopsBoot)),
    (fault) => fault,
    ({ file }) => ({ file, problem: MORE_MISTAKES, fix: FIX_FOR_MORE }),
  )
  return { ...plugin, guard, profile, patchFile, neighbours, faults, warnings: faults.map(sentenceOf) }
}
