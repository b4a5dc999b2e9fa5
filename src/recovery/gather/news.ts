/** When running work last showed something new, and what its subagents ask. A poll whose result stays the same shows nothing. */
import type { Wait } from '../../core/history/turn.ts'
import { cycleOf } from '../../core/progress/cycles.ts'
import type { Situation } from '../../core/situation.ts'
import type { LiveSession } from '../../host/types.ts'
import type { Env } from '../env.ts'
import type { LiveView } from './live-view.ts'
import { topLevelOf } from './relatives.ts'

/** A command that is run twice is not yet a poll. */
const LEAST_POLLS = 3

/** The host refuses a subagent's approval at once, so only a question can wait. */
export const waitOf = (view: LiveView, subagent: LiveSession): Wait | undefined =>
  view.history(subagent).turn?.waits.find(({ kind }) => kind !== 'approval')

function lastNewsOf(view: LiveView, session: LiveSession): number {
  const { turn, job } = view.history(session)
  const cycle = cycleOf(job.counts.calls)
  if (turn?.waits.length || session.asking()) return Infinity
  return cycle && cycle.repeats >= LEAST_POLLS ? cycle.since : view.lastOutputAt(session)
}

/** For a top-level session, with the subagents below it. */
export function withLastNews(env: Env, view: LiveView, session: LiveSession, situation: Situation): Situation {
  const { running, background } = situation.session
  if (!env.settings.liveWatch || (!running && background !== 'subagent')) return situation
  const below = env.host
    .liveSessions()
    .filter((other) => other.header.subagent && topLevelOf(env, other.id) === session)
  const times = [session, ...below].map((each) => lastNewsOf(view, each))
  const lastNewsAt = Math.max(...times, env.sessions.loaded(session).subagentEndedAt ?? 0)
  const subagentWait = below.flatMap((each) => (each.isRunning() && waitOf(view, each)) || [])[0]
  const news = { lastNewsAt: Math.min(lastNewsAt, situation.now), subagentWait }
  return { ...situation, session: { ...situation.session, ...news } }
}
