/** A switch of models: why it is made, what its note holds, and how it is told. */
import { isSameRoute, type Route, type Selection } from '../../log/events.ts'
import type { Away, ReturnCause, MoveCause } from '../note.ts'
import type { Situation } from '../situation.ts'
import type { Stop } from '../stop.ts'
import { isOverruled } from './away.ts'
import { routeName } from '../route/names.ts'

export interface Move {
  from: Route
  to: Route
  /** What stopped the work on `from`. */
  stop: Pick<Away, 'cause' | 'detail' | 'stoppedAt' | 'resetAt'>
}

export const CAUSES: Record<MoveCause, string> = {
  transient: 'the provider failed',
  'rate-limit': 'the provider is rate limiting',
  'quota-window': 'a quota is used up',
  balance: 'the balance is empty',
  credential: 'a key is missing or refused',
  stalled: 'requests keep stalling',
  overflow: 'the conversation is too long',
}

export const RETURN_CAUSES: Record<ReturnCause, string> = {
  answers: 'it answers again',
  reset: 'its stated reset has passed',
  message: 'a person has written',
  asked: "a person's command or fork asks for that",
  picked: 'it was picked',
  unlisted: 'the fallback model is no longer in fallback.models',
  'none-left': 'no fallback model is left',
}

export const isStall = ({ ending }: Stop): boolean => ending.kind === 'error' && ending.failure.code === 'STALLED'

export function causeOf(stop: Stop): MoveCause {
  const { class: kind = 'permanent', cause } = stop.failure ?? {}
  if (isStall(stop)) return 'stalled'
  if (kind !== 'permanent') return kind
  return cause === 'context' ? 'overflow' : cause === 'credential' ? cause : 'transient'
}

export const describeMove = ({ from, to, stop }: Move): string =>
  `from ${routeName(from)} to ${routeName(to)}: ${CAUSES[stop.cause]}`

/** Where the log stands as a switch is made, so that what it shows later can be told from what came before. */
const markOf = ({ history }: Situation): Pick<Away, 'turn' | 'stintAt'> => ({
  turn: history.turn?.number ?? 0,
  stintAt: history.stint?.at,
})

export function noteOfReturn(situation: Situation, away: Away, back: ReturnCause): Away {
  const { stint } = situation.history
  const noted = { ...away, ...markOf(situation), back }
  // A kill can take a logged pick out of the log again. Our own switch, then its last, must not pass for a person's.
  const hasLeft = isOverruled(situation, away) && !isSameRoute(away.to, stint?.route)
  return hasLeft ? { ...noted, stintAt: stint?.previousAt } : noted
}

/** A move from one fallback to the next keeps the session's own model, and why it was left. */
export function noteOfMove(situation: Situation, { from, to, stop }: Move, own: () => Selection): Away {
  const {
    routing: { away },
    host,
    now,
  } = situation
  if (away && isSameRoute(to, away.home)) return noteOfReturn(situation, away, away.back ?? 'none-left')
  // A held subagent can fail on the session's own model before the session's log shows it back there.
  const left =
    away && !isSameRoute(from, away.home) ? away : { profile: host.profile, home: away?.home ?? own(), ...stop }
  return { ...left, ...markOf(situation), to, since: now, back: undefined, subagentTokens: undefined }
}
