/** Whether this host has any job open. */
import { MINUTE, SECOND } from '../../core/settings.ts'
import type { Status } from '../../core/status.ts'
import type { Host } from '../../host/types.ts'
import type { StatusIndex } from '../../recovery/status-index.ts'
import type { Clock } from '../../runtime/clock.ts'

/** A job can look over for a moment between two of its turns. */
const SETTLE_MS = 3 * SECOND
/** No event says that a session was archived. */
const LOOK_AGAIN_MS = MINUTE

type Index = Pick<StatusIndex, 'onChange' | 'get'>

function isOpen({ standing, state, action, code }: Status): boolean {
  const hasSubagents = code === 'subagent-asks' || code === 'subagents-held'
  if (standing === 'needs-you') return state === 'running' || action !== 'none' || hasSubagents
  return standing === 'running' || standing === 'waiting'
}

export class OpenJobs {
  readonly #ids = new Set<string>()
  readonly #index: Index
  readonly #clock: Clock
  #listener: ((isAnyOpen: boolean) => void) | undefined
  #cancelTimer: (() => void) | undefined

  /** The index must still be empty. */
  constructor(index: Index, clock: Clock) {
    this.#index = index
    this.#clock = clock
    index.onChange((id) => {
      if (this.#isOpen(id)) this.#ids.add(id)
      else if (!this.#ids.delete(id)) return
      this.#lookIn(this.#ids.size > 0 ? 0 : SETTLE_MS)
    })
  }

  /** For an exit, which cannot wait for the index to learn that a turn has just ended. */
  isAnyOpenNow(host: Pick<Host, 'live'>): boolean {
    const hasJustEnded = (id: string): boolean =>
      this.#index.get(id)?.status.state === 'running' && !host.live(id)?.isRunning() && !host.live(id)?.isGoalArmed()
    return [...this.#ids].some((id) => this.#isOpen(id) && !hasJustEnded(id))
  }

  /** It may be told the same many times. */
  watch(listener: (isAnyOpen: boolean) => void): void {
    this.#listener = listener
    this.#lookIn(0)
  }

  #isOpen(id: string): boolean {
    const entry = this.#index.get(id)
    return !!entry && isOpen(entry.status)
  }

  #lookIn(ms: number): void {
    this.#cancelTimer?.()
    this.#cancelTimer = this.#clock.after(ms, () => {
      this.#listener?.([...this.#ids].some((id) => this.#isOpen(id)))
      if (this.#ids.size > 0) this.#lookIn(LOOK_AGAIN_MS)
    })
  }
}
