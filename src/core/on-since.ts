/** What a person turns on is for the stops from then on, so that a new setting wakes no old work. */
import { isFallbackOn } from './fallback/routes.ts'
import type { Settings } from './settings.ts'
import type { Situation } from './situation.ts'

/** These names are stored. */
const OPTIONS = {
  'no-answer': ({ nudge }) => nudge.emptyAnswer,
  'open-todos': ({ nudge }) => nudge.openTodos,
  'announced-step': ({ nudge }) => nudge.announcedStep,
  fallback: isFallbackOn,
  notify: ({ notify, dryRun }) => notify.to.length > 0 && !dryRun,
} satisfies Record<string, (settings: Settings) => boolean>

export const optionsOn = (settings: Settings): string[] =>
  Object.entries(OPTIONS).flatMap(([name, isOn]) => (isOn(settings) ? name : []))

/** With `liveWatch` off, it is for the stops from before the boot alone. */
export function wasOnAtStop(name: keyof typeof OPTIONS, { history, settings, host }: Situation): boolean {
  const stoppedAt = history.turn?.activeAt ?? 0
  return stoppedAt >= (host.onSince?.[name] ?? Infinity) && (settings.liveWatch || stoppedAt <= host.readyAt)
}
