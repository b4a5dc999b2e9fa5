/** Finds out how DSH must be started on this machine. */
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { PLUGIN_NAME } from '../../log/events.ts'
import { defaultHome } from '../../log/layout.ts'
import { ProfileRecords } from '../../own-state/profiles.ts'
import { recordsOnDisk } from '../../own-state/records.ts'
import { DEFAULT_PROFILE } from '../config.ts'
import { findDsh, givenDsh } from '../dsh/find.ts'
import type { Dsh } from '../dsh/versions.ts'
import { isFolder } from '../files.ts'
import { servicePath } from '../search-path.ts'
import { printable, UserError, warn } from '../terminal.ts'
import { findNode, givenNode } from './find-node.ts'
import { chooseProfile, type Profile } from './profile.ts'
import { proxying } from './proxy.ts'
import type { Service } from './service.ts'
import { sortVariables } from './variables.ts'

export interface Choices {
  profile?: string
  port?: string
  cwd?: string
  dsh?: string
  node?: string
  allowSleep?: true
}

export interface Survey {
  service: Service
  home: string
  profile: Profile
  dsh: Dsh
  withheld: string[]
  proxyWarning?: string
}

const serviceName = (profile: string): string =>
  profile === DEFAULT_PROFILE
    ? 'dsh'
    : `dsh-${profile.replace(/[^\w-]/gu, (character) => `_${Buffer.from(character).toString('hex')}`)}`

function hostArguments({ name, servesWeb }: Profile, port: string | undefined, given: string[]): string[] {
  if (servesWeb && given[0] !== undefined && !given[0].startsWith('-')) {
    throw new UserError(`"${given[0]}" is not an option of DSH. To choose a profile, use --profile NAME`)
  }
  // The user's come first, since the host takes its own --patch only ahead of the app's options.
  const args = ['--profile', name, ...given, ...(port === undefined ? [] : ['--port', port])]
  return servesWeb && !given.includes('--no-open') ? [...args, '--no-open'] : args
}

/** The default is not the folder that we run in: that may be the profile's, or one that is deleted tomorrow. */
function workingFolder(given: string | undefined): string {
  const folder = resolve(given ?? homedir())
  if (!isFolder(folder)) throw new UserError(`DSH cannot run in ${folder}, which is no folder. Name one with --cwd`)
  return folder
}

/** No format can be trusted with a line break or the like. */
function refuseUnprintable({ command, cwd, env }: Service): void {
  const parts = { ...env, 'the working folder': cwd, 'the command': command.join(' ') }
  for (const [what, text] of Object.entries(parts)) {
    if (printable(text) !== text) throw new UserError(`${what} holds a line break or a control character: ${text}`)
  }
}

function installedDsh(home: string, profile: string): Dsh {
  const records = recordsOnDisk(join(home, PLUGIN_NAME), warn, { readOnly: true })
  const dsh = findDsh(home, new ProfileRecords(records, profile).lastBoot()?.script)
  if (dsh) return dsh
  throw new UserError(
    `DSH is not on PATH, and has not run in ${home}. Start it once, or name the dsh command with --dsh PATH`,
  )
}

export function survey(choices: Choices, hostArgs: string[]): Survey {
  const home = defaultHome()
  const profile = chooseProfile(home, choices.profile)
  const dsh = choices.dsh === undefined ? installedDsh(home, profile.name) : givenDsh(choices.dsh)
  const node = choices.node === undefined ? findNode(dsh) : givenNode(choices.node, dsh)
  const { carried, withheld } = sortVariables(process.env)
  const proxy = proxying(process.env, dsh, node.version)
  const service: Service = {
    name: serviceName(profile.name),
    command: [node.path, dsh.entry, ...hostArguments(profile, choices.port, hostArgs)],
    cwd: workingFolder(choices.cwd),
    env: { DSH_HOME: home, PATH: servicePath(node.path, profile.folder), ...carried, ...proxy.added },
    keepsAwake: !choices.allowSleep,
  }
  refuseUnprintable(service)
  return { service, home, profile, dsh, withheld, proxyWarning: proxy.warning }
}
