/** A note can be lost, to a full disk or a damaged file, and a fork starts with none. The log then says where home is. */
import { isSameRoute } from '../../log/events.ts'
import { moveTo } from '../history/route.ts'
import type { History } from '../history/types.ts'
import type { Away, SessionNote } from '../note.ts'

/** The last thing that the log tells of the session's model is a move of ours. */
export const isAwayInLog = (history: History): boolean => !history.header.subagent && !!moveTo(history, history.route)

function awayInLog(history: History, profile: string): Away | undefined {
  const { header, route, stint, turn } = history
  const moved = moveTo(history, route)
  if (!moved || header.subagent) return undefined
  const { at, ...move } = moved
  return { ...move, profile, since: at, stoppedAt: at, turn: turn?.number ?? 0, stintAt: stint?.previousAt }
}

export function withLoggedMove(note: SessionNote, history: History, profile: string): SessionNote {
  const [noted, logged] = [note.fallback, awayInLog(history, profile)]
  // A note that missed our last move would take that move for a person's pick.
  const isLast = !!logged && isSameRoute(logged.to, history.moved?.to)
  const isStale = !!noted && isLast && logged.since > noted.since && !isSameRoute(logged.to, noted.to)
  const away = isStale ? logged : (noted ?? logged)
  if (!away) return note
  // The way back is open to a person from any profile.
  return { ...note, fallback: isSameRoute(away.to, history.recalled) ? { ...away, profile } : away }
}
