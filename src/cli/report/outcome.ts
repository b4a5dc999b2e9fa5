/** Where a job stands now, in the sentences that the page and the commands use. */
import type { Plan } from '../../core/step.ts'
import type { JobEnding, ReasonCode, Standing } from '../../core/reasons.ts'
import { actsFrom, type Situation } from '../../core/situation.ts'
import type { Status } from '../../core/status.ts'
import { describeStatus, joined } from '../../words/sentences.ts'
import { SAY } from '../../words/server.ts'
import { timeOfDay } from '../../words/times.ts'

export interface Outcome {
  standing: Standing
  ending?: JobEnding
  code: ReasonCode
  /** What happened, the provider's own words for it, and what comes next or what to do. */
  outcome: string
  detail?: string
  next?: string
}

/** `held`: a live host has the session loaded. `disabled`: the plugin's row is turned off. */
export interface Hosting {
  held: boolean
  disabled: boolean
}

const say = SAY.en

/** Only the host knows when it next probes. */
function whileProbing({ code, next, resetAt = 0 }: Status, now: number): string {
  const resets = resetAt > now && say('resets', { time: timeOfDay(say, resetAt, { now, inOwnZone: true }) })
  return joined(say, resets, next ?? say(code === 'fallback-wait' ? 'ends.fallback-wait' : 'ends.provider'))
}

/** A plan is what a host would do, and there may be none. So nothing is promised that would not happen. */
function whatFollows(situation: Situation, status: Status, dueAt: number, { held, disabled }: Hosting): string {
  const { now, settings } = situation
  if (disabled) return 'The plugin is disabled in this profile, so nothing is sent.'
  if (settings.dryRun) return say('cause.dry-run')
  const isProbing = status.action === 'probe'
  if (!held && !isProbing && dueAt <= actsFrom(situation)) return 'Start DSH, and the work goes on.'
  const planned = isProbing ? whileProbing(status, now) : describeStatus(say, status, { now, inOwnZone: true }).next
  return joined(say, planned, !held && 'DSH has to be running for that.')
}

export function outcomeOf(situation: Situation, planned: Plan, status: Status, hosting: Hosting): Outcome {
  const { cause, next } = describeStatus(say, status, { now: situation.now, inOwnZone: true })
  const isPlanned = planned.action !== 'none'
  return {
    standing: hosting.disabled && status.standing === 'waiting' ? 'left-alone' : status.standing,
    ending: status.ending,
    code: status.code,
    outcome: cause,
    // After a completed turn the detail is the open todos, which the sentence has already.
    detail: status.state === 'completed' ? undefined : status.detail,
    next: isPlanned ? whatFollows(situation, status, planned.dueAt, hosting) : next,
  }
}
