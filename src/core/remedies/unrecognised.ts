/** No rule knows this failure's words, so a probe decides: a route that is down is waited for, and else it gets one try. */
import { mendsOf } from '../job/counts.ts'
import type { Case } from '../situation.ts'
import { detailOf, waitEnd, withinMaxWait } from '../route/wait.ts'
import type { Due, Remedy } from './remedy.ts'
import { answerInTime, canProbe, earnedContinue, notTheRoutesFault, probeFor, probesAreOn } from '../route/next-try.ts'

function singleTry(at: Case): Due {
  const { history, stop, settings } = at
  if (mendsOf(history.counts, 'unrecognised') > 0) return notTheRoutesFault(at)
  const dueAt = stop.at + settings.retryDelayMs
  return withinMaxWait(at, { kind: 'at', code: 'unrecognised', detail: detailOf(stop), dueAt, routeUntil: waitEnd(at) })
}

export const unrecognised: Remedy = {
  name: 'unrecognised',
  matches: ({ failure }) => failure?.cause === 'unrecognised',
  applies: canProbe,
  isOn: probesAreOn,
  guards: [],
  due: (at) =>
    earnedContinue(at) ?? (answerInTime(at) === undefined ? probeFor(at, 'unrecognised', at.stop.at) : singleTry(at)),
}
