/** All that this process knows of a session beyond its log and own state, as one record. Dropping it harms nothing. */
import type { History } from '../core/history/types.ts'
import type { Answers } from '../core/situation.ts'
import type { Stop } from '../core/stop.ts'
import type { Route, SessionHeader } from '../log/events.ts'
import type { Tries } from './tries.ts'

/** A session that a fork descends from. */
export type Source = Pick<History, 'header' | 'stays' | 'isFork'>

/** What a quick look at a stored log found. */
export interface Glimpse {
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

export interface SessionRecord {
  usedAt: number
  glimpse?: Stamped<Glimpse>
  stored?: Stamped<StoredHistory>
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
  /** When its last turn stopped, and how far the clock has been set back since. */
  stopped?: { moment: string; setBackMs: () => number; earlier: Answers }
}

export class Memory {
  readonly #records = new Map<string, SessionRecord>()
  readonly #now: () => number

  constructor(now: () => number) {
    this.#now = now
  }

  get size(): number {
    return this.#records.size
  }

  of(id: string): SessionRecord {
    const record = this.#records.get(id) ?? { usedAt: 0 }
    record.usedAt = this.#now()
    this.#records.set(id, record)
    return record
  }

  /** Neither makes a record nor counts as its use. */
  peek(id: string): SessionRecord | undefined {
    return this.#records.get(id)
  }

  ids(): string[] {
    return [...this.#records.keys()]
  }

  glimpses(): Glimpse[] {
    return [...this.#records.values()].flatMap(({ glimpse }) => glimpse?.value ?? [])
  }

  drop(id: string): void {
    this.#records.delete(id)
  }

  dropUnusedSince(time: number, keep: (id: string) => boolean): void {
    for (const [id, { usedAt }] of this.#records) if (usedAt < time && !keep(id)) this.#records.delete(id)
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
