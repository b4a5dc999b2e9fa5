/** All that this process holds of a session beyond its log and own state, as one runtime. */
import type { History } from '../core/history/types.ts'
import type { SessionNote } from '../core/note.ts'
import type { RouteHealth } from '../core/route/health.ts'
import type { Watch } from '../core/route/probes.ts'
import type { HeldSubagent, LastWords } from '../core/situation.ts'
import type { Stop } from '../core/stop.ts'
import type { LiveSession } from '../host/types.ts'
import type { Route, SessionHeader } from '../log/events.ts'
import type { Tries } from './tries.ts'

/** A session that a fork descends from. */
export type Source = Pick<History, 'header' | 'stays' | 'isFork'>

/** What the end of a stored log shows. */
export interface Tail {
  header: SessionHeader
  stop?: Omit<Stop, 'note'>
  /** The time of the last row, of any kind. */
  writtenAt: number
}

export interface StoredHistory {
  history: History
  size: number
  /** Our reader takes the log, and the host will not. */
  refusal?: Error
}

/** It holds for as long as the log has this stamp. */
export interface Stamped<T> {
  stamp: string
  value: T
}

/** When to reconcile again. With nothing set, only a new signal does. */
export interface Result {
  afterMs?: number
  /** At any news of these routes, as against what the plan knew of each. */
  routes?: (Watch['routes'][number] & { known: RouteHealth })[]
  /** When the person picks another model after this turn. */
  pickAfter?: number
  /** When the host's providers change. */
  provider?: boolean
  /** When its turn in the line has come. */
  inLine?: boolean
  /** It has just been sent a continue. */
  sent?: boolean
}

/** For as long as it is being reconciled, or waits for something. */
export interface Work {
  running: boolean
  /** A signal has come since the reconcile under way began. */
  again: boolean
  result: Result
  cancelTimer?: () => void
}

/** For as long as the host has it loaded. */
export interface Loaded {
  folded?: { history: History; position: number; outputAt: number }
  /** From log format 2 on, a stream leaves no event until it ends. */
  streamedAt?: number
  /** Output has been seen since its last change, so that a token costs one lookup. */
  streaming?: boolean
  /** Its note is about to be brought up to date, or could not be read and will be tried again. */
  noteIsBehind?: boolean
  noteIsRetried?: boolean
  lastNote?: SessionNote
  /** Its note and its log are known to name no fallback. */
  isAtHome?: boolean
  /** Its last request was turned away. It reads as running while the host itself retries. */
  isTurnedAway?: boolean
  stallsOfStep?: number
  /** Of a top-level session: the subagents below it that wait, by id. `hasNoWait`: its note is known to name none. */
  held?: Map<string, HeldSubagent>
  hasNoWait?: boolean
  /** When a subagent below it last ended, and what its model has yet to hear of those that we stopped. */
  subagentEndedAt?: number
  brakedSubagents?: string[]
}

/** Dropping any of it but `work` harms nothing. */
export interface SessionRuntime {
  usedAt: number
  work?: Work
  tail?: Stamped<Tail>
  stored?: Stamped<StoredHistory>
  lastWords?: Stamped<LastWords>
  /** It is a subagent, and is on the work queue for its held request. */
  isHeld?: boolean
  /** Whether a person set it to work after the time in the stamp. */
  prompted?: Stamped<boolean>
  /** Of a loaded session: whether its file is no longer its log, and the folder in which that file was first seen. */
  logGone?: Stamped<boolean>
  logFolder?: string
  /** Of a fork: what the sessions that it descends from say about moving. */
  sources?: Map<string, Source>
  /** The last decision that the journal has. */
  announced?: string
  /** Deliveries that were made or failed, and reads that failed. */
  deliveries?: Tries
  reads?: Tries
  /** What we put into its queue may not have reached the disk. */
  unflushed?: boolean
  /** When a continue was last sent on request, in elapsed time. */
  requestedAt?: number
  /** What the model picker showed when it last changed, and the failed turn after which that was seen. */
  pick?: { route: Route; turn: number; /** A request has gone there since. */ tried?: boolean }
  /** The turn that a rate limit ended while its route was serving other sessions. */
  crowdedOutTurn?: number
  /** With `liveWatch` off: its recovery at boot is not over. */
  bootWork?: boolean
  /** When it was last seen to have another live owner. */
  seenOwnedAt?: number
  /** The time of a row that was seen to lie in the future. */
  excusedAt?: number
  /** When its last turn stopped, how the clock has moved since, and its route's health as it was then. */
  stopped?: { moment: string; elapsed: number; setBackMs: () => number; health: RouteHealth }
}

export class Sessions {
  readonly #runtimes = new Map<string, SessionRuntime>()
  readonly #loaded = new WeakMap<LiveSession, Loaded>()
  readonly #now: () => number

  constructor(now: () => number) {
    this.#now = now
  }

  get size(): number {
    return this.#runtimes.size
  }

  of(id: string): SessionRuntime {
    const runtime = this.#runtimes.get(id) ?? { usedAt: 0 }
    runtime.usedAt = this.#now()
    this.#runtimes.set(id, runtime)
    return runtime
  }

  loaded(session: LiveSession): Loaded {
    const loaded = this.#loaded.get(session) ?? {}
    this.#loaded.set(session, loaded)
    return loaded
  }

  /** Neither makes a runtime nor counts as its use. */
  peek(id: string): SessionRuntime | undefined {
    return this.#runtimes.get(id)
  }

  ids(): string[] {
    return [...this.#runtimes.keys()]
  }

  tails(): Tail[] {
    return [...this.#runtimes.values()].flatMap(({ tail }) => tail?.value ?? [])
  }

  /** Work that is under way stays until it ends, so that no second reconcile can run beside it. */
  drop(id: string): void {
    const work = this.peek(id)?.work
    if (work) this.#runtimes.set(id, { usedAt: 0, work })
    else this.#runtimes.delete(id)
  }

  /** Nothing is left of a session that was dropped meanwhile. */
  endWork(id: string): void {
    const runtime = this.peek(id)
    if (runtime?.usedAt === 0) this.#runtimes.delete(id)
    else if (runtime) runtime.work = undefined
  }

  dropUnusedSince(time: number, keep: (id: string) => boolean): void {
    for (const [id, { usedAt }] of this.#runtimes) if (usedAt < time && !keep(id)) this.drop(id)
  }
}

/** A failed read is never cached. */
export async function fresh<T>(
  known: Stamped<T> | undefined,
  stamp: string,
  read: () => Promise<T>,
): Promise<Stamped<T>> {
  return known?.stamp === stamp ? known : { stamp, value: await read() }
}
