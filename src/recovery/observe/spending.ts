/** What a live session spends while nothing is stopped: its subagents' tokens, and its goal's rounds. */
import { firstContinueAt } from '../../core/job/counts.ts'
import { shouldHoldGoal } from '../../core/job/goal-hold.ts'
import type { LiveSession } from '../../host/types.ts'
import { orIfUnknown } from '../../own-state/records.ts'
import type { Env } from '../env.ts'
import type { LiveView } from '../gather/live-view.ts'
import { topLevelOf } from '../gather/relatives.ts'

function charge(env: Env, id: string, account: 'subagentTokens' | 'jobTokens', since: number, tokens: number): void {
  const note = orIfUnknown(() => env.notes.session(id), undefined)
  if (!note) return env.later(() => charge(env, id, account, since, tokens))
  const before = note[account]?.since === since ? note[account].tokens : 0
  env.notes.update(id, { [account]: { since, tokens: before + tokens } })
}

export function chargeSubagent(env: Env, view: LiveView, subagent: LiveSession, tokens: number): void {
  const payer = topLevelOf(env, subagent.id)
  if (!payer) return
  const { actedAt, counts } = view.history(payer).job
  const cappedSince = env.settings.maxTokensPerPrompt < Infinity ? firstContinueAt(counts) : undefined
  if (cappedSince !== undefined) charge(env, payer.id, 'subagentTokens', cappedSince, tokens)
  charge(env, payer.id, 'jobTokens', actedAt, tokens)
}

/** Call it as a turn ends: by the time that the agent is idle, the next round may be queued. */
export function holdGoalIfDue(env: Env, view: LiveView, session: LiveSession): void {
  if (!session.isGoalArmed()) return
  const situation = view.ifKnown(session)
  const goal = situation?.history.goal
  if (!situation || !goal || !shouldHoldGoal(situation)) return
  env.notes.update(session.id, { goal: { id: goal.id, armedBy: env.owners.process, failed: true } })
  session.disarmGoal()
}
