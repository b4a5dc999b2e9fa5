/**
 * A turn that was aborted while its log does not say so. The host fails to write the ending when the abort reaches a
 * `fetch` that has no response yet, and a kill can lose an ending that was written. Either looks like a crash.
 */
import type { MessageRef } from '../../log/events.ts'
import { refusalId } from '../message-id.ts'
import type { SessionNote } from '../note.ts'
import { isCutOff, mayBeShutdown } from './turn.ts'
import type { History } from './types.ts'

type Abort = SessionNote['aborted']

/** The history as it would be had the host logged the noted abort. */
export function withAbort(history: History, aborted: Abort): History {
  const { turn, goal } = history
  if (!turn || aborted?.turn !== turn.number || !isCutOff(turn)) return history
  const ending = { kind: 'aborted', by: aborted.by } as const
  return {
    ...history,
    turn: { ...turn, ending },
    goal: goal && !mayBeShutdown(ending) ? { ...goal, hold: 'ended' } : goal,
  }
}

/** Takes the messages that one event puts into the queue. */
export function foldRefusal(history: History, inserted: MessageRef[]): History {
  const { header, turn } = history
  if (!turn || !inserted.some(({ from, id }) => from === 'us' && id === refusalId(header.id, turn.number)))
    return history
  return turn.ending
    ? { ...history, turn: { ...turn, wish: 'cancel' } }
    : withAbort(history, { turn: turn.number, by: 'user' })
}

/** The host closes an open turn when it loads a log. So one that is open on an idle agent ended in this process. */
export function abortOfIdle({ turn }: History, noted: Abort): Abort {
  if (!turn || turn.ending || turn.reloaded || noted?.turn === turn.number) return noted
  return { turn: turn.number, by: 'an unknown cause' }
}
