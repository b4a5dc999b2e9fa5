/** A key is missing or refused. Only a person can mend that, and a probe shows when they have. */
import type { Remedy } from './remedy.ts'
import { answersOf, canProbe, earnedContinue, notTheRoutesFault, probeFor, probesAreOn } from './route.ts'

export const credential: Remedy = {
  name: 'credential',
  matches: ({ failure }) => failure?.cause === 'credential',
  applies: canProbe,
  isOn: probesAreOn,
  guards: [],
  due: (at) =>
    earnedContinue(at) ??
    (answersOf(at).answeredAt >= at.stop.at ? notTheRoutesFault(at) : probeFor(at, 'credential', at.stop.at, 'rare')),
}
