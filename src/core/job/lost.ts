/** What a restart took from a job, and its model has not heard of. */
import { toMessageRef } from '../../log/to-event.ts'
import { queuedIn } from '../history/inbox.ts'
import { isNoteId } from '../message-id.ts'
import type { Situation } from '../situation.ts'
import type { CutChild } from '../stop.ts'
import type { Outstanding } from './job.ts'

type Known = Pick<Situation, 'history' | 'note' | 'session'>

export function untoldChildren({ history, session: { cutChildren = [] } }: Known): CutChild[] {
  if (queuedIn(history.inbox).some(({ id, from }) => from === 'us' && isNoteId(id))) return []
  return cutChildren.filter(({ id, at, restarted }) => {
    const toldAt = history.told[id]
    return toldAt === undefined || (restarted && at > toldAt)
  })
}

/** The background work whose notice an exit dropped, and which is put back later. */
export const droppedEnds = ({ note }: Known): string[] =>
  note.dropped?.messages.flatMap(({ message }) => toMessageRef(message).ended ?? []) ?? []

/** The end of a stored log does not show it, so it counts only with the note by which the boot scan finds it. */
export function lostWork(known: Known): Outstanding[] {
  const { history, note, session } = known
  if (!note.background) return []
  const putBack = droppedEnds(known)
  return [...history.job.lost, ...(session.loaded ? [] : history.job.background)].filter(
    ({ id }) => !putBack.includes(id),
  )
}

/** The descriptions of the subagents among both. */
export function lostSubagents(known: Known): string[] {
  const lost = lostWork(known).flatMap(({ id, name, isSubagent }) => (isSubagent ? { id, description: name } : []))
  const byId = new Map([...lost, ...untoldChildren(known)].map(({ id, description }) => [id, description]))
  return [...byId.values()].filter((description) => description !== undefined)
}
