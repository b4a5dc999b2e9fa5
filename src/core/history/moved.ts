/** The sentences that tell the model of a move. The log keeps them, which is how the way back outlasts a lost note. */
import type { MessageRef, Route } from '../../log/events.ts'
import { CAUSES, describeMove, type Move } from '../fallback/move.ts'
import { routeName, routeOf } from '../route/names.ts'
import type { MoveCause } from '../note.ts'
import { moveTo } from './route.ts'
import type { History } from './types.ts'

const MOVED_AWAY =
  /^This session has moved from .+? to (.+?): (.+)\. The work so far stands\. Its own model is (.+)\.$/m

/** `own` is missing where the move is the way back. */
export const tellOfMove = (move: Move, own?: Route): string =>
  `This session has moved ${describeMove(move)}. The work so far stands.${own ? ` Its own model is ${routeName(own)}.` : ''}`

/** Takes the messages that one event puts into the queue. Ours go in in the tick of the move. */
export function foldMoves(history: History, inserted: MessageRef[], at: number): History {
  const [, to, why, own] = inserted.map(({ text = '' }) => MOVED_AWAY.exec(text)).findLast(Boolean) ?? []
  if (!to || !own) return history
  const cause = (Object.keys(CAUSES) as MoveCause[]).find((name) => CAUSES[name] === why) ?? 'transient'
  const former = moveTo(history, history.route)
  return { ...history, moved: { to: routeOf(to), home: routeOf(own), cause, at, former } }
}
