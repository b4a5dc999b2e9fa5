/** What a session's state calls for and when, before asking whether we may touch the session at all. */
import type { ExplainedFailure } from './failure/types.ts'
import { holdOf } from './goal-history.ts'
import { isGoalOwed } from './goal.ts'
import { type GuardName, trippedGuard } from './guards.ts'
import { queuedIn } from './inbox.ts'
import { isNoteId } from './message-id.ts'
import { localTime, type Reason } from './reasons.ts'
import type { CutChild, Situation } from './situation.ts'
import { backoffMs, retryTime, SLOW_WAITS_MS, statedTime } from './timing.ts'
import type { Turn } from './turn.ts'
import { isCancelled, type Verdict } from './verdict.ts'

export type Work = Reason &
  (
    | { kind: 'none' }
    /** `since` is when it first became due, which gives its age. */
    | { kind: 'resume'; dueAt: number; since: number }
    | { kind: 'probe'; dueAt: number; until: number }
  )

const none = ({ code, detail }: Reason): Work => ({ kind: 'none', code, detail })

function resume({ code, detail }: Reason, dueAt: number, since = dueAt): Work {
  return { kind: 'resume', code, detail, dueAt, since }
}

export function untoldChildren({ history, cutChildren = [] }: Situation): CutChild[] {
  if (queuedIn(history.inbox).some(({ id, from }) => from === 'us' && isNoteId(id))) return []
  return cutChildren.filter((child) => child.at > history.toldAt)
}

/** The slow continues sent since the last finished step or person's act. */
export function slowTurns({ history, note }: Situation): number[] {
  const since = history.ledger.troubleSince?.turn ?? Infinity
  return (note.slowAfterTurns ?? []).filter((turn) => turn >= since && turn !== history.turn?.number)
}

function afterRestart(
  { history, settings, host, now }: Situation,
  reason: Reason,
  at: number,
  guard?: GuardName,
): Work {
  // A clock that was set back must not make cut-off work wait.
  if (!guard) return resume(reason, Math.min(at, now))
  if ((guard !== 'silent-kill' && guard !== 'restart-loop') || history.ledger.graceUsed) return none({ code: guard })
  return resume({ code: guard }, Math.max(host.readyAt, at) + settings.restartLoopDecayMs, at)
}

/** What the route's probes have earned a session whose attempts are used up. */
function afterProbes(
  situation: Situation,
  turn: Turn,
  verdict: Verdict,
  failure: ExplainedFailure,
  until: number,
): Work {
  const { route, now } = situation
  const { detail } = verdict
  const from = Math.max(turn.activeAt, statedTime(failure, turn.activeAt) ?? 0)
  const { recoveredAt = -1, answeredAt = -1 } = route && !route.down ? route : {}
  if (recoveredAt > turn.activeAt && recoveredAt <= until) {
    return resume({ code: 'provider-back' }, Math.max(from, recoveredAt))
  }
  if (answeredAt >= from && recoveredAt <= turn.activeAt) {
    if (failure.class === 'balance') return none({ code: 'top-up', detail })
    const wait = SLOW_WAITS_MS[slowTurns(situation).length]
    if (wait === undefined) return none({ code: 'work-refused', detail })
    return resume({ code: 'slow-retry', detail }, Math.max(from, turn.activeAt + wait))
  }
  if (now >= until) return none({ code: 'waited-out', detail })
  return { kind: 'probe', code: verdict.code, detail, dueAt: from, until }
}

function afterFailure(situation: Situation, turn: Turn, verdict: Verdict, failure: ExplainedFailure): Work {
  const { history, settings } = situation
  const until = (history.ledger.troubleSince?.at ?? turn.activeAt) + settings.maxWaitMs
  let work: Work
  if (!verdict.guard) {
    const backoff = backoffMs(
      settings.retryDelayMs,
      history.ledger.failedAttempts,
      `${turn.number}:${history.header.id}`,
    )
    work = resume(verdict, retryTime(failure, turn.activeAt, settings.retryDelayMs, backoff))
  } else {
    const mayProbe = ['attempts', 'funds'].includes(verdict.guard) && settings.probeIntervalMs > 0 && history.route
    work = mayProbe ? afterProbes(situation, turn, verdict, failure, until) : none(verdict)
  }
  if (work.kind === 'none' || work.dueAt <= until) return work
  const reset = failure.resetAt === undefined ? `due ${localTime(work.dueAt)}` : `resets ${localTime(failure.resetAt)}`
  return none({ code: 'too-far', detail: `${reset}; ${verdict.detail}` })
}

/** A finished turn can still leave work: a disarmed goal, cut-off subagents, a restart that the model asked for. */
function afterCompletion(situation: Situation, turn: Turn, verdict: Verdict): Work {
  const { history, settings, note, host } = situation
  const children = untoldChildren(situation)
  const restarted = note.restart?.byTool && note.restart.process !== host.process && note.restart.turn === turn.number
  const goalOwed = isGoalOwed(situation) && holdOf(history, settings) !== 'question'
  const code = goalOwed ? 'goal-owed' : restarted ? 'restart-done' : children[0] && 'children-cut-off'
  if (!code) return none(verdict)
  if (isCancelled(turn, note)) return none({ code: 'cancelled' })
  const at = Math.max(turn.activeAt, ...children.map((child) => child.at))
  const guard = trippedGuard(history.ledger, settings, { kind: 'restart', at, silentContinue: false })
  // A goal that only a failure disarmed has met no restart.
  const spared = guard === 'restart-loop' && code === 'goal-owed' && note.goal?.armedBy === host.process
  return afterRestart(situation, { code }, at, spared ? undefined : guard)
}

export function findWork(situation: Situation, verdict: Verdict): Work {
  const { turn, ledger } = situation.history
  if (!turn || verdict.state === 'pending-input' || verdict.code === 'cancelled') return none(verdict)
  // It has passed the guards once, and is counted already.
  if (ledger.undelivered && !isCancelled(turn, situation.note)) {
    return resume({ code: 'undelivered' }, ledger.undelivered.at)
  }
  if (verdict.trouble?.kind === 'restart') return afterRestart(situation, verdict, turn.activeAt, verdict.guard)
  if (verdict.trouble) return afterFailure(situation, turn, verdict, verdict.trouble.failure)
  return verdict.state === 'completed' ? afterCompletion(situation, turn, verdict) : none(verdict)
}
