/** The host's two message queues, rebuilt from their splices. */
import type { InboxList, MessageRef } from '../../log/events.ts'

export interface Queued extends MessageRef {
  /** It counts as one of our continues. */
  counted?: boolean
  /** An exit dropped it, and we put it back behind work that was going on. It holds nothing up. */
  carried?: boolean
  /** A person typed it after the process that ran this turn had ended. */
  typedAfter?: number
  /** A person typed it after they had cancelled. The cancel does not hold for as long as it waits. */
  liftsCancel?: boolean
}

export interface Inbox extends Record<InboxList, Queued[]> {
  /** A person's messages discarded since the log was last opened. Their own edit of the queue looks like this too. */
  discarded: Queued[]
  /** Those discarded before the log was last opened. Only we put such a message back. */
  lost: Queued[]
  /** A message was queued between turns. The host then starts no goal round until a turn has run, even if it is deleted. */
  blocksRounds?: boolean
}

export const EMPTY_INBOX: Inbox = { 'next-turn': [], 'next-step': [], discarded: [], lost: [] }

export const queuedIn = (inbox: Inbox): Queued[] => [...inbox['next-step'], ...inbox['next-turn']]

export const isFromPerson = (message: MessageRef): boolean => message.from === 'person'

export const hasMessageFromPerson = (inbox: Inbox): boolean => queuedIn(inbox).some(isFromPerson)

/** A fork's copied messages give no work, but they keep their places: some hosts count splices from them. */
export function disown(inbox: Inbox): Inbox {
  const neutral = (list: Queued[]): Queued[] => list.map(({ id }) => ({ id, from: 'other' }))
  return { ...EMPTY_INBOX, 'next-turn': neutral(inbox['next-turn']), 'next-step': neutral(inbox['next-step']) }
}

export function afterLoad(inbox: Inbox): Inbox {
  const latest = new Map([...inbox.lost, ...inbox.discarded].map((message) => [message.id, message]))
  return { ...inbox, discarded: [], lost: [...latest.values()], blocksRounds: undefined }
}
