/** One log, read for the report. */
import { projectOf } from '../../core/entry.ts'
import { startHistory } from '../../core/history/fold.ts'
import type { History } from '../../core/history/types.ts'
import { type JobSummary, summaryOf } from '../../core/job/summary.ts'
import { statusOf } from '../../core/status.ts'
import { isInherited, type LogEvent, type SessionHeader } from '../../log/events.ts'
import type { LogFile } from '../../log/layout.ts'
import { asItStands } from '../standing.ts'
import type { Home } from '../home.ts'
import { inspect } from '../inspect.ts'
import { type Outcome, outcomeOf } from './outcome.ts'
import { RescueLog } from './rescues.ts'
import { type Standstill, Stops } from './stops.ts'

export interface Account {
  header: SessionHeader
  title?: string
  project?: string
  /** Missing where it has run no turn of its own. */
  activeAt?: number
  outcome: Outcome
  latest: JobSummary
  standstills: Standstill[]
  rescues: RescueLog
  /** Only the requests within the report's time. */
  usage: { at: number; tokens: number }[]
}

export interface Unreadable {
  id: string
  path: string
  reason: string
}

type Followers = Pick<Account, 'rescues' | 'usage'> & { stops: Stops }

export async function accountOf(log: LogFile, home: Home, from: number, now: number): Promise<Account | Unreadable> {
  const start = (id: string): Followers => ({
    stops: new Stops(home.sessionNotes.get(id) ?? { session: id }),
    rescues: new RescueLog(),
    usage: [],
  })
  let followers: Followers | undefined
  let last: History | undefined
  function follow(event: LogEvent, after: History): void {
    const before = last ?? startHistory(after.header)
    last = after
    // What a fork copied was its parent's trouble, and its parent's tokens.
    if (isInherited(event, after.header)) return void (followers = undefined)
    followers ??= start(after.header.id)
    followers.stops.follow(event, before, after)
    followers.rescues.follow(event, before, after)
    if ('tokens' in event && event.time >= from) followers.usage.push({ at: event.time, tokens: event.tokens })
  }
  const { summary, judged } = await inspect(log, home, now, follow)
  if (!judged) return { id: log.id, path: log.path, reason: summary.reason }

  const { history, held } = judged
  const { header, title, turn } = history
  const { situation, planned } = asItStands(judged.situation, held)
  const status = statusOf(situation, planned)
  const { stops, rescues, usage } = followers ?? start(header.id)
  return {
    header,
    title,
    project: projectOf(header),
    activeAt: turn?.activeAt,
    outcome: outcomeOf(situation, planned, status, { held, disabled: home.disabled }),
    latest: summaryOf(situation),
    standstills: stops.finish(history, status),
    rescues,
    usage,
  }
}
