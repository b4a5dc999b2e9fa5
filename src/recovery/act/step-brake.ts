/** Applies the loop brake and the cap on tokens before each step, in top-level sessions and subagents alike. */
import { named } from '../../core/history/told.ts'
import { descriptionOf } from '../../core/history/types.ts'
import { type BrakeNote, brakeNoteId } from '../../core/message-id.ts'
import {
  type Braking,
  brakingIn,
  brakingOf,
  mayMeetCap,
  tellOfCycle,
  tellOfSubagent,
} from '../../core/progress/brake.ts'
import { describeRepeated } from '../../core/progress/circles.ts'
import { inWords } from '../../core/reasons.ts'
import type { HostMessage, LiveSession, StepGate } from '../../host/types.ts'
import { toMessageRef } from '../../log/to-event.ts'
import type { Env } from '../env.ts'
import type { LiveView } from '../gather/live-view.ts'
import { topLevelOf } from '../gather/relatives.ts'
import { logUnsent } from './sending.ts'

export function stepBrake(env: Env, view: LiveView): StepGate {
  const { settings, sessions, journal, notes, owners, signal } = env

  function note(session: LiveSession, kind: BrakeNote, text: string, place = 0): HostMessage {
    return session.notice(brakeNoteId(session.id, `${view.eventCount(session)}.${place}`, kind), text, text)
  }

  function brakingFor(session: LiveSession, topLevel: LiveSession, bringsNews: boolean): Braking | undefined {
    const own = bringsNews ? undefined : brakingOf(view.history(session).job.counts, settings)
    const job = own || mayMeetCap(view.history(topLevel).job.counts, settings) ? view.ifKnown(topLevel) : undefined
    return job && brakingIn(job, own)
  }

  function end(
    session: LiveSession,
    topLevel: LiveSession,
    { code, repeated }: Extract<Braking, { kind: 'end' }>,
  ): void {
    const history = view.history(session)
    const why = inWords({ code, detail: repeated && describeRepeated(repeated) })
    journal.say(`ended the turn session=${session.id}: ${why}`)
    logUnsent(session, brakeNoteId(session.id, `${view.eventCount(session)}`, code), `The turn was ended: ${why}`)
    // The top-level session counts them for the job.
    for (const above of new Set(
      session === topLevel ? [] : [topLevel, env.host.live(session.header.parent ?? '') ?? topLevel],
    )) {
      const name = named(session.id, descriptionOf(history, view.history(topLevel)))
      if (repeated) (sessions.loaded(above).brakedSubagents ??= []).push(tellOfSubagent(name, repeated))
    }
    if (!history.goal || !session.isGoalArmed()) return
    // The goal's next round would start at once.
    notes.update(session.id, { goal: { id: history.goal.id, armedBy: owners.process, failed: true } })
    session.disarmGoal()
  }

  return (session, { number, messages }) => {
    const topLevel = signal.aborted ? undefined : topLevelOf(env, session.id)
    if (!topLevel || (number === 1 && messages.length === 0)) return []
    const isSubagent = session !== topLevel
    const refs = messages.map(toMessageRef)
    const braking = brakingFor(
      session,
      topLevel,
      refs.some(({ from }) => from === 'report'),
    )
    // A subagent's task looks like a headless prompt. To refuse a round's first step would pause or block its goal.
    const hasPersons = refs.some(({ from, headless }) => from === 'person' && !(isSubagent && headless))
    if (braking?.kind === 'end' && !hasPersons && (number > 1 || isSubagent)) {
      end(session, topLevel, braking)
      return 'end'
    }
    const ofSubagents = sessions.loaded(session).brakedSubagents?.splice(0) ?? []
    const added = ofSubagents.map((text, place) => note(session, 'subagent', text, place))
    if (braking?.kind !== 'tell' || hasPersons) return added
    journal.say(`${session.id} goes in circles, and its model is told: ${describeRepeated(braking.repeated)}`)
    return [...added, note(session, 'cycle', tellOfCycle(braking.repeated))]
  }
}
