/** Answers the host, request by request, where a session's conversation goes. It saves nothing. */
import { awayOf, whyMustLeave } from '../../core/fallback/away.ts'
import { insteadForSubagent, insteadOf, leftFallback } from '../../core/fallback/consent.ts'
import { subagentModel } from '../../core/fallback/subagents.ts'
import type { Situation } from '../../core/situation.ts'
import type { LiveSession, Steering } from '../../host/types.ts'
import type { Route, Selection } from '../../log/events.ts'
import type { Env } from '../env.ts'
import type { LiveView } from '../gather/live-view.ts'
import { topLevelOf } from '../gather/relatives.ts'
import { withSources } from '../gather/sources.ts'

interface Switching extends Pick<Steering, 'picked'> {
  mayBeAway(session: LiveSession): boolean
}

export class Router implements Steering {
  readonly #env: Env
  readonly #view: LiveView
  readonly #switching: Switching
  #isStarted = false

  constructor(env: Env, view: LiveView, switching: Switching) {
    this.#env = env
    this.#view = view
    this.#switching = switching
  }

  /** No request passes through us until some session is away, or has a subagent. */
  start(): void {
    if (!this.#isStarted && !this.#env.settings.dryRun) this.#env.host.steer(this)
    this.#isStarted = true
  }

  modelFor(session: LiveSession, own: Selection): Selection | undefined {
    const wanted = this.#wanted(session, own)
    return this.insteadOf(session, wanted ?? own) ?? wanted
  }

  insteadOf(session: LiveSession, route: Route): Selection | undefined {
    const topLevel = topLevelOf(this.#env, session.id)
    if (!topLevel || (session === topLevel && !this.#switching.mayBeAway(session))) return undefined
    const situation = withSources(this.#env, this.#view, this.#view.ifKnown(topLevel) ?? this.#byLogAlone(topLevel))
    return (session === topLevel ? insteadOf : insteadForSubagent)(situation, route)
  }

  picked(session: LiveSession, selection: Selection): void {
    this.#switching.picked(session, selection)
  }

  /** The note that bars a subagent's model may be gone by its next step, so it is told ahead. It may append to the log. */
  settleSubagent(subagent: LiveSession): void {
    const selected = this.#env.settings.dryRun ? undefined : (subagent.selected() ?? subagent.ownModel())
    const instead = selected && this.insteadOf(subagent, selected)
    if (instead) subagent.select(instead)
  }

  settleSubagents(): void {
    for (const session of this.#env.host.liveSessions()) if (session.header.subagent) this.settleSubagent(session)
  }

  #wanted(session: LiveSession, own: Selection): Selection | undefined {
    const topLevel = topLevelOf(this.#env, session.id)
    const known = topLevel && this.#switching.mayBeAway(topLevel) ? this.#view.ifKnown(topLevel) : undefined
    const noted = known && awayOf(known)
    // A summary or a title is meant for the last request's model, which may be a fallback that the session has left.
    if (!topLevel || !noted) return known && session === topLevel ? leftFallback(known, own)?.home : undefined
    const away = { ...noted, back: whyMustLeave(withSources(this.#env, this.#view, known), noted) }
    if (session === topLevel) return away.back ? away.home : away.to
    return subagentModel(known.history, away, own, topLevel.subagentModels())
  }

  /** The note that cannot be read may say that the session was on its way home when a person kept it from moving. */
  #byLogAlone(session: LiveSession): Situation {
    const situation = this.#view.of(session, { session: session.id })
    return { ...situation, history: { ...situation.history, sentTo: undefined } }
  }
}
