/**
 * Which process has a session loaded. Host 0.1.0 has no lock, and a second writer ruins a log.
 *
 * Each process writes a file of its own and then looks for anyone else's. Of two that race, at least one sees the
 * other, so at most one goes on. No file is ever taken over: a claim lapses when its process is gone.
 */
import { z } from 'zod'
import { nameOf } from './notes.ts'
import type { Processes } from './processes.ts'
import type { OpenRecords, Records } from './records.ts'

const CLAIM_NAME = /^(\w+)\.([1-9]\d*)\.([\w-]+)$/
/** A session's last rows reach the disk a moment after the host lets go of it. */
const LAST_WRITES_MS = 5000

export class Claims {
  /** This process, as notes name it. */
  readonly process: string
  readonly #records: Records<{ session: string }>
  readonly #processes: Processes
  readonly #now: () => number
  readonly #held = new Set<string>()
  /** When a claim on each session last lapsed. Whoever removes the claim leaves this for the other hosts. */
  readonly #lapses: Records<{ at: number }>

  constructor(open: OpenRecords, processes: Processes, now: () => number) {
    this.process = `${processes.self.pid}.${processes.self.start}`
    this.#records = open('claims', z.object({ session: z.string() }))
    this.#lapses = open('lapses', z.object({ at: z.number() }))
    this.#processes = processes
    this.#now = now
  }

  hold(id: string): void {
    if (!this.#held.has(id)) this.#records.write(this.#ownName(id), { session: id })
    this.#held.add(id)
  }

  release(id: string): void {
    this.#held.delete(id)
    this.#records.remove(this.#ownName(id))
  }

  /** Releases a session that this process has written to. */
  leave(id: string): void {
    this.#lapses.write(nameOf(id), { at: this.#now() + LAST_WRITES_MS })
    this.release(id)
  }

  /** Gives false, holding nothing, when another live process has claimed the session too. */
  async acquire(id: string): Promise<boolean> {
    this.hold(id)
    if (!(await this.isHeldElsewhere(id))) return true
    this.release(id)
    return false
  }

  async isHeldElsewhere(id: string): Promise<boolean> {
    const prefix = `${nameOf(id)}.`
    const others = this.#records.names().filter((name) => name.startsWith(prefix) && name !== this.#ownName(id))
    return (await Promise.all(others.map((name) => this.#stands(name)))).includes(true)
  }

  /** Writes to the session up to this time may be those of a claimant that has since died or left. */
  lapsedAt(id: string): number {
    return this.#lapses.read(nameOf(id))?.at ?? 0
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
    const [, session, pid, start] = CLAIM_NAME.exec(name) ?? []
    if (!session || !start) return false
    if (await this.#processes.isAlive({ pid: Number(pid), start })) return true
    this.#lapses.write(session, { at: this.#now() })
    this.#records.remove(name)
    return false
  }

  #ownName(id: string): string {
    return `${nameOf(id)}.${this.process}`
  }
}
