/** The conversation no longer fits the model. The host is asked to compact it, and the work goes on if it shrank. */
import { describeFailure } from '../failure/describe.ts'
import type { Guard } from '../job/guards.ts'
import type { Stoppage } from '../situation.ts'
import { nextTry } from '../route/next-try.ts'
import { detailOf } from '../route/wait.ts'
import { atOnce, type Due, type Remedy } from './remedy.ts'
import { RESTART_LOOP } from './restart.ts'

const COMPACTIONS: Guard = {
  name: 'keeps-overflowing',
  counted: 'compactions after overflows',
  // The compaction that has just finished has yet to get its continue.
  count: (counts, _settings, stop) => Math.max(counts.compactions - Number(stop?.shrank === true), 0),
  limit: () => 2,
}

function due(stoppage: Stoppage): Due {
  const { turn, stop, note, session } = stoppage
  const { outcome, error: message, failure } = turn.summary ?? {}
  if (outcome === 'shrank') return atOnce('compacted')(stoppage)
  if (outcome === 'under-way' && session.loaded) return { kind: 'never', code: 'compacting' }
  if (note.uncompactableTurn === turn.number) return { kind: 'never', code: 'cannot-compact', detail: detailOf(stop) }
  if (!failure) return { ...atOnce('overflow')(stoppage), detail: detailOf(stop) }
  if (failure.class === 'permanent' && failure.cause !== 'credential') {
    return { kind: 'never', code: 'cannot-compact', detail: describeFailure({ message }) }
  }
  return nextTry({ ...stoppage, stop: { ...stop, ending: { kind: 'error', failure: { message } }, failure } })
}

export const overflow: Remedy = {
  name: 'overflow',
  matches: ({ failure }) => failure?.cause === 'context',
  guards: [COMPACTIONS, RESTART_LOOP],
  due,
  compactsFirst: (stop) => !stop.shrank,
}
