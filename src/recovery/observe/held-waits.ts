/** Keeps what a top-level session knows of its held subagents: which of them wait, and since when each route has failed them. */
import { requestedRoute } from '../../core/history/route.ts'
import { heldOf, heldSince, withWait } from '../../core/job/held.ts'
import { hasRecovered } from '../../core/route/health.ts'
import type { HeldSubagent } from '../../core/situation.ts'
import type { LiveSession } from '../../host/types.ts'
import type { Route } from '../../log/events.ts'
import type { Env } from '../env.ts'
import type { LiveView } from '../gather/live-view.ts'
import { topLevelOf } from '../gather/relatives.ts'

export class HeldWaits {
  readonly #env: Env
  readonly #view: LiveView
  readonly #onChange: (id: string) => void

  constructor(env: Env, view: LiveView, onChange: (id: string) => void) {
    this.#env = env
    this.#view = view
    this.#onChange = onChange
  }

  /** Later subagents join the wait that is under way, so a workflow of many does not wait that many times. */
  begin(topLevel: LiveSession, route: Route, at: number): void {
    const { notes, routes, sessions } = this.#env
    const known = this.#view.of(topLevel)
    const since = heldSince(known, route)
    if (since !== undefined && since <= at && !hasRecovered(routes.health(route), since)) return
    sessions.loaded(topLevel).hasNoWait = false
    notes.update(topLevel.id, { held: withWait(known, route, at) })
  }

  countTry(topLevel: LiveSession): void {
    const held = heldOf(this.#view.of(topLevel))
    if (held) this.#env.notes.update(topLevel.id, { held: { ...held, tries: held.tries + 1 } })
  }

  /** Any session of the job has had an answer, which ends the wait for that route. */
  sawAnswer(session: LiveSession): void {
    const { sessions, notes } = this.#env
    const topLevel = topLevelOf(this.#env, session.id)
    const known = topLevel && !sessions.loaded(topLevel).hasNoWait ? this.#view.ifKnown(topLevel) : undefined
    if (!topLevel || !known) return
    const route = requestedRoute(this.#view.history(session))
    if (route && heldSince(known, route) !== undefined) notes.update(topLevel.id, { held: withWait(known, route) })
    else sessions.loaded(topLevel).hasNoWait = !heldOf(known)?.waits.length
  }

  /** With no `wait`, the subagent no longer waits. */
  show(subagent: LiveSession, wait?: Omit<HeldSubagent, 'firstSince'>): void {
    const topLevel = topLevelOf(this.#env, subagent.header.parent ?? '')
    if (!topLevel) return
    const held = (this.#env.sessions.loaded(topLevel).held ??= new Map<string, HeldSubagent>())
    const before = held.get(subagent.id)
    const shown = wait && { ...wait, firstSince: before?.firstSince ?? wait.since }
    if (JSON.stringify(before) === JSON.stringify(shown)) return
    if (shown) held.set(subagent.id, shown)
    else held.delete(subagent.id)
    this.#onChange(topLevel.id)
  }

  idsBelow(topLevel: LiveSession): string[] {
    return [...(this.#env.sessions.loaded(topLevel).held?.keys() ?? [])]
  }
}
