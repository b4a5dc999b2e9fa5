/** Each re-arm spends one of a goal's rounds. So after one has failed, the next waits for the route to answer. */
import { continuesSince } from '../job/counts.ts'
import { isPassing } from '../stop.ts'
import { withinMaxWait } from '../route/wait.ts'
import type { Remedy } from './remedy.ts'
import { answerInTime, canProbe, probeFor, probesFrom } from '../route/next-try.ts'

export const goalProbe: Remedy = {
  name: 'goal-probe',
  matches: isPassing,
  applies: (at) =>
    !!at.turn.goalId &&
    !at.tripped &&
    canProbe(at) &&
    continuesSince(at.history.counts, 'step').some(({ failed }) => failed),
  guards: [],
  due(at, below) {
    const usual = below(at.stop)
    if (usual.kind !== 'at') return usual
    const answeredAt = answerInTime(at, probesFrom(at))
    if (answeredAt === undefined) return withinMaxWait(at, probeFor(at, usual.code, probesFrom(at)))
    return { ...usual, dueAt: Math.max(usual.dueAt, answeredAt) }
  },
}
