/** A wait belongs to a route. When the person picks another model, the work goes on there. */
import { hasNewRoute } from '../history/route.ts'
import { isPassing } from '../stop.ts'
import { waitEnd } from '../route/wait.ts'
import type { Remedy } from './remedy.ts'

export const pickedModel: Remedy = {
  name: 'picked-model',
  matches: (stop) => isPassing(stop) || !!stop.failure?.cause,
  applies: (at) => hasNewRoute(at.history) && at.now < waitEnd(at),
  isOn: () => true,
  guards: [],
  // However long the wait has lasted, the pick is new.
  due: (at) => ({ kind: 'at', code: 'model-picked', dueAt: Math.min(at.stop.at, at.now), since: at.now }),
}
