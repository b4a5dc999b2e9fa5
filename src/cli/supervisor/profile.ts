/** The profile that the supervisor boots. */
import { basename, dirname, join } from 'node:path'
import { PLUGIN_NAME } from '../../log/events.ts'
import { sentenceOf } from '../../setup/diagnosis/fault.ts'
import { profileFault } from '../../setup/diagnosis/file-faults.ts'
import { isHeadless, readProfile } from '../../setup/profile.ts'
import { DEFAULT_PROFILE } from '../config.ts'
import { UserError } from '../terminal.ts'
import { isFile, realPath } from '../files.ts'

export interface Profile {
  name: string
  folder: string
  servesWeb: boolean
  hasPlugin: boolean
}

/** `dsh plugin --profile NAME exec` keeps every --profile for itself, and runs us in that profile's folder. */
const profileHere = (profiles: string): string | undefined =>
  dirname(process.cwd()) === realPath(profiles) ? basename(process.cwd()) : undefined

export function chooseProfile(home: string, given: string | undefined): Profile {
  const profiles = join(home, 'profiles')
  const name = given ?? profileHere(profiles) ?? DEFAULT_PROFILE
  if (basename(name) !== name) throw new UserError(`--profile takes a name, such as web, and "${name}" is a path`)
  const folder = join(profiles, name)
  const manifest = join(folder, 'package.json')
  if (!isFile(manifest)) {
    throw new UserError(`there is no profile "${name}": ${manifest} does not exist. Check DSH_HOME and --profile`)
  }
  const profile = readProfile(home, name)
  const fault = profileFault(profile)
  if (fault) throw new UserError(sentenceOf(fault))
  const bundles = profile.bundles.map((bundle) => bundle.name)
  if (isHeadless(profile)) {
    throw new UserError(
      `the profile "${name}" runs one task and exits, so a supervisor would repeat that task for ever. Use --profile web`,
    )
  }
  return {
    name,
    folder,
    servesWeb: bundles.includes('@deepseek-ai/dsh-web-app'),
    hasPlugin: bundles.includes(PLUGIN_NAME),
  }
}
