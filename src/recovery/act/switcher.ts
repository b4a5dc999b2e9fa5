/** Carries out switches of model. The note comes first, and the host is then made to agree with it. */
import { awayOf, whyGoBack, isOverruled } from '../../core/fallback/away.ts'
import { isAwayInLog } from '../../core/fallback/logged.ts'
import { describeMove, RETURN_CAUSES, type Move, noteOfReturn, noteOfMove } from '../../core/fallback/move.ts'
import { inTokens, tokensAway } from '../../core/fallback/report.ts'
import { routeName } from '../../core/route/names.ts'
import { hasNewRoute, requestedRoute } from '../../core/history/route.ts'
import type { Away, ReturnCause } from '../../core/note.ts'
import type { Situation } from '../../core/situation.ts'
import type { LiveSession } from '../../host/types.ts'
import { isSameRoute, type Selection } from '../../log/events.ts'
import { orIfUnknown } from '../../own-state/records.ts'
import { detach, hostCall } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'
import type { LiveView } from '../gather/live-view.ts'
import { topLevelOf } from '../gather/relatives.ts'
import { isWatched } from '../gather/scope.ts'
import { withRouting } from '../gather/routing.ts'
import { Router } from './router.ts'

export class Switcher {
  readonly router: Router
  readonly #env: Env
  readonly #view: LiveView
  readonly #onChange: (id: string) => void

  constructor(env: Env, view: LiveView, onChange: (id: string) => void) {
    this.router = new Router(env, view, this)
    this.#env = env
    this.#view = view
    this.#onChange = onChange
  }

  mayBeAway(session: LiveSession): boolean {
    const loaded = this.#env.sessions.loaded(session)
    if (loaded.isAtHome || session.header.subagent) return false
    const isNoted = orIfUnknown(() => !!this.#env.notes.session(session.id).fallback, true)
    const mayBe = isNoted || isAwayInLog(this.#view.history(session))
    if (mayBe) this.router.start()
    else loaded.isAtHome = true
    return mayBe
  }

  /** Sends the session home if that is due, and sees that its next request goes where the note says. */
  settle(session: LiveSession, personWrites = false): void {
    const situation = this.#look(session)
    const noted = situation?.note.fallback
    if (!situation || noted?.profile !== this.#env.host.profile) return
    if (!awayOf(situation)) return this.#letGo(session, situation, noted)
    const access = { ...situation.access, unwatched: !isWatched(this.#env, situation) }
    const whole = withRouting(this.#env, this.#view, { ...situation, access })
    const back = whyGoBack(whole, noted, personWrites)
    if (back && !noted.back) this.#sendHome(session, situation, noted, back)
    session.select(back ? noted.home : noted.to)
    if (back) this.router.settleSubagents()
  }

  /** Call it in the tick of the continue, and word that from the result. A note that cannot be saved leaves it as the way back. */
  move(session: LiveSession, situation: Situation, move: Move): Situation {
    const { notes, journal } = this.#env
    if (isSameRoute(move.to, situation.history.route)) return situation
    const away = noteOfMove(situation, move, () => session.leaveModel() ?? move.from)
    notes.update(session.id, { fallback: away })
    this.#env.sessions.loaded(session).isAtHome = false
    const { routing } = situation
    const spent = routing.away ? `; ${inTokens(tokensAway(situation, routing.away))} used there` : ''
    journal.say(`${session.id} moves ${describeMove(move)}${spent}`)
    return { ...situation, routing: { ...routing, away } }
  }

  /** `/autoresume back`. Gives the note as it was, if the session was away. */
  sendBack(session: LiveSession): Away | undefined {
    const situation = this.#view.of(session)
    const away = awayOf(situation)
    if (!away || away.back === 'picked') return undefined
    if (!away.back) this.#sendHome(session, situation, away, 'asked')
    this.settle(session)
    return away
  }

  /** Host 0.1.0 announces no pick. */
  lookForPick(session: LiveSession): void {
    if (!this.#look(session)?.note.fallback) return
    detach(this.#env, `${session.id} could not be asked for its model`, async () => {
      const pick = await hostCall(this.#env, () => session.newPick())
      if (pick) this.picked(session, pick)
    })
  }

  /** The pick is noted as the session's own model, so that a kill cannot leave it on the fallback. */
  picked(session: LiveSession, home: Selection): void {
    const situation = this.#look(session)
    const noted = situation?.note.fallback
    if (situation && noted?.profile === this.#env.host.profile)
      this.#sendHome(session, situation, { ...noted, home }, 'picked')
  }

  chargeSubagent(subagent: LiveSession, tokens: number): void {
    const topLevel = topLevelOf(this.#env, subagent.id)
    const away = topLevel && this.#awayOf(topLevel)
    if (!away || !isSameRoute(away.to, requestedRoute(this.#view.history(subagent)))) return
    this.#env.notes.update(topLevel.id, { fallback: { ...away, subagentTokens: (away.subagentTokens ?? 0) + tokens } })
  }

  #look(session: LiveSession): Situation | undefined {
    const mayAct = !this.#env.settings.dryRun && this.#env.host.live(session.id) === session
    return mayAct && this.mayBeAway(session) ? this.#view.ifKnown(session) : undefined
  }

  #awayOf(session: LiveSession): Away | undefined {
    const situation = this.#look(session)
    return situation && awayOf(situation)
  }

  #sendHome(session: LiveSession, situation: Situation, away: Away, back: ReturnCause): void {
    const { notes, journal } = this.#env
    notes.update(session.id, { fallback: noteOfReturn(situation, away, back) })
    const spent = `${inTokens(tokensAway(situation, away))} used there`
    journal.say(
      `${session.id} leaves ${routeName(away.to)} for ${routeName(away.home)}: ${RETURN_CAUSES[back]}; ${spent}`,
    )
    this.#onChange(session.id)
  }

  /** The note outlasts the switch until the log has that on disk, or a kill could leave the session on the fallback. */
  #letGo(session: LiveSession, situation: Situation, noted: Away): void {
    const { notes } = this.#env
    const { route, stint } = situation.history
    if (!noted.back && route && isOverruled(situation, noted)) {
      this.#sendHome(session, situation, { ...noted, home: route }, 'picked')
    }
    // After a failure it also says that the switch was ours, until the work has gone on.
    if (situation.session.running || (situation.history.turn?.failure && hasNewRoute(situation.history))) return
    // A summary would still go to the last request's model, and the log alone may still put that model down to us.
    if (isSameRoute(noted.to, situation.history.sentTo) || isAwayInLog(situation.history)) return
    // A host that can `select` sends it to the last model that answered.
    if (session.selected() && stint && !stint.answered) return
    detach(this.#env, `${session.id} could not be flushed`, async () => {
      await hostCall(this.#env, () => session.flush())
      // A pick of the fallback from before `/autoresume back` would take the session there again.
      if (noted.back === 'asked' && isSameRoute(noted.to, await hostCall(this.#env, () => session.shownModel()))) return
      const now = this.#look(session)
      if (!now || now.session.running || awayOf(now)) return
      notes.update(session.id, { fallback: undefined })
      session.select(undefined)
    })
  }
}
