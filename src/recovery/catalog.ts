/** What is known of the stored sessions: the tail of each recent one, and the whole history of a few. */
import { foldEvent, type History, startHistory } from '../core/history.ts'
import { horizonMs } from '../core/settings.ts'
import { type Tail, triage } from '../core/triage.ts'
import { isInherited, type LogEvent, type SessionHeader } from '../log/events.ts'
import type { Env } from './env.ts'
import { namesWork } from './own-state/notes.ts'
import type { SessionStore } from './store.ts'

export interface Entry extends Tail {
  header: SessionHeader
  /** The time of the last row, of any kind. */
  writtenAt: number
}

export interface Findings {
  /** The sessions that need a whole read, newest first. */
  candidates: string[]
  /** Recent sessions that their tails ruled out. */
  ruledOut: Entry[]
  old: number
}

interface Stamped<T> {
  stamp: string | undefined
  value: T
}

function isPersonsWork(event: LogEvent): boolean {
  if (event.type === 'message') return event.message.from === 'person'
  return (event.type === 'command' && event.word === 'now') || (event.type === 'goal' && event.operation === 'create')
}

async function cached<T>(
  cache: Map<string, Stamped<T>>,
  id: string,
  stamp: string | undefined,
  read: () => Promise<T>,
): Promise<T> {
  const known = cache.get(id)
  if (known && stamp !== undefined && known.stamp === stamp) return known.value
  const value = await read()
  cache.set(id, { stamp, value })
  return value
}

export class Catalog {
  readonly #entries = new Map<string, Stamped<Entry>>()
  readonly #histories = new Map<string, Stamped<History>>()
  readonly #env: Env
  readonly #store: SessionStore

  constructor(env: Env, store: SessionStore) {
    this.#env = env
    this.#store = store
  }

  /** Looks at the logs that changed since the last call. A loaded session speaks for itself, and is skipped. */
  async refresh(): Promise<Findings> {
    const { settings, host, notes, clock } = this.#env
    const changed = await this.#store.changes()
    const named = new Set(
      changed.length > 0
        ? notes
            .sessions()
            .filter(namesWork)
            .map((note) => note.session)
        : [],
    )
    const loaded = new Set(host.liveSessions().map(({ id }) => id))
    const oldest = clock.now() - horizonMs(settings)
    const found: { id: string; at: number }[] = []
    const findings: Findings = { candidates: [], ruledOut: [], old: 0 }
    for (const { id, modifiedAt, stamp } of changed) {
      if (loaded.has(id)) continue
      // Opening or copying a log makes it look new, but nothing makes it look old.
      if (modifiedAt < oldest && !named.has(id)) {
        findings.old++
        continue
      }
      // The whole read will say why a log has no readable tail.
      const entry = await this.entry(id, stamp).catch(() => this.#env.signal.throwIfAborted())
      if (!entry || named.has(id)) found.push({ id, at: entry?.activeAt ?? 0 })
      else if (entry.activeAt < oldest && entry.activeAt > 0) findings.old++
      else if (entry.candidate) found.push({ id, at: entry.activeAt })
      else findings.ruledOut.push(entry)
    }
    return { ...findings, candidates: found.sort((a, b) => b.at - a.at).map(({ id }) => id) }
  }

  /** As last read. It may be behind the log. */
  entries(): Entry[] {
    return [...this.#entries.values()].map(({ value }) => value)
  }

  entry(id: string, stamp = this.#store.stamp(id)): Promise<Entry> {
    return cached(this.#entries, id, stamp, async () => {
      const { visit, tail } = triage(this.#env.settings)
      let writtenAt: number | undefined
      const header = await this.#store.readBackwards(id, (event, seen) => {
        writtenAt ??= event.time
        return visit(event, seen)
      })
      return { ...tail, header, writtenAt: writtenAt ?? 0 }
    })
  }

  /** `staleWillDo` spares a log that another process is writing from being read whole at every poll. */
  async history(id: string, { staleWillDo = false } = {}): Promise<History> {
    const stale = staleWillDo && this.#histories.get(id)
    if (stale) return stale.value
    const { settings } = this.#env
    return cached(this.#histories, id, this.#store.stamp(id), () =>
      this.#store.read(id, startHistory, (history, event) => foldEvent(history, event, settings)),
    )
  }

  /** Whether a person set the session to work after `time`. */
  async wasPromptedAfter(id: string, time: number): Promise<boolean> {
    let prompted = false
    await this.#store.readBackwards(id, (event, header) => {
      if (event.time <= time || isInherited(event, header)) return true
      return (prompted = isPersonsWork(event))
    })
    return prompted
  }
}
