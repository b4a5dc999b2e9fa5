/** A person's messages that have not reached the model: queued, dropped by an exit, or swallowed by a kill. */
import { toMessageRef } from '../../log/to-event.ts'
import { isFromPerson, queuedIn } from '../history/inbox.ts'
import type { Situation } from '../situation.ts'
import { isBroken, isFinished, type Stop, stopOf, waitOf, wasCutOff } from '../stop.ts'

/** Messages that the last turn took from the queue and never admitted. They are in neither place now. */
export function swallowedIds(situation: Situation): string[] {
  const { history, note, session } = situation
  const { turn } = history
  if (session.running || !turn || waitOf(turn, note)) return []
  const stop = stopOf(history, turn, note)
  // A hook that rejects a message, or a Stop, leaves it unadmitted on purpose. Later hosts look for the key first.
  if (!isBroken(stop) && stop.failure?.cause !== 'credential') return []
  const queued = new Set(queuedIn(history.inbox).map(({ id }) => id))
  return turn.claimed.filter((message) => isFromPerson(message) && !queued.has(message.id)).map(({ id }) => id)
}

/** Whether a message waits that a continue must not send on the person's behalf. */
function isInputPending({ history, settings, note: { dropped } }: Situation): boolean {
  const droppedRefs = (dropped?.messages ?? []).map(({ message }) => toMessageRef(message))
  // What waited behind a running turn at an exit goes on behind its continue.
  const behindWork = new Set(dropped?.behindTurn === undefined ? [] : droppedRefs.map(({ id }) => id))
  const waiting = [...queuedIn(history.inbox).filter(({ carried }) => !carried), ...droppedRefs]
  return (
    settings.skipWhenInputPending !== false &&
    waiting.some((message) => isFromPerson(message) && !behindWork.has(message.id))
  )
}

/** Until when pending input holds the work back, in case the person is there. */
export function heldForInputUntil(situation: Situation, stop: Stop | undefined): number {
  const { history, settings, note, host } = situation
  if (!isInputPending(situation)) return 0
  const wasCut = !!history.turn && wasCutOff(history.turn, note)
  // Behind a turn that the host completed wait only messages that we parked for the person to look at.
  if (settings.skipWhenInputPending || !stop || (isFinished(stop) && !wasCut)) return Infinity
  // What an exit dropped is put where the person can see it first.
  if (note.dropped && note.dropped.behindTurn === undefined) return Infinity
  // The person has had their time before our last continue or compaction.
  const hasCompacted = !!history.turn?.summary && history.job.counts.continues.at(-1)?.after.turn === stop.turn
  if (history.turn?.ours || hasCompacted) return 0
  // Nobody could step in while the host was down.
  return Math.max(stop.at, wasCut ? host.readyAt : 0) + settings.queueGraceMs
}
