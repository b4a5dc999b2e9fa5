/** What a live session's note should say now. Each entry is dropped as soon as the log has moved past it. */
import { isTruncation } from './history/shortfall.ts'
import { firstContinueAt } from './job/counts.ts'
import { whyNotFinished } from './job/ending.ts'
import { isUnanswered } from './job/halt.ts'
import { heldOf, rescuesOf } from './job/held.ts'
import { awaitsFirstRound } from './job/first-round.ts'
import { wasRescued } from './job/job.ts'
import { isReported } from './job/summary.ts'
import { isDrivenElsewhere } from './left-alone.ts'
import type { SessionNote } from './note.ts'
import { isGoalOwed, revivableGoal } from './remedies/goal.ts'
import { isMendable } from './remedies/table.ts'
import { DAY } from './settings.ts'
import type { Situation } from './situation.ts'
import { stateOfTurn } from './state.ts'
import { isCancelled, isFinished, isInterrupted, isStoppedSince } from './stop.ts'

function ranNote(situation: Situation): SessionNote['ran'] {
  const { history, note, host } = situation
  const { turn } = history
  const ranHere = turn && !turn.reloaded
  return ranHere && (!note.ran || isDrivenElsewhere(situation))
    ? { profile: host.profile, turn: turn.number, headless: host.headless || undefined }
    : note.ran
}

function witnessedNote({ history: { turn, loadedAt }, note }: Situation): SessionNote['witnessed'] {
  const last = turn && !turn.reloaded ? turn.number : note.witnessed?.turn
  // A kill can lose this load, and the one before it is later if the clock has been set back.
  return last === undefined ? undefined : { turn: last, loadedAt: Math.max(loadedAt, note.witnessed?.loadedAt ?? 0) }
}

function goalNote(situation: Situation): SessionNote['goal'] {
  const { history, settings, note, host } = situation
  const goal = revivableGoal(situation)
  if (!goal) return undefined
  const noted = note.goal?.id === goal.id ? note.goal : undefined
  // A kill can lose the re-arm, and the log then ends with the exit's pause again.
  if (situation.session.goalArmed) return { id: goal.id, armedBy: host.process, exitedLoad: noted?.exitedLoad }
  // Whoever takes a session over from another profile does not take on its goal.
  if (isDrivenElsewhere(situation)) return history.turn?.reloaded ? note.goal : undefined
  if (awaitsFirstRound(situation)) return noted
  // The driver disarms a goal before the turn that failed has ended.
  if (!history.turn?.ending) {
    // A truncated answer disarms it too, and the host goes straight on to what is queued.
    const truncated = isTruncation(history.hidden?.ending) && settings.maxTruncationResumes > 0
    return noted && truncated ? { ...noted, failed: true } : noted
  }

  const { state, stop } = stateOfTurn(history, settings, note)
  const mendable = !!stop && !isFinished(stop) && isMendable(stop, settings)
  // A Stop can disarm a goal and leave it active.
  if (isCancelled(history.turn, note) || (state === 'settled' && !mendable)) return undefined
  if (noted && mendable && !isInterrupted(stop)) return { ...noted, failed: true }
  // A goal that this process armed, and that no failure disarmed, was disarmed on purpose.
  return isGoalOwed(situation) ? (noted ?? { id: goal.id, armedBy: 'unknown' }) : undefined
}

/** Once the turn is no longer running here, the note stays as the kill left it. */
function sharedNote({ history: { turn }, note, session }: Situation, hasCompany: boolean): number | undefined {
  if (!session.running || !turn || turn.ending) return note.sharedTurn
  return hasCompany && turn.ours && !turn.output && note.outputTurn !== turn.number ? turn.number : undefined
}

/** A quiet day takes the job off the list, so a restart after that owes it nothing. A headless run is never revived. */
function backgroundNote({ history: { job, turn }, note, host, session, now }: Situation): true | undefined {
  const isAwaited = job.background.length > 0 && (session.running || now < (turn?.activeAt ?? 0) + DAY)
  return (!host.headless && (isAwaited || (job.lost.length > 0 && note.background))) || undefined
}

/** A log that ends with a completed turn may have more to tell than that. */
function isEventful(situation: Situation): boolean {
  const { job, turn, todos } = situation.history
  return (
    wasRescued(rescuesOf(situation)) ||
    (situation.settings.notify.to.length > 0 && isReported(situation)) ||
    !!todos ||
    !!job.question ||
    turn?.shape === 'question' ||
    !!whyNotFinished(situation)
  )
}

/** `hasCompany`: another session is running in this host. */
export function nextNote(situation: Situation, hasCompany = false): SessionNote {
  const { history, note, host } = situation
  const { turn, hidden, job } = history
  // Until a turn has a step, it may prove an empty wake and give way to the one before.
  const current = (turn?.stepped || turn?.ending ? turn : hidden)?.number ?? 0
  const holds = (noted: number | undefined): boolean => noted !== undefined && noted >= current
  const holdsInJob = (noted: number | undefined): boolean => holds(noted) || (noted ?? -1) >= job.leadTurn
  // What has made it untrue is not on disk at once.
  const untilTurnEnds = (noted: boolean | undefined): boolean | undefined =>
    situation.session.running || turn?.reloaded ? noted : undefined
  const { exit, restart, aborted } = note
  // A pending restart follows the turns, since a kill can take the place of its exit at any moment.
  const answerOwed = restart?.byTool && holds(restart.turn)
  const isCounted = (after: number): boolean =>
    holds(after) || job.counts.restarts.some((sent) => sent.after.turn === after)
  const cancelled = turn && isStoppedSince(turn, note) ? turn.number : note.cancelledTurn
  const shared = sharedNote(situation, hasCompany)
  const restarted = note.restartedAtTurns?.filter(isCounted)
  return {
    ...note,
    ran: ranNote(situation),
    witnessed: witnessedNote(situation),
    stays: history.stays || undefined,
    dismissed: undefined,
    title: turn && history.title,
    eventful: isEventful(situation) || undefined,
    goal: goalNote(situation),
    exit: holds(exit?.turn) || isUnanswered(job, note) ? exit : undefined,
    // A kill can lose a whole turn, and the next one then takes its number.
    aborted: aborted && holdsInJob(aborted.turn) && aborted.turn <= (turn?.number ?? 0) ? aborted : undefined,
    restart: restart?.process === host.process ? { ...restart, turn: current } : answerOwed ? restart : undefined,
    outputTurn: holds(note.outputTurn) ? note.outputTurn : undefined,
    sharedTurn: holds(shared) ? shared : undefined,
    cancelledTurn: holdsInJob(cancelled) ? cancelled : undefined,
    held: heldOf(situation),
    background: backgroundNote(situation) ?? untilTurnEnds(note.background),
    reminders: history.reminders && !host.headless ? true : untilTurnEnds(note.reminders),
    slowAfterTurns: undefined,
    restartedAtTurns: restarted?.length ? restarted : undefined,
    uncompactableTurn: holds(note.uncompactableTurn) ? note.uncompactableTurn : undefined,
    rearmedAt: situation.session.goalArmed && note.rearmedAt === history.goal?.armedAt ? note.rearmedAt : undefined,
    subagentTokens: note.subagentTokens?.since === firstContinueAt(job.counts) ? note.subagentTokens : undefined,
    jobTokens: note.jobTokens?.since === job.actedAt ? note.jobTokens : undefined,
  }
}
