/** The reconcile of a subagent whose request is held: it waits, makes the request again, or lets the failure through. */
import { tellOfMove } from '../../core/history/moved.ts'
import { requestedRoute } from '../../core/history/route.ts'
import { descriptionOf } from '../../core/history/types.ts'
import { type Hold, planHold, whyNotHeld, withTry } from '../../core/hold.ts'
import type { Move } from '../../core/fallback/move.ts'
import { moveId } from '../../core/message-id.ts'
import { inWords, type Reason } from '../../core/reasons.ts'
import type { Due } from '../../core/remedies/remedy.ts'
import { reasonOf, statedTime, waitStart } from '../../core/route/wait.ts'
import { mayStepIn, SECOND } from '../../core/settings.ts'
import { healthOf, type Situation, type Stoppage } from '../../core/situation.ts'
import type { HeldRequest, Holding, LiveSession } from '../../host/types.ts'
import { isSameRoute } from '../../log/events.ts'
import { causeOf } from '../../runtime/journal.ts'
import type { Env } from '../env.ts'
import type { Gatherer } from '../gather/gather.ts'
import { type Family, holdOf, nextRouteOf, stoppageOfHold } from '../gather/held.ts'
import type { LiveView } from '../gather/live-view.ts'
import { topLevelOf } from '../gather/relatives.ts'
import { withSources } from '../gather/sources.ts'
import type { HeldWaits } from '../observe/held-waits.ts'
import type { Result } from '../sessions.ts'
import { afterTry, tallyOf } from '../tries.ts'
import type { Line } from './line.ts'
import { logUnsent } from './sending.ts'
import type { Switcher } from './switcher.ts'

const PASSING_FAULT_MS = 10 * SECOND

interface Parts {
  view: LiveView
  switcher: Switcher
  waits: HeldWaits
  /** Puts a session on the work queue, once there is one. */
  add: (id: string) => void
}

interface Held extends Family {
  request: HeldRequest
}

export class Holder implements Holding {
  readonly #env: Env
  readonly #parts: Parts
  #isClosed = false

  constructor(env: Env, parts: Parts) {
    this.#env = env
    this.#parts = parts
  }

