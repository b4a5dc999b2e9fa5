/** Where a session stands for its owner: whether they have to do anything. */
import { currentPhaseOf } from '../history/goal.ts'
import { isTurnedOff, whyNotServed } from '../left-alone.ts'
import type { Plan } from '../plan.ts'
import type { ReasonCode } from '../reasons.ts'
import { MINUTE } from '../settings.ts'
import type { Situation } from '../situation.ts'
import { isCancelled, stopOf } from '../stop.ts'

export type Standing = 'needs-you' | 'waiting' | 'running' | 'finished' | 'left-alone'

/** What the person is needed for. A stop whose need changes is news again. */
export type Need = 'answer' | 'key' | 'payment' | 'unfinished' | 'gave-up'

const BACKGROUND_MS = 30 * MINUTE
const WAITS: ReasonCode[] = ['question', 'plan-review', 'approval']

/** With nothing planned, every other reason needs a person. So a new one cannot be kept quiet by mistake. */
const AT_REST: Record<Exclude<Standing, 'needs-you'>, ReasonCode[]> = {
  waiting: ['compacting', 'restart-pending', 'provider-late'],
  running: ['running', 'goal-armed', 'just-sent'],
  finished: ['completed', 'answered'],
  'left-alone': [
    ...(['no-turn', 'stopped', 'cancelled', 'archived', 'subagent', 'off', 'too-old'] as const),
    ...(['goal-inactive', 'loaded-elsewhere', 'written-elsewhere', 'other-profile', 'moved-on', 'not-target'] as const),
    ...(['not-watching', 'grace-over', 'disabled', 'dry-run', 'log-gone'] as const),
  ],
}

export const isWait = (code: ReasonCode): boolean => WAITS.includes(code)

export function standingOfCode(code: ReasonCode): Standing {
  const [standing = 'needs-you'] = Object.entries(AT_REST).find(([, codes]) => codes.includes(code)) ?? []
  return standing as Standing
}

/** The person has seen to it, or it is not this host's to tell of. */
function isSettled(situation: Situation, need: Need): boolean {
  const { history, note, running, movedOnTo } = situation
  const { turn } = history
  if (running) return false
  if (isTurnedOff(situation) && need !== 'answer') return true
  const { ending } = turn ? stopOf(history, turn, note) : {}
  const isStopped = ending?.kind === 'aborted' && ending.by === 'user'
  const isOthers = !!whyNotServed({ ...situation, unwatched: false })
  return isStopped || isOthers || !!movedOnTo || (!!turn && isCancelled(turn, note))
}

function needOf({ history }: Situation, { code, action }: Plan): Need | undefined {
  const { turn, todos, counts } = history
  if (isWait(code)) return 'answer'
  if (code === 'credential') return 'key'
  const hasOtherHope = ['provider-back', 'model-picked', 'fallback', 'own-model'].includes(code)
  const isUnpaid = (turn?.summary?.failure ?? turn?.failure)?.class === 'balance'
  if (action !== 'none') return isUnpaid && !hasOtherHope ? 'payment' : undefined
  if (standingOfCode(code) === 'needs-you') return code === 'top-up' ? 'payment' : 'gave-up'
  const isGoalStuck = currentPhaseOf(history) === 'blocked'
  const isUnfinished = (!!todos || isGoalStuck) && (counts.prompt.sent ?? 0) > 0
  return standingOfCode(code) === 'finished' && isUnfinished ? 'unfinished' : undefined
}

/** A rescued job may only be waiting for its background work. That may also be a server, which never ends. */
export const mayAwaitBackground = ({ history: { turn, counts }, now }: Situation): boolean =>
  turn?.ending?.kind === 'completed' && !!counts.prompt.sent && now < turn.activeAt + BACKGROUND_MS

export function standingOf(situation: Situation, planned: Plan): { standing: Standing; need?: Need } {
  if (planned.code === 'completed' && situation.busyInBackground && mayAwaitBackground(situation))
    return { standing: 'running' }
  const need = needOf(situation, planned)
  if (need && isSettled(situation, need)) return { standing: 'left-alone' }
  if (need) return { standing: 'needs-you', need }
  if (planned.action === 'none') return { standing: standingOfCode(planned.code) }
  return { standing: situation.settings.dryRun ? 'left-alone' : 'waiting' }
}
