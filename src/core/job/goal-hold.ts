/** When a goal is disarmed between two rounds. It stays owed, so the plan re-arms it once nothing stands in the way. */
import { isBudgetSpent } from './guards.ts'
import { whyLeftAlone } from '../left-alone.ts'
import { isCapped } from '../progress/brake.ts'
import { circleOf, gapAfterIdleMs } from '../progress/circles.ts'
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
  if ((host.restartPending && wouldRearm) || gapAfterIdleMs(counts, settings) > 0 || circleOf(counts, settings))
    return true
  return isCapped(situation)
}
