/** The settings that a host would run with: the patches' config, and the settings card over it. */
import { existsSync } from 'node:fs'
import { withCard } from '../core/config/card.ts'
import { parseLeniently } from '../core/config/lenient.ts'
import { type Settings, settingsSchema } from '../core/settings.ts'
import { ProfileRecords } from '../own-state/profiles.ts'
import type { OpenRecords } from '../own-state/records.ts'
import { UserError, warn } from './terminal.ts'

export const DEFAULT_PROFILE = 'web'

export async function readConfig(
  home: string,
  profile: string,
  records: OpenRecords,
): Promise<{ settings: Settings; disabled: boolean }> {
  // Loaded here, so that a command that reads no config does not wait for the YAML parsers.
  const { readSetup } = await import('../setup/read-setup.ts')
  const { configProblems } = await import('../setup/config-problems.ts')
  const setup = readSetup(home, profile)
  const { folder } = setup.profile
  if (profile !== DEFAULT_PROFILE && !existsSync(folder)) {
    throw new UserError(`there is no profile "${profile}": ${folder} does not exist`)
  }
  setup.warnings.forEach(warn)
  for (const { file, text } of configProblems(settingsSchema, setup)) warn(`${file}: ${text}`)
  const patched = parseLeniently(settingsSchema, setup.config, setup.beside).value
  const settings = withCard(patched, new ProfileRecords(records, profile).card())
  return { settings, disabled: setup.disabled || !settings.enabled }
}
