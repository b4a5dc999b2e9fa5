/** Sorts the logs that have changed into those that need a whole read and those that do not, by a quick look at each. */
import { isStopped } from '../../core/history/turn.ts'
import type { SessionNote } from '../../core/note.ts'
import { isMendable } from '../../core/remedies/table.ts'
import { horizonMs } from '../../core/settings.ts'
import type { Stop } from '../../core/stop.ts'
import type { SessionHeader } from '../../log/events.ts'
import { namesWork } from '../../own-state/notes.ts'
import type { Env } from '../env.ts'
import type { Catalog } from './catalog.ts'
import { type StoredLog, unlessUnreadable } from './store.ts'

export interface Findings {
  /** The top-level sessions that need a whole read, newest first. */
  candidates: string[]
  counts: { toLookAt: number; needNothing: number; old: number }
  /** Top-level sessions that broke off, and that no remedy matches. */
  unmended: string[]
  /** Of those that need no work: the ones that may need a person or have more to say, then the plainly finished or stopped. */
  toList: string[]
  finished: { header: SessionHeader; at: number; title?: string }[]
  stopped: string[]
  gone: string[]
  failure?: unknown
}

/** A note that has missed a turn since the plugin's first run, as on a full disk, or is of one that a kill lost, says nothing. */
const isPlain = (note: SessionNote, { turn = 0, at }: Omit<Stop, 'note'>, firstRunAt: () => number): boolean =>
  !note.eventful && !note.needsPerson && (note.witnessed ? note.witnessed.turn === turn : at < firstRunAt())

function sortIdle(
  header: SessionHeader,
  stop: Omit<Stop, 'note'>,
  note: SessionNote,
  firstRunAt: () => number,
  findings: Findings,
): void {
  const { id } = header
  const { ending, at } = stop
  if (isStopped(stop)) findings.stopped.push(id)
  else if (ending.kind !== 'completed') findings.unmended.push(id)
  else if (isPlain(note, stop, firstRunAt)) findings.finished.push({ header, at, title: note.title })
  else findings.toList.push(id)
}

export class Sorter {
  /** Changed logs that have not been sorted yet. `failed`: a try has failed for a passing cause. */
  readonly #backlog = new Map<string, StoredLog & { failed?: boolean }>()
  readonly #env: Env
  readonly #catalog: Catalog

  constructor(env: Env, catalog: Catalog) {
    this.#env = env
    this.#catalog = catalog
  }

  get hasBacklog(): boolean {
    return this.#backlog.size > 0
  }

  async sort(): Promise<Findings> {
    const { host, notes, clock, signal } = this.#env
    const { changed, gone, failure } = await this.#catalog.store.changes()
    for (const log of changed) this.#backlog.set(log.id, log)
    for (const id of gone) this.#backlog.delete(id)
    const counts = { toLookAt: 0, needNothing: 0, old: 0 }
    const findings: Findings = {
      candidates: [],
      counts,
      unmended: [],
      toList: [],
      finished: [],
      stopped: [],
      gone,
      failure,
    }
    const found: { id: string; at: number }[] = []
    const hasNote = this.hasBacklog ? notes.listed() : () => false
    // Each reading opens a file.
    let knownFirstRun: number | undefined
    const firstRunAt = (): number => (knownFirstRun ??= notes.firstRunAt(clock.now()))
    const loaded = new Set(host.liveSessions().map(({ id }) => id))
    for (const log of this.#backlog.values()) {
      try {
        // A loaded session speaks for itself.
        const candidate = !loaded.has(log.id) && (await this.#sortOne(log, hasNote(log.id), firstRunAt, findings))
        if (candidate) found.push(candidate)
        this.#backlog.delete(log.id)
      } catch {
        signal.throwIfAborted()
        // Reconcile says why, and tries again by itself. It stays here too, since it may prove to be a subagent's.
        if (!log.failed) found.push({ id: log.id, at: 0 })
        counts.toLookAt += Number(!log.failed)
        log.failed = true
      }
    }
    return { ...findings, candidates: [...new Set(found.sort((a, b) => b.at - a.at).map(({ id }) => id))] }
  }

  async #sortOne(
    { id, modifiedAt, stamp }: StoredLog,
    hasNote: boolean,
    firstRunAt: () => number,
    findings: Findings,
  ): Promise<{ id: string; at: number } | undefined> {
    const { settings, notes, clock, sessions } = this.#env
    const { counts } = findings
    const note = hasNote ? notes.session(id) : { session: id }
    const hasWork = namesWork(note) || clock.now() < (note.fallback?.stoppedAt ?? -Infinity) + settings.maxWaitMs
    const oldest = hasWork ? -Infinity : clock.now() - horizonMs(settings)
    // Opening or copying a log makes it look new, but nothing makes it look old.
    const isUnchanged = modifiedAt < oldest && !note.ran
    const tail = isUnchanged ? undefined : await unlessUnreadable(this.#catalog.tail(id, stamp))
    const stop = tail?.stop
    if (isUnchanged || (stop ? stop.at < oldest && stop.at > 0 : modifiedAt < oldest)) {
      if ((tail?.writtenAt ?? 0) < oldest) sessions.drop(id)
      // A person may be away for days, and so may the host.
      const wasLeft = !!note.ran && !!stop && stop.ending.kind !== 'completed' && !isStopped(stop)
      if (note.needsPerson || note.eventful || wasLeft) findings.toList.push(id)
      return void counts.old++
    }
    // The whole read will say why a log has no readable end.
    if (tail && !hasWork && !(stop && isMendable({ ...stop, note }))) {
      if (stop && !tail.header.subagent) sortIdle(tail.header, stop, note, firstRunAt, findings)
      return void counts.needNothing++
    }
    const root = tail ? await this.#catalog.rootOf(tail.header) : id
    counts.toLookAt++
    return root === undefined ? undefined : { id: root, at: stop?.at ?? 0 }
  }
}
