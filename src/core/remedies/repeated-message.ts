/** The turn took a person's message from the queue and ended before the model saw it. That message is sent again. */
import { swallowedIds } from '../queue/input.ts'
import type { Remedy } from './remedy.ts'
import { restart } from './restart.ts'

export const repeatedMessage: Remedy = {
  ...restart,
  name: 'repeated-message',
  applies: (at) => swallowedIds(at).length > 0,
  means: (at) => (swallowedIds(at).length > 0 ? 'repeat-message' : undefined),
}
