/** A stored session as the host that ran it would judge it now. */
import { plan } from '../core/plan.ts'
import type { Situation } from '../core/situation.ts'
import type { Plan } from '../core/step.ts'

/** `held`: a live host has the session loaded, so its turn and its background work may still be running. */
export function asItStands(stored: Situation, held: boolean): { situation: Situation; planned: Plan } {
  const { history, note, host } = stored
  const { turn, job, person } = history
  const session = held
    ? { loaded: true, running: !!turn && !turn.ending, background: job.background[0] && ('command' as const) }
    : {}
  if (stored.access.archived) {
    const situation = { ...stored, session }
    const planned = plan(situation)
    // Archiving ends no turn, and undoes no answer.
    const stands = planned.code === 'completed' || planned.code === 'running'
    return { situation, planned: stands ? planned : { state: planned.state, code: 'archived', action: 'none' } }
  }
  // With no note the plugin was not there, and a prompt that came through no web client is the only sign.
  if (!(note.ran ? note.ran.headless : person?.headless && !history.header.subagent)) {
    const situation = { ...stored, session }
    return { situation, planned: plan(situation) }
  }
  const ran = { profile: host.profile, turn: turn?.number ?? 0, headless: true }
  const situation = { ...stored, session, note: { ...note, ran }, host: { ...host, headless: true } }
  const planned = plan(situation)
  // Nothing revives a headless run.
  const { state, code, detail } = planned
  return { situation, planned: held ? planned : { state, code, detail, action: 'none' } }
}
