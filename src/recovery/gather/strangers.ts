/** Claims speak only for processes with this plugin. On a host with no lock, any other may have a session too. */
import type { History } from '../../core/history/types.ts'
import { SECOND } from '../../core/settings.ts'
import type { Access } from '../../core/situation.ts'
import { hostCall } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'

/** The sessions of one boot or one poll share a look, which reads every process. */
const LOOK_HOLDS_MS = SECOND

/** How surely a process with this plugin was the last to have the session. */
function lastHeldBy({ host, notes }: Env, history: History, writtenAt?: number): 'ours' | 'likely-ours' | 'anyone' {
  const { header, turn, loadedAt } = history
  const isStored = writtenAt !== undefined
  if (!turn || host.locksSessions() || (!isStored && !turn.reloaded)) return 'ours'
  const { witnessed, exit } = notes.session(header.id)
  if (!witnessed) return exit?.turn === turn.number ? 'likely-ours' : 'anyone'
  if (turn.number > witnessed.turn || (isStored && loadedAt > witnessed.loadedAt)) return 'anyone'
  // A log that ends with a load gets no row for the next.
  return writtenAt === loadedAt ? 'likely-ours' : 'ours'
}

export class Strangers {
  readonly #env: Env
  #last: { at: number; hosts: Promise<number[] | undefined> } | undefined

  constructor(env: Env) {
    this.#env = env
  }

  /** `writtenAt` is missing for a session that is loaded here. */
  async whoMayHave(history: History, writtenAt?: number): Promise<Access['otherHost']> {
    const holder = lastHeldBy(this.#env, history, writtenAt)
    if (holder === 'ours') return undefined
    const hosts = await this.#otherHosts()
    // A restarted container can rule nothing out, and must still go on with its own work.
    const suspects = holder === 'anyone' ? hosts : await this.#withoutPlugin(hosts ?? [])
    return !suspects ? 'unknown' : suspects.length > 0 ? 'running' : undefined
  }

  #otherHosts(): Promise<number[] | undefined> {
    const { clock, host } = this.#env
    const at = clock.elapsed()
    if (!this.#last || at - this.#last.at >= LOOK_HOLDS_MS)
      this.#last = { at, hosts: hostCall(this.#env, () => host.otherHosts()) }
    return this.#last.hosts
  }

  /** Each of ours accounts for one host only, since containers give out the same ids. */
  async #withoutPlugin(hosts: number[]): Promise<number[]> {
    const ours = hosts.length > 0 ? await hostCall(this.#env, () => this.#env.processes.others()) : []
    return ours.reduce((left, { pid }) => left.filter((_, place) => place !== left.indexOf(pid)), hosts)
  }
}
