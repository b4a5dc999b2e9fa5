/** A key is missing or refused. Only a person can mend that, and a probe shows when they have. */
import { mendsOf } from '../job/counts.ts'
import type { Case } from '../situation.ts'
import type { Due, Remedy } from './remedy.ts'
import { answerInTime, canProbe, earnedContinue, notTheRoutesFault, probeFor, probesAreOn } from '../route/next-try.ts'

/** The host went down before it could probe, and may have come back with another key. That earns one try. */
function afterFirstAnswer(at: Case, answeredAt: number): Due {
  const { stop, host, history } = at
  const restartedSince = stop.at < host.readyAt && answeredAt >= host.readyAt
  if (!restartedSince || mendsOf(history.counts, 'credential') > 0) return notTheRoutesFault(at)
  return { kind: 'at', code: 'provider-back', dueAt: answeredAt, since: stop.at }
}

export const credential: Remedy = {
  name: 'credential',
  matches: ({ failure }) => failure?.cause === 'credential',
  applies: canProbe,
  isOn: probesAreOn,
  guards: [],
  due(at) {
    const answeredAt = answerInTime(at)
    const usual =
      answeredAt === undefined ? probeFor(at, 'credential', at.stop.at, 'rare') : afterFirstAnswer(at, answeredAt)
    return earnedContinue(at) ?? usual
  },
}
