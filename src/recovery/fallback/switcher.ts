/** Carries out switches of model. The note comes first, and the host is then made to agree with it. */
import { awayOf, homecomingOf, isOverruled } from '../../core/fallback/away.ts'
import { describeMove, HOMECOMINGS, type Move, noteOfHomecoming, noteOfMove } from '../../core/fallback/move.ts'
import { inTokens, tokensAway } from '../../core/fallback/report.ts'
import { nameOf } from '../../core/fallback/routes.ts'
import { subagentModel } from '../../core/fallback/subagents.ts'
import { hasNewRoute, requestedRoute } from '../../core/history/route.ts'
import type { Away, Homecoming } from '../../core/note.ts'
import type { Situation } from '../../core/situation.ts'
import type { LiveSession, Steering } from '../../host/types.ts'
import { isSameRoute, type Selection } from '../../log/events.ts'
import { orIfUnknown } from '../../own-state/records.ts'
import { detach, hostCall } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'
import type { LiveView } from '../live-view.ts'
import { topLevelOf } from '../relatives.ts'
import { isWatched } from '../scope.ts'
import { withFallback } from './facts.ts'

export class Switcher implements Steering {
  /** Loaded sessions whose note is known to name no fallback. They cost nothing further. */
  readonly #atHome = new WeakSet<LiveSession>()
  readonly #env: Env
  readonly #view: LiveView
  readonly #onChange: (id: string) => void
  #isSteering = false

  constructor(env: Env, view: LiveView, onChange: (id: string) => void) {
    this.#env = env
    this.#view = view
    this.#onChange = onChange
  }

  mayBeAway(session: LiveSession): boolean {
    if (this.#atHome.has(session) || session.header.subagent) return false
    const isNoted = orIfUnknown(() => !!this.#env.notes.session(session.id).fallback, true)
    if (isNoted) this.#steer()
    else this.#atHome.add(session)
    return isNoted
  }

  /** Sends the session home if that is due, and sees that its next request goes where the note says. */
  settle(session: LiveSession, personWrites = false): void {
    const situation = this.#look(session)
    const noted = situation?.note.fallback
    if (!situation || noted?.profile !== this.#env.host.profile) return
    if (!awayOf(situation)) return this.#letGo(session, situation, noted)
    const archived = this.#env.host.isArchived(session.id)
    const whole = withFallback(this.#env, { ...situation, archived, unwatched: !isWatched(this.#env, situation) })
    const back = homecomingOf(whole, noted, personWrites)
    if (back && !noted.back) this.#sendHome(session, situation, noted, back)
    session.select(back ? noted.home : noted.to)
  }

  /** Call it in the tick of the continue. Throws where the way back could not be saved. */
  move(session: LiveSession, situation: Situation, move: Move): void {
    const { notes, journal } = this.#env
    if (isSameRoute(move.to, situation.history.route)) return
    const away = noteOfMove(situation, move, () => session.leaveModel() ?? move.from)
    if (!notes.update(session.id, { fallback: away })) {
      notes.update(session.id, { fallback: situation.note.fallback })
      throw new Error('the model to come back to could not be saved, so the work does not move')
    }
    this.#atHome.delete(session)
    const spent = situation.away ? `; ${inTokens(tokensAway(situation, situation.away))} used there` : ''
    journal.say(`${session.id} moves ${describeMove(move)}${spent}`)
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
    if (!this.#awayOf(session)) return
    detach(this.#env, `${session.id} could not be asked for its model`, async () => {
      const pick = await hostCall(this.#env, () => session.newPick())
      if (pick) this.picked(session, pick)
    })
  }

  /** The pick is noted as the session's own model, so that a kill cannot leave it on the fallback. */
  picked(session: LiveSession, home: Selection): void {
    const situation = this.#look(session)
    const away = situation && awayOf(situation)
    if (away) this.#sendHome(session, situation, { ...away, home }, 'picked')
  }

  modelFor(session: LiveSession, own: Selection): Selection | undefined {
    const topLevel = topLevelOf(this.#env, session.id)
    const away = topLevel && this.#awayOf(topLevel)
    if (!away) return undefined
    if (session === topLevel) return away.back ? away.home : away.to
    return subagentModel(this.#view.history(topLevel), away, own, topLevel.subagentModels())
  }

  chargeSubagent(subagent: LiveSession, tokens: number): void {
    const topLevel = topLevelOf(this.#env, subagent.id)
    const away = topLevel && this.#awayOf(topLevel)
    if (!away || !isSameRoute(away.to, requestedRoute(this.#view.history(subagent)))) return
    this.#env.notes.update(topLevel.id, { fallback: { ...away, subagentTokens: (away.subagentTokens ?? 0) + tokens } })
  }

  /** No request passes through us until some session is away. */
  #steer(): void {
    if (!this.#isSteering && !this.#env.settings.dryRun) this.#env.host.steer(this)
    this.#isSteering = true
  }

  #look(session: LiveSession): Situation | undefined {
    const mayAct = !this.#env.settings.dryRun && this.#env.host.live(session.id) === session
    return mayAct && this.mayBeAway(session) ? this.#view.ifKnown(session) : undefined
  }

  #awayOf(session: LiveSession): Away | undefined {
    const situation = this.#look(session)
    return situation && awayOf(situation)
  }

  #sendHome(session: LiveSession, situation: Situation, away: Away, back: Homecoming): void {
    const { notes, journal } = this.#env
    notes.update(session.id, { fallback: noteOfHomecoming(situation, away, back) })
    const spent = `${inTokens(tokensAway(situation, away))} used there`
    journal.say(`${session.id} leaves ${nameOf(away.to)} for ${nameOf(away.home)}: ${HOMECOMINGS[back]}; ${spent}`)
    this.#onChange(session.id)
  }

  /** The note outlasts the switch until the log has that on disk, or a kill could leave the session on the fallback. */
  #letGo(session: LiveSession, situation: Situation, noted: Away): void {
    const { notes } = this.#env
    const { route } = situation.history
    if (!noted.back && route && isOverruled(situation, noted)) {
      this.#sendHome(session, situation, { ...noted, home: route }, 'picked')
    }
    // After a failure it also says that the switch was ours, until the work has gone on.
    if (situation.running || (situation.history.turn?.failure && hasNewRoute(situation.history))) return
    detach(this.#env, `${session.id} could not be flushed`, async () => {
      await hostCall(this.#env, () => session.flush())
      const now = this.#look(session)
      if (!now || now.running || awayOf(now)) return
      notes.update(session.id, { fallback: undefined })
      session.select(undefined)
    })
  }
}
