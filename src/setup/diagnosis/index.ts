/** The mistakes that a running host is told of. It loads `yaml`, so it is not for the host's boot. */
import { settingsSchema } from '../../core/settings.ts'
import type { Layers } from '../profile.ts'
import { configProblems, guardProblems, problemLine } from './config-problems.ts'
import { sentenceOf } from './fault.ts'
import { readSetup } from './read-setup.ts'

/** What the settings in force were made of. */
export interface Sources {
  layers: Layers
  /** The host's, which is the written one only where `isLoaded`. */
  config: unknown
  isLoaded: boolean
  beside: Record<string, unknown>
  hasTarget: boolean
}

const ONE_SESSION_ONLY =
  'config targetSessionId is set, so no other session is resumed. Remove it, unless you want that'

export function diagnose(home: string, { layers, config, isLoaded, beside, hasTarget }: Sources): string[] {
  const setup = readSetup(home, layers.profile.name, layers)
  const { configFile, configPlace } = isLoaded ? setup : {}
  return [
    // The host has read these files, so one that we cannot read is a passing fault, such as too many open files.
    ...setup.faults.filter(({ isUnread }) => !isUnread).map((fault) => ({ text: sentenceOf(fault) })),
    ...configProblems(settingsSchema, { ...setup, config, configFile, configPlace, beside }),
    // The guard is a plugin of its own, and does not know which file its config is from.
    ...(setup.guard.disabled ? [] : guardProblems(setup.guard).filter(({ expressionAt }) => !expressionAt)),
    ...(hasTarget ? [{ file: configFile, text: ONE_SESSION_ONLY }] : []),
  ].map(problemLine)
}
