/** The part of the fold that follows the reminders of the host's scheduler. */
import type { LogEvent } from '../../log/events.ts'
import type { History, Reminder } from './types.ts'

/** Its last time that is not after `time`, or else its first. */
export const latestTime = ({ dueAt, everyMs }: Reminder, time: number): number =>
  everyMs && time > dueAt ? time - ((time - dueAt) % everyMs) : dueAt

export function foldReminder(history: History, event: Extract<LogEvent, { type: 'reminder' }>): History {
  const { id, dueAt, everyMs, sentAt } = event
  const all = history.reminders ?? []
  const known = all.find((reminder) => reminder.id === id)
  const reminders = all.filter((reminder) => reminder !== known)
  if (dueAt !== undefined) reminders.push({ id, dueAt, everyMs })
  else if (known?.everyMs && sentAt) reminders.push({ ...known, dueAt: latestTime(known, sentAt) + known.everyMs })
  return { ...history, reminders: reminders.length > 0 ? reminders : undefined }
}
