/** The route has answered probes all along and refuses the work, as under a tokens-per-minute limit. */
import { HOUR, MINUTE } from '../settings.ts'
import type { Case, Situation } from '../situation.ts'
import { isPassing } from '../stop.ts'
import { detailOf, waitEnd, withinMaxWait } from '../route/wait.ts'
import { mayProbe } from './probing.ts'
import type { Due, Remedy } from './remedy.ts'
import { answersOf, probesFrom } from '../route/next-try.ts'

/** Its bound: one continue after each. The log cannot tell them from other continues, so the note lists them. */
const SLOW_WAITS_MS = [10 * MINUTE, HOUR, 6 * HOUR]

/** The slow continues sent since the last finished step or person's act. */
export function slowTurns({ history, note }: Situation): number[] {
  const since = history.counts.troubleSince?.turn ?? Infinity
  // One that is noted for the last turn has not gone out, unless it was a compaction, which starts no turn.
  const unsent = history.turn?.summary ? undefined : history.turn?.number
  return (note.slowAfterTurns ?? []).filter((turn) => turn >= since && turn !== unsent)
}

function due(at: Case): Due {
  const detail = detailOf(at.stop)
  if (at.stop.failure?.class === 'balance') return { kind: 'never', code: 'top-up', detail }
  const wait = SLOW_WAITS_MS[slowTurns(at).length]
  if (wait === undefined) return { kind: 'never', code: 'work-refused', detail }
  return { kind: 'at', code: 'slow-retry', detail, dueAt: Math.max(probesFrom(at), at.stop.at + wait) }
}

export const slowRetry: Remedy = {
  name: 'slow-retry',
  matches: isPassing,
  applies(at) {
    const { answeredAt, recoveredAt } = answersOf(at)
    return mayProbe(at) && answeredAt >= probesFrom(at) && recoveredAt <= at.stop.at
  },
  guards: [],
  due: (at) => withinMaxWait(at, { ...due(at), routeUntil: waitEnd(at) }),
}
