/** A job's figures within the report's time, and their totals. */
import type { Rescues } from '../../core/job/job.ts'
import type { Account } from './account.ts'
import type { StopKind } from './stops.ts'

export interface Figures {
  stops: number
  stopKinds: Partial<Record<StopKind, number>>
  rescues: Rescues
  stoodStillMs: number
  tokens: number
}

const sum = <T>(items: T[], amount: (item: T) => number): number =>
  items.reduce((total, item) => total + amount(item), 0)

function added(counts: Figures['stopKinds'][]): Figures['stopKinds'] {
  const all: Record<string, number> = {}
  for (const [kind, count] of counts.flatMap((each) => Object.entries(each))) all[kind] = (all[kind] ?? 0) + count
  return all
}

export function figuresOf(job: Account, subagents: Account[], from: number, now: number): Figures {
  const stops = job.standstills.filter(({ to = now }) => to >= from)
  const usage = [job, ...subagents].flatMap((account) => account.usage)
  return {
    stops: stops.length,
    stopKinds: added(stops.map(({ kind }) => ({ [kind]: 1 }))),
    rescues: job.rescues.since(from),
    stoodStillMs: sum(stops, (stop) => Math.max(0, Math.min(stop.to ?? now, now) - Math.max(stop.from, from))),
    tokens: sum(usage, ({ at, tokens }) => (job.rescues.covers(at) ? tokens : 0)),
  }
}

export const totalOf = (jobs: Figures[]): Figures => ({
  stops: sum(jobs, ({ stops }) => stops),
  stopKinds: added(jobs.map(({ stopKinds }) => stopKinds)),
  rescues: {
    continues: sum(jobs, ({ rescues }) => rescues.continues),
    compactions: sum(jobs, ({ rescues }) => rescues.compactions),
    moves: sum(jobs, ({ rescues }) => rescues.moves),
  },
  stoodStillMs: sum(jobs, ({ stoodStillMs }) => stoodStillMs),
  tokens: sum(jobs, ({ tokens }) => tokens),
})
