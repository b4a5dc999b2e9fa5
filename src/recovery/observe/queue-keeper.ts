import { queuedIn } from '../../core/history/inbox.ts'
import { isReply, overtakesOwed } from '../../core/queue/restoration.ts'
import type { Situation } from '../../core/situation.ts'
import type { HostMessage, LiveSession } from '../../host/types.ts'
import { toMessageRef } from '../../log/to-event.ts'
import { orIfUnknown } from '../../own-state/records.ts'
import { detach, hostCall } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'
import type { LiveView } from '../gather/live-view.ts'
import { putReplyFirst, restore, withdrawOvertaken } from '../act/sending.ts'

/**
 * Puts the queue in order when someone else has just added to it: our continue gives way to a person, and older
 * messages that are still owed go first, but for the reply to a waiting question. It cannot wait for the work queue,
 * since the insert starts a turn in the same tick.
 */
export function keepQueueInOrder(env: Env, view: LiveView, session: LiveSession, message: HostMessage): void {
  const queued = toMessageRef(message)
  if (env.settings.dryRun || queued.from === 'us') return
  // The turn starts whatever we do, so what the log alone can put in order is better than nothing.
  const situation = view.of(
    session,
    orIfUnknown(() => env.notes.session(session.id), { session: session.id }),
  )
  withdrawOvertaken(session, situation.history)
  if (overtakesOwed(situation, queued)) putOwedFirst(env, session, situation)
  if (isReply(situation, queued)) putReplyFirst(session, message)
}

function putOwedFirst(env: Env, session: LiveSession, situation: Situation): void {
  restore(session, situation, 'park')
  detach(env, `${session.id} could not be flushed`, async () => {
    await hostCall(env, () => session.flush())
    if (situation.note.dropped && !env.signal.aborted) env.notes.update(session.id, { dropped: undefined })
  })
}

/** A restored message stays on record until a flush succeeds. If the person deletes it first, it must not come back. */
export function forgetDeleted(env: Env, view: LiveView, session: LiveSession, { id }: HostMessage): void {
  function forget(): void {
    const note = orIfUnknown(() => env.notes.session(session.id), undefined)
    if (!note) return env.later(forget)
    const messages = note.dropped?.messages.filter(({ message }) => message.id !== id) ?? []
    if (note.dropped) env.notes.update(session.id, { dropped: messages[0] && { ...note.dropped, messages } })
  }
  // Deferred, since a message that is only being moved is out of the queue for part of a tick.
  detach(env, `${session.id} could not be noted`, () => {
    if (env.host.live(session.id) !== session) return
    const { inbox, turn } = view.history(session)
    if (![...queuedIn(inbox), ...(turn?.claimed ?? [])].some((kept) => kept.id === id)) forget()
  })
}
