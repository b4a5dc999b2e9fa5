/** State, config, clock and own state into one action with a reason. Pure. */
import { oneLine } from './failure/redact.ts'
import { revivableGoal } from './goal.ts'
import { queuedIn } from './inbox.ts'
import { isInputPending, swallowedIds } from './input.ts'
import { whyLeftAlone, whyOffLimits } from './left-alone.ts'
import { inWords, localTime, type Reason } from './reasons.ts'
import { MINUTE } from './settings.ts'
import { actsFrom, type Situation } from './situation.ts'
import { judge, judgeTurn, type SessionState, type Verdict } from './verdict.ts'
import { findWork, type Work } from './work.ts'

/** Providers can register some time after the host is ready. */
const PROVIDER_WAIT_MS = MINUTE

/** How work is carried on: by our notice, by a goal's next round, or by a person's message that a kill swallowed. */
export type Means = 'continue' | 'rearm-goal' | 'repeat-message'

export type Plan = Reason & { state: SessionState } & (
    | { action: 'none'; recheckAt?: number }
    | { action: Means; dueAt: number }
    | { action: 'probe'; dueAt: number; until: number }
  )

export type Sending = Extract<Plan, { action: Means }>

export const isDue = (planned: Plan, now: number): planned is Sending =>
  planned.action !== 'none' && planned.action !== 'probe' && planned.dueAt <= now

function meansOf(situation: Situation, verdict: Verdict, forGoal: boolean): Means | Reason {
  const { turn } = situation.history
  const unfinished = verdict.state !== 'completed'
  if (swallowedIds(situation).length > 0) return 'repeat-message'
  if (!forGoal && !(unfinished && turn?.goalId)) return 'continue'
  const goal = revivableGoal(situation)
  if (!goal || (!forGoal && goal.id !== turn?.goalId)) return { code: 'goal-inactive' }
  return goal.rounds < goal.maxRounds ? 'rearm-goal' : { code: 'out-of-rounds', detail: `${goal.maxRounds} allowed` }
}

function isTooOld({ now, settings }: Situation, work: Work): boolean {
  return work.kind === 'resume' && !settings.targetSessionId && now - work.since > settings.scanWindowMs
}

/** Our continue is queued on an agent that reads as idle while it compacts. The host starts it afterwards. */
function isLatched({ history: { ledger, inbox, loadedAt }, loaded }: Situation): boolean {
  const waiting = ledger.undelivered
  return !!loaded && waiting?.loadedAt === loadedAt && queuedIn(inbox).some(({ id }) => id === waiting.id)
}

export function plan(situation: Situation): Plan {
  const { history, settings, note, now, host } = situation
  const whole = judge(history, settings, note)
  const rest = ({ code, detail }: Reason): Plan => ({ state: whole.state, action: 'none', code, detail })
  if (situation.running) return rest({ code: 'running' })
  if (situation.goalArmed) return rest({ code: 'goal-armed' })

  const verdict = judgeTurn(history, settings, note)
  if (!verdict.wait && isInputPending(situation)) return { state: 'pending-input', action: 'none', code: 'queued' }
  const work = findWork(situation, verdict)
  if (work.kind === 'none') return rest(whole.code === 'queued' && !verdict.trouble ? whole : work)

  const barred = whyLeftAlone(situation) ?? (isTooOld(situation, work) ? { code: 'too-old' as const } : undefined)
  if (barred) return rest(barred)
  if (isLatched(situation)) return rest({ code: 'just-sent' })
  const dueAt = Math.max(work.dueAt, actsFrom(situation))
  if (dueAt > host.readyAt + settings.bootGraceMs) return rest({ code: 'grace-over' })
  const means = work.code === 'undelivered' ? 'continue' : meansOf(situation, verdict, work.code === 'goal-owed')
  if (typeof means !== 'string') return rest(means)

  if (situation.providerMissing) {
    const detail = oneLine(history.route?.provider ?? '')
    const recheckAt = host.readyAt + PROVIDER_WAIT_MS
    if (now >= recheckAt) return rest({ code: 'no-adapter', detail })
    return { state: whole.state, action: 'none', code: 'provider-late', detail, recheckAt }
  }
  const planned = { state: whole.state, code: work.code, detail: work.detail, dueAt }
  return work.kind === 'probe' ? { ...planned, action: 'probe', until: work.until } : { ...planned, action: means }
}

/** The plan when someone asks for a continue now: no wait, age, Stop or guard stands in the way. */
export function planOnRequest(situation: Situation): Plan {
  const { history, settings, note, now } = situation
  const { state, wait, code } = judge(history, settings, note)
  const busy = situation.running || (situation.goalArmed && history.ledger.rearmed)
  const refusal = busy ? { code: 'running' as const } : (whyOffLimits(situation) ?? (wait && { code }))
  if (refusal) return { state, action: 'none', ...refusal }
  // A goal that is armed and idle waits for any turn to end, as after a parked message was deleted.
  const means = meansOf(situation, judgeTurn(history, settings, note), false)
  return {
    state,
    action: typeof means === 'string' && !situation.goalArmed ? means : 'continue',
    code: 'asked',
    dueAt: now,
  }
}

const NEXT: Record<Means | 'probe', string> = {
  continue: 'continuing',
  'rearm-goal': 're-arming the goal',
  'repeat-message': "sending the person's message again",
  probe: 'probing the provider',
}

/** The reason and what happens next, with times in the local zone. */
export function describePlan(planned: Plan, now: number): string {
  if (planned.action === 'none') return inWords(planned)
  const later = planned.dueAt > now
  if (planned.action !== 'probe') {
    return `${inWords(planned)}; ${NEXT[planned.action]} ${later ? `at ${localTime(planned.dueAt)}` : 'now'}`
  }
  const from = later ? ` from ${localTime(planned.dueAt)}` : ''
  const until = Number.isFinite(planned.until) ? ` until ${localTime(planned.until)}` : ''
  return `${inWords(planned)}; ${NEXT.probe}${from}${until}`
}
