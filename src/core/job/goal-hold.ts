/** When a goal is disarmed between two rounds. It stays owed, so the plan re-arms it once nothing stands in the way. */
import { isBudgetSpent, TOKEN_BUDGET } from './guards.ts'
import { whyLeftAlone } from '../left-alone.ts'
import type { Situation } from '../situation.ts'
import { isCancelled, stopOf } from '../stop.ts'

export function shouldHoldGoal(situation: Situation): boolean {
  const { history, settings, note, session, host } = situation
  const {
    turn,
    goal,
    job: { counts },
  } = history
  // After any other ending the host disarms or pauses it, and with no round left the host ends it.
  if (!session.goalArmed || turn?.ending?.kind !== 'completed' || !goal || goal.rounds >= goal.maxRounds) return false
  // What we could not re-arm is not ours to disarm. But turning the plugin off must not lift the cap.
  const ifOn = { ...situation, settings: { ...settings, enabled: true } }
  if (settings.dryRun || !settings.liveWatch || whyLeftAlone(ifOn)) return false
  const stop = stopOf(history, turn, note)
  const wouldRearm =
    settings.enabled &&
    !isBudgetSpent(counts, settings, stop) &&
    !isCancelled(turn, note) &&
    settings.bootGraceMs === Infinity
  if (host.restartPending && wouldRearm) return true
  return note.rearmedAt === goal.armedAt && TOKEN_BUDGET.count(counts, settings, stop) >= TOKEN_BUDGET.limit(settings)
}
