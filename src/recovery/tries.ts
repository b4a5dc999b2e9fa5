/** The backoff between tries of one thing. Its times are elapsed times, which no change of the clock can move. */
import { MINUTE, SECOND } from '../core/settings.ts'
import type { Deliveries } from '../core/situation.ts'

const LONGEST_WAIT_MS = MINUTE
const LONGEST_HELD_WAIT_MS = 5 * MINUTE
/** A try that comes this long after it was allowed is about something new. */
const SERIES_ENDS_MS = 10 * MINUTE

export interface Tries extends Pick<Deliveries, 'refusal' | 'cause'> {
  /** The turn that they follow. */
  turn?: number
  count: number
  since: number
  nextAt: number
}

type Outcome = Pick<Tries, 'turn' | 'refusal' | 'cause'>

const isHeld = ({ refusal }: Outcome): boolean => refusal === 'loaded-elsewhere'

/** A try that worked counts too: if the same turn is due again, it did not take, and must not spin. */
export function afterTry(before: Tries | undefined, outcome: Outcome, now: number, spreadMs = 0): Tries {
  const goesOn =
    before && before.turn === outcome.turn && isHeld(before) === isHeld(outcome) && now < before.nextAt + SERIES_ENDS_MS
  const { count, since } = goesOn ? before : { count: 0, since: now }
  const waitMs = Math.min(SECOND * 2 ** count, isHeld(outcome) ? LONGEST_HELD_WAIT_MS : LONGEST_WAIT_MS)
  return { ...outcome, count: count + 1, since, nextAt: now + waitMs + spreadMs }
}

export function tallyOf(tries: Tries, now: number): Deliveries {
  const { refusal, cause, since, nextAt } = tries
  // A session that another process holds is no failure, and is never given up.
  return {
    refusal,
    cause,
    waitMs: Math.max(Math.ceil(nextAt - now), 0),
    failingForMs: isHeld(tries) ? 0 : nextAt - since,
  }
}
