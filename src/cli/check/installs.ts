/** Whether DSH can start, and which profiles have the plugin. */
import { join } from 'node:path'
import { isRecord } from '../../config/sift.ts'
import { PLUGIN_NAME } from '../../log/events.ts'
import { profileFault } from '../../setup/diagnosis/file-faults.ts'
import type { Setup } from '../../setup/diagnosis/read-setup.ts'
import { type Bundle, isHeadless } from '../../setup/profile.ts'
import { type Dsh, isWithin, skipsPlugins } from '../dsh/versions.ts'
import { jsonOf } from '../files.ts'
import { bootFaults } from '../supervisor/keys.ts'
import { addCommand, reinstallCommand, shellWord } from './commands.ts'
import { failure, failureOf, note, ok, orElse, type Verdict, warning } from './verdict.ts'

const ownBundle = ({ profile }: Setup): Bundle | undefined => profile.bundles.find(({ name }) => name === PLUGIN_NAME)

export const installedVersion = (setup: Setup): string | undefined => ownBundle(setup)?.found?.version

/** Every release of ours has the review guard. */
function hasNamesake(setup: Setup): boolean {
  const found = ownBundle(setup)?.found
  return !!found && !(isRecord(found.exports) && './review-guard' in found.exports)
}

const hasPlugin = (setup: Setup): boolean => setup.mounted && !hasNamesake(setup)

const howToAdd = ({ profile }: Setup, all: Setup[]): string =>
  addCommand(
    profile.name,
    all.filter(hasPlugin).map((setup) => setup.profile),
  )

function missingFiles({ profile }: Setup, dsh: Dsh | undefined): Verdict[] {
  const starts = !!dsh && skipsPlugins(dsh)
  return profile.bundles
    .filter(({ source, found }) => source !== undefined && !found)
    .map(({ name }) =>
      (starts && name !== PLUGIN_NAME ? warning : failure)(
        `The files of ${name} are missing, so DSH ${starts ? 'starts without it' : 'will not start'}`,
        reinstallCommand(profile.name, name),
      ),
    )
}

export function checkFiles(home: string, setup: Setup, dsh: Dsh | undefined): Verdict[] {
  const inSecrets = dsh ? bootFaults({ home, cwd: home, profileFolder: setup.profile.folder }, dsh) : []
  const verdicts = [
    ...setup.faults.filter(({ stopsBoot }) => stopsBoot).map(failureOf),
    ...missingFiles(setup, dsh),
    ...inSecrets.map(({ problem, fix, isCertain }) => (isCertain ? failure : warning)(problem, fix)),
  ]
  return orElse(verdicts, ok('DSH can read its patches and its settings'))
}

/** A later host skips a plugin that was not made for its version, unless a person has allowed that very pair. */
function isSkipped(setup: Setup, dsh: Dsh): boolean {
  const { folder } = setup.profile
  const { engines } = jsonOf<{ engines: { dsh?: string } }>(join(folder, 'node_modules', PLUGIN_NAME, 'package.json'))
  const exemptions = jsonOf<Record<string, unknown>>(join(folder, 'compatibility.json'))
  const allowed = exemptions[`${PLUGIN_NAME}@${installedVersion(setup)}`]
  const isAllowed = Array.isArray(allowed) && allowed.includes(dsh.version)
  return skipsPlugins(dsh) && !isWithin(dsh.version, engines?.dsh ?? '*') && !isAllowed
}

export function checkPlugin(setup: Setup, others: Setup[], dsh: Dsh | undefined): Verdict[] {
  if (setup.profile.error) return [note("Not checked, since the profile's package.json cannot be read")]
  if (hasNamesake(setup)) {
    return [failure(`This profile has the earlier ${PLUGIN_NAME} from npm, not this one`, howToAdd(setup, others))]
  }
  if (!setup.mounted) return [failure('The plugin is not in this profile', howToAdd(setup, others))]
  const version = installedVersion(setup)
  if (dsh && isSkipped(setup, dsh)) {
    const fix =
      'Update this plugin, or go back to the DSH that you had. "dsh plugin allow-version" lets it run untested'
    return [failure(`DSH ${dsh.version} skips ${PLUGIN_NAME} ${version}, which was made for earlier versions`, fix)]
  }
  return [ok(`${PLUGIN_NAME}${version ? ` ${version}` : ''} is in this profile`)]
}

function checkOther(other: Setup, all: Setup[]): Verdict {
  const fault = profileFault(other.profile)
  const { name } = other.profile
  const loss = isHeadless(other.profile)
    ? 'a run that meets an outage fails'
    : 'a job that stops there may wait for you'
  const risk = (what: string): string => `The profile ${name} is not covered: it ${what}, so ${loss}`
  if (fault) return warning(fault.problem, fault.fix, fault.file)
  if (!hasPlugin(other)) return warning(risk('lacks this plugin'), howToAdd(other, all))
  if (other.disabled) return warning(risk('has this plugin disabled'), 'Remove "disabled:"', other.disabledFile)
  return ok(`The profile ${name} is covered, with settings of its own. --profile ${shellWord(name)} checks those`)
}

export function checkProfiles(setup: Setup, others: Setup[]): Verdict[] {
  const verdicts = others.map((other) => checkOther(other, [setup, ...others]))
  return orElse(verdicts, ok('No other profile shares this home'))
}
