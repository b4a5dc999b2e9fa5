/** What other sessions say about this one: its cut-off subagents, and where its person has gone. */
import { descriptionOf, type History } from '../../core/history/types.ts'
import { withAbort } from '../../core/history/unlogged-abort.ts'
import type { SessionFacts } from '../../core/situation.ts'
import { type CutChild, stopOf, wasCutOff } from '../../core/stop.ts'
import type { LiveSession } from '../../host/types.ts'
import type { SessionHeader } from '../../log/events.ts'
import type { Env } from '../env.ts'
import { type Catalog, DEEPEST } from '../scan/catalog.ts'
import { unlessUnreadable } from '../scan/store.ts'

/** The session itself, unless it is a subagent. Nothing where a subagent's creator is not loaded. */
export function topLevelOf({ host }: Env, id: string): LiveSession | undefined {
  let session = host.live(id)
  for (let depth = 0; session?.header.subagent && depth < DEEPEST; depth++) {
    session = session.header.parent === undefined ? undefined : host.live(session.header.parent)
  }
  return session?.header.subagent ? undefined : session
}

/** A command from before the job began, such as a server, is not the job's. */
export function backgroundOf(env: Env, session: LiveSession, { job }: History): SessionFacts['background'] {
  const isAwaited = (id: string): boolean => job.background.some((work) => work.id === id)
  // The host saves and unloads a subagent that has ended, and only then tells its parent.
  const isAtWork = (other: LiveSession): boolean => other.header.subagent && (other.isRunning() || isAwaited(other.id))
  const atWork = env.host.liveSessions().filter(isAtWork)
  if (atWork.some(({ id }) => topLevelOf(env, id) === session)) return 'subagent'
  // Times alone mislead once a clock has been set back, and a log misses what another plugin has started.
  const isOwn = session.commands().some(({ id, startedAt }) => isAwaited(id) || startedAt >= job.startedAt)
  // A headless host ends its commands, and waits for none.
  return isOwn && !env.host.isHeadless() ? 'command' : undefined
}

export async function cutChildrenOf(
  env: Env,
  catalog: Catalog,
  parent: History,
  staleWillDo: boolean,
): Promise<CutChild[]> {
  const { host, notes, settings, clock, sessions } = env
  const oldest = clock.now() - settings.scanWindowMs
  const children: CutChild[] = []
  for (const { header, stop } of sessions.tails()) {
    if (!header.subagent || !stop || stop.ending.kind === 'completed' || stop.at < oldest || host.live(header.id))
      continue
    if ((await catalog.rootOf(header).catch(() => undefined)) !== parent.header.id) continue
    const stored = await unlessUnreadable(catalog.history(header.id, { staleWillDo }))
    const note = notes.session(header.id)
    const history = stored && withAbort(stored.history, note.aborted)
    if (
      history?.turn &&
      wasCutOff(history.turn, note) &&
      stopOf(history, history.turn, note).ending.kind !== 'aborted'
    ) {
      const { activeAt: at, number } = history.turn
      children.push({ id: header.id, description: descriptionOf(history, parent), at, restarted: number > 1 })
    }
  }
  return children
}

/** A subagent whose log is missing or damaged has none. */
export async function lastWordsOf(catalog: Catalog, { job }: History): Promise<SessionFacts['lastWords']> {
  const found: NonNullable<SessionFacts['lastWords']> = {}
  for (const { id } of job.lost.filter(({ isSubagent }) => isSubagent)) {
    found[id] = (await unlessUnreadable(catalog.lastWords(id))) ?? { finished: false }
  }
  return found
}

/**
 * A session in which the person has written since this one stopped, where that shows that they left this one. Hosts
 * after 0.2.1-rc.3 do not record a fork's source (read, not run), so there the original is resumed.
 */
export async function successorOf(
  { host, notes, clock, sessions }: Env,
  catalog: Catalog,
  { header, turn, person }: History,
): Promise<string | undefined> {
  if (!turn) return undefined
  // Before the plugin's first run, starting afresh in the same folder was the way past a failure.
  const failedUnwatched = turn.ending?.kind === 'error' && turn.activeAt < notes.firstRunAt(clock.now())
  const mayReplace = (other: SessionHeader): boolean =>
    (other.parent === header.id && other.createdAt >= (person?.at ?? 0)) ||
    (failedUnwatched && other.cwd !== undefined && other.cwd === header.cwd)
  const stored = sessions.tails().filter(({ writtenAt }) => writtenAt > turn.activeAt)
  const others = new Map([...stored, ...host.liveSessions()].map((other) => [other.header.id, other.header]))
  for (const [id, other] of others) {
    if (id === header.id || other.subagent || !mayReplace(other)) continue
    if (await unlessUnreadable(catalog.wasPromptedAfter(id, turn.activeAt))) return id
  }
  return undefined
}
