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
  endings: ({ notify, dryRun }) => notify.to.length > 0 && !dryRun,
} satisfies Record<string, (settings: Settings) => boolean>

export const optionsOn = (settings: Settings): string[] =>
  Object.entries(OPTIONS).flatMap(([name, isOn]) => (isOn(settings) ? name : []))

/** The name under which an option is dated for one session, whose owner asked it to take on the work that was waiting. */
export const forSession = (name: keyof typeof OPTIONS, id: string): string => `${name}:${id}`

export const optionOf = (dated: string): string => dated.replace(/:.*/s, '')

/** The dates as they hold for this session. */
export function onSinceOf({ history, host: { onSince = {} } }: Situation): Record<string, number> {
  const fallback = onSince[forSession('fallback', history.header.id)]
  return fallback === undefined ? onSince : { ...onSince, fallback }
}

/** With `liveWatch` off, it is for the stops from before the boot alone. */
export function wasOnAtStop(name: keyof typeof OPTIONS, situation: Situation): boolean {
  const { history, settings, host } = situation
  const stoppedAt = history.turn?.activeAt ?? 0
  return stoppedAt >= (onSinceOf(situation)[name] ?? Infinity) && (settings.liveWatch || stoppedAt <= host.readyAt)
}
