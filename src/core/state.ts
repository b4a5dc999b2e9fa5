/** A history's state: what happened, with its reason. What we do about it is the plan's to say. */
import type { Ending } from '../log/events.ts'
import { describeFailure } from './failure/describe.ts'
import { oneLine } from './failure/redact.ts'
import { firstTripped } from './job/guards.ts'
import { hasMessageFromPerson } from './history/inbox.ts'
import type { Wait } from './history/turn.ts'
import type { History } from './history/types.ts'
import type { Reason, ReasonCode } from './reasons.ts'
import { reasonOf } from './route/wait.ts'
import { guardsFor } from './remedies/table.ts'
import type { Settings } from './settings.ts'
import { isBroken, isCancelled, isFinished, isInterrupted, type Note, type Stop } from './stop.ts'
import { stopOf, waitOf, wasCutOff } from './stop.ts'

export type SessionState = 'pending-input' | 'interrupted' | 'network-stopped' | 'completed' | 'settled'

export interface State extends Reason {
  state: SessionState
  /** Missing where there is no turn, or it waits for a person, or a person cancelled its resume. */
  stop?: Stop
  /** The guard that keeps broken work from going on. */
  tripped?: ReasonCode
  wait?: Wait
}

/** The reason for an ending that is not broken work. */
function finalReason(ending: Ending): Reason {
  if (ending.kind === 'error') return { code: 'permanent', detail: describeFailure(ending.failure) }
  if (ending.kind !== 'aborted') return { code: 'ended', detail: oneLine('name' in ending ? ending.name : ending.kind) }
  return ending.by === 'user' ? { code: 'stopped' } : { code: 'aborted', detail: `by ${oneLine(ending.by)}` }
}

/** The state as if no person's message were queued. The first rule that fits wins. */
export function stateOfTurn(history: History, settings: Settings, note: Note = {}): State {
  const { turn } = history
  if (!turn) return { state: 'settled', code: 'no-turn' }
  const wait = waitOf(turn, note)
  if (wait) return { state: 'pending-input', code: wait.kind, wait }
  const stop = stopOf(history, turn, note)
  if (isFinished(stop)) return { state: 'completed', code: wasCutOff(turn, note) ? 'answered' : 'completed', stop }
  if (stop.brakedBy) return { state: 'settled', code: stop.brakedBy, stop }
  if (!isBroken(stop)) return { state: 'settled', ...finalReason(stop.ending), stop }
  if (isCancelled(turn, note)) return { state: 'settled', code: 'cancelled' }

  const broken: State = isInterrupted(stop)
    ? { state: 'interrupted', code: 'cut-off', stop }
    : { state: 'network-stopped', ...reasonOf(stop), stop }
  const tripped = firstTripped(guardsFor(stop), history.job.counts, settings, stop)?.name
  return tripped ? { ...broken, state: 'settled', code: tripped, tripped } : broken
}

/** A person's queued message outranks all but a waiting question. */
export function withQueue(history: History, ofTurn: State): State {
  if (ofTurn.wait || !hasMessageFromPerson(history.inbox)) return ofTurn
  return { state: 'pending-input', code: 'queued' }
}

export const stateOf = (history: History, settings: Settings, note?: Note): State =>
  withQueue(history, stateOfTurn(history, settings, note))
