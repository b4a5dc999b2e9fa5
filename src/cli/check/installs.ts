/** Whether DSH can start, and which profiles have the plugin. */
import { isRecord } from '../../config/sift.ts'
import { PLUGIN_NAME } from '../../log/events.ts'
import { profileFault } from '../../setup/diagnosis/file-faults.ts'
import type { Setup } from '../../setup/diagnosis/read-setup.ts'
import type { Bundle } from '../../setup/profile.ts'
import { addCommand, reinstallCommand } from './commands.ts'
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

export function checkProfiles(setup: Setup, others: Setup[]): Verdict[] {
  const verdicts = others.flatMap((other) => {
    const { name } = other.profile
    const fault = profileFault(other.profile)
    const risk = (what: string): string =>
      `The profile ${name} shares the sessions and ${what}, so a job that stops there may wait for you`
    if (fault) return warning(fault.problem, fault.fix, fault.file)
    if (!hasPlugin(other)) return warning(risk('lacks this plugin'), howToAdd(other, [setup, ...others]))
    return other.disabled ? warning(risk('has this plugin disabled'), 'Remove "disabled:"', other.disabledFile) : []
  })
  const names = others.map(({ profile }) => profile.name).join(', ')
  return orElse(verdicts, ok(names ? `It is in the other profiles too: ${names}` : 'No other profile shares this home'))
}
