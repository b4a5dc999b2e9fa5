/** Continues are used up, so the route is asked for one token instead. Down and then an answer earns one continue. */
import type { Case } from '../situation.ts'
import { isPassing } from '../stop.ts'
import { FUNDS } from './balance.ts'
import { ATTEMPTS, withinMaxWait } from '../route/wait.ts'
import type { Remedy } from './remedy.ts'
import { canProbe, earnedContinue, probeFor, probesFrom } from '../route/next-try.ts'

export const mayProbe = (at: Case): boolean =>
  (at.tripped === ATTEMPTS.name || at.tripped === FUNDS.name) && canProbe(at)

export const probing: Remedy = {
  name: 'probing',
  matches: isPassing,
  applies: mayProbe,
  guards: [],
  due(at) {
    const from = probesFrom(at)
    return withinMaxWait(at, earnedContinue(at, from) ?? probeFor(at, at.tripped ?? ATTEMPTS.name, from))
  },
}
