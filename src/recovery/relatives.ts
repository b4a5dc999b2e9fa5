/** What other sessions say about this one: its cut-off subagents, and where its person has gone. */
import type { History } from '../core/history.ts'
import type { CutChild } from '../core/situation.ts'
import { judgeTurn, wasCutOff } from '../core/verdict.ts'
import type { SessionHeader } from '../log/events.ts'
import type { Catalog } from './catalog.ts'
import type { Env } from './env.ts'

/** Far above any real depth of delegation. It ends a cycle in damaged headers. */
const DEEPEST = 32

/** The top-level session above a subagent, which is the only one that the host lets us wake. */
export async function rootOf(catalog: Catalog, header: SessionHeader): Promise<string | undefined> {
  let current: SessionHeader | undefined = header
  for (let depth = 0; current?.subagent && depth < DEEPEST; depth++) {
    const parent: string | undefined = current.parent
    current = parent ? (await catalog.entry(parent).catch(() => undefined))?.header : undefined
  }
  return current?.subagent ? undefined : current?.id
}

export async function cutChildrenOf(env: Env, catalog: Catalog, id: string, staleWillDo: boolean): Promise<CutChild[]> {
  const { host, notes, settings, clock } = env
  const oldest = clock.now() - settings.scanWindowMs
  const children: CutChild[] = []
  for (const { header, ending, activeAt } of catalog.entries()) {
    if (!header.subagent || ending?.kind === 'completed' || activeAt < oldest || host.live(header.id)) continue
    if ((await rootOf(catalog, header)) !== id) continue
    const history = await catalog.history(header.id, { staleWillDo }).catch(() => undefined)
    const note = notes.session(header.id)
    if (history?.turn && wasCutOff(history.turn, note) && judgeTurn(history, settings, note).code !== 'stopped') {
      children.push({ id: header.id, at: history.turn.activeAt })
    }
  }
  return children
}

/** A session in which the person has written since this one stopped, where that shows that they left this one. */
export async function successorOf(
  { host, notes, clock }: Env,
  catalog: Catalog,
  { header, turn, person }: History,
): Promise<string | undefined> {
  if (!turn) return undefined
  // Before the plugin's first run, starting afresh in the same folder was the way past a failure.
  const failedUnwatched = turn.ending?.kind === 'error' && turn.activeAt < notes.firstRunAt(clock.now())
  const mayReplace = (other: SessionHeader): boolean =>
    (other.parent === header.id && other.createdAt >= (person?.at ?? 0)) ||
    (failedUnwatched && other.cwd !== undefined && other.cwd === header.cwd)
  const stored = catalog.entries().filter(({ writtenAt }) => writtenAt > turn.activeAt)
  const others = new Map([...stored, ...host.liveSessions()].map((other) => [other.header.id, other.header]))
  for (const [id, other] of others) {
    if (id === header.id || other.subagent || !mayReplace(other)) continue
    if (await catalog.wasPromptedAfter(id, turn.activeAt).catch(() => false)) return id
  }
  return undefined
}
