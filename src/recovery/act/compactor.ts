/** Runs a compaction that a plan calls for. The log says how it went, and own state says what the log does not. */
import { MINUTE } from '../../core/settings.ts'
import type { LiveSession } from '../../host/types.ts'
import { detach, withDeadline } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'

/** Past this a compaction is ended, also with the stall watch off, and counts as a passing failure. */
const LONGEST_COMPACTION_MS = 30 * MINUTE

/** It begins in this tick. Nothing waits for it, since a summary takes as long as an answer. */
export function startCompaction(env: Env, session: LiveSession, turn: number): void {
  const running = withDeadline(env, LONGEST_COMPACTION_MS, (signal) => session.compact(signal))
  // The task below does not start once the plugin is unloading.
  running.catch(() => undefined)
  detach(env, `${session.id} could not be compacted`, async () => {
    const outcome = await running
    if (outcome === 'impossible') env.notes.update(session.id, { uncompactableTurn: turn })
    if (outcome === 'stopped') env.notes.update(session.id, { cancelledTurn: turn })
  })
}
