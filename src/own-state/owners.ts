/**
 * Which process has a session loaded, and so owns it. Host 0.1.0 has no lock, and a second writer ruins a log.
 *
 * Each process writes a file of its own and then looks for anyone else's. Of two that race, at least one sees the
 * other, so at most one goes on. No file is ever taken over: a claim lapses when its process is gone.
 */
import { z } from 'zod'
import { BufferedRecords, type Later, whole } from './buffered.ts'
import { fileNameOf } from './notes.ts'
import { nameOfProcess, parseProcess, type Processes } from './processes.ts'
import { type OpenRecords, OwnStateFault } from './records.ts'

const claimSchema = z.object({ session: z.string() })
const lapseSchema = z.object({ at: z.number() })

/** A session's last rows reach the disk a moment after the host lets go of it. */
const LAST_WRITES_MS = 5000

export class Owners {
  /** This process, as notes name it. */
  readonly process: string
  readonly #records: BufferedRecords<{ session: string }>
  readonly #processes: Processes
  readonly #now: () => number
  readonly #held = new Set<string>()
  /** When a claim on each session last lapsed. Whoever removes the claim leaves this for the other hosts. */
  readonly #lapses: BufferedRecords<{ at: number }>

  constructor(open: OpenRecords, processes: Processes, now: () => number, later?: Later) {
    this.process = nameOfProcess(processes.self)
    this.#records = new BufferedRecords(open('claims', claimSchema), whole(claimSchema), later)
    this.#lapses = new BufferedRecords(open('lapses', lapseSchema), whole(lapseSchema), later)
    this.#processes = processes
    this.#now = now
  }

  /** Gives false while other processes cannot see the claim. */
  hold(id: string): boolean {
    this.#held.add(id)
    const isVisible = this.#processes.isVisible()
    return this.#records.update(this.#ownName(id), { session: id }) && isVisible
  }

  release(id: string): void {
    this.#held.delete(id)
    this.#records.update(this.#ownName(id), { session: undefined })
  }

  /** Releases a session that this process has written to. */
  leave(id: string): void {
    this.#lapses.update(fileNameOf(id), { at: this.#now() + LAST_WRITES_MS })
    this.release(id)
  }

  /** Gives false when another live process has claimed the session too, and rejects where that cannot be ruled out. */
  async acquire(id: string): Promise<boolean> {
    const heldBefore = this.#held.has(id)
    let won = false
    try {
      if (!this.hold(id)) throw new OwnStateFault('the claim on the session cannot be saved')
      return (won = !(await this.isHeldElsewhere(id)))
    } finally {
      if (!won && !heldBefore) this.release(id)
    }
  }

  async isHeldElsewhere(id: string): Promise<boolean> {
    const prefix = `${fileNameOf(id)}.`
    const others = this.#records.names().filter((name) => name.startsWith(prefix) && name !== this.#ownName(id))
    return (await Promise.all(others.map((name) => this.#stands(name)))).includes(true)
  }

  /** Takes a process as notes name it. */
  async isAlive(process: string): Promise<boolean> {
    const named = parseProcess(`.${process}`)
    return process === this.process || (!!named && (await this.#processes.isAlive(named)))
  }

  /** Writes to the session up to this time may be those of a claimant that has since died or left. */
  lapsedAt(id: string): number {
    return this.#lapses.read(fileNameOf(id))?.at ?? 0
  }

  forget(id: string): void {
    this.#lapses.remove(fileNameOf(id))
  }

  /** Removes lapsed claims, and those that this process left behind while the plugin was unloaded. */
  async prune(horizonMs: number, giveWay: () => Promise<void>): Promise<void> {
    for (const name of this.#records.names()) {
      if (!name.endsWith(`.${this.process}`)) await this.#stands(name)
      else if (![...this.#held].some((id) => this.#ownName(id) === name)) this.#records.remove(name)
      await giveWay()
    }
    for (const name of this.#lapses.olderThan(this.#now() - horizonMs)) this.#lapses.remove(name)
  }

  async #stands(name: string): Promise<boolean> {
    const claimant = parseProcess(name)
    if (!claimant) return false
    if (await this.#processes.isAlive(claimant)) return true
    // Until the lapse is on disk, only the claim says whose the last writes were.
    if (this.#lapses.update(name.slice(0, name.indexOf('.')), { at: this.#now() })) this.#records.remove(name)
    return false
  }

  #ownName(id: string): string {
    return `${fileNameOf(id)}.${this.process}`
  }
}
