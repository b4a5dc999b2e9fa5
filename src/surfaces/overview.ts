/** All sessions at a glance, for the panel. */
import { z } from 'zod'
import type { Entry } from '../core/entry.ts'
import type { Status } from '../core/status.ts'
import type { Env } from '../recovery/env.ts'
import type { Recovery } from '../recovery/recovery.ts'
import { GROUPS, type Groups, type StatusIndex } from '../recovery/status-index.ts'
import type { Language } from '../words/translate.ts'

/** A status less its English sentences, which the page makes for itself. Its times are on the server's clock. */
export type PageStatus = Omit<Status, 'reason' | 'next'>

export type Row = Pick<Entry, 'title' | 'project' | 'at' | 'rescues' | 'stop' | 'job'> & { status: PageStatus }

export interface Overview {
  /** The server's clock, which may differ from the page's. */
  now: number
  /** In the order to show them. `rows` may stop short of `count`. */
  groups: { standing: keyof Groups; count: number; rows: Row[] }[]
  /** The restart that this session asked for has happened. */
  restarted?: { sessionId: string; at: number }
  /** What to say while the settings card's file has a fault. */
  trouble?: Record<Language, string>
  /** A line for each notifier whose last send failed. */
  failing?: Record<Language, string[]>
}

/** Only an open panel sends this: how many pages of each group it shows, where that is more than one. */
export type Pages = Partial<Record<keyof Groups, number>>

export const pagesSchema = z.partialRecord(z.enum(GROUPS), z.int().positive()).nullish()

const PAGE_ROWS: Record<keyof Groups, number> = { 'needs-you': 100, waiting: 50, running: 50, finished: 20 }
const MOST_TEXT = 300

export function forPage(status: Status): PageStatus {
  const shown: PageStatus & Partial<Status> = { ...status }
  delete shown.reason
  delete shown.next
  return shown
}

const startOf = (text: string | undefined): string | undefined =>
  text && text.length > MOST_TEXT ? `${[...text.slice(0, MOST_TEXT + 1)].slice(0, -1).join('')}…` : text

function rowOf({ title, project, at, rescues, stop, job, status }: Entry): Row {
  const waiting = {
    waitingFor: startOf(status.waitingFor),
    waitingCall: startOf(status.waitingCall),
    waitingReason: startOf(status.waitingReason),
  }
  return { title, project, at, rescues, stop, job, status: { ...forPage(status), ...waiting } }
}

export function overviewOf(
  { clock }: Pick<Env, 'clock'>,
  index: StatusIndex,
  restarted: Overview['restarted'],
  pages?: Pages | null,
): Overview {
  const all = index.groups()
  const groups = GROUPS.map((standing) => ({
    standing,
    count: all[standing].length,
    rows: all[standing].slice(0, PAGE_ROWS[standing] * (pages?.[standing] ?? 1)).map(rowOf),
  }))
  return { now: clock.now(), groups, restarted }
}

/** Has the logs read that the boot scan only glanced at, one at a time. One that fails is left to the loop. */
export function jobReader(recovery: Pick<Recovery, 'indexed' | 'index'>): (shown: Overview) => Promise<void> {
  const tried = new Set<string>()
  let reading = Promise.resolve()
  async function read(id: string): Promise<void> {
    await recovery.indexed([id]).catch(() => undefined)
    if (recovery.index.get(id)?.job) tried.delete(id)
  }
  return ({ groups }) => {
    for (const { job, status } of groups.flatMap(({ rows }) => rows)) {
      const id = status.sessionId
      if (job || status.state === 'unreadable' || tried.has(id)) continue
      tried.add(id)
      reading = reading.then(() => read(id))
    }
    return reading
  }
}
