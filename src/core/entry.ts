/** One session as the index of statuses holds it: its status, and what a list or a notification needs beside that. */
import type { SessionHeader } from '../log/events.ts'
import { oneLine } from './failure/redact.ts'
import { isFallbackOn } from './fallback/routes.ts'
import type { Rescues } from './job/counts.ts'
import type { Plan } from './plan.ts'
import type { Situation } from './situation.ts'
import { standingOf } from './job/ending.ts'
import { type Status, statusOf, waitKeyOf } from './status.ts'

export interface Entry {
  status: Status
  title?: string
  /** The name of its folder. */
  project?: string
  /** When it last did anything. */
  at: number
  /** What the plugin has done since a person last acted, and when it began that. */
  rescues: Rescues
  rescuedSince?: number
  /** While it needs a person or waits: a name for that stop, which no restart or retry changes. */
  stop?: string
  /** When the trouble began. */
  stoppedAt?: number
}

export const NO_RESCUES: Rescues = { continues: 0, compactions: 0, moves: 0 }

export const projectOf = ({ cwd }: SessionHeader): string | undefined =>
  cwd && oneLine(cwd.split(/[\\/]/).findLast(Boolean) ?? cwd, 60)

export function rescuesOf({ history, settings }: Pick<Situation, 'history' | 'settings'>): Rescues {
  const { sent = 0, compactions, routes = [], since } = history.counts.prompt
  const moves =
    isFallbackOn(settings) && since !== undefined ? routes.reduce((sum, { arrivals }) => sum + arrivals, 0) : 0
  return { continues: sent, compactions, moves }
}

export function entryOf(situation: Situation, planned: Plan, status = statusOf(situation, planned)): Entry {
  const { header, title, turn, counts } = situation.history
  const at = turn?.activeAt ?? header.createdAt
  const known = {
    status,
    title,
    project: projectOf(header),
    at,
    rescues: rescuesOf(situation),
    rescuedSince: counts.prompt.since,
  }
  const { standing, need } = standingOf(situation, planned)
  if (standing !== 'needs-you' && standing !== 'waiting') return known
  const trouble = (turn?.failure && counts.troubleSince) || { turn: turn?.number, at }
  const subject = need === 'answer' ? waitKeyOf(situation) : trouble.turn
  return { ...known, stop: `${need ?? standing}:${subject}`, stoppedAt: need === 'answer' ? at : trouble.at }
}
