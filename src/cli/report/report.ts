/** What became of each job in a stretch of time. */
import type { JobSummary } from '../../core/job/summary.ts'
import type { Standing } from '../../core/reasons.ts'
import type { LogFile } from '../../log/layout.ts'
import { type Home, storedLogs } from '../home.ts'
import { writtenSince } from '../since.ts'
import { withProgress } from '../terminal.ts'
import { type Account, accountOf, type Unreadable } from './account.ts'
import { type Figures, figuresOf, totalOf } from './figures.ts'
import type { Outcome } from './outcome.ts'

/** In the order of the attention that they need. */
export const STANDINGS: Standing[] = ['needs-you', 'waiting', 'running', 'finished', 'left-alone']

export interface Job extends Outcome, Figures {
  id: string
  title?: string
  project?: string
  activeAt: number
  /** The session's latest job, whole. The other figures are of the report's time. */
  latest: JobSummary
}

export interface Report {
  /** Epoch ms. */
  from: number
  to: number
  jobs: Job[]
  unreadable: Unreadable[]
  totals: Figures & { jobs: number; rescued: number; standings: Record<string, number> }
}

const parentOf = ({ header }: Account): string | undefined => (header.subagent ? header.parent : undefined)

async function readAll(home: Home, from: number, now: number): Promise<(Account | Unreadable)[]> {
  const stored = storedLogs(home)
  const byId = new Map(stored.map((log) => [log.id, log]))
  const logs = new Set<LogFile>(writtenSince(stored, from))
  const read: (Account | Unreadable)[] = []
  await withProgress(logs.size, async (step) => {
    const counted = logs.size
    for (const log of logs) {
      const account = await accountOf(log, home, from, now)
      if (read.push(account) <= counted) step()
      // A session writes nothing while it waits for its subagent, so its own file may be old.
      const parent = 'header' in account && byId.get(parentOf(account) ?? '')
      if (parent) logs.add(parent)
    }
  })
  return read
}

function toJobs(accounts: Account[], from: number, now: number): Job[] {
  const children = new Map<string | undefined, Account[]>()
  for (const account of accounts.filter(({ header }) => header.subagent)) {
    children.set(parentOf(account), [...(children.get(parentOf(account)) ?? []), account])
  }
  return accounts.flatMap((job) => {
    const { header, title, project, outcome, latest } = job
    if (header.subagent || job.activeAt === undefined) return []
    const subagents = new Set(children.get(header.id))
    for (const subagent of subagents) children.get(subagent.header.id)?.forEach((below) => subagents.add(below))
    const activeAt = [...subagents].reduce((last, { activeAt = 0 }) => Math.max(last, activeAt), job.activeAt)
    if (activeAt < from) return []
    return { id: header.id, title, project, activeAt, ...outcome, latest, ...figuresOf(job, [...subagents], from, now) }
  })
}

export async function report(home: Home, sinceMs: number): Promise<Report> {
  const now = Date.now()
  const from = Math.max(0, Math.round(now - sinceMs))
  const read = await readAll(home, from, now)
  const accounts = read.filter((each) => 'header' in each)
  const jobs = toJobs(accounts, from, now)
  jobs.sort((a, b) => STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing) || b.activeAt - a.activeAt)
  const standings = STANDINGS.map((name) => [name, jobs.filter(({ standing }) => standing === name).length] as const)
  const rescued = jobs.filter(({ rescues }) => Object.values(rescues).some(Boolean)).length
  return {
    from,
    to: now,
    jobs,
    unreadable: read.filter((each) => 'reason' in each),
    totals: { jobs: jobs.length, standings: Object.fromEntries(standings), rescued, ...totalOf(jobs) },
  }
}
