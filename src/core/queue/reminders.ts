/** Some hosts set a reminder's timer only as they load its session, so after a restart nothing would send it. */
import { latestTime } from '../history/reminders.ts'
import type { Reminder } from '../history/types.ts'
import { SETTLING_MS } from '../job/acts.ts'
import { isReported } from '../job/summary.ts'
import { whyLeftAlone } from '../left-alone.ts'
import { type Reason, REASONS } from '../reasons.ts'
import { actsFrom, type Situation } from '../situation.ts'

/** When a stored session that rests for this reason is loaded. It is endless where it never is. */
export function reminderLoadAt(situation: Situation, { code }: Reason): number {
  const { history, note, host, session, settings, now } = situation
  if (!note.reminders || !history.reminders || !host.remindsLoaded || session.loaded) return Infinity
  // The reminder's turn would run over a question, send a queued message unseen, or be what keeps stopping the host.
  const needsOwner = REASONS[code].standing === 'needs-you' || !!note.dropped
  if (needsOwner || whyLeftAlone(situation)) return Infinity
  function loadAt(reminder: Reminder): number {
    const dueAt = latestTime(reminder, now)
    return now - dueAt > settings.scanWindowMs ? dueAt + (reminder.everyMs ?? Infinity) : dueAt
  }
  // The reminder begins the next job, and DSH may have died before this one's end was told.
  const toldAt = isReported(situation) && now >= host.readyAt ? host.readyAt + SETTLING_MS : 0
  return Math.max(Math.min(...history.reminders.map(loadAt)), actsFrom(situation), toldAt)
}
