/** Which sessions the plugin watches, by `liveWatch`, `scanMode` and `targetSessionId`. */
import { isTruncation } from '../../core/history/shortfall.ts'
import type { Situation } from '../../core/situation.ts'
import type { Env } from '../env.ts'

const isScanned = ({ settings }: Env, id: string): boolean => settings.scanMode || settings.targetSessionId === id

export function beginBootWork(env: Env, id: string): void {
  if (!env.settings.liveWatch && isScanned(env, id)) env.sessions.of(id).bootWork = true
}

export const isFollowed = ({ settings, sessions }: Env, id: string): boolean =>
  settings.liveWatch || sessions.peek(id)?.bootWork === true

export function isWatched(env: Env, { history: { header, turn }, session, host }: Situation): boolean {
  // A headless run has its own task. It revives nothing that an earlier one left.
  if (host.headless && (!session.loaded || turn?.reloaded)) return false
  if (!session.loaded && !isScanned(env, header.id)) return false
  const failedSinceBoot =
    !!turn && (turn.ending?.kind === 'error' || isTruncation(turn.ending)) && turn.activeAt > host.readyAt
  return env.settings.liveWatch || (isFollowed(env, header.id) && !failedSinceBoot)
}
