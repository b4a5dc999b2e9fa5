/** Drops what we hold of sessions that are gone or long past, in memory and in own state. */
import { HOUR, horizonMs } from '../../core/settings.ts'
import { namesWork } from '../../own-state/notes.ts'
import { orIfUnknown, OwnStateFault } from '../../own-state/records.ts'
import { withDeadline } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'
import type { StatusIndex } from '../status-index.ts'
import type { SessionStore } from './store.ts'

const PRUNE_EVERY_MS = 6 * HOUR
/** How many other logs are asked whether the store is still there. */
const WITNESSES = 3

export class Pruner {
  readonly #env: Env
  readonly #store: SessionStore
  readonly #isQueued: (id: string) => boolean
  readonly #index: StatusIndex
  #prunedAt = -Infinity

  constructor(env: Env, store: SessionStore, index: StatusIndex, isQueued: (id: string) => boolean) {
    this.#env = env
    this.#store = store
    this.#index = index
    this.#isQueued = isQueued
  }

  /** For a session whose log has been seen to be gone. */
  async forgetGone(id: string): Promise<void> {
    const { notes, attempts, owners, sessions, host, signal } = this.#env
    // A host that exits lets go of a new session before it has written that one's log.
    if (signal.aborted) return
    if (!host.live(id)) sessions.drop(id)
    // A store with no other log may be a disk that is not mounted. What could not be made again is then left to age.
    if (orIfUnknown(() => namesWork(notes.session(id)), true) && !(await this.#hasLogBeside(id))) return
    orIfUnknown(() => {
      notes.forget(id)
      attempts.forget(id)
      owners.forget(id)
    }, undefined)
  }

  /** The same, unless it has an owner, who sees to that. */
  async forgetIfOurs(id: string): Promise<void> {
    const { host, owners } = this.#env
    if (!(await owners.isHeldElsewhere(id).catch(() => true)) && !host.live(id)) await this.forgetGone(id)
  }

  /** The sessions whose log came and went between two polls, so that neither of them met it. */
  async goneUnseen(): Promise<string[]> {
    const { sessions, host } = this.#env
    const known = this.#store.known()
    const isIdle = (id: string): boolean => !host.live(id) && !this.#isQueued(id)
    const gone: string[] = []
    for (const id of sessions.ids().filter((id) => !known.has(id) && isIdle(id))) {
      // Its log may be newer than the listing, and a look that fails proves nothing.
      const hasLog = await this.#store.stamp(id).then(Boolean, () => true)
      if (!hasLog) gone.push(id)
    }
    return gone
  }

  /** `listed`: the store has been listed whole, so a session that it does not know may be gone. */
  async pruneIfDue({ listed }: { listed: boolean }): Promise<void> {
    const { clock } = this.#env
    if (Math.abs(clock.now() - this.#prunedAt) < PRUNE_EVERY_MS) return
    try {
      if (listed) await this.#forgetUnlisted()
      await this.#pruneByAge()
      this.#prunedAt = clock.now()
    } catch (error) {
      // The journal has it already, and the next poll tries again.
      if (!(error instanceof OwnStateFault)) throw error
    }
  }

  /** By a fresh look: what the last poll saw may have gone with this log. */
  async #hasLogBeside(id: string): Promise<boolean> {
    for (const other of [...this.#store.known().keys()].filter((known) => known !== id).slice(0, WITNESSES)) {
      if ((await this.#store.stamp(other).catch(() => undefined)) !== undefined) return true
    }
    return false
  }

  async #forgetUnlisted(): Promise<void> {
    const { notes, host, owners, clock } = this.#env
    // Another profile may keep its logs in another place.
    for (const { session: id } of notes.sessions().filter(({ ran }) => ran?.profile === host.profile)) {
      if (this.#store.known().has(id) || (await this.#store.stamp(id)) !== undefined) continue
      // Its last owner may still be writing the first rows.
      if (owners.lapsedAt(id) <= clock.now()) await this.forgetIfOurs(id)
    }
  }

  async #pruneByAge(): Promise<void> {
    const { settings, clock, notes, owners, attempts, sessions, host, signal } = this.#env
    // A scan that was cut short has not yet shown which old work needs its owner.
    signal.throwIfAborted()
    const [now, horizon] = [clock.now(), horizonMs(settings)]
    const isActive = (id: string): boolean => id === settings.targetSessionId || !!host.live(id) || this.#isQueued(id)
    const inUse = (id: string): boolean =>
      isActive(id) || !!this.#index.get(id) || now - (sessions.peek(id)?.tail?.value.stop?.at ?? 0) < horizon
    notes.prune(now, horizon, inUse)
    attempts.prune(now - horizon, inUse)
    sessions.dropUnusedSince(now - horizon, isActive)
    const giveWay = (): Promise<void> => new Promise((resolve) => clock.after(0, resolve))
    await owners.prune(horizon, () => withDeadline(this.#env, Infinity, giveWay))
  }
}
