/** Which sessions the plugin watches, by `liveWatch`, `scanMode` and `targetSessionId`. */
import type { Situation } from '../../core/situation.ts'
import type { Env } from '../env.ts'

const isScanned = ({ settings }: Env, id: string): boolean => settings.scanMode || settings.targetSessionId === id

export function beginBootWork(env: Env, id: string): void {
  if (!env.settings.liveWatch && isScanned(env, id)) env.memory.of(id).bootWork = true
}

export const isFollowed = ({ settings, memory }: Env, id: string): boolean =>
  settings.liveWatch || memory.peek(id)?.bootWork === true

export function isWatched(env: Env, { history: { header, turn }, loaded, host }: Situation): boolean {
  if (!loaded && !isScanned(env, header.id)) return false
  const failedSinceBoot = turn?.ending?.kind === 'error' && turn.activeAt > host.readyAt
  return env.settings.liveWatch || (isFollowed(env, header.id) && !failedSinceBoot)
}
