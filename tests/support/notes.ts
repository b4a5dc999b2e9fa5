import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

/** What the plugin has on disk about a session, for what no status shows. */
export function noteOf(world, sessionId) {
  const files = globSync(join(world.home, 'dsh-autoresume', 'sessions', '*.json'))
  return files.map((file) => JSON.parse(readFileSync(file, 'utf8'))).find(({ session }) => session === sessionId)
}
