/** Fixes that are commands, ready to paste. */
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { PLUGIN_NAME } from '../../log/events.ts'
import type { Profile } from '../../setup/profile.ts'

/** The `dsh` command refuses this profile. */
const DESKTOP = 'desktop'
/** Any other address may hold a token. */
const PUBLIC_GIT = /^(?:github:|git\+(?:https|file):\/\/|git\+ssh:\/\/git@)[^@?]+$/

export function shellWord(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", `'\\''`)}'`
}

const pluginCommand = (profile: string, ...args: string[]): string =>
  `Run: ${['dsh', 'plugin', '--profile', profile, ...args].map(shellWord).join(' ')}`

export const removeCommand = (profile: string, name: string): string =>
  profile === DESKTOP ? `Remove ${name} on the app's Plugins page` : pluginCommand(profile, 'remove', name)

export const reinstallCommand = (profile: string, name: string): string =>
  profile === DESKTOP ? `Add ${name} again on the app's Plugins page` : pluginCommand(profile, 'install')

/** Never the bare name or a version: on npm those are another plugin. */
function sourceIn({ folder, bundles }: Profile): string | undefined {
  const source = bundles.find(({ name }) => name === PLUGIN_NAME)?.source ?? ''
  const tarball = /^file:(.+\.tgz)$/.exec(source)?.[1]
  if (tarball) return [resolve(folder, tarball)].find(existsSync)
  return PUBLIC_GIT.test(source) ? source : undefined
}

/** Takes the plugin from where one of `installed` got it. */
export function addCommand(profile: string, installed: Profile[]): string {
  if (profile === DESKTOP) return "Give this plugin's git URL to the app's Plugins page"
  const source = installed.map(sourceIn).find(Boolean)
  if (source) return pluginCommand(profile, 'add', source)
  return `${pluginCommand(profile, 'add')} SOURCE, with the path of this plugin's tarball or its git URL as SOURCE`
}
