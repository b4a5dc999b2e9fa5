/** One session as the index of statuses holds it: its status, and what a list or a notification needs beside that. */
import type { SessionHeader } from '../log/events.ts'
import { oneLine } from './failure/redact.ts'
import { isFallbackOn } from './fallback/routes.ts'
import { waitsFromBeforeFallback } from './fallback/waiting.ts'
import { outcomeOf } from './job/ending.ts'
import { rescuesOf } from './job/held.ts'
import type { Rescues } from './job/job.ts'
import { isReported, type JobSummary, summaryOf } from './job/summary.ts'
import type { Situation } from './situation.ts'
import { firstHeld, questionKeyOf, type Status, statusOf } from './status.ts'
import type { Plan } from './step.ts'

export interface Entry {
  status: Status
  title?: string
  /** The name of its folder. */
  project?: string
  /** When it last did anything. */
  at: number
  /** Missing where its log was not read whole. */
  job?: JobSummary
  /** Its owner wants to hear how the job ended. */
  isReported?: boolean
  /** It waits since before the fallback was set, and would move if its owner asked. */
  isMovable?: boolean
  /** Another host has it loaded, and says how it stands. */
  isTaken?: boolean
  /** What the plugin has done for the job, and when it began that. */
  rescues: Rescues
  rescuedSince?: number
  /** While it needs a person or waits: a name for that stop, which no restart or retry changes. */
  stop?: string
  /** When the trouble began. */
  stoppedAt?: number
}

export const projectOf = ({ cwd }: SessionHeader): string | undefined =>
  cwd && oneLine(cwd.split(/[\\/]/).findLast(Boolean) ?? cwd, 60)

/** A job that was taken up once more is news again, though it comes to rest in the same way. */
export const withContinues = (name: string, { continues }: Rescues): string => `${name}+${continues}`

export function entryOf(situation: Situation, planned: Plan, status = statusOf(situation, planned)): Entry {
  const { header, title, turn, job } = situation.history
  const at = turn?.activeAt ?? header.createdAt
  const { rescues: done, rescuedSince } = rescuesOf(situation)
  // With no fallback, a change of model was the person's own.
  const rescues = isFallbackOn(situation.settings) ? done : { ...done, moves: 0 }
  const known = {
    ...{ status, title, project: projectOf(header), at, rescues, rescuedSince },
    job: summaryOf(situation),
    isReported: isReported(situation),
    isMovable: waitsFromBeforeFallback(situation, planned),
    isTaken: situation.access.elsewhere === 'loaded',
  }
  const { standing, need } = outcomeOf(situation, planned)
  if (standing !== 'needs-you' && standing !== 'waiting') return known
  const held = firstHeld(situation, planned)
  if (held) return { ...known, stop: `${need ?? standing}:held-${held.firstSince}`, stoppedAt: held.since }
  const { quietSince } = status
  if (quietSince !== undefined) return { ...known, stop: `${standing}:quiet-${quietSince}`, stoppedAt: quietSince }
  const trouble = (turn?.failure && job.counts.troubleSince) || { turn: turn?.number, at }
  const question = need === 'answer' ? questionKeyOf(situation) : undefined
  // A turn that only reports changes nothing about how the job has ended.
  const stoppedTurn = turn?.ending?.kind === 'completed' ? Math.min(job.leadTurn, turn.number) : trouble.turn
  const subject = planned.code === 'in-background' ? `job-${job.startedAt}` : (question ?? stoppedTurn)
  const name = `${need ?? standing}:${subject}`
  const isAtRest = need === 'gave-up' || planned.code === 'in-background'
  // A continue that no turn has followed, such as a swallowed message that was only put back, has taken nothing up.
  const idle = job.counts.continues.filter(({ after, compacts }) => after.turn === turn?.number && !compacts)
  const tried = { ...rescues, continues: Math.max(rescues.continues - idle.length, 0) }
  return { ...known, stop: isAtRest ? withContinues(name, tried) : name, stoppedAt: question ? at : trouble.at }
}
