/** Answers "will my job survive tonight?" from the files alone. */
import { basename, join } from 'node:path'
import { PLUGIN_NAME } from '../../log/events.ts'
import { CardFile } from '../../own-state/card-file.ts'
import { ProfileRecords } from '../../own-state/profiles.ts'
import { recordsOnDisk } from '../../own-state/records.ts'
import { readSetup, type Setup } from '../../setup/diagnosis/read-setup.ts'
import { PATCH_NAME } from '../../setup/patch.ts'
import { profileNames } from '../../setup/profile.ts'
import { checkBoot } from './boot.ts'
import { checkCard } from './card.ts'
import { checkFallback, checkNotifier } from './extras.ts'
import { inForce } from './in-force.ts'
import { checkFiles, checkPlugin, checkProfiles } from './installs.ts'
import { checkGuard, checkKeys } from './keys.ts'
import { checkNeighbours } from './neighbours.ts'
import { checkDisks, checkState } from './storage.ts'
import { checkSwitches } from './switches.ts'
import { failure, note, type Verdict, warning } from './verdict.ts'

export interface Checked {
  /** Nothing failed. */
  ok: boolean
  home: string
  profile: string
  checks: ({ check: string } & Verdict)[]
}

type Topics = Record<string, Verdict[]>

const hasBrokenPatch = ({ faults }: Setup): boolean =>
  faults.some(({ file, stopsBoot }) => stopsBoot && basename(file) === PATCH_NAME)

function checkProfile(home: string, setup: Setup, others: Setup[]): Topics {
  const state = join(home, PLUGIN_NAME)
  const complaints: string[] = []
  const open = recordsOnDisk(state, (line) => complaints.push(line), { readOnly: true })
  const boot = new ProfileRecords(open, setup.profile.name).lastBoot()
  const found = inForce(setup, new CardFile(state, setup.profile.name).readOrDoubt())
  // What a patch would set once it is mended cannot be told, and a guess would send its reader the wrong way.
  const ifPatched = (verdicts: Verdict[]): Verdict[] =>
    hasBrokenPatch(setup) ? [note('Not checked until the patch is mended')] : verdicts
  const folder = checkState(state)
  // A folder that fails is the cause of these, and has the right fix.
  const damaged = folder.some(({ status }) => status === 'fail')
    ? []
    : complaints.map((line) => warning(line, 'Restart DSH'))
  return {
    files: checkFiles(setup),
    plugin: checkPlugin(setup, others),
    profiles: checkProfiles(setup, others),
    config: ifPatched(checkKeys(setup, found)),
    card: checkCard(found),
    resuming: ifPatched(checkSwitches(setup, found)),
    guard: ifPatched(checkGuard(setup)),
    state: [...folder, ...damaged],
    disk: checkDisks([state, join(home, 'sessions')]),
    neighbours: checkNeighbours(setup, others),
    boot: checkBoot(boot),
    notifier: ifPatched(checkNotifier(setup, found)),
    fallback: ifPatched(checkFallback(setup, found)),
  }
}

function noProfile(home: string, profile: string, names: string[]): Topics {
  const fix = names.length > 0 ? `Give --profile one of ${names.join(', ')}` : 'Set DSH_HOME to the home that DSH uses'
  return { plugin: [failure(`There is no profile "${profile}" in ${home}`, fix)] }
}

export function check(home: string, profile: string): Checked {
  const names = profileNames(home)
  const setup = readSetup(home, profile)
  const others = names.filter((name) => name !== profile).map((name) => readSetup(home, name))
  const topics = names.includes(profile) ? checkProfile(home, setup, others) : noProfile(home, profile, names)
  const checks = Object.entries(topics).flatMap(([check, verdicts]) => verdicts.map((each) => ({ check, ...each })))
  return { ok: checks.every(({ status }) => status !== 'fail'), home, profile, checks }
}
