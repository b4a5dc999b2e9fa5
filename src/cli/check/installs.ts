/** Whether DSH can start, and which profiles have the plugin. */
import { isRecord } from '../../config/sift.ts'
import { PLUGIN_NAME } from '../../log/events.ts'
import { profileFault } from '../../setup/diagnosis/file-faults.ts'
import type { Setup } from '../../setup/diagnosis/read-setup.ts'
import { type Bundle, isHeadless } from '../../setup/profile.ts'
import { addCommand, reinstallCommand, shellWord } from './commands.ts'
import { failure, failureOf, note, ok, orElse, type Verdict, warning } from './verdict.ts'

const ownBundle = ({ profile }: Setup): Bundle | undefined => profile.bundles.find(({ name }) => name === PLUGIN_NAME)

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

export function checkFiles({ faults, profile }: Setup): Verdict[] {
  const gone = profile.bundles
    .filter(({ source, found }) => source !== undefined && !found)
    .map(({ name }) =>
      failure(`The files of ${name} are missing, so DSH will not start`, reinstallCommand(profile.name, name)),
    )
  const verdicts = [...faults.filter(({ stopsBoot }) => stopsBoot).map(failureOf), ...gone]
  return orElse(verdicts, ok('DSH can read its patches and its settings'))
}

export function checkPlugin(setup: Setup, others: Setup[]): Verdict[] {
  if (setup.profile.error) return [note("Not checked, since the profile's package.json cannot be read")]
  if (hasNamesake(setup)) {
    return [failure(`This profile has the earlier ${PLUGIN_NAME} from npm, not this one`, howToAdd(setup, others))]
  }
  if (!setup.mounted) return [failure('The plugin is not in this profile', howToAdd(setup, others))]
  const version = ownBundle(setup)?.found?.version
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
