/** The provider failed, in a way that a wait, a key or another model may mend. */
import { nextTry, QUICK_TRIES } from '../route/next-try.ts'
import { isPassing } from '../stop.ts'
import type { Remedy } from './remedy.ts'

export const provider: Remedy = {
  name: 'provider',
  // What a fallback refuses, the session's own model may well take.
  matches: (stop) =>
    isPassing(stop) || !!stop.failure?.cause || (!!stop.failure && !stop.failure.refused && !!stop.note.fallback),
  guards: QUICK_TRIES,
  due: nextTry,
}
