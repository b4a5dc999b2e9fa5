/** What a plan is made of. */
import { awaitsFirstRound, turnBeforeGoal } from './job/first-round.ts'
import { untoldChildren } from './job/lost.ts'
import type { Means } from './means.ts'
import type { QueueTask } from './queue/restoration.ts'
import type { Reason } from './reasons.ts'
import type { Grounds, Probing, Remedy } from './remedies/remedy.ts'
import type { Situation, Stoppage } from './situation.ts'
import type { SessionState } from './state.ts'
import { isFinished, stopOf } from './stop.ts'

/** `ageLimit` is the last moment at which the work is not too old. With `retryAt`, work is only held up until then. */
export type Step = Grounds & { ageLimit?: number } & (
    | { action: 'none'; retryAt?: number; queue?: QueueTask }
    | { action: Means; dueAt: number; remedy?: Remedy }
    | { action: 'compact'; dueAt: number }
    | ({ action: 'probe' } & Probing)
  )

export type Plan = Step & { state: SessionState }

export type Sending = Extract<Plan, { action: Means }>

export const rest = ({ code, detail }: Reason, retryAt?: number): Step => ({ action: 'none', code, detail, retryAt })

export const isDue = (planned: Plan, now: number): planned is Extract<Plan, { action: Means | 'compact' }> =>
  planned.action !== 'none' && planned.action !== 'probe' && planned.dueAt <= now

/** Something is to be done to the session now. */
export const hasWorkNow = (planned: Plan, now: number): boolean =>
  planned.action === 'none' ? !!planned.queue : isDue(planned, now)

/** Its stop lies on the clock as that is now set, and never in the future. */
export function stoppageOf(situation: Situation): Stoppage | undefined {
  const { history, note, session, now } = situation
  const turn = awaitsFirstRound(situation) ? turnBeforeGoal(situation) : history.turn
  if (!turn) return undefined
  const stop = { ...stopOf(history, turn, note), cutChildren: untoldChildren(situation) }
  // After a finished turn, the work went on for as long as its subagents did.
  const later = isFinished(stop) ? stop.cutChildren.map((child) => child.at) : []
  const at = Math.min(Math.max(stop.at - (session.setBackMs ?? 0), ...later), now)
  return { ...situation, turn, stop: { ...stop, at } }
}
