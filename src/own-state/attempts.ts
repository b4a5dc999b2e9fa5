/**
 * Each time that we ask the host to read or wake a session, noted beforehand. Loading a log can exhaust the host's
 * memory, and that leaves no trace in the log. An attempt whose process died before ending it is lost, and is counted.
 */
import { z } from 'zod'
import { MOST_LOST_ATTEMPTS } from '../core/obstacles.ts'
import { BufferedRecords, type Later, whole } from './buffered.ts'
import { fileNameOf } from './notes.ts'
import { nameOfProcess, parseProcess, type Processes } from './processes.ts'
import { type OpenRecords, OwnStateFault } from './records.ts'

/** A read that works says nothing of a wake, which takes far more memory. */
export type AttemptKind = 'read' | 'wake'

const attemptSchema = z.object({ session: z.string() })

export class Attempts {
  /** How many attempts are under way for each of this process's records. */
  readonly #underWay = new Map<string, number>()
  readonly #records: BufferedRecords<z.output<typeof attemptSchema>>
  readonly #processes: Processes

  constructor(open: OpenRecords, processes: Processes, later?: Later) {
    this.#records = new BufferedRecords(open('attempts', attemptSchema), whole(attemptSchema), later)
    this.#processes = processes
  }

  /** Throws `OwnStateFault`, and does no work, unless the note of it is on the disk. */
  async during<T>(id: string, kind: AttemptKind, work: () => Promise<T>): Promise<T> {
    const name = `${fileNameOf(id)}.${kind}.${nameOfProcess(this.#processes.self)}`
    this.#underWay.set(name, (this.#underWay.get(name) ?? 0) + 1)
    try {
      if (!this.#records.update(name, { session: id })) throw new OwnStateFault('the attempt cannot be noted')
      return await work()
    } finally {
      const count = this.#underWay.get(name) ?? 0
      if (count > 1) this.#underWay.set(name, count - 1)
      else if (count === 1) this.#end(name)
    }
  }

  /** A graceful exit is no crash. */
  endAll(): void {
    for (const name of this.#underWay.keys()) this.#end(name)
  }

  async lost(id: string, kind: AttemptKind): Promise<number> {
    return (await this.#lostNames(id, kind)).length
  }

  /** Whether a living process is making one, given how many are `lost`. */
  isUnderWayElsewhere(id: string, kind: AttemptKind, lost: number): boolean {
    return this.#names(`${fileNameOf(id)}.${kind}.`).filter((name) => !this.#underWay.has(name)).length > lost
  }

  /** The host has come through an attempt of this kind. */
  async forgive(id: string, kind: AttemptKind): Promise<void> {
    for (const name of await this.#lostNames(id, kind).catch(() => [])) this.#records.remove(name)
  }

  forget(id: string): void {
    for (const name of this.#names(`${fileNameOf(id)}.`)) this.#records.remove(name)
  }

  /** Forgets those from before `time`, unless their session could still be tried. */
  prune(time: number, inUse: (id: string) => boolean): void {
    for (const name of this.#records.olderThan(time)) {
      const id = this.#records.read(name)?.session
      // A store that only the host can read has every log read at every boot, however old.
      const final = id !== undefined && this.#names(`${fileNameOf(id)}.read.`).length >= MOST_LOST_ATTEMPTS
      if (id !== undefined && !inUse(id) && !final) this.#records.remove(name)
    }
  }

  #end(name: string): void {
    this.#underWay.delete(name)
    this.#records.update(name, { session: undefined })
  }

  #names(prefix: string): string[] {
    return this.#records.names().filter((name) => name.startsWith(prefix))
  }

  async #lostNames(id: string, kind: AttemptKind): Promise<string[]> {
    const lost: string[] = []
    for (const name of this.#names(`${fileNameOf(id)}.${kind}.`)) {
      const maker = parseProcess(name)
      if (maker && !(await this.#processes.isAlive(maker))) lost.push(name)
    }
    return lost
  }
}
