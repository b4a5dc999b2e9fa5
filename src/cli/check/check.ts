/** Answers "will my job survive tonight?" from the files, and from which hosts live. */
import { basename, join } from 'node:path'
import { PLUGIN_NAME } from '../../log/events.ts'
import { CardFile } from '../../own-state/card-file.ts'
import { NotifierHealth } from '../../own-state/notifier-health.ts'
import { watchProcesses } from '../../own-state/presence/index.ts'
import { nameOfProcess } from '../../own-state/processes.ts'
import { ProfileRecords } from '../../own-state/profiles.ts'
import { recordsOnDisk } from '../../own-state/records.ts'
import { readSetup, type Setup } from '../../setup/diagnosis/read-setup.ts'
import { PATCH_NAME } from '../../setup/patch.ts'
import { isHeadless, profileNames } from '../../setup/profile.ts'
import { dshBehind, findDsh } from '../dsh/find.ts'
import { checkBoot, checkRunning } from './boot.ts'
import { checkCard } from './card.ts'
import { checkFallback, checkNotifier } from './extras.ts'
import { inForce } from './in-force.ts'
import { checkFiles, checkPlugin, checkProfiles, installedVersion } from './installs.ts'
import { checkGuard, checkKeys } from './keys.ts'
import { checkNeighbours } from './neighbours.ts'
import { checkDisks, checkState } from './storage.ts'
import { checkSwitches } from './switches.ts'
import { failure, note, orElse, type Verdict, warning } from './verdict.ts'

export interface Checked {
  /** Nothing failed. */
  ok: boolean
  /** Nothing failed, and DSH runs the plugin as it is installed. */
  ready: boolean
  home: string
  profile: string
  checks: ({ check: string } & Verdict)[]
}

interface Findings {
  topics: Record<string, Verdict[]>
  needsStart?: boolean
}

const hasBrokenPatch = ({ faults }: Setup): boolean =>
  faults.some(({ file, stopsBoot }) => stopsBoot && basename(file) === PATCH_NAME)

function checkProfile(home: string, setup: Setup, others: Setup[], living: string[]): Findings {
  const state = join(home, PLUGIN_NAME)
  const complaints: string[] = []
  const open = recordsOnDisk(state, (line) => complaints.push(line), { readOnly: true })
  const boot = new ProfileRecords(open, setup.profile.name).lastBoot()
  // The host that runs is the one that a supervisor starts again, whichever is on PATH.
  const inUse = boot?.script && living.includes(boot.process ?? '') ? dshBehind(boot.script) : undefined
  const dsh = inUse ?? findDsh(home, boot?.script)
  const toStart = isHeadless(setup.profile) ? [] : checkRunning(boot, living, installedVersion(setup))
  const found = inForce(setup, new CardFile(state, setup.profile.name).readOrDoubt())
  // What a patch would set once it is mended cannot be told, and a guess would send its reader the wrong way.
  const ifPatched = (verdicts: Verdict[]): Verdict[] =>
    hasBrokenPatch(setup) ? [note('Not checked until the patch is mended')] : verdicts
  const notifier = ifPatched(checkNotifier(setup, found, new NotifierHealth(open)))
  const folder = checkState(state)
  // A folder that fails is the cause of these, and has the right fix.
  const damaged = folder.some(({ status }) => status === 'fail')
    ? []
    : complaints.map((line) => warning(line, 'Restart DSH'))
  const topics = {
    files: checkFiles(home, setup, dsh),
    plugin: checkPlugin(setup, others, dsh),
    profiles: checkProfiles(setup, others),
    config: ifPatched(checkKeys(setup, found)),
    card: checkCard(found),
    resuming: ifPatched(checkSwitches(setup, found)),
    guard: ifPatched(checkGuard(setup)),
    state: [...folder, ...damaged],
    disk: checkDisks([state, join(home, 'sessions')]),
    neighbours: checkNeighbours(setup, others),
    boot: orElse([...toStart, ...checkBoot(boot)], note('No run with this plugin is on record')),
    notifier,
    fallback: ifPatched(checkFallback(setup, found)),
  }
  return { topics, needsStart: toStart.length > 0 }
}

function noProfile(home: string, profile: string, names: string[]): Findings {
  const fix = names.length > 0 ? `Give --profile one of ${names.join(', ')}` : 'Set DSH_HOME to the home that DSH uses'
  return { topics: { plugin: [failure(`There is no profile "${profile}" in ${home}`, fix)] } }
}

export const livingHosts = async (home: string): Promise<string[]> =>
  (await watchProcesses(join(home, PLUGIN_NAME)).others()).map(nameOfProcess)

export function check(home: string, profile: string, living: string[] = []): Checked {
  const names = profileNames(home)
  const setup = readSetup(home, profile)
  const others = names.filter((name) => name !== profile).map((name) => readSetup(home, name))
  const { topics, needsStart } = names.includes(profile)
    ? checkProfile(home, setup, others, living)
    : noProfile(home, profile, names)
  const checks = Object.entries(topics).flatMap(([check, verdicts]) => verdicts.map((each) => ({ check, ...each })))
  const ok = checks.every(({ status }) => status !== 'fail')
  return { ok, ready: ok && !needsStart, home, profile, checks }
}
