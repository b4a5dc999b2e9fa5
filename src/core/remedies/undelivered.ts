/** Our continue was queued, and the host died before a turn took it. It goes in again under the same id. */
import type { Remedy } from './remedy.ts'

export const undelivered: Remedy = {
  name: 'undelivered',
  matches: (stop) => stop.unstarted === true,
  guards: 'counted',
  due: ({ history, now }) => ({
    kind: 'at',
    code: 'undelivered',
    dueAt: Math.min(history.job.counts.undelivered?.at ?? now, now),
  }),
}
