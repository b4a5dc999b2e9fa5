/** What there is to tell of a session, and from when. Pure. Each piece has a key, and a key is told once. */
import { type Entry, withContinues } from '../core/entry.ts'
import { wasRescued } from '../core/job/job.ts'
import type { SessionNote } from '../core/note.ts'
import type { NotifyEvent } from '../config/notify-targets.ts'
import { MINUTE } from '../core/settings.ts'

export interface News {
  event: NotifyEvent
  key: string
  dueAt: number
}

export interface Circumstances {
  note: SessionNote
  now: number
  /** Since when a notifier has been set. What happened before is no news. */
  onSince: number
  /** Since when the end of a job that needed no rescue has been told. */
  endingsSince: number
  /** When a person who is needed has had their time to notice. */
  neededAt: number
}

const LONG_WAIT_MS = 30 * MINUTE
export const HOME = 'home'

type Finder = (entry: Entry, circumstances: Circumstances) => Omit<News, 'event'> | undefined

const FINDERS: Record<NotifyEvent, Finder> = {
  'needs-you': ({ status, stop }, { neededAt }) =>
    status.standing === 'needs-you' && stop ? { key: stop, dueAt: neededAt } : undefined,

  finished({ status, at, isReported, job, rescues, rescuedSince }, { note, endingsSince }) {
    // With no `ran` the note has been pruned, and with it what was told.
    const isNews = note.ran && (wasRescued({ rescues }) || at >= endingsSince)
    return status.ending === 'finished' && isReported && isNews
      ? { key: withContinues(`${rescuedSince ?? job?.startedAt}`, rescues), dueAt: 0 }
      : undefined
  },

  waiting({ status: { standing, action, code, dueAt = Infinity, resetAt = 0 }, stop, stoppedAt = 0 }, { now }) {
    // Work that is due only waits for its turn, however long ago it stopped.
    if (standing !== 'waiting' || !stop || (action !== 'probe' && dueAt <= now)) return undefined
    const lastsUntil =
      action === 'none' || code === 'fallback-wait' ? 0 : Math.max(dueAt, action === 'probe' ? resetAt : 0)
    return { key: stop, dueAt: lastsUntil - stoppedAt >= LONG_WAIT_MS ? 0 : stoppedAt + LONG_WAIT_MS }
  },

  switched({ status: { fallback } }, { note, onSince }) {
    if (fallback && fallback.back !== 'next-request') {
      return fallback.since >= onSince ? { key: `${fallback.model}@${fallback.since}`, dueAt: 0 } : undefined
    }
    // A session that was not read whole shows no fallback, though its note may.
    const hasEnded = !!fallback || !note.fallback || !!note.fallback.back
    return hasEnded && note.told?.switched
      ? { key: `${HOME}@${note.told.switched.split('@').at(-1)}`, dueAt: 0 }
      : undefined
  },

  resumed: ({ rescues: { continues }, rescuedSince }) =>
    continues > 0 ? { key: `${rescuedSince}:${continues}`, dueAt: 0 } : undefined,
}

/** Notes of releases up to 1.5 hold a key without its count of continues. */
const isTold = (key: string, told: string | undefined): boolean => key === told || key.startsWith(`${told}+`)

export function newsOf(entry: Entry, events: NotifyEvent[], circumstances: Circumstances): News[] {
  // A time in the future is from before the clock was set back.
  if (entry.at < circumstances.onSince && circumstances.onSince <= circumstances.now) return []
  return events.flatMap((event) => {
    const found = FINDERS[event](entry, circumstances)
    return found && !isTold(found.key, circumstances.note.told?.[event]) ? { event, ...found } : []
  })
}

/** These two are about a stop, which may end before the message has got through. */
export const isAboutStop = (event: NotifyEvent): boolean => event === 'needs-you' || event === 'waiting'
