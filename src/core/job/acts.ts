/** The part of the fold that begins a job or carries it on: a person's act, our continue, and a turn that nobody asked for. */
import { shortfallsOf } from '../history/shortfall.ts'
import { isCutOff, isRunning, isStopped, mayBeShutdown, type Turn } from '../history/turn.ts'
import type { History } from '../history/types.ts'
import { horizonMs, MINUTE, type Settings } from '../settings.ts'
import { countTokens, mendsOf } from './counts.ts'
import { isBudgetSpent } from './guards.ts'
import { type Counts, type Halt, type Job, NO_COUNTS, NO_RESCUES, withRescue } from './job.ts'

export const withJob = (history: History, changes: Partial<Job>): History => ({
  ...history,
  job: { ...history.job, ...changes },
})

export const withCounts = (history: History, counts: Counts): History => withJob(history, { counts })

export const withTokens = (history: History, tokens: number): History =>
  withJob(history, { tokens: history.job.tokens + tokens, counts: countTokens(history.job.counts, tokens) })

export const nextTurnNumber = ({ turn }: History): number => (turn?.number ?? 0) + 1

/** The turn that a person's act leads. One that is running can still be stopped, or ask. */
export const comingTurn = (history: History): number => nextTurnNumber(history) - Number(isRunning(history.turn))

/** Somebody means this turn to run, so what stood before it no longer holds. */
export const ledBy = (history: History, leadTurn: number): History =>
  withJob(history, { leadTurn, formerLead: undefined, halt: undefined, question: undefined })

const hasLiveGoal = ({ goal }: History): boolean => goal?.phase === 'active' && goal.hold !== 'ended'

export const withNewJob = (history: History, startedAt: number): History =>
  withJob(history, {
    startedAt,
    actedAt: startedAt,
    tokens: 0,
    answer: undefined,
    hasGoal: false,
    roundOf: undefined,
    background: [],
    lost: [],
    rescues: NO_RESCUES,
    rescuedSince: undefined,
  })

export function afterPersonsAct(history: History): History {
  const { turn } = history
  return {
    ...withCounts(history, NO_COUNTS),
    turn: turn && { ...turn, ours: false, wasOurs: turn.ours || turn.wasOurs, wish: undefined },
    restartCalls: 0,
  }
}

/** Continue, or a goal that a person resumes. The work is the same, so what it has outstanding stays its own. */
export function afterPersonGoesOn(history: History, at: number): History {
  const { job, goal } = history
  const next = withNewJob(ledBy(afterPersonsAct(history), comingTurn(history)), at)
  return withJob(
    { ...next, acts: next.acts + 1 },
    {
      startedAt: job.startedAt,
      answer: job.answer,
      background: job.background,
      lost: job.lost,
      hasGoal: hasLiveGoal(history) || (job.hasGoal && goal?.phase === 'blocked'),
      roundOf: goal?.phase === 'paused' ? undefined : job.roundOf,
    },
  )
}

/** After a failure too, since a later host can close a turn as `error` while it exits. */
const metRestart = ({ summary, reloaded, ending }: Turn): boolean =>
  summary ? summary.outcome === 'cut-off' : reloaded || ending?.kind === 'interrupted'

/** Counts a continue, sent at `at`, against the last turn. A compaction counts as one for the guards alone. */
export function withContinue(history: History, at: number, compacts?: true): History {
  const { turn, todos, job } = history
  const { counts } = job
  const shortfalls = shortfallsOf(history)
  const after = {
    at: turn?.summary?.at ?? turn?.activeAt ?? at,
    turn: turn?.number ?? 0,
    failure: turn?.summary?.failure ?? turn?.failure,
    fellShort: shortfalls.length > 0,
  }
  const silent = !!turn?.ours && !turn.output && turn.ending?.kind !== 'error'
  // A Continue that was refused does not make a later one the person's.
  const isAsked = turn?.wish === 'now' && at - (turn.wishAt ?? 0) < MINUTE
  const next = withJob(history, {
    ...(compacts || isAsked ? job : withRescue(job, 'continues')),
    rescuedSince: job.rescuedSince ?? at,
    counts: {
      ...counts,
      continues: [...counts.continues, { at, after, compacts }],
      restarts: turn && metRestart(turn) ? [...counts.restarts, { at, after, silent }] : counts.restarts,
      mends: { ...counts.mends, ...Object.fromEntries(shortfalls.map((kind) => [kind, mendsOf(counts, kind) + 1])) },
      nudgedList: shortfalls.includes('open-todos') ? todos?.list : counts.nudgedList,
    },
  })
  return ledBy(next, nextTurnNumber(history))
}

/** Takes a turn that another is about to follow. Only an abort that the host failed to log leaves that one open. */
const haltAt = (turn: Turn): Halt | undefined =>
  isStopped(turn) || (isCutOff(turn) && turn.answer === 'interrupted') || isRunning(turn) ? 'stopped' : undefined

/** Keeps what the last turn leaves standing, as the next one starts. */
export function beforeNextTurn(history: History): History {
  const { turn, job } = history
  if (!turn) return history
  const holds = turn.number >= job.leadTurn
  return withJob(history, {
    halt: job.halt ?? (turn.wish === 'cancel' ? 'cancelled' : holds ? haltAt(turn) : undefined),
    question: job.question ?? (holds && mayBeShutdown(turn.ending) ? turn.waits[0] : undefined),
  })
}

/** Time enough for a job to get its nudge, or for its owner to be told that it has ended, which by default waits a minute. */
export const SETTLING_MS = 1.5 * MINUTE

const mayGoOn = ({ ending, failure, requesting }: Turn): boolean =>
  mayBeShutdown(ending) && !(requesting && failure?.class === 'permanent' && !failure.cause)

function isOver(history: History, at: number, settings: Settings): boolean {
  const { job, goal, hidden: last } = history
  const isPutAside = !!job.roundOf && goal?.phase === 'paused' && !goal.exitMayHavePaused
  if (job.halt === 'cancelled' || ((job.halt || isPutAside) && !job.question)) return true
  const restedMs = at - (last?.activeAt ?? -Infinity)
  if (job.question || hasLiveGoal(history) || restedMs < SETTLING_MS) return false
  if (!last || restedMs > horizonMs(settings)) return true
  return job.background.length + job.lost.length === 0 && (!mayGoOn(last) || isBudgetSpent(job.counts, settings))
}

/** At a turn's first step. One that a schedule or another plugin has started begins a job, if the last is over. */
export function atFirstStep(history: History, { claimed, number, startedAt }: Turn, settings: Settings): History {
  const isFromOutside = claimed.length > 0 && claimed.every(({ from }) => from === 'other')
  if (!isFromOutside || !isOver(history, startedAt, settings)) return history
  const { counts, halt, leadTurn, formerLead = leadTurn } = history.job
  const next = withJob(withNewJob(ledBy(history, number), startedAt), { formerLead: halt ? undefined : formerLead })
  return { ...withCounts(next, { ...NO_COUNTS, restarts: counts.restarts }), todos: undefined }
}
