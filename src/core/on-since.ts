/** What is new since release 1.0 applies only to stops that came after it was first on, so an upgrade wakes nothing. */
import type { Settings } from './settings.ts'
import type { Situation } from './situation.ts'

/** Beside the remedies that have an `isOn`. These names are stored. */
export const otherNamesOn = (settings: Settings): string[] => [
  ...(settings.notify.to.length > 0 && !settings.dryRun ? ['notify'] : []),
  ...(settings.skipWhenInputPending === undefined ? ['queue-grace'] : []),
]

export const stoppedBefore = (name: string, { history, firstOn }: Situation): boolean =>
  (history.turn?.activeAt ?? 0) < (firstOn?.[name] ?? Infinity)

/** With `liveWatch` off, it is for the stops from before the boot alone. */
export function isInForce(name: string, situation: Situation): boolean {
  const { history, settings, host } = situation
  return !stoppedBefore(name, situation) && (settings.liveWatch || (history.turn?.activeAt ?? 0) <= host.readyAt)
}
