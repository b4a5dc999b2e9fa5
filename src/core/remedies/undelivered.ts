/** Our continue was queued, and the host died before a turn took it. It goes in again under the same id. */
import { isCancelled } from '../stop.ts'
import type { Remedy } from './remedy.ts'

export const undelivered: Remedy = {
  name: 'undelivered',
  matches: (stop) => stop.unstarted === true,
  applies: ({ turn, note }) => !isCancelled(turn, note),
  guards: 'counted',
  due: ({ history, now }) => ({
    kind: 'at',
    code: 'undelivered',
    dueAt: Math.min(history.counts.undelivered?.at ?? now, now),
  }),
  means: (_, acting) => (acting === undelivered ? 'continue' : undefined),
}
