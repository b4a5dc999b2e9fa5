/** What a live session spends while nothing is stopped: its subagents' tokens, and its goal's rounds. */
import { firstContinueAt } from '../../core/job/counts.ts'
import { shouldHoldGoal } from '../../core/job/goal-hold.ts'
import type { LiveSession } from '../../host/types.ts'
import { orIfUnknown } from '../../own-state/records.ts'
import type { Env } from '../env.ts'
import type { LiveView } from '../gather/live-view.ts'
import { topLevelOf } from '../gather/relatives.ts'

export function chargeSubagent(env: Env, view: LiveView, subagent: LiveSession, tokens: number): void {
  const { settings, notes } = env
  const payer = settings.maxTokensPerPrompt < Infinity && topLevelOf(env, subagent.id)
  const since = payer ? firstContinueAt(view.history(payer).job.counts) : undefined
  if (!payer || since === undefined) return
  function charge(id: string, from: number): void {
    const note = orIfUnknown(() => notes.session(id), undefined)
    if (!note) return env.later(() => charge(id, from))
    const before = note.subagentTokens?.since === from ? note.subagentTokens.tokens : 0
    notes.update(id, { subagentTokens: { since: from, tokens: before + tokens } })
  }
  charge(payer.id, since)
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
