/** Subagents were cut off. None is resumed: their top-level session is told once, and decides. */
import { queuedIn } from '../history/inbox.ts'
import { tellOf } from '../history/told.ts'
import { isNoteId } from '../message-id.ts'
import type { Situation } from '../situation.ts'
import { type CutChild, isFinished } from '../stop.ts'
import { atOnce, type Remedy } from './remedy.ts'
import { RESTART_LOOP } from './restart.ts'

export function untoldChildren({ history, session: { cutChildren = [] } }: Situation): CutChild[] {
  if (queuedIn(history.inbox).some(({ id, from }) => from === 'us' && isNoteId(id))) return []
  return cutChildren.filter(({ id, at, restarted }) => {
    const toldAt = history.told[id]
    return toldAt === undefined || (restarted && at > toldAt)
  })
}

export const subagents: Remedy = {
  name: 'subagents',
  matches: (stop) => isFinished(stop) && !!stop.cutChildren?.length,
  guards: [RESTART_LOOP],
  due: atOnce('children-cut-off'),
}

export function newsOfSubagents(situation: Situation): string | undefined {
  const ids = untoldChildren(situation).map(({ id }) => id)
  return ids.length > 0 ? tellOf(ids) : undefined
}
