/** When a session's work stood still, and why. */
import type { Diagnosis } from '../../core/failure/types.ts'
import { isTruncation } from '../../core/history/shortfall.ts'
import { mayBeShutdown, type Turn, type Wait } from '../../core/history/turn.ts'
import type { History } from '../../core/history/types.ts'
import { withAbort } from '../../core/history/unlogged-abort.ts'
import type { SessionNote } from '../../core/note.ts'
import { MINUTE } from '../../core/settings.ts'
import type { Status } from '../../core/status.ts'
import { isCancelled, isFinished, type Stop, stopOf, waitOf } from '../../core/stop.ts'
import type { LogEvent } from '../../log/events.ts'
import { isRescue } from './rescues.ts'

export type StopKind =
  | Diagnosis['class']
  | NonNullable<Diagnosis['cause']>
  | Wait['kind']
  | 'restart'
  | 'stalled'
  | 'truncated'
  | 'no-answer'
  | 'open-todos'
  | 'other'

export interface Standstill {
  kind: StopKind
  from: number
  /** Missing while it lasts. */
  to?: number
}

/** A reply this quick came from a person at the screen, or from a reviewer. */
const PROMPT_REPLY_MS = MINUTE

function kindOf({ ending, failure }: Stop): StopKind {
  if (ending.kind === 'interrupted' || (ending.kind === 'aborted' && ending.by === 'disposed')) return 'restart'
  if (ending.kind === 'error' && ending.failure.code === 'STALLED') return 'stalled'
  return isTruncation(ending) ? 'truncated' : (failure?.cause ?? failure?.class ?? 'other')
}

export class Stops {
  readonly #all: Standstill[] = []
  readonly #note: SessionNote
  /** The last turn completed. That is a stop only if the job proves to have needed more. */
  #completed?: { at: number; kind?: StopKind }
  #outputAt = 0
  #isTurnOpen = false

  constructor(note: SessionNote) {
    this.#note = note
  }

  follow(event: LogEvent, before: History, after: History): void {
    const { turn } = after
    const wasOpen = before.turn && !before.turn.ending ? before.turn : undefined
    this.#isTurnOpen = !!turn && !turn.ending
    if (isRescue(event, before, after)) this.#stopAfterCompletion('restart')
    if (event.type === 'output') this.#outputAt = event.time
    if (event.type === 'command' && event.word === 'cancel') this.#close(event.time)
    if (!turn || !wasOpen) return
    // Only a Stop that the host failed to log leaves a turn open behind the next.
    if (event.type === 'turn-start') return this.#close(wasOpen.activeAt)
    if (turn.number !== wasOpen.number) return
    if (turn.ending) return this.#turnStopped(withAbort(after, this.#note.aborted))
    if (event.type === 'answer' && !event.empty && !event.interrupted) this.#wentOn(turn)
    const [wait] = turn.waits
    if (wait && wasOpen.waits.length === 0) this.#open(wait.kind, event.time)
    if (!wait && wasOpen.waits.length > 0) this.#replied(event.time)
  }

  /** Call it once, after the last event. */
  finish(history: History, { state, standing, code, action }: Status): Standstill[] {
    const { turn } = history
    if (state === 'running') {
      if (turn?.output && turn.waits.length === 0) this.#wentOn(turn)
      return this.#all
    }
    if (this.#isTurnOpen) this.#turnStopped(history)
    const needsMore = (standing === 'waiting' || standing === 'needs-you') && !['completed', 'answered'].includes(code)
    if (needsMore) this.#stopAfterCompletion(action === 'none' ? 'other' : 'restart')
    return this.#all
  }

  #turnStopped(history: History): void {
    const { turn } = history
    if (!turn) return
    const stop = stopOf(history, turn, this.#note)
    const at = Math.max(turn.activeAt, this.#outputAt)
    if (stop.ending.kind === 'aborted' && stop.ending.by === 'user') return this.#close(at)
    // The note knows only the last exit, so an earlier one is told by its ending.
    const wait = waitOf(turn, this.#note) ?? (mayBeShutdown(turn.ending) ? turn.waits[0] : undefined)
    if (!wait && isFinished(stop)) {
      this.#completed = { at, kind: stop.noAnswer ? 'no-answer' : stop.todos && 'open-todos' }
      return this.#close(at)
    }
    this.#open(wait?.kind ?? kindOf(stop), at)
    if (isCancelled(turn, this.#note)) this.#close(at)
  }

  #stopAfterCompletion(otherwise: StopKind): void {
    if (this.#completed) this.#open(this.#completed.kind ?? otherwise, this.#completed.at)
  }

  /** From the start of the request, since later formats log nothing of an answer until it is whole. */
  #wentOn({ stepAt, activeAt }: Turn): void {
    this.#completed = undefined
    this.#close(stepAt ?? activeAt)
  }

  #replied(at: number): void {
    const wait = this.#lasting()
    if (wait && at - wait.from < PROMPT_REPLY_MS) this.#all.pop()
    else this.#close(at)
  }

  #lasting(): Standstill | undefined {
    const last = this.#all.at(-1)
    return last?.to === undefined ? last : undefined
  }

  /** A retry that fails as before is no new stop. */
  #open(kind: StopKind, from: number): void {
    this.#completed = undefined
    if (this.#lasting()?.kind === kind) return
    this.#close(from)
    this.#all.push({ kind, from })
  }

  #close(at: number): void {
    const lasting = this.#lasting()
    if (lasting) lasting.to = Math.max(lasting.from, at)
  }
}