  wants({ header }: LiveSession): boolean {
    return header.subagent && mayStepIn(this.#env.settings) && !this.#isClosed
  }

  held(subagent: LiveSession): void {
    const { host, sessions } = this.#env
    const request = subagent.heldRequest()
    if (!this.wants(subagent)) return request?.end(false)
    const letExit = host.stayAlive()
    void request?.over.then(() => (letExit(), this.#parts.add(subagent.id)))
    sessions.of(subagent.id).isHeld = true
    this.#parts.add(subagent.id)
  }

  /** Recovery could not start, so nothing would ever end a hold. */
  close(): void {
    this.#isClosed = true
    for (const session of this.#env.host.liveSessions()) session.heldRequest()?.end(false)
  }

  async reconcile(id: string, gatherer: Gatherer, line: Line): Promise<Result> {
    const { host, sessions, signal } = this.#env
    const subagent = host.live(id)
    const request = subagent?.heldRequest()
    if (!subagent || !request) return {}
    try {
      const topLevel = topLevelOf(this.#env, id)
      if (!topLevel) return this.#letThrough(subagent, 'its parent is not loaded')
      const held = { subagent, topLevel, request }
      const hold = holdOf(this.#env, this.#parts.view, held, request.failure)
      const facts = await gatherer.gatherForHold(topLevel.id, hold.history)
      signal.throwIfAborted()
      if (subagent.heldRequest() !== request) return {}
      const parentNow = (): Situation => withSources(this.#env, this.#parts.view, gatherer.situationOf(facts))
      const result = this.#act(held, hold, parentNow, line)
      sessions.of(id).reads = undefined
      return result
    } catch (error) {
      return signal.aborted ? {} : this.#afterFault(subagent, error)
    }
  }

  /** A fault may pass. What still cannot be told is left to the host, as if there were no plugin. */
  #afterFault(subagent: LiveSession, error: unknown): Result {
    const record = this.#env.sessions.of(subagent.id)
    const now = this.#env.clock.elapsed()
    record.reads = afterTry(record.reads, {}, now)
    const { waitMs, failingForMs } = tallyOf(record.reads, now)
    return failingForMs > PASSING_FAULT_MS ? this.#letThrough(subagent, causeOf(error)) : { afterMs: waitMs }
  }

  #act(held: Held, hold: Hold, parentNow: () => Situation, line: Line): Result {
    const { subagent, topLevel } = held
    const { waits, switcher } = this.#parts
    const code = whyNotHeld(parentNow())
    if (code) return this.#letThrough(subagent, inWords({ code }))
    const [failed, failedAt] = [requestedRoute(hold.history), hold.history.turn?.activeAt]
    if (failed && failedAt !== undefined && hold.history.turn?.failure) waits.begin(topLevel, failed, failedAt)

    const parent = parentNow()
    const stoppage = stoppageOfHold(this.#env, switcher.router, held, hold, parent)
    const due: Due = stoppage ? planHold(stoppage) : { kind: 'never', code: 'permanent' }
    if (!stoppage || due.kind === 'never') return this.#letThrough(subagent, inWords(due))
    if (hold.acts !== parent.history.acts) {
      // A person's act begins a new wait, which must not go by the name of the last.
      waits.show(subagent)
      return this.#tryAgain(held, undefined, { code: 'asked' })
    }
    if (stoppage.stop.failure) this.#show(subagent, stoppage, due, descriptionOf(stoppage.history, parent.history))
    if (due.kind !== 'at' || due.dueAt > stoppage.now) return waitFor(stoppage, due)

    const route = due.move?.to ?? stoppage.history.route
    if (!line.enter(subagent.id, { activeAt: stoppage.stop.at, wakes: false, killedAWake: false, trialMs: 0, route }))
      return { inLine: true }
    if (due.move) this.#moveJob(topLevel, parent, due.move)
    // A person's pick, or their wish to go back, can undo the move at once. The wait on the failed model then stands.
    if (
      due.move &&
      failed &&
      !hold.staysBehind &&
      isSameRoute(nextRouteOf(switcher.router, subagent, failed), failed)
    ) {
      subagent.lasting.hold = { ...hold, staysBehind: true }
      return { afterMs: 0 }
    }
    return this.#tryAgain(held, withTry(hold, stoppage.now, stoppage.settings), due)
  }

  #show(subagent: LiveSession, stoppage: Stoppage, { need }: Due, description?: string): void {
    const { stop } = stoppage
    const why = reasonOf(stop)
    const code = why.code === 'permanent' ? 'unrecognised' : why.code
    const wait = {
      ...why,
      code,
      description,
      since: waitStart(stoppage),
      resetAt: statedTime(stop),
      need,
    }
    this.#parts.waits.show(subagent, wait)
    const record = this.#env.sessions.of(subagent.id)
    if (record.announced === `${stop.at}`) return
    record.announced = `${stop.at}`
    this.#env.journal.say(`${subagent.id} is a subagent, and its request is held: ${inWords(wait)}`)
  }

  /** The subagents follow their top-level session, whose log then says where home is, as after a continue. */
  #moveJob(topLevel: LiveSession, parent: Situation, move: Move): void {
    const { switcher, add } = this.#parts
    const moved = switcher.move(topLevel, parent, move)
    if (moved === parent) return
    const { away } = moved.routing
    const text = tellOfMove(move, away?.back ? undefined : away?.home)
    if (!parent.access.logGone) logUnsent(topLevel, moveId(topLevel.id, parent.history.turn?.number ?? 0), text)
    switcher.settle(topLevel)
    add(topLevel.id)
  }

  #tryAgain({ subagent, topLevel, request }: Held, hold: Hold | undefined, why: Reason): Result {
    subagent.lasting.hold = hold
    this.#parts.waits.countTry(topLevel)
    this.#env.journal.say(`retried the held request session=${subagent.id}: ${inWords(why)}`)
    request.end(true)
    return {}
  }

  #letThrough(subagent: LiveSession, why: string): Result {
    // A failure that was never held is none of our business.
    if (this.#env.sessions.of(subagent.id).announced) this.#env.journal.say(`${subagent.id} is no longer held: ${why}`)
    subagent.lasting.hold = undefined
    this.#parts.waits.show(subagent)
    subagent.heldRequest()?.end(false)
    return {}
  }
}

function waitFor(stoppage: Stoppage, { dueAt, watch }: Exclude<Due, { kind: 'never' }>): Result {
  const { now } = stoppage
  return {
    afterMs: Math.min(dueAt > now ? dueAt : Infinity, watch?.recheckAt ?? Infinity) - now,
    routes: watch?.routes.map((wait) => ({ ...wait, known: healthOf(stoppage, wait.route) })),
    provider: true,
  }
}
