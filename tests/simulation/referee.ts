// The promises of the design, checked at each thing that the plugin sends and after each step. `ending.ts` has the rest.
import { faultsOfSending, isStillTooLong, shortfallOf, spentOn } from './bounds.ts'
import { continuesOf } from './tally.ts'
import { Moves } from './moves.ts'
import { admitted, commandsIn, endingOf, goalOf, isOurs, isPersons, isStop, turnsOf } from './transcript.ts'
import { isWaiting, lastTurn, namedChildren } from './transcript.ts'

const streak = (list, fits) => list.length - 1 - list.findLastIndex((item) => !fits(item))
const isContinue = (message) => isOurs(message) && !message.id.endsWith('-note')
/** A turn is known by its first row, since a kill can lose a turn and give its number to the next. */
const turnOf = (agent) => lastTurn(agent.log.rows)[0]

export class Referee {
  /** Turns that produced output or met a graceful exit, whatever their logs show. */
  #spoke = new WeakSet()
  #exited = new WeakSet()
  /** The same exits, and those whose record may not have been saved. Neither is a kill. */
  #notKilled = new WeakSet()
  /** Turns at whose kill another session was running, and for each mount of the plugin the last suspect that it sent. */
  #inCompany = new WeakSet()
  #trials = new WeakMap()
  /** Turns that were aborted in a living process, with that process for as long as only it knows. */
  #aborted = new WeakMap()
  /** Turns, goals and messages whose note a process took to its grave, as its disk would not have it. */
  unnoted = new Set()
  /** Sessions that such a process had loaded. */
  ranUnnoted = new Set()
  /** For each session, the person's messages in the order in which the model is owed them. */
  order = new Map()
  /** Messages that were typed while own state could not be read, and those that reply to a cut-off question. */
  #typedBlind = new Set()
  #replies = new WeakMap()
  /** Messages that were queued at a graceful exit, and those typed while a restart held the agent. */
  promised = new Set()
  #duringHandOver = new Set()
  #failedAt = new Map()
  /** When a turn's request was answered, and by which model. */
  #answers = []
  /** Turns whose compaction a person stopped, and turns that a person's `/restart` cut off or followed. */
  stoppedCompactions = new WeakSet()
  #restartedAt = new WeakSet()
  /** Agents whose `/autoresume now` has not been answered yet, and the continues that such a command sent. */
  asking = new Set()
  #askedFor = new Set()
  #deaths = new Map()
  #killedAt
  /** For each session, how often loading it has killed the host, and how often a host died while it was at that. */
  kills = new Map()
  deathsWhileLoading = new Map()
  /** Rows that lay in the future once the clock had been set back. */
  fromTheFuture = new WeakSet()
  sends = 0
  deleted = new Set()
  /** Goals that a person paused, or whose resume they cancelled, though a kill may have kept that from the log. */
  paused = new Set()

  constructor(world) {
    this.world = world
    this.moves = new Moves(world)
  }

  sawOutput(agent) {
    this.#spoke.add(turnOf(agent))
  }

  sawAnswer(agent) {
    this.#answers.push({ model: agent.requested.model, elapsed: this.world.time.elapsed, answered: true })
  }

  sawStoppedCompaction(agent) {
    this.stoppedCompactions.add(turnOf(agent))
  }

  addedRound(agent) {
    if (!this.asking.has(agent)) this.world.violate(`${agent.id}: its goal got a round that no person asked for`)
  }

  compacts(agent) {
    if (!agent.process.alive) return
    this.sends++
    const fault = (why) => this.world.violate(`${agent.id}: a compaction was started ${why}`)
    this.#checkPerson(agent, 'a compaction')
    // A message that was deleted as the host woke for it leaves a turn with no step, which mends nothing.
    const isEmptyWake = (turn) =>
      endingOf(turn)?.kind === 'completed' && !turn.some(({ type }) => type === 'step/start')
    const stopped = turnsOf(agent.log.rows).findLast((turn) => !isEmptyWake(turn)) ?? []
    if (shortfallOf(stopped) !== 'overflow') fault('with no overflow')
    if (spentOn(agent.log.rows).compactions >= 2) fault('after two')
  }

