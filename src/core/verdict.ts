/** A history's state, with its reason. The first rule that fits wins. */
import type { Ending } from '../log/events.ts'
import { describeFailure } from './failure/describe.ts'
import { oneLine } from './failure/redact.ts'
import { failureOf, type GuardName, trippedGuard, type Trouble } from './guards.ts'
import type { History } from './history.ts'
import { isFromPerson, queuedIn } from './inbox.ts'
import type { SessionNote } from './note.ts'
import type { Reason } from './reasons.ts'
import type { Settings } from './settings.ts'
import { isCutOff, mayBeShutdown, type Turn, type Wait } from './turn.ts'

export type SessionState = 'pending-input' | 'interrupted' | 'network-stopped' | 'completed' | 'settled'

export interface Verdict extends Reason {
  state: SessionState
  /** Set when the work could go on, but for any `guard`. */
  trouble?: Trouble
  guard?: GuardName
  wait?: Wait
}

/** What own state adds to the log. Without it the verdict is that of the log alone. */
export type Hindsight = Pick<SessionNote, 'exit' | 'outputTurn' | 'cancelledTurn'>

/** The recorded exit that cut this turn off. */
function exitOf(turn: Turn, { exit }: Hindsight): Hindsight['exit'] {
  return exit?.turn === turn.number && mayBeShutdown(turn.ending) ? exit : undefined
}

export const wasCutOff = (turn: Turn, hindsight: Hindsight): boolean => isCutOff(turn) || !!exitOf(turn, hindsight)

export const isCancelled = (turn: Turn, hindsight: Hindsight): boolean =>
  turn.wish === 'cancel' || hindsight.cancelledTurn === turn.number

/** The reason for an ending that is never resumed. */
export function finalReason(ending: Ending): Reason {
  if (ending.kind === 'error') return { code: 'permanent', detail: describeFailure(ending.failure) }
  if (ending.kind !== 'aborted') return { code: 'ended', detail: oneLine('name' in ending ? ending.name : ending.kind) }
  return ending.by === 'user' ? { code: 'stopped' } : { code: 'aborted', detail: `by ${oneLine(ending.by)}` }
}

function judgeCutOff({ inbox }: History, turn: Turn, hindsight: Hindsight): Verdict {
  const exit = exitOf(turn, hindsight)
  // A shutdown can close a question or an approval in ways that look like a dismissal, so the record comes first.
  const wait = exit?.wait ?? turn.waits[0]
  if (wait) return { state: 'pending-input', code: wait.kind, wait }
  if (turn.answer === 'interrupted' && !exit) return { state: 'settled', code: 'stopped' }
  if (turn.answer === 'whole' && inbox['next-step'].length + turn.claimed.length === 0) {
    return { state: 'completed', code: 'answered' }
  }
  const silentContinue = turn.ours && !turn.output && !exit && hindsight.outputTurn !== turn.number
  return { state: 'interrupted', code: 'cut-off', trouble: { kind: 'restart', at: turn.activeAt, silentContinue } }
}

function judgeEnding(turn: Turn, ending: Ending, settings: Settings): Verdict {
  if (ending.kind === 'completed') return { state: 'completed', code: 'completed' }
  const failure = failureOf(turn, settings)
  const final = finalReason(ending)
  if (!failure || failure.class === 'permanent') return { state: 'settled', ...final }
  return { state: 'network-stopped', code: failure.class, detail: final.detail, trouble: { kind: 'failure', failure } }
}

/** The verdict as if no person's message were queued. */
export function judgeTurn(history: History, settings: Settings, hindsight: Hindsight = {}): Verdict {
  const { turn } = history
  if (!turn) return { state: 'settled', code: 'no-turn' }
  const verdict =
    !turn.ending || wasCutOff(turn, hindsight)
      ? judgeCutOff(history, turn, hindsight)
      : judgeEnding(turn, turn.ending, settings)
  if (!verdict.trouble) return verdict
  if (isCancelled(turn, hindsight)) return { state: 'settled', code: 'cancelled' }
  const guard = trippedGuard(history.ledger, settings, verdict.trouble)
  return guard ? { ...verdict, state: 'settled', code: guard, guard } : verdict
}

export function judge(history: History, settings: Settings, hindsight: Hindsight = {}): Verdict {
  const verdict = judgeTurn(history, settings, hindsight)
  if (verdict.wait || !queuedIn(history.inbox).some(isFromPerson)) return verdict
  return { state: 'pending-input', code: 'queued' }
}
