/**
 * A fork can be cut from before its source's `/autoresume fallback off`, and still holds that conversation. So it may leave
 * only if its source may. Where that cannot be told, it stays.
 */
import { isFallbackOn } from '../../core/fallback/routes.ts'
import type { History } from '../../core/history/types.ts'
import type { Situation } from '../../core/situation.ts'
import { orIfUnknown } from '../../own-state/records.ts'
import type { Env } from '../env.ts'
import type { LiveView } from './live-view.ts'
import type { Source } from '../sessions.ts'
import { type Catalog, DEEPEST } from '../scan/catalog.ts'

const asksItsSource = ({ header, stays, isFork }: Source): boolean =>
  stays === undefined && (!!isFork || header.parent !== undefined)

/** Reads the logs that `withSources` will ask for. One that cannot be read is left out. */
export async function lookUpSources(env: Env, view: LiveView, catalog: Catalog, history: History): Promise<void> {
  const { settings, host, sessions } = env
  if (!isFallbackOn(settings) || !asksItsSource(history)) return
  const sources = new Map<string, Source>()
  let next: Source | undefined = history
  while (next?.header.parent !== undefined && asksItsSource(next) && !sources.has(next.header.parent)) {
    const id: string = next.header.parent
    const live = host.live(id)
    next = live ? view.history(live) : (await catalog.history(id, {}).catch(() => undefined))?.history
    if (next) sources.set(id, { header: next.header, stays: next.stays, isFork: next.isFork })
  }
  sessions.of(history.header.id).sources = sources
}

/** With no `await`, since the command may be typed in a loaded source at any moment. */
export function withSources(env: Env, view: LiveView, situation: Situation): Situation {
  const { history } = situation
  if (!asksItsSource(history)) return situation
  const read = env.sessions.peek(history.header.id)?.sources
  function stays(session: Source, depth: number): boolean {
    const id = session.header.parent
    if (!asksItsSource(session)) return !!session.stays
    // The note is newer than our read where another process has the source loaded.
    if (id === undefined || depth >= DEEPEST || orIfUnknown(() => env.notes.session(id).stays, true)) return true
    const live = env.host.live(id)
    const source = live ? view.history(live) : read?.get(id)
    return !source || stays(source, depth + 1)
  }
  return stays(history, 0)
    ? { ...situation, history: { ...history, stays: true }, routing: { ...situation.routing, keptBySource: true } }
    : situation
}