  sawExit(agent) {
    if (agent.process.askedToExit) this.#restartedAt.add(turnOf(agent) ?? {})
    const { hasUnsaved } = agent.process
    if (agent.status !== 'idle') this.#notKilled.add(turnOf(agent))
    if (agent.status !== 'idle') (hasUnsaved ? this.unnoted : this.#exited).add(turnOf(agent))
    for (const { id } of Object.values(agent.queues).flat()) (hasUnsaved ? this.unnoted : this.promised).add(id)
  }

  /** A Stop is final whatever becomes of own state. Only a kill that comes before any write can reach a disk loses it. */
  sawAbort(agent) {
    const { process } = agent
    const isInstant = process.diskFault !== 'read-only'
    const noted = process.alive && isInstant && !process.lifetime.signal.aborted
    const abort = { onlyKnownTo: noted ? undefined : process }
    this.#aborted.set(turnOf(agent), abort)
    if (!isInstant && !agent.session.header.origin) void process.sleep(20).then(() => (abort.onlyKnownTo = undefined))
  }

  sawDeath(process) {
    this.#deaths.set(process.pid, this.world.time.elapsed)
    for (const { session } of this.world.ownStateOf('attempts', process)) {
      this.deathsWhileLoading.set(session, (this.deathsWhileLoading.get(session) ?? 0) + 1)
    }
    // The kill can fall between a session's rest and the note of it.
    const atWork = [...process.agents.values()].filter(
      ({ session, status, restedAt }) =>
        !session.header.origin && (status !== 'idle' || restedAt === this.world.time.elapsed),
    )
    for (const agent of atWork.length > 1 ? atWork : []) this.#inCompany.add(turnOf(agent) ?? {})
    for (const agent of process.hasUnsaved ? process.agents.values() : []) {
      this.unnoted.add(turnOf(agent)).add(goalOf(agent.log.rows)?.id)
      this.ranUnnoted.add(agent.id)
    }
  }

  lastDeathBeside = ({ pid }) => Math.max(...[...this.#deaths].map(([other, at]) => (other === pid ? -Infinity : at)))

  /** A kill can keep an answer from the log, and it was paid for all the same. */
  answersGiven = () => this.#answers.length

  hasFailed = (id) => this.#failedAt.has(id)

  sawFailure(agent) {
    this.#failedAt.set(agent.id, this.world.time.elapsed)
  }

  sawClockGoBack(ms) {
    const { world } = this
    for (const row of [...world.logs.keys()].flatMap(world.rows)) {
      if (row.time > world.time.now() + ms) this.fromTheFuture.add(row)
    }
  }

  /** Two hosts that try in the same moment cannot know of each other's end. */
  killedBy(id) {
    if (this.#killedAt === this.world.time.elapsed) return
    this.#killedAt = this.world.time.elapsed
    this.kills.set(id, (this.kills.get(id) ?? 0) + 1)
    if (this.kills.get(id) > 2) this.world.violate(`${id}: loading it has killed the host three times`)
  }

  appended({ stored, process }, type) {
    const { id } = stored.header
    if (this.world.gone.has(id) && process.alive && !process.exiting)
      this.world.violate(`${id}: ${type} was written to a log that is gone`)
  }

  wasCutOff = (turn) => !endingOf(turn) || this.#exited.has(turn[0])

  wasAborted = (turn) => isStop(endingOf(turn)) || this.#aborted.has(turn[0])

  /** The same, where the plugin has had a way to know. */
  isKnownAborted(turn) {
    const { onlyKnownTo } = this.#aborted.get(turn[0]) ?? { onlyKnownTo: { alive: false } }
    return isStop(endingOf(turn)) || (onlyKnownTo?.alive ?? true)
  }

  typed(agent, message) {
    const turn = lastTurn(agent.log.rows)
    const order = this.order.get(agent.id) ?? []
    const earlierReply = agent.inbox.nextTurn.includes(this.#replies.get(turn[0]))
    const replies = agent.status === 'idle' && isWaiting(turn) && !this.isKnownAborted(turn) && !earlierReply
    if (replies) this.#replies.set(turn[0], message)
    const heard = admitted(agent.log.rows).map(({ id }) => id)
    const place = replies ? order.findLastIndex((id) => heard.includes(id)) + 1 : order.length
    this.order.set(agent.id, order.toSpliced(place, 0, message.id))
    if (agent.locked) this.#duringHandOver.add(agent.id)
    if (agent.process.diskFault === 'unreadable' || this.unnoted.has(turn[0])) this.#typedBlind.add(message.id)
  }

  sent(agent, message) {
    if (!agent.process.alive) return
    this.sends++
    if (isContinue(message)) return this.#checkContinue(agent, 'a continue', message.id, message.content[0].text)
    if (isOurs(message) && agent.status === 'idle' && !agent.inbox.nextTurn[0])
      this.world.violate('a note started a turn')
    // Behind an armed goal, or input sent during a hand-over, the host itself would have run the queue.
    if (
      agent.status === 'idle' &&
      !agent.armed &&
      !this.#duringHandOver.has(agent.id) &&
      !this.#askedFor.has(agent.inbox.nextTurn[0]?.id)
    )
      this.#checkPerson(agent, 'a restored message')
  }

  rearmed(agent) {
    if (!agent.process.alive) return
    this.sends++
    const goal = goalOf(agent.log.rows)
    if (goal.byPerson || goal.phase === 'blocked') this.world.violate(`${agent.id}: a ${goal.phase} goal was revived`)
    if (goal.rounds >= goal.maxGoalRounds) this.world.violate(`${agent.id}: a goal with no round left was re-armed`)
    if (agent.process.restart?.describe() && !this.asking.has(agent))
      this.world.violate(`${agent.id}: a goal was re-armed while a restart was pending`)
    this.#checkContinue(agent, 'a re-arm')
  }

  /** Gives true when a person is asking for it. */
  #checkPerson(agent, what, id?) {
    const turn = lastTurn(agent.log.rows)
    const fault = (why) => this.world.violate(`${agent.id}: ${what} was sent ${why}`)
    // A later host's exit closes a question in a way that only the exit's record tells from a failure.
    // Where the disk would not take that record, the person's own Continue may pass. Nothing automatic may.
    const askedBlind = this.asking.has(agent) && this.unnoted.has(turn[0]) && !!endingOf(turn)
    if (isWaiting(turn) && !this.wasAborted(turn) && !askedBlind) fault('over a waiting question or approval')
    if (this.world.isMissing(agent.session.header.cwd)) fault('into a deleted project')
    if (this.asking.has(agent)) return !!this.#askedFor.add(id ?? 'nothing queued')
    if (this.isKnownAborted(turn) && !this.#askedFor.has(id)) fault('after a Stop')
    if (commandsIn(agent.log.rows).findLast((word) => word === 'off' || word === 'on') === 'off') fault('while off')
    return false
  }

  #checkContinue(agent, what, id?, text?) {
    const { settings, time } = this.world
    const fault = (why) => this.world.violate(`${agent.id}: ${what} was sent ${why}`)
    if (agent.status !== 'idle') fault('to a running agent')
    if (this.#checkPerson(agent, what, id)) return
    const since = lastTurn(agent.log.rows)
    const wishedAt = since.findLastIndex((row) => commandsIn([row]).some((word) => word === 'cancel' || word === 'now'))
    const cancelled = wishedAt >= 0 && commandsIn([since[wishedAt]]).includes('cancel')
    if (cancelled && !admitted(since.slice(wishedAt)).some(isPersons)) fault('after a cancel')

    const { continues: all, last } = continuesOf(agent.log.rows)
    // One that never started is being woken, not sent again.
    if (what === 'a continue' && all.at(-1)?.id && !all.at(-1).turn) return
    // With a fallback, only the request shows where a continue goes.
    const { moves } = this
    const onRoute = moves.isOn ? (why) => moves.faultUnlessMoved(agent, `after ${what} ${why}`) : fault
    const failedOn = agent.log.rows.findLast(({ type }) => type === 'request/header')?.data.header.config
    const mayStay = moves.isOn || agent.route.model === failedOn?.model
    for (const why of faultsOfSending(agent, since, settings, text)) fault(why)
    if (mayStay && isStillTooLong(since)) onRoute('though the conversation has not shrunk')
    this.#checkQueue(agent, since, fault)
    const continues = all.filter(({ turn }) => turn)
    const exited = this.#exited.has(turnOf(agent))
    const failure = exited ? undefined : last?.ending?.error
    if (continues.length >= settings.maxResumesPerPrompt * 10) fault('beyond the total budget')
    if (continues.filter(({ turn }) => !turn.finishedStep).length >= settings.maxResumesPerPrompt)
      fault('beyond the budget')
    // A wait belongs to its route.
    if (failure && mayStay) this.#checkAfterFailure(agent, continues, last, failedOn, onRoute)
    if (!failure && last?.ending?.kind === 'interrupted') {
      const killed = !this.#notKilled.has(turnOf(agent))
      const silentKill = continues.at(-1)?.turn === last && !this.#spoke.has(turnOf(agent)) && killed
      const recent = continues.filter(
        ({ at, after }) =>
          after?.ending?.kind === 'interrupted' &&
          !this.#restartedAt.has(after.start) &&
          last.at - at < settings.restartLoopDecayMs,
      )
      const looping = recent.length >= 3 && !this.#restartedAt.has(last.start)
      const upMs = Math.max(time.now() - agent.process.readyAt, time.elapsed - agent.process.readyElapsed)
      const mayBeInnocent = this.#inCompany.has(turnOf(agent)) || this.unnoted.has(turnOf(agent))
      const isExcused = mayBeInnocent && streak(continues, ({ outputSince }) => !outputSince) < 3
      if (((silentKill && !isExcused) || looping) && upMs < settings.restartLoopDecayMs) fault('into a restart loop')
      this.#checkTrial(agent, silentKill, fault)
    }
  }

  /** After a kill, no work goes on while a suspect has had neither output nor half a minute. */
  #checkTrial(agent, isSuspect, fault) {
    const { elapsed } = this.world.time
    const { suspect, since, after } = this.#trials.get(agent.process.recovery) ?? {}
    const turn = suspect && lastTurn(suspect.log.rows)
    const isSilent = turn && turnsOf(suspect.log.rows).at(-2)?.[0] === after && !this.#spoke.has(turn[0])
    if (isSilent && suspect.status !== 'idle' && elapsed - since < 25_000) fault(`while ${suspect.id} was on trial`)
    if (isSuspect) this.#trials.set(agent.process.recovery, { suspect: agent, since: elapsed, after: turnOf(agent) })
  }

  /** A message that the person queued behind their own turn holds that turn's work, for a while or for good. */
  #checkQueue(agent, turn, fault) {
    const { settings, time } = this.world
    const closed = turn.findIndex(({ type }) => type === 'turn/end')
    const typedInTurn = (turn.slice(0, closed) ?? []).flatMap(({ data }) => data.inserted ?? []).filter(isPersons)
    const isWaitingThere = ({ id }) =>
      !this.promised.has(id) && !this.unnoted.has(id) && agent.inbox.nextTurn.some((queued) => queued.id === id)
    if (settings.skipWhenInputPending === false || !typedInTurn.some(isWaitingThere)) return
    if (settings.skipWhenInputPending) return fault('over a queued message')
    const waitedMs = Math.max(time.now() - turn[closed].time, time.elapsed - this.#failedAt.get(agent.id) || 0)
    const movedBack = turn.some((row) => this.fromTheFuture.has(row))
    if (waitedMs < settings.queueGraceMs && !movedBack) fault('before the grace for a queued message was over')
  }

  #checkAfterFailure(agent, continues, last, failedOn, fault) {
    const { settings, time, provider } = this.world
    const failure = last.ending.error
    const failedAt = this.#failedAt.get(agent.id)
    const heard = [...provider.probes, ...this.#answers]
      .filter(({ model }) => model === failedOn.model)
      .sort((a, b) => a.elapsed - b.elapsed)
    const cameBack = heard.some(
      ({ elapsed, answered }, index) =>
        answered && elapsed >= failedAt && heard.slice(0, index).some((probe) => !probe.answered),
    )
    const isFirstAfterBoot = agent.process.readyElapsed > failedAt && spentOn(agent.log.rows).key === 0
    if (failure.code === 'AUTH' && !cameBack && !(isFirstAfterBoot && heard.at(-1)?.answered))
      fault('with a key that no probe had shown to be mended')
    // Once the clock has been set back, an answer from just before the failure cannot be told from one after it.
    const probed = heard.some(({ elapsed, at, answered }) => answered && (elapsed >= failedAt || at >= last.at))
    if (failure.code === 'PI_AI_ERROR' && !cameBack && (!probed || spentOn(agent.log.rows).strange > 0))
      fault('after an unknown failure, with no probe or a second time')
    const waitedMs = Math.max(time.now() - last.at, time.elapsed - failedAt)
    const endedEarly = cameBack && failure.statedUntil - last.at > 10 * 60_000 - 5000
    const movedBack = this.fromTheFuture.has(last.start)
    if (
      (time.now() < failure.statedUntil && !endedEarly && !(cameBack && movedBack)) ||
      waitedMs < failure.providerRetryAfterMs
    )
      fault('too soon')
    if (failure.code === 'CONTEXT_WINDOW_EXCEEDED') return
    const silent = streak(continues, ({ turn, outputSince }) => turn.ending?.error && !outputSince)
    const unfinished = continues.slice(continues.findLastIndex(({ turn }) => turn.ending?.kind === 'completed') + 1)
    const paid = failure.status === 402 && unfinished.some(({ after }) => after?.ending?.error?.status === 402)
    if (!probed && (silent >= settings.maxResumeAttempts || paid))
      fault('with its attempts used up and no probe answered')
    const isRound = admitted(lastTurn(agent.log.rows)).some(({ source }) => source.kind === 'goal')
    if (isRound && silent >= 1 && !probed) fault('into a second round on a route that has not answered')
  }

  checkLogs() {
    for (const [id, { header, rows: all }] of this.world.logs) {
      const fault = (why) => this.world.violate(`${id}: ${why}`)
      const rows = all.slice(header.seedLength ?? 0)
      const messages = admitted(rows)
      const ids = messages.map((message) => message.id)
      if (new Set(ids).size < ids.length) fault(`a message entered twice: ${ids}`)
      if (ids.some((entered) => this.deleted.has(entered))) fault('a deleted message was sent')
      const typed = messages.filter((message) => isPersons(message) && !this.#typedBlind.has(message.id))
      const order = typed.map((message) => this.order.get(id).indexOf(message.id))
      if (order.some((place, index) => place < order[index - 1])) fault('messages were reordered')
      if (admitted(lastTurn(rows)).filter(isContinue).length > 1) fault('two continues in one turn')
      const named = namedChildren(rows)
      if (new Set(named).size < named.length) fault(`it was told twice of a subagent: ${named}`)
      for (const child of named) {
        const turn = lastTurn(this.world.rows(child))
        if (!(this.wasCutOff(turn) || this.unnoted.has(turn[0])) || this.isKnownAborted(turn))
          fault(`${child} was not cut off`)
      }
    }
  }
}
