/** A person's messages that have not reached the model: queued, dropped by an exit, or swallowed by a kill. */
import { toMessageRef } from '../log/events.ts'
import { isFromPerson, queuedIn } from './inbox.ts'
import type { Situation } from './situation.ts'
import { judgeTurn } from './verdict.ts'

/** Messages that the last turn took from the queue and never admitted. They are in neither place now. */
export function swallowedIds({ history, settings, note, running }: Situation): string[] {
  // A hook that rejects a message, or a Stop, leaves it unadmitted on purpose.
  const { trouble, code } = judgeTurn(history, settings, note)
  if (running || (!trouble && code !== 'cancelled')) return []
  const queued = new Set(queuedIn(history.inbox).map(({ id }) => id))
  return (history.turn?.claimed ?? [])
    .filter((message) => isFromPerson(message) && !queued.has(message.id))
    .map(({ id }) => id)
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
