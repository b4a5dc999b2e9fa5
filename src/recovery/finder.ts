/** Finds stored sessions that need a review: a scan at boot, then a poll that looks only at metadata. */
import { inWords } from '../core/reasons.ts'
import { HOUR, horizonMs } from '../core/settings.ts'
import { finalReason } from '../core/verdict.ts'
import type { Announcer } from './announcer.ts'
import type { Catalog, Findings } from './catalog.ts'
import { detach, type Env } from './env.ts'
import { causeOf } from './journal.ts'
import { rootOf } from './relatives.ts'

const PRUNE_EVERY_MS = 6 * HOUR

export class Finder {
  readonly #env: Env
  readonly #catalog: Catalog
  readonly #announcer: Announcer
  readonly #found: (id: string) => void
  #scanned = false
  #prunedAt = -Infinity
  #lastFailure: string | undefined

  constructor(env: Env, catalog: Catalog, announcer: Announcer, found: (id: string) => void) {
    this.#env = env
    this.#catalog = catalog
    this.#announcer = announcer
    this.#found = found
  }

  /** Resolves once every recent tail has been read, so that no parent is resumed before its children are known. */
  async look(): Promise<void> {
    const { settings, clock, journal, signal } = this.#env
    let candidates: string[] = []
    try {
      candidates = await this.#scan()
      this.#lastFailure = undefined
    } catch (error) {
      signal.throwIfAborted()
      if (this.#lastFailure !== causeOf(error)) journal.failed('the scan failed and will be tried again', error)
      this.#lastFailure = causeOf(error)
    }
    detach(this.#env, 'the scan failed', async () => {
      const again = settings.liveWatch || this.#lastFailure !== undefined
      try {
        for (const id of candidates) await this.#handOver(id)
        if (clock.now() - this.#prunedAt >= PRUNE_EVERY_MS) await this.#prune()
      } finally {
        const poll = (): void => detach(this.#env, 'the poll failed', () => this.look())
        if (again) clock.at(clock.now() + settings.pollIntervalMs, poll)
      }
    })
  }

  async #scan(): Promise<string[]> {
    const { settings, host } = this.#env
    const { scanMode, targetSessionId: target } = settings
    if ((!scanMode && !target) || !host.canServeStored()) return []
    const findings = await this.#catalog.refresh()
    const first = !this.#scanned
    this.#scanned = true
    if (target) return first || findings.candidates.includes(target) ? [target] : []
    if (first) this.#report(findings)
    return findings.candidates
  }

  /** The whole reads take turns, so that the newest session is also the first to be resumed. */
  async #handOver(id: string): Promise<void> {
    const entry = await this.#catalog.entry(id).catch(() => undefined)
    const root = entry?.header.subagent ? await rootOf(this.#catalog, entry.header) : id
    if (!root) return
    if (!this.#env.host.live(root)) await this.#catalog.history(root, { staleWillDo: true }).catch(() => undefined)
    this.#found(root)
  }

  #report({ candidates, ruledOut, old }: Findings): void {
    const counts = `${candidates.length} to look at, ${ruledOut.length} that need nothing, ${old} too old`
    this.#env.journal.say(`scanned ${candidates.length + ruledOut.length + old} stored sessions: ${counts}`)
    for (const { header, ending } of ruledOut) {
      if (!ending || ending.kind === 'completed' || header.subagent) continue
      const why = finalReason(ending)
      this.#announcer.decided({ sessionId: header.id, state: 'settled', action: 'none', ...why, reason: inWords(why) })
    }
  }

  async #prune(): Promise<void> {
    const { settings, clock, notes, claims, host } = this.#env
    const now = (this.#prunedAt = clock.now())
    const recent = this.#catalog.entries().filter(({ activeAt }) => now - activeAt < horizonMs(settings))
    const inUse = new Set([...recent.map(({ header }) => header.id), settings.targetSessionId])
    notes.prune(now, horizonMs(settings), (id) => inUse.has(id) || !!host.live(id))
    await claims.prune(horizonMs(settings), () => new Promise((resolve) => clock.at(clock.now(), resolve)))
  }
}
