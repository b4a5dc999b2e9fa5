/** Reads stored sessions, each once for every change of its log. */
import { foldEvent, startHistory } from '../../core/history/fold.ts'
import { foldLastWords } from '../../core/history/last-words.ts'
import { quickLook } from '../../core/quick-look.ts'
import type { LastWords } from '../../core/situation.ts'
import { MissingLog } from '../../log/errors.ts'
import { isInherited, type LogEvent, type SessionHeader } from '../../log/events.ts'
import type { Env } from '../env.ts'
import { fresh, type Tail, type StoredHistory } from '../sessions.ts'
import { type SessionStore, unlessUnreadable } from './store.ts'

/** Far above any real depth of delegation. It ends a cycle in damaged headers. */
export const DEEPEST = 32

function isPersonsWork(event: LogEvent): boolean {
  if (event.type === 'message') return event.message.from === 'person'
  return (event.type === 'command' && event.word === 'now') || (event.type === 'goal' && event.operation === 'create')
}

export class Catalog {
  readonly store: SessionStore
  readonly #env: Env

  constructor(env: Env, store: SessionStore) {
    this.#env = env
    this.store = store
  }

  async stamp(id: string): Promise<string> {
    const stamp = await this.store.stamp(id)
    if (stamp === undefined) throw new MissingLog()
    return stamp
  }

  async tail(id: string, stamp: string): Promise<Tail> {
    const record = this.#env.sessions.of(id)
    record.tail = await fresh(record.tail, stamp, async () => {
      const { visit, found } = quickLook(this.#env.settings)
      let writtenAt: number | undefined
      const header = await this.store.readBackwards(id, (event, seen) => {
        writtenAt ??= event.time
        return visit(event, seen)
      })
      return { ...found, header, writtenAt: writtenAt ?? 0 }
    })
    return record.tail.value
  }

  async history(id: string, options: { stamp?: string; staleWillDo?: boolean }): Promise<StoredHistory> {
    const { sessions, settings } = this.#env
    const stale = options.staleWillDo && sessions.of(id).stored
    if (stale) return stale.value
    const stamp = options.stamp ?? (await this.stamp(id))
    const record = sessions.of(id)
    record.stored = await fresh(record.stored, stamp, async () => {
      const { value, size } = await this.store.read(id, startHistory, (past, event) => foldEvent(past, event, settings))
      return { history: value, size }
    })
    return record.stored.value
  }

  /** Takes the host's own reading of a log, or its refusal, in place of ours. It has the whole rows of a torn frame too. */
  correct(id: string, reading: Partial<StoredHistory>): void {
    const { stored } = this.#env.sessions.of(id)
    if (stored) stored.value = { ...stored.value, ...reading }
  }

  /** The top-level session above a subagent, which is the only one that the host lets us wake. */
  async rootOf(header: SessionHeader): Promise<string | undefined> {
    let current: SessionHeader | undefined = header
    for (let depth = 0; current?.subagent && depth < DEEPEST; depth++) {
      current = current.parent ? await unlessUnreadable(this.#header(current.parent)) : undefined
    }
    return current?.subagent ? undefined : current?.id
  }

  /** Whether a person set the session to work after `time`. */
  async wasPromptedAfter(id: string, time: number): Promise<boolean> {
    const stamp = `${await this.stamp(id)}:${time}`
    const record = this.#env.sessions.of(id)
    record.prompted = await fresh(record.prompted, stamp, async () => {
      let prompted = false
      await this.store.readBackwards(id, (event, header) => {
        if (event.time <= time || isInherited(event, header)) return true
        return (prompted = isPersonsWork(event))
      })
      return prompted
    })
    return record.prompted.value
  }

  /** Of a subagent. */
  async lastWords(id: string): Promise<LastWords> {
    const stamp = await this.stamp(id)
    const record = this.#env.sessions.of(id)
    record.lastWords = await fresh(record.lastWords, stamp, async () => {
      const { value } = await this.store.read(id, (): LastWords => ({ finished: false }), foldLastWords)
      return value
    })
    return record.lastWords.value
  }

  /** A header never changes, so any copy will do. */
  async #header(id: string): Promise<SessionHeader> {
    const { host, sessions } = this.#env
    const known = host.live(id) ?? sessions.peek(id)?.tail?.value
    return (known ?? (await this.tail(id, await this.stamp(id)))).header
  }
}
