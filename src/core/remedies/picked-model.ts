/** A wait belongs to a route. When the person picks another model, the work goes on there. */
import { hasNewRoute } from '../history/route.ts'
import { isPassing } from '../stop.ts'
import { waitEnd } from './failed.ts'
import type { Remedy } from './remedy.ts'
import { atOnce } from './restart.ts'

export const pickedModel: Remedy = {
  name: 'picked-model',
  matches: (stop) => isPassing(stop) || !!stop.failure?.cause,
  applies: (at) => hasNewRoute(at.history) && at.now < waitEnd(at),
  isOn: () => true,
  guards: [],
  due: atOnce('model-picked'),
}
