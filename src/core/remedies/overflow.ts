/** The conversation no longer fits the model. The host is asked to compact it, and the work goes on if it shrank. */
import { describeFailure } from '../failure/describe.ts'
import type { Guard } from '../job/guards.ts'
import type { Case } from '../situation.ts'
import type { Stop } from '../stop.ts'
import { detailOf } from '../route/wait.ts'
import type { Due, Remedy } from './remedy.ts'
import { atOnce, RESTART_LOOP } from './restart.ts'

const COMPACTIONS: Guard = {
  name: 'keeps-overflowing',
  counted: 'compactions after overflows',
  // The compaction that has just finished has yet to get its continue.
  count: ({ prompt }, _settings, stop) => Math.max(prompt.compactions - Number(stop?.shrank === true), 0),
  limit: () => 2,
}

function due(at: Case, below: (stop: Stop) => Due): Due {
  const { turn, stop, note } = at
  const { outcome, error: message, failure } = turn.summary ?? {}
  if (outcome === 'shrank') return atOnce('compacted')(at)
  if (outcome === 'under-way' && at.loaded) return { kind: 'never', code: 'compacting' }
  if (note.uncompactableTurn === turn.number) return { kind: 'never', code: 'cannot-compact', detail: detailOf(stop) }
  if (!failure) return { ...atOnce('overflow')(at), detail: detailOf(stop) }
  if (failure.class === 'permanent' && failure.cause !== 'credential') {
    return { kind: 'never', code: 'cannot-compact', detail: describeFailure({ message }) }
  }
  return below({ ...stop, ending: { kind: 'error', failure: { message } }, failure })
}

export const overflow: Remedy = {
  name: 'overflow',
  matches: ({ failure }) => failure?.cause === 'context',
  isOn: () => true,
  guards: [COMPACTIONS, RESTART_LOOP],
  due,
  prepare: ({ stop }) => (stop.shrank ? undefined : 'compact'),
}
