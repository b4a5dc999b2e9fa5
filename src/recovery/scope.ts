/** Which sessions the plugin watches, by `liveWatch`, `scanMode` and `targetSessionId`. */
import type { Settings } from '../core/settings.ts'
import type { Situation } from '../core/situation.ts'

export class Scope {
  /** With `liveWatch` off, the sessions whose boot recovery is not over. */
  readonly #bootWork = new Set<string>()
  readonly #settings: Settings

  constructor(settings: Settings) {
    this.#settings = settings
  }

  found(id: string): void {
    if (!this.#settings.liveWatch && this.#isScanned(id)) this.#bootWork.add(id)
  }

  cameToRest(id: string): void {
    this.#bootWork.delete(id)
  }

  follows(id: string): boolean {
    return this.#settings.liveWatch || this.#bootWork.has(id)
  }

  covers({ history: { header, turn }, loaded, host }: Situation): boolean {
    if (!loaded && !this.#isScanned(header.id)) return false
    const failedSinceBoot = turn?.ending?.kind === 'error' && turn.activeAt > host.readyAt
    return this.#settings.liveWatch || (this.#bootWork.has(header.id) && !failedSinceBoot)
  }

  #isScanned(id: string): boolean {
    return this.#settings.scanMode || this.#settings.targetSessionId === id
  }
}
