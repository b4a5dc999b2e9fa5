/** Finds stored sessions for the work queue: a scan at boot, then a poll that looks only at metadata. */
import { bareStatus } from '../../core/status.ts'
import { causeOf } from '../../runtime/journal.ts'
import { detach } from '../../runtime/tasks.ts'
import type { Announcer } from '../act/announcer.ts'
import type { Env } from '../env.ts'
import type { StatusIndex } from '../status-index.ts'
import { afterTry, tallyOf, type Tries } from '../tries.ts'
import type { Catalog } from './catalog.ts'
import type { Pruner } from './pruner.ts'
import { type Findings, Sorter } from './sorter.ts'

interface Parts {
  catalog: Catalog
  pruner: Pruner
  announcer: Announcer
  index: StatusIndex
  /** Names the sessions that are about to be `found`, one by one. */
  handingOver: (ids: string[]) => void
  found: (id: string) => void
  /** Puts a session that needs no work into the index, by a whole read. `announce`: into the journal too. */
  list: (id: string, announce?: boolean) => Promise<void>
}

export class Scanner {
  /** Settles once all that the first look found is in the index. */
  listed: Promise<void> | undefined
  readonly #env: Env
  readonly #parts: Parts
  readonly #sorter: Sorter
  /** What the boot scan has found so far. It is over, and reported, once the whole store has been listed. */
  #boot: Findings[] | undefined = []
  readonly #toList: { id: string; announce?: boolean }[] = []
  /** The scans that have failed in a row. */
  #failures: Tries | undefined

  constructor(env: Env, parts: Parts) {
    this.#env = env
    this.#parts = parts
    this.#sorter = new Sorter(env, parts.catalog)
  }

  /** The time left until a failed scan is made again. */
  get retryInMs(): number {
    const { clock, settings } = this.#env
    return this.#failures ? Math.min(tallyOf(this.#failures, clock.elapsed()).waitMs, settings.pollIntervalMs) : 0
  }

  /** Resolves once every recent log has had its quick look, so that no parent is resumed before its children are known. */
  async look(): Promise<void> {
    const { settings, clock } = this.#env
    const candidates = await this.#scan().catch((error: unknown) => (this.#noteFailure(error), []))
    this.#env.signal.throwIfAborted()
    const handing = this.#handOverAll(candidates)
    // The task below does not start once the plugin is unloading.
    const settled = handing.catch(() => undefined)
    const isFirst = !this.listed
    this.listed ??= settled
    detach(this.#env, 'the scan failed', async () => {
      try {
        await handing
        // A headless run leaves that to its next look, so that its start does not pay for it.
        if (isFirst && this.#env.host.isHeadless()) return
        await this.#parts.pruner.pruneIfDue({ listed: !this.#boot && !this.#failures })
      } finally {
        const again = settings.liveWatch || !!this.#failures || this.#sorter.hasBacklog
        const poll = (): void => detach(this.#env, 'the poll failed', () => this.look())
        if (again) clock.after(this.#failures ? this.retryInMs : settings.pollIntervalMs, poll)
      }
    })
  }

  async #scan(): Promise<string[]> {
    const { settings, host } = this.#env
    const { scanMode, targetSessionId: target } = settings
    if ((!scanMode && !target) || !host.canServeStored()) return []
    const findings = await this.#sorter.sort()
    this.#noteFailure(findings.failure)
    for (const finished of findings.finished)
      this.#parts.index.writeFinished(finished.header, finished.at, finished.title)
    for (const id of findings.stopped) this.#parts.index.drop(id)
    for (const id of findings.unmended) this.#toList.push({ id, announce: !!this.#boot && !target })
    for (const id of findings.toList) this.#toList.push({ id })
    const goneUnseen = findings.failure ? [] : await this.#parts.pruner.goneUnseen()
    for (const id of new Set([...findings.gone, ...goneUnseen])) {
      this.#parts.index.drop(id)
      if (host.live(id)) this.#parts.found(id)
      else await this.#parts.pruner.forgetIfOurs(id)
    }
    const boot = this.#boot
    if (
      boot &&
      (!findings.failure || findings.counts.toLookAt + findings.counts.needNothing + findings.counts.old > 0)
    ) {
      boot.push(findings)
    }
    if (!findings.failure) this.#boot = undefined
    if (target) return boot || findings.candidates.includes(target) ? [target] : []
    if (boot && !findings.failure) this.#report(boot)
    return findings.candidates
  }

  #noteFailure(error: unknown): void {
    const { signal, journal, clock } = this.#env
    signal.throwIfAborted()
    const cause = error === undefined ? undefined : causeOf(error)
    if (cause && cause !== this.#failures?.cause) journal.failed('the scan failed and will be tried again', error)
    this.#failures = cause === undefined ? undefined : afterTry(this.#failures, { cause }, clock.elapsed())
  }

  async #handOverAll(candidates: string[]): Promise<void> {
    const { index, list, handingOver } = this.#parts
    // What is listed now stays until the next poll, so that its ending can be told.
    index.forgetOld()
    handingOver(candidates)
    for (const id of candidates) await this.#handOver(id)
    // The last may still be on their way through the loop.
    for (const id of candidates) if (!index.get(id)) await list(id)
    for (const { id, announce } of this.#toList.splice(0)) await list(id, announce)
  }

  /** The whole reads take turns, so that the newest session is also the first to be resumed. */
  async #handOver(id: string): Promise<void> {
    const { catalog, found } = this.#parts
    if (!this.#env.host.live(id)) await catalog.history(id, { staleWillDo: true }).catch(() => undefined)
    found(id)
  }

  #report(boot: Findings[]): void {
    const sum = (kind: keyof Findings['counts']): number => boot.reduce((total, { counts }) => total + counts[kind], 0)
    const [toLookAt, needNothing, old] = [sum('toLookAt'), sum('needNothing'), sum('old')]
    const counts = `${toLookAt} to look at, ${needNothing} that need nothing, ${old} too old`
    this.#env.journal.say(`scanned ${toLookAt + needNothing + old} stored sessions: ${counts}`)
    for (const id of boot.flatMap(({ stopped }) => stopped))
      this.#parts.announcer.decided(bareStatus(id, 'settled', { code: 'stopped' }))
  }
}
