/** What a job has taken, and whether its owner wants to hear how it ended. */
import { excerptOf } from '../excerpt.ts'
import type { History } from '../history/types.ts'
import type { Situation } from '../situation.ts'
import { rescuesOf } from './held.ts'
import { wasRescued } from './job.ts'

export interface JobSummary {
  /** The person's act that began it, and the time from there to its last event. */
  startedAt: number
  durationMs: number
  /** With those of its subagents, as far as the plugin saw them. */
  tokens: number
  /** The first lines of its last answer. This is conversation text. */
  answer?: string
}

type Known = Pick<Situation, 'history' | 'note'>

const durationOf = ({ job: { actedAt }, turn }: History): number =>
  actedAt && Math.max((turn?.activeAt ?? 0) - actedAt, 0)

export function summaryOf({ history, note: { jobTokens } }: Known): JobSummary {
  const { actedAt, tokens, answer } = history.job
  return {
    startedAt: actedAt,
    durationMs: durationOf(history),
    tokens: tokens + (jobTokens?.since === actedAt ? jobTokens.tokens : 0),
    answer: answer && excerptOf(answer),
  }
}

/** Nobody is likely to have watched it end. */
export const isReported = (situation: Known & Pick<Situation, 'settings'>): boolean =>
  wasRescued(rescuesOf(situation)) ||
  situation.history.job.hasGoal ||
  durationOf(situation.history) >= situation.settings.notify.longJobMs
