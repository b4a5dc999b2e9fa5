import { queuedIn } from '../core/inbox.ts'
import { overtakesOwed } from '../core/restoration.ts'
import type { HostMessage, LiveSession } from '../host/types.ts'
import { toMessageRef } from '../log/events.ts'
import { detach, type Env } from './env.ts'
import type { LiveView } from './live-view.ts'
import { restore, withdrawOvertaken } from './sending.ts'

/**
 * Puts the queue in order when someone else has just added to it: our continue gives way to a person, and older
 * messages that are still owed go first. It cannot wait for a review, since the insert starts a turn in the same tick.
 */
export function keepQueueInOrder(env: Env, view: LiveView, session: LiveSession, message: HostMessage): void {
  const queued = toMessageRef(message)
  if (env.settings.dryRun || queued.from === 'us') return
  const situation = view.of(session)
  withdrawOvertaken(session, situation.history)
  if (!overtakesOwed(situation, queued)) return
  restore(session, situation, 'park')
  detach(env, `${session.id} could not be flushed`, async () => {
    await session.flush()
    if (!env.signal.aborted) env.notes.update(session.id, { dropped: undefined })
  })
}

/** A restored message stays on record until a flush succeeds. If the person deletes it first, it must not come back. */
export function forgetDeleted(env: Env, view: LiveView, session: LiveSession, { id }: HostMessage): void {
  // Deferred, since a message that is only being moved is out of the queue for part of a tick.
  detach(env, `${session.id} could not be noted`, () => {
    if (env.host.live(session.id) !== session) return
    const { history, note } = view.of(session)
    const wasMoved = [...queuedIn(history.inbox), ...(history.turn?.claimed ?? [])].some((kept) => kept.id === id)
    if (!note.dropped || wasMoved) return
    const messages = note.dropped.messages.filter(({ message }) => message.id !== id)
    env.notes.update(session.id, { dropped: messages.length > 0 ? { ...note.dropped, messages } : undefined })
  })
}
