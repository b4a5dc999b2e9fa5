/** A person's messages that have not reached the model: queued, dropped by an exit, or swallowed by a kill. */
import { toMessageRef } from '../log/events.ts'
import { isFromPerson, queuedIn } from './history/inbox.ts'
import type { Situation } from './situation.ts'
import { isBroken, stopOf, waitOf } from './stop.ts'

/** Messages that the last turn took from the queue and never admitted. They are in neither place now. */
export function swallowedIds({ history, note, running }: Situation): string[] {
  const { turn } = history
  // A hook that rejects a message, or a Stop, leaves it unadmitted on purpose.
  if (running || !turn || waitOf(turn, note) || !isBroken(stopOf(history, turn, note))) return []
  const queued = new Set(queuedIn(history.inbox).map(({ id }) => id))
  return turn.claimed.filter((message) => isFromPerson(message) && !queued.has(message.id)).map(({ id }) => id)
}

/** Whether a message waits that a continue must not send on the person's behalf. */
export function isInputPending({ history, settings, note: { dropped } }: Situation): boolean {
  const droppedRefs = (dropped?.messages ?? []).map(({ message }) => toMessageRef(message))
  // What waited behind a running turn at an exit goes on behind its continue.
  const behindWork = new Set(dropped?.behindTurn === undefined ? [] : droppedRefs.map(({ id }) => id))
  const waiting = [...queuedIn(history.inbox).filter(({ carried }) => !carried), ...droppedRefs]
  return (
    settings.skipWhenInputPending && waiting.some((message) => isFromPerson(message) && !behindWork.has(message.id))
  )
}
