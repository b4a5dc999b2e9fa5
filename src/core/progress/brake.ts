/** What is done before a step of a running turn: tell the model that it goes in circles, or end the turn. */
import { TOKEN_BUDGET } from '../job/guards.ts'
import type { Counts } from '../job/job.ts'
import { whyLeftAlone } from '../left-alone.ts'
import type { Settings } from '../settings.ts'
import type { Situation } from '../situation.ts'
import { stopOf } from '../stop.ts'
import { circleOf, describeRepeated, isBrakeOn, type Repeated, repeatedCalls } from './circles.ts'
import { END_AT_REPEATS, repeatsOf, TELL_AT_REPEATS } from './cycles.ts'

export type Braking =
  { kind: 'tell'; repeated: Repeated } | { kind: 'end'; code: 'in-circles' | 'token-budget'; repeated?: Repeated }

/** By the counts alone, so that a step which is well costs no more than this. */
export function brakingOf(counts: Counts, settings: Settings): Braking | undefined {
  const circle = circleOf(counts, settings)
  if (circle) return { kind: 'end', code: 'in-circles', repeated: circle }
  const isDue = isBrakeOn(settings) && !counts.calls?.isTold && repeatsOf(counts.calls) >= TELL_AT_REPEATS
  const repeated = isDue ? repeatedCalls(counts) : undefined
  return repeated && { kind: 'tell', repeated }
}

export const mayMeetCap = (counts: Counts, { maxTokensPerPrompt }: Settings): boolean =>
  maxTokensPerPrompt < Infinity && counts.continues.length > 0

/** The log takes a person's resume of a goal for ours, and so for a continue. The note tells them apart. */
export function isCapped({ history, settings, note, session }: Situation): boolean {
  const { turn, job, goal } = history
  const isPersonsGoal = !!session.goalArmed && !!goal?.wasResumed && note.rearmedAt !== goal.armedAt
  if (!turn || isPersonsGoal || !mayMeetCap(job.counts, settings)) return false
  return TOKEN_BUDGET.count(job.counts, settings, stopOf(history, turn, note)) >= TOKEN_BUDGET.limit(settings)
}

/** Takes the top-level session's situation, and what the counts of the session or its subagent call for. */
export function brakingIn(job: Situation, own: Braking | undefined): Braking | undefined {
  const { settings } = job
  // Turning the plugin off must not lift the cap.
  if (settings.dryRun || !settings.liveWatch || whyLeftAlone({ ...job, settings: { ...settings, enabled: true } }))
    return undefined
  return isCapped(job) ? { kind: 'end', code: 'token-budget' } : own
}

export const tellOfCycle = (repeated: Repeated): string =>
  `You are going in circles: ${describeRepeated(repeated)}, with the same arguments. Another try will show nothing new. Change ` +
  'your approach, or say what blocks you and stop. If you are waiting for something, wait a minute between checks. At ' +
  `${END_AT_REPEATS} repeats this turn is ended.`

export const tellOfSubagent = (name: string, repeated: Repeated): string =>
  `Subagent ${name} went in circles and was stopped: ${describeRepeated(repeated)}. Its task is not done. Do not start it again unchanged.`
