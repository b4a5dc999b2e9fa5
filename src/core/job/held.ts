/** What a job's note says of its subagents' held requests. They share one wait for each route, and so does their parent. */
import { isSameRoute, type Route } from '../../log/events.ts'
import type { SessionNote } from '../note.ts'
import type { Situation } from '../situation.ts'
import type { Job } from './job.ts'

type Known = Pick<Situation, 'history' | 'note'>
type Held = NonNullable<SessionNote['held']>

/** A new job has had no hold, and a person's act begins each wait anew. */
export function heldOf({ history: { job, acts }, note: { held } }: Known): Held | undefined {
  if (held?.job !== job.startedAt) return undefined
  return held.acts === acts ? held : { ...held, acts, waits: [] }
}

export const heldSince = (known: Known, route: Route | undefined): number | undefined =>
  heldOf(known)?.waits.find((wait) => isSameRoute(wait, route))?.since

/** With no `since`, the wait for that route is over. */
export function withWait(known: Known, { provider, model }: Route, since?: number): Held {
  const { job, acts } = known.history
  const held = heldOf(known) ?? { job: job.startedAt, since: since ?? 0, tries: 0, acts, waits: [] }
  const others = held.waits.filter((wait) => !isSameRoute(wait, { provider, model }))
  return { ...held, waits: since === undefined ? others : [...others, { provider, model, since }] }
}

/** All that the plugin has done for the job, by its log and its note. */
export function rescuesOf(known: Known): Pick<Job, 'rescues' | 'rescuedSince'> {
  const { rescues, rescuedSince } = known.history.job
  const held = heldOf(known)
  if (!held?.tries) return { rescues, rescuedSince }
  return { rescues: { ...rescues, holds: held.tries }, rescuedSince: rescuedSince ?? held.since }
}
