/** How a profile's files set this plugin up, read as the host reads them. Nothing is changed, and nothing throws. */
import { join } from 'node:path'
import { firstMistakes, FIX_FOR_MORE, MORE_MISTAKES } from '../config/limits.ts'
import { onLine } from '../config/mistake-line.ts'
import { PLUGIN_NAME } from '../log/events.ts'
import { type Fault, sentenceOf } from './fault.ts'
import { type OwnRow, readOwnRow } from './own-row.ts'
import { GUARD, keysIn, PLUGIN } from './parts.ts'
import { insertedBy, type Patch, PATCH_NAME, readPatch, type Row } from './patch.ts'
import { type Profile, readProfile } from './profile.ts'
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

const readPatches = (files: string[]): Patch[] => files.flatMap((file) => readPatch(file) ?? [])

function neighboursIn(patches: Patch[], ownIds: unknown[]): Neighbour[] {
  const rows = patches.flatMap((patch) => patch.rows)
  const changesOf = ({ id, name }: Row): Row[] =>
    rows.filter((row) => id && row.id === id && !row.insert && (!row.name || row.name === name))
  return patches.flatMap(({ file, rows: own, locate }) =>
    own
      .flatMap(insertedBy)
      .filter(({ id }) => !ownIds.includes(id))
      .map((row) => ({
        row: Object.assign({}, row, ...changesOf(row), { name: row.name }) as Row,
        file,
        line: () => locate(row),
      })),
  )
}

const besideFaults = ({ besidePlaces }: OwnRow): Fault[] =>
  Object.entries(besidePlaces).map(([key, { file, line }]) => ({
    file,
    problem: `the review guard's ${keysIn(GUARD, { [key]: null }).join()}${onLine(line)} is not under config, so it is ignored`,
    fix: 'Indent it below a line "config:"',
  }))

export function readSetup(home: string, profileName: string): Setup {
  const profile = readProfile(home, profileName)
  const others = profile.bundles.filter(({ name }) => name !== PLUGIN_NAME)
  const isListed = others.length < profile.bundles.length
  const profilePatch = join(profile.folder, PATCH_NAME)
  const bundled = readPatches(others.flatMap(({ found }) => found?.patchFiles ?? []))
  const users = readPatches([profilePatch, join(home, PATCH_NAME)])

  const plugin = readOwnRow(PLUGIN, isListed, bundled, users)
  const guard = readOwnRow(GUARD, isListed, bundled, users)
  const ownIds = [plugin.own.id, guard.own.id]
  const neighbours = neighboursIn([...bundled, ...users], ownIds)
  const neighbourIds = neighbours.map(({ row }) => row.id)
  const patchFile = users.find(({ file }) => file === plugin.own.configFile)?.file ?? profilePatch

  const found = [
    ...[profile, ...users].flatMap(({ fault }) => fault ?? []),
    ...plugin.faults,
    ...guard.faults,
    ...besideFaults(guard.own),
    ...users.flatMap((patch) => strayRows(patch, [...ownIds, ...neighbourIds])),
    ...[profile.folder, home].flatMap(strayFiles),
    ...settingsFaults(home, patchFile, [...neighbourIds, ...others.map(({ name }) => name)]),
  ]
  const faults = firstMistakes(
    found.toSorted((a, b) => Number(!!b.stopsBoot) - Number(!!a.stopsBoot)),
    (fault) => fault,
    ({ file }) => ({ file, problem: MORE_MISTAKES, fix: FIX_FOR_MORE }),
  )
  return { ...plugin.own, guard: guard.own, profile, patchFile, neighbours, faults, warnings: faults.map(sentenceOf) }
}
