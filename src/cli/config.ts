/** The settings that a host would run with: the patches' config, and the settings card over it. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { withCard } from '../config/card.ts'
import { cardInForce, troubleLine } from '../config/card-fault.ts'
import { readLeniently } from '../config/lenient.ts'
import { type Settings, settingsSchema } from '../core/settings.ts'
import { PLUGIN_NAME } from '../log/events.ts'
import { CardFile } from '../own-state/card-file.ts'
import { configProblems, problemLine } from '../setup/diagnosis/config-problems.ts'
import { readSetup } from '../setup/diagnosis/read-setup.ts'
import { SAY } from '../words/server.ts'
import { UserError, warn } from './terminal.ts'

export const DEFAULT_PROFILE = 'web'

export function readConfig(home: string, profile: string): { settings: Settings; disabled: boolean } {
  const setup = readSetup(home, profile)
  const { folder } = setup.profile
  if (profile !== DEFAULT_PROFILE && !existsSync(folder)) {
    throw new UserError(`there is no profile "${profile}": ${folder} does not exist`)
  }
  setup.warnings.forEach(warn)
  configProblems(settingsSchema, setup).map(problemLine).forEach(warn)
  const patched = readLeniently(settingsSchema, setup.config, setup.beside).value
  const { card, trouble } = cardInForce(patched, new CardFile(join(home, PLUGIN_NAME), profile).readOrDoubt())
  if (trouble) warn(troubleLine(SAY.en, trouble))
  const settings = withCard(patched, card)
  return { settings, disabled: setup.disabled || !settings.enabled }
}
