/** A quota is used up, and the provider says when it resets. The work goes on then. */
import { ATTEMPTS, retryAt, statedTime } from '../route/wait.ts'
import type { Remedy } from './remedy.ts'

export const statedReset: Remedy = {
  name: 'stated-reset',
  matches: (stop) => stop.failure?.class === 'quota-window' && statedTime(stop) !== undefined,
  guards: [ATTEMPTS],
  due: (at) => retryAt(at, 0),
}
